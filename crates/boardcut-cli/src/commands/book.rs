//! `boardcut book`

use std::path::PathBuf;

use boardcut::draw::Paper;
use boardcut::error::Result;
use boardcut::report::{self, BookRequest, Status};
use clap::Args;

use crate::args::limits::Limits;
use crate::args::reading::BoardArgs;
use crate::args::rules::TurningArgs;
use crate::args::values::{at_least, one_of};
use crate::console::Console;
use crate::press::Press;

const EXAMPLES: &str = "\
Examples:
  boardcut book --puzzles 40 -o book.pdf
  boardcut book --puzzles 60 --paper 6x9 --gutter 6 --author 'A. Setter' -o book.pdf
  boardcut design 6x6 --pieces 4 --puzzles 12 | boardcut book - -o book.pdf
  boardcut book easy.txt hard.txt --title 'For Friday' --paper a5 -o book.pdf
  boardcut book lions.txt sphinx.txt --pieces 4 -o book.pdf";

/// Print a book of puzzles, with the rules in front and the answers at the back
///
/// With --puzzles it designs them itself, from easy to hard. Otherwise they come from files. A file
/// may hold several puzzles, as design prints them. Each is solved and graded first, and the book
/// is made only if each has exactly one answer. --pieces, --no-flip and --no-turn are for the
/// puzzles whose header gives no number of pieces.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Book {
    /// Files of puzzles, or - for standard input
    #[arg(required_unless_present = "puzzles", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Design so many puzzles, in place of files
    #[arg(long, value_name = "N", conflicts_with_all = ["files", "grid", "subdivide", "diagonals", "remove_centre", "blank", "cell", "cell_width", "form", "allow_several"])]
    puzzles: Option<usize>,
    /// The same seed gives the same puzzles [default: a new one, which is reported]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The book, as NAME.pdf; NAME.svg gives NAME-1.svg and so on, one for each page
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The title of the book
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// The line under the title [default: the number of puzzles, and their grades]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    subtitle: Option<String>,
    /// The name on the title page
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    author: Option<String>,
    /// The size of the pages; 6x9 is in inches [default: a4]
    #[arg(long, value_name = "SIZE", ignore_case = true, value_parser = one_of::<Paper>(["a4", "letter", "a5", "6x9"]))]
    paper: Option<Paper>,
    /// The puzzles on a page: 1, 2, 4, 6 or 9 [default: 4, or fewer if they are large]
    #[arg(long, value_name = "N")]
    per_page: Option<usize>,
    /// Millimetres to add to the inner margin, for the binding [default: 0]
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    gutter: Option<f64>,
    /// The number of pieces
    #[arg(long, short = 'k', value_name = "K", value_parser = at_least(2))]
    pieces: Option<usize>,
    #[command(flatten)]
    turning: TurningArgs,
    /// Set a puzzle that has several answers too, with a line that says so
    #[arg(long)]
    allow_several: bool,
    #[command(flatten)]
    reading: BoardArgs,
    #[command(flatten)]
    limits: Limits,
}

impl Book {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let control = &self.limits.start()?;
        let press = Press::new(self.output, self.title, self.paper)?;
        let mut puzzles = Vec::new();
        for path in &self.files {
            puzzles.extend(self.reading.puzzles(path, console)?);
        }
        let mut request = BookRequest::default();
        request.pieces = self.pieces;
        request.turning = self.turning.turning();
        request.allow_several = self.allow_several;
        request.puzzles = self.puzzles;
        request.seed = self.seed;
        request.author = self.author;
        request.per_page = self.per_page;
        request.gutter = self.gutter;
        let report = report::book(&puzzles, &request, control, console)?;
        if let Some(book) = report.data.book() {
            press.print(
                self.subtitle.into_iter().fold(book, |book, it| book.subtitle(it)),
                console,
            )?;
        }
        console.conclude(&report)
    }
}
