//! Two figures side by side, with an arrow between them. A piece has one colour in both.

use super::Figure;
use super::page::{Cap, INK, Shape, Stroke};
use super::path::Path;
use super::plane::Plane;
use super::scene::Scene;
use crate::grid::{Board, Dissection, Grid, Square, Squares};

/// The least width of the gap, where a square has a side of 1.
const GAP: f64 = 2.5;

/// Where the top left corner of each of two pictures goes.
fn corners(grid: Grid, sizes: [Square; 2]) -> [Square; 2] {
    // A move by these keeps the grid.
    let pitch = match grid {
        Grid::Square => 1,
        Grid::Triangle | Grid::Hexagon => 2,
        Grid::Quarter => 3,
    };
    let tops = sizes.map(|(rows, _)| (sizes[0].0.max(sizes[1].0) - rows) / 2 / pitch * pitch);
    let gap = (GAP / grid.unit().1).ceil() as usize + pitch - 1;
    [(tops[0], 0), (tops[1], (sizes[0].1 + gap).next_multiple_of(pitch))]
}

fn joined<T: Copy>(both: [&Squares<T>; 2], corners: [Square; 2]) -> Squares<T> {
    let (rows, columns) = (both[0].rows.max(both[1].rows), corners[1].1 + both[1].columns);
    let own = |side: usize, (r, c): Square| {
        both[side].get((r.checked_sub(corners[side].0)?, c.checked_sub(corners[side].1)?))
    };
    Squares::from_fn(rows, columns, |at| own(0, at).or(own(1, at))).on(both[0].grid)
}

impl Figure {
    /// Two shapes on one grid, and perhaps the same pieces on each.
    pub(crate) fn pair(shapes: [&Board; 2], pieces: Option<[&Dissection; 2]>) -> Self {
        let corners = corners(shapes[0].grid(), shapes.map(|it| (it.rows(), it.columns())));
        let labels = shapes.map(|it| it.cells.map(|(r, c), _| Some(it.label(r, c))));
        let both = |[cut, filling]: [&Dissection; 2]| {
            Dissection::numbered(joined([&cut.squares, &filling.squares], corners), cut.pieces())
        };
        Figure {
            board: Some(Board::labelled(&joined([&labels[0], &labels[1]], corners))),
            dissection: pieces.map(both),
            second: Some(corners[1].1),
            ..Figure::default()
        }
    }
}

/// The arrow of a figure whose second shape starts at this column.
pub fn arrow(scene: &Scene, second: usize) -> Option<Shape> {
    let (grid, cells) = (scene.cells.grid, || scene.cells.iter().map(|it| it.0));
    let plane = Plane::new(grid, cells());
    let across = |is_second: bool| {
        let own = cells().filter(move |cell| (cell.1 >= second) == is_second);
        own.flat_map(|cell| grid.sides(cell)).map(|(_, [corner, _])| plane.point(corner).0)
    };
    let (x, y) = (
        (across(false).reduce(f64::max)? + across(true).reduce(f64::min)?) / 2.0,
        plane.size.0 / 2.0,
    );
    let tails = [(x - 0.7, y), (x + 0.25, y - 0.4), (x + 0.25, y + 0.4)];
    let stroke = Stroke { colour: INK, opacity: 1.0, width: 0.13, cap: Cap::Round };
    Shape::of(Path::lines(tails.map(|tail| [tail, (x + 0.7, y)])), None, Some(stroke))
}
