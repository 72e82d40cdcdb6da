//! Reads boards and drawings as people type or export them, in three steps.
//!
//! 1. `text` finds the lines that hold the picture: it drops comments, fences and prose.
//! 2. `layout` cuts those lines into a grid of tokens, by whatever separates the squares.
//! 3. `board` or `drawing` decides what the tokens mean.

mod board;
mod drawing;
mod layout;
mod symbols;
mod text;

use crate::error::Result;
use crate::{Board, Dissection};

/// What a blank stands for: a dot, a zero, an empty field or the like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blank {
    /// No cell.
    Hole,
    /// A cell with no mark.
    Cell,
}

/// Settles what a picture may leave in doubt.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    blank: Option<Blank>,
    cell: Option<String>,
    cell_width: Option<usize>,
}

impl ReadOptions {
    /// Leaves everything to the reader.
    pub fn new() -> Self {
        ReadOptions::default()
    }

    /// Says what a blank is.
    #[must_use]
    pub fn blank(self, blank: Blank) -> Self {
        ReadOptions { blank: Some(blank), ..self }
    }

    /// Says which symbol is an unmarked cell. In a picture of two symbols, the other is no cell.
    #[must_use]
    pub fn cell(self, symbol: impl Into<String>) -> Self {
        ReadOptions { cell: Some(symbol.into()), ..self }
    }

    /// Says how many characters make one square, where nothing separates the squares.
    #[must_use]
    pub fn cell_width(self, characters: usize) -> Self {
        ReadOptions { cell_width: Some(characters.max(1)), ..self }
    }
}

/// A board, and how it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The board.
    pub board: Board,
    /// Its first comment or line of prose.
    pub title: Option<String>,
    /// The size, the layout and the meaning of the symbols, in words.
    pub summary: String,
    /// Other plausible readings, each with the command-line flag that chooses it.
    pub doubts: Vec<String>,
}

impl Reading {
    /// The longest text that [`read_board`] takes.
    pub const MAX_BYTES: usize = 4 << 20;
}

/// The drawings in a text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drawings {
    /// The first comment or line of prose, if it stands before the first drawing.
    pub title: Option<String>,
    /// At least one.
    pub all: Vec<Drawing>,
}

impl Drawings {
    /// The longest text that [`read_drawings`] takes.
    pub const MAX_BYTES: usize = 256 << 20;
}

/// One drawing in a text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drawing {
    /// The pieces, which need not be connected or congruent.
    pub dissection: Dissection,
    /// The comment just above it, unless that is the title.
    pub caption: Option<String>,
    /// Where it starts, from 1.
    pub line: usize,
}

/// Reads one board, from UTF-8 or from UTF-16 with a byte order mark.
///
/// ```
/// use boardcut::{ReadOptions, read_board};
///
/// let reading = read_board(b"An L:\n1,0\n1,1\n", &ReadOptions::new())?;
/// assert_eq!(reading.board.to_string(), "#.\n##\n");
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// If there is no board, if it is past a limit, or if nothing settles how to read it.
pub fn read_board(bytes: &[u8], options: &ReadOptions) -> Result<Reading> {
    board::read(&text::decode(bytes, Reading::MAX_BYTES)?, options)
}

/// Reads drawings in letters or walls, with blank lines between them, or the `solutions` of
/// boardcut's JSON.
///
/// # Errors
/// If there is no drawing, or one is unreadable or past a limit.
pub fn read_drawings(bytes: &[u8]) -> Result<Drawings> {
    drawing::read(&text::decode(bytes, Drawings::MAX_BYTES)?)
}
