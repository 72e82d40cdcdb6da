//! Where solutions go as they are found: to text, to JSON, or into a picture file.

mod file;
mod json;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use boardcut::{Dissection, Figure, Sheet, Style};
use clap::{Args, ValueEnum};
use serde_json::Value;

use crate::console::Console;
use crate::failure::{Failure, Result};
use file::PictureFile;
use json::JsonStream;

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

/// One solution, ready for any output.
pub struct Exhibit<'a> {
    pub figure: Figure,
    pub dissection: Option<&'a Dissection>,
    /// Text shows a caption only if it says more than the place in the list.
    pub caption: Option<String>,
    /// What JSON adds about it.
    pub details: Option<Value>,
}

pub struct Gallery {
    picture: Option<(PictureFile, Sheet)>,
    json: Option<JsonStream>,
    /// A comment to print before the first solution.
    header: String,
    style: Style,
    is_coloured: bool,
    is_chequered: bool,
    pub shown: u64,
}

impl GalleryArgs {
    /// Whether solutions go straight to a person's eyes.
    pub fn is_on_screen(&self, console: &Console) -> bool {
        self.output.is_none() && !console.json && io::stdout().is_terminal()
    }

    /// Opens the file first, so that a bad name wastes no work.
    pub fn open(&self, title: &str, console: &Console) -> Result<Gallery> {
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
        let file = self.output.as_deref().map(PictureFile::create).transpose()?;
        Ok(Gallery {
            picture: file.map(|(file, format)| (file, Sheet::new(format, style).title(title))),
            json: console.json.then(JsonStream::default),
            header: comment(title),
            style,
            is_coloured,
            is_chequered: self.chequered,
            shown: 0,
        })
    }
}

fn comment(text: &str) -> String {
    if text.is_empty() {
        String::new()
    } else {
        format!("// {}\n", text.replace(char::is_control, " "))
    }
}

impl Gallery {
    pub fn show(&mut self, exhibit: Exhibit, console: &mut Console) -> Result<()> {
        self.shown += 1;
        let figure = exhibit.figure.chequered(self.is_chequered);
        if let (Some(json), Some(dissection)) = (&mut self.json, exhibit.dissection) {
            // Beside a picture, JSON waits until the picture is sure to fit.
            json.add(
                dissection,
                exhibit.details,
                self.picture.is_none().then_some(&mut console.out),
            )?;
        }
        match &mut self.picture {
            Some((_, sheet)) => sheet
                .add(figure.caption(exhibit.caption.unwrap_or_else(|| self.shown.to_string())))
                .map_err(|error| {
                    let cure =
                        format!("use --limit {}, or fewer; a PDF takes the most", sheet.figures());
                    Failure::bad_request(format!("there are too many solutions: {error}; {cure}"))
                }),
            None if self.json.is_some() => Ok(()),
            None => {
                let before = if self.shown == 1 { &self.header } else { "\n" };
                let caption = comment(exhibit.caption.as_deref().unwrap_or_default());
                let text = figure.text(self.style, self.is_coloured);
                Ok([before, &caption, &text]
                    .iter()
                    .try_for_each(|part| console.out.write_all(part.as_bytes()))?)
            }
        }
    }

    /// Writes the picture, and ends the JSON object with `fields`.
    pub fn close(self, fields: Value, console: &mut Console) -> Result<()> {
        match self.picture {
            Some((file, sheet)) if self.shown > 0 => file.write(&sheet, console)?,
            Some(_) => console.notice("There is nothing to draw, so no file was written.")?,
            None => {}
        }
        self.json.map_or(Ok(()), |json| json.finish(&fields, &mut console.out))
    }
}
