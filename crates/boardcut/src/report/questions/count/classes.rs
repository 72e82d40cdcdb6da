//! Counts by class.

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use crate::list::Table;
use crate::report::reply::Decimal;

/// One row of a [`Table`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Class {
    /// Its heading.
    pub class: String,
    /// Its total.
    pub count: Decimal,
    /// The count under each heading, if there are several. In JSON it is an object.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_object")]
    #[cfg_attr(feature = "typescript", ts(skip))]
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
