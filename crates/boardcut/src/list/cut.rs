//! A cut as a path on the board, and the pieces that it makes.

use super::triangles;
use crate::count::Cone;
use crate::grid::{Dissection, Square, Squares};

/// A (row, column) from the centre of the board: in half squares, or as a `Patch` has it.
pub type Point = (i32, i32);

pub const LEFT: Point = (0, -2);
pub const DOWN: Point = (2, 0);
pub const UP: Point = (-2, 0);
pub const RIGHT: Point = (0, 2);
/// In the order by which cuts are sorted.
pub const STEPS: [Point; 4] = [LEFT, DOWN, UP, RIGHT];

pub fn step(from: Point, by: Point) -> Point {
    (from.0 + by.0, from.1 + by.1)
}

pub fn is_central((r, c): Point) -> bool {
    r.abs() <= 1 && c.abs() <= 1
}

impl Cone {
    /// The rim lies this far from the centre.
    pub(super) fn reach(self) -> Point {
        (self.size.rows() as i32, self.size.columns() as i32)
    }

    pub(super) fn on_rim(self, (r, c): Point) -> bool {
        r.abs() == self.reach().0 || c.abs() == self.reach().1
    }

    pub(crate) fn copies(self, (r, c): Point) -> impl Iterator<Item = Point> {
        [(r, c), (-r, -c), (c, -r), (-c, r)].into_iter().take(self.pieces)
    }

    /// A point's place in an array over every half square.
    pub(super) fn place(self, (r, c): Point) -> usize {
        let (rows, columns) = self.reach();
        ((r + rows) * (2 * columns + 1) + c + columns) as usize
    }

    pub(super) fn places(self) -> usize {
        self.place(self.reach()) + 1
    }

    fn pieces_of(self, path: &[Point]) -> Squares<u32> {
        let mut walls = vec![false; self.places()];
        for ends in path.windows(2) {
            let midpoint = ((ends[0].0 + ends[1].0) / 2, (ends[0].1 + ends[1].1) / 2);
            self.copies(midpoint).for_each(|copy| walls[self.place(copy)] = true);
        }
        let (rows, columns) = (self.size.rows(), self.size.columns());
        let board = Squares::from_fn(rows, columns, |(r, c)| {
            ((2 * r + 1, 2 * c + 1) != (rows, columns)).then_some(())
        });
        board.parts(|a, b| !walls[(a.0 + b.0 + 1) * (2 * columns + 1) + a.1 + b.1 + 1]).0
    }
}

/// How a cut of a cone makes a dissection of the whole board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Layout {
    /// The cone is the board.
    Whole,
    /// The cone is the top half. The bottom half is its copy, or its mirror image in the midline.
    /// Then the whole may be transposed.
    Bisected { mirrored: bool, transposed: bool },
}

impl Layout {
    pub fn dissection(self, cone: Cone, path: &[Point]) -> Dissection {
        if let Some(patch) = cone.patch() {
            return triangles::dissection(&patch, path);
        }
        let pieces = cone.pieces_of(path);
        let Layout::Bisected { mirrored, transposed } = self else {
            return Dissection::unnamed(pieces, cone.pieces);
        };
        let (half, side) = (pieces.rows, pieces.columns);
        let piece = |(r, c): Square| match r.checked_sub(half) {
            None => pieces.get((r, c)),
            Some(below) => pieces
                .get((if mirrored { half - 1 - below } else { below }, c))
                .map(|piece| piece + 2),
        };
        Dissection::unnamed(
            Squares::from_fn(side, side, |(r, c)| piece(if transposed { (c, r) } else { (r, c) })),
            4,
        )
    }

    /// The path as corners of cells, counted from the top left of the board.
    pub fn corners(self, cone: Cone, path: &[Point]) -> Vec<Square> {
        if let Some(patch) = cone.patch() {
            return triangles::corners(&patch, path);
        }
        let (rows, columns) = cone.reach();
        let corner = |&(r, c): &Point| (((r + rows) / 2) as usize, ((c + columns) / 2) as usize);
        let transposed = matches!(self, Layout::Bisected { transposed: true, .. });
        path.iter().map(corner).map(|(r, c)| if transposed { (c, r) } else { (r, c) }).collect()
    }
}
