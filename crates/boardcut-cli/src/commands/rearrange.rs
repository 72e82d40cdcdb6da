//! `boardcut rearrange`

use std::path::PathBuf;

use boardcut::error::Result;
use boardcut::report::{self, RearrangeRequest, Status};
use clap::Args;

use crate::args::reading::BoardArgs;
use crate::args::rules::{RotationArgs, TurningArgs};
use crate::args::solving::SolveArgs;
use crate::args::values::{Switch, at_least};
use crate::console::Console;
use crate::exit::bad_request;

const EXAMPLES: &str = "\
Examples:
  boardcut rearrange 9x16 12x12
  boardcut rearrange puzzles/carpet.txt 10x10 -o carpet.svg
  boardcut rearrange puzzles/dudeney-175.txt 13x13 --limit 1
  boardcut rearrange 5x12 6x10 --pieces 3 --count
  boardcut rearrange 3x8 4x6 --congruent | boardcut check -";

/// Cut one shape into the fewest pieces that make another
///
/// Either shape may be in several parts. If both have letters, those are colours that must match.
/// A solution is a cut of the board, and counts once however its pieces fill the target.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Rearrange {
    /// The shape to cut: a file, - for standard input, or a size such as 4x9
    board: PathBuf,
    /// The shape to make, in any of the same ways
    target: PathBuf,
    /// The number of pieces [default: as the file's header says, or the fewest]
    #[arg(long, short = 'k', value_name = "K", value_parser = at_least(1))]
    pieces: Option<usize>,
    /// The pieces must have one size and shape
    #[arg(long, switch())]
    congruent: Option<bool>,
    #[command(flatten)]
    turning: TurningArgs,
    #[command(flatten)]
    convention: RotationArgs,
    #[command(flatten)]
    reading: BoardArgs,
    #[command(flatten, next_help_heading = None)]
    solving: SolveArgs,
}

impl Rearrange {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        if self.solving.gallery.chequered == Some(true) {
            return Err(bad_request(
                "--chequered would shade the picture, and the pieces would not match it; type the colours of both shapes as b and w",
            ));
        }
        let control = &self.solving.limits.start()?;
        let [board, target] = self.reading.pair([&self.board, &self.target], console)?;
        let mut request = RearrangeRequest::default();
        request.pieces = self.pieces;
        request.congruent = self.congruent;
        request.turning = self.turning.turning();
        request.convention = self.convention.or(self.solving.convention());
        request.count = self.solving.count;
        (request.limit, request.count_rest) = self.solving.open(console)?;
        let report = report::rearrange(&board, &target, &request, control, console)?;
        console.conclude(&report)
    }
}
