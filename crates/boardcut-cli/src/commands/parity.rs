//! `boardcut parity`

use std::path::PathBuf;

use boardcut::error::Result;
use boardcut::report::{self, ParityRequest, Status};
use clap::Args;

use crate::args::reading::BoardArgs;
use crate::args::solving::SolveArgs;
use crate::args::values::Switch;
use crate::console::Console;

const EXAMPLES: &str = "\
Examples:
  boardcut parity 8x8                     Dudeney's Abbot's Window
  boardcut parity 8x8 --corner-diagonals -o windows.svg
  boardcut parity 10x10 --count";

/// Close the fewest panes of a window so that every line has an even number open
///
/// Dudeney calls the panes lights. The lines are the rows, the columns and all the diagonals.
/// In the answer, X is a closed light.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Parity {
    /// A file, - for standard input, or a size such as 8x8
    board: PathBuf,
    /// Count a single corner light as a diagonal too
    #[arg(long, switch())]
    corner_diagonals: Option<bool>,
    #[command(flatten)]
    solving: SolveArgs,
    #[command(flatten)]
    reading: BoardArgs,
}

impl Parity {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let control = &self.solving.limits.start()?;
        let source = self.reading.board(&self.board, console)?;
        let mut request = ParityRequest::default();
        request.corner_diagonals = self.corner_diagonals;
        request.convention = self.solving.convention();
        request.count = self.solving.count;
        (request.limit, request.count_rest) = self.solving.open(console)?;
        let report = report::parity(&source, &request, control, console)?;
        console.conclude(&report)
    }
}
