//! Where solutions go as they are found: to text, to JSON, or into a picture file.

mod args;
mod file;
mod json;
pub mod statement;
mod worksheet;

use std::io::Write;

use boardcut::{Dissection, Figure, Header, Lights, Sheet, Style};
use serde_json::Value;

use crate::console::Console;
use crate::failure::{Failure, Result};
pub use args::{GalleryArgs, WorksheetArgs};
pub use file::OutputFile;
use json::{JsonStream, Rows};
use worksheet::Worksheet;

/// One solution, ready for any output.
pub struct Exhibit<'a> {
    pub figure: Figure,
    pub dissection: Option<&'a Dissection>,
    /// Text shows a caption only if it says more than the place in the list.
    pub caption: Option<String>,
    /// What JSON adds about it.
    pub details: Option<Value>,
}

enum Canvas {
    Sheet(Sheet),
    Worksheet(Worksheet),
}

pub struct Gallery {
    picture: Option<(OutputFile, Canvas)>,
    json: Option<JsonStream>,
    /// The comments to print before the first solution.
    preamble: String,
    header: Option<Header>,
    style: Style,
    is_coloured: bool,
    is_chequered: bool,
    pub shown: u64,
}

pub fn comment(text: &str) -> String {
    if text.is_empty() {
        String::new()
    } else {
        format!("// {}\n", text.replace(char::is_control, " "))
    }
}

impl Gallery {
    /// Says what the solutions are, so that `check` and `draw` can tell.
    pub fn declare(&mut self, header: Header) {
        self.preamble += &comment(&header.to_string());
        self.is_chequered |= header.is_chequered;
        self.header = Some(header);
    }

    /// On a worksheet, sets a puzzle; what is shown from now until the next one is its answer.
    /// Elsewhere it does nothing.
    pub fn pose(
        &mut self,
        heading: &str,
        statement: &str,
        figures: impl IntoIterator<Item = Figure>,
    ) {
        if let Some((_, Canvas::Worksheet(worksheet))) = &mut self.picture {
            let figures = figures.into_iter().map(|figure| figure.chequered(self.is_chequered));
            worksheet.pose(heading, statement, figures);
        }
    }

    /// On a worksheet, adds a paragraph to the present answer. Elsewhere it does nothing.
    pub fn remark(&mut self, text: &str) {
        if let Some((_, Canvas::Worksheet(worksheet))) = &mut self.picture {
            worksheet.remark(text);
        }
    }

    /// How figures look, if they go to standard output as text.
    pub fn text_style(&self) -> Option<Style> {
        (self.picture.is_none() && self.json.is_none()).then_some(self.style)
    }

    pub fn show(&mut self, exhibit: Exhibit, console: &mut Console) -> Result<()> {
        let rows = exhibit.dissection.filter(|_| self.json.is_some()).map(|dissection| {
            json::rows(dissection.rows(), dissection.columns(), |r, c| dissection.piece_at(r, c))
        });
        self.hang(exhibit, rows, console)
    }

    pub fn show_lights(
        &mut self,
        lights: &Lights,
        caption: Option<String>,
        details: Option<Value>,
        console: &mut Console,
    ) -> Result<()> {
        let rows = json::rows(lights.rows(), lights.columns(), |r, c| {
            lights.is_closed(r, c).map(usize::from)
        });
        self.hang(
            Exhibit { figure: lights.into(), dissection: None, caption, details },
            Some(rows),
            console,
        )
    }

    fn hang(&mut self, exhibit: Exhibit, rows: Option<Rows>, console: &mut Console) -> Result<()> {
        self.shown += 1;
        let figure = exhibit.figure.chequered(self.is_chequered);
        if let (Some(json), Some(rows)) = (&mut self.json, rows) {
            // Beside a picture, JSON waits until the picture is sure to fit.
            json.add(&rows, exhibit.details, self.picture.is_none().then_some(&mut console.out))?;
        }
        match &mut self.picture {
            Some((_, Canvas::Worksheet(worksheet))) => worksheet.answer(figure, exhibit.caption),
            Some((_, Canvas::Sheet(sheet))) => sheet
                .add(figure.caption(exhibit.caption.unwrap_or_else(|| self.shown.to_string())))
                .map_err(|error| {
                    let cure =
                        format!("use --limit {}, or fewer; a PDF takes the most", sheet.figures());
                    Failure::bad_request(format!("there are too many solutions: {error}; {cure}"))
                }),
            None if self.json.is_some() => Ok(()),
            None => {
                let before = if self.shown == 1 { &self.preamble } else { "\n" };
                let caption = comment(exhibit.caption.as_deref().unwrap_or_default());
                let text = figure.text(self.style, self.is_coloured);
                Ok([before, &caption, &text]
                    .iter()
                    .try_for_each(|part| console.out.write_all(part.as_bytes()))?)
            }
        }
    }

    /// Writes the picture, unless nothing was shown, and ends the JSON object with `fields`.
    pub fn close(mut self, fields: Value, console: &mut Console) -> Result<()> {
        if self.shown == 0 && self.picture.take().is_some() {
            console.notice("There is nothing to draw, so no file was written.")?;
        }
        self.close_unanswered(fields, console)
    }

    /// As `close`, but puzzles without answers are worth a file too.
    pub fn close_unanswered(self, mut fields: Value, console: &mut Console) -> Result<()> {
        match self.picture {
            Some((file, Canvas::Sheet(sheet))) => {
                file.draw(sheet.figures(), |control| sheet.render(control), console)?
            }
            Some((file, Canvas::Worksheet(worksheet))) => {
                let (figures, booklet) = worksheet.finish();
                file.draw(figures, |control| booklet.render(control), console)?;
            }
            None => {}
        }
        self.header.inspect(|header| fields["header"] = header.to_string().into());
        self.json.map_or(Ok(()), |json| json.finish(&fields, &mut console.out))
    }
}
