//! A board of any shape, with labels on some of its cells.

use std::fmt;

use rustc_hash::FxHashMap;

use super::isometry::Point;
use super::marks::is_label;
use super::size::Size;
use super::squares::{Square, Squares};
use super::symmetry::Symmetry;
use super::tiles::Grid;
use crate::error::{Error, Result};

/// A set of cells, with no more empty margin than its [`Grid`] needs. Rows and columns count from 0 at the top left.
///
/// It displays as `#` for a cell, `.` for none, and its label for a labelled cell. That leaves out
/// its [given cuts](Board::with_cuts), which [`write_board`](crate::read::write_board) keeps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// Each cell's place in `labels`, if it has a label.
    pub(crate) cells: Squares<Option<u32>>,
    pub(crate) labels: Vec<String>,
    /// The cells on the two sides of each given cut, all in order.
    pub(super) cuts: Box<[[Square; 2]]>,
}

impl Board {
    pub(crate) fn new(cells: Squares<Option<u32>>, labels: Vec<String>) -> Self {
        Board { cells, labels, cuts: Box::default() }
    }

    /// A full rectangle with no labels; or whichever outline the size has, as by [`Board::of`].
    pub fn rectangle(size: Size) -> Self {
        Board::of(size, None).expect("a size is within the limits")
    }

    /// From the (row, column) of each cell, counted from any origin.
    ///
    /// ```
    /// use boardcut::grid::Board;
    ///
    /// assert_eq!(Board::from_cells([(0, 0), (1, 0), (1, 1)])?.to_string(), "#.\n##\n");
    /// let marked = Board::from_labelled_cells([((5, -1), Some("L")), ((5, 0), None)])?;
    /// assert_eq!(marked.to_string(), "L#\n");
    /// # Ok::<(), boardcut::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no cell, one comes twice, or the board is past a limit.
    pub fn from_cells(cells: impl IntoIterator<Item = (i32, i32)>) -> Result<Self> {
        Board::from_labelled_cells(cells.into_iter().map(|cell| (cell, None)))
    }

    /// As [`Board::from_cells`], with a mark or colour on any of them.
    ///
    /// # Errors
    /// Also if a label is neither a word of letters and digits nor one symbol such as `★`.
    pub fn from_labelled_cells<'a>(
        cells: impl IntoIterator<Item = ((i32, i32), Option<&'a str>)>,
    ) -> Result<Self> {
        Board::on_grid(Grid::Square, cells)
    }

    /// As [`Board::from_labelled_cells`], on any grid.
    ///
    /// # Errors
    /// Also if the grid has no cell at one of the places.
    pub fn on_grid<'a>(
        grid: Grid,
        cells: impl IntoIterator<Item = ((i32, i32), Option<&'a str>)>,
    ) -> Result<Self> {
        let board = Board::labelled(&Squares::from_cells(grid, cells)?);
        match board.labels.iter().find(|it| !is_label(it)) {
            Some(label) => Err(Error::invalid(format!(
                "{label:?} cannot be a label; use letters and digits, or one symbol such as ★"
            ))),
            None => Ok(board),
        }
    }

    /// From the label of each cell, if it has one.
    pub(crate) fn labelled(given: &Squares<Option<&str>>) -> Self {
        let (mut labels, mut numbers) = (Vec::<String>::new(), FxHashMap::default());
        let mut number = |label| {
            *numbers.entry(label).or_insert_with(|| {
                labels.push(String::from(label));
                labels.len() as u32 - 1
            })
        };
        let cells = given.map(|_, label| Some(label.map(&mut number)));
        Board::new(cells.cropped(), labels)
    }

    /// The board without its central cell.
    ///
    /// # Errors
    /// If it has no cell at the centre, or no other cell.
    pub fn without_centre(&self) -> Result<Self> {
        let centre = self
            .cells
            .centre()
            .filter(|&centre| self.cells.get(centre).is_some() && self.area() > 1);
        let centre = centre.ok_or_else(|| {
            Error::invalid(match self.grid() {
                Grid::Square => "there is no central square to remove: that needs two odd sides, and cells around it".into(),
                grid => format!("no {} lies at the centre of this board, with others around it", grid.noun()),
            })
        })?;
        Ok(self.made_of(&self.cells.map(|at, _| (at != centre).then_some(at)).cropped()))
    }

    /// Whether it may have been given as a size, so that its centre is worth speaking of.
    pub(crate) fn is_regular(&self) -> bool {
        self.grid() != Grid::Square || self.area() == self.rows() * self.columns()
    }

    /// The shape of its cells.
    pub fn grid(&self) -> Grid {
        self.cells.grid
    }

    /// The height of its bounding box.
    pub fn rows(&self) -> usize {
        self.cells.rows
    }

    /// The width of its bounding box.
    pub fn columns(&self) -> usize {
        self.cells.columns
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.cells.iter().count()
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.cells.iter().map(|(cell, _)| cell)
    }

    /// Whether any cell has a mark or colour.
    pub fn has_labels(&self) -> bool {
        self.cells.iter().any(|(_, label)| label.is_some())
    }

