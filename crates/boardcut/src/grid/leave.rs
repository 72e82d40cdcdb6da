//! Labels as names, by which cells are chosen to stay empty.

use super::board::Board;
use super::piece::Copies;
use super::puzzle::{Gap, Puzzle};
use super::squares::Square;
use crate::error::{Error, Result};
use crate::words::square;

impl Puzzle {
    /// Leaves empty each of some labels, separated by commas, and just one labelled cell of each
    /// range such as `Jan..Dec`, in reading order. These take the place of any cells that could
    /// stay empty before, and the board's labels are then names, not colours.
    ///
    /// ```
    /// use boardcut::read::{ReadOptions, read_puzzle};
    ///
    /// let puzzle = read_puzzle(b"board\nabc\n\npiece domino\n##", &ReadOptions::new())?.puzzle;
    /// assert!(puzzle.leave("a..c")?.may_leave_cells());
    /// # Ok::<(), boardcut::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the board lacks a label, a range runs backwards, or a cell is named twice.
    pub fn leave(mut self, labels: &str) -> Result<Self> {
        let names = self.names.take().unwrap_or(self.board);
        (self.board, self.gaps) = (names.plain(), Vec::new());
        for item in labels.split(',').map(str::trim) {
            let (from, to) = item.split_once("..").unwrap_or((item, item));
            let (first, last) = (cells_of(&names, from.trim())?, cells_of(&names, to.trim())?);
            if !item.contains("..") {
                for cell in first {
                    self.add_gap(Gap { copies: Copies::ONE, zone: Some(vec![cell]) })?;
                }
                continue;
            }
            let range = first[0]..=last[last.len() - 1];
            if range.is_empty() {
                return Err(Error::invalid(format!(
                    "'{from}' comes after '{to}' in reading order; write {to}..{from}"
                )));
            }
            let is_in = |&(r, c): &Square| range.contains(&(r, c)) && names.label(r, c).is_some();
            let zone = Some(names.cells().filter(is_in).collect());
            self.add_gap(Gap { copies: Copies::ONE, zone })?;
        }
        Ok(Puzzle { names: Some(names), ..self })
    }

    /// What a cell is called, or else where it is.
    pub(crate) fn name(&self, (row, column): Square) -> String {
        let name = self.names.as_ref().and_then(|names| names.label(row, column));
        name.map_or_else(|| square((row, column)), String::from)
    }

    /// Some cells, as `leave` would take them if they all have names.
    pub(crate) fn list(&self, cells: &[Square]) -> String {
        let names = Vec::from_iter(cells.iter().map(|&cell| self.name(cell)));
        match names.iter().any(|name| name.contains(' ')) {
            _ if names.is_empty() => "none".into(),
            true => names.join("; "),
            false => names.join(","),
        }
    }

    /// The board with the names of these cells alone, which are in reading order.
    pub(crate) fn naming(&self, cells: &[Square]) -> Option<Board> {
        let names = self.names.as_ref()?;
        let shown =
            |at, label: Option<u32>| Some(label.filter(|_| cells.binary_search(&at).is_ok()));
        Some(Board::new(names.cells.map(shown), names.labels.clone()))
    }
}

/// At least one, in reading order.
fn cells_of(board: &Board, label: &str) -> Result<Vec<Square>> {
    let cells = Vec::from_iter(board.cells().filter(|&(r, c)| board.label(r, c) == Some(label)));
    if !cells.is_empty() {
        return Ok(cells);
    }
    let plain = |label: &str| label.trim_start_matches('0').to_lowercase();
    let near = board.labels.iter().find(|own| plain(own) == plain(label));
    Err(Error::invalid(match (near, &board.labels[..]) {
        (_, []) => "the board has no labels; type a name on each cell that may stay empty".into(),
        _ if label.is_empty() => {
            "a label is missing; write them as in Oct,6 or Jan..Dec,1..31".into()
        }
        (Some(near), _) => format!("the board has no label '{label}'; write '{near}'"),
        (None, [only]) => format!("the board has no label '{label}', only '{only}'"),
        (None, [first, .., last]) => format!(
            "the board has no label '{label}'; use its own, from '{first}' to '{last}', with commas between them"
        ),
    }))
}
