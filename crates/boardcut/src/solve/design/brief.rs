//! What is asked of a designer, and the proof that a puzzle meets it.

use std::ops::ControlFlow;

use super::product::{Design, SYMBOLS};
use crate::error::{Error, Result};
use crate::grid::{Board, Convention, Dissection, Turning};
use crate::search::Control;
use crate::solve::base::is_straight;
use crate::solve::reason::{Case, Difficulty, Grader, Marked, pieces_of};
use crate::solve::split::Split;

/// The marks that are used when none are named. The first letters name pieces, so they come last.
const LETTERS: &str = "PQRSTUVWYZNMLKJHGFEDCBA";

#[derive(Debug)]
pub struct Brief {
    /// If the outline is to be invented, any board with its grid and area.
    pub board: Board,
    pub pieces: usize,
    pub turning: Turning,
    /// Those of one piece. Empty while their number is open.
    pub marks: Vec<String>,
    pub answer: Option<Dissection>,
    pub difficulty: Option<Difficulty>,
    pub outline: Outline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outline {
    Given,
    /// So many cells may change.
    Adjusted(usize),
    Invented,
}

impl Brief {
    pub fn split<'a>(&self, board: &'a Board) -> Result<Split<'a>> {
        Ok(Split::new(board, self.pieces)?.turning(self.turning))
    }

    /// The unmarked cells of a piece, if they can be shared equally.
    pub fn room(&self) -> Option<usize> {
        let unmarked = self.board.cells.iter().filter(|(_, mark)| mark.is_none()).count();
        unmarked.is_multiple_of(self.pieces).then_some(unmarked / self.pieces)
    }

    pub fn with_another(&self, marks: &[String]) -> Option<Vec<String>> {
        let is_free = |it: &String| !marks.contains(it) && !self.board.labels.contains(it);
        let has_symbols =
            marks.first().is_some_and(|mark| !mark.starts_with(char::is_alphanumeric));
        let symbols = SYMBOLS.chars().filter(|_| has_symbols);
        let letter = symbols.chain(LETTERS.chars()).map(String::from).find(is_free);
        Some([marks, &[letter.filter(|_| Some(marks.len()) < self.room())?]].concat())
    }

    /// The answers of a board as it lies, up to a limit, and the steps of the search.
    pub fn answers(
        &self,
        board: &Board,
        limit: usize,
        control: &Control,
    ) -> Result<(Vec<Dissection>, u64)> {
        let (split, mut answers) = (self.split(board)?, Vec::new());
        let (outcome, steps) = split.solve_in_steps(Convention::Fixed, control, |answer| {
            answers.push(answer);
            if answers.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        let has_ended = outcome.is_complete() || answers.len() == limit;
        if has_ended { Ok((answers, steps)) } else { Err(Error::stopped()) }
    }

    /// The puzzle, if its cuts turn, it has the grade, and a complete search finds no other answer.
    pub fn prove(
        &self,
        board: Board,
        answer: Dissection,
        grader: &Grader,
        control: &Control,
    ) -> Result<Option<Design>> {
        if self.answer.is_none() && is_straight(&answer) {
            return Ok(None);
        }
        let mut rating = None;
        if let Some(wanted) = self.difficulty {
            let (site, answers) = (&Marked::new(&board, self.pieces), &[pieces_of(&answer)]);
            let own = rating.insert(grader.rate(Case { site, answers }, wanted, control)?);
            if own.difficulty != Some(wanted) {
                return Ok(None);
            }
        }
        let (answers, steps) = self.answers(&board, 2, control)?;
        if !matches!(&answers[..], [only] if only.squares == answer.squares) {
            return Ok(None);
        }
        let answer = self.answer.clone().unwrap_or(answer);
        let design = Design::new(board, answer, steps);
        match rating {
            Some(rating) => Ok(Some(design.rated(rating))),
            None => design.graded(grader, control).map(Some),
        }
    }
}
