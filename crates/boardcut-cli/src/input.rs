//! Boards, puzzles and drawings from files, standard input, or a size.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use boardcut::{
    Blank, Board, Drawings, Header, PieceSet, Puzzle, ReadOptions, Reading, Size, Windows,
};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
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

#[derive(Args)]
pub struct PieceArgs {
    /// Add one of each piece of a built-in set
    #[arg(long, value_name = "SET", ignore_case = true, value_parser = piece_sets())]
    pub piece_set: Option<PieceSet>,
    /// Let any cells stay empty
    #[arg(long)]
    pub allow_empty: bool,
}

fn piece_sets() -> impl TypedValueParser<Value = PieceSet> {
    let names = PieceSet::ALL.iter().map(|set| PossibleValue::new(set.name()));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<PieceSet>())
}

pub struct NamedPuzzle {
    pub puzzle: Puzzle,
    pub title: Option<String>,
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

/// The text of some drawings, which is read by what its header says that they are.
pub struct Answers {
    name: String,
    bytes: Vec<u8>,
    pub header: Option<Header>,
}

impl Answers {
    pub fn read(path: &Path, board: Option<&Path>) -> Result<Self> {
        if is_standard_input(path) && board.is_some_and(is_standard_input) {
            return Err(Failure::bad_request(
                "the board and the drawing cannot both be standard input; put one in a file",
            ));
        }
        let bytes = bytes(path, Drawings::MAX_BYTES)?;
        let header = boardcut::read_header(&bytes).map_err(about(path))?;
        Ok(Answers { name: name(path), bytes, header })
    }

    pub fn drawings(&self) -> Result<Drawings> {
        boardcut::read_drawings(&self.bytes).map_err(|error| Failure::from(error).about(&self.name))
    }

    pub fn windows(&self) -> Result<Windows> {
        boardcut::read_lights(&self.bytes).map_err(|error| Failure::from(error).about(&self.name))
    }
}

fn about(path: &Path) -> impl Fn(boardcut::Error) -> Failure {
    move |error| Failure::from(error).about(name(path))
}

/// A size such as `8x8` is a full rectangle, unless a file has that name.
fn rectangle(path: &Path) -> Result<Option<Board>> {
    let is_size = |text: &&str| {
        text.starts_with(|c: char| c.is_ascii_digit())
            && text.chars().all(|c| c.is_ascii_digit() || "xX×".contains(c))
    };
    let size = path.to_str().filter(is_size).filter(|_| !path.exists()).map(str::parse::<Size>);
    Ok(size.transpose().map_err(about(path))?.map(Board::rectangle))
}

fn announce(summary: String, doubts: &[String], console: &mut Console) -> Result<()> {
    console.notice(format!("Board: {summary}."))?;
    doubts.iter().try_for_each(|doubt| console.notice(doubt))
}

impl PieceArgs {
    /// Adds what the flags give to a puzzle.
    pub fn complete(&self, mut puzzle: Puzzle) -> Result<Puzzle> {
        if let Some(set) = self.piece_set {
            puzzle =
                puzzle.with_set(set).map_err(|error| Failure::from(error).about("--piece-set"))?;
        }
        Ok(if self.allow_empty { puzzle.allow_empty() } else { puzzle })
    }
}

impl BoardArgs {
    pub fn read(&self, path: &Path, console: &mut Console) -> Result<NamedBoard> {
        let NamedPuzzle { puzzle, title } = self.read_either(path, false, console)?;
        if !puzzle.pieces().is_empty() {
            return Err(Failure::bad_request(format!(
                "{}: this is a packing puzzle, not a bare board; it is for pack, or check --as packing",
                name(path)
            )));
        }
        Ok(NamedBoard { board: puzzle.board().clone(), title })
    }

    /// A puzzle or a bare board. Unless it `is_packing`, a text with no pieces is read as a board
    /// even if its title is the word "board".
    pub fn read_either(
        &self,
        path: &Path,
        is_packing: bool,
        console: &mut Console,
    ) -> Result<NamedPuzzle> {
        let (mut puzzle, title) = match rectangle(path)? {
            Some(board) => (Puzzle::new(board), None),
            None => {
                let (bytes, options) = (bytes(path, Reading::MAX_BYTES)?, self.options());
                let as_puzzle = boardcut::read_puzzle(&bytes, &options);
                let is_puzzle = is_packing
                    || as_puzzle.as_ref().is_ok_and(|reading| !reading.puzzle.pieces().is_empty());
                match (!is_puzzle).then(|| boardcut::read_board(&bytes, &options)) {
                    Some(as_board) if as_board.is_ok() || as_puzzle.is_ok() => {
                        let reading = as_board.map_err(about(path))?;
                        announce(reading.summary, &reading.doubts, console)?;
                        (Puzzle::new(reading.board), reading.title)
                    }
                    _ => {
                        let reading = as_puzzle.map_err(about(path))?;
                        announce(reading.summary, &reading.doubts, console)?;
                        (reading.puzzle, reading.title)
                    }
                }
            }
        };
        if self.remove_centre {
            puzzle = puzzle.without_centre().map_err(about(path))?;
        }
        Ok(NamedPuzzle { puzzle, title })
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
