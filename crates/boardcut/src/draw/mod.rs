//! Pictures of boards and dissections: as text, SVG, PNG or PDF.

// A `Scene` says what is where. `text` draws it in characters, and `sketch` in shapes. `sheet`,
// `booklet` and `book` arrange figures and words in a `row` or another `band`, which `flow` puts
// on a `Page` for any `output`.

mod band;
mod book;
#[cfg(feature = "pdf")]
mod booklet;
#[cfg_attr(not(feature = "pdf"), allow(dead_code))]
mod flow;
mod notes;
mod output;
mod page;
mod pair;
mod palette;
mod path;
mod plane;
mod polygons;
mod print;
#[cfg_attr(not(feature = "pdf"), allow(dead_code))]
mod row;
mod scene;
mod sheet;
mod sketch;
mod symbols;
mod text;

use std::collections::BTreeSet;

use crate::error::{Error, Result};
use crate::grid::{Board, Dissection, Grid, Hint, Lights, Piece, Square};
use crate::list::Solution;
use crate::names::names;
pub use book::Book;
pub(crate) use book::{Binding, Card, Chapter, Part, Purpose};
#[cfg(feature = "pdf")]
pub use booklet::{Booklet, Entry};
pub(crate) use notes::Notes;
use scene::Scene;
#[cfg(feature = "pdf")]
pub(crate) use scene::extent;
pub use sheet::Sheet;
pub(crate) use symbols::Symbol;

/// How to show the pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Style {
    /// Coloured pieces with bold walls between them.
    #[default]
    Walls,
    /// The name of its piece on each cell.
    Letters,
    /// The cut alone: one path where the figure has one, and otherwise all the walls.
    Cut,
}

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// One picture.
    Svg,
    /// One picture.
    #[cfg(feature = "png")]
    Png,
    /// As many pages as it takes.
    #[cfg(feature = "pdf")]
    Pdf,
}

/// The size of pages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
    /// 148 by 210 mm.
    A5,
    /// 6 by 9 inches, the usual size of a paperback that is printed on demand.
    SixByNine,
}

names!(Style: Letters "letters", Walls "walls", Cut "cut");
names!(Format: Svg "svg", #[cfg(feature = "png")] Png "png", #[cfg(feature = "pdf")] Pdf "pdf");
names!(Paper: A4 "a4", Letter "letter", A5 "a5", SixByNine "6x9");

/// What the labels of a figure's board stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Labels {
    #[default]
    Marks,
    Colours,
    ClosedLights,
}

/// One thing to draw: a dissection, a board, or a dissection on its board.
///
/// ```
/// use boardcut::draw::{Figure, Style};
/// use boardcut::grid::Board;
///
/// let figure = Figure::from(Board::rectangle("1x2".parse()?));
/// assert_eq!(figure.text(Style::Walls, false), "┌───────┐\n│       │\n└───────┘\n");
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Figure {
    dissection: Option<Dissection>,
    board: Option<Board>,
    path: Vec<(usize, usize)>,
    caption: String,
    is_chequered: bool,
    labels: Labels,
    /// Walls to draw besides those of the dissection, and the cells that stand out.
    hinted: BTreeSet<[Square; 2]>,
    highlighted: BTreeSet<Square>,
    /// If it shows a solver's work.
    notes: Option<Box<Notes>>,
    /// If it is a pair of shapes, the column where the second starts.
    second: Option<usize>,
}

impl From<Dissection> for Figure {
    fn from(dissection: Dissection) -> Self {
        Figure { dissection: Some(dissection), ..Figure::default() }
    }
}

impl From<Board> for Figure {
    fn from(board: Board) -> Self {
        Figure { board: Some(board), ..Figure::default() }
    }
}

impl From<&Solution> for Figure {
    fn from(solution: &Solution) -> Self {
        let dissection = solution.dissection().clone();
        let path = if dissection.grid() == Grid::Square { solution.cut() } else { &[] };
        Figure { path: path.to_vec(), ..dissection.into() }
    }
}

