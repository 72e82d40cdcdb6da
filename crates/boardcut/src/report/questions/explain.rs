//! The reasoning that solves a puzzle: all of it, or the next step.

use super::review::{Case, ReviewReply, ReviewRequest};
use crate::error::Result;
use crate::grid::Board;
use crate::read::Source;
use crate::report::event::{Event, Listener, Setting};
use crate::report::finding::{Fact, Stage};
use crate::report::reply::{Report, Status};
use crate::search::{Control, Stopped};
use crate::solve::{Progress, Reasoning, Step};

/// Gives every step with its reason, and then the answer and the grade. If there are several
/// answers, the steps are those that hold for all.
///
/// ```
/// use boardcut::read::{ReadOptions, Source};
/// use boardcut::report::{self, ReviewRequest};
/// use boardcut::search::Control;
///
/// let source = Source::typed("// boardcut: 2 pieces\nAA\n##", &ReadOptions::new())?;
/// let reply = report::explain(&source, &ReviewRequest::default(), &Control::new(), &mut ())?.data;
/// assert!(reply.reasoning.unwrap()[0].text.starts_with("r1c1 and r1c2 both bear A"));
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// As [`unique`](super::unique) and [`Split::reasoning`](crate::solve::Split::reasoning).
pub fn explain(
    source: &Source,
    request: &ReviewRequest,
    control: &Control,
    listener: &mut dyn Listener,
) -> Result<Report<ReviewReply>> {
    reason(&Case::open(source, request, listener)?, &Progress::default(), None, control, listener)
}

/// A hint with its reason, given what a player has: the steps as far as the first that adds a cut
/// or a join of neighbours, or else the one that takes back a mistake.
///
/// # Errors
/// If the player has a cell that is not on the board, or as [`explain`].
pub fn next_step(
    source: &Source,
    request: &ReviewRequest,
    progress: &Progress,
    control: &Control,
    listener: &mut dyn Listener,
) -> Result<Report<ReviewReply>> {
    reason(&Case::open(source, request, listener)?, progress, Some(1), control, listener)
}

/// With all the steps, or so many hints.
pub fn reason(
    case: &Case,
    progress: &Progress,
    hints: Option<usize>,
    control: &Control,
    listener: &mut dyn Listener,
) -> Result<Report<ReviewReply>> {
    control.begin("reasoning");
    let reasoning = case.split.reasoning_from(progress, control);
    if reasoning.is_stopped() {
        return ReviewReply::stopped(Stage::Reasoning, listener);
    }
    let Reasoning { mut steps, difficulty, clue, found, .. } = reasoning?;
    let (board, is_hint) = (case.board, hints.is_some());
    steps.truncate(hints.map_or(usize::MAX, |hints| length_of(hints, &steps, board)));
    listener.hear(Event::Posed(case.task(clue.as_deref())))?;
    listener.tell(Fact::Steps { board, steps: &steps, is_hint })?;

    let reply = ReviewReply { difficulty, clue, ..case.review(&found, control, listener)? };
    match &found.answers[..] {
        [] => {}
        [answer] if !is_hint => {
            listener.show(answer, Setting::Reasoned(board))?;
            listener.tell(reply.grade(case))?;
        }
        answers => {
            listener.tell(Fact::StepsEnded { steps: &steps, is_unique: answers.len() == 1 })?
        }
    }
    let status = Status::of(false, !found.answers.is_empty());
    Ok(status.with(ReviewReply { reasoning: Some(steps), ..reply }))
}

/// The steps that make up so many hints. A player could not note down the others.
pub fn length_of(hints: usize, steps: &[Step], board: &Board) -> usize {
    let are_near = |[a, b]: &[_; 2]| board.grid().neighbours(*a).any(|near| near == *b);
    let shows = |step: &Step| step.gain.cuts.iter().chain(&step.gain.joins).any(are_near);
    let mut ends = (1..).zip(steps).filter(|(_, step)| shows(step));
    ends.nth(hints.saturating_sub(1)).map_or(steps.len(), |(length, _)| length)
}
