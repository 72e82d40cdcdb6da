//! `boardcut check`

use std::path::PathBuf;

use boardcut::error::Result;
use boardcut::grid::Problem;
use boardcut::report::{self, CheckRequest, Status};
use clap::Args;

use crate::args::reading::BoardArgs;
use crate::args::rules::{PieceArgs, ShareArgs, TurningArgs};
use crate::args::values::{Switch, one_of, value};
use crate::console::Console;

const EXAMPLES: &str = "\
Examples:
  printf 'AAB\\nD.B\\nDCC\\n' | boardcut check -
  boardcut check answer.txt --board lions.txt --no-flip
  boardcut check pair.txt --board carpet.txt --target 10x10
  boardcut list quarters 7 | boardcut check -
  boardcut check answer.txt --as packing --board sentence.txt --no-flip
  boardcut unlike 8x8 --chequered | boardcut check -";

/// Check an answer that you have drawn or typed
///
/// It may be a split, a rearrangement, unlike pieces, a packing, or the closed lights of a window.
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
        value("rearrangement", "Two drawings in a row, with the same pieces"),
        value("unlike", "Pieces of which no two are alike"),
        value("packing", "The pieces of a puzzle, fitted into its board"),
        value("parity", "X for a closed light, with an even number open on every line"),
    ]))]
    kind: Option<Problem>,
    /// The board with its marks or colours, or for a packing the puzzle
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    /// For a rearrangement: the shape that the pieces make, with its colours
    #[arg(long, value_name = "FILE")]
    target: Option<PathBuf>,
    #[command(flatten)]
    shares: ShareArgs,
    /// For a rearrangement: the pieces must have one size and shape
    #[arg(long, switch())]
    congruent: Option<bool>,
    #[command(flatten)]
    turning: TurningArgs,
    /// For unlike pieces: colour the board like a chessboard
    #[arg(long, aliases = ["checkered", "checkerboard"], switch())]
    chequered: Option<bool>,
    /// For closed lights: count a single corner light as a diagonal too
    #[arg(long, switch())]
    corner_diagonals: Option<bool>,
    #[command(flatten)]
    pieces: PieceArgs,
    #[command(flatten)]
    reading: BoardArgs,
}

impl Check {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        console.outlasts_reader = true;
        let mut request = CheckRequest::default();
        request.kind = self.kind.or(self.target.as_ref().map(|_| Problem::Rearrangement));
        request.turning = self.turning.turning();
        (request.any_shape, request.sums) = (self.shares.any_shape, self.shares.sums);
        request.congruent = self.congruent;
        request.chequered = self.chequered;
        request.corner_diagonals = self.corner_diagonals;
        request.piece_set = self.pieces.piece_set();
        request.allow_empty = self.pieces.allow_empty;
        request.most = self.pieces.most;
        request.leave = self.pieces.leave();
        let board = self.board.as_deref();
        let answers = self.reading.answers(&self.drawing, board)?;
        let options = request.reading(&answers, self.reading.options());
        let source = board.map(|path| self.reading.source(path, &options, console)).transpose()?;
        let report = match &self.target {
            Some(path) => {
                let target = self.reading.target(path, source.as_ref(), console)?;
                report::check_between(
                    &answers,
                    [source.as_ref(), Some(&target)],
                    &request,
                    console,
                )?
            }
            None => report::check(&answers, source.as_ref(), &request, console)?,
        };
        console.conclude(&report)
    }
}
