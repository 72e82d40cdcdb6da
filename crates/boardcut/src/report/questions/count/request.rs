//! The counts of a family on some boards.

use serde::Deserialize;

use super::batch::{Batch, CountReply};
use super::boards::Boards;
#[cfg(feature = "files")]
use super::long::LongRun;
use crate::count::{Family, Method};
use crate::error::{Error, Remedy, Result};
use crate::grid::{Convention, Grid};
use crate::list::Classification;
use crate::report::event::Listener;
use crate::report::reply::Report;
use crate::search::Control;

/// The options of [`count`].
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CountRequest {
    /// The kind of dissection.
    pub family: Family,
    /// The boards.
    pub sizes: Vec<Boards>,
    /// The shape of the cells of the regular boards, if not the usual one.
    pub grid: Option<Grid>,
    /// Which dissections are the same, if not as in the OEIS.
    pub convention: Option<Convention>,
    /// As for [`Batch::by`].
    pub by: Option<Classification>,
    /// As for [`Batch::antidiagonals`].
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub antidiagonals: bool,
    /// As for [`Batch::explain`].
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub explain: bool,
    /// How to count.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub method: Method,
    /// Where to keep the work and its proof, if anywhere.
    #[cfg(feature = "files")]
    #[cfg_attr(feature = "typescript", ts(skip))]
    #[serde(default)]
    pub run: LongRun,
}

impl CountRequest {
    /// Asks for the plain counts.
    pub fn new(family: Family, boards: impl IntoIterator<Item = impl Into<Boards>>) -> Self {
        CountRequest {
            family,
            sizes: boards.into_iter().map(Into::into).collect(),
            grid: None,
            convention: None,
            by: None,
            antidiagonals: false,
            explain: false,
            method: Method::Fast,
            #[cfg(feature = "files")]
            run: LongRun::default(),
        }
    }

    /// Its counts, to be shared out or forecast.
    ///
    /// # Errors
    /// If there are no sizes, and as [`Batch::antidiagonals`].
    pub fn batch(&self) -> Result<Batch> {
        if self.sizes.is_empty() {
            return Err(Error::invalid("give at least one").blaming(Remedy::Option("sizes")));
        }
        let batch = Batch::of_boards(
            self.family,
            &self.sizes,
            self.grid,
            self.convention.unwrap_or(Convention::Oeis),
        )?;
        let batch = if self.antidiagonals { batch.antidiagonals()? } else { batch };
        Ok(self.by.into_iter().fold(batch.method(self.method).explain(self.explain), Batch::by))
    }
}

/// Counts each board, and sends its count as soon as it is known.
///
/// # Errors
/// As [`CountRequest::batch`] and [`Batch::count`], or those of a long run.
pub fn count(
    request: &CountRequest,
    control: &Control,
    listener: &mut dyn Listener,
) -> Result<Report<CountReply>> {
    #[cfg(feature = "files")]
    return request.run.count(&request.batch()?, control, listener);
    #[cfg(not(feature = "files"))]
    request.batch()?.count(control, listener)
}
