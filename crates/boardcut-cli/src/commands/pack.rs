//! `boardcut pack`

use std::path::PathBuf;

use boardcut::error::Result;
use boardcut::grid::{Grid, PieceSet};
use boardcut::report::{self, Audience, Status};
use clap::Args;

use crate::args::reading::BoardArgs;
use crate::args::rules::{PieceArgs, RotationArgs, SlidingArgs};
use crate::args::solving::SolveArgs;
use crate::args::values::value;
use crate::console::Console;

const EXAMPLES: &str = "\
A puzzle file:
  board            or 'board 6x10'; letters are colours that must match
  ####
  ####

  piece L x2       x2 two copies, x0..1 optional, x* any number
  #..
  ###

  Also: 'pieces pentominoes'; 'empty x4' for cells left empty; and 'placed', above a picture of
  the board with the names of the pieces that are there from the start.

Examples:
  boardcut pack 6x10 --piece-set pentominoes --count
  boardcut pack 8x8 --piece-set pentominoes --allow-empty --limit 4 -o four.svg
  boardcut pack puzzles/calendar.txt --leave Oct,6
  boardcut pack puzzles/calendar.txt --leave Jan..Dec,1..31 --by empty
  boardcut pack 7x7 --piece-set pentominoes --most --limit 1
  boardcut dudeney 294 --save sentence.txt && boardcut pack sentence.txt --no-flip";

/// Fit given pieces into a board
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Pack {
    /// A file, - for standard input, or with --piece-set a size such as 6x10
    puzzle: PathBuf,
    #[command(flatten)]
    pieces: PieceArgs,
    /// Count the packings in a table
    #[arg(long, value_name = "WHAT", conflicts_with_all = ["limit", "output"], value_parser = [
        value("empty", "A row for each set of cells that stays empty, such as each date"),
    ])]
    by: Option<String>,
    #[command(flatten)]
    turning: SlidingArgs,
    #[command(flatten)]
    convention: RotationArgs,
    #[command(flatten)]
    solving: SolveArgs,
    #[command(flatten)]
    reading: BoardArgs,
}

impl Pack {
    pub fn run(mut self, console: &mut Console) -> Result<Status> {
        let control = &self.solving.limits.start()?;
        let rules = self.pieces.rules(self.turning.rules())?;
        self.reading.grid = self
            .reading
            .grid
            .or(rules.piece_set.map(PieceSet::grid).filter(|&it| it != Grid::Square));
        let mut source = self.reading.source(&self.puzzle, true, console)?;
        source.puzzle = self.pieces.apply(source.puzzle)?;
        if self.solving.gallery.chequered && !source.puzzle.board().has_labels() {
            console.notice("--chequered only shades the picture; for colours that must match, type the board in w and b.")?;
        }
        self.solving.count |= self.by.is_some();
        let mut query = self.solving.query(rules, console)?;
        query.is_by_empty = self.by.is_some();
        self.convention.apply(&mut query);
        let report = report::pack(&source, &query, control, console)?;
        console.conclude(&report)
    }
}
