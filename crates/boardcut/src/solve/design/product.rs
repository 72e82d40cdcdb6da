//! What a designer hands over.

use super::shape;
use crate::error::Result;
use crate::grid::{Board, Dissection};
use crate::search::{Control, Stopped};
use crate::solve::base::is_straight;
use crate::solve::reason::{Case, Difficulty, Grader, Marked, Rating, pieces_of};

/// They differ in outline, so they stay apart in small print. A square would be read as a plain cell.
pub(super) const SYMBOLS: &str = "★●▲♥✚◆♠♣▼✦";

/// How an attempt at a puzzle ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Attempt {
    /// A proved puzzle.
    Found(Design),
    /// No new placement was found that leaves one answer, of the grade. The search is not exhaustive.
    NotUnique {
        /// The marks with one more, if the pieces have room for it.
        suggestion: Option<String>,
    },
    /// The board cannot be split at all.
    NoDissection {
        /// Why not, in words.
        reason: String,
    },
    /// No puzzle was found, and other marks would not help.
    OutOfReach {
        /// Why not, in words.
        reason: String,
    },
}

impl Stopped for Attempt {}

/// A board that has one answer as it lies, and that answer.
#[derive(Clone, Debug)]
pub struct Design {
    board: Board,
    answer: Dissection,
    steps: u64,
    difficulty: Difficulty,
    clue: Option<Box<str>>,
    effort: usize,
    changes: Option<usize>,
}

impl Design {
    /// Not yet graded.
    pub(super) fn new(board: Board, answer: Dissection, steps: u64) -> Self {
        let difficulty = Difficulty::Fiendish;
        Design { board, answer, steps, difficulty, clue: None, effort: 0, changes: None }
    }

    pub(super) fn graded(self, grader: &Grader, control: &Control) -> Result<Self> {
        let (site, answers) =
            (&Marked::new(&self.board, self.answer.pieces()), &[pieces_of(&self.answer)]);
        let rating = grader.rate(Case { site, answers }, Difficulty::Hard, control)?;
        Ok(self.rated(rating))
    }

    pub(super) fn rated(self, Rating { difficulty, clue, effort }: Rating) -> Self {
        let difficulty = difficulty.unwrap_or(self.difficulty);
        Design { difficulty, clue: clue.map(Into::into), effort, ..self }
    }

    pub(super) fn changed(self, changes: Option<usize>) -> Self {
        Design { changes, ..self }
    }

    /// Puts a symbol in place of each letter but the `given` ones, as long as the symbols last.
    pub(super) fn with_symbols(self, given: &[String]) -> Self {
        let mut symbols = SYMBOLS.chars().map(String::from).filter(|it| !given.contains(it));
        let rename = |label: &String| match given.contains(label) {
            true => label.clone(),
            false => symbols.next().unwrap_or_else(|| label.clone()),
        };
        let labels = self.board.labels.iter().map(rename).collect();
        Design { board: Board::new(self.board.cells, labels), ..self }
    }

    /// The puzzle.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Its answer.
    pub fn answer(&self) -> &Dissection {
        &self.answer
    }

    /// The corners of each piece's outline. A rectangle has 4.
    pub fn corners(&self) -> usize {
        shape::corners(&self.answer)
    }

    pub(crate) fn is_straight(&self) -> bool {
        is_straight(&self.answer)
    }

    /// The partial answers that [`Split`](crate::solve::Split) tries as it solves the puzzle and
    /// rules out all else. A better solver may change it.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The work of its solution, where one glance at the board is 1. It orders the puzzles of a grade.
    pub fn effort(&self) -> usize {
        self.effort
    }

    /// Its grade.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    /// The sentence that it must be set with to be easy, if it needs one. It has one answer anyway.
    pub fn clue(&self) -> Option<&str> {
        self.clue.as_deref()
    }

    /// If an outline was adjusted, the cells that it gained or lost.
    pub fn changes(&self) -> Option<usize> {
        self.changes
    }
}
