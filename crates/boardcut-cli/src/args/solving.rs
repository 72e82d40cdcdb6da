//! Whether a search counts or lists, and how far.

use boardcut::error::Result;
use boardcut::grid::Convention;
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
    pub fn convention(&self) -> Convention {
        if self.fixed { Convention::Fixed } else { Convention::Distinct }
    }

    /// Opens the gallery, unless there is only a number to print. Gives the most solutions to show,
    /// and whether to count the rest.
    pub fn open(&self, console: &mut Console) -> Result<(Option<u64>, bool)> {
        if self.count {
            return Ok((self.limit, false));
        }
        let is_worksheet = self.worksheet.worksheet;
        self.gallery.open(is_worksheet, console)?;
        let shows_few =
            self.limit.is_none() && (is_worksheet || self.gallery.is_on_screen(console));
        Ok(if shows_few { (Some(FEW), true) } else { (self.limit, false) })
    }
}
