//! Reads boards, puzzles and drawings as people type or export them.

// Reading has three steps. `text` finds the lines that hold a picture. `forms` cuts them into a
// table of symbols, in each way that a grammar allows. `board`, `puzzle`, `drawing` or `lights` then
// decides what the symbols could mean. If more than one reading survives, `choice` shows them and
// stops. A picture or a workbook takes another way, through `media`.

mod answers;
mod board;
mod choice;
mod drawing;
mod foreign;
mod forms;
mod json;
mod lights;
mod media;
mod options;
mod puzzle;
mod several;
mod source;
mod symbols;
mod text;

use crate::error::{Message, Result};
use crate::grid::{Board, Lights, Puzzle};
use crate::words::comment;
pub use answers::Answers;
use board::Parsed;
pub(crate) use board::cuts::write as write_cuts;
pub use drawing::Drawing;
pub(crate) use forms::art;
pub use options::{Blank, Form, ReadOptions};
pub use source::Source;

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
    /// What else the user should know, such as the lines that were taken for words.
    pub notes: Vec<Message>,
}

impl Reading {
    /// The longest text that [`read_board`] takes.
    pub const MAX_BYTES: usize = 4 << 20;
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
    /// What else the user should know, such as the lines that were taken for words.
    pub notes: Vec<Message>,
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
    pub const MAX_BYTES: usize = drawing::MAX_BYTES;
}

/// Reads one board, from UTF-8 or from UTF-16 with a byte order mark. With the feature `pictures`, it
/// reads a PNG, a JPEG or an `.xlsx` workbook too.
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
    let Parsed { puzzle, title, summary, notes, .. } = source::parse(bytes, options, board::read)?;
    Ok(Reading { board: puzzle.board, title, summary, notes })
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
    board::write(board)
}

/// A title or a caption as a comment, which is never read back as an instruction.
///
/// ```
/// use boardcut::read::write_title;
///
/// assert_eq!(write_title("A fish"), "// A fish\n");
/// assert_eq!(write_title("grid: hexagon"), "// title: grid: hexagon\n");
/// ```
pub fn write_title(title: &str) -> String {
    let title = comment(title);
    match title.strip_prefix("// ").filter(|text| text::Directive::is_in(text)) {
        Some(text) => format!("// {}{text}", text::TITLE),
        None => title,
    }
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
    let Parsed { puzzle, title, summary, notes, .. } =
        source::parse(bytes, &options.clone().packing(true), puzzle::read)?;
    Ok(PuzzleReading { puzzle, title, summary, notes })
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
    drawing::each_in(
        &media::open(bytes, &ReadOptions::new(), true)?,
        None,
        &mut |heading, drawing| {
            title = title.take().or_else(|| heading.map(String::from));
            all.push(drawing);
            Ok(())
        },
    )?;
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
