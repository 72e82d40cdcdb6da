//! `--by`: a table of counts, with its totals.

use boardcut::{BigUint, Classification, Table};
use clap::ValueEnum;
use serde_json::{Value, json};

use crate::table;

#[derive(Clone, Copy, ValueEnum)]
pub enum ClassesName {
    /// Halves of an even board: Dudeney's key line through the centre, and where the cut enters
    #[value(alias = "key-line")]
    Keyline,
    /// Whether the solution is one of the board two squares smaller, with a ring added
    Ring,
    /// The symmetries of the board that the solution keeps
    Symmetry,
}

impl From<ClassesName> for Classification {
    fn from(name: ClassesName) -> Self {
        match name {
            ClassesName::Keyline => Classification::KeyLine,
            ClassesName::Ring => Classification::Ring,
            ClassesName::Symmetry => Classification::Symmetry,
        }
    }
}

pub fn text(by: Classification, table: &Table) -> String {
    let (heading, legend) = match by {
        Classification::KeyLine => (
            "Key line",
            "\nThe key line is the straight run through the centre; it lies parallel or perpendicular to the\n\
             side where the cut enters. It enters at the middle (a), one square from it (b), and so on.\n",
        ),
        _ => ("Class", ""),
    };
    let has_totals = by == Classification::KeyLine;
    let row = |name: &str, counts: &[BigUint]| -> Vec<String> {
        let total = has_totals.then(|| counts.iter().sum::<BigUint>().to_string());
        [name.to_owned()]
            .into_iter()
            .chain(counts.iter().map(BigUint::to_string))
            .chain(total)
            .collect()
    };
    let headings = [heading]
        .into_iter()
        .chain(table.columns.iter().map(String::as_str))
        .chain(has_totals.then_some("Ways"));
    let mut rows = vec![headings.map(String::from).collect()];
    rows.extend(table.rows.iter().map(|(name, counts)| row(name, counts)));
    let totals: Vec<BigUint> =
        (0..table.columns.len()).map(|c| table.rows.iter().map(|row| &row.1[c]).sum()).collect();
    rows.push(row("All", &totals));
    format!("\n{}{legend}", table::align(&rows))
}

pub fn json(table: &Table) -> Value {
    let class = |(name, counts): &(String, Vec<BigUint>)| {
        let mut class =
            json!({ "class": name, "count": counts.iter().sum::<BigUint>().to_string() });
        if counts.len() > 1 {
            class["parts"] =
                table.columns.iter().cloned().zip(counts.iter().map(BigUint::to_string)).collect();
        }
        class
    };
    table.rows.iter().map(class).collect()
}
