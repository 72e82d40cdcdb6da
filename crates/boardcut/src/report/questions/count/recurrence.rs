//! A recurrence for the counts of strips.

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use crate::count::{Family, Recurrence};
use crate::error::{Error, Result};
use crate::grid::Convention;
use crate::report::event::Listener;
use crate::report::finding::{Fact, Stage};
use crate::report::reply::{Decimal, Report, Status};
use crate::search::{Control, Stopped};

/// The recurrence of the strips of one width.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RecurrenceReply {
    /// The kind of dissection.
    pub family: Family,
    /// That of the strips.
    pub width: usize,
    /// That of the terms.
    pub convention: Convention,
    /// As [`Recurrence::coefficients`], in decimal.
    pub coefficients: Vec<String>,
    /// From a(1).
    pub initial: Vec<Decimal>,
    /// In x.
    pub generating_function: Option<String>,
    /// False only if it was stopped, and then there is no recurrence.
    pub proved: bool,
}

/// The options of [`recurrence`].
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RecurrenceRequest {
    /// The kind of dissection. Only halves have a recurrence.
    pub family: Family,
    /// That of the strips.
    pub width: usize,
    /// Which dissections are the same.
    #[serde(default)]
    pub convention: Convention,
}

impl RecurrenceRequest {
    /// Asks about the distinct dissections.
    pub fn new(family: Family, width: usize) -> Self {
        RecurrenceRequest { family, width, convention: Convention::Distinct }
    }
}

/// Finds and proves the recurrence of a family on strips.
///
/// # Errors
/// If the family is not halves, and as [`Recurrence::of_halves`].
pub fn recurrence(
    &RecurrenceRequest { family, width, convention }: &RecurrenceRequest,
    control: &Control,
    listener: &mut dyn Listener,
) -> Result<Report<RecurrenceReply>> {
    if family != Family::Halves {
        return Err(Error::invalid(format!(
            "a strip has no {family}; only halves have a recurrence"
        )));
    }
    let convention = if convention == Convention::Oeis { Convention::Distinct } else { convention };
    control.begin("counting the strips");
    let found = Recurrence::of_halves(width, convention, control);
    let found = if found.is_stopped() { None } else { Some(found?) };
    listener.tell(match &found {
        Some(recurrence) => Fact::Recurs { recurrence, convention },
        None => Fact::Stopped(Stage::Anywhere),
    })?;
    Ok(Status::of(found.is_none(), true).with(RecurrenceReply {
        family,
        width,
        convention,
        coefficients: found.iter().flat_map(|it| &it.coefficients).map(BigInt::to_string).collect(),
        initial: found.iter().flat_map(|it| &it.initial).map(Decimal::from).collect(),
        generating_function: found.as_ref().map(Recurrence::function_text),
        proved: found.is_some(),
    }))
}
