//! The next step of reasoning, from where a player stands.

use serde::Serialize;

use super::game::{Attempt, Game};
use crate::error::Result;
use crate::grid::{Guide, Square};
use crate::search::Control;
use crate::solve::{Progress, Rule, Step};

/// One step that can be seen. If the rules go no further, it has no text.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Advice {
    /// One or two sentences. They speak of shaded cells, of dotted and dashed lines, and of green marks.
    pub text: String,
    /// The cells to shade.
    pub tiles: Vec<usize>,
    /// The sides that it shows to be cut.
    pub cuts: Vec<usize>,
    /// Those that it shows not to be.
    pub joins: Vec<usize>,
    /// Cells of one piece that lie apart, to be drawn as dotted lines while it is shown.
    pub links: Vec<(usize, usize)>,
    /// The same for cells that an earlier step linked, to be drawn paler.
    pub old_links: Vec<(usize, usize)>,
    /// The cuts of a supposition that fails, to be drawn dashed while it is shown.
    pub supposed_cuts: Vec<usize>,
    /// Likewise its joins.
    pub supposed_joins: Vec<usize>,
    /// The green marks that show how the pieces lie, or how it supposes that they do.
    pub guides: Vec<Guide>,
    /// Whether those marks are known to hold, and so may stay on the board.
    pub is_layout_known: bool,
    /// The steps of a longer proof, which add nothing to the game.
    pub why: Vec<Advice>,
    /// For the next [`Attempt::told`].
    pub told: usize,
    /// Whether it names something to take back, and so adds nothing.
    pub is_mistake: bool,
}

impl Game {
    /// The first step that the player has neither taken nor been told.
    ///
    /// # Errors
    /// Unless the goal [has reasons](super::Goal::has_reasons); or if the search is stopped.
    pub fn advice(&self, attempt: &Attempt, control: &Control) -> Result<Advice> {
        let Some(split) = self.splitter()? else { return Ok(Advice::default()) };
        let steps = split.reasoning_from(&self.progress(attempt), control)?.steps;
        let next = steps.iter().find(|it| it.is_drawn() || it.place >= attempt.told);
        let told = next
            .filter(|it| it.rule != Rule::Mistake)
            .map_or(0, |it| it.place + 1)
            .max(attempt.told);
        Ok(Advice { told, ..next.map(|step| self.placed(step)).unwrap_or_default() })
    }

    /// A cell with no colour says nothing of its piece.
    pub(super) fn progress(&self, attempt: &Attempt) -> Progress {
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
        progress
    }

    fn placed(&self, step: &Step) -> Advice {
        let (layout, is_mistake) = (&self.layout, step.rule == Rule::Mistake);
        let sides = |pairs: &[[Square; 2]]| {
            pairs.iter().filter_map(|&[a, b]| layout.side(a, b)).filter(|_| !is_mistake).collect()
        };
        let links = |pairs: &[[Square; 2]]| {
            pairs.iter().filter_map(|&[a, b]| layout.place(a).zip(layout.place(b))).collect()
        };
        Advice {
            text: step.text.clone(),
            tiles: step.cells.iter().filter_map(|&cell| layout.place(cell)).collect(),
            cuts: sides(&step.gain.cuts),
            joins: sides(&step.gain.joins),
            links: links(&step.links),
            old_links: links(&step.old_links),
            supposed_cuts: sides(&step.supposed.cuts),
            supposed_joins: sides(&step.supposed.joins),
            guides: Guide::all(&step.carriages, |cell| layout.centre(cell), layout.far_corner()),
            is_layout_known: step.layout.is_some(),
            why: step
                .why
                .iter()
                .map(|it| Advice { is_layout_known: false, ..self.placed(it) })
                .collect(),
            told: 0,
            is_mistake,
        }
    }
}
