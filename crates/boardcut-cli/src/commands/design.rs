//! `boardcut design`

use std::path::PathBuf;

use boardcut::error::Result;
use boardcut::report::{self, Status};
use boardcut::search::fresh_seed;
use boardcut::solve::Designer;
use boardcut::words::counted;
use clap::Args;

use crate::args::drawing::{GalleryArgs, WorksheetArgs};
use crate::args::limits::Limits;
use crate::args::reading::{self, BoardArgs};
use crate::args::rules::TurningArgs;
use crate::console::Console;
use crate::exit::bad_request;

const EXAMPLES: &str = "\
Examples:
  boardcut design 6x6 --pieces 4 --marks LC              a new Lions and Crowns
  boardcut design 8x8 --pieces 4 --seed 7 > puzzle.txt   as few marks as it can; split reads it
  boardcut design 6x6 --pieces 4 --answer mine.txt       make this dissection the answer
  boardcut design 6x6 --pieces 4 --marks LC --puzzles 4 --worksheet -o class.pdf";

/// Place marks on a board, so that there is just one way to split it
///
/// A complete search proves each puzzle before it is shown. It runs on one thread, so that a seed
/// always gives the same puzzle.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Design {
    /// A file, - for standard input, or a size such as 8x8
    board: PathBuf,
    /// The number of pieces
    #[arg(long, short = 'k', value_name = "K", value_parser = clap::value_parser!(u32).range(2..))]
    pieces: u32,
    /// A letter or symbol for each mark that a piece holds: LC, LLC or ★● [default: as few as it can]
    #[arg(long, value_name = "LETTERS")]
    marks: Option<String>,
    /// The same seed gives the same puzzles [default: a new one, which is reported]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many different puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1, alias = "limit", value_parser = clap::value_parser!(u32).range(1..=500))]
    puzzles: u32,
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
        let answers = self.answer.as_deref().map(|path| reading::answers(path, Some(&self.board)));
        let (answers, source) = (answers.transpose()?, self.reading.board(&self.board, console)?);
        let designer = Designer::new(source.board()?, self.pieces as usize)?;
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let mut designer = designer.turning(self.turning.rules().turning).seed(seed);
        if let Some(marks) = &self.marks {
            designer = designer.marks(marks).map_err(|error| error.about("--marks"))?;
        }
        match answers
            .map(|answers| self.reading.settle(answers, Some(&source)).drawings())
            .transpose()?
            .as_deref()
        {
            None => {}
            Some([drawing]) => designer = designer.answer(drawing.dissection.clone()),
            Some(several) => {
                let drawings = counted(several.len(), "drawing");
                return Err(bad_request(format!(
                    "--answer: it holds {drawings}; keep only the answer"
                )));
            }
        }
        self.gallery.open(self.worksheet.worksheet, console)?;
        let (title, puzzles) = (source.title.as_deref(), self.puzzles as usize);
        let report = report::design(designer, title, puzzles, control, console)?;
        console.conclude(&report)
    }
}
