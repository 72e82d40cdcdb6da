//! `boardcut draw`

use std::path::PathBuf;

use boardcut::Figure;
use clap::Args;
use serde_json::json;

use crate::console::Console;
use crate::failure::{Failure, Result, Status};
use crate::gallery::{Exhibit, GalleryArgs};
use crate::input::{self, BoardArgs};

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
    /// Show this board's marks; with no drawing, show the board alone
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
        let board =
            self.reading.read_beside(self.board.as_deref(), self.drawing.as_deref(), console)?;
        let drawings = self.drawing.as_deref().map(input::drawings).transpose()?;
        let titles = [
            drawings.as_ref().and_then(|d| d.title.as_deref()),
            board.as_ref().and_then(|b| b.title.as_deref()),
        ];
        let mut gallery =
            self.gallery.open(titles.into_iter().flatten().next().unwrap_or_default(), console)?;
        let board = board.map(|named| named.board);

        let drawings = drawings.map(|drawings| drawings.all).unwrap_or_default();
        let mut exhibits = Vec::new();
        for drawing in drawings.iter().take(self.limit.map_or(usize::MAX, |limit| limit as usize)) {
            let mut figure = Figure::from(drawing.dissection.clone());
            if let Some(board) = &board {
                figure = figure.on(board).map_err(|error| {
                    Failure::from(error).about(format!("line {}", drawing.line))
                })?;
            }
            // A lone figure needs no number.
            let caption = drawing.caption.clone().or((drawings.len() == 1).then(String::new));
            exhibits.push(Exhibit {
                figure,
                dissection: Some(&drawing.dissection),
                caption,
                details: None,
            });
        }
        if let Some(board) = board.filter(|_| drawings.is_empty()) {
            exhibits.push(Exhibit {
                figure: board.into(),
                dissection: None,
                caption: Some(String::new()),
                details: None,
            });
        }
        exhibits.into_iter().try_for_each(|exhibit| gallery.show(exhibit, console))?;
        let fields = json!({ "figures": gallery.shown });
        gallery.close(fields, console)?;
        Ok(Status::Answered)
    }
}
