//! The families of dissections.

use crate::error::{Error, Result};
use crate::grid::{Convention, Outline, Size};
use crate::names::names;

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

names!(Family: Halves "halves", Quarters "quarters", Pinwheels "pinwheels");

impl Family {
    pub(crate) fn check(self, size: Size) -> Result<()> {
        if (self == Family::Halves && size.outline() == Outline::Rectangle) || size.is_square() {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "{self} need a square board, and {size} is not one; only halves take any rectangle"
        )))
    }

    /// "halves of 6x6".
    pub(crate) fn on(self, size: Size) -> String {
        format!("{self} of {size}")
    }

    /// The convention by its proper name on this board: the OEIS's only where it differs.
    pub fn convention(self, size: Size, asked: Convention) -> Convention {
        match asked {
            Convention::Oeis if !self.has_bisected_kind(size) => Convention::Distinct,
            _ => asked,
        }
    }

    /// Whether the board has bisected quarters that are not pinwheels, so that
    /// [`Convention::Oeis`] and [`Convention::Distinct`] differ.
    pub fn has_bisected_kind(self, size: Size) -> bool {
        self == Family::Quarters && size.rows().is_multiple_of(2) && size.rows() > 2
    }
}
