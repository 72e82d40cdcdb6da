//! A board or an answer that was seen rather than typed, and how it is shown to the user.

use crate::error::{Error, Message, Result};
use crate::grid::{Board, Dissection, Puzzle};
use crate::read::board::{self, Parsed};
use crate::read::options::ReadOptions;
use crate::sight::{Sight, Viewing};
use crate::words::counted;

/// How the note starts that shows a reading.
pub const SHOWN: &str = "This is what was read from the";
const MOST_DOUBTS: usize = 4;

/// The best reading of a picture or a workbook.
#[derive(Clone, Debug)]
pub struct Seen {
    pub board: Board,
    pub pieces: Option<Dissection>,
    /// "picture" or "workbook".
    pub medium: &'static str,
    /// Which cells were taken for the board.
    pub manner: &'static str,
    pub notes: Vec<String>,
    /// Clauses, each of which names its place.
    pub doubts: Vec<String>,
}

impl ReadOptions {
    /// What these options mean for a picture of a board.
    ///
    /// # Errors
    /// If they say how a board is typed, or ask for its numbers.
    pub fn viewing(&self) -> Result<Viewing> {
        self.refuse_typing("picture")?;
        if self.has_sums {
            return Err(Error::invalid(
                "the numbers in a picture are not read, so they cannot be added up; type the board, with spaces between its numbers",
            ));
        }
        Ok(Viewing { grid: self.grid, has_colours: self.has_parts, ..Viewing::default() })
    }

    pub(super) fn refuse_typing(&self, medium: &str) -> Result<()> {
        self.beyond(&ReadOptions::new()).first().map_or(Ok(()), |(setting, _)| {
            Err(Error::invalid(format!(
                "the setting '{setting}' says how a board is typed, and this is a {medium}; leave it out"
            )))
        })
    }
}

impl Seen {
    /// # Errors
    /// If there is any doubt.
    pub fn parsed(self) -> Result<Parsed> {
        self.require_sure()?;
        let mut parts = vec![format!("{}, {}", board::extent(&self.board), self.how())];
        parts.extend(board::marks(&self.board).into_iter().chain(board::cuts(&self.board)));
        let notes = self.notes.iter().cloned().chain([self.shown()]).map(Message::from).collect();
        let (puzzle, summary) = (Puzzle::new(self.board), parts.join("; "));
        Ok(Parsed { puzzle, title: None, summary, notes, header: None, guess: None })
    }

    /// The pieces, and a note that shows them.
    ///
    /// # Errors
    /// If there is any doubt.
    pub fn answer(&self) -> Result<(Dissection, String)> {
        self.require_sure()?;
        let pieces = self.pieces.clone().ok_or_else(|| Error::invalid("this shows no pieces"))?;
        let (count, extent) = (counted(pieces.pieces(), "piece"), board::extent(&self.board));
        let mut lines = vec![format!("Drawing: {count} on {extent}, {}.", self.how())];
        lines.extend(self.notes.iter().cloned().chain([self.shown()]));
        Ok((pieces, lines.join("\n")))
    }

    fn how(&self) -> String {
        format!("read from a {} as {}", self.medium, self.manner)
    }

    fn text(&self) -> String {
        match &self.pieces {
            Some(pieces) => self.board.grid().comment() + &pieces.to_string(),
            None => board::write(&self.board),
        }
    }

    fn shown(&self) -> String {
        let lines: String = self.text().lines().map(|line| format!("\n    {line}")).collect();
        format!("{SHOWN} {}:{lines}", self.medium)
    }

    fn require_sure(&self) -> Result<()> {
        if self.doubts.is_empty() {
            return Ok(());
        }
        Err(Error::invalid(format!(
            "this {} cannot be read with certainty: {}.\n\nThe best reading follows. Save it as a text file, correct it, and use that file.\n\n{}",
            self.medium,
            self.doubts[..self.doubts.len().min(MOST_DOUBTS)].join("; "),
            self.text().trim_end()
        )))
    }
}

impl From<&Sight> for Seen {
    fn from(sight: &Sight) -> Self {
        Seen {
            board: sight.board.clone(),
            pieces: sight.pieces.clone(),
            medium: "picture",
            manner: sight.manner,
            notes: sight.notes.clone(),
            doubts: sight.doubts.iter().map(|doubt| doubt.message.clone()).collect(),
        }
    }
}
