//! The grids: where their cells lie, which are neighbours, how they move, and their outlines.
//!
//! A cell has a (row, column), as it is typed. It also has a point, its centre in a lattice whose
//! motions are matrices. A solver needs to know little of a grid but the lattice's turns and steps.
//! The exceptions are shapes too small for their centres to show [which way they
//! face](Grid::turns_onto), and those that can move in a [second lattice](super::lattice).

use super::isometry::{Point, Turn};
use super::rules::Turning;
use crate::names::names;

/// The shape of a board's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Grid {
    /// There is a cell at every row and column.
    #[default]
    Square,
    /// A triangle points up if its row and column add up to an even number, and otherwise down.
    Triangle,
    /// Hexagons lie in staggered rows, where the row and column add up to an even number.
    Hexagon,
    /// Squares cut along both diagonals. Each takes three rows and columns, with a cell at the
    /// middle of each side.
    Quarter,
}

names!(Grid: Square "square", Triangle "triangle", Hexagon "hexagon", Quarter "quarter-square");

/// The row and column of a cell, of any shape.
pub(crate) type Square = (usize, usize);

/// A corner of a cell, in the grid's [units](Grid::unit) down and across.
pub(crate) type Corner = (usize, usize);

/// The step to a neighbour, and the corner at which their side starts, going clockwise.
type Side = ((isize, isize), Corner);

const SQUARE: [Side; 4] =
    [((-1, 0), (0, 0)), ((0, 1), (0, 1)), ((1, 0), (1, 1)), ((0, -1), (1, 0))];
const TRIANGLES: [[Side; 3]; 2] = [
    [((0, 1), (0, 1)), ((1, 0), (1, 2)), ((0, -1), (1, 0))],
    [((-1, 0), (0, 0)), ((0, 1), (0, 2)), ((0, -1), (1, 1))],
];
const HEXAGON: [Side; 6] = [
    ((-1, 1), (0, 1)),
    ((0, 2), (1, 2)),
    ((1, 1), (3, 2)),
    ((1, -1), (4, 1)),
    ((0, -2), (3, 0)),
    ((-1, -1), (1, 0)),
];
/// North, west, east and south.
const QUARTERS: [[Side; 3]; 4] = [
    [((-1, 0), (0, 0)), ((1, 1), (0, 2)), ((1, -1), (1, 1))],
    [((0, -1), (2, 0)), ((-1, 1), (0, 0)), ((1, 1), (1, 1))],
    [((0, 1), (0, 2)), ((1, -1), (2, 2)), ((-1, -1), (1, 1))],
    [((1, 0), (2, 2)), ((-1, -1), (2, 0)), ((-1, 1), (1, 1))],
];

const FOURFOLD: [Turn; 8] =
    [Turn(0), Turn(1), Turn(2), Turn(3), Turn(4), Turn(5), Turn(6), Turn(7)];
#[rustfmt::skip]
const SIXFOLD: [Turn; 12] = [
    Turn(0), Turn(8), Turn(9), Turn(2), Turn(10), Turn(11),
    Turn(6), Turn(7), Turn(12), Turn(13), Turn(14), Turn(15),
];
const STEPS: [Point; 8] = [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, 1), (1, -1), (-1, -1), (1, 1)];

/// All that a solver may know of a grid. Where its cells lie is arithmetic, and is in the methods below.
pub(crate) struct Facts {
    noun: &'static str,
    turns: &'static [Turn],
    steps: &'static [Point],
    unit: (f64, f64),
    /// Whether any cell can slide onto any other.
    pub has_one_bearing: bool,
    /// Whether a cut can run straight on past a corner.
    pub has_straight_lines: bool,
    /// Where more cells than this meet at a corner of an outline, it has a notch.
    pub cells_at_a_side: usize,
    /// Whether pairs of its cells make a [second lattice](super::lattice).
    pub has_diamonds: bool,
}

const ROOT_3: f64 = 1.732_050_807_568_877_2;

const SQUARE_FACTS: Facts = Facts {
    noun: "square",
    turns: &FOURFOLD,
    steps: STEPS.split_at(4).0,
    unit: (1.0, 1.0),
    has_one_bearing: true,
    has_straight_lines: true,
    cells_at_a_side: 2,
    has_diamonds: false,
};
const TRIANGLE_FACTS: Facts = Facts {
    noun: "triangle",
    turns: &SIXFOLD,
    steps: STEPS.split_at(6).0,
    unit: (0.75 * ROOT_3, 0.75),
    has_one_bearing: false,
    has_straight_lines: true,
    cells_at_a_side: 3,
    has_diamonds: false,
};
const HEXAGON_FACTS: Facts = Facts {
    noun: "hexagon",
    turns: &SIXFOLD,
    steps: STEPS.split_at(6).0,
    unit: (0.55 / ROOT_3, 0.55),
    has_one_bearing: true,
    has_straight_lines: false,
    cells_at_a_side: 2,
    has_diamonds: false,
};
const QUARTER_FACTS: Facts = Facts {
    noun: "quarter square",
    turns: &FOURFOLD,
    steps: &STEPS,
    unit: (1.1, 1.1),
    has_one_bearing: false,
    has_straight_lines: true,
    cells_at_a_side: 2,
    has_diamonds: true,
};

