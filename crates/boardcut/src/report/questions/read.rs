//! A board as it was understood.

use serde::Serialize;

use super::draw::{DrawRequest, draw};
use crate::error::Result;
use crate::read::Source;
use crate::report::event::Listener;
use crate::report::finding::Fact;
use crate::report::reply::{Report, Status};

/// What was read.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ReadReply {
    /// As [`Source::text`].
    pub board: String,
}

/// Gives a board in the plain form, and sends it to be drawn with any pieces that it has. Its only
/// options are the [`ReadOptions`](crate::read::ReadOptions) of the source.
///
/// ```
/// use boardcut::read::{ReadOptions, Source};
///
/// let source = Source::typed("[0 1 1; 1 1 0]", &ReadOptions::new())?;
/// assert_eq!(boardcut::report::read(&source, &mut ())?.data.board, ".##\n##.\n");
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// As [`Source::board`], unless it is a packing puzzle.
pub fn read(source: &Source, listener: &mut dyn Listener) -> Result<Report<ReadReply>> {
    if source.puzzle.pieces().is_empty() {
        source.board()?;
    }
    let board = source.text();
    listener.tell(Fact::Read(&board))?;
    draw(None, Some(source), &DrawRequest::default(), listener)?;
    Ok(Status::Answered.with(ReadReply { board }))
}
