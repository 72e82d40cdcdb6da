//! `boardcut draw`

use std::path::PathBuf;

use boardcut::error::Result;
use boardcut::report::{self, DrawRequest, Status};
use clap::Args;

use crate::args::drawing::GalleryArgs;
use crate::args::reading::BoardArgs;
use crate::args::values::at_least;
use crate::console::Console;

const EXAMPLES: &str = "\
Examples:
  boardcut draw answer.txt -o answer.svg
  boardcut draw answer.txt --board lions.txt --title 'Lions and Crowns' -o answer.png
  boardcut draw --board lions.txt -o puzzle.pdf
  boardcut draw --board 8x8 --chequered -o chessboard.svg";

/// Draw an answer, or an unsolved board, as a picture
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Draw {
    /// A file of drawings in letters or walls, or - for standard input
    #[arg(required_unless_present = "board")]
    drawing: Option<PathBuf>,
    /// Show this board's marks; with no drawing, show the unsolved board or puzzle
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    /// For rearrangements: show the colours of this target
    #[arg(long, value_name = "FILE", requires = "drawing")]
    target: Option<PathBuf>,
    /// Draw only the first N
    #[arg(long, value_name = "N", value_parser = at_least(1))]
    limit: Option<usize>,
    #[command(flatten)]
    gallery: GalleryArgs,
    #[command(flatten)]
    reading: BoardArgs,
}

impl Draw {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let mut request = DrawRequest::default();
        request.limit = self.limit;
        let board = self.board.as_deref();
        let answers = self.drawing.map(|path| self.reading.answers(&path, board)).transpose()?;
        let options = request.reading(answers.as_ref(), self.reading.options());
        let source = board.map(|path| self.reading.source(path, &options, console)).transpose()?;
        let target = self.target.map(|path| self.reading.target(&path, source.as_ref(), console));
        let target = target.transpose()?;
        self.gallery.open(false, console)?.prompt = 0;
        let report = match answers.as_ref().filter(|_| target.is_some()) {
            Some(pairs) => {
                report::draw_between(pairs, [source.as_ref(), target.as_ref()], &request, console)?
            }
            None => report::draw(answers.as_ref(), source.as_ref(), &request, console)?,
        };
        console.conclude(&report)
    }
}
