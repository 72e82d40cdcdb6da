//! `boardcut read`

use std::path::PathBuf;

use boardcut::error::Result;
use boardcut::report::{self, Status};
use clap::Args;

use crate::args::drawing::GalleryArgs;
use crate::args::reading::BoardArgs;
use crate::console::Console;

const EXAMPLES: &str = "\
Examples:
  boardcut read shape.csv
  printf '[0 1 1; 1 1 0]' | boardcut read -
  boardcut read shape.txt --blank cell > plain.txt
  boardcut read shape.csv -o shape.svg";

/// Show a board as the other commands understand it
///
/// It is printed in the plain form: # for a cell, . for none, and a letter or symbol for a mark.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("style", |flag| flag.hide(true)), mut_arg("colour", |flag| flag.hide(true)))]
pub struct Read {
    /// A file, - for standard input, or a size such as 8x8
    file: PathBuf,
    #[command(flatten)]
    gallery: GalleryArgs,
    #[command(flatten)]
    reading: BoardArgs,
}

impl Read {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        if self.gallery.output.is_some() {
            self.gallery.open(false, console)?;
        }
        let report = report::read(&self.reading.board(&self.file, console)?, console)?;
        console.conclude(&report)
    }
}
