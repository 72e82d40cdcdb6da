//! From the lines of a picture to a board.
//!
//! Each form that fits gives a table, and each meaning that its symbols could have gives a
//! candidate. `doubts` marks those that make no sense as a puzzle, and `choice` takes the survivor.

mod candidate;
pub mod cuts;
mod doubts;
mod enclosed;
mod guesses;
mod key;
mod lines;
mod readings;

use super::choice;
use super::foreign;
use super::forms::check_area;
use super::options::{Form, ReadOptions};
use super::text::{Directives, LITERAL};
use crate::error::{Message, Remedy, Result};
use crate::grid::{Board, Grid, Header, Problem, Puzzle};
pub use candidate::{Candidate, Guess, cuts, extent, marks};
pub use enclosed::without_holes;
pub use key::{Role, colour};
use lines::{Lines, Typed};
pub use readings::candidates;

/// All that a text says.
pub struct Parsed {
    /// It has no pieces if it is a bare board.
    pub puzzle: Puzzle,
    pub title: Option<String>,
    pub summary: String,
    pub notes: Vec<Message>,
    /// With its line.
    pub header: Option<(Header, usize)>,
    pub guess: Option<Guess>,
}

pub fn read(text: &str, options: &ReadOptions) -> Result<Parsed> {
    parse(text, options).map_err(|error| foreign::named(error, text, options.is_packing))
}

fn parse(text: &str, options: &ReadOptions) -> Result<Parsed> {
    let directives = Directives::of(text, false)?;
    let (options, lines) = (&told(options, directives), Lines::of(text)?);
    let mut notes = Vec::from_iter(lines.document.passed_over());
    let (mut summary, guess, has_margins, typed) = match lines.typed {
        Typed::Size(size) => {
            let board = Board::of(size, options.grid)?;
            (format!("{}, read as a size", extent(&board)), None, false, board)
        }
        Typed::Picture(picture) => {
            let has_header = directives.header.is_some();
            let chosen =
                choice::settle(picture.rows[0].line, options, Candidate::settings, |options| {
                    picture.read(options, has_header)
                })?;
            check_area(chosen.board.area(), chosen.table.rows[0])?;
            notes.extend(chosen.caution());
            if chosen.is_numbered() && !options.is_packing && !options.has_parts {
                notes.push(
                    Remedy::Sums.after("The numbers only count the cells; to add them, ").then("."),
                );
            }
            (chosen.summary(), chosen.guess(), chosen.key.has_margins(&chosen.table), chosen.board)
        }
    };
    let drawn = typed.cuts().len();
    let board = if directives.has_cuts { cuts::read(text, typed, has_margins)? } else { typed };
    if let Some(cuts) = candidate::cuts(&board).filter(|_| board.cuts().len() > drawn) {
        summary += &format!("; {cuts}{}", if drawn > 0 { " in all" } else { "" });
    }
    let title = lines.document.title.map(String::from);
    Ok(Parsed {
        puzzle: Puzzle::new(board),
        title,
        summary,
        notes,
        header: directives.header.map(|header| (header, directives.header_line)),
        guess,
    })
}

/// Text from which the reader gives this board back. It is the board as it displays, unless that
/// could be read in another way; then a comment says that every other symbol is a mark.
pub fn write(board: &Board) -> String {
    let (grid, picture) = (board.grid().comment(), board.to_string());
    let options =
        ReadOptions { grid: Some(board.grid()).filter(|_| !grid.is_empty()), ..ReadOptions::new() };
    let is_same = |it: &Board| {
        it.grid() == board.grid()
            && it.cells().eq(board.cells())
            && board.cells().all(|(r, c)| it.label(r, c) == board.label(r, c))
    };
    if let Ok(Lines { typed: Typed::Picture(lines), .. }) = Lines::of(&picture)
        && let Ok(Ok(reading)) = lines.read(&options, false)
        && is_same(&reading.board)
        && !(reading.is_guess && doubts::unshared(board, None).is_some())
    {
        return grid + &cuts::write(board) + &picture;
    }
    // One column of words has nothing else to show that they are words.
    let end = if board.columns() == 1 && board.grid() != Grid::Hexagon { " .\n" } else { "\n" };
    format!("// {LITERAL}\n{grid}{}{}", cuts::write(board), picture.replace('\n', end))
}

/// The options, with what a text's own comments add to them.
pub fn told(options: &ReadOptions, directives: Directives) -> ReadOptions {
    let of_sets = directives.header.and_then(|header| header.sets().next()).map(|set| set.grid());
    let form = options.form.or(directives.is_literal.then_some(Form::Plain));
    let has_sums = options.has_sums || directives.header.is_some_and(|header| header.has_sums);
    let has_parts = options.has_parts
        || directives.header.is_some_and(|it| it.problem == Problem::Rearrangement);
    ReadOptions {
        grid: options.grid.or(directives.grid),
        form,
        has_sums,
        has_parts,
        ..options.clone()
    }
    .suggest_grid(of_sets)
}
