//! `boardcut draw`

use std::path::PathBuf;

use boardcut::error::Result;
use boardcut::grid::Problem;
use boardcut::report::{self, Status};
use clap::Args;

use crate::args::drawing::GalleryArgs;
use crate::args::reading::{self, BoardArgs};
use crate::console::Console;

const EXAMPLES: &str = "\
Examples:
  boardcut draw answer.txt -o answer.svg
  boardcut draw answer.txt --board lions.txt --title 'Lions and Crowns' -o answer.png
  boardcut draw --board lions.txt -o puzzle.pdf
  boardcut draw --board 8x8 --chequered -o chessboard.svg";

/// Draw dissections, or an unsolved board
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Draw {
    /// A file of drawings in letters or walls, or - for standard input
    #[arg(required_unless_present = "board")]
    drawing: Option<PathBuf>,
    /// Show this board's marks; with no drawing, show the unsolved board or puzzle
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
    /// Draw only the first N
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    #[command(flatten)]
    gallery: GalleryArgs,
    #[command(flatten)]
    reading: BoardArgs,
}

impl Draw {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let board = self.board.as_deref();
        let answers = self.drawing.map(|path| reading::answers(&path, board)).transpose()?;
        let header = answers.as_ref().and_then(|answers| answers.header());
        let is_packing = header.is_some_and(|header| header.problem == Problem::Packing);
        let source =
            board.map(|path| self.reading.source(path, is_packing, console)).transpose()?;
        let answers = answers.map(|answers| self.reading.settle(answers, source.as_ref()));
        self.gallery.open(false, console)?;
        let limit = self.limit.map_or(usize::MAX, |limit| limit as usize);
        let report = report::draw(answers.as_ref(), source.as_ref(), limit, console)?;
        console.conclude(&report)
    }
}
