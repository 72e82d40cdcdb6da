//! Reads boards, puzzles and drawings as people type or export them.

// `text` finds the lines that hold a picture, and `layout` cuts them into a grid of tokens. Then
// `board`, `drawing`, `lights` or `puzzle` decides what the tokens mean. `foreign` and `doubt`
// refuse what would be misread.

mod abreast;
mod answers;
mod board;
mod doubt;
mod drawing;
mod foreign;
mod header;
mod json;
mod layout;
mod legend;
mod lights;
mod prose;
mod puzzle;
mod sections;
mod several;
mod shades;
mod source;
mod span;
mod stock;
mod symbols;
mod text;

use crate::error::{Message, Result};
use crate::grid::{Board, Dissection, Grid, Header, Lights, Puzzle};
use crate::names::names;
pub use answers::Answers;
pub(crate) use layout::art;
pub use source::Source;

/// What a blank stands for: a dot, a zero, an empty field or the like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blank {
    /// No cell.
    Hole,
    /// A cell with no mark.
    Cell,
}

names!(Blank: Hole "hole", Cell "cell");

/// Settles what a picture may leave in doubt.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    blank: Option<Blank>,
    cell: Option<String>,
    cell_width: Option<usize>,
    grid: Option<Grid>,
    is_packing: bool,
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

    /// Says what shape the cells have.
    #[must_use]
    pub fn grid(self, grid: Grid) -> Self {
        ReadOptions { grid: Some(grid), ..self }
    }

    /// Tells a [`Source`] that a packing puzzle is meant, so that a fault in a section is a fault.
    #[must_use]
    pub fn packing(self, is_packing: bool) -> Self {
        ReadOptions { is_packing, ..self }
    }

    /// Whether the picture alone must settle what its symbols mean.
    fn leaves_symbols_open(&self) -> bool {
        self.blank.is_none() && self.cell.is_none()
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
    /// Other plausible readings, in words.
    pub doubts: Vec<String>,
    /// The same, with their remedies as values.
    advice: Vec<Message>,
}

impl Reading {
    /// The longest text that [`read_board`] takes.
    pub const MAX_BYTES: usize = 4 << 20;

    fn new(board: Board, title: Option<String>, summary: String, advice: Vec<Message>) -> Self {
        let doubts = advice.iter().map(Message::to_string).collect();
        Reading { board, title, summary, doubts, advice }
    }

    fn into_puzzle(self) -> PuzzleReading {
        let Reading { board, title, summary, doubts, advice } = self;
        PuzzleReading { puzzle: Puzzle::new(board), title, summary, doubts, advice }
    }
}

/// A packing puzzle, and how it was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PuzzleReading {
    /// The puzzle. It has no pieces if the text is a bare board.
    pub puzzle: Puzzle,
    /// Its first comment or line of prose.
    pub title: Option<String>,
    /// The size of the board, its colours and the number of pieces, in words.
    pub summary: String,
    /// Other plausible readings, in words.
    pub doubts: Vec<String>,
    /// The same, with their remedies as values.
    advice: Vec<Message>,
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
    /// The rows and columns as typed, and where the first piece's first cell lies in them.
    frame: [(usize, usize); 2],
    /// Another plausible reading, in a sentence.
    pub(crate) doubt: Option<String>,
}

/// Reads one board, from UTF-8 or from UTF-16 with a byte order mark.
///
/// ```
/// use boardcut::read::{ReadOptions, read_board};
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

/// Text from which [`read_board`] gives this board back. It is the board as it displays, unless
/// that could be read in another way; then a comment says that every other symbol is a mark.
///
/// ```
/// use boardcut::grid::Board;
/// use boardcut::read::write_board;
///
/// let board = Board::from_labelled_cells([((0, 0), Some("X")), ((0, 1), Some("O"))])?;
/// assert_eq!(write_board(&board), "// boardcut: board\nXO\n");
/// # Ok::<(), boardcut::Error>(())
/// ```
pub fn write_board(board: &Board) -> String {
    let text = board.grid().comment() + &board.to_string();
    let is_same = |it: Board| {
        it.grid() == board.grid()
            && it.cells().eq(board.cells())
            && board.cells().all(|(r, c)| it.label(r, c) == board.label(r, c))
    };
    if board::read(&text, &ReadOptions::new()).is_ok_and(|it| is_same(it.board)) {
        return text;
    }
    // One column of words has nothing else to show that they are words.
    let end = if board.columns() == 1 && board.grid() != Grid::Hexagon { " .\n" } else { "\n" };
    format!(
        "// {}\n{}{}",
        text::LITERAL,
        board.grid().comment(),
        board.to_string().replace('\n', end)
    )
}

/// Reads a packing puzzle: a `board` section and `piece NAME` sections, or a bare board.
///
/// ```
/// use boardcut::read::{ReadOptions, read_puzzle};
///
/// let puzzle = read_puzzle(b"board 2x3\n\npiece L x2\n#.\n##\n", &ReadOptions::new())?.puzzle;
/// assert_eq!(puzzle.pieces()[0].copies(), (2, Some(2)));
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// As [`read_board`], and if a section is faulty. The error points at the line.
pub fn read_puzzle(bytes: &[u8], options: &ReadOptions) -> Result<PuzzleReading> {
    puzzle::read(&text::decode(bytes, Reading::MAX_BYTES)?, options)
}

/// Reads drawings in letters or walls, with blank lines between them, or the `solutions` of
/// boardcut's JSON.
///
/// ```
/// use boardcut::read::read_drawings;
///
/// let drawings = read_drawings(b"AAB\nABB\n\nAAA\nBBB")?;
/// assert_eq!((drawings.all[1].line, drawings.all[1].dissection.pieces()), (4, 2));
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// If there is no drawing, or one is unreadable or past a limit.
pub fn read_drawings(bytes: &[u8]) -> Result<Drawings> {
    let (mut title, mut all) = (None, Vec::new());
    drawing::each(&text::decode(bytes, Drawings::MAX_BYTES)?, None, &mut |heading, drawing| {
        title = title.take().or_else(|| heading.map(String::from));
        all.push(drawing);
        Ok(())
    })?;
    Ok(Drawings { title, all })
}

/// The pictures of closed lights in a text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Windows {
    /// As [`Drawings::title`].
    pub title: Option<String>,
    /// At least one, each with the line where it starts.
    pub all: Vec<(usize, Lights)>,
}

/// Reads pictures with `X` for a closed light and `#` for an open one, or `1` and `0`, or the
/// `solutions` of boardcut's JSON.
///
/// # Errors
/// As [`read_drawings`].
pub fn read_lights(bytes: &[u8]) -> Result<Windows> {
    let (mut title, mut all) = (None, Vec::new());
    lights::each(&text::decode(bytes, Drawings::MAX_BYTES)?, &mut |heading, window| {
        title = title.take().or_else(|| heading.map(String::from));
        all.push(window);
        Ok(())
    })?;
    Ok(Windows { title, all })
}

/// Reads the header of a solver's output, text or JSON, if it has one.
///
/// # Errors
/// If it names an unknown rule, or another header contradicts it.
pub fn read_header(bytes: &[u8]) -> Result<Option<Header>> {
    header::find(&text::decode(bytes, Drawings::MAX_BYTES)?)
}
