//! `boardcut split`

use std::path::PathBuf;

use boardcut::error::Result;
use boardcut::read::Source;
use boardcut::report::{
    self, HintKind, HintRequest, LessonRequest, Report, ReviewReply, ReviewRequest, SplitRequest,
    Status,
};
use boardcut::search::Control;
use boardcut::solve::Progress;
use clap::Args;

use crate::args::reading::{self, BoardArgs};
use crate::args::rules::{RotationArgs, ShareArgs, TurningArgs};
use crate::args::solving::SolveArgs;
use crate::args::values::{at_least, one_of, value};
use crate::console::Console;

const EXAMPLES: &str = "\
Examples:
  printf '##\\n##\\n####\\n####\\n' | boardcut split - --pieces 4
  boardcut split lions.txt --pieces 4 -o answer.svg
  boardcut split shape.csv                       try every number of pieces
  boardcut split 10x10 --pieces 4 --count
  boardcut split 7x7 --pieces 2 --remove-centre --limit 5
  boardcut split 6x6 --pieces 3 --any-shape --count
  boardcut split numbers.txt --pieces 2 --any-shape --sums
  boardcut split 4x6 --pieces 4 --by shape
  boardcut split 4x4 --pieces 2 --worksheet --find-all -o lesson.pdf
  boardcut split mine.txt --pieces 4 --unique    is there a second answer? how hard is it?
  boardcut split lions.txt --pieces 4 --explain -o steps.pdf
  boardcut split lions.txt --pieces 4 --hint step";

/// Cut any board into pieces of the same size and shape
///
/// Type the board with # for a cell and . for none, or paste it from a spreadsheet, a chat or a
/// program. A letter, digit or symbol is a marked cell, and the pieces share each mark equally.
/// A wall that is drawn inside the board is a given cut, which every solution keeps.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("fixed", |flag| flag.display_order(1)))]
#[command(mut_arg("count", |flag| flag.display_order(2).help("Print only the number of solutions, which is much quicker")))]
#[command(mut_arg("limit", |flag| flag.display_order(2).help("Stop after this many solutions (for each number of pieces)")))]
pub struct Split {
    /// A file, - for standard input, or a size such as 8x8
    board: PathBuf,
    /// The number of pieces [default: as the file's header says, or each divisor of the area]
    #[arg(long, short = 'k', value_name = "K", value_parser = at_least(1))]
    pieces: Option<usize>,
    #[command(flatten)]
    shares: ShareArgs,
    /// Count the solutions in a table, with a picture for each row unless --count is given
    #[arg(long, value_name = "WHAT", conflicts_with_all = ["unique", "explain", "hint", "find_all"], value_parser = [
        value("shape", "A row for each different shape of piece"),
    ])]
    by: Option<String>,
    #[command(flatten)]
    turning: TurningArgs,
    #[command(flatten)]
    convention: RotationArgs,
    /// Ask whether there is just one answer: grade it if so, or show where two answers differ
    #[arg(long, conflicts_with_all = ["count", "limit", "fixed", "convention"])]
    unique: bool,
    /// Solve it step by step, with the reason for each
    #[arg(long, conflicts_with_all = ["count", "limit", "fixed", "convention", "unique", "hint"])]
    explain: bool,
    /// Give a hint in place of the answer: part of the cut, one piece, or the next step of reasoning
    #[arg(long, value_name = "KIND", num_args = 0..=1, default_missing_value = "cut", value_parser = one_of::<HintKind>(["cut", "piece", "step"]),
          conflicts_with_all = ["count", "limit", "fixed", "convention", "unique"])]
    hint: Option<HintKind>,
    /// How many hints to show [default: 1]
    #[arg(long, value_name = "N", requires = "hint", value_parser = at_least(1))]
    hints: Option<usize>,
    /// With --worksheet: ask how many ways there are, and give blank boards to draw them on
    #[arg(long, requires = "worksheet", conflicts_with_all = ["limit", "unique", "hint", "explain", "style", "chequered"])]
    find_all: bool,
    /// With --hint, go on from your own work: a copy of the board, with a letter on each cell whose piece you know
    #[arg(long, value_name = "FILE", requires = "hint", conflicts_with = "hints")]
    so_far: Option<PathBuf>,
    #[command(flatten)]
    reading: BoardArgs,
    #[command(flatten, next_help_heading = None)]
    solving: SolveArgs,
}

impl Split {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let control = &self.solving.limits.start()?;
        let ShareArgs { any_shape, sums } = self.shares;
        let options = self.reading.options().sums(sums == Some(true));
        let source = &self.reading.source(&self.board, &options, console)?;
        let (pieces, turning) = (self.pieces, self.turning.turning());
        let convention = self.convention.or(self.solving.convention());
        if self.find_all {
            let (press, mut request) = (self.solving.gallery.press()?, LessonRequest::default());
            request.pieces = pieces;
            request.turning = turning;
            (request.any_shape, request.sums) = (any_shape, sums);
            request.convention = convention;
            let report = report::lesson(source, &request, control, console)?;
            report.data.book().map_or(Ok(()), |book| press.print(book, console))?;
            return console.conclude(&report);
        }
        let shown = self.solving.open(console)?;
        if self.unique || self.explain || self.hint.is_some() {
            let report = self.review(source, control, console)?;
            return console.conclude(&report);
        }
        let mut request = SplitRequest::default();
        request.pieces = pieces;
        request.turning = turning;
        request.convention = convention;
        (request.any_shape, request.sums) = (any_shape, sums);
        request.by_shape = self.by.is_some();
        request.count = self.solving.count;
        (request.limit, request.count_rest) = shown;
        let report = report::split(source, &request, control, console)?;
        console.conclude(&report)
    }

    fn review(
        &self,
        source: &Source,
        control: &Control,
        console: &mut Console,
    ) -> Result<Report<ReviewReply>> {
        let mut request = ReviewRequest::default();
        (request.pieces, request.turning) = (self.pieces, self.turning.turning());
        (request.any_shape, request.sums) = (self.shares.any_shape, self.shares.sums);
        if let Some(path) = &self.so_far {
            let notes = self.reading.notes(path)?;
            let progress = Progress::from_labels(source.board()?, notes.puzzle.board());
            let progress = progress.map_err(|error| error.about(reading::name(path)))?;
            report::next_step(source, &request, &progress, control, console)
        } else if let Some(kind) = self.hint {
            let mut hints = HintRequest::default();
            (hints.pieces, hints.turning) = (request.pieces, request.turning);
            (hints.any_shape, hints.sums) = (request.any_shape, request.sums);
            (hints.kind, hints.hints) = (kind, self.hints);
            report::hint(source, &hints, control, console)
        } else if self.explain {
            // The pictures are still wanted if nobody reads the sentences.
            console.outlasts_reader = true;
            report::explain(source, &request, control, console)
        } else {
            report::unique(source, &request, control, console)
        }
    }
}
