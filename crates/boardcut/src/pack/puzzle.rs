//! A board, and the pieces to fit into it.

use std::ops::{Bound, RangeBounds};

use super::sets::PieceSet;
use crate::error::{Error, Result};
use crate::grid::Square;
use crate::words::square;
use crate::{Board, Size};

/// How many of something there may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Copies {
    pub least: usize,
    /// `usize::MAX` for any number.
    pub most: usize,
}

/// One piece of a [`Puzzle`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub(crate) name: String,
    pub(crate) shape: Board,
    pub(crate) copies: Copies,
    pub(crate) is_one_sided: bool,
}

/// A packing puzzle. Labels are colours that must match; a cell with none matches any.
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

impl Copies {
    pub const ONE: Copies = Copies { least: 1, most: 1 };
    pub const ANY: Copies = Copies { least: 0, most: usize::MAX };

    pub fn new(range: impl RangeBounds<usize>) -> Result<Self> {
        let least = match range.start_bound() {
            Bound::Included(&least) => least,
            Bound::Excluded(below) => below.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let most = match range.end_bound() {
            Bound::Included(&most) => Some(most),
            Bound::Excluded(above) => above.checked_sub(1),
            Bound::Unbounded => Some(usize::MAX),
        };
        match most.filter(|&most| most >= least) {
            None => Err(Error::invalid("a range of copies runs upwards, as in x0..2")),
            Some(_) if least > Size::MAX_AREA => Err(Error::too_large(format!(
                "no board has room for more than {} copies",
                Size::MAX_AREA
            ))),
            Some(most) => Ok(Copies { least, most }),
        }
    }

    pub fn allows(self, number: usize) -> bool {
        (self.least..=self.most).contains(&number)
    }
}

impl Piece {
    /// What the puzzle calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its cells and their colours.
    pub fn shape(&self) -> &Board {
        &self.shape
    }

    /// The fewest copies that a packing uses, and the most, if there is a limit.
    pub fn copies(&self) -> (usize, Option<usize>) {
        (self.copies.least, Some(self.copies.most).filter(|&most| most != usize::MAX))
    }

    /// Whether it is never turned over, whatever the other pieces may be.
    pub fn is_one_sided(&self) -> bool {
        self.is_one_sided
    }

    /// Its name and, unless there is just one, its copies: "stop x4", "Y x*", "I x0..1".
    pub fn caption(&self) -> String {
        let name = &self.name;
        match self.copies() {
            (1, Some(1)) => name.clone(),
            (0, None) => format!("{name} x*"),
            (least, None) => format!("{name} x{least}.."),
            (least, Some(most)) if least == most => format!("{name} x{least}"),
            (least, Some(most)) => format!("{name} x{least}..{most}"),
        }
    }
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
