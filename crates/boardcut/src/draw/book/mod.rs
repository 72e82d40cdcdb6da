//! Pages of text and of figures in columns, in black and white. What they say comes from `report`.

mod binding;
mod cards;
mod pages;
mod puzzles;

use super::output::svg;
use super::scene::measure;
use super::{Figure, Paper};
use crate::error::{Error, Result};
#[cfg(feature = "pdf")]
use crate::search::Control;
pub(crate) use binding::Binding;

/// The pages of a [book of puzzles](crate::report::book()) or of a
/// [lesson](crate::report::lesson()), ready for any paper.
#[derive(Clone, Debug)]
pub struct Book {
    title: String,
    subtitle: String,
    paper: Paper,
    pub(crate) author: String,
    pub(crate) binding: Binding,
    /// The picture of the title page. Without one it is a class sheet, whose first chapter follows
    /// a line for a name and the title.
    pub(crate) cover: Option<Figure>,
    pub(crate) chapters: Vec<Chapter>,
}

/// It starts on a new page.
#[derive(Clone, Debug)]
pub(crate) struct Chapter {
    pub heading: String,
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug)]
pub(crate) enum Part {
    Heading(String),
    Text(String),
    /// They fill pages of their own.
    Puzzles(Vec<Card>),
    /// They start a new row.
    Cards(Purpose, Vec<Card>),
    /// At least so many copies to draw on, and as many more as fill the page.
    Blanks(Box<Figure>, usize),
}

/// What figures are for, which settles their size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Step,
    /// One way for pieces to lie.
    Layout,
    Answer,
    /// Many on one board, to be compared.
    Variant,
    Blank,
}

/// A figure under a line that has a name at its left and a tag at its right, and over some text.
#[derive(Clone, Debug, Default)]
pub(crate) struct Card {
    pub name: String,
    pub tag: String,
    pub figure: Figure,
    pub text: String,
}

impl Book {
    /// The longest side of a board, in squares. Each then has 3 mm on the smallest paper.
    pub const MAX_SIDE: usize = 40;

    pub(crate) fn new(title: &str, subtitle: &str) -> Self {
        let (title, subtitle) = (title.into(), subtitle.into());
        let (paper, author, binding, cover, chapters) = Default::default();
        Book { title, subtitle, paper, author, binding, cover, chapters }
    }

    pub(crate) fn require_room(figure: &Figure) -> Result<()> {
        let ((down, across), most) = (measure(figure), Book::MAX_SIDE);
        let fault = format!("a printed board may be {most} squares long; choose a smaller one");
        (down.max(across) <= most as f64).then_some(()).ok_or_else(|| Error::too_large(fault))
    }

    /// Sets the title.
    #[must_use]
    pub fn title(self, title: impl Into<String>) -> Self {
        Book { title: title.into(), ..self }
    }

    /// Sets the line under the title.
    #[must_use]
    pub fn subtitle(self, subtitle: impl Into<String>) -> Self {
        Book { subtitle: subtitle.into(), ..self }
    }

    /// Sets the size of the pages. The default is A4.
    #[must_use]
    pub fn paper(self, paper: Paper) -> Self {
        Book { paper, ..self }
    }

    /// How many pages it has.
    pub fn pages(&self) -> usize {
        pages::set(self).finish().len()
    }

    /// An SVG document for each page. Its unit stands for a point.
    pub fn svg(&self) -> Vec<String> {
        pages::set(self).pages().map(|page| svg::write(&page)).collect()
    }

    /// The bytes of a PDF.
    ///
    /// # Errors
    /// If stopped, or if the renderer fails.
    #[cfg(feature = "pdf")]
    pub fn pdf(&self, control: &Control) -> Result<Vec<u8>> {
        pages::set(self).pdf(control)
    }
}
