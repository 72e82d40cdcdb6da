//! A board or a packing puzzle, as the address holds it.

use boardcut::{Blank, Board, Dudeney, Figure, PieceSet, Problem, Puzzle, ReadOptions, Size};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Failure, Result, svg};

/// A larger board would make pictures too heavy for a page.
const MAX_SQUARES: usize = 10_000;

#[derive(Deserialize)]
pub struct Source {
    /// A size, or any text that the command line reads.
    pub text: String,
    pub blank: Option<BlankName>,
    /// Whether it is meant for packing, so that a fault in its sections is a fault.
    pub packing: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BlankName {
    Hole,
    Cell,
}

impl Source {
    /// The puzzle, which has no pieces if the text is a bare board, and notes on how it was read.
    pub fn read(&self) -> Result<(Puzzle, Vec<String>)> {
        let text = self.text.trim();
        let is_size = text.starts_with(|c: char| c.is_ascii_digit())
            && text.contains(['x', 'X', '×'])
            && text.chars().all(|c| c.is_ascii_digit() || "xX×".contains(c));
        let (puzzle, notes) = match is_size {
            true => (Puzzle::new(Board::rectangle(text.parse::<Size>()?)), Vec::new()),
            false => self.read_picture()?,
        };
        let (rows, columns) = (puzzle.board().rows(), puzzle.board().columns());
        if rows * columns > MAX_SQUARES {
            return Err(Failure::TooLarge(format!(
                "the board spans {rows}x{columns} squares, and this page takes {MAX_SQUARES}"
            )));
        }
        Ok((puzzle, notes))
    }

    fn read_picture(&self) -> Result<(Puzzle, Vec<String>)> {
        let options = match self.blank {
            Some(BlankName::Hole) => ReadOptions::new().blank(Blank::Hole),
            Some(BlankName::Cell) => ReadOptions::new().blank(Blank::Cell),
            None => ReadOptions::new(),
        };
        let bytes = self.text.as_bytes();
        let notes = |summary, doubts| [vec![format!("Board: {summary}.")], doubts].concat();
        let as_puzzle = boardcut::read_puzzle(bytes, &options);
        let has_pieces = as_puzzle.as_ref().is_ok_and(|it| !it.puzzle.pieces().is_empty());
        if !self.packing
            && !has_pieces
            && let Ok(reading) = boardcut::read_board(bytes, &options)
        {
            return Ok((Puzzle::new(reading.board), notes(reading.summary, reading.doubts)));
        }
        let reading = as_puzzle?;
        Ok((reading.puzzle, notes(reading.summary, reading.doubts)))
    }

    pub fn describe(&self) -> Result<Value> {
        let (puzzle, notes) = self.read()?;
        Ok(json!({ "grid": grid(puzzle.board()), "notes": notes, "pieces": pieces(&puzzle)? }))
    }
}

/// Each square as `null`, an empty string for a cell, or its label.
pub fn grid(board: &Board) -> Value {
    let square = |r, c| board.contains(r, c).then(|| board.label(r, c).unwrap_or_default());
    let row = |r| Value::from_iter((0..board.columns()).map(|c| square(r, c)));
    (0..board.rows()).map(row).collect()
}

/// A picture of a puzzle's pieces, if it has any.
pub fn pieces(puzzle: &Puzzle) -> Result<Option<String>> {
    let pieces = puzzle.pieces();
    (!pieces.is_empty()).then(|| svg(pieces.iter().map(Figure::from))).transpose()
}

/// What the page's menus offer.
pub fn catalogue() -> Value {
    let dissections = Dudeney::ALL.iter().filter(|puzzle| puzzle.problem != Problem::Parity);
    json!({
        "sets": Value::from_iter(PieceSet::ALL.iter().map(|set| set.name())),
        "puzzles": Value::from_iter(dissections.map(|it| json!({ "number": it.number, "title": it.title }))),
    })
}
