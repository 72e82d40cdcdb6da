//! Puzzles and their answers, gathered for a booklet as they arrive.

use boardcut::{Booklet, Entry, Figure};

use crate::failure::{Failure, Result};

const MAX_FIGURES: usize = 10_000;

pub struct Worksheet {
    booklet: Booklet,
    /// The heading of the present puzzle, and its answer once there is one.
    heading: String,
    answer: Option<Entry>,
    figures: usize,
}

impl Worksheet {
    pub fn new(booklet: Booklet) -> Self {
        Worksheet { booklet, heading: String::new(), answer: None, figures: 0 }
    }

    pub fn pose(&mut self, heading: &str, statement: &str, figures: impl Iterator<Item = Figure>) {
        self.end_answer();
        let mut puzzle = Entry::new(heading);
        puzzle.add_text(statement);
        for figure in figures {
            self.figures += 1;
            puzzle.add_figure(figure);
        }
        self.booklet.add_puzzle(puzzle);
        self.heading = heading.into();
    }

    pub fn remark(&mut self, text: &str) {
        self.entry().add_text(text);
    }

    pub fn answer(&mut self, figure: Figure, caption: Option<String>) -> Result<()> {
        self.figures += 1;
        if self.figures > MAX_FIGURES {
            return Err(Failure::bad_request(format!(
                "a worksheet has room for {MAX_FIGURES} figures; use a lower --limit"
            )));
        }
        self.entry().add_figure(figure.caption(caption.unwrap_or_default()));
        Ok(())
    }

    /// The number of figures, and the booklet.
    pub fn finish(mut self) -> (usize, Booklet) {
        self.end_answer();
        (self.figures, self.booklet)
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
