//! `boardcut unlike`

use std::path::PathBuf;

use boardcut::error::Result;
use boardcut::report::{self, Status, UnlikeRequest};
use clap::Args;

use crate::args::drawing::{GalleryArgs, WorksheetArgs};
use crate::args::limits::Limits;
use crate::args::reading::BoardArgs;
use crate::args::rules::TurningArgs;
use crate::args::values::at_least;
use crate::console::Console;

const EXAMPLES: &str = "\
Examples:
  boardcut unlike 8x8 --chequered --no-flip      Dudeney's Chinese Chessboard
  boardcut unlike 14x14 -o 38.svg
  boardcut unlike shape.txt --max-piece-size 5";

/// Cut a board into the most pieces, no two alike
///
/// Two pieces of one shape are unlike if their colours differ. The colours are the letters on the
/// board, or with --chequered those of a chessboard. It shows two answers: one whose largest piece
/// is as large as it can be, and one where it is as small.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("chequered", |flag| flag.help("Colour the board like a chessboard")))]
pub struct Unlike {
    /// A file, - for standard input, or a size such as 8x8
    board: PathBuf,
    #[command(flatten)]
    turning: TurningArgs,
    /// Allow no piece to have more cells than this
    #[arg(long, value_name = "N", value_parser = at_least(1))]
    max_piece_size: Option<usize>,
    /// Search N times as long before leaving a question open
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    effort: u32,
    /// With 1, stop at the first dissection into the most pieces
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    #[command(flatten)]
    reading: BoardArgs,
    #[command(flatten)]
    gallery: GalleryArgs,
    #[command(flatten)]
    worksheet: WorksheetArgs,
    #[command(flatten)]
    limits: Limits,
}

impl Unlike {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let control = &self.limits.start()?;
        let source = self.reading.board(&self.board, console)?;
        let mut request = UnlikeRequest::default();
        request.turning = self.turning.turning();
        request.chequered = self.gallery.chequered;
        request.max_piece_size = self.max_piece_size;
        request.effort = Some(self.effort);
        request.limit = self.limit;
        self.gallery.open(self.worksheet.worksheet, console)?;
        let report = report::unlike(&source, &request, control, console)?;
        console.conclude(&report)
    }
}
