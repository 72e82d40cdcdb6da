//! How a count is made up: Burnside's sum, the two kinds of quarters, and the sweeps.

use num_bigint::BigUint;
use serde::Serialize;

use crate::count::{Counts, Family, Sweep};
use crate::grid::{Convention, Outline};
use crate::report::json::Decimal;
use crate::words::align;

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
    #[serde(skip_serializing_if = "Option::is_none")]
    outline: Option<Outline>,
    rows: usize,
    columns: usize,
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

pub fn text(name: &str, counts: &Counts) -> String {
    let mut rows = vec![vec!["Symmetry".to_owned(), "Unchanged".to_owned()]];
    rows.extend(
        counts.terms().iter().map(|(symmetry, term)| vec![symmetry.to_string(), term.to_string()]),
    );
    let sum: BigUint = counts.terms().iter().map(|(_, term)| term).sum();
    rows.push(vec!["sum".to_owned(), sum.to_string()]);
    let mut text = format!(
        "\nThe {name}, by Burnside's lemma:\n\n{}\nFixed: {}. Distinct: {sum} / {} = {}.\n",
        align(&rows),
        counts.fixed(),
        counts.terms().len(),
        counts.distinct(),
    );

    if let Some((pinwheels, bisected)) = counts.kinds() {
        let row =
            |name: &str, cells: [String; 3]| [name.to_owned()].into_iter().chain(cells).collect();
        let numbers = |counts: &Counts| numbers(counts).map(|number| number.to_string());
        let rows = [
            row("Kind", ["Fixed", "Distinct", "OEIS"].map(String::from)),
            row("pinwheels", numbers(pinwheels)),
            row("bisected", numbers(bisected)),
            row("four squares, of both kinds", ["-1"; 3].map(String::from)),
            row("quarters", numbers(counts)),
        ];
        text += &format!(
            "\n{}\nThe bisected kind is two rectangles halved alike. The OEIS counts it once, whether the second\n\
             is a copy or a mirror image. That no third kind exists is unproved in general.\n",
            align(&rows)
        );
    }
    for sweep in counts.sweeps() {
        text += &format!("\nThe {} of {}: {}.", sweep.family, sweep.size, sweep.description);
    }
    text.trim_end().to_owned() + "\n"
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
        let sweep = |Sweep { family, size, description }| SweepEntry {
            family,
            outline: size.other_outline(),
            rows: size.rows(),
            columns: size.columns(),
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
