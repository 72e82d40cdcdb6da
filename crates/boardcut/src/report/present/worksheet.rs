//! Puzzles and their answers, gathered for a booklet as they arrive.

use super::figures::{self, Exhibit};
use super::{rearrangements, searches};
use crate::draw::{Booklet, Entry, Figure};
use crate::error::{Error, Remedy, Result};
use crate::grid::Puzzle;
use crate::report::event::{Event, Finding, Found, Setting, Subject};
use crate::report::finding::{Fact, Task};
use crate::search::Control;

const MAX_FIGURES: usize = 10_000;

/// Fills a [`Booklet`] from the events of one question.
#[derive(Clone, Debug)]
pub struct Worksheet {
    booklet: Booklet,
    title: Option<String>,
    is_chequered: Option<bool>,
    /// The heading of the present puzzle, and its answer once there is one.
    heading: String,
    answer: Option<Entry>,
    figures: usize,
    answers: usize,
    squares: usize,
}

impl Worksheet {
    /// `title` takes the place of the question's own.
    pub fn new(booklet: Booklet, title: Option<String>, is_chequered: Option<bool>) -> Self {
        let (heading, answer, figures, answers, squares) = Default::default();
        Worksheet { booklet, title, is_chequered, heading, answer, figures, answers, squares }
    }

    /// # Errors
    /// Past 10,000 figures, and as [`exhibits`](super::exhibits).
    pub fn add(&mut self, event: &Event) -> Result<()> {
        match *event {
            Event::Opened(ref topic) => {
                self.is_chequered.get_or_insert(topic.is_chequered());
                self.title.get_or_insert_with(|| match topic.subject {
                    Subject::Splits(_) if topic.name.is_none() => topic
                        .pieces()
                        .replace("Congruent pieces", "Pieces of the same size and shape"),
                    // Each of its puzzles has a heading.
                    Subject::Chapter(_) => super::figures::CHAPTER.into(),
                    _ => topic.title(),
                });
            }
            Event::Posed(task) => self.pose_task("", task),
            Event::Found(ref found) => {
                if let Found { setting: Setting::Design(new), .. } = found {
                    self.pose_task(&new.heading(), new.task());
                }
                self.answer(found.exhibit()?)?;
            }
            Event::Finding(Finding(ref fact)) => self.finding(fact)?,
            _ => {}
        }
        Ok(())
    }

    fn finding(&mut self, fact: &Fact) -> Result<()> {
        let remarks = match *fact {
            Fact::Steps { board, steps, .. } => {
                return figures::steps(board, steps).into_iter().try_for_each(|it| self.answer(it));
            }
            Fact::Shapes { rows, .. } => {
                return figures::shapes(rows).into_iter().try_for_each(|it| self.answer(it));
            }
            Fact::Fewest(fewness) => vec![rearrangements::fewest(fewness)],
            Fact::Hints(hints) => {
                let Exhibit { figure, caption } = figures::hints(hints);
                self.pose(
                    "",
                    &hints.task.statement(),
                    vec![figure.caption(caption.unwrap_or_default())],
                );
                let figure = Figure::from(hints.answer.clone()).on_own(hints.task.board);
                return self.answer(Exhibit { figure, caption: None });
            }
            Fact::Chapter(posed) => {
                let heading = format!("{}. {}", posed.number, posed.title);
                self.pose(&heading, posed.statement, parts(posed.puzzle));
                posed.answer.unwrap_or_default().to_vec()
            }
            Fact::Searched { sought, tally, .. } => Vec::from_iter(searches::ways(sought, tally)),
            Fact::Covered { densest, area } => Vec::from_iter(searches::cover(densest, area)),
            Fact::MostPieces { most, area, has_extremes, .. } => {
                searches::most_pieces(most, area, has_extremes)
            }
            Fact::SecondAnswer { .. } => {
                vec!["It has more than one answer. These two differ in the hatched squares.".into()]
            }
            _ => Vec::new(),
        };
        remarks.into_iter().for_each(|remark| self.entry().add_text(remark));
        Ok(())
    }

    fn pose_task(&mut self, heading: &str, task: Task) {
        let pair = task.target.map(|target| Figure::pair([task.board, target], None));
        let own = || vec![pair.unwrap_or_else(|| task.board.clone().into())];
        let figures = task.puzzle.map_or_else(own, parts);
        self.pose(heading, &task.statement(), figures);
    }

    /// What is added from now until the next puzzle is its answer.
    fn pose(&mut self, heading: &str, statement: &str, figures: Vec<Figure>) {
        self.end_answer();
        let mut puzzle = Entry::new(heading);
        puzzle.add_text(statement);
        self.figures += figures.len();
        figures.into_iter().for_each(|figure| {
            puzzle.add_figure(figure.chequered(self.is_chequered == Some(true)))
        });
        self.booklet.add_puzzle(puzzle);
        self.heading = heading.into();
    }

    fn answer(&mut self, Exhibit { figure, caption }: Exhibit) -> Result<()> {
        if self.figures >= MAX_FIGURES {
            let fault = format!("a worksheet has room for {MAX_FIGURES} figures; ");
            return Err(Error::too_large(Remedy::LowerLimit.after(fault)));
        }
        let (rows, columns) = crate::draw::extent(&figure);
        (self.figures, self.answers) = (self.figures + 1, self.answers + 1);
        self.squares += rows * columns;
        let figure =
            figure.chequered(self.is_chequered == Some(true)).caption(caption.unwrap_or_default());
        self.entry().add_figure(figure);
        Ok(())
    }

    /// The figures so far.
    pub fn figures(&self) -> usize {
        self.figures
    }

    /// Those of them that are in the answers.
    pub fn answers(&self) -> usize {
        self.answers
    }

    /// About the most memory that it takes, from now until it is rendered.
    pub fn memory(&self) -> u64 {
        2_000 * self.figures as u64 + 60 * self.squares as u64
    }

    /// # Errors
    /// As [`Booklet::render`].
    pub fn render(mut self, control: &Control) -> Result<Vec<u8>> {
        self.end_answer();
        self.booklet.title(self.title.unwrap_or_default()).render(control)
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

fn parts(puzzle: &Puzzle) -> Vec<Figure> {
    figures::parts(puzzle, String::new()).into_iter().map(|part| part.figure).collect()
}
