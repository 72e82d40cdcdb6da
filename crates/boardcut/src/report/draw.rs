//! Figures of drawings, or of an unsolved puzzle.

use serde::Serialize;

use super::audience::{Audience, Exhibit};
use super::json::{Report, Status};
use super::statement;
use crate::draw::Figure;
use crate::error::{Error, Result};
use crate::grid::{Problem, Puzzle};
use crate::read::{Answers, Drawing, Source};

/// What was drawn.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Drawn {
    /// How many figures.
    pub figures: usize,
}

/// Shows the first `limit` answers, with the marks of their board; or with none, the puzzle.
///
/// ```
/// use boardcut::read::Answers;
///
/// let answers = Answers::new("mine", "AAB\nABB\n\nAAA\nBBB")?;
/// assert_eq!(boardcut::report::draw(Some(&answers), None, 1, &mut ())?.data.figures, 1);
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// If the answers cannot be read, or one does not lie on the board.
pub fn draw(
    answers: Option<&Answers>,
    source: Option<&Source>,
    limit: usize,
    audience: &mut dyn Audience,
) -> Result<Report<Drawn>> {
    let header = answers.and_then(Answers::header);
    let (problem, puzzle) = (header.unwrap_or_default().problem, source.map(|it| &it.puzzle));
    let name = source.and_then(|source| source.title.as_deref());
    let Some(answers) = answers else {
        let parts = puzzle.map(statement::parts).unwrap_or_default();
        let figures = parts.len();
        audience.open(name.unwrap_or_default(), header)?;
        parts
            .into_iter()
            .try_for_each(|(it, name)| audience.show(Exhibit::new(it, None).caption(name)))?;
        return Ok(Status::Answered.with(Drawn { figures }));
    };
    let each = |visit: &mut dyn FnMut(Option<&str>, Exhibit) -> Result<()>| match problem {
        Problem::Parity => {
            answers.each_window(&mut |title, it| visit(title, Exhibit::lights(&it.1)))
        }
        _ => answers.each_drawing(&mut |title, it| {
            let figure = figure(&it, puzzle, problem)
                .map_err(|error| error.about(format!("line {}", it.line)))?;
            visit(title, Exhibit::pieces(figure, &it.dissection).caption(it.caption.clone()))
        }),
    };
    // The first reading finds any fault before a figure is shown, and keeps nothing.
    let (mut title, mut all) = (None, 0);
    let up_to = |most: usize, visit: &mut dyn FnMut(Option<&str>, Exhibit) -> Result<()>| {
        let mut seen = 0;
        let ending = each(&mut |title, exhibit| {
            visit(title, exhibit)?;
            seen += 1;
            if seen < most { Ok(()) } else { Err(Error::stopped()) }
        });
        if seen >= most { Ok(()) } else { ending }
    };
    up_to(limit.max(2), &mut |own, _| {
        (title, all) = (title.take().or(own.map(String::from)), all + 1);
        Ok(())
    })
    .or_else(|error| if all >= limit { Ok(()) } else { Err(error) })?;
    audience.open(title.as_deref().or(name).unwrap_or_default(), header)?;
    up_to(limit, &mut |_, mut exhibit| {
        // A lone figure needs no number.
        exhibit.caption = exhibit.caption.or((all == 1).then(String::new));
        audience.show(exhibit)
    })?;
    Ok(Status::Answered.with(Drawn { figures: all.min(limit) }))
}

fn figure(drawing: &Drawing, puzzle: Option<&Puzzle>, problem: Problem) -> Result<Figure> {
    match puzzle {
        Some(puzzle) if problem == Problem::Packing || !puzzle.pieces().is_empty() => {
            let (board, packing) = (puzzle.board(), drawing.over(puzzle.board()));
            let empty = board.cells().filter(|&(r, c)| packing.piece_at(r, c).is_none());
            let named = puzzle.naming(&Vec::from_iter(empty));
            Figure::from(packing).within(named.as_ref().unwrap_or(board))
        }
        Some(puzzle) => Figure::from(drawing.dissection.clone()).on(puzzle.board()),
        None => Ok(Figure::from(drawing.dissection.clone())),
    }
}
