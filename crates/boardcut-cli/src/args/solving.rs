//! Whether a search counts or lists, and how far.

use boardcut::error::Result;
use boardcut::grid::{Convention, Header};
use boardcut::report::Query;
use clap::Args;

use super::drawing::{GalleryArgs, WorksheetArgs};
use super::limits::Limits;
use crate::console::Console;

/// The solutions that a terminal or a worksheet shows, unless --limit asks for more.
const FEW: u64 = 6;

#[derive(Args)]
pub struct SolveArgs {
    /// Count rotations and reflections of a solution as different
    #[arg(long)]
    fixed: bool,
    /// Print only the number of solutions
    #[arg(long, conflicts_with = "output")]
    pub count: bool,
    /// Stop after this many solutions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    #[command(flatten)]
    pub gallery: GalleryArgs,
    #[command(flatten)]
    worksheet: WorksheetArgs,
    #[command(flatten)]
    pub limits: Limits,
}

impl SolveArgs {
    pub fn bare_query(&self, rules: Header) -> Query {
        let mut query = Query::default();
        (query.rules, query.limit, query.is_count_only) = (rules, self.limit, self.count);
        query.convention = if self.fixed { Convention::Fixed } else { Convention::Distinct };
        query
    }

    /// Also opens the gallery, unless there is only a number to print.
    pub fn query(&self, rules: Header, console: &mut Console) -> Result<Query> {
        let (mut query, is_worksheet) = (self.bare_query(rules), self.worksheet.worksheet);
        if !self.count {
            if self.limit.is_none() && (is_worksheet || self.gallery.is_on_screen(console)) {
                (query.limit, query.counts_rest) = (Some(FEW), true);
            }
            self.gallery.open(is_worksheet, console)?.prompt = 1000;
        }
        Ok(query)
    }
}
