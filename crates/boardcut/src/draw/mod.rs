//! Pictures of boards and dissections. A `Scene` says what is where; `text` and `svg` draw it, and
//! PNG and PDF are made from the SVG.

mod page;
mod palette;
#[cfg(any(feature = "png", feature = "pdf"))]
mod render;
mod scene;
mod svg;
mod text;

use crate::error::{Error, Result};
use crate::{Board, Control, Dissection, Solution};
use scene::Scene;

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
    /// As many A4 pages as it takes.
    #[cfg(feature = "pdf")]
    Pdf,
}

/// One thing to draw: a dissection, a board, or a dissection on its board.
#[derive(Clone, Debug, Default)]
pub struct Figure {
    dissection: Option<Dissection>,
    board: Option<Board>,
    path: Vec<(usize, usize)>,
    caption: String,
    is_chequered: bool,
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
        Figure { path: solution.cut().to_vec(), ..solution.dissection().clone().into() }
    }
}

impl Figure {
    /// Shows the marks of a board. If its only labels are `w` and `b`, they are shown as colours.
    ///
    /// # Errors
    /// If the dissection has other cells than the board.
    pub fn on(self, board: &Board) -> Result<Self> {
        if let Some(dissection) = &self.dissection
            && !dissection.squares.iter().map(|(at, _)| at).eq(board.cells.iter().map(|(at, _)| at))
        {
            return Err(Error::invalid(
                "the drawing has not the same cells as the board; check shows where they differ",
            ));
        }
        Ok(Figure { board: Some(board.clone()), ..self })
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

    /// Lines of text, with the colour codes of a terminal if `is_coloured`.
    pub fn text(&self, style: Style, is_coloured: bool) -> String {
        match (style, &self.dissection, &self.board) {
            (Style::Letters, Some(dissection), _) => dissection.to_string(),
            (Style::Letters, None, Some(board)) => board.to_string(),
            _ => text::walls(&Scene::new(self, style), is_coloured),
        }
    }
}

/// Figures laid out side by side, under a title.
///
/// ```
/// use boardcut::{Control, Convention, Family, Figure, Format, Listing, Sheet, Size, Style};
///
/// let mut sheet = Sheet::new(Format::Svg, Style::Walls).title("Halves of 4x4");
/// for solution in Listing::new(Family::Halves, Size::square(4)?, Convention::Distinct)?.iter() {
///     sheet.add(Figure::from(&solution))?;
/// }
/// assert!(sheet.render(&Control::new())?.starts_with(b"<svg"));
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sheet {
    format: Format,
    style: Style,
    title: String,
    figures: Vec<Figure>,
    squares: usize,
}

impl Sheet {
    /// An empty sheet.
    pub fn new(format: Format, style: Style) -> Self {
        Sheet { format, style, title: String::new(), figures: Vec::new(), squares: 0 }
    }

    /// Sets the title.
    #[must_use]
    pub fn title(self, title: impl Into<String>) -> Self {
        Sheet { title: title.into(), ..self }
    }

    /// The figures so far.
    pub fn figures(&self) -> usize {
        self.figures.len()
    }

    /// # Errors
    /// If the sheet is full. One picture holds 1,000 figures or a million squares, and a PDF
    /// 100,000 figures or ten million squares.
    pub fn add(&mut self, figure: Figure) -> Result<()> {
        let (what, figures, squares) = match self.format {
            #[cfg(feature = "pdf")]
            Format::Pdf => ("a PDF", 100_000, 10_000_000),
            _ => ("one picture", 1_000, 1_000_000),
        };
        let (rows, columns) = scene::extent(&figure);
        if self.figures() == figures || self.squares + rows * columns > squares {
            return Err(Error::too_large(format!(
                "{what} has room for only {} of these",
                self.figures()
            )));
        }
        self.squares += rows * columns;
        self.figures.push(figure);
        Ok(())
    }

    /// The bytes of the file. Text stays text in SVG and PDF.
    ///
    /// # Errors
    /// If stopped, or if the renderer fails.
    pub fn render(&self, control: &Control) -> Result<Vec<u8>> {
        control.check()?;
        match self.format {
            Format::Svg => Ok(page::picture(self).into_bytes()),
            #[cfg(feature = "png")]
            Format::Png => render::png(&page::picture(self)),
            #[cfg(feature = "pdf")]
            Format::Pdf => render::pdf(&self.title, page::pages(self), control),
        }
    }
}
