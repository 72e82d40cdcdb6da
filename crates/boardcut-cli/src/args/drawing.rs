//! The flags that say where solutions go, and how they look.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use boardcut::draw::{Format, Paper, Style};
use boardcut::error::Result;
use boardcut::files;
use clap::{Args, ColorChoice};

use super::overwriting::{Role, claim};
use super::values::{Switch, one_of, value};
use crate::console::Console;
use crate::exit::bad_request;
use crate::gallery::{Gallery, Look};
use crate::press::Press;

#[derive(Args)]
#[command(next_help_heading = "Drawing")]
pub struct GalleryArgs {
    /// Draw into a file, by its ending: .svg, .png or .pdf
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// How to show the pieces [default: letters in a pipe, otherwise walls]
    #[arg(long, value_parser = one_of::<Style>([
        value("letters", "A letter for each piece"),
        value("walls", "Coloured pieces between bold walls"),
        value("cut", "The cut alone"),
    ]))]
    style: Option<Style>,
    /// The title of the picture
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// Shade every other square
    #[arg(long, aliases = ["checkered", "checkerboard"], switch())]
    pub chequered: Option<bool>,
    /// The size of a PDF's pages [default: a4]
    #[arg(long, value_name = "SIZE", ignore_case = true, requires = "output", value_parser = one_of::<Paper>(["a4", "letter", "a5", "6x9"]))]
    paper: Option<Paper>,
    /// Whether to colour text [default: on a terminal, as TERM, NO_COLOR and CLICOLOR allow]
    #[arg(long, alias = "color", value_enum, value_name = "WHEN")]
    colour: Option<ColorChoice>,
}

#[derive(Args)]
#[command(next_help_heading = "Drawing")]
pub struct WorksheetArgs {
    /// With -o FILE.pdf: the puzzle first, and the answer overleaf
    #[arg(long, requires = "output")]
    pub worksheet: bool,
}

impl GalleryArgs {
    /// Whether solutions go straight to a person's eyes.
    pub fn is_on_screen(&self, console: &Console) -> bool {
        self.output.is_none() && !console.json && io::stdout().is_terminal()
    }

    pub fn format(&self) -> Option<Format> {
        self.output.as_ref()?.extension()?.to_str()?.parse().ok()
    }

    /// For pages that the library lays out whole.
    pub fn press(&self) -> Result<Press> {
        Press::new(self.output.clone().unwrap_or_default(), self.title.clone(), self.paper)
    }

    /// Tries the file first, so that a bad name wastes no work.
    pub fn open<'c>(
        &self,
        is_worksheet: bool,
        console: &'c mut Console,
    ) -> Result<&'c mut Gallery> {
        if is_worksheet && self.format() != Some(Format::Pdf) {
            return Err(bad_request("a worksheet has pages, so end the name of its file in .pdf"));
        }
        let file = self.output.clone().map(|path| {
            let unknown =
                || bad_request("end the name in .svg, .png or .pdf").about(path.display());
            let format = self.format().ok_or_else(unknown)?;
            claim(&path, Role::Output)?;
            files::check_writable(&path).map(|()| (path, format))
        });
        let is_terminal = io::stdout().is_terminal();
        let look = Look {
            style: self.style.unwrap_or(if file.is_some() || is_terminal {
                Style::Walls
            } else {
                Style::Letters
            }),
            file: file.transpose()?,
            title: self.title.clone(),
            paper: self.paper.unwrap_or_default(),
            is_coloured: match self.colour {
                Some(ColorChoice::Always) => true,
                Some(ColorChoice::Never) => false,
                _ => anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
            },
            is_chequered: self.chequered,
            is_worksheet,
        };
        Ok(console.gallery.insert(Gallery::new(look, console.json)))
    }
}