    /// Whether every cell has a number, and they are so varied that they may well be meant to be added.
    pub(crate) fn is_of_numbers(&self) -> bool {
        // A column of them, or one with a leading zero, is more likely rows of digits.
        self.labels.len() > 2
            && self.columns() > 1
            && self.labels.iter().all(|it| it == "0" || !it.starts_with('0'))
            && self.has_only_numbers()
            && self.cells.iter().all(|it| it.1.is_some())
    }

    /// Whether it has labels, and all of them are whole numbers.
    pub(crate) fn has_only_numbers(&self) -> bool {
        self.has_labels()
            && self.labels.iter().all(|it| it.bytes().all(|byte| byte.is_ascii_digit()))
    }

    /// Whether there is a cell here.
    pub fn contains(&self, row: usize, column: usize) -> bool {
        self.cells.get((row, column)).is_some()
    }

    /// The label of the cell here, if it has one.
    pub fn label(&self, row: usize, column: usize) -> Option<&str> {
        self.cells.get((row, column))?.map(|label| self.labels[label as usize].as_str())
    }

    /// The same cells, coloured `w` and `b` like a chessboard with a white top left square.
    #[must_use]
    pub fn chequered(&self) -> Self {
        let first = self.cells.iter().next().map_or(0, |((r, c), _)| r + c);
        let colour = |(r, c): Square| Some((first + r + c) as u32 % 2);
        let cells = self.cells.map(|at, _| Some(colour(at)));
        let used =
            cells.iter().filter_map(|(_, colour)| colour).max().map_or(0, |last| last as usize + 1);
        Board {
            cells,
            labels: (0..used).map(|colour| ["w", "b"][(first + colour) % 2].into()).collect(),
            cuts: self.cuts.clone(),
        }
    }

    /// The same cells, with no labels and no given cuts.
    pub(crate) fn plain(&self) -> Self {
        let cells = self.cells.map(|_, _| Some(None));
        Board::new(cells, Vec::new())
    }

    /// Each part that hangs together, as a board of its own.
    pub(crate) fn parts(
        &self,
        joined: impl Fn(Square, Square) -> bool,
    ) -> impl Iterator<Item = Self> {
        let (parts, count) = self.cells.parts(joined);
        let mut cells = vec![Vec::new(); count];
        for ((r, c), part) in parts.iter() {
            cells[part as usize].push(((r as i32, c as i32), self.label(r, c)));
        }
        cells.into_iter().filter_map(|cells| {
            Some(Board::labelled(&Squares::from_cells(self.grid(), cells).ok()?))
        })
    }

    /// Refuses a board of other cells than squares, for a puzzle that is known only on those.
    pub(crate) fn require_squares(&self, puzzle: &str) -> Result<()> {
        let fault = || {
            format!("{puzzle} need a board of squares, and this one is of {}s", self.grid().noun())
        };
        (self.grid() == Grid::Square).then_some(()).ok_or_else(|| Error::invalid(fault()))
    }

    /// Its cells in the lattice of its grid, in their order.
    pub(crate) fn points(&self) -> Vec<Point> {
        self.cells().map(|cell| self.grid().point(cell)).collect()
    }

    /// Its cell at a point of the lattice.
    pub(crate) fn cell_at(&self, point: Point) -> Option<Square> {
        let (row, column) = self.grid().cell_at(point)?;
        Some((row as usize, column as usize)).filter(|&(r, c)| self.contains(r, c))
    }

    /// On a board of squares, where a symmetry of its bounding box carries one.
    pub(crate) fn image(&self, (r, c): Square, symmetry: Symmetry) -> Square {
        let far = symmetry.apply((self.rows() as i32 - 1, self.columns() as i32 - 1));
        let (r, c) = symmetry.apply((r as i32, c as i32));
        ((r - far.0.min(0)) as usize, (c - far.1.min(0)) as usize)
    }

    /// The motions that keep its cells and their labels, by name, on a board of squares.
    pub(crate) fn symmetries(&self) -> impl Iterator<Item = Symmetry> + '_ {
        Symmetry::ALL.into_iter().filter(|&symmetry| {
            self.cells
                .iter()
                .all(|(at, label)| self.cells.get(self.image(at, symmetry)) == Some(label))
        })
    }

    /// Its picture on one line, with `/` between the rows.
    pub(crate) fn line(&self) -> String {
        self.to_string().trim_end().replace('\n', "/")
    }

    /// How many cells bear each label.
    pub(crate) fn tallies(&self) -> Vec<usize> {
        let mut tallies = vec![0; self.labels.len()];
        self.cells
            .iter()
            .filter_map(|(_, label)| label)
            .for_each(|label| tallies[label as usize] += 1);
        tallies
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let word = |label: Option<u32>| label.map_or("#", |label| &self.labels[label as usize]);
        let is_spaced = self.labels.iter().any(|label| label.len() > 1);
        formatter.write_str(&self.cells.picture(is_spaced, word))
    }
}
