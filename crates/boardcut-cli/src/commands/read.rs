//! `boardcut read`

use std::path::PathBuf;

use boardcut::draw::Format;
use boardcut::error::Result;
use boardcut::files;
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
  boardcut read shape.csv -o shape.svg
  boardcut read photo.jpg -o seen.png";

/// Show a board as the other commands understand it
///
/// It is printed in the plain form: # for a cell, . for none, and a letter or symbol for a mark.
/// For a PNG or JPEG picture, -o FILE.png draws the reading over the picture.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("style", |flag| flag.hide(true)), mut_arg("colour", |flag| flag.hide(true)))]
pub struct Read {
    /// A text, a picture or a workbook; - for standard input, or a size such as 8x8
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
        let png =
            self.gallery.output.as_ref().filter(|_| self.gallery.format() == Some(Format::Png));
        let source = self.reading.shown(&self.file, console, |picture, sight, console| {
            let Some(path) = png else { return Ok(()) };
            console.gallery = None;
            files::write(path, &sight.overlay(picture)?)?;
            console.notice(&format!("Drew the reading over the picture in {}.", path.display()))
        })?;
        let report = report::read(&source, console)?;
        console.conclude(&report)
    }
}
