//! The plane about the centre of a board, and the turn that cycles the pieces.

use crate::grid::{Grid, Turn};

/// A (row, column) from the centre, in units that make the middle of every side whole. On triangles
/// and hexagons the columns are skewed, so that the directions (0, 1) and (1, 0) are 60 degrees apart.
pub type PlanePoint = (i32, i32);

pub const EAST: PlanePoint = (0, 1);

pub fn minus(a: PlanePoint, b: PlanePoint) -> PlanePoint {
    (a.0 - b.0, a.1 - b.1)
}

pub fn plus(a: PlanePoint, b: PlanePoint) -> PlanePoint {
    (a.0 + b.0, a.1 + b.1)
}

pub fn midpoint([a, b]: [PlanePoint; 2]) -> PlanePoint {
    ((a.0 + b.0) / 2, (a.1 + b.1) / 2)
}

/// Positive if `b` lies clockwise of `a`.
pub fn cross(a: PlanePoint, b: PlanePoint) -> i64 {
    i64::from(a.1) * i64::from(b.0) - i64::from(a.0) * i64::from(b.1)
}

#[derive(Clone, Copy, Debug)]
pub struct Plane {
    pub grid: Grid,
    /// 2, 3, 4 or 6.
    pub pieces: usize,
}

impl Grid {
    pub(crate) fn is_sixfold(self) -> bool {
        matches!(self, Grid::Triangle | Grid::Hexagon)
    }

    /// A corner of a cell, or a step between two, in the units of a [`PlanePoint`].
    pub(super) fn scaled(self, (down, across): (usize, usize)) -> PlanePoint {
        let (y, x) = (down as i32, across as i32);
        match self {
            Grid::Square | Grid::Quarter => (2 * y, 2 * x),
            Grid::Triangle => (6 * y, 3 * x - 3 * y),
            Grid::Hexagon => (4 * y, 6 * x - 2 * y),
        }
    }

    /// The inverse of `scaled`.
    pub(crate) fn unscaled(self, (r, c): PlanePoint) -> (i32, i32) {
        match self {
            Grid::Square | Grid::Quarter => (r / 2, c / 2),
            Grid::Triangle => (r / 6, (2 * c + r) / 6),
            Grid::Hexagon => (r / 4, (2 * c + r) / 12),
        }
    }
}

impl Plane {
    /// The scalar product, but for a constant factor.
    pub fn dot(self, a: PlanePoint, b: PlanePoint) -> i64 {
        let [a0, a1, b0, b1] = [a.0, a.1, b.0, b.1].map(i64::from);
        2 * (a0 * b0 + a1 * b1) + if self.grid.is_sixfold() { a0 * b1 + a1 * b0 } else { 0 }
    }

    /// The least turns of the grid that make a whole one.
    pub fn fold(self) -> usize {
        if self.grid.is_sixfold() { 6 } else { 4 }
    }

    /// By so many of those, clockwise.
    pub fn turned(self, point: PlanePoint, times: usize) -> PlanePoint {
        let least = if self.grid.is_sixfold() { Turn(8) } else { Turn(1) };
        (0..times).fold(point, |point, _| least.apply(point))
    }

    /// The image of a point in the next piece.
    pub fn next(self, point: PlanePoint) -> PlanePoint {
        self.turned(point, self.fold() / self.pieces)
    }

    /// A point, and its image in each other piece.
    pub fn copies(self, point: PlanePoint) -> impl Iterator<Item = PlanePoint> {
        std::iter::successors(Some(point), move |&copy| Some(self.next(copy))).take(self.pieces)
    }

    /// Whether a rotation is one of those that cycle the pieces.
    pub fn cycles(self, turn: Turn) -> bool {
        self.copies(EAST).any(|copy| copy == turn.apply(EAST))
    }

    /// The grid's lines and those halfway between them, clockwise from the east.
    pub fn directions(self) -> impl Iterator<Item = PlanePoint> + Clone {
        (0..2 * self.fold()).map(move |half| self.turned([EAST, (1, 1)][half % 2], half / 2))
    }

    /// Whether it lies in the one piece's share of a turn that begins with the ray `first`.
    pub fn in_sector(self, first: PlanePoint, point: PlanePoint) -> bool {
        match cross(first, point) {
            0 => self.dot(first, point) > 0,
            side => side > 0 && cross(point, self.next(first)) > 0,
        }
    }

    /// The copy of a point that lies in that sector. The centre is its own.
    pub fn locate(self, first: PlanePoint, point: PlanePoint) -> PlanePoint {
        self.copies(point).find(|&copy| self.in_sector(first, copy)).unwrap_or(point)
    }

    /// The direction of a side, in twelfths of a turn clockwise from the east. A diagonal is rounded.
    pub fn twelfths(self, step: PlanePoint) -> usize {
        let is_along = |line| cross(line, step) == 0 && self.dot(line, step) > 0;
        self.directions().position(is_along).expect("sides follow the grid") * 6 / self.fold()
    }
}
