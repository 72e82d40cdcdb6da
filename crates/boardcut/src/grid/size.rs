//! The size of a regular board.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::names::names;

/// The outline of a regular board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Outline {
    /// Of squares.
    Rectangle,
    /// A regular hexagon, with a level top.
    Hexagon,
    /// An equilateral triangle, on its base.
    Triangle,
    /// A parallelogram that leans to the right.
    Rhombus,
    /// The Aztec diamond, of squares. That of order n has rows of 2, 4, ..., 2n squares and back.
    Aztec,
}

names!(Outline: Rectangle "rectangle", Hexagon "hexagon", Triangle "triangle", Rhombus "rhombus", Aztec "aztec");

/// The sides of a regular board. It parses from `8` or `6x10`, rows first, and from `hexagon:3`,
/// `triangle:5` or `rhombus:4x9`, which are boards of triangles, and from `aztec:6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Size {
    outline: Outline,
    rows: usize,
    columns: usize,
}

impl Size {
    /// The most squares on a board. The primes below 2^15 suffice for the counts up to here.
    pub const MAX_AREA: usize = 40_000;

    /// # Errors
    /// If a side is 0, or the area is above [`Size::MAX_AREA`].
    pub fn new(rows: usize, columns: usize) -> Result<Self> {
        Size::of(Outline::Rectangle, rows, columns)
    }

    /// # Errors
    /// As [`Size::new`], and if a hexagon or a triangle has unequal sides.
    pub fn of(outline: Outline, rows: usize, columns: usize) -> Result<Self> {
        let size = Size { outline, rows, columns };
        if rows != columns && !matches!(outline, Outline::Rectangle | Outline::Rhombus) {
            return Err(Error::invalid(format!("this outline has one side, as in {outline}:4")));
        }
        if rows == 0 || columns == 0 {
            return Err(Error::invalid("a board needs at least one row and one column"));
        }
        if size.area() > Size::MAX_AREA {
            let limit = Size::MAX_AREA;
            return Err(Error::too_large(match outline {
                Outline::Rectangle | Outline::Aztec => {
                    format!("a board may have at most {limit} squares")
                }
                _ => format!(
                    "on any grid, a {outline} may have the sides of one of at most {limit} triangles"
                ),
            }));
        }
        if outline == Outline::Rhombus && rows * (rows + 2 * columns + 1) > 1_000_000 {
            return Err(Error::too_large("this rhombus is too tall; swap its sides"));
        }
        Ok(size)
    }

    /// Its cells on its usual grid.
    pub(crate) fn area(self) -> usize {
        let (times, columns) = match self.outline {
            Outline::Rectangle | Outline::Triangle => (1, self.columns),
            Outline::Rhombus => (2, self.columns),
            Outline::Hexagon => (6, self.columns),
            Outline::Aztec => (2, self.columns.saturating_add(1)),
        };
        self.rows.saturating_mul(columns).saturating_mul(times)
    }

    /// Its shape.
    pub fn outline(self) -> Outline {
        self.outline
    }

    /// # Errors
    /// As [`Size::new`].
    pub fn square(side: usize) -> Result<Self> {
        Size::new(side, side)
    }

    /// The height; or the side of a hexagon or a triangle, or the order of an Aztec diamond.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The width; or the side of a hexagon or a triangle, or the order of an Aztec diamond.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// Whether it is a rectangle with equal sides.
    pub fn is_square(self) -> bool {
        self.outline == Outline::Rectangle && self.rows == self.columns
    }

    pub(crate) fn short_side(self) -> usize {
        self.rows.min(self.columns)
    }

    pub(crate) fn long_side(self) -> usize {
        self.rows.max(self.columns)
    }

    pub(crate) fn has_hole(self) -> bool {
        self.even_sides() == 0
    }

    pub(crate) fn even_sides(self) -> usize {
        2 - self.rows % 2 - self.columns % 2
    }
}

crate::names::deserialise_by_parsing!(Size);

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let side = |digits: &str| {
            let digits = digits.trim();
            if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(Error::invalid(
                    "a size is a side, as in 8, or rows x columns, as in 6x10",
                ));
            }
            // Only overflow can fail here, and the limit on the area reports that.
            Ok(digits.parse().unwrap_or(usize::MAX))
        };
        let text = text.to_lowercase();
        let (outline, text) = text.split_once(':').unwrap_or(("rectangle", &text));
        let sides = text.split_once(['x', '×', '*']).or(text.split_once("by"));
        let (rows, columns) = sides.unwrap_or((text, text));
        Size::of(outline.trim().parse()?, side(rows)?, side(columns)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Size { outline, rows, columns } = self;
        match outline {
            Outline::Rectangle => write!(formatter, "{rows}x{columns}"),
            Outline::Rhombus => write!(formatter, "{outline}:{rows}x{columns}"),
            _ => write!(formatter, "{outline}:{rows}"),
        }
    }
}
