//! The size of a rectangular board.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};

/// The rows and columns of a rectangle. It parses from `8` or `6x10`, rows first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: usize,
    columns: usize,
}

impl Size {
    /// The most squares on a board. The primes below 2^15 suffice for the counts up to here.
    pub const MAX_AREA: usize = 40_000;

    /// # Errors
    /// If a side is 0, or the area is above [`Size::MAX_AREA`].
    pub fn new(rows: usize, columns: usize) -> Result<Self> {
        if rows == 0 || columns == 0 {
            return Err(Error::invalid("a board needs at least one row and one column"));
        }
        if rows.saturating_mul(columns) > Size::MAX_AREA {
            let limit = Size::MAX_AREA;
            return Err(Error::too_large(format!("a board may have at most {limit} squares")));
        }
        Ok(Size { rows, columns })
    }

    /// # Errors
    /// As [`Size::new`].
    pub fn square(side: usize) -> Result<Self> {
        Size::new(side, side)
    }

    /// The height.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The width.
    pub fn columns(self) -> usize {
        self.columns
    }

    /// Whether the sides are equal.
    pub fn is_square(self) -> bool {
        self.rows == self.columns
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
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Size::new(side(rows)?, side(columns)?)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}x{}", self.rows, self.columns)
    }
}
