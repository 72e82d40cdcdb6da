//! Parts of an answer, given away.

use std::ops::ControlFlow;

use serde::Serialize;

use super::game::Game;
use crate::error::Result;
use crate::grid::{Convention, Hint};
use crate::search::Control;

/// A [`Hint`], by the places of its cells and sides.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Giveaway {
    /// The cells of a piece.
    pub tiles: Vec<usize>,
    /// The sides that it shows to be cut.
    pub cuts: Vec<usize>,
}

/// One whole answer, taken apart in two ways.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Giveaways {
    /// As [`Hint::stretches`].
    pub stretches: Vec<Giveaway>,
    /// As [`Hint::pieces`].
    pub pieces: Vec<Giveaway>,
}

impl Game {
    /// The first answer that is not among the finds; or nothing, if they are all there.
    ///
    /// # Errors
    /// As [`Game::goal`].
    pub fn giveaways(&self, finds: &[Vec<usize>], control: &Control) -> Result<Giveaways> {
        let mut answer = None;
        match self.splitter()? {
            // One thread meets the answers in one order, so that later hints follow on from earlier.
            Some(split) => drop(split.solve(Convention::Distinct, &control.threads(1), |it| {
                if self.repeat(&self.layout.cuts(&it), finds).is_some() {
                    return ControlFlow::Continue(());
                }
                answer = Some(it);
                ControlFlow::Break(())
            })?),
            None => answer = Some(self.first_answer(control)?),
        }
        let placed = |hints: Vec<Hint>| hints.iter().map(|hint| self.giveaway(hint)).collect();
        Ok(answer.map_or_else(Giveaways::default, |answer| Giveaways {
            stretches: placed(Hint::stretches(&answer)),
            pieces: placed(Hint::pieces(&answer)),
        }))
    }

    fn giveaway(&self, hint: &Hint) -> Giveaway {
        let side = |wall| self.layout.sides.iter().position(|side| side.wall == wall);
        Giveaway {
            tiles: hint.cells().iter().filter_map(|&cell| self.layout.place(cell)).collect(),
            cuts: hint.walls().iter().copied().filter_map(side).collect(),
        }
    }
}
