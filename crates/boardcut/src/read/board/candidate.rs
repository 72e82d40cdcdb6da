//! One reading of a board, and how it is described to the user.

use super::key::{Key, Role};
use super::{doubts, write};
use crate::error::{Error, Message, Remedy, Result, Rival};
use crate::grid::{Board, Grid};
use crate::read::choice::{self, Standing};
use crate::read::forms::Table;
use crate::read::options::{Form, ReadOptions};
use crate::read::symbols::{is_number, quoted};
use crate::words::counted;

/// The most symbols that a summary names.
const MOST: usize = 6;

/// One way to read a picture.
pub struct Candidate<'a> {
    pub board: Board,
    pub table: Table<'a>,
    pub key: Key,
    pub(super) settings: ReadOptions,
    pub(super) standing: Standing,
    pub(super) is_plain: bool,
    /// Whether it is neither the plain form, nor what the user asked for.
    pub(super) is_guess: bool,
}

/// A reading that was taken unasked, to be shown if its marks turn out to make no sense.
#[derive(Clone, Debug)]
pub struct Guess {
    summary: String,
}

impl choice::Candidate for Candidate<'_> {
    fn standing(&self) -> &Standing {
        &self.standing
    }

    fn agrees_with(&self, other: &Self) -> bool {
        self.board == other.board
    }

    fn shown(&self) -> (String, String) {
        (self.summary(), write(&self.board))
    }
}

impl Candidate<'_> {
    /// All the settings that it stands for.
    pub fn settings(&self) -> &ReadOptions {
        &self.settings
    }

    /// The size, the form and the meaning of the symbols, in words.
    pub(super) fn summary(&self) -> String {
        let is_plain = self.is_plain && self.table.form != Form::Inverted;
        let form = if is_plain { Form::Plain } else { self.table.form };
        let mut parts = vec![format!("{}, read as {}", extent(&self.board), form.description())];
        for (role, meaning) in [(Role::Cell, "a cell"), (Role::Hole, "no cell")] {
            let symbols = listed(self.key.symbols(&self.table, role).map(quoted), " or ");
            let is_numbered = role == Role::Cell && self.is_numbered();
            let symbols = if is_numbered { Some("each number".into()) } else { symbols };
            let is_typed = self.table.form != Form::Coordinates;
            parts.extend(
                symbols.filter(|_| is_typed).map(|symbols| format!("{symbols} is {meaning}")),
            );
        }
        parts.extend(marks(&self.board));
        parts.extend(cuts(&self.board));
        parts.join("; ")
    }

    /// Whether its numbers only count its cells.
    pub(super) fn is_numbered(&self) -> bool {
        self.key.symbols(&self.table, Role::Cell).nth(3).is_some_and(is_number)
    }

    /// A plain board is taken as it stands, but one that lies in a field of dots may be meant the other way round.
    pub fn caution(&self) -> Option<Message> {
        let (all, dots) =
            (&self.table.squares, self.table.map(|symbol| (symbol == ".").then_some(())));
        let is_inside =
            self.board.rows() + 2 <= all.rows && self.board.columns() + 2 <= all.columns;
        let is_unusual = is_inside || !self.board.cells.is_connected();
        let may_be_reversed =
            self.is_plain && self.settings.cell.is_none() && self.table.symbols.len() == 2;
        (may_be_reversed
            && is_unusual
            && dots.iter().count() > self.board.area()
            && dots.is_connected())
        .then(|| {
            Remedy::DotIsCell
                .after("Each '#' was taken for a cell; if the dots are the cells, ")
                .then(".")
        })
    }

    pub(super) fn guess(&self) -> Option<Guess> {
        let is_in_doubt = self.is_guess && self.board.has_labels() && !self.board.is_of_numbers();
        is_in_doubt.then(|| Guess { summary: self.summary() })
    }
}

impl Guess {
    /// Refuses the board if its marks cannot be shared by so many pieces, or by any number of them.
    pub fn check(&self, board: &Board, pieces: Option<usize>) -> Result<()> {
        let Some(reason) = doubts::unshared(board, pieces) else { return Ok(()) };
        let mut rivals = vec![Rival::new(self.summary.clone(), &write(board), Vec::new())];
        if board.has_only_numbers() {
            let summary = "numbers that are to add up to the same in every piece".into();
            rivals.push(Rival::new(summary, "", vec![("sums", String::new())]));
        }
        let doubt = format!("the board may have been misread, since {reason}.");
        Err(Error::invalid(Remedy::Choose(rivals).after(doubt)))
    }
}

fn listed(items: impl Iterator<Item = String>, between: &str) -> Option<String> {
    let mut items = Vec::from_iter(items.take(MOST + 1));
    items.iter_mut().skip(MOST).for_each(|last| *last = "others".into());
    Some(items.join(between)).filter(|list| !list.is_empty())
}

pub fn marks(board: &Board) -> Option<String> {
    let tallies = board.labels.iter().zip(board.tallies());
    let marks =
        listed(tallies.map(|(label, tally)| format!("{tally} of {}", quoted(label))), ", ")?;
    Some(match board.is_of_numbers() && board.labels.len() > MOST {
        true => "every cell has a number".into(),
        false => format!("marks: {marks}"),
    })
}

pub fn cuts(board: &Board) -> Option<String> {
    (!board.cuts().is_empty()).then(|| counted(board.cuts().len(), "given cut"))
}

pub fn extent(board: &Board) -> String {
    match board.grid() {
        Grid::Square => {
            format!("{} in {}x{}", counted(board.area(), "cell"), board.rows(), board.columns())
        }
        grid => counted(board.area(), grid.noun()),
    }
}
