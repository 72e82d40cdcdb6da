//! `boardcut design`

use std::path::PathBuf;

use boardcut::error::Result;
use boardcut::report::{self, DesignRequest, Status};
use boardcut::solve::Difficulty;
use clap::Args;

use crate::args::drawing::{GalleryArgs, WorksheetArgs};
use crate::args::limits::Limits;
use crate::args::reading::BoardArgs;
use crate::args::rules::TurningArgs;
use crate::args::values::{at_least, one_of};
use crate::console::Console;

const EXAMPLES: &str = "\
Examples:
  boardcut design 6x6 --pieces 4 --marks LC              a new Lions and Crowns
  boardcut design 8x8 --pieces 4 --difficulty hard > puzzle.txt
  boardcut design --cells 24 --pieces 3                  invent the outline, with no marks
  boardcut design --cells 32 --pieces 4 --marks ★●       invent the outline, and mark it
  boardcut design cat.txt --pieces 2 --adjust 4          change up to 4 cells of your own
  boardcut design 6x6 --pieces 4 --answer mine.txt       make this dissection the answer
  boardcut design 6x6 --pieces 4 --marks ★● --puzzles 4 --worksheet -o class.pdf";

/// Make a new puzzle that has just one answer
///
/// It places marks on your board, or invents an outline that needs none.
/// A complete search proves each puzzle before it is shown. It runs on one thread, so that a seed
/// always gives the same puzzle.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Design {
    /// A file, - for standard input, or a size such as 8x8
    #[arg(required_unless_present = "cells")]
    board: Option<PathBuf>,
    /// The number of pieces [default: as the file's header says]
    #[arg(long, short = 'k', value_name = "K", value_parser = at_least(2))]
    pieces: Option<usize>,
    /// A letter or symbol for each mark that a piece holds: LC, LLC or ★● [default: as few as it can]
    #[arg(long, value_name = "LETTERS")]
    marks: Option<String>,
    /// Choose the marks from ★, ●, ▲ and other symbols, in place of letters, unless --marks names them
    #[arg(long)]
    symbols: bool,
    /// How much work it should be to solve [default: any]
    #[arg(long, value_name = "GRADE", value_parser = one_of::<Difficulty>(["easy", "medium", "hard"]))]
    difficulty: Option<Difficulty>,
    /// Invent an outline of so many cells, in place of a board
    #[arg(long, value_name = "N", conflicts_with_all = ["board", "answer", "adjust", "subdivide", "diagonals", "remove_centre"])]
    cells: Option<usize>,
    /// Add no marks, but add or remove up to so many cells
    #[arg(long, value_name = "N", conflicts_with_all = ["marks", "answer"])]
    adjust: Option<usize>,
    /// The same seed gives the same puzzles [default: a new one, which is reported]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many different puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=500))]
    puzzles: u16,
    /// A drawing of the dissection that should be the answer
    #[arg(long, value_name = "DRAWING")]
    answer: Option<PathBuf>,
    #[command(flatten)]
    turning: TurningArgs,
    #[command(flatten)]
    reading: BoardArgs,
    #[command(flatten)]
    gallery: GalleryArgs,
    #[command(flatten)]
    worksheet: WorksheetArgs,
    #[command(flatten)]
    limits: Limits,
}

impl Design {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let control = &self.limits.start()?;
        let mut request = DesignRequest::default();
        request.pieces = self.pieces;
        request.turning = self.turning.turning();
        request.marks = self.marks;
        request.symbols = self.symbols;
        request.difficulty = self.difficulty;
        request.cells = self.cells;
        request.grid = self.reading.grid;
        request.adjust = self.adjust;
        request.seed = self.seed;
        request.puzzles = Some(self.puzzles.into());
        let board = self.board.as_deref();
        let answer = self.answer.map(|path| self.reading.answers(&path, board)).transpose()?;
        let source = board.map(|path| self.reading.board(path, console)).transpose()?;
        self.gallery.open(self.worksheet.worksheet, console)?;
        let report = report::design(source.as_ref(), answer.as_ref(), &request, control, console)?;
        console.conclude(&report)
    }
}
