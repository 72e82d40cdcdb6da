//! `boardcut list`

use std::path::PathBuf;

use boardcut::BigUint;
use boardcut::count::Family;
use boardcut::error::Result;
use boardcut::grid::Convention;
use boardcut::report::{self, Decimal, ListRequest, Status};
use clap::Args;

use crate::args::drawing::GalleryArgs;
use crate::args::limits::Limits;
use crate::args::reading::BoardArgs;
use crate::args::rules::{ConventionArgs, convention_notice};
use crate::args::values::families;
use crate::console::Console;

const EXAMPLES: &str = "\
Examples:
  boardcut list halves 4                           the 6 ways, drawn in the terminal
  boardcut list halves 6 -o dudeney.pdf            all 255, page after page
  boardcut list quarters 15 --index 100000000000   one solution, far down the list
  boardcut list quarters 21 --sample 6 --seed 1 -o six.png
  boardcut list thirds hexagon:3 --limit 12        a board of triangles
  boardcut list halves shape.txt --sample 4        any board that a half turn keeps
  boardcut list quarters 7 --style cut -o cuts.svg";

/// List the ways to cut a board into halves, thirds, quarters or sixths
///
/// The order is fixed: cuts run from the centre to the rim, and are sorted by their steps, with
/// left before down before up before right.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct List {
    /// The kind of dissection
    #[arg(value_parser = families())]
    family: Family,
    /// A side (8), rows x columns (6x10), a board of triangles (hexagon:3, triangle:9,
    /// rhombus:4x9), an Aztec diamond (aztec:6), a file, or - for standard input
    #[arg(allow_negative_numbers = true)]
    board: PathBuf,
    #[command(flatten)]
    convention: ConventionArgs,
    /// Stop after this many
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Start at solution number I, counting from 1
    #[arg(long, value_name = "I", conflicts_with_all = ["index", "sample"])]
    from: Option<BigUint>,
    /// Show only solution number I, counting from 1
    #[arg(long, value_name = "I", conflicts_with_all = ["limit", "sample"])]
    index: Option<BigUint>,
    /// Show this many different solutions, drawn uniformly at random
    #[arg(long, value_name = "N", conflicts_with = "limit", value_parser = clap::value_parser!(u64).range(1..))]
    sample: Option<u64>,
    /// The same seed gives the same sample [default: a fresh one, which is printed]
    #[arg(long, value_name = "S", requires = "sample")]
    seed: Option<u64>,
    #[command(flatten)]
    gallery: GalleryArgs,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    reading: BoardArgs,
}

impl List {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let mut request = ListRequest::new(self.family, self.reading.boards(&self.board, console)?);
        request.grid = self.reading.grid;
        request.convention = Some(self.convention.convention());
        request.from = self.from.map(Decimal);
        request.index = self.index.map(Decimal);
        request.sample = self.sample;
        request.seed = self.seed;
        request.limit = self.limit;
        self.gallery.open(false, console)?.prompt = 0;
        let report = report::list(&request, &self.limits.start()?, console)?;
        console.conclude(&report)?;
        if report.data.convention == Convention::Oeis {
            console.notice(&convention_notice(Convention::Oeis))?;
        }
        Ok(report.status)
    }
}
