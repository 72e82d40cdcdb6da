//! Whatever a user gives as a board: a size, a picture or a packing puzzle.

use std::io::{self, Read};
use std::str::FromStr;

use super::board::{self, Guess, Parsed};
use super::media::{self, Content, Seen};
use super::{ReadOptions, Reading, puzzle, several, text};
use crate::count::Shape;
use crate::error::{Error, Message, Remedy, Result};
use crate::grid::{Board, Grid, Header, Outline, Puzzle, Size};
use crate::sight::Sight;
use crate::words::{comment, counted};

/// A board or a packing puzzle, with its title and notes on how it was read.
///
/// ```
/// use boardcut::read::{ReadOptions, Source};
///
/// assert_eq!(Source::typed("6x10", &ReadOptions::new())?.board()?.area(), 60);
/// let source = Source::typed("board 2x3\n\npiece L x2\n#.\n##", &ReadOptions::new())?;
/// assert_eq!(source.puzzle.pieces().len(), 1);
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Source {
    /// It has no pieces if it is a bare board.
    pub puzzle: Puzzle,
    /// Its first comment or line of prose.
    pub title: Option<String>,
    /// What was read, and then what else the user should know.
    pub notes: Vec<Message>,
    /// The rules that it states, as in `// boardcut: congruent, 4 pieces, no-flip`.
    pub header: Option<Header>,
    pub(crate) header_line: Option<usize>,
    /// What errors call it.
    name: Option<String>,
    /// If it has marks, and the picture alone settled what its symbols mean.
    guess: Option<Guess>,
}

impl Source {
    /// The longest picture or workbook. A text may have only [`Reading::MAX_BYTES`].
    pub const MAX_BYTES: usize = media::MAX_BYTES;
    /// The most puzzles of one text, or of a book.
    pub const MAX_PUZZLES: usize = 1_000;

    /// A regular board, if the text has the look of a size: `8`, `6x10`, `6 by 10` or `hexagon:3`.
    ///
    /// # Errors
    /// If it has, but is no size that a board may have.
    pub fn size(text: &str, options: &ReadOptions) -> Result<Option<Self>> {
        let named = text.split_once(':').filter(|(name, _)| name.parse::<Outline>().is_ok());
        let sides = named.map_or(text, |(_, sides)| sides);
        let is_size = sides.starts_with(|c: char| c.is_ascii_digit())
            && sides.replace("by", "x").chars().all(|c| c.is_ascii_digit() || "xX×* ".contains(c));
        let Some(size) = is_size.then(|| text.parse::<Size>()).transpose()? else {
            return Ok(None);
        };
        let mut source = Source::from(Board::of(size, options.grid)?);
        if let (Outline::Rectangle, Some(grid @ (Grid::Triangle | Grid::Hexagon))) =
            (size.outline(), options.grid)
        {
            let (rows, row) = (counted(size.rows(), "row"), counted(size.columns(), grid.noun()));
            source.notes.push(
                format!("Board: {rows} of {row}; a parallelogram is typed as rhombus:{size}.")
                    .into(),
            );
        }
        Ok(Some(source))
    }

    /// A size with both its sides, or else as [`Source::read`]. Digits alone are a row of cells.
    ///
    /// # Errors
    /// As [`Source::size`] and [`Source::read`].
    pub fn typed(text: &str, options: &ReadOptions) -> Result<Self> {
        let size = if text.contains(['x', 'X', '×', ':']) && !text.contains(' ') {
            Source::size(text.trim(), options)?
        } else {
            None
        };
        size.map_or_else(|| Source::read(text.as_bytes(), options), Ok)
    }

    /// Unless it is [for packing](ReadOptions::packing), a text with no pieces is read as a board,
    /// even if its title is the word "board".
    ///
    /// # Errors
    /// As [`read_board`](super::read_board) and [`read_puzzle`](super::read_puzzle).
    pub fn read(bytes: &[u8], options: &ReadOptions) -> Result<Self> {
        parse(bytes, options, puzzle::read).map(Source::parsed)
    }

    /// The board that was seen in a picture. Its last note shows it.
    ///
    /// # Errors
    /// If the sight has any doubts. The error then shows the best reading.
    pub fn seen(sight: &Sight) -> Result<Self> {
        Seen::from(sight).parsed().map(Source::parsed)
    }

    fn parsed(Parsed { puzzle, title, summary, mut notes, header, guess }: Parsed) -> Self {
        notes.insert(0, format!("Board: {summary}.").into());
        let (header, header_line) = header.unzip();
        Source { puzzle, title, notes, header, header_line, name: None, guess }
    }

