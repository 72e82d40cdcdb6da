//! A board cut into pieces.

use std::borrow::Cow;
use std::fmt;

use super::board::Board;
use super::squares::Squares;
use super::tiles::Grid;
use crate::error::{Error, Result};

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// The piece at each square. Pieces are numbered from 0, in the reading order of their first cells.
/// Only the target of a rearrangement has the numbers of another dissection instead.
///
/// It displays as one letter for each piece and `.` for no cell, or as spaced numbers where
/// letters would run out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Dissection {
    pub(crate) squares: Squares<u32>,
    pieces: usize,
    /// What a drawing called the pieces. Empty if they go by the default names.
    names: Vec<String>,
}

impl Dissection {
    /// From the (row, column) of each cell of each piece, counted from any origin.
    ///
    /// ```
    /// use boardcut::grid::Dissection;
    ///
    /// let halves = Dissection::from_pieces([[(0, 0), (0, 1), (1, 0)], [(0, 2), (1, 1), (1, 2)]])?;
    /// assert_eq!(halves.to_string(), "AAB\nABB\n");
    /// # Ok::<(), boardcut::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a piece has no cell, or as [`Board::from_cells`]. Pieces need not be connected.
    pub fn from_pieces(
        pieces: impl IntoIterator<Item = impl IntoIterator<Item = (i32, i32)>>,
    ) -> Result<Self> {
        Dissection::on_grid(Grid::Square, pieces)
    }

    /// As [`Dissection::from_pieces`], on any grid.
    ///
    /// # Errors
    /// Also if the grid has no cell at one of the places.
    pub fn on_grid(
        grid: Grid,
        pieces: impl IntoIterator<Item = impl IntoIterator<Item = (i32, i32)>>,
    ) -> Result<Self> {
        let mut given = 0;
        let squares = Squares::from_cells(
            grid,
            pieces.into_iter().flat_map(|cells| {
                let piece = given;
                given += 1;
                cells.into_iter().map(move |cell| (cell, piece))
            }),
        )?;
        let dissection = Dissection::unnamed(squares, given as usize);
        if dissection.pieces < given as usize {
            return Err(Error::invalid("a piece has no cells; leave it out"));
        }
        Ok(dissection)
    }

    /// From pieces numbered in any way below `limit`. `name` may give each number a name.
    pub(crate) fn new(
        mut squares: Squares<u32>,
        limit: usize,
        name: impl Fn(u32) -> Option<String>,
    ) -> Self {
        let (mut numbers, mut pieces, mut names) = (vec![None; limit], 0, Vec::new());
        for piece in squares.values.iter_mut().flatten() {
            *piece = *numbers[*piece as usize].get_or_insert_with(|| {
                names.extend(name(*piece));
                pieces += 1;
                pieces as u32 - 1
            });
        }
        Dissection { squares, pieces, names }
    }

    pub(crate) fn unnamed(squares: Squares<u32>, limit: usize) -> Self {
        Dissection::new(squares, limit, |_| None)
    }

    /// With its pieces numbered as they are, to match those of another dissection.
    pub(crate) fn numbered(squares: Squares<u32>, pieces: usize) -> Self {
        Dissection { squares, pieces, names: Vec::new() }
    }

    /// The shape of its cells.
    pub fn grid(&self) -> Grid {
        self.squares.grid
    }

    /// With a piece for each patch of a piece that hangs together, under that piece's name.
    pub(crate) fn patches(&self) -> Self {
        let (parts, count) = self.squares.parts(|a, b| self.squares.get(a) == self.squares.get(b));
        let mut owners = vec![0; count];
        parts
            .iter()
            .zip(self.squares.iter())
            .for_each(|(part, own)| owners[part.1 as usize] = own.1);
        Dissection::new(parts, count, |part| Some(self.name(owners[part as usize] as usize).into()))
    }

    /// The height of its bounding box.
    pub fn rows(&self) -> usize {
        self.squares.rows
    }

    /// The width of its bounding box.
    pub fn columns(&self) -> usize {
        self.squares.columns
    }

    /// The number of pieces.
    pub fn pieces(&self) -> usize {
        self.pieces
    }

    /// The piece here, or `None` where there is no cell.
    pub fn piece_at(&self, row: usize, column: usize) -> Option<usize> {
        self.squares.get((row, column)).map(|piece| piece as usize)
    }

    /// What a piece is called in text.
    pub fn name(&self, piece: usize) -> Cow<'_, str> {
        match self.names.get(piece) {
            Some(name) => name.into(),
            None if self.pieces <= LETTERS.len() && piece < self.pieces => {
                LETTERS[piece..=piece].into()
            }
            None => piece.saturating_add(1).to_string().into(),
        }
    }

    /// The cells that the pieces cover.
    pub fn board(&self) -> Board {
        let cells = self.squares.map(|_, _| Some(None));
        Board::new(cells.cropped(), Vec::new())
    }

    /// One piece, as a board of its own.
    pub(crate) fn shape(&self, piece: usize) -> Board {
        let cells = self.squares.map(|_, own| (own as usize == piece).then_some(None));
        Board::new(cells.cropped(), Vec::new())
    }

    /// The cells of each piece, in reading order.
    pub fn cells(&self) -> Vec<Vec<(usize, usize)>> {
        let mut cells = vec![Vec::new(); self.pieces];
        self.squares.iter().for_each(|(square, piece)| cells[piece as usize].push(square));
        cells
    }
}

impl fmt::Display for Dissection {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<Cow<str>> = (0..self.pieces).map(|piece| self.name(piece)).collect();
        let is_spaced = names.iter().any(|name| name.len() > 1);
        formatter.write_str(&self.squares.picture(is_spaced, |piece| &names[piece as usize]))
    }
}
