//! A board, and the pieces to fit into it.

use std::ops::RangeBounds;

use super::board::Board;
use super::piece::{Copies, Piece};
use super::sets::PieceSet;
use super::size::Size;
use super::squares::Square;
use crate::error::{Error, Result};
use crate::words::{capitalised, listed, square};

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
    /// No cell is in two of them.
    pub(crate) gaps: Vec<Gap>,
    /// The board with its labels, once those are names rather than colours.
    pub(crate) names: Option<Board>,
}

/// Some cells, of which so many stay empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Gap {
    pub copies: Copies,
    /// In reading order. `None` is all that are in no other gap.
    pub zone: Option<Vec<Square>>,
}

impl Puzzle {
    /// The most pieces with different names.
    pub const MAX_PIECES: usize = 1000;

    /// A board with no pieces yet.
    pub fn new(board: Board) -> Self {
        Puzzle { board, pieces: Vec::new(), placed: Vec::new(), gaps: Vec::new(), names: None }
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

    /// Adds one of each piece of a set. Where two sets share a name, each gets its size: `T4`, `T5`.
    ///
    /// # Errors
    /// As [`Puzzle::with_piece`].
    pub fn with_set(mut self, set: PieceSet) -> Result<Self> {
        self.add_set(set, Copies::ONE).map(|()| self)
    }

    /// Lets any number of cells stay empty, anywhere but among those given to [`Puzzle::leave`].
    #[must_use]
    pub fn allow_empty(mut self) -> Self {
        self.gaps.retain(|gap| gap.zone.is_some() && self.names.is_some());
        self.gaps.push(Gap { copies: Copies::ANY, zone: None });
        self
    }

    /// Lets any piece stay in the box, and any cell stay empty.
    pub(crate) fn loosened(mut self) -> Self {
        self.pieces.iter_mut().for_each(|piece| piece.copies.least = 0);
        self.allow_empty()
    }

    /// The puzzle on its board without the central cell.
    ///
    /// # Errors
    /// As [`Board::without_centre`], and if the puzzle has placed pieces or an empty zone.
    pub fn without_centre(self) -> Result<Self> {
        if !self.placed.is_empty() || self.gaps.iter().any(|gap| gap.zone.is_some()) {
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
        self.gaps.iter().any(|gap| gap.copies.most > 0)
    }

    /// How many cells may stay empty, and which, in a sentence; `None` if none may.
    pub fn empty_cells(&self) -> Option<String> {
        let describe = |gap: &Gap| {
            let number = match (gap.copies.least, gap.copies.most) {
                (0, usize::MAX) => "any number".into(),
                (least, usize::MAX) => format!("at least {least}"),
                (least, most) if least == most => least.to_string(),
                (least, most) => format!("{least} to {most}"),
            };
            let places =
                gap.zone.as_ref().map(|zone| Vec::from_iter(zone.iter().map(|&it| self.name(it))));
            match places {
                Some(names) if self.names.is_some() && names.len() == gap.copies.least => {
                    names[0].clone()
                }
                Some(names) if self.names.is_some() => {
                    format!("one from {} to {}", names[0], names[names.len() - 1])
                }
                Some(places) => format!("{number}, of those at {}", places.join("; ")),
                None if self.gaps.len() > 1 => format!("{number}, of the others"),
                None => format!("{number}, anywhere"),
            }
        };
        let gaps = Vec::from_iter(self.gaps.iter().map(describe));
        // Names are short, but other gaps have commas of their own.
        let gaps = if self.names.is_some() { listed(&gaps) } else { gaps.join("; and ") };
        let noun = capitalised(self.board.grid().noun());
        self.may_leave_cells().then(|| format!("{noun}s to leave empty: {gaps}."))
    }

    /// The gap that a cell is in.
    pub(crate) fn gap_at(&self, cell: Square) -> Option<usize> {
        let holds = |gap: &Gap| gap.zone.as_ref().is_some_and(|it| it.binary_search(&cell).is_ok());
        self.gaps.iter().position(holds).or(self.gaps.iter().position(|gap| gap.zone.is_none()))
    }

    pub(crate) fn add_gap(&mut self, gap: Gap) -> Result<()> {
        const MOST: usize = 64;
        let is_zoned =
            |cell: &&Square| self.gap_at(**cell).is_some_and(|it| self.gaps[it].zone.is_some());
        if let Some(&cell) = gap.zone.iter().flatten().find(is_zoned) {
            let place = square(cell);
            return Err(Error::invalid(format!(
                "the cell at {place} is named twice as one to leave empty; name it once"
            )));
        } else if gap.zone.is_none() && self.gaps.iter().any(|other| other.zone.is_none()) {
            return Err(Error::invalid("'empty' comes twice with no picture; keep one"));
        } else if self.gaps.len() == MOST {
            return Err(Error::too_large(format!(
                "a puzzle may have {MOST} sets of cells to leave empty"
            )));
        }
        self.gaps.push(gap);
        Ok(())
    }

    pub(crate) fn add_set(&mut self, set: PieceSet, copies: Copies) -> Result<()> {
        for mut piece in set.pieces(copies) {
            let is_namesake =
                |it: &&mut Piece| it.name == piece.name && it.shape.area() != piece.shape.area();
            if let Some(other) = self.pieces.iter_mut().find(is_namesake) {
                piece.name = piece.full_name();
                if Piece::called(&other.name).contains(&other.shape) {
                    other.name = other.full_name();
                }
            }
            self.add(piece)?;
        }
        Ok(())
    }

    pub(crate) fn add(&mut self, piece: Piece) -> Result<()> {
        let name = &piece.name;
        if self.pieces.iter().any(|other| other.name == *name) {
            return Err(Error::invalid(format!(
                "there is already a piece {name}; rename one, or write 'piece {name} x2' for two copies"
            )));
        }
        if piece.shape.grid() != self.board.grid() {
            let [own, board] = [&piece.shape, &self.board].map(|it| it.grid().noun());
            return Err(Error::invalid(format!(
                "piece {name} is of {own}s, and the board is of {board}s"
            )));
        }
        piece.shape.require_uncut("a piece to pack")?;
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