impl From<&Piece> for Figure {
    fn from(piece: &Piece) -> Self {
        Figure { labels: Labels::Colours, ..piece.shape().clone().into() }.caption(piece.caption())
    }
}

impl From<&Lights> for Figure {
    fn from(lights: &Lights) -> Self {
        Figure { labels: Labels::ClosedLights, ..lights.board.clone().into() }
    }
}

impl Figure {
    /// Shows a packing on its board, where the cells that it leaves empty stay white.
    ///
    /// # Errors
    /// If the dissection has other rows and columns than the board, or a piece lies off it.
    pub fn within(self, board: &Board) -> Result<Self> {
        if let Some(dissection) = &self.dissection
            && ((dissection.grid(), dissection.rows(), dissection.columns())
                != (board.grid(), board.rows(), board.columns())
                || dissection.squares.iter().any(|((r, c), _)| !board.contains(r, c)))
        {
            return Err(Error::invalid("the drawing does not lie on the board; check shows where"));
        }
        Ok(Figure { board: Some(board.clone()), labels: Labels::Colours, ..self })
    }

    /// Shows the marks of a board. If its only labels are `w` and `b`, they are shown as colours.
    ///
    /// # Errors
    /// If the dissection has other cells than the board.
    pub fn on(self, board: &Board) -> Result<Self> {
        if let Some(dissection) = &self.dissection
            && (dissection.grid() != board.grid()
                || !dissection.squares.iter().map(|(at, _)| at).eq(board.cells()))
        {
            return Err(Error::invalid(
                "the drawing does not have the same cells as the board; check shows where they differ",
            ));
        }
        Ok(self.on_own(board))
    }

    /// As `on`, for the board that it was found on.
    pub(crate) fn on_own(self, board: &Board) -> Self {
        Figure { board: Some(board.clone()), ..self }
    }

    /// Adds the walls of a hint and, if it is a piece, highlights its cells.
    #[must_use]
    pub fn hint(mut self, hint: &Hint) -> Self {
        self.hinted.extend(hint.walls());
        self.highlight(hint.cells())
    }

    /// Shows a solver's cuts, each between two cells, and other notes.
    pub(crate) fn noted(mut self, cuts: &[[Square; 2]], notes: Notes) -> Self {
        let grid = self.grid();
        let side = |&[a, b]: &[Square; 2]| grid.sides(a).find(|side| side.0 == b);
        self.hinted.extend(cuts.iter().filter_map(side).map(|(_, [a, b])| [a.min(b), a.max(b)]));
        Figure { notes: Some(notes.into()), ..self }
    }

    /// Shades these cells, given as (row, column), in place of any chequering.
    #[must_use]
    pub fn highlight(mut self, cells: &[(usize, usize)]) -> Self {
        self.highlighted.extend(cells);
        self
    }

    /// Puts a caption under it, in pictures.
    #[must_use]
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Figure { caption: caption.into(), ..self }
    }

    /// Shades every other square, with the top left one white.
    #[must_use]
    pub fn chequered(self, is_chequered: bool) -> Self {
        Figure { is_chequered, ..self }
    }

    pub(crate) fn has_holes(&self) -> bool {
        Scene::new(self, Style::Walls).holes().iter().next().is_some()
    }

    /// The shape of its cells.
    pub fn grid(&self) -> Grid {
        self.dissection
            .as_ref()
            .map(Dissection::grid)
            .or(self.board.as_ref().map(Board::grid))
            .unwrap_or_default()
    }

    /// Lines of text, with the colour codes of a terminal if `is_coloured`.
    pub fn text(&self, style: Style, is_coloured: bool) -> String {
        match (style, &self.dissection, &self.board) {
            (Style::Letters, Some(dissection), _) => dissection.to_string(),
            (Style::Letters, None, Some(board)) => {
                crate::read::write_cuts(board) + &board.to_string()
            }
            _ if self.grid() != Grid::Square => {
                polygons::line_art(&Scene::new(self, style), is_coloured)
            }
            _ => text::walls(&Scene::new(self, style), is_coloured),
        }
    }
}
