//! Figures of drawings, or of an unsolved puzzle.

use serde::Serialize;

use super::audience::{Audience, Exhibit};
use super::json::{Report, Status};
use super::statement;
use crate::draw::Figure;
use crate::error::Result;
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
    // A lone figure needs no number.
    let lone = |all: usize| (all == 1).then(String::new);
    let (windows, drawings);
    let (title, exhibits): (_, Vec<Exhibit>) = match answers {
        Some(answers) if problem == Problem::Parity => {
            windows = answers.windows()?;
            let exhibits =
                windows.all.iter().take(limit).map(|(_, lights)| Exhibit::lights(lights));
            (&windows.title, exhibits.map(|it| it.caption(lone(windows.all.len()))).collect())
        }
        Some(answers) => {
            drawings = answers.drawings()?;
            let exhibits = drawings.all.iter().take(limit).map(|drawing| {
                let figure = figure(drawing, puzzle, problem);
                let figure =
                    figure.map_err(|error| error.about(format!("line {}", drawing.line)))?;
                let caption = drawing.caption.clone().or(lone(drawings.all.len()));
                Ok(Exhibit::pieces(figure, &drawing.dissection).caption(caption))
            });
            (&drawings.title, exhibits.collect::<Result<_>>()?)
        }
        None => {
            let parts = puzzle.into_iter().flat_map(statement::parts);
            (&None, parts.map(|(figure, name)| Exhibit::new(figure, None).caption(name)).collect())
        }
    };
    let title = title.as_deref().or(source.and_then(|source| source.title.as_deref()));
    audience.open(title.unwrap_or_default(), header)?;
    let figures = exhibits.len();
    exhibits.into_iter().try_for_each(|exhibit| audience.show(exhibit))?;
    Ok(Status::Answered.with(Drawn { figures }))
}

fn figure(drawing: &Drawing, puzzle: Option<&Puzzle>, problem: Problem) -> Result<Figure> {
    match puzzle {
        Some(puzzle) if problem == Problem::Packing || !puzzle.pieces().is_empty() => {
            Figure::from(drawing.over(puzzle.board())).within(puzzle.board())
        }
        Some(puzzle) => Figure::from(drawing.dissection.clone()).on(puzzle.board()),
        None => Ok(Figure::from(drawing.dissection.clone())),
    }
}
