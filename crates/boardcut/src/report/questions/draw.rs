//! Figures of drawings, or of an unsolved puzzle.

use serde::{Deserialize, Serialize};

use crate::draw::Figure;
use crate::error::{Error, Result};
use crate::grid::{Problem, Puzzle};
use crate::read::{Answers, Drawing, ReadOptions, Source};
use crate::report::event::{Listener, Setting, Solved, Subject};
use crate::report::finding::Fact;
use crate::report::reply::{Report, Status};
use crate::report::rules::{Options, Rules, positive};

/// The options of [`draw`].
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct DrawRequest {
    /// The most drawings to send.
    pub limit: Option<usize>,
}

/// What was drawn.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct DrawReply {
    /// How many figures.
    pub figures: usize,
}

impl DrawRequest {
    /// Adds to the user's options what the drawings say about how to read their board.
    pub fn reading(&self, answers: Option<&Answers>, options: ReadOptions) -> ReadOptions {
        options.packing(problem(answers) == Problem::Packing)
    }
}

fn problem(answers: Option<&Answers>) -> Problem {
    answers.and_then(Answers::header).unwrap_or_default().problem
}

/// A drawing with its figure and caption, after the title of its text.
type Visit<'a> = &'a mut dyn FnMut(Option<&str>, Solved, &Figure, Option<&str>) -> Result<()>;

/// Sends some drawings, with the marks of their board; or if there are none, the puzzle.
///
/// ```
/// use boardcut::read::Answers;
/// use boardcut::report::{self, DrawRequest};
///
/// let answers = Answers::new("mine", "AAB\nABB\n\nAAA\nBBB")?;
/// assert_eq!(report::draw(Some(&answers), None, &DrawRequest::default(), &mut ())?.data.figures, 2);
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// If the answers cannot be read, or one does not lie on the board.
pub fn draw(
    answers: Option<&Answers>,
    source: Option<&Source>,
    request: &DrawRequest,
    listener: &mut dyn Listener,
) -> Result<Report<DrawReply>> {
    let limit = positive("limit", request.limit)?.unwrap_or(usize::MAX);
    let (problem, puzzle) = (problem(answers), source.map(|it| &it.puzzle));
    let name = source.and_then(|source| source.title.as_deref());
    let Some(answers) = answers else {
        let header = source.and_then(|it| it.header).unwrap_or_default();
        let rules = Rules::of(header.problem, source, Options::default(), listener)?;
        let complete = |it: &Puzzle| {
            if header.sets().next().is_some() { rules.complete(it.clone()) } else { Ok(it.clone()) }
        };
        let puzzle = puzzle.map(complete).transpose()?;
        let puzzle = puzzle.as_ref();
        listener.open(name, Subject::Drawings, Some(header).filter(|it| it.is_chequered))?;
        puzzle.map_or(Ok(()), |puzzle| listener.tell(Fact::Unsolved(puzzle)))?;
        let figures = puzzle.map_or(0, |puzzle| 1 + puzzle.pieces_left().count());
        return Ok(Status::Answered.with(DrawReply { figures }));
    };
    let up_to = |most: usize, visit: Visit| {
        let mut seen = 0;
        let ending = each(answers, puzzle, problem, &mut |title, solved, figure, caption| {
            visit(title, solved, figure, caption)?;
            seen += 1;
            if seen < most { Ok(()) } else { Err(Error::stopped()) }
        });
        if seen >= most { Ok(()) } else { ending }
    };
    // The first reading finds any fault before a figure is sent, and keeps nothing.
    let (mut title, mut all) = (None, 0);
    up_to(limit.max(2), &mut |own, _, _, _| {
        (title, all) = (title.take().or(own.map(String::from)), all + 1);
        Ok(())
    })
    .or_else(|error| if all >= limit { Ok(()) } else { Err(error) })?;
    listener.open(title.as_deref().or(name), Subject::Drawings, answers.header())?;
    up_to(limit, &mut |_, solved, figure, caption| {
        // A lone figure needs no number.
        let caption = caption.or((all == 1).then_some(""));
        listener.show(solved, Setting::Drawing { figure, caption })
    })?;
    Ok(Status::Answered.with(DrawReply { figures: all.min(limit) }))
}

fn each(answers: &Answers, puzzle: Option<&Puzzle>, problem: Problem, visit: Visit) -> Result<()> {
    if problem == Problem::Parity {
        return answers
            .each_window(&mut |title, (_, it)| visit(title, (&it).into(), &(&it).into(), None));
    }
    answers.each_drawing(puzzle.map(Puzzle::board), &mut |title, it| {
        let figure = figure(&it, puzzle, problem)
            .map_err(|error| error.about(format!("line {}", it.line)))?;
        visit(title, (&it.dissection).into(), &figure, it.caption.as_deref())
    })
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
