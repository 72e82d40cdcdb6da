//! Figures of drawings, or of an unsolved puzzle.

use serde::{Deserialize, Serialize};

use crate::draw::Figure;
use crate::error::{Error, Result};
use crate::grid::{Board, Dissection, Header, Problem, Puzzle, Turning};
use crate::read::{Answers, Drawing, ReadOptions, Source};
use crate::report::event::{Listener, Setting, Solved, Subject};
use crate::report::finding::Fact;
use crate::report::reply::{Report, Status};
use crate::report::rules::{Options, Rules, positive};
use crate::search::Stopped;
use crate::solve::numbered_alike;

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
        let problem = problem(answers);
        let has_sums = answers.and_then(Answers::header).is_some_and(|it| it.has_sums);
        options
            .packing(problem == Problem::Packing)
            .parts(problem == Problem::Rearrangement)
            .sums(has_sums)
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
    if problem == Problem::Rearrangement {
        return draw_between(answers, [source, None], request, listener);
    }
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

/// Sends rearrangements, each of which is two drawings in a row. `shapes` are the board and the target,
/// where those are known.
///
/// # Errors
/// As [`draw`], and if the two drawings of a pair do not have the same pieces.
pub fn draw_between(
    answers: &Answers,
    shapes: [Option<&Source>; 2],
    request: &DrawRequest,
    listener: &mut dyn Listener,
) -> Result<Report<DrawReply>> {
    let limit = positive("limit", request.limit)?.unwrap_or(usize::MAX);
    let rules = answers.header().unwrap_or(Header::new(Problem::Rearrangement));
    let given = shapes.map(|source| source.map(|it| it.puzzle.board()));
    let (mut title, mut figures) = (None, 0);
    // The first reading finds any fault before a figure is sent.
    for is_sent in [false, true] {
        if is_sent {
            listener.open(title.as_deref(), Subject::Rearrangements, Some(rules))?;
        }
        figures = 0;
        let ending = answers.each_pair(given[0].or(given[1]), &mut |own, pair| {
            (title, figures) = (title.take().or(own.map(String::from)), figures + 1);
            let drawings = pair.each_ref().map(|it| &it.dissection);
            let filling = filling(drawings, given, rules.turning)
                .map_err(|error| error.about(format!("line {}", pair[0].line)))?;
            if is_sent {
                let bare = drawings.map(Dissection::board);
                let shapes = [0, 1].map(|side| given[side].unwrap_or(&bare[side]));
                let number = Some(figures as u64);
                listener
                    .show(drawings[0], Setting::Rearranged { shapes, filling: &filling, number })?;
            }
            if figures < limit { Ok(()) } else { Err(Error::stopped()) }
        });
        ending.or_else(
            |error| if figures == limit && error.is_stopped() { Ok(()) } else { Err(error) },
        )?;
    }
    Ok(Status::Answered.with(DrawReply { figures }))
}

/// The second drawing, with the numbers that the first gives to the same pieces.
fn filling(
    drawings: [&Dissection; 2],
    shapes: [Option<&Board>; 2],
    turning: Turning,
) -> Result<Dissection> {
    for (drawing, shape) in drawings.into_iter().zip(shapes) {
        shape.map(|shape| Figure::from(drawing.clone()).on(shape)).transpose()?;
    }
    let is_on_one_grid = drawings[0].grid() == drawings[1].grid();
    is_on_one_grid.then(|| numbered_alike(drawings, shapes, turning)).flatten().ok_or_else(|| {
        Error::invalid(
            "this drawing and the next do not have the same pieces; check shows where they differ",
        )
    })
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
