//! The answer to one puzzle, and what the solvers of the chapter share.

use std::ops::ControlFlow;

use serde_json::{Value, json};

use super::puzzles::Dudeney;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Dissection, Lights};
use crate::read::read_drawings;
use crate::search::Outcome;
use crate::solve::Verdict;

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

pub struct Counts {
    pub distinct: String,
    pub fixed: String,
}

impl Counts {
    pub fn new(outcome: &Outcome) -> Result<Self> {
        let (distinct, fixed) =
            outcome.distinct().zip(outcome.fixed()).ok_or_else(Error::stopped)?;
        Ok(Counts { distinct: distinct.to_string(), fixed: fixed.to_string() })
    }

    pub fn json(&self) -> Value {
        json!({ "distinct": self.distinct, "fixed": self.fixed })
    }
}

impl std::fmt::Display for Counts {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.distinct == self.fixed {
            true => formatter.write_str(&self.fixed),
            false => write!(
                formatter,
                "{} ({} with turned and mirrored copies)",
                self.distinct, self.fixed
            ),
        }
    }
}

/// A visitor that keeps every solution.
pub fn keep<S: Send>(all: &mut Vec<S>) -> impl FnMut(S) -> ControlFlow<()> + Send {
    |solution| {
        all.push(solution);
        ControlFlow::Continue(())
    }
}

/// The piece at each square, which is the same whatever the pieces are called.
pub fn numbers(dissection: &Dissection) -> &[Option<u32>] {
    &dissection.squares.values
}

/// In an order that does not depend on the threads.
pub fn sorted(mut dissections: Vec<Dissection>) -> Vec<Solved> {
    dissections.sort_by(|a, b| numbers(a).cmp(numbers(b)));
    dissections.into_iter().map(Solved::Cut).collect()
}

pub fn printed(posed: &Dudeney) -> Result<Vec<Dissection>> {
    let drawings = posed.printed_answers.map(|text| read_drawings(text.as_bytes())).transpose()?;
    Ok(drawings
        .into_iter()
        .flat_map(|drawings| drawings.all)
        .map(|drawing| drawing.dissection)
        .collect())
}

impl Answer {
    /// Says that his answers are sound and have the `merit`, once that is checked.
    pub fn endorse(&mut self, verdicts: &[Verdict], has_merit: bool, merit: &str) -> Result<()> {
        let fault = verdicts.iter().flat_map(|verdict| &verdict.faults).next();
        if fault.is_some() || !has_merit {
            let cause = fault.map_or("they differ from the solver's", |fault| &fault.message);
            return Err(Error::new(
                ErrorKind::Machine,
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
