//! The families of dissections, and the conventions for counting them.

use std::fmt;

use crate::Size;
use crate::error::{Error, Result};

/// A kind of dissection of a rectangle. A board with two odd sides loses its central square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// Two pieces that a half turn swaps.
    Halves,
    /// Four pieces that a quarter turn cycles. The board is a square.
    Pinwheels,
    /// The pinwheels and, on an even square, the bisected kind: two rectangles halved alike.
    Quarters,
}

/// Which dissections count as the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Convention {
    /// None: every dissection of the board as it lies.
    Fixed,
    /// Those that a rotation or reflection of the board carries onto each other.
    Distinct,
    /// As `Distinct`, but bisected quarters also count once whether the second rectangle is a
    /// copy of the first or its mirror image. The OEIS and Martin Gardner count so.
    Oeis,
}

impl Family {
    pub(crate) fn check(self, size: Size) -> Result<()> {
        if self == Family::Halves || size.is_square() {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "{self} need a square board, and {size} is not one; only halves take any rectangle"
        )))
    }

    /// Whether the board has bisected quarters that are not pinwheels, so that
    /// [`Convention::Oeis`] and [`Convention::Distinct`] differ.
    pub fn has_bisected_kind(self, size: Size) -> bool {
        self == Family::Quarters && size.rows().is_multiple_of(2) && size.rows() > 2
    }
}

impl fmt::Display for Family {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            Family::Halves => "halves",
            Family::Pinwheels => "pinwheels",
            Family::Quarters => "quarters",
        })
    }
}