impl Grid {
    #[inline]
    pub(crate) fn facts(self) -> &'static Facts {
        match self {
            Grid::Square => &SQUARE_FACTS,
            Grid::Triangle => &TRIANGLE_FACTS,
            Grid::Hexagon => &HEXAGON_FACTS,
            Grid::Quarter => &QUARTER_FACTS,
        }
    }

    /// What a cell is called.
    pub(crate) fn noun(self) -> &'static str {
        self.facts().noun
    }

    /// The comment that tells a reader of it, unless it is of squares.
    pub fn comment(self) -> String {
        if self == Grid::Square { String::new() } else { format!("// grid: {self}\n") }
    }

    /// Whether a cell can lie here.
    pub(crate) fn has_cell(self, (row, column): Square) -> bool {
        match self {
            Grid::Square | Grid::Triangle => true,
            Grid::Hexagon => (row ^ column) % 2 == 0,
            Grid::Quarter => (row % 3 + column % 3) % 2 == 1,
        }
    }

    /// The rule of [`Grid::has_cell`], in words.
    pub(crate) fn places(self) -> &'static str {
        match self {
            Grid::Square | Grid::Triangle => "give a row and a column that are nearer to 0",
            Grid::Hexagon => "the row and the column of a hexagon must add up to an even number",
            Grid::Quarter => {
                "each square takes three rows and columns, with a cell at the middle of each side"
            }
        }
    }

    /// The nearest place, up or to the left, that a picture can start from without changing.
    pub(crate) fn origin(self, (top, left): Point) -> Point {
        match self {
            Grid::Square => (top, left),
            Grid::Triangle | Grid::Hexagon => (top, left - ((top ^ left) & 1)),
            Grid::Quarter => (top - top.rem_euclid(3), left - left.rem_euclid(3)),
        }
    }

    #[inline]
    fn outline(self, (row, column): Square) -> (Corner, &'static [Side]) {
        match self {
            Grid::Square => ((row, column), &SQUARE),
            Grid::Triangle => ((row, column), &TRIANGLES[(row ^ column) % 2]),
            Grid::Hexagon => ((3 * row, column), &HEXAGON),
            Grid::Quarter => {
                ((row / 3 * 2, column / 3 * 2), &QUARTERS[(row % 3 * 3 + column % 3) / 2 % 4])
            }
        }
    }

    /// The same for two cells just when one can slide onto the other.
    pub(crate) fn bearing(self, cell: Square) -> (isize, isize) {
        self.outline(cell).1[0].0
    }

    /// Whether the centres of so many joined cells show which way each faces. Those of one or two
    /// triangles may lie alike although the triangles do not.
    pub(crate) fn shows_facing(self, cells: usize) -> bool {
        cells > 2 || self.facts().has_one_bearing
    }

    /// Whether a turn, and a slide after it, carry one cell onto another, and not just its centre.
    #[inline]
    pub(crate) fn turns_onto(self, turn: Turn, from: Square, to: Square) -> bool {
        let steps = |cell: Square| {
            let own = self.point(cell);
            self.neighbours(cell)
                .map(move |it| self.point(it))
                .map(move |it| (it.0 - own.0, it.1 - own.1))
        };
        self.facts().has_one_bearing
            || steps(from).all(|step| steps(to).any(|it| it == turn.apply(step)))
    }

    /// Those above row 0 or left of column 0 wrap round, far off any board.
    #[inline]
    pub(crate) fn neighbours(self, cell: Square) -> impl Iterator<Item = Square> {
        let beside = move |&((down, right), _): &Side| {
            (cell.0.wrapping_add_signed(down), cell.1.wrapping_add_signed(right))
        };
        self.outline(cell).1.iter().map(beside)
    }

    /// Each neighbour, and the side that it shares, clockwise.
    pub(crate) fn sides(self, cell: Square) -> impl Iterator<Item = (Square, [Corner; 2])> {
        let ((top, left), sides) = self.outline(cell);
        let corner = move |place: usize| {
            let (down, across) = sides[place % sides.len()].1;
            (top + down, left + across)
        };
        self.neighbours(cell).zip((0..).map(move |place| [corner(place), corner(place + 1)]))
    }

    /// The lengths of a corner's units, down and across, which give a cell about the area of a square.
    pub(crate) fn unit(self) -> (f64, f64) {
        self.facts().unit
    }

    #[inline]
    pub(crate) fn point(self, (row, column): Square) -> Point {
        let (r, c) = (row as i32, column as i32);
        match self {
            Grid::Square | Grid::Quarter => (r, c),
            Grid::Hexagon => (r, (c - r) >> 1),
            // The centres of the triangles, and their corners, make a finer lattice of hexagons.
            Grid::Triangle => (c, (3 * r + 2 - ((r ^ c) & 1) - c) >> 1),
        }
    }

    /// The (row, column) of a point, which may be negative, unless no cell has its centre there.
    #[inline]
    pub(crate) fn cell_at(self, (a, b): Point) -> Option<Point> {
        match self {
            Grid::Square | Grid::Quarter => Some((a, b)),
            Grid::Hexagon => Some((a, 2 * b + a)),
            Grid::Triangle => ((2 * b + a) % 3 != 0).then(|| ((2 * b + a).div_euclid(3), a)),
        }
    }

    /// The rotations first, and the identity first of all.
    pub(crate) fn turns(self, turning: Turning) -> &'static [Turn] {
        turning.among(self.facts().turns)
    }

    /// Two cells are neighbours just when their points are one of these apart.
    pub(crate) fn steps(self) -> &'static [Point] {
        self.facts().steps
    }
}
