//! The families of regular boards: their number, and some of them.

use boardcut::BigUint;
use boardcut::count::{Family, Method, estimate};
use boardcut::grid::{Convention, Size};
use boardcut::list::{Listing, Solution};
use boardcut::report::{Batch, CountedTerm, families};
use boardcut::search::Control;
use serde::{Deserialize, Serialize};

use crate::{Failure, Result, screen};

/// A minute or two on one core, without wide vectors.
const MAX_CYCLES: f64 = 5e10;
/// An early index is quicker to walk to than to count to. This bounds the squares on the way.
const MAX_WALK: usize = 1_000_000;

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Boards {
    family: Family,
    size: String,
    fixed: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Counts {
    term: CountedTerm,
    /// Why Solve gives another count.
    note: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Browse {
    boards: Boards,
    /// The first index, unless there is a seed.
    index: String,
    seed: Option<u64>,
    take: usize,
}

impl Boards {
    fn parse(&self) -> Result<(Family, Size, Convention)> {
        let convention = if self.fixed { Convention::Fixed } else { Convention::Oeis };
        Ok((self.family, self.size.parse()?, convention))
    }

    pub fn question(&self) -> Result<String> {
        Ok(families::question(self.family, self.size.parse()?))
    }

    pub fn count(&self, control: &Control) -> Result<Counts> {
        let (family, size, convention) = self.parse()?;
        if estimate(family, size, Method::Fast, control)?.cycles > MAX_CYCLES {
            return Err(Failure::too_large("this count would take many minutes here"));
        }
        let batch = Batch::new(family, &[size.into()], convention);
        let term = batch.count(control, &mut ())?.data.results.remove(0);
        Ok(Counts { note: families::two_counts(&term), term })
    }
}

impl Browse {
    pub fn run(&self, control: &Control) -> Result<()> {
        let (family, size, convention) = self.boards.parse()?;
        let listing = Listing::new(family, size, convention)?;
        let index: BigUint =
            self.index.parse().map_err(|_| Failure::bad("an index is a whole number, from 1"))?;
        let skipped = usize::try_from(&index).ok().and_then(|index| index.checked_sub(1));
        let skipped = skipped
            .filter(|&skipped| skipped.saturating_mul(size.rows() * size.columns()) <= MAX_WALK);
        let show =
            |it: Solution| screen::show((&it).into(), it.index().map(|it| it.to_string()), None);
        Ok(match (self.seed, skipped) {
            (Some(seed), _) => {
                listing.sample(self.take, seed, control)?.into_iter().try_for_each(show)
            }
            (None, Some(skipped)) => {
                listing.iter().skip(skipped).take(self.take).try_for_each(show)
            }
            (None, None) => {
                listing.starting_at(&index, control)?.take(self.take).try_for_each(|it| show(it?))
            }
        }?)
    }
}
