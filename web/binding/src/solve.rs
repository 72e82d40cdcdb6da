//! Splitting and packing: a run of answers as pictures, and then their number.

use boardcut::grid::{Convention, Turning};
use boardcut::report::{self, Query};
use boardcut::search::Control;
use serde::Deserialize;

use crate::Result;
use crate::puzzle::Source;
use crate::screen::Screen;

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Solve {
    source: Source,
    task: Task,
    flip: bool,
    fixed: bool,
    /// Answers come in one order, so a later run passes over those that the page has.
    skip: u64,
    take: u64,
    /// Whether to count the rest.
    count: bool,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Task {
    Split { pieces: usize },
    Pack { set: Option<String>, empty: bool },
}

pub fn turning(may_flip: bool) -> Turning {
    if may_flip { Turning::Flip } else { Turning::NoFlip }
}

impl Solve {
    pub fn run(&self, control: &Control) -> Result<report::Search> {
        let (source, mut query) = (self.source.read()?, Query::default());
        query.rules.turning = turning(self.flip);
        query.convention = if self.fixed { Convention::Fixed } else { Convention::Distinct };
        (query.limit, query.counts_rest) = (Some(self.skip.saturating_add(self.take)), self.count);
        let question = match &self.task {
            Task::Split { pieces } => {
                query.pieces = Some(*pieces);
                report::split
            }
            Task::Pack { set, empty } => {
                query.rules.piece_set = set.as_deref().map(str::parse).transpose()?;
                query.rules.allows_empty = *empty;
                report::pack
            }
        };
        Ok(question(&source, &query, control, &mut Screen::after(self.skip))?.data)
    }
}
