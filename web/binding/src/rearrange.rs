//! One shape cut to make another: its target, and the search.

use boardcut::error::{Error, Remedy, Rival};
use boardcut::grid::{Board, Grid, Outline, Problem, Size};
use boardcut::read;
use boardcut::report::play::Layout;
use boardcut::report::{self, RearrangeReply, RearrangeRequest};
use serde::{Deserialize, Serialize};

use crate::board::{self, Purpose, Source, Stated};
use crate::screen::{self, Reply, Screen, control};
use crate::{Failure, Result};

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Rearranging {
    source: Source,
    /// A size or a text. It is read with the board's options, as the command reads it.
    target: String,
    request: RearrangeRequest,
    #[cfg_attr(feature = "typescript", ts(optional))]
    skip: Option<u64>,
    /// A worker that is ended has nothing to show, so this asks for the best that it has by then.
    #[cfg_attr(feature = "typescript", ts(optional))]
    seconds: Option<f64>,
}

/// A target as it was read.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Target {
    layout: Layout,
    stated: Option<Stated>,
    notes: Vec<String>,
}

/// The sizes of the regular shapes that have the area of a board, other than the board itself.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Offers {
    /// The square, or on another grid a shape whose sides are all equal.
    square: Option<String>,
    /// The most compact come first.
    all: Vec<String>,
}

pub fn rearrange(asked: Rearranging) -> Result<Reply<RearrangeReply>> {
    let Rearranging { source, target, request, skip, seconds } = asked;
    let [board, target] = pair(source, &target)?;
    let deadline = seconds.map(|seconds| screen::now() + 1000.0 * seconds);
    let is_late = || deadline.is_some_and(|end| screen::now() > end);
    let control = control().stop_when(&is_late);
    Ok(Reply(report::rearrange(&board, &target, &request, &control, &mut Screen::after(skip))?))
}

pub fn target((source, text): (Source, String)) -> Result<Target> {
    let [_, target] = pair(source, &text)?;
    Ok(Target {
        layout: Layout::new(target.puzzle.board()),
        stated: Stated::of(&target, Problem::Rearrangement),
        notes: target.notes.iter().map(|note| note.worded(word)).collect(),
    })
}

pub fn offers(source: Source) -> Result<Offers> {
    let source = source.to(&Purpose::Rearrange(RearrangeRequest::default())).read()?;
    let (board, area) = (source.puzzle.board(), source.puzzle.board().area());
    // A rectangle of triangles or hexagons has ragged edges, which nobody asks for.
    let (oblong, cells_to_a_place) = match board.grid() {
        Grid::Square => (Outline::Rectangle, 1),
        Grid::Triangle => (Outline::Rhombus, 2),
        Grid::Hexagon => (Outline::Rhombus, 1),
        _ => (Outline::Rectangle, 4),
    };
    let (places, mut sizes) = (area / cells_to_a_place, Vec::new());
    for side in 1..=(2 * area).isqrt() {
        sizes.extend([Outline::Hexagon, Outline::Triangle].map(|it| Size::of(it, side, side)));
    }
    let rows = (1..=places.isqrt()).rev().filter(|&rows| places.is_multiple_of(rows));
    sizes.extend(rows.map(|rows| Size::of(oblong, rows, places / rows)));
    let suits = |size: &Size| {
        let is_other = |it: Board| it.area() == area && !it.cells().eq(board.cells());
        Board::of(*size, Some(board.grid())).is_ok_and(is_other)
    };
    let sizes = Vec::from_iter(sizes.into_iter().flatten().filter(suits));
    let name = |size: &Size| match size.outline() {
        Outline::Rectangle => format!("{}x{}", size.rows(), size.columns()),
        _ => size.to_string(),
    };
    Ok(Offers {
        square: sizes.iter().find(|size| size.rows() == size.columns()).map(name),
        all: sizes.iter().map(name).collect(),
    })
}

fn pair(source: Source, text: &str) -> Result<[read::Source; 2]> {
    let source = source.to(&Purpose::Rearrange(RearrangeRequest::default()));
    let board = source.read()?;
    let options = source.options.for_target_of(board.puzzle.board());
    let refusal = |error: Error| Failure::bad(error.about("the target").worded(word));
    let target = read::Source::typed(text, &options).map_err(refusal)?;
    Ok([board, board::within_limit(target, "target")?.as_target().named("the target")])
}

/// The target has no controls of its own, so a doubt about it is settled by typing it again.
fn word(remedy: &Remedy) -> String {
    match remedy {
        Remedy::Choose(rivals) => Rival::list(rivals, |_| None),
        other => screen::word(other),
    }
}
