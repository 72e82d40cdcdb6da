//! The halves and quarters of rectangles: their number, and some of them.

use boardcut::BigUint;
use boardcut::count::{Family, Method, estimate};
use boardcut::grid::{Convention, Size};
use boardcut::list::{Listing, Solution};
use boardcut::report::{Batch, CountedTerm};
use boardcut::search::Control;
use serde::Deserialize;

use crate::{Failure, Result, screen};

/// A minute or two on one core, without wide vectors.
const MAX_CYCLES: f64 = 5e10;
/// An early index is quicker to walk to than to count to. This bounds the squares on the way.
const MAX_WALK: usize = 10_000_000;

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Boards {
    family: Family,
    size: String,
    fixed: bool,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Browse {
    boards: Boards,
    /// The first index or, with a seed, nothing.
    index: String,
    seed: Option<u64>,
    take: usize,
}

impl Boards {
    fn parse(&self) -> Result<(Family, Size, Convention)> {
        let convention = if self.fixed { Convention::Fixed } else { Convention::Oeis };
        Ok((self.family, self.size.parse()?, convention))
    }

    pub fn count(&self, control: &Control) -> Result<CountedTerm> {
        let (family, size, convention) = self.parse()?;
        if estimate(family, size, Method::Fast, control)?.cycles > MAX_CYCLES {
            return Err(Failure::TooLarge("this count would take many minutes here".into()));
        }
        let batch = Batch::new(family, &[size.into()], convention);
        Ok(batch.count(control, &mut ())?.data.results.remove(0))
    }
}

impl Browse {
    pub fn run(&self, control: &Control) -> Result<()> {
        let (family, size, convention) = self.boards.parse()?;
        let listing = Listing::new(family, size, convention)?;
        let index: BigUint = self
            .index
            .parse()
            .map_err(|_| Failure::Bad("an index is a whole number, from 1".into()))?;
        let skipped = usize::try_from(&index).ok().and_then(|index| index.checked_sub(1));
        let skipped = skipped
            .filter(|&skipped| skipped.saturating_mul(size.rows() * size.columns()) <= MAX_WALK);
        let mut solutions: Vec<Solution> = match (self.seed, skipped) {
            (Some(seed), _) => listing.sample(self.take, seed, control)?,
            (None, Some(skipped)) => listing.iter().skip(skipped).take(self.take).collect(),
            (None, None) => Vec::new(),
        };
        if solutions.is_empty() {
            // Each deep index takes a count of its own, so it comes alone.
            solutions.push(listing.get(&index, control)?);
        }
        let show = |it: &Solution| screen::show(it.into(), it.index().map(ToString::to_string));
        Ok(solutions.iter().try_for_each(show)?)
    }
}
