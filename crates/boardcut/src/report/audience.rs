//! What a front end provides, to be shown an answer as it unfolds.

use serde::Serialize;

use super::json::Decimal;
use super::verdict::CheckedDrawing;
use crate::draw::{Figure, Style};
use crate::error::{Message, Remedy, Result};
use crate::grid::{Dissection, Header, Lights};

/// Takes what it has a use for. By default a method does nothing; an error ends the question.
#[allow(unused_variables)]
pub trait Audience: Send {
    /// Comes before any figure, with a title for them and, unless they are congruent pieces, the
    /// header by which they can be read back.
    fn open(&mut self, title: &str, header: Option<Header>) -> Result<()> {
        Ok(())
    }

    /// Sets a puzzle on a worksheet. What is shown from now until the next one is its answer.
    fn pose(&mut self, heading: &str, statement: &str, figures: Vec<Figure>) {}

    /// Adds a paragraph to the present answer on a worksheet.
    fn remark(&mut self, text: &str) {}

    /// One figure, as soon as it is known. It may come from any thread.
    fn show(&mut self, exhibit: Exhibit) -> Result<()> {
        Ok(())
    }

    /// The verdict on one drawing, for JSON's `drawings`.
    fn verdict(&mut self, drawing: CheckedDrawing) -> Result<()> {
        Ok(())
    }

    /// Some lines of a result in plain text, which the report holds too.
    fn line(&mut self, text: &str) -> Result<()> {
        Ok(())
    }

    /// A sentence about the results, such as whether they are complete.
    fn notice(&mut self, text: &str) -> Result<()> {
        Ok(())
    }

    /// How figures look, if it shows them as text among its lines.
    fn text_style(&self) -> Option<Style> {
        None
    }

    /// Whether it heeds `pose`, so that a puzzle need not be shown as well.
    fn is_worksheet(&self) -> bool {
        false
    }

    /// Its own words for a remedy.
    fn word(&self, remedy: &Remedy) -> String {
        remedy.to_string()
    }

    /// Why it stopped the work, such as "interrupted".
    fn why_stopped(&self) -> &str {
        "stopped"
    }
}

impl Audience for () {}

impl dyn Audience + '_ {
    pub(crate) fn worded(&self, message: &Message) -> String {
        message.worded(|remedy| self.word(remedy))
    }

    pub(crate) fn advise(&mut self, message: &Message) -> Result<()> {
        self.notice(&self.worded(message))
    }

    /// Says that the work was stopped; `when` continues the sentence.
    pub(crate) fn incomplete(&mut self, when: &str) -> Result<()> {
        self.notice(&format!("Incomplete: {}{when}.", self.why_stopped()))
    }
}

/// One figure, ready for any output.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exhibit<'a> {
    /// Its picture.
    pub figure: Figure,
    /// There is one only if it says more than the place in the list.
    pub caption: Option<String>,
    /// Its entry in JSON's `solutions`, unless it is a puzzle or a hint.
    pub rows: Option<Rows<'a>>,
    /// Its entry in JSON's `details`.
    pub details: Option<Details<'a>>,
}

/// A solution, which serialises as an array of rows.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Rows<'a> {
    /// A piece for each cell.
    Pieces(&'a Dissection),
    /// Open and closed lights.
    Lights(&'a Lights),
}

/// What more there is to say of one solution.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Details<'a> {
    /// An entry of a listing.
    Listed {
        /// As [`Solution::index`](crate::list::Solution::index).
        index: Option<Decimal>,
        /// As [`Solution::cut`](crate::list::Solution::cut).
        cut: &'a [(usize, usize)],
    },
    /// A packing.
    Packing {
        /// What the puzzle calls each piece.
        names: Vec<&'a str>,
    },
    /// A window.
    Lights {
        /// Those that it keeps, but for the identity.
        symmetries: &'a [crate::grid::Symmetry],
    },
    /// The answer to a new puzzle: that puzzle's own fields, as in [`Designed`](super::Designed).
    Design(serde_json::Value),
    /// The answer to one of Dudeney's puzzles.
    Chapter {
        /// Its number in the book.
        number: u32,
    },
}

impl<'a> Exhibit<'a> {
    pub(crate) fn new(figure: Figure, rows: Option<Rows<'a>>) -> Self {
        Exhibit { figure, caption: None, rows, details: None }
    }

    pub(crate) fn pieces(figure: Figure, dissection: &'a Dissection) -> Self {
        Exhibit::new(figure, Some(Rows::Pieces(dissection)))
    }

    pub(crate) fn lights(lights: &'a Lights) -> Self {
        Exhibit::new(lights.into(), Some(Rows::Lights(lights)))
    }

    pub(crate) fn caption(self, caption: impl Into<Option<String>>) -> Self {
        Exhibit { caption: caption.into(), ..self }
    }

    pub(crate) fn details(self, details: Details<'a>) -> Self {
        Exhibit { details: Some(details), ..self }
    }
}
