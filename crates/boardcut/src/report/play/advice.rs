//! The next step of reasoning, from where a player stands.

use serde::Serialize;

use super::game::{Attempt, Game};
use crate::error::{Error, Result};
use crate::report::questions::{ReviewRequest, next_step};
use crate::search::Control;
use crate::solve::{Progress, Rule};

/// A hint with its reason.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Advice {
    /// The sentence of each step that leads to it. There are none if the rules go no further.
    pub reasons: Vec<String>,
    /// The cells to look at.
    pub tiles: Vec<usize>,
    /// The sides that it shows to be cut.
    pub cuts: Vec<usize>,
    /// Those that it shows not to be.
    pub joins: Vec<usize>,
    /// Whether it names something to take back, and so adds nothing.
    pub is_mistake: bool,
}

impl Game {
    /// As [`next_step`]. A cell with no colour says nothing of its piece.
    ///
    /// # Errors
    /// Unless the goal [has reasons](super::Goal::has_reasons); or if the search is stopped.
    pub fn advice(&self, attempt: &Attempt, control: &Control) -> Result<Advice> {
        let mut progress = Progress::default();
        for (place, side) in self.layout.sides.iter().enumerate() {
            let colours = attempt.colour(side.tiles.0).zip(attempt.colour(side.tiles.1));
            let is_drawn = attempt.cuts.contains(&place) || attempt.hinted.contains(&place);
            if is_drawn || colours.is_some_and(|(a, b)| a != b) {
                progress.cuts.push(self.layout.cells_beside(place));
            } else if colours.is_some() || attempt.joins.contains(&place) {
                progress.joins.push(self.layout.cells_beside(place));
            }
        }
        let request = ReviewRequest {
            pieces: self.pieces,
            turning: Some(self.rules.turning),
            ..ReviewRequest::default()
        };
        let review = next_step(&self.source, &request, &progress, control, &mut ())?.data;
        let steps = review.reasoning.ok_or_else(Error::stopped)?;
        let Some(last) = steps.last() else { return Ok(Advice::default()) };
        let is_mistake = last.rule == Rule::Mistake;
        let sides = |pairs: &[[_; 2]]| {
            let sides = pairs.iter().filter_map(|&[a, b]| self.layout.side(a, b));
            sides.filter(|_| !is_mistake).collect()
        };
        Ok(Advice {
            reasons: steps.iter().map(|step| step.text.clone()).collect(),
            tiles: last.cells.iter().filter_map(|&cell| self.layout.place(cell)).collect(),
            cuts: sides(&last.gain.cuts),
            joins: sides(&last.gain.joins),
            is_mistake,
        })
    }
}
