//! `boardcut count`

use boardcut::{Convention, Family};
use clap::Args;

use crate::args::{ConventionArgs, FamilyName, Named, Sizes, convention_notice};
use crate::console::Console;
use crate::counting::{Batch, ClassesName, CountingArgs, Term};
use crate::failure::{Result, Status};

const EXAMPLES: &str = "\
Examples:
  boardcut count halves 8               the ways to halve the chessboard
  boardcut count quarters 32            56 digits, in a few seconds
  boardcut count halves 6x10 --fixed    a rectangle, rows first
  boardcut count halves 2..14 4x1..20   ranges: one line for each size
  boardcut count quarters 6 --explain   Burnside's sum, and the two kinds of quarters
  boardcut count halves 6 --by keyline  Dudeney's table of the 255
  boardcut count halves 20 --device gpu on a GPU; `boardcut devices` lists them
  boardcut count halves 28 --dry-run    the time and memory that it would take
  boardcut count halves 26 --work-dir w --certificate 26.json
                                        a run that can be resumed, and its proof";

/// Count the ways to cut a board into halves or quarters
///
/// A board with two odd sides loses its central square. Every count is exact, and is computed
/// when you ask for it.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Count {
    /// The kind of dissection
    family: FamilyName,
    /// A side (8), rows x columns (6x10), or an inclusive range (2..14, 4x1..100)
    #[arg(value_name = "SIZE", required = true, allow_negative_numbers = true)]
    sizes: Vec<Sizes>,
    #[command(flatten)]
    convention: ConventionArgs,
    /// Show how the count is made up
    #[arg(long, conflicts_with = "dry_run")]
    explain: bool,
    /// Sort the solutions into classes, and count each
    #[arg(long, value_enum, value_name = "CLASSES", conflicts_with_all = ["dry_run", "explain", "method", "work_dir"])]
    by: Option<ClassesName>,
    #[command(flatten)]
    counting: CountingArgs,
}

impl Count {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let family = Family::from(self.family);
        let is_single = matches!(&self.sizes[..], [sizes] if !sizes.is_range);
        let convention = |size| match self.convention.for_board(family, size) {
            // A copy and a mirror image keep different symmetries, so they cannot count as one.
            Convention::Oeis if self.by.is_some() => Convention::Distinct,
            convention => convention,
        };
        let term = |named: &Named| Term {
            label: (!is_single).then(|| named.to_string()),
            index: None,
            size: Some(named.size),
            convention: convention(named.size),
        };
        let runs: Vec<Vec<Term>> =
            self.sizes.iter().map(|sizes| sizes.all.iter().map(term).collect()).collect();
        let conventions = || runs.iter().flatten().map(|term| term.convention);
        let notable = conventions()
            .find(|&convention| convention == Convention::Oeis)
            .or(conventions().next());
        let notice = notable.filter(|_| !self.explain).map(convention_notice);
        let sizes: String = self.sizes.iter().map(|sizes| format!(" {sizes}")).collect();
        let explain = if self.explain { " --explain" } else { "" };
        let command = format!("count {family}{sizes}{}{explain}", self.convention.flags());
        Batch { command, family, runs, explain: self.explain, by: self.by.map(Into::into), notice }
            .run(&self.counting, console)
    }
}
