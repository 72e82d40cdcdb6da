//! A board, and the pieces to fit into it.

use std::ops::RangeBounds;

use super::board::Board;
use super::piece::{Copies, Piece};
use super::sets::PieceSet;
use super::size::Size;
use super::squares::Square;
use crate::error::{Error, Result};
use crate::words::square;

/// A packing puzzle. Labels are colours that must match; a cell with none matches any.
///
/// ```
/// use boardcut::grid::{Board, Puzzle};
///
/// let tromino = Board::from_cells([(0, 0), (1, 0), (1, 1)])?;
/// let puzzle = Puzzle::new(Board::rectangle("2x3".parse()?)).with_piece("L", tromino, 2..=2)?;
/// assert_eq!(puzzle.pieces()[0].caption(), "L x2");
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) board: Board,
    pub(crate) pieces: Vec<Piece>,
    /// The copies that are placed in advance: the piece, and its cells in reading order.
    pub(crate) placed: Vec<(usize, Vec<Square>)>,
    /// How many cells stay empty.
    pub(crate) empty: Copies,
    /// The only cells that may stay empty, in reading order, unless any may.
    pub(crate) empty_zone: Option<Vec<Square>>,
}

impl Puzzle {
    /// The most pieces with different names.
    pub const MAX_PIECES: usize = 1000;

    /// A board with no pieces yet.
    pub fn new(board: Board) -> Self {
        let empty = Copies { least: 0, most: 0 };
        Puzzle { board, pieces: Vec::new(), placed: Vec::new(), empty, empty_zone: None }
    }

    /// Adds a piece: `1..=1` for one copy, `0..=1` for an optional one, `..` for any number.
    ///
    /// # Errors
    /// If the name is taken, the shape is in several parts, the range is empty, or the puzzle
    /// would be past a limit.
    pub fn with_piece(
        mut self,
        name: &str,
        shape: Board,
        copies: impl RangeBounds<usize>,
    ) -> Result<Self> {
        let copies = Copies::new(copies)?;
        self.add(Piece { name: name.into(), shape, copies, is_one_sided: false })?;
        Ok(self)
    }

    /// Adds one of each piece of a set.
    ///
    /// # Errors
    /// As [`Puzzle::with_piece`].
    pub fn with_set(mut self, set: PieceSet) -> Result<Self> {
        set.pieces(Copies::ONE).into_iter().try_for_each(|piece| self.add(piece))?;
        Ok(self)
    }

    /// Lets any number of cells stay empty, anywhere.
    #[must_use]
    pub fn allow_empty(self) -> Self {
        Puzzle { empty: Copies::ANY, empty_zone: None, ..self }
    }

    /// The puzzle on its board without the central square.
    ///
    /// # Errors
    /// As [`Board::without_centre`], and if the puzzle has placed pieces or an empty zone.
    pub fn without_centre(self) -> Result<Self> {
        if !self.placed.is_empty() || self.empty_zone.is_some() {
            return Err(Error::invalid(
                "the puzzle has pictures that lie over its board; type '.' for the centre in each",
            ));
        }
        Ok(Puzzle { board: self.board.without_centre()?, ..self })
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The pieces, in the order given.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// Whether a packing may leave cells empty.
    pub fn may_leave_cells(&self) -> bool {
        self.empty.most > 0
    }

    /// How many cells may stay empty, and which, in a sentence; `None` if none may.
    pub fn empty_cells(&self) -> Option<String> {
        let number = match (self.empty.least, self.empty.most) {
            (_, 0) => return None,
            (0, usize::MAX) => "any number".into(),
            (least, usize::MAX) => format!("at least {least}"),
            (least, most) if least == most => least.to_string(),
            (least, most) => format!("{least} to {most}"),
        };
        let places =
            |zone: &Vec<Square>| zone.iter().copied().map(square).collect::<Vec<_>>().join("; ");
        let zone = self
            .empty_zone
            .as_ref()
            .map_or(", anywhere".into(), |zone| format!(", of those at {}", places(zone)));
        Some(format!("Squares to leave empty: {number}{zone}."))
    }

    pub(crate) fn add(&mut self, piece: Piece) -> Result<()> {
        let name = &piece.name;
        if self.pieces.iter().any(|other| other.name == *name) {
            return Err(Error::invalid(format!(
                "there is already a piece {name}; rename one, or write 'piece {name} x2' for two copies"
            )));
        }
        if !piece.shape.cells.is_connected() {
            return Err(Error::invalid(format!(
                "piece {name} is in several parts; its cells must be joined edge to edge"
            )));
        }
        let squares = |piece: &Piece| piece.shape.rows() * piece.shape.columns();
        if self.pieces.len() == Self::MAX_PIECES
            || self.pieces.iter().chain([&piece]).map(squares).sum::<usize>() > 4 * Size::MAX_AREA
        {
            return Err(Error::too_large(format!(
                "a puzzle may have at most {} pieces, whose pictures span {} squares in all",
                Self::MAX_PIECES,
                4 * Size::MAX_AREA
            )));
        }
        self.pieces.push(piece);
        Ok(())
    }
}
