//! Part of an answer, for one who is stuck.

use serde::Deserialize;

use super::explain::{self, Wanted};
use super::review::{Case, ReviewReply, ReviewRequest};
use crate::error::Result;
use crate::grid::{Hint, Turning};
use crate::names::names;
use crate::read::Source;
use crate::report::event::Listener;
use crate::report::finding::{Fact, Hints, Stage};
use crate::report::reply::{Report, Status};
use crate::report::rules::positive;
use crate::search::Control;
use crate::solve::{Progress, Reasoning};

/// What a hint gives away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum HintKind {
    /// A straight stretch of the cut.
    #[default]
    Cut,
    /// A whole piece.
    Piece,
    /// The next cut or join, and its reason.
    Step,
}

names!(HintKind: Cut "cut", Piece "piece", Step "step");

/// The options of [`hint`].
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct HintRequest {
    /// The number of pieces.
    pub pieces: Option<usize>,
    /// How pieces may move.
    pub turning: Option<Turning>,
    /// Whether the pieces need only be connected and equal in area.
    pub any_shape: Option<bool>,
    /// Whether the labels are numbers, which add up to the same in every piece.
    pub sums: Option<bool>,
    /// What each hint gives away.
    pub kind: HintKind,
    /// How many hints to give, if more than one.
    pub hints: Option<usize>,
}

/// Sends no answer, only some hints. With a cut or a piece, it says how the reasoning begins.
///
/// # Errors
/// As [`unique`](super::unique); and for steps, as [`explain`](super::explain()).
pub fn hint(
    source: &Source,
    &HintRequest { pieces, turning, any_shape, sums, kind, hints }: &HintRequest,
    control: &Control,
    listener: &mut dyn Listener,
) -> Result<Report<ReviewReply>> {
    let wanted = positive("hints", hints)?.unwrap_or(1);
    let case = Case::open(source, &ReviewRequest { pieces, turning, any_shape, sums }, listener)?;
    // One thread meets the answers in one order, so that later hints follow on from earlier.
    let (control, nothing) = (&control.threads(1), &Progress::default());
    if kind == HintKind::Step {
        return explain::reason(&case, nothing, Wanted::Hints(wanted), control, listener);
    }
    let Some(found) = case.answers(control)? else {
        return ReviewReply::stopped(Stage::SecondAnswer, listener);
    };
    let mut reply = case.review(&found, control, listener)?;
    let Some(answer) = found.answers.first() else { return Ok(Status::No.with(reply)) };
    let are_pieces = kind == HintKind::Piece;
    let mut hints = if are_pieces { Hint::pieces(answer) } else { Hint::stretches(answer) };
    hints.retain(|hint| are_pieces || !hint.is_given_on(case.board));
    let all = hints.len();
    hints.truncate(wanted);
    let task = case.task(None);
    listener.tell(Fact::Hints(&Hints { task, answer, given: &hints, all, are_pieces }))?;
    reply.hints = Some(hints);

    let is_unique = found.answers.len() == 1;
    // The hint stands even if the board is too large to reason about, or time is up.
    if is_unique
        && let Ok(Reasoning { steps, .. }) = case.split.reasoning_to(found, nothing, control)
    {
        reply.reasoning = Some(Wanted::Hints(1).among(steps));
    }
    listener.tell(Fact::HintsEnded {
        board: case.board,
        is_unique,
        beginning: reply.reasoning.as_deref(),
    })?;
    Ok(Status::Answered.with(reply))
}
