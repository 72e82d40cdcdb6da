//! `boardcut draw`

use std::path::PathBuf;

use boardcut::{Drawings, Figure, Header, Problem, Puzzle};
use clap::Args;
use serde_json::json;

use crate::console::Console;
use crate::failure::{Failure, Result, Status};
use crate::gallery::{Exhibit, Gallery, GalleryArgs, statement};
use crate::input::{Answers, BoardArgs};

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
        let answers = self
            .drawing
            .as_deref()
            .map(|path| Answers::read(path, self.board.as_deref()))
            .transpose()?;
        let header = answers.as_ref().and_then(|answers| answers.header);
        let problem = header.unwrap_or_default().problem;
        let read = |path| self.reading.read_either(path, problem == Problem::Packing, console);
        let named = self.board.as_deref().map(read).transpose()?;
        let (puzzle, title) = named.map_or((None, None), |named| (Some(named.puzzle), named.title));
        let open = |own: &Option<String>, console: &Console| {
            let mut gallery = self
                .gallery
                .open(own.as_deref().or(title.as_deref()).unwrap_or_default(), console)?;
            header.inspect(|&header| gallery.declare(header));
            Ok::<_, Failure>(gallery)
        };
        let limit = self.limit.map_or(usize::MAX, |limit| limit as usize);
        let mut gallery;
        match answers {
            Some(answers) if problem == Problem::Parity => {
                let windows = answers.windows()?;
                gallery = open(&windows.title, console)?;
                for (_, lights) in windows.all.iter().take(limit) {
                    gallery.show_lights(
                        lights,
                        (windows.all.len() == 1).then(String::new),
                        None,
                        console,
                    )?;
                }
            }
            Some(answers) => {
                let drawings = answers.drawings()?;
                gallery = open(&drawings.title, console)?;
                show(&drawings, limit, puzzle.as_ref(), header, &mut gallery, console)?;
            }
            None => {
                gallery = open(&None, console)?;
                for (figure, caption) in puzzle.iter().flat_map(statement::parts) {
                    gallery.show(
                        Exhibit { figure, dissection: None, caption: Some(caption), details: None },
                        console,
                    )?;
                }
            }
        }
        let fields = json!({ "figures": gallery.shown });
        gallery.close(fields, console)?;
        Ok(Status::Answered)
    }
}

fn show(
    drawings: &Drawings,
    limit: usize,
    puzzle: Option<&Puzzle>,
    header: Option<Header>,
    gallery: &mut Gallery,
    console: &mut Console,
) -> Result<()> {
    let is_packing = header.is_some_and(|header| header.problem == Problem::Packing);
    let mut exhibits = Vec::new();
    for drawing in drawings.all.iter().take(limit) {
        let figure = match puzzle {
            Some(puzzle) if is_packing || !puzzle.pieces().is_empty() => {
                Figure::from(drawing.over(puzzle.board())).within(puzzle.board())
            }
            Some(puzzle) => Figure::from(drawing.dissection.clone()).on(puzzle.board()),
            None => Ok(Figure::from(drawing.dissection.clone())),
        };
        let figure =
            figure.map_err(|error| Failure::from(error).about(format!("line {}", drawing.line)))?;
        // A lone figure needs no number.
        let caption = drawing.caption.clone().or((drawings.all.len() == 1).then(String::new));
        exhibits.push(Exhibit {
            figure,
            dissection: Some(&drawing.dissection),
            caption,
            details: None,
        });
    }
    exhibits.into_iter().try_for_each(|exhibit| gallery.show(exhibit, console))
}
