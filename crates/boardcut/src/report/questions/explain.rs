//! The reasoning that solves a puzzle: all of it, or the next step.

use super::review::{Case, ReviewReply, ReviewRequest};
use crate::error::Result;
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
/// assert!(reply.reasoning.unwrap()[0].text.starts_with("A piece holds just one A"));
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
    reason(
        &Case::open(source, request, listener)?,
        &Progress::default(),
        Wanted::All,
        control,
        listener,
    )
}

/// A hint with its reason, given what a player has: the first step that adds a cut or a join,
/// or else the one that takes back a mistake.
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
    reason(&Case::open(source, request, listener)?, progress, Wanted::Next, control, listener)
}

pub fn reason(
    case: &Case,
    progress: &Progress,
    wanted: Wanted,
    control: &Control,
    listener: &mut dyn Listener,
) -> Result<Report<ReviewReply>> {
    control.begin("reasoning");
    let reasoning = case.split.reasoning_from(progress, control);
    if reasoning.is_stopped() {
        return ReviewReply::stopped(Stage::Reasoning, listener);
    }
    let Reasoning { steps, difficulty, clue, effort, found, .. } = reasoning?;
    let (board, is_hint) = (case.board, wanted != Wanted::All);
    let steps = wanted.among(steps);
    listener.hear(Event::Posed(case.task(clue.as_deref())))?;
    listener.tell(Fact::Steps { board, steps: &steps, is_hint })?;

    let reply = ReviewReply { difficulty, clue, effort, ..case.review(&found, control, listener)? };
    match &found.answers[..] {
        [] => {}
        [answer] if !is_hint => {
            listener.show(answer, Setting::Reasoned(board))?;
            listener.tell(reply.grade(case))?;
        }
        answers => listener.tell(Fact::StepsEnded {
            board,
            steps: &steps,
            is_unique: answers.len() == 1,
        })?,
    }
    let status = Status::of(false, !found.answers.is_empty());
    Ok(status.with(ReviewReply { reasoning: Some(steps), ..reply }))
}

/// Which steps are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    All,
    /// The first that gives the player a side to draw.
    Next,
    /// So many from the start. The rungs that give the layout away count too, and its proof does not.
    Hints(usize),
}

impl Wanted {
    pub fn among(self, steps: Vec<Step>) -> Vec<Step> {
        let steps = steps.into_iter();
        match self {
            Wanted::All => steps.collect(),
            Wanted::Next => steps.filter(Step::is_drawn).take(1).collect(),
            Wanted::Hints(hints) => {
                steps.filter(|it| it.is_rung || it.is_drawn()).take(hints).collect()
            }
        }
    }
}
