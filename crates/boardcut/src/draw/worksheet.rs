//! Puzzles and their answers, gathered for a booklet as they arrive.

use super::Figure;
use super::booklet::{Booklet, Entry};
use super::scene::extent;
use crate::error::{Error, Remedy, Result};
use crate::search::Control;

const MAX_FIGURES: usize = 10_000;

/// Fills a [`Booklet`] with what an [`Audience`](crate::report::Audience) is told.
#[derive(Clone, Debug)]
pub struct Worksheet {
    booklet: Booklet,
    /// The heading of the present puzzle, and its answer once there is one.
    heading: String,
    answer: Option<Entry>,
    figures: usize,
    squares: usize,
}

impl Worksheet {
    /// Adds to this booklet.
    pub fn new(booklet: Booklet) -> Self {
        Worksheet { booklet, heading: String::new(), answer: None, figures: 0, squares: 0 }
    }

    /// Sets a puzzle. What is added from now until the next one is its answer.
    pub fn pose(&mut self, heading: &str, statement: &str, figures: Vec<Figure>) {
        self.end_answer();
        let mut puzzle = Entry::new(heading);
        puzzle.add_text(statement);
        self.figures += figures.len();
        figures.into_iter().for_each(|figure| puzzle.add_figure(figure));
        self.booklet.add_puzzle(puzzle);
        self.heading = heading.into();
    }

    /// Adds a paragraph to the answer.
    pub fn remark(&mut self, text: &str) {
        self.entry().add_text(text);
    }

    /// Adds a figure to the answer.
    ///
    /// # Errors
    /// Past 10,000 figures.
    pub fn answer(&mut self, figure: Figure) -> Result<()> {
        if self.figures >= MAX_FIGURES {
            let fault = format!("a worksheet has room for {MAX_FIGURES} figures; ");
            return Err(Error::too_large(Remedy::LowerLimit.after(fault)));
        }
        let (rows, columns) = extent(&figure);
        (self.figures, self.squares) = (self.figures + 1, self.squares + rows * columns);
        self.entry().add_figure(figure);
        Ok(())
    }

    /// The figures so far.
    pub fn figures(&self) -> usize {
        self.figures
    }

    /// About the most memory that it takes, from now until it is rendered.
    pub fn memory(&self) -> u64 {
        2_000 * self.figures as u64 + 60 * self.squares as u64
    }

    /// # Errors
    /// As [`Booklet::render`].
    pub fn render(mut self, control: &Control) -> Result<Vec<u8>> {
        self.end_answer();
        self.booklet.render(control)
    }

    fn entry(&mut self) -> &mut Entry {
        self.answer.get_or_insert_with(|| Entry::new(&self.heading))
    }

    fn end_answer(&mut self) {
        if let Some(answer) = self.answer.take() {
            self.booklet.add_answer(answer);
        }
    }
}
