//! What makes a guessed reading implausible. The plain form is no guess, and is never doubted.

use rustc_hash::FxHashMap;

use super::key::{Key, Kinds, Role};
use crate::error::Result;
use crate::grid::Board;
use crate::read::forms::Table;
use crate::read::options::{Form, ReadOptions};
use crate::read::symbols::{is_blank, is_filler, is_number, quoted};
use crate::read::text::{LITERAL, is_wordlike};
use crate::words::counted;

/// Whether it is typed as boardcut writes boards: `#` for a cell, `.` for none, and marks. Marks
/// that stand apart, or that head the rows or columns, are more likely notes beside the board.
pub fn is_plain(kinds: &Kinds, board: &Board, options: &ReadOptions) -> bool {
    let has_marks_apart = || {
        let (parts, count) = board.cells.parts(|_, _| true);
        let cells =
            || parts.iter().zip(board.cells.iter()).map(|(part, cell)| (part.1 as usize, cell.1));
        let (mut has_cell, mut is_on_board) = (vec![false; count], vec![false; board.labels.len()]);
        cells().for_each(|(part, label)| has_cell[part] |= label.is_none());
        for (part, label) in cells() {
            label.inspect(|&label| is_on_board[label as usize] |= has_cell[part]);
        }
        is_on_board.contains(&false)
    };
    let has_lone_word =
        || kinds.table.symbols.iter().any(|it| it.tally == 1 && is_wordlike(&it.text));
    let is_written_so = match kinds.table.form {
        Form::Plain => return true,
        Form::Characters | Form::Words | Form::Inverted => true,
        Form::Staggered => options.grid.is_some(),
        _ => false,
    };
    is_written_so
        && kinds.solid == Some("#")
        && kinds.blanks.iter().all(|&blank| blank == ".")
        && !(board.has_labels()
            && (has_marks_apart() || has_heading(kinds.table) || has_lone_word()))
}

/// Refuses a guessed reading that cannot be right, whatever its blanks are.
pub fn check(table: &Table, key: &Key, options: &ReadOptions, has_header: bool) -> Result<()> {
    let is_odd_number =
        |text: &str| !is_number(text) && text.parse::<f64>().is_ok_and(f64::is_finite);
    if let Some(odd) = table.symbols.iter().find(|it| options.has_sums && is_odd_number(&it.text)) {
        return Err(odd.span.error(format!(
            "sums take whole numbers from 0 up, and {} is not one; multiply every number by ten to clear a fraction, or where the areas are equal, add the same to every cell",
            quoted(&odd.text)
        )));
    }
    let is_punctuation =
        |text: &str| text.starts_with(|c: char| c.is_ascii_punctuation() && !"*@".contains(c));
    let mut marks = table.symbols.iter().zip(&key.roles).filter(|it| *it.1 == Role::Mark);
    let may_be_marks = has_header || options.cell.is_some() || table.symbols.len() == 2;
    if let Some((mark, _)) =
        marks.find(|it| is_punctuation(&it.0.text) && !(may_be_marks && it.0.text.len() == 1))
    {
        return Err(mark.span.expected(format!(
            "a cell, a blank or a mark, but found {}, which is a mark only below the line '// {LITERAL}'",
            quoted(&mark.text)
        )));
    }
    // Whoever writes a zero for one blank writes it for all.
    match table.short_row().filter(|_| {
        key.symbols(table, Role::Hole).chain(key.symbols(table, Role::Cell)).any(|it| it == "0")
    }) {
        Some(row) => Err(row.expected(format!("{} entries in every row", table.squares.columns))),
        None => Ok(()),
    }
}

/// Why a guessed board is unlikely to be what was meant, if it is.
pub fn reason(table: &Table, key: &Key, board: &Board, may_have_parts: bool) -> Option<String> {
    let parts = board.cells.parts(|_, _| true).1;
    let is_row = |symbol: &&str| {
        let has_only = |letters: &str| symbol.chars().all(|letter| letters.contains(letter));
        symbol.len() > 2 && table.regions.is_none() && (has_only("01") || has_only("xXoO"))
    };
    let is_word = |mark: &&str| mark.len() > 1 && mark.chars().all(char::is_alphabetic);
    let are_empties_cells = key.symbols(table, Role::Cell).any(str::is_empty);
    if parts > 1 && !may_have_parts {
        Some(format!("its cells fall into {}", counted(parts, "part")))
    } else if are_names(board)
        || table.symbols.iter().filter(|it| is_number(&it.text) && it.tally == 1).count() > 20
    {
        None
    } else if board.rows().min(board.columns()) == 1
        && board.has_labels()
        && board.labels.iter().all(|it| is_number(it))
    {
        Some("a single line of numbers may well mean something else".into())
    } else if board.has_labels()
        && table.form != Form::Art
        && has_heading(table)
        && !(board.is_of_numbers() && table.margins(false).is_empty())
    {
        Some("the marks along one edge look like a heading, which you could take out".into())
    } else if let Some(row) = table.texts().find(is_row) {
        Some(format!("{} looks like a whole row", quoted(row)))
    } else if let Some(word) =
        key.symbols(table, Role::Mark).find(is_word).filter(|_| table.texts().any(is_filler))
    {
        Some(format!("{} stands among symbols for plain cells", quoted(word)))
    } else {
        let has_no_other_blank = table.texts().all(|it| it.is_empty() || !is_blank(it));
        let short = table.short_row().filter(|_| are_empties_cells && has_no_other_blank);
        short.map(|row| format!("line {} has fewer fields than another", row.line))
    }
}

/// Why the marks cannot be shared by so many pieces, or by any number of them.
pub fn unshared(board: &Board, pieces: Option<usize>) -> Option<String> {
    let mut tallies = board.labels.iter().zip(board.tallies());
    match pieces {
        Some(pieces) => tallies.find(|it| !it.1.is_multiple_of(pieces)).map(|(label, tally)| {
            format!("{pieces} pieces cannot share {tally} of {}", quoted(label))
        }),
        None => tallies.find(|it| it.1 == 1).map(|(label, _)| {
            format!("only one cell has the mark {}, so pieces cannot share it", quoted(label))
        }),
    }
}

/// Whether most cells have a label that no other has, as in a calendar.
fn are_names(board: &Board) -> bool {
    2 * board.tallies().iter().filter(|&&tally| tally == 1).count() > board.area()
}

/// Whether an edge has marks that look like a heading, and that no other cell has.
pub fn has_heading(table: &Table) -> bool {
    table.has_prefix()
        || table.margins(true).iter().any(|edge| {
            let mut tallies = FxHashMap::<u32, usize>::default();
            edge.iter()
                .filter_map(|&at| table.squares.get(at))
                .for_each(|it| *tallies.entry(it).or_default() += 1);
            let own =
                tallies.iter().filter(|&(&it, &tally)| table.symbols[it as usize].tally == tally);
            let is_one_letter = |&it: &u32| {
                table.symbols[it as usize]
                    .text
                    .parse()
                    .is_ok_and(|it: char| !it.is_numeric() && !it.is_ascii_punctuation())
            };
            2 * own.count() >= tallies.len()
                && (tallies.len() > 1 || !tallies.keys().all(is_one_letter))
        })
}
