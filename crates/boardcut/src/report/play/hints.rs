//! Parts of an answer, given away.

use std::ops::ControlFlow;

use serde::Serialize;

use super::game::{Attempt, Game};
use crate::error::Result;
use crate::grid::{Convention, Hint, Square};
use crate::search::Control;

/// The answers among which the closest is sought.
const MOST_ANSWERS: usize = 5_000;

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
    /// The answer that is closest to what the player has begun, of those that are not among the
    /// finds; or nothing, if they are all there.
    ///
    /// # Errors
    /// As [`Game::goal`].
    pub fn giveaways(&self, attempt: &Attempt, control: &Control) -> Result<Giveaways> {
        let (progress, mut answer) = (self.progress(attempt), None);
        let (mut fewest, mut seen) = (usize::MAX, 0);
        match self.splitter()? {
            // One thread meets the answers in one order, so that later hints follow on from earlier.
            Some(split) => drop(split.solve(Convention::Fixed, &control.threads(1), |it| {
                let is_join = |&&[a, b]: &&[Square; 2]| it.squares.get(a) == it.squares.get(b);
                let denied = progress.cuts.iter().filter(is_join).count()
                    + progress.joins.iter().filter(|it| !is_join(it)).count();
                if denied < fewest && self.repeat(&self.layout.cuts(&it), &attempt.finds).is_none()
                {
                    (fewest, answer) = (denied, Some(it));
                }
                seen += 1;
                let is_enough = fewest == 0 || (seen >= MOST_ANSWERS && answer.is_some());
                if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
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
