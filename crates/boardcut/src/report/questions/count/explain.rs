//! How a count is made up: Burnside's sum, the two kinds of quarters, and the sweeps.

use num_bigint::BigUint;
use serde::Serialize;

use super::boards::BoardEntry;
use crate::count::{Counts, Family, Sweep};
use crate::grid::Convention;
use crate::report::reply::Decimal;

/// In JSON, what [`Counts::terms`], [`Counts::sweeps`] and [`Counts::kinds`] give.
#[derive(Clone, Debug, Serialize)]
pub struct Explanation {
    burnside: Vec<Unchanged>,
    sweeps: Vec<SweepEntry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    kinds: Option<Kinds>,
}

#[derive(Clone, Debug, Serialize)]
struct Unchanged {
    symmetry: String,
    unchanged: Decimal,
}

#[derive(Clone, Debug, Serialize)]
struct SweepEntry {
    family: Family,
    #[serde(flatten)]
    board: BoardEntry,
    description: String,
}

#[derive(Clone, Debug, Serialize)]
struct Kinds {
    pinwheels: Kind,
    bisected: Kind,
}

#[derive(Clone, Debug, Serialize)]
struct Kind {
    fixed: Decimal,
    distinct: Decimal,
    oeis: Decimal,
}

fn numbers(counts: &Counts) -> [Decimal; 3] {
    [Convention::Fixed, Convention::Distinct, Convention::Oeis].map(|by| counts.by(by).into())
}

impl From<&Counts> for Explanation {
    fn from(counts: &Counts) -> Self {
        let term = |(symmetry, term): &(String, BigUint)| Unchanged {
            symmetry: symmetry.clone(),
            unchanged: term.into(),
        };
        let sweep = |Sweep { family, shape, description }| SweepEntry {
            family,
            board: (&shape).into(),
            description,
        };
        let kind = |counts| {
            let [fixed, distinct, oeis] = numbers(counts);
            Kind { fixed, distinct, oeis }
        };
        Explanation {
            burnside: counts.terms().iter().map(term).collect(),
            sweeps: counts.sweeps().iter().cloned().map(sweep).collect(),
            kinds: counts.kinds().map(|(a, b)| Kinds { pinwheels: kind(a), bisected: kind(b) }),
        }
    }
}
