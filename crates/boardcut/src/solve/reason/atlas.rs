//! The layouts that a board allows. Every dissection of it has one of them.

use std::ops::ControlFlow;

use super::layout::{Layout, MAX_PIECES};
use super::marked::{Cell, Marked, pieces_of};
use crate::error::Result;
use crate::grid::{Dissection, Turning};
use crate::search::{Budget, Control, Halt, MILLISECOND};
use crate::solve::split::Split;

/// The search gives up after so many steps, which is the same on every machine.
const STEPS: u64 = 400 * MILLISECOND;
/// Past so many dissections or layouts, nobody would reason about the motions.
const MOST_SAMPLES: usize = 3_000;
const MOST_LAYOUTS: usize = 200;

pub struct Atlas {
    pub layouts: Vec<Layout>,
    /// A dissection for each layout.
    pub samples: Vec<Vec<usize>>,
    /// Whether there are no other layouts.
    pub is_whole: bool,
}

impl Atlas {
    pub fn new(site: &Marked, anchor: Cell, turning: Turning, control: &Control) -> Result<Self> {
        let (board, budget) = (site.board(), Budget::of(STEPS, &control.on_progress(&|_| ())));
        let (split, mut found) = (Split::new(&board, site.pieces)?.turning(turning), Vec::new());
        let is_small = site.pieces <= MAX_PIECES;
        let is_whole = Halt::is_complete(split.sample(&budget, &mut |dissection| {
            found.push(dissection);
            if is_small && found.len() < MOST_SAMPLES {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        }))?;
        let atlas = Atlas::of(site, anchor, turning, if is_small { &found } else { &[] });
        Ok(Atlas { is_whole: is_whole && is_small && atlas.is_whole, ..atlas })
    }

    /// Few layouts, such that each of these dissections has one.
    pub fn of(site: &Marked, anchor: Cell, turning: Turning, dissections: &[Dissection]) -> Self {
        let with_choices =
            |pieces: Vec<usize>| (Layout::choices(site, anchor, &pieces, turning), pieces);
        let mut all = Vec::from_iter(dissections.iter().map(pieces_of).map(with_choices));
        // A symmetric piece often lies in a layout that another needs anyway.
        all.sort_by_key(|(choices, _)| choices.motions.iter().map(Vec::len).max());
        let mut atlas = Atlas { layouts: Vec::new(), samples: Vec::new(), is_whole: true };
        if let Some(turns) = Layout::about_centre(site, anchor, turning)
            && let Some((_, pieces)) = all.iter().find(|(choices, _)| turns.is_among(choices))
        {
            (atlas.layouts, atlas.samples) = (vec![turns], vec![pieces.clone()]);
        }
        for (choices, pieces) in all {
            if atlas.layouts.iter().any(|layout| layout.is_among(&choices)) {
                continue;
            }
            let first: Option<Vec<_>> =
                choices.motions.iter().map(|it| it.first().copied()).collect();
            match first.filter(|_| atlas.layouts.len() < MOST_LAYOUTS) {
                Some(motions) => {
                    atlas.layouts.push(Layout::new(site, anchor, choices.lattice, motions));
                    atlas.samples.push(pieces);
                }
                None => atlas.is_whole = false,
            }
        }
        atlas
    }
}