    /// Reads every puzzle of a text, such as a batch of designs. A blank line or a comment ends a
    /// board. Each comes with `name`, and its line if there are several; errors have `name` too.
    ///
    /// ```
    /// use boardcut::read::{ReadOptions, Source};
    ///
    /// let all = Source::read_all("mine", b"##\n##\n\n// Ell\n#.\n##", &ReadOptions::new())?;
    /// assert_eq!((&*all[1].0, all[1].1.title.as_deref()), ("mine, line 5", Some("Ell")));
    /// # Ok::<(), boardcut::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Source::read`], and past [`Source::MAX_PUZZLES`].
    pub fn read_all(
        name: &str,
        bytes: &[u8],
        options: &ReadOptions,
    ) -> Result<Vec<(String, Self)>> {
        let read = || {
            if media::is_media(bytes) {
                return Ok(vec![(name.into(), Source::read(bytes, options)?)]);
            }
            let (text, whole) =
                (text::decode(bytes, Reading::MAX_BYTES)?, Source::read(bytes, options));
            let texts = several::texts(&text)?;
            let (all, most) = (texts.len(), Source::MAX_PUZZLES);
            if all == 0 || whole.as_ref().is_ok_and(|it| !it.puzzle.pieces().is_empty()) {
                return Ok(vec![(name.into(), whole?)]);
            } else if all > most {
                return Err(Error::too_large(format!(
                    "a file may have {most} puzzles, and here are {all}"
                )));
            }
            let read = |(line, text): (usize, String)| {
                Ok((format!("{name}, line {line}"), Source::read(text.as_bytes(), options)?))
            };
            texts.map(read).collect()
        };
        read().map_err(|error: Error| error.about(name))
    }

    /// The bytes of a file or a stream. One that is too long is cut just past its limit, so that
    /// [`Source::read`] refuses it even if it is endless.
    ///
    /// # Errors
    /// Those of the reader.
    pub fn load(reader: impl Read) -> io::Result<Vec<u8>> {
        let (mut reader, mut bytes) = (reader.take(Reading::MAX_BYTES as u64 + 1), Vec::new());
        reader.read_to_end(&mut bytes)?;
        if bytes.len() > Reading::MAX_BYTES && media::is_media(&bytes) {
            reader.set_limit((Source::MAX_BYTES - Reading::MAX_BYTES) as u64);
            reader.read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }

    /// Drops the note that shows what was read from a picture, for a caller who shows the board anyway.
    #[must_use]
    pub fn without_echo(mut self) -> Self {
        self.notes.retain(|note| !note.to_string().starts_with(media::SHOWN));
        self
    }

    /// Gives it the name by which later errors call it, such as that of its file.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Source { name: Some(name.into()), ..self }
    }

    /// Its board in the plain form, below any header that it has.
    pub fn text(&self) -> String {
        let rules = self.header.map(|header| header.to_string()).unwrap_or_default();
        comment(&rules) + &board::write(self.puzzle.board())
    }

    /// Its board, to be cut.
    ///
    /// # Errors
    /// If it has pieces, which would be lost; or if its reading was a guess, and a mark comes only once.
    pub fn board(&self) -> Result<&Board> {
        self.board_for(None)
    }

    /// Its board, under its name, to have a family of its cuts counted or listed.
    ///
    /// # Errors
    /// As [`Source::board`] and [`Shape::new`].
    pub fn shape(&self) -> Result<Shape> {
        let shape = match self.header.and_then(Header::further_rule) {
            Some(rule) => Err(Error::invalid(Remedy::Split.after(format!(
                "its header has the rule '{rule}', which the families of cuts do not follow; "
            )))),
            None => Shape::new(self.board()?),
        };
        let shape = shape.map_err(|it| self.name.iter().fold(it, Error::about))?;
        Ok(self.name.iter().fold(shape, Shape::named))
    }

    /// Its board, whose labels may be colours or numbers that no pieces need share.
    pub(crate) fn coloured_board(&self) -> Result<&Board> {
        self.board_for(Some(1))
    }

    /// Calls its first note by the part that it plays, in place of "Board".
    #[must_use]
    pub fn as_target(mut self) -> Self {
        for note in self.notes.iter_mut().take(1) {
            *note = note.to_string().replacen("Board:", "Target:", 1).into();
        }
        self
    }

    /// As [`Source::board`], and the marks of a guessed reading must suit so many pieces.
    pub(crate) fn board_for(&self, pieces: Option<usize>) -> Result<&Board> {
        let board = self.puzzle.board();
        let fitness = match &self.guess {
            _ if !self.puzzle.pieces().is_empty() => Err(Error::invalid(
                Remedy::Pack.after("this is a packing puzzle, not a bare board; "),
            )),
            Some(guess) => guess.check(board, pieces),
            None => Ok(()),
        };
        fitness.map(|()| board).map_err(|error| self.name.iter().fold(error, Error::about))
    }
}

/// What a file holds. `read` is for a text.
pub(super) fn parse(
    bytes: &[u8],
    options: &ReadOptions,
    read: fn(&str, &ReadOptions) -> Result<Parsed>,
) -> Result<Parsed> {
    match media::open(bytes, options, false)? {
        Content::Text(text) => read(&text::decode(&text, Reading::MAX_BYTES)?, options),
        Content::Seen(seen) => seen.parsed(),
    }
}

/// Reads a size such as `6x10`, or a picture in any form, as [`Source::typed`] does. A `Source` also
/// keeps the title, the rules and the notes on how the text was read.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Source::typed(text, &ReadOptions::new())?.board().cloned()
    }
}

impl From<Puzzle> for Source {
    fn from(puzzle: Puzzle) -> Self {
        let (title, notes, header, header_line, name, guess) = Default::default();
        Source { puzzle, title, notes, header, header_line, name, guess }
    }
}

impl From<Board> for Source {
    fn from(board: Board) -> Self {
        Puzzle::new(board).into()
    }
}
