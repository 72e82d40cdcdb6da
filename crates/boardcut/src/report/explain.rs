//! The reasoning that solves a puzzle: all of it, or the next step.

use super::audience::{Audience, Exhibit};
use super::json::{Report, Status};
use super::query::Query;
use super::review::{Review, Setting};
use crate::draw::Figure;
use crate::error::Result;
use crate::grid::Board;
use crate::read::Source;
use crate::search::{Control, Stopped};
use crate::solve::{Progress, Reasoning, Rule, Step};
use crate::words::comment;

/// Gives every step in a sentence, with a picture, and then the answer and the grade. If there are
/// several answers, the steps are those that hold for all.
///
/// ```
/// use boardcut::read::{ReadOptions, Source};
/// use boardcut::report::{self, Query};
/// use boardcut::search::Control;
///
/// let (source, mut query) = (Source::typed("AA\n##", &ReadOptions::new())?, Query::default());
/// query.pieces = Some(2);
/// let data = report::explain(&source, &query, &Control::new(), &mut ())?.data;
/// assert!(data.reasoning.unwrap()[0].text.starts_with("r1c1 and r1c2 both bear A"));
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// As [`unique`](super::unique) and [`Split::reasoning`](crate::solve::Split::reasoning).
pub fn explain(
    source: &Source,
    query: &Query,
    control: &Control,
    audience: &mut dyn Audience,
) -> Result<Report<Review>> {
    reason(source, query, (&Progress::default(), None), control, audience)
}

/// A hint with its reason, given what a player has: the steps as far as the first that adds a cut
/// or a join of neighbours, or else the one that takes back a mistake.
///
/// # Errors
/// If the player has a cell that is not on the board, or as [`explain`].
pub fn next_step(
    source: &Source,
    query: &Query,
    progress: &Progress,
    control: &Control,
    audience: &mut dyn Audience,
) -> Result<Report<Review>> {
    reason(source, query, (progress, Some(1)), control, audience)
}

/// With all the steps, or so many hints.
pub(super) fn reason(
    source: &Source,
    query: &Query,
    (progress, hints): (&Progress, Option<usize>),
    control: &Control,
    audience: &mut dyn Audience,
) -> Result<Report<Review>> {
    let setting = Setting::open(source, query, audience)?;
    control.begin("reasoning");
    let reasoning = setting.split.reasoning_from(progress, control);
    if reasoning.is_stopped() {
        return Review::stopped(", before the steps were known", audience);
    }
    let Reasoning { mut steps, difficulty, clue, found, .. } = reasoning?;
    let board = setting.board;
    steps.truncate(hints.map_or(usize::MAX, |hints| length_of(hints, &steps, board)));

    audience.pose("", &setting.task(clue.as_deref()), vec![board.clone().into()]);
    for (number, step) in (1..).zip(&steps) {
        // As comments, so that the answer below them can be read back.
        let words = format!("{number}. [{}] {}", step.rule, step.text);
        audience.line(if hints.is_none() { comment(&words) } else { words }.trim_end())?;
    }
    if audience.text_style().is_none() {
        show_steps(&steps, board, audience)?;
    }
    if let ([answer], None) = (&found.answers[..], hints) {
        let figure = Figure::from(answer.clone()).on(board)?;
        audience.show(Exhibit::pieces(figure, answer).caption("The answer".to_owned()))?;
    }

    let review = Review { difficulty, clue, ..setting.review(&found, control, audience)? };
    match (found.answers.len(), hints) {
        (0, _) => {}
        (1, None) => review.tell_grade(audience)?,
        (1, _) if steps.is_empty() => audience.notice("There is no step left: it is solved.")?,
        (1, _) => {}
        _ if steps.iter().any(|step| step.rule == Rule::Mistake) => {}
        _ if steps.is_empty() => {
            audience.notice("There is more than one answer, and no rule applies.")?
        }
        _ => audience.notice("There is more than one answer, so the rules go only so far.")?,
    }
    let status = Status::of(false, !found.answers.is_empty());
    Ok(status.with(Review { reasoning: Some(steps), ..review }))
}

/// A step shares a picture with its copies, unless it shows a supposition.
fn show_steps(steps: &[Step], board: &Board, audience: &mut dyn Audience) -> Result<()> {
    let mut number = 1;
    for steps in steps.chunk_by(|step, next| step.rule != Rule::Trial && next.rule == Rule::Carry) {
        let last = if steps.len() > 1 {
            format!("–{}", number + steps.len() - 1)
        } else {
            String::new()
        };
        let texts = Vec::from_iter(steps.iter().map(|step| step.text.as_str())).join(" ");
        let figure = steps[steps.len() - 1].figure(board).highlight(&steps[0].cells);
        audience.show(Exhibit::new(figure, None).caption(format!("{number}{last}. {texts}")))?;
        number += steps.len();
    }
    Ok(())
}

/// The steps that make up so many hints. A player could not note down the others.
pub(super) fn length_of(hints: usize, steps: &[Step], board: &Board) -> usize {
    let are_near = |[a, b]: &[_; 2]| board.grid().neighbours(*a).any(|near| near == *b);
    let shows = |step: &Step| step.gain.cuts.iter().chain(&step.gain.joins).any(are_near);
    let mut ends = (1..).zip(steps).filter(|(_, step)| shows(step));
    ends.nth(hints.saturating_sub(1)).map_or(steps.len(), |(length, _)| length)
}

impl Step {
    /// The board after this step, with its cuts, its joins, and the cells to look at. For a
    /// supposition, it shows where that leads.
    pub fn figure(&self, board: &Board) -> Figure {
        Figure::from(board.clone())
            .noted(&self.scene.cuts, &self.scene.joins)
            .highlight(&self.cells)
    }
}
