//! Boards and drawings from files, standard input, or a size.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use boardcut::{Blank, Board, Drawings, ReadOptions, Reading, Size};
use clap::{Args, ValueEnum};

use crate::console::Console;
use crate::failure::{Failure, Result};

#[derive(Args)]
#[command(next_help_heading = "Reading a board")]
pub struct BoardArgs {
    /// What a dot, zero or empty field is [default: as the picture suggests]
    #[arg(long, value_enum, value_name = "MEANING")]
    blank: Option<BlankName>,
    /// The symbol for an unmarked cell [default: as the picture suggests]
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    cell: Option<String>,
    /// The characters in one cell [default: as the picture suggests]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8))]
    cell_width: Option<u8>,
    /// Remove the central square
    #[arg(long, alias = "remove-center")]
    remove_centre: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum BlankName {
    /// No cell
    Hole,
    /// An unmarked cell
    Cell,
}

pub struct NamedBoard {
    pub board: Board,
    pub title: Option<String>,
}

pub fn is_standard_input(path: &Path) -> bool {
    path == "-"
}

pub fn name(path: &Path) -> String {
    if is_standard_input(path) { "standard input".into() } else { path.display().to_string() }
}

/// Reads one byte past `limit`, so that the library can refuse an endless file.
pub fn bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let source: io::Result<Box<dyn Read>> = match is_standard_input(path) {
        true => Ok(Box::new(io::stdin())),
        false => File::open(path).map(|file| Box::new(file) as _),
    };
    match source.and_then(|source| source.take(limit as u64 + 1).read_to_end(&mut bytes)) {
        Ok(_) => Ok(bytes),
        Err(error) => Err(Failure::bad_request(format!("cannot read {}: {error}", name(path)))),
    }
}

pub fn drawings(path: &Path) -> Result<Drawings> {
    boardcut::read_drawings(&bytes(path, Drawings::MAX_BYTES)?)
        .map_err(|error| Failure::from(error).about(name(path)))
}

impl BoardArgs {
    /// A size such as `8x8` is a full rectangle, unless a file has that name.
    pub fn read(&self, path: &Path, console: &mut Console) -> Result<NamedBoard> {
        let about = |error| Failure::from(error).about(name(path));
        let is_size = |text: &&str| {
            text.starts_with(|c: char| c.is_ascii_digit())
                && text.chars().all(|c| c.is_ascii_digit() || "xX×".contains(c))
        };
        let (board, title) = match path.to_str().filter(is_size).filter(|_| !path.exists()) {
            Some(size) => (Board::rectangle(size.parse::<Size>().map_err(about)?), None),
            None => {
                let reading =
                    boardcut::read_board(&bytes(path, Reading::MAX_BYTES)?, &self.options())
                        .map_err(about)?;
                console.notice(format!("Board: {}.", reading.summary))?;
                reading.doubts.iter().try_for_each(|doubt| console.notice(doubt))?;
                (reading.board, reading.title)
            }
        };
        Ok(NamedBoard {
            board: if self.remove_centre { board.without_centre().map_err(about)? } else { board },
            title,
        })
    }

    /// The board of `--board`, beside a drawing.
    pub fn read_beside(
        &self,
        board: Option<&Path>,
        drawing: Option<&Path>,
        console: &mut Console,
    ) -> Result<Option<NamedBoard>> {
        if board.is_some_and(is_standard_input) && drawing.is_some_and(is_standard_input) {
            return Err(Failure::bad_request(
                "the board and the drawing cannot both be standard input; put one in a file",
            ));
        }
        board.map(|path| self.read(path, console)).transpose()
    }

    fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::new();
        if let Some(blank) = self.blank {
            options = options.blank(if matches!(blank, BlankName::Hole) {
                Blank::Hole
            } else {
                Blank::Cell
            });
        }
        if let Some(cell) = &self.cell {
            options = options.cell(cell);
        }
        if let Some(width) = self.cell_width {
            options = options.cell_width(width.into());
        }
        options
    }
}
