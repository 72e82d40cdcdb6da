//! Counts by class, with their totals.

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use crate::list::{Classification, Table};
use crate::report::json::Decimal;
use crate::words::align;

/// One row of a [`Table`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Class {
    /// Its heading.
    pub class: String,
    /// Its total.
    pub count: Decimal,
    /// The count under each heading, if there are several. In JSON it is an object.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_object")]
    pub parts: Vec<(String, Decimal)>,
}

fn as_object<S: Serializer>(parts: &[(String, Decimal)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(parts.iter().map(|(name, count)| (name, count)))
}

impl Class {
    pub(super) fn all(Table { columns, rows }: Table) -> Vec<Class> {
        let class = |(class, counts): (String, Vec<BigUint>)| {
            let parts = columns.iter().cloned().zip(counts.iter().map(Decimal::from));
            let parts = parts.filter(|_| counts.len() > 1).collect();
            Class { class, count: Decimal(counts.iter().sum()), parts }
        };
        rows.into_iter().map(class).collect()
    }
}

/// The headings, the rows and their totals.
pub fn cells(by: Classification, table: &Table) -> Vec<Vec<String>> {
    let is_key_line = by == Classification::KeyLine;
    let row = |name: &str, counts: &[BigUint]| -> Vec<String> {
        let total = is_key_line.then(|| counts.iter().sum::<BigUint>());
        [name.to_owned()]
            .into_iter()
            .chain(counts.iter().chain(&total).map(BigUint::to_string))
            .collect()
    };
    let mut headings = vec![
        match by {
            Classification::KeyLine => "Key line",
            Classification::Length => "Length",
            _ => "Class",
        }
        .to_owned(),
    ];
    headings.extend(table.columns.iter().cloned().chain(is_key_line.then(|| "Ways".into())));
    let totals: Vec<BigUint> =
        (0..table.columns.len()).map(|c| table.rows.iter().map(|row| &row.1[c]).sum()).collect();
    let rows = table.rows.iter().map(|(name, counts)| row(name, counts));
    [headings].into_iter().chain(rows).chain([row("All", &totals)]).collect()
}

pub fn text(by: Classification, table: &Table) -> String {
    let legend = match by {
        Classification::KeyLine => {
            "\nThe key line is the straight run through the centre; it lies parallel or perpendicular to the\n\
             side where the cut enters. It enters at the middle (a), one square from it (b), and so on.\n"
        }
        _ => "",
    };
    format!("\n{}{legend}", align(&cells(by, table)))
}
