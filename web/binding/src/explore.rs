//! The halves and quarters of rectangles: their number, and some of them.

use boardcut::{BigUint, Control, Convention, Family, Listing, Method, Size, Solution};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Failure, Result, report, svg};

/// A minute or two on one core, without wide vectors.
const MAX_CYCLES: f64 = 5e10;
/// An early index is quicker to walk to than to count to. This bounds the squares on the way.
const MAX_WALK: usize = 10_000_000;

#[derive(Deserialize)]
pub struct Boards {
    family: FamilyName,
    size: String,
    fixed: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum FamilyName {
    Halves,
    Quarters,
    Pinwheels,
}

#[derive(Deserialize)]
pub struct Browse {
    boards: Boards,
    /// The first index or, with a seed, nothing.
    index: String,
    seed: Option<u64>,
    take: usize,
}

impl Boards {
    fn parse(&self) -> Result<(Family, Size, Convention)> {
        let family = match self.family {
            FamilyName::Halves => Family::Halves,
            FamilyName::Quarters => Family::Quarters,
            FamilyName::Pinwheels => Family::Pinwheels,
        };
        Ok((
            family,
            self.size.parse()?,
            if self.fixed { Convention::Fixed } else { Convention::Oeis },
        ))
    }

    pub fn count(&self, control: &Control) -> Result<Value> {
        let (family, size, convention) = self.parse()?;
        if boardcut::estimate(family, size, Method::Fast, control)?.cycles > MAX_CYCLES {
            return Err(Failure::TooLarge("this count would take many minutes here".into()));
        }
        let counts = boardcut::count(family, size, Method::Fast, control)?;
        Ok(json!({
            "count": counts.by(convention).to_string(),
            "distinct": counts.distinct().to_string(),
            "fixed": counts.fixed().to_string(),
        }))
    }
}

impl Browse {
    pub fn run(&self, control: &Control) -> Result<Value> {
        let (family, size, convention) = self.boards.parse()?;
        let listing = Listing::new(family, size, convention)?;
        let show = |solution: &Solution| -> Result<()> {
            let index = solution.index().map(ToString::to_string);
            report(&json!({ "answer": { "svg": svg([solution.into()])?, "index": index } }));
            Ok(())
        };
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
        solutions.iter().try_for_each(show)?;
        Ok(json!({}))
    }
}
