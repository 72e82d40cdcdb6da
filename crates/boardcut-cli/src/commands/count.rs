//! `boardcut count`

use std::path::{self, PathBuf};

use boardcut::count::Family;
use boardcut::error::Result;
use boardcut::list::Classification;
use boardcut::report::{Boards, CountRequest, Status};
use clap::Args;

use crate::args::counting::CountingArgs;
use crate::args::reading::BoardArgs;
use crate::args::rules::{ConventionArgs, convention_notice};
use crate::args::values::{families, one_of, value};
use crate::console::Console;

const EXAMPLES: &str = "\
Examples:
  boardcut count halves 8               the ways to halve the chessboard
  boardcut count quarters 32            56 digits, in a few seconds
  boardcut count halves 6x10 --fixed    a rectangle, rows first
  boardcut count halves 2..14 4x1..20   ranges: one line for each size
  boardcut count thirds hexagon:1..7    boards of triangles; also triangle:N, rhombus:RxC
  boardcut count halves shape.txt       any board that a half turn keeps, holes and all
  boardcut count sixths hexagon:9 --grid hexagon
  boardcut count quarters 6 --explain   how the number is made up
  boardcut count halves 6 --by keyline  Dudeney's table of the 255
  boardcut count halves 20 --device gpu on a GPU; `boardcut devices` lists them
  boardcut count halves 28 --dry-run    the time and memory that it would take
  boardcut count halves 26 --work-dir w --certificate 26.json
                                        a run that can be resumed, and checked later";

/// Count the ways to cut a board into halves, thirds, quarters or sixths
///
/// The board may have any shape that looks the same after the family's turn, and a cut is counted
/// if that turn carries each piece onto the next. A board that is named by its size loses any cell
/// at its very centre. Every count is exact, and is computed when you ask for it.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Count {
    /// The kind of dissection
    #[arg(value_parser = families())]
    family: Family,
    /// A side (8), rows x columns (6x10), a board of triangles (hexagon:3, triangle:9,
    /// rhombus:4x9), an Aztec diamond (aztec:6), an inclusive range (2..14, 4x1..100, 1..8x1..8,
    /// hexagon:1..7), a file, or - for standard input
    #[arg(value_name = "BOARD", required = true, allow_negative_numbers = true)]
    boards: Vec<PathBuf>,
    #[command(flatten)]
    convention: ConventionArgs,
    /// Print a table, such as 1..8x1..8, as a b-file by its antidiagonals
    #[arg(long)]
    antidiagonals: bool,
    /// Show how the count is made up
    #[arg(long, conflicts_with = "dry_run")]
    explain: bool,
    /// Sort the solutions into classes, and count each
    #[arg(long, value_name = "CLASSES", conflicts_with_all = ["dry_run", "explain", "method", "work_dir"], value_parser = one_of::<Classification>([
        value("keyline", "Halves of an even board: Dudeney's key line through the centre, and where the cut enters").alias("key-line"),
        value("ring", "Whether the solution is one of the board two squares smaller, with a ring added"),
        value("symmetry", "The symmetries of the board that the solution keeps"),
        value("length", "The unit edges of the cut, over the whole board"),
    ]))]
    by: Option<Classification>,
    #[command(flatten)]
    counting: CountingArgs,
    #[command(flatten)]
    reading: BoardArgs,
}

impl Count {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let boards = self.boards.iter().map(|path| self.reading.boards(path, console));
        let mut request = CountRequest::new(self.family, boards.collect::<Result<Vec<_>>>()?);
        request.grid = self.reading.grid;
        request.convention = Some(self.convention.convention());
        request.by = self.by;
        request.antidiagonals = self.antidiagonals;
        request.explain = self.explain;
        request.method = self.counting.method;
        request.run = self.counting.long_run();
        let batch = request.batch()?;
        let notice = (!self.explain).then(|| convention_notice(batch.convention()));
        let board = |(path, boards): (&PathBuf, &Boards)| match boards {
            Boards::Sizes(sizes) => Some(sizes.to_string()),
            _ => path::absolute(path).ok().filter(|_| path != "-")?.to_str().map(String::from),
        };
        let flags = [(self.explain, "--explain"), (self.antidiagonals, "--antidiagonals")];
        let flags = flags.into_iter().filter_map(|(is_on, flag)| is_on.then_some(flag.into()));
        let flags = self.convention.flags().split_whitespace().map(String::from).chain(flags);
        let boards: Option<Vec<_>> = self.boards.iter().zip(&request.sizes).map(board).collect();
        let command = boards.map(|boards| {
            [
                vec!["count".into(), self.family.to_string()],
                boards,
                flags.collect(),
                self.reading.arguments(),
            ]
            .concat()
        });
        self.counting.run((batch, request.run), command, notice, console)
    }
}
