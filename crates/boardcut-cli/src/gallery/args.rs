//! The flags that say where solutions go, and how they look.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use boardcut::{Booklet, Paper, Sheet, Style};
use clap::{Args, ValueEnum};

use super::json::JsonStream;
use super::worksheet::Worksheet;
use super::{Canvas, Gallery, OutputFile, comment};
use crate::console::Console;
use crate::failure::{Failure, Result};

#[derive(Args)]
#[command(next_help_heading = "Drawing")]
pub struct GalleryArgs {
    /// Draw into a file, by its ending: .svg, .png or .pdf
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How to show the pieces [default: letters in a pipe, otherwise walls]
    #[arg(long, value_enum)]
    style: Option<StyleName>,
    /// The title of the picture
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// Shade every other square
    #[arg(long, aliases = ["checkered", "checkerboard"])]
    chequered: bool,
    /// The size of a PDF's pages [default: a4]
    #[arg(long, value_enum, value_name = "SIZE", ignore_case = true, requires = "output")]
    paper: Option<PaperName>,
    /// Whether to colour text [default: on a terminal, unless NO_COLOR is set]
    #[arg(long, alias = "color", value_enum, value_name = "WHEN")]
    colour: Option<clap::ColorChoice>,
}

#[derive(Clone, Copy, ValueEnum)]
enum StyleName {
    /// A letter for each piece
    Letters,
    /// Coloured pieces between bold walls
    Walls,
    /// The cut alone
    Cut,
}

#[derive(Clone, Copy, ValueEnum)]
enum PaperName {
    A4,
    Letter,
}

#[derive(Args)]
#[command(next_help_heading = "Drawing")]
pub struct WorksheetArgs {
    /// With -o FILE.pdf: the puzzle first, and the answer overleaf
    #[arg(long, requires = "output")]
    worksheet: bool,
}

impl WorksheetArgs {
    pub fn is_on(&self) -> bool {
        self.worksheet
    }
}

impl GalleryArgs {
    /// Whether solutions go straight to a person's eyes.
    pub fn is_on_screen(&self, console: &Console) -> bool {
        self.output.is_none() && !console.json && io::stdout().is_terminal()
    }

    pub fn is_chequered(&self) -> bool {
        self.chequered
    }

    pub fn has_file(&self) -> bool {
        self.output.is_some()
    }

    pub fn is_pdf(&self) -> bool {
        self.output
            .as_ref()
            .and_then(|path| path.extension())
            .is_some_and(|ending| ending.eq_ignore_ascii_case("pdf"))
    }

    /// Opens the file first, so that a bad name wastes no work.
    pub fn open(&self, title: &str, console: &Console) -> Result<Gallery> {
        self.open_as(false, title, console)
    }

    /// As `open`, or a worksheet if that was asked for.
    pub fn open_for(
        &self,
        worksheet: &WorksheetArgs,
        title: &str,
        console: &Console,
    ) -> Result<Gallery> {
        self.open_as(worksheet.is_on(), title, console)
    }

    pub fn open_as(&self, is_worksheet: bool, title: &str, console: &Console) -> Result<Gallery> {
        if is_worksheet && !self.is_pdf() {
            return Err(Failure::bad_request(
                "a worksheet has pages, so end the name of its file in .pdf",
            ));
        }
        let title = self.title.as_deref().unwrap_or(title);
        let style = match self.style {
            Some(StyleName::Letters) => Style::Letters,
            Some(StyleName::Cut) => Style::Cut,
            None if self.output.is_none() && !io::stdout().is_terminal() => Style::Letters,
            Some(StyleName::Walls) | None => Style::Walls,
        };
        let is_coloured = match self.colour {
            Some(clap::ColorChoice::Always) => true,
            Some(clap::ColorChoice::Never) => false,
            _ => {
                io::stdout().is_terminal()
                    && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            }
        };
        let file = self.output.as_deref().map(OutputFile::picture).transpose()?;
        let paper =
            if matches!(self.paper, Some(PaperName::Letter)) { Paper::Letter } else { Paper::A4 };
        let canvas = |format| match is_worksheet {
            true => {
                Canvas::Worksheet(Worksheet::new(Booklet::new(style).title(title).paper(paper)))
            }
            false => Canvas::Sheet(Sheet::new(format, style).title(title).paper(paper)),
        };
        Ok(Gallery {
            picture: file.map(|(file, format)| (file, canvas(format))),
            json: console.json.then(JsonStream::default),
            preamble: comment(title),
            header: None,
            style,
            is_coloured,
            is_chequered: self.chequered,
            shown: 0,
        })
    }
}
