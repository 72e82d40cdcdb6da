//! The families of dissections.

use crate::grid::{Convention, Size};
use crate::names::names;
use crate::words::spelled;

/// A kind of dissection of a board that a turn carries onto itself. A regular board loses any cell at
/// its very centre, as a rectangle with two odd sides does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// Two pieces that a half turn swaps.
    Halves,
    /// Four pieces that a quarter turn cycles.
    Pinwheels,
    /// The pinwheels and, on an even square, the bisected kind: two rectangles halved alike. The
    /// board is a square.
    Quarters,
    /// Three pieces that a third of a turn cycles.
    Thirds,
    /// Six pieces that a sixth of a turn cycles.
    Sixths,
}

names!(Family: Halves "halves", Quarters "quarters", Pinwheels "pinwheels", Thirds "thirds", Sixths "sixths");

impl Family {
    pub(crate) fn pieces(self) -> usize {
        match self {
            Family::Halves => 2,
            Family::Thirds => 3,
            Family::Pinwheels | Family::Quarters => 4,
            Family::Sixths => 6,
        }
    }

    /// The turn that cycles its pieces.
    pub(crate) fn turn(self) -> &'static str {
        match self {
            Family::Halves => "a half turn",
            Family::Thirds => "a third of a turn",
            Family::Pinwheels | Family::Quarters => "a quarter turn",
            Family::Sixths => "a sixth of a turn",
        }
    }

    /// What it counts and what it leaves out, unless it is known to have every cut of the board
    /// into so many congruent pieces.
    pub(crate) fn scope(self, regular: Option<Size>) -> Option<String> {
        /// A search that assumes nothing has found no other quarters up to this side.
        const SETTLED: usize = 20;
        let is_settled = |size: Size| {
            size.rows() <= SETTLED
                && (self == Family::Quarters || !Family::Quarters.has_bisected_kind(size))
        };
        let (pieces, turn) = (spelled(self.pieces()), self.turn());
        let kind = match self {
            Family::Halves if regular.is_some() => return None,
            Family::Quarters | Family::Pinwheels if regular.is_some_and(is_settled) => return None,
            Family::Halves => format!("that are {turn} apart"),
            Family::Quarters => {
                format!("that are each {turn} from the next, or that halve two rectangles alike")
            }
            _ => format!("that are each {turn} from the next"),
        };
        let rest = match self {
            Family::Quarters => {
                "The OEIS assumes that there are no others, which is unproved for so large a board."
                    .into()
            }
            _ => format!(
                "Any other cuts into {pieces} congruent pieces are left out; splitting the board finds those too."
            ),
        };
        Some(format!("These are only the cuts into {pieces} pieces {kind}. {rest}"))
    }

    /// "halves of 6x6".
    pub(crate) fn on(self, board: impl std::fmt::Display) -> String {
        format!("{self} of {board}")
    }

    /// The convention by its proper name on this board: the OEIS's only where it differs.
    pub fn convention(self, size: Size, asked: Convention) -> Convention {
        match asked {
            Convention::Oeis if !self.has_bisected_kind(size) => Convention::Distinct,
            _ => asked,
        }
    }

    /// As [`Family::convention`], on any board.
    pub(crate) fn convention_on(self, rectangle: Option<Size>, asked: Convention) -> Convention {
        let plain = if asked == Convention::Oeis { Convention::Distinct } else { asked };
        rectangle.map_or(plain, |size| self.convention(size, asked))
    }

    /// Whether the board has bisected quarters that are not pinwheels, so that
    /// [`Convention::Oeis`] and [`Convention::Distinct`] differ.
    pub fn has_bisected_kind(self, size: Size) -> bool {
        self == Family::Quarters
            && size.is_square()
            && size.rows().is_multiple_of(2)
            && size.rows() > 2
    }
}
