//! Dudeney's chapter, answered by the general solvers. Every figure is computed when asked for.

mod cuts;
mod others;
pub mod text;

use std::ops::ControlFlow;

use boardcut::{Control, Dissection, Dudeney, Lights, Outcome, Problem, Puzzle, Verdict};
use serde_json::{Value, json};

use crate::failure::{Failure, Result, Status};

pub enum Solved {
    Cut(Dissection),
    Lights(Lights),
}

pub struct Answer {
    /// One with tabs is a table.
    pub paragraphs: Vec<String>,
    pub figures: Value,
    pub solutions: Vec<Solved>,
}

struct Counts {
    distinct: String,
    fixed: String,
}

/// Draws at most `limit` solutions.
pub fn solve(posed: &Dudeney, puzzle: &Puzzle, limit: usize, control: &Control) -> Result<Answer> {
    let mut answer = match posed.problem {
        Problem::Parity => others::window(posed, puzzle.board(), control),
        Problem::Unlike => others::chinese_chessboard(posed, puzzle.board(), control),
        Problem::Packing => others::sentence(posed, puzzle, control),
        _ => cuts::solve(posed, puzzle.board(), control),
    }?;
    if answer.solutions.len() > limit {
        answer.paragraphs.push(format!("Drawn here: {limit} of the {}.", answer.solutions.len()));
        answer.solutions.truncate(limit);
    }
    Ok(answer)
}

fn stopped() -> Failure {
    Failure::Error(Status::Stopped, "stopped before the work was complete".into())
}

impl Counts {
    fn new(outcome: &Outcome) -> Result<Self> {
        let (distinct, fixed) = outcome.distinct().zip(outcome.fixed()).ok_or_else(stopped)?;
        Ok(Counts { distinct: distinct.to_string(), fixed: fixed.to_string() })
    }

    fn json(&self) -> Value {
        json!({ "distinct": self.distinct, "fixed": self.fixed })
    }
}

impl std::fmt::Display for Counts {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} distinct and {} fixed", self.distinct, self.fixed)
    }
}

/// A visitor that keeps every solution.
fn keep<S: Send>(all: &mut Vec<S>) -> impl FnMut(S) -> ControlFlow<()> + Send {
    |solution| {
        all.push(solution);
        ControlFlow::Continue(())
    }
}

/// The piece at each square, which is the same whatever the pieces are called.
fn numbers(dissection: &Dissection) -> Vec<Option<usize>> {
    let row = |r| (0..dissection.columns()).map(move |c| dissection.piece_at(r, c));
    (0..dissection.rows()).flat_map(row).collect()
}

/// In an order that does not depend on the threads.
fn sorted(mut dissections: Vec<Dissection>) -> Vec<Solved> {
    dissections.sort_by_cached_key(numbers);
    dissections.into_iter().map(Solved::Cut).collect()
}

fn printed(posed: &Dudeney) -> Result<Vec<Dissection>> {
    let drawings =
        posed.printed_answers.map(|text| boardcut::read_drawings(text.as_bytes())).transpose()?;
    Ok(drawings
        .into_iter()
        .flat_map(|drawings| drawings.all)
        .map(|drawing| drawing.dissection)
        .collect())
}

impl Answer {
    /// Says that his answers are sound and have the `merit`, once that is checked.
    fn endorse(&mut self, verdicts: &[Verdict], has_merit: bool, merit: &str) -> Result<()> {
        let fault = verdicts.iter().flat_map(|verdict| &verdict.faults).next();
        if fault.is_some() || !has_merit {
            let cause = fault.map_or("they differ from the solver's", |fault| &fault.message);
            return Err(Failure::Error(
                Status::MachineFailed,
                format!("a self-check failed on Dudeney's printed answers: {cause}"),
            ));
        }
        self.paragraphs.push(match verdicts.len() {
            1 => format!("Checked: Dudeney's printed answer is sound, and {merit}."),
            all => format!("Checked: Dudeney's {all} printed answers are sound, and {merit}."),
        });
        self.figures["printed_answers_checked"] = verdicts.len().into();
        Ok(())
    }
}
