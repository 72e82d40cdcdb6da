//! `boardcut pack`

use std::path::PathBuf;

use boardcut::error::Result;
use boardcut::report::{self, PackRequest, Status};
use clap::Args;

use crate::args::reading::BoardArgs;
use crate::args::rules::{PieceArgs, RotationArgs, TurningArgs};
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
    turning: TurningArgs,
    #[command(flatten)]
    convention: RotationArgs,
    #[command(flatten)]
    solving: SolveArgs,
    #[command(flatten)]
    reading: BoardArgs,
}

impl Pack {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let control = &self.solving.limits.start()?;
        let mut request = PackRequest::default();
        request.piece_set = self.pieces.piece_set();
        request.allow_empty = self.pieces.allow_empty;
        request.most = self.pieces.most;
        request.leave = self.pieces.leave();
        request.by_empty = self.by.is_some();
        request.turning = self.turning.turning();
        request.convention = self.convention.or(self.solving.convention());
        request.count = self.solving.count;
        let options = request.reading(self.reading.options());
        let source = self.reading.source(&self.puzzle, &options, console)?;
        let has_colours = source.puzzle.board().has_labels() && request.leave.is_none();
        if self.solving.gallery.chequered == Some(true) && !has_colours {
            console.notice("--chequered only shades the picture; for colours that must match, type the board in w and b.")?;
        }
        if !request.by_empty {
            (request.limit, request.count_rest) = self.solving.open(console)?;
        }
        let report = report::pack(&source, &request, control, console)?;
        console.conclude(&report)
    }
}
