//! A window with some lights closed.

use std::fmt;

use super::board::Board;
use super::squares::Squares;
use super::symmetry::Symmetry;

/// A window with some lights closed. It displays as `X` for a closed light and `#` for an open one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lights {
    pub(crate) board: Board,
    symmetries: Vec<Symmetry>,
}

impl Lights {
    pub(crate) fn new(closed: &Squares<bool>, symmetries: Vec<Symmetry>) -> Self {
        let cells =
            Squares::from_fn(closed.rows, closed.columns, |at| Some(closed.get(at)?.then_some(0)));
        Lights { board: Board::new(cells, vec!["X".into()]), symmetries }
    }

    /// The height of its bounding box.
    pub fn rows(&self) -> usize {
        self.board.rows()
    }

    /// The width of its bounding box.
    pub fn columns(&self) -> usize {
        self.board.columns()
    }

    /// `None` where there is no light.
    pub fn is_closed(&self, row: usize, column: usize) -> Option<bool> {
        self.board.cells.get((row, column)).map(|label| label.is_some())
    }

    /// How many lights are closed.
    pub fn closed(&self) -> usize {
        self.board.tallies()[0]
    }

    /// The symmetries of the board that keep it, the identity first. None if it was read from text.
    pub fn symmetries(&self) -> &[Symmetry] {
        &self.symmetries
    }
}

impl fmt::Display for Lights {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.board.fmt(formatter)
    }
}
