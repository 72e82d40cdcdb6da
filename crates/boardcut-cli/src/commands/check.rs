//! `boardcut check`

use std::path::PathBuf;

use boardcut::error::Result;
use boardcut::grid::Problem;
use boardcut::report::{self, Status};
use clap::Args;

use crate::args::reading::{self, BoardArgs};
use crate::args::rules::{PieceArgs, SlidingArgs};
use crate::args::values::{one_of, value};
use crate::console::Console;
use crate::exit::bad_request;

const EXAMPLES: &str = "\
Examples:
  printf 'AAB\\nD.B\\nDCC\\n' | boardcut check -
  boardcut check answer.txt --board lions.txt --no-flip
  boardcut list quarters 7 | boardcut check -
  boardcut check answer.txt --as packing --board sentence.txt --no-flip
  boardcut unlike 8x8 --chequered | boardcut check -";

/// Check a drawing: congruent or unlike pieces, a packing, or closed lights
///
/// A drawing has one letter for each piece, or walls between them. Blank lines separate several.
/// The header that a solver prints gives the kind and the rules.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    /// A file, or - for standard input
    drawing: PathBuf,
    /// What the drawing should be [default: as its header says, or congruent]
    #[arg(long = "as", value_name = "KIND", value_parser = one_of::<Problem>([
        value("congruent", "Pieces of one size and shape"),
        value("unlike", "Pieces of which no two are alike"),
        value("packing", "The pieces of a puzzle, fitted into its board"),
        value("parity", "X for a closed light, with an even number open on every line"),
    ]))]
    kind: Option<Problem>,
    /// The board with its marks or colours, or for a packing the puzzle
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    #[command(flatten)]
    turning: SlidingArgs,
    /// For unlike pieces: colour the board like a chessboard
    #[arg(long, aliases = ["checkered", "checkerboard"])]
    chequered: bool,
    /// For closed lights: a corner light alone is a diagonal too
    #[arg(long)]
    corner_diagonals: bool,
    #[command(flatten)]
    pieces: PieceArgs,
    /// Accepted for the sake of scripts: checking needs only one
    #[arg(long, value_name = "N", hide = true)]
    threads: Option<u16>,
    #[command(flatten)]
    reading: BoardArgs,
}

impl Check {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        console.outlasts_reader = true;
        let answers = reading::answers(&self.drawing, self.board.as_deref())?;
        let mut given = self.pieces.rules(self.turning.rules())?;
        (given.is_chequered, given.has_corner_diagonals) = (self.chequered, self.corner_diagonals);
        let rules = report::rules_to_check(&answers, self.kind, given, self.pieces.leaves_cells())?;
        let source = self.board.as_deref().map(|path| match rules.problem {
            Problem::Packing => self.reading.source(path, true, console),
            _ => self.reading.board(path, console),
        });
        let source = source.transpose()?;
        let rules = source.iter().fold(rules, |rules, source| source.rules(rules));
        let answers = self.reading.settle(answers, source.as_ref());
        if self.pieces.leaves_cells() && source.is_none() {
            return Err(bad_request("--leave names cells of the puzzle; give that with --board"));
        }
        let puzzle = source.map(|source| self.pieces.apply(source.puzzle)).transpose()?;
        let report = report::check(&answers, puzzle.as_ref(), rules, console)?;
        console.conclude(&report)
    }
}
