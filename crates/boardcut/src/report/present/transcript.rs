//! Figures as text, which the readers take back: all else is comment.

use super::chapter;
use super::figures::{self, Exhibit};
use crate::draw::{Figure, Style};
use crate::error::Result;
use crate::grid::{Board, Convention, Square};
use crate::read::write_title;
use crate::report::event::{Event, Finding, Found, Setting, Subject};
use crate::report::finding::Fact;
use crate::words::comment;

/// Writes the figures of one question, one after another.
#[derive(Debug, Default)]
pub struct Transcript {
    /// How pieces look.
    pub style: Style,
    /// Whether to use the colour codes of a terminal.
    pub is_coloured: bool,
    /// Whether to shade every other square, even if the rules do not.
    pub is_chequered: Option<bool>,
    /// It takes the place of the question's own.
    pub title: Option<String>,
    /// The comments that wait for the first figure.
    preamble: Option<String>,
    chapters: usize,
}

impl Transcript {
    /// The lines for an event, if it has any.
    ///
    /// # Errors
    /// As [`exhibits`](super::exhibits).
    pub fn write(&mut self, event: &Event) -> Result<String> {
        Ok(match *event {
            Event::Opened(ref topic) => {
                let title = self.title.clone().unwrap_or_else(|| match topic.subject {
                    // Each of its puzzles has a heading.
                    Subject::Chapter(_) => String::new(),
                    _ => topic.title_with(Convention::name),
                });
                let rules = topic.header.map(|header| header.to_string()).unwrap_or_default();
                self.preamble = Some(write_title(&title) + &comment(&rules));
                self.is_chequered.get_or_insert(topic.is_chequered());
                String::new()
            }
            Event::Found(ref found @ Found { setting: Setting::Design(_), .. }) => {
                let style =
                    if self.style == Style::Letters { Style::Letters } else { Style::Walls };
                commented("The answer:", &found.exhibit()?.figure.text(style, false))
            }
            // Two drawings in a row can be read back, and two that stand side by side could not.
            Event::Found(
                ref found @ Found { setting: Setting::Rearranged { shapes, filling, .. }, .. },
            ) => {
                let captions =
                    [found.exhibit()?.caption, Some("The same pieces, in the target".into())];
                let drawings = found.dissection().into_iter().chain([filling]).zip(shapes);
                let figures =
                    drawings.map(|(pieces, shape)| Figure::from(pieces.clone()).on_own(shape));
                figures
                    .zip(captions)
                    .map(|(figure, caption)| self.figure(Exhibit { figure, caption }))
                    .collect()
            }
            Event::Found(ref found) => self.figure(found.exhibit()?),
            Event::Finding(Finding(ref fact)) => self.finding(fact),
            _ => String::new(),
        })
    }

    fn finding(&mut self, fact: &Fact) -> String {
        match *fact {
            Fact::Unsolved(puzzle) => figures::parts(puzzle, String::new())
                .into_iter()
                .map(|it| self.figure(it))
                .collect(),
            Fact::Shapes { rows, is_drawn: true, .. } => {
                figures::shapes(rows).into_iter().map(|it| self.figure(it)).collect()
            }
            // Letters could not show a cut.
            Fact::Hints(hints) => {
                let Exhibit { figure, caption } = figures::hints(hints);
                let comments = write_title(&caption.unwrap_or_default()) + &figure.grid().comment();
                comments + figure.text(Style::Walls, false).trim_end() + "\n"
            }
            // Nor could they show shading.
            Fact::SecondAnswer { board, differences } if self.style == Style::Letters => {
                commented("They differ at each *:", &starred(board, differences))
            }
            Fact::Chapter(posed) => {
                self.chapters += 1;
                let gap = if self.chapters > 1 { "\n" } else { "" };
                format!("{gap}{}\n", chapter::text(posed, self.style))
            }
            _ => String::new(),
        }
    }

    fn figure(&mut self, Exhibit { figure, caption }: Exhibit) -> String {
        let first = self.preamble.take().map(|comments| comments + &figure.grid().comment());
        let text =
            figure.chequered(self.is_chequered == Some(true)).text(self.style, self.is_coloured);
        [first.as_deref().unwrap_or("\n"), &write_title(&caption.unwrap_or_default()), &text]
            .concat()
    }
}

fn commented(heading: &str, picture: &str) -> String {
    let lines: String = [heading].into_iter().chain(picture.lines()).map(comment).collect();
    format!("\n{}\n", lines.trim_end())
}

fn starred(board: &Board, cells: &[Square]) -> String {
    let symbol = |at: Square| match cells.binary_search(&at) {
        Ok(_) => '*',
        Err(_) if board.contains(at.0, at.1) => '#',
        Err(_) => '.',
    };
    let row = |r| (0..board.columns()).map(move |c| symbol((r, c))).chain(['\n']);
    (0..board.rows()).flat_map(row).collect()
}
