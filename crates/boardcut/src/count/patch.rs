//! A regular board of triangles, about its centre.

use crate::grid::{Outline, Size};

/// A (row, column) from the centre, in sixths of an edge, so that the middles of edges and of cells
/// are whole. Rows run down, and each begins half an edge further right than the one above.
pub type Point = (i32, i32);

pub const EDGE: i32 = 6;
/// Clockwise, from the step to the right.
pub const STEPS: [Point; 6] =
    [(0, EDGE), (EDGE, 0), (EDGE, -EDGE), (0, -EDGE), (-EDGE, 0), (-EDGE, EDGE)];
/// Towards the middle of the base.
pub const DOWN: Point = (2, -1);

pub fn plus(a: Point, b: Point) -> Point {
    (a.0 + b.0, a.1 + b.1)
}

pub fn midpoint(a: Point, b: Point) -> Point {
    ((a.0 + b.0) / 2, (a.1 + b.1) / 2)
}

/// By so many sixths of a turn, clockwise.
pub fn turned(point: Point, sixths: usize) -> Point {
    (0..sixths).fold(point, |(r, c), _| (r + c, -r))
}

/// Twice the scalar product.
pub fn dot(a: Point, b: Point) -> i32 {
    2 * (a.0 * b.0 + a.1 * b.1) + a.0 * b.1 + a.1 * b.0
}

/// Positive if `b` lies clockwise of `a`.
pub fn cross(a: Point, b: Point) -> i32 {
    a.1 * b.0 - a.0 * b.1
}

/// Whether it is the central point, an end of the central edge, or a corner of the hole.
pub fn is_central(point: Point) -> bool {
    // The far points of a long rhombus would overflow.
    point.0.abs().max(point.1.abs()) < EDGE && dot(point, point) < EDGE * EDGE
}

/// A symmetry of the hexagon: top and bottom may swap, and then comes a turn.
#[derive(Clone, Copy)]
pub struct Motion {
    pub is_mirror: bool,
    pub sixths: usize,
}

impl Motion {
    pub fn apply(self, (r, c): Point) -> Point {
        turned(if self.is_mirror { (-r, r + c) } else { (r, c) }, self.sixths)
    }

    /// Angles are clockwise, and a mirror's is from the level.
    pub fn name(self) -> String {
        match (self.is_mirror, self.sixths) {
            (false, 0) => "identity".into(),
            (false, 3) => "half turn".into(),
            (false, sixths) => format!("turn by {} degrees", 60 * sixths),
            (true, 0) => "top-bottom mirror".into(),
            (true, 3) => "left-right mirror".into(),
            (true, sixths) => format!("mirror at {} degrees", 30 * sixths),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Patch {
    pub pieces: usize,
    /// Those of a triangle or a rhombus are repeated.
    corners: [Point; 6],
    /// The least and the most of each of a point's `lines`.
    limits: [[i32; 2]; 3],
}

/// Which line of each of the three families it lies on.
fn lines((r, c): Point) -> [i32; 3] {
    [r, c, r + c]
}

impl Patch {
    /// `None` if the board is of squares.
    pub fn new(size: Size, pieces: usize) -> Option<Self> {
        let (rows, columns) = (size.rows() as i32, size.columns() as i32);
        let corners = match size.outline() {
            Outline::Rectangle => return None,
            Outline::Hexagon => STEPS.map(|(r, c)| (rows * r, rows * c)),
            Outline::Triangle => std::array::from_fn(|k| turned((2 * rows, 2 * rows), 2 * k)),
            Outline::Rhombus => std::array::from_fn(|k| {
                let [r, sum] = [(rows, k), (columns, k / 2)]
                    .map(|(side, sign)| side * EDGE / 2 * [1, -1][sign % 2]);
                (r, sum - r)
            }),
        };
        let limits = std::array::from_fn(|family| {
            let mut all = corners.map(|corner| lines(corner)[family]);
            all.sort();
            [all[0], all[5]]
        });
        Some(Patch { pieces, corners, limits })
    }

    pub fn corners(&self) -> [Point; 6] {
        self.corners
    }

    /// The left end of the top.
    pub fn first_point(&self) -> Point {
        self.corners.into_iter().fold(self.corners[0], Point::min)
    }

    /// A point's place in an array over the board.
    pub fn place(&self, (r, c): Point) -> usize {
        let [[top, _], _, [least, most]] = self.limits;
        ((r - top) / EDGE * ((most - least) / EDGE + 1) + (r + c - least) / EDGE) as usize
    }

    pub fn places(&self) -> usize {
        let [[_, base], _, [_, most]] = self.limits;
        self.place((base, most - base)) + 1
    }

    /// How far the base lies below the centre.
    pub fn base(&self) -> i32 {
        self.limits[0][1]
    }

    /// Its distance from the rim: 0 on it, and less outside.
    pub fn depth(&self, point: Point) -> i32 {
        let room = |(line, [least, most]): (i32, [i32; 2])| (line - least).min(most - line);
        lines(point).into_iter().zip(self.limits).map(room).fold(i32::MAX, i32::min)
    }

    /// Every corner of a cell, row by row.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        let [[top, base], [left, right], [least, most]] = self.limits;
        let row = move |r: i32| {
            (left.max(least - r)..=right.min(most - r)).step_by(EDGE as usize).map(move |c| (r, c))
        };
        (top..=base).step_by(EDGE as usize).flat_map(row)
    }

    /// The points that a cut may pass through.
    pub fn inner_points(&self) -> impl Iterator<Item = Point> {
        self.points().filter(|&point| self.depth(point) > 0 && !is_central(point))
    }

    pub fn central_points(&self) -> impl Iterator<Item = Point> {
        self.points().filter(|&point| is_central(point))
    }

    /// Whether a cut has any step to take.
    pub fn has_room(&self) -> bool {
        self.central_points().all(|point| self.depth(point) > 0)
    }

    /// Whether any is left once the hole is taken out.
    pub fn has_cells(&self) -> bool {
        !self.points().all(is_central)
    }

    /// The point, and its images under the turns that cycle the pieces.
    pub fn copies(&self, point: Point) -> impl Iterator<Item = Point> + use<> {
        let sixths = 6 / self.pieces;
        std::iter::successors(Some(point), move |&copy| Some(turned(copy, sixths)))
            .take(self.pieces)
    }

    /// Whether it lies in the one piece's share of a turn that begins with the ray `first`.
    pub fn in_sector(&self, first: Point, point: Point) -> bool {
        match cross(first, point) {
            0 => dot(first, point) > 0,
            side => side > 0 && cross(point, turned(first, 6 / self.pieces)) > 0,
        }
    }

    /// The copy of a point that lies in that sector, and the sixths of a turn that carry it there.
    pub fn locate(&self, first: Point, point: Point) -> (Point, usize) {
        let mut copies = self.copies(point).zip((0..).step_by(6 / self.pieces));
        copies.find(|&(copy, _)| self.in_sector(first, copy)).expect("the sectors cover the board")
    }

    /// Those of the board, the turns first.
    pub fn symmetries(&self) -> Vec<Motion> {
        let all = (0..12).map(|place| Motion { is_mirror: place >= 6, sixths: place % 6 });
        let keeps = |motion: &Motion| {
            self.corners.iter().all(|&corner| self.corners.contains(&motion.apply(corner)))
        };
        all.filter(keeps).collect()
    }
}
