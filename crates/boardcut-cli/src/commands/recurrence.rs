//! `boardcut recurrence`

use boardcut::count::Family;
use boardcut::error::Result;
use boardcut::report::{self, RecurrenceRequest, Status};
use clap::Args;

use crate::args::limits::Limits;
use crate::args::rules::ConventionArgs;
use crate::args::values::families;
use crate::console::Console;

const EXAMPLES: &str = "\
Examples:
  boardcut recurrence halves 4
  boardcut recurrence halves 6 --fixed --json";

/// Find and prove the linear recurrence for the halves of strips
///
/// a(n) counts the halves of a strip of the given width and of length n.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Recurrence {
    /// The kind of dissection: halves
    #[arg(value_parser = families(), hide_possible_values = true)]
    family: Family,
    /// The width of the strips, up to 9
    width: usize,
    #[command(flatten)]
    convention: ConventionArgs,
    #[command(flatten)]
    limits: Limits,
}

impl Recurrence {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let mut request = RecurrenceRequest::new(self.family, self.width);
        request.convention = self.convention.convention();
        let report = report::recurrence(&request, &self.limits.start()?, console)?;
        console.conclude(&report)
    }
}
