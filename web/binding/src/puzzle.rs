//! A board or a packing puzzle, as the address holds it and as the page shows it.

use boardcut::dudeney::Dudeney;
use boardcut::grid::{Board, Grid, PieceSet, Problem, Puzzle};
use boardcut::read::{self, Blank, ReadOptions};
use serde::{Deserialize, Serialize};

use crate::screen::{self, svg};
use crate::{Failure, Result};

/// A larger board would make pictures too heavy for a page.
const MAX_SQUARES: usize = 10_000;

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Source {
    /// A size, or any text that the command line reads.
    text: String,
    blank: Option<Blank>,
    /// Whether it is meant for packing, so that a fault in its sections is a fault.
    packing: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Diagram {
    /// Each square is `null`, an empty string for a cell, or its label.
    grid: Vec<Vec<Option<String>>>,
    /// A picture of the pieces to fit, if they are given.
    given: Option<String>,
    /// How it was read.
    notes: Vec<String>,
}

/// What the page's menus offer.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Catalogue {
    sets: Vec<&'static str>,
    /// The number and title of each.
    puzzles: Vec<(u32, &'static str)>,
}

impl Source {
    pub fn read(&self) -> Result<read::Source> {
        let options = self.blank.into_iter().fold(ReadOptions::new(), ReadOptions::blank);
        let source = read::Source::typed(&self.text, &options.packing(self.packing))?;
        if source.puzzle.board().grid() != Grid::Square {
            return Err(Failure::Bad(
                "this page takes boards of squares, and the command takes other grids too".into(),
            ));
        }
        let (rows, columns) = (source.puzzle.board().rows(), source.puzzle.board().columns());
        if rows * columns > MAX_SQUARES {
            return Err(Failure::TooLarge(format!(
                "the board spans {rows}x{columns} squares, and this page takes {MAX_SQUARES}"
            )));
        }
        Ok(source)
    }
}

impl Diagram {
    pub fn new(read::Source { puzzle, notes, .. }: &read::Source) -> Result<Self> {
        let notes = notes.iter().map(|note| note.worded(screen::word)).collect();
        Ok(Diagram { grid: grid(puzzle.board()), given: given(puzzle)?, notes })
    }
}

fn grid(board: &Board) -> Vec<Vec<Option<String>>> {
    let square = |r, c| board.contains(r, c).then(|| board.label(r, c).unwrap_or_default().into());
    (0..board.rows()).map(|r| (0..board.columns()).map(|c| square(r, c)).collect()).collect()
}

fn given(puzzle: &Puzzle) -> Result<Option<String>> {
    let pieces = puzzle.pieces();
    Ok((!pieces.is_empty()).then(|| svg(pieces.iter().map(Into::into))).transpose()?)
}

pub fn catalogue() -> Catalogue {
    let dissections = Dudeney::ALL.iter().filter(|puzzle| puzzle.problem != Problem::Parity);
    Catalogue {
        sets: PieceSet::ALL
            .iter()
            .filter(|set| set.grid() == Grid::Square)
            .map(|set| set.name())
            .collect(),
        puzzles: dissections.map(|it| (it.number, it.title)).collect(),
    }
}
