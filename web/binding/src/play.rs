//! Puzzles to play: designing one, posing it with its hints, and judging a colouring.

use std::ops::ControlFlow;

use boardcut::{
    Attempt, Control, Convention, Designer, Dissection, Dudeney, Hint, Pack, Problem, Puzzle,
    Split, Turning, Unlike, check_congruent, check_packing, check_unlike,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::solve::turning;
use crate::source::{self, Source};
use crate::{Failure, Result};

/// More would not fit a phone as squares to touch.
const MAX_SIDE: usize = 30;

#[derive(Deserialize)]
pub struct Design {
    source: Source,
    pieces: usize,
    marks: Option<String>,
    seed: u64,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Game {
    Dudeney { number: u32 },
    Split { source: Source, pieces: usize, flip: bool },
}

#[derive(Deserialize)]
pub struct Judge {
    game: Game,
    /// The player's pieces, as a drawing.
    drawing: String,
}

struct Rules {
    puzzle: Puzzle,
    problem: Problem,
    pieces: Option<usize>,
    turning: Turning,
    dudeney: Option<&'static Dudeney>,
}

impl Design {
    pub fn run(&self, control: &Control) -> Result<Value> {
        let mut designer =
            Designer::new(self.source.read()?.0.board(), self.pieces)?.seed(self.seed);
        if let Some(marks) = &self.marks {
            designer = designer.marks(marks)?;
        }
        match designer.attempt(control)? {
            Attempt::Found(design) => Ok(json!({ "board": design.board().to_string() })),
            Attempt::NoDissection { reason } => {
                Err(Failure::Bad(format!("the board cannot be split so: {reason}")))
            }
            Attempt::NotUnique { suggestion: Some(marks) } => Err(Failure::Bad(format!(
                "no placement was found that leaves one answer; try the marks {marks}"
            ))),
            _ => Err(Failure::Bad(
                "no placement was found that leaves one answer; try fewer pieces".into(),
            )),
        }
    }
}

impl Game {
    fn rules(&self) -> Result<Rules> {
        Ok(match *self {
            Game::Split { ref source, pieces, flip } => Rules {
                puzzle: source.read()?.0,
                problem: Problem::Congruent,
                pieces: Some(pieces),
                turning: turning(flip),
                dudeney: None,
            },
            Game::Dudeney { number } => {
                let dudeney = Dudeney::get(number).filter(|it| it.problem != Problem::Parity);
                let unknown = || {
                    Failure::Bad(format!(
                        "there is no puzzle {number} to play; choose one from the menu"
                    ))
                };
                let &Dudeney { file, problem, pieces, turning, .. } =
                    dudeney.ok_or_else(unknown)?;
                let source =
                    Source { text: file.into(), blank: None, packing: problem == Problem::Packing };
                Rules { puzzle: source.read()?.0, problem, pieces, turning, dudeney }
            }
        })
    }

    /// Solves the puzzle, for its hints.
    pub fn pose(&self, control: &Control) -> Result<Value> {
        let Rules { puzzle, problem, pieces, turning, dudeney } = self.rules()?;
        let board = puzzle.board();
        if board.rows().max(board.columns()) > MAX_SIDE {
            return Err(Failure::Bad(format!(
                "a board to play may have sides of up to {MAX_SIDE}"
            )));
        }
        let (mut answer, mut is_only) = (None, false);
        match problem {
            Problem::Unlike => {
                let most = Unlike::new(board)?.turning(turning).extremes(false).solve(control)?;
                answer = most.extremes.map(|[first, _]| first.dissection);
            }
            Problem::Packing => {
                Pack::new(&puzzle)?.turning(turning).solve(
                    Convention::Fixed,
                    control,
                    |packing| {
                        answer = Some(packing.dissection().clone());
                        ControlFlow::Break(())
                    },
                )?;
            }
            _ => {
                let found =
                    Split::new(board, pieces.unwrap_or(2))?.turning(turning).uniqueness(control)?;
                is_only = found.outcome.fixed() == Some(&1u8.into());
                answer = found.answers.into_iter().next();
            }
        }
        let answer: Dissection = answer
            .ok_or_else(|| Failure::Bad("this puzzle has no answer; Solve says why".into()))?;
        let hints = |hints: Vec<Hint>| {
            Value::from_iter(
                hints.iter().map(|it| json!({ "cells": it.cells(), "walls": it.walls() })),
            )
        };
        Ok(json!({
            "title": dudeney.map(|it| format!("No. {}: {}", it.number, it.title)),
            "statement": dudeney.map(|it| it.statement),
            "grid": source::grid(board),
            "given": source::pieces(&puzzle)?,
            "pieces": answer.pieces(),
            "onlyAnswer": is_only,
            "hints": { "cut": hints(Hint::stretches(&answer)), "piece": hints(Hint::pieces(&answer)) },
        }))
    }
}

impl Judge {
    pub fn run(&self) -> Result<Value> {
        let Rules { puzzle, problem, turning, .. } = self.game.rules()?;
        let drawings = boardcut::read_drawings(self.drawing.as_bytes())?;
        let dissection = &drawings.all[0].dissection;
        let verdict = match problem {
            Problem::Unlike => check_unlike(dissection, Some(puzzle.board()), turning),
            Problem::Packing => check_packing(dissection, &puzzle, turning),
            _ => check_congruent(dissection, Some(puzzle.board()), turning),
        };
        let faults = verdict
            .faults
            .iter()
            .map(|fault| json!({ "message": fault.message, "cell": fault.cell }));
        Ok(json!({ "faults": Value::from_iter(faults), "pieces": dissection.pieces() }))
    }
}
