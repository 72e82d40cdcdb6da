//! `--explain`: Burnside's sum, the two kinds of quarters, and the sweeps.

use boardcut::{BigUint, Convention, Counts};
use serde_json::{Value, json};

use crate::table;

const CONVENTIONS: [(&str, Convention); 3] =
    [("fixed", Convention::Fixed), ("distinct", Convention::Distinct), ("oeis", Convention::Oeis)];

pub fn text(name: &str, counts: &Counts) -> String {
    let mut rows = vec![vec!["Symmetry".to_owned(), "Unchanged".to_owned()]];
    rows.extend(
        counts
            .unchanged()
            .iter()
            .map(|(symmetry, term)| vec![symmetry.to_string(), term.to_string()]),
    );
    let sum: BigUint = counts.unchanged().iter().map(|(_, term)| term).sum();
    rows.push(vec!["sum".to_owned(), sum.to_string()]);
    let mut text = format!(
        "\nThe {name}, by Burnside's lemma:\n\n{}\nFixed: {}. Distinct: {sum} / {} = {}.\n",
        table::align(&rows),
        counts.fixed(),
        counts.unchanged().len(),
        counts.distinct(),
    );

    if let Some((pinwheels, bisected)) = counts.kinds() {
        let row =
            |name: &str, cells: [String; 3]| [name.to_owned()].into_iter().chain(cells).collect();
        let numbers =
            |counts: &Counts| CONVENTIONS.map(|(_, convention)| counts.by(convention).to_string());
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
            table::align(&rows)
        );
    }
    for sweep in counts.sweeps() {
        text += &format!("\nThe {} of {}: {}.", sweep.family, sweep.size, sweep.description);
    }
    text.trim_end().to_owned() + "\n"
}

pub fn json(counts: &Counts) -> Value {
    let term = |(symmetry, term): &(_, BigUint)| json!({ "symmetry": format!("{symmetry}"), "unchanged": term.to_string() });
    let sweep = |sweep: &boardcut::Sweep| {
        let (family, size) = (sweep.family.to_string(), sweep.size);
        json!({ "family": family, "rows": size.rows(), "columns": size.columns(), "description": sweep.description })
    };
    let mut explanation = json!({
        "burnside": counts.unchanged().iter().map(term).collect::<Value>(),
        "sweeps": counts.sweeps().iter().map(sweep).collect::<Value>(),
    });
    if let Some((pinwheels, bisected)) = counts.kinds() {
        let numbers = |counts: &Counts| {
            Value::from_iter(CONVENTIONS.map(|(name, by)| (name, counts.by(by).to_string())))
        };
        explanation["kinds"] =
            json!({ "pinwheels": numbers(pinwheels), "bisected": numbers(bisected) });
    }
    explanation
}
