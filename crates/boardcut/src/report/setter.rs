//! For one who sets a puzzle of congruent pieces, or is stuck on one.

use serde::Serialize;

use super::audience::{Audience, Exhibit};
use super::json::{Decimal, Report, Status};
use super::query::{Query, Search};
use super::{split, statement};
use crate::draw::{Figure, Style};
use crate::error::{Error, Remedy, Result};
use crate::grid::{Board, Convention, Dissection, Hint};
use crate::names::names;
use crate::read::Source;
use crate::search::{Control, Stopped};
use crate::solve::{Split, Uniqueness};
use crate::words::{comment, counted};

/// What a hint gives away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HintKind {
    /// A straight stretch of the cut.
    Cut,
    /// A whole piece.
    Piece,
}

names!(HintKind: Cut "cut", Piece "piece");

/// A search as far as the second distinct answer.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The counts, or why there is no answer.
    #[serde(flatten)]
    pub search: Search,
    /// Whether there is just one, unless it was stopped.
    pub unique: Option<bool>,
    /// The cells in which two answers differ.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub differences: Vec<(usize, usize)>,
    /// Those that were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hints: Option<Vec<Hint>>,
}

/// Shows the one answer, or two and where they differ.
///
/// ```
/// use boardcut::read::{ReadOptions, Source};
/// use boardcut::report::{self, Query};
/// use boardcut::search::Control;
///
/// let (source, mut query) = (Source::typed("4x4", &ReadOptions::new())?, Query::default());
/// query.pieces = Some(2);
/// let data = report::unique(&source, &query, &Control::new(), &mut ())?.data;
/// assert_eq!(data.unique, Some(false));
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// If the query names no number of pieces, and as [`split`](super::split()).
pub fn unique(
    source: &Source,
    query: &Query,
    control: &Control,
    audience: &mut dyn Audience,
) -> Result<Report<Review>> {
    review(source, query, None, control, audience)
}

/// Shows no answer, only so many hints of one kind.
///
/// # Errors
/// As [`unique`].
pub fn hint(
    source: &Source,
    query: &Query,
    hints: (HintKind, usize),
    control: &Control,
    audience: &mut dyn Audience,
) -> Result<Report<Review>> {
    // One thread meets the answers in one order, so that later hints follow on from earlier.
    review(source, query, Some(hints), &control.threads(1), audience)
}

fn review(
    source: &Source,
    query: &Query,
    hints: Option<(HintKind, usize)>,
    control: &Control,
    audience: &mut dyn Audience,
) -> Result<Report<Review>> {
    let query = &query.obeying(source);
    let (board, turning) = (source.board()?, query.rules.turning);
    let pieces = query.pieces.ok_or_else(|| {
        Error::invalid(Remedy::NamePieces.after("the number of pieces is not known; "))
    })?;
    let (split, mut review) = (Split::new(board, pieces)?.turning(turning), Review::default());
    split::open(source, query, audience)?;
    control.begin("searching");
    let found = split.uniqueness(control);
    if found.is_stopped() {
        audience.incomplete(", with fewer than two answers")?;
        review.search.found = Some(0.into());
        return Ok(Status::Stopped.with(review));
    }
    let (found, task) = (found?, statement::split(board, Some(pieces), turning));
    match hints.zip(found.answers.first()) {
        Some((hints, answer)) => {
            review.hints = Some(show_hints(hints, answer, board, &task, audience)?);
        }
        None => show_answers(&found, board, &task, audience)?,
    }
    let Uniqueness { answers, differences, outcome } = found;
    let reason = answers.is_empty().then(|| split.reason(control)).transpose()?;
    let reason = reason.map(|reason| audience.worded(&reason));
    match &reason {
        Some(reason) => audience.notice(&format!("No solution: {reason}."))?,
        None if answers.len() == 1 => {
            audience.notice("Unique: a complete search finds one distinct answer.")?;
        }
        None if hints.is_some() => {
            audience.notice("There is more than one answer, and the hint is for one of them.")?;
        }
        None => {
            let cells = counted(differences.len(), "cell");
            let doubt = format!(
                "Not unique: these two answers differ in {cells}. A new mark there may rule one out, and "
            );
            audience.advise(&Remedy::Designer.after(doubt).then(" can place it."))?;
            audience
                .remark("It has more than one answer. These two differ in the hatched squares.");
        }
    }
    let search = Search {
        distinct: outcome.distinct().map(Decimal::from),
        fixed: outcome.fixed().map(Decimal::from),
        complete: outcome.is_complete(),
        convention: Some(Convention::Distinct),
        found: (answers.len() > 1).then(|| 2.into()),
        reason,
        ..Search::default()
    };
    let review = Review { search, unique: Some(answers.len() == 1), differences, ..review };
    Ok(Status::of(false, !answers.is_empty()).with(review))
}

fn show_hints(
    (kind, wanted): (HintKind, usize),
    answer: &Dissection,
    board: &Board,
    task: &str,
    audience: &mut dyn Audience,
) -> Result<Vec<Hint>> {
    let (mut hints, noun) = match kind {
        HintKind::Cut => (Hint::stretches(answer), "straight cut"),
        HintKind::Piece => (Hint::pieces(answer), "piece"),
    };
    let all = counted(hints.len(), noun);
    hints.truncate(wanted);
    let caption = format!("Hint: {} of {all}", hints.len());
    let figure = hints.iter().fold(Figure::from(board.clone()), Figure::hint);
    if audience.text_style().is_some() {
        // Letters could not show a cut.
        audience.line(
            &(comment(&caption)
                + &board.grid().comment()
                + figure.text(Style::Walls, false).trim_end()),
        )?;
    } else if audience.is_worksheet() {
        audience.pose("", task, vec![figure.caption(caption)]);
        audience.show(Exhibit::new(Figure::from(answer.clone()).on(board)?, None))?;
    } else {
        audience.show(Exhibit::new(figure, None).caption(caption))?;
    }
    Ok(hints)
}

fn show_answers(
    Uniqueness { answers, differences, .. }: &Uniqueness,
    board: &Board,
    task: &str,
    audience: &mut dyn Audience,
) -> Result<()> {
    audience.pose("", task, vec![board.clone().into()]);
    for answer in answers {
        let figure = Figure::from(answer.clone()).on(board)?.highlight(differences);
        audience.show(Exhibit::pieces(figure, answer))?;
    }
    if audience.text_style() == Some(Style::Letters) && !differences.is_empty() {
        let symbol = |at: (usize, usize)| match differences.binary_search(&at) {
            Ok(_) => '*',
            Err(_) if board.contains(at.0, at.1) => '#',
            Err(_) => '.',
        };
        let row = |r| comment(&String::from_iter((0..board.columns()).map(|c| symbol((r, c)))));
        let rows: String = (0..board.rows()).map(row).collect();
        audience.line(&format!("\n{}{}", comment("They differ at each *:"), rows.trim_end()))?;
    }
    Ok(())
}
