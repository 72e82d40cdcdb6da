//! Covers as many cells as possible.
//!
//! The scout finds ever better packings, and what it had to drop bounds the others. Once it can
//! grow no wider, a complete search rules out each number of empty cells in turn.

use super::job::memo_bytes;
use super::model::Model;
use super::{Pack, Packing, obstacle};
use crate::error::Result;
use crate::grid::{Convention, Copies, Puzzle};
use crate::search::{Budget, Control, Flow, Halt};
use crate::solve::asking;
use crate::solve::cover::{Stock, scout};

#[derive(Debug)]
pub struct Densest {
    /// The best that was found.
    pub packing: Option<Packing>,
    /// No packing covers more cells.
    pub bound: usize,
    /// Once that is met, the puzzle whose packings are just the best ones.
    pub puzzle: Option<Puzzle>,
    is_stopped: bool,
}

impl Densest {
    pub fn is_proved(&self) -> bool {
        !self.is_stopped
    }
}

impl Pack<'_> {
    /// For a puzzle that is [loosened](Puzzle::loosened).
    pub(crate) fn densest(&self, control: &Control) -> Result<Densest> {
        control.begin("seeking the most");
        let bound = self.puzzle.board.area();
        let mut best = Densest { packing: None, bound, puzzle: None, is_stopped: false };
        match self.improve(&mut best, &Budget::unlimited(control)) {
            Err(Halt::Cancelled) => best.is_stopped = true,
            ending => ending?,
        }
        if best.packing.as_ref().is_some_and(|packing| packing.covered() == best.bound) {
            (best.puzzle, best.is_stopped) = (Some(self.covering(best.bound)), false);
        }
        Ok(best)
    }

    fn improve(&self, best: &mut Densest, budget: &Budget) -> Flow {
        let model = self.model(budget)?;
        if obstacle::turned_over(&model).is_some() {
            return Ok(());
        }
        let (area, can_cover) = (self.puzzle.board.area(), coverable(&model, budget)?);
        let (cover, bytes) = (&model.cover, memo_bytes(&budget.control));
        let mut scout =
            Stock::new(cover, &cover.copies()).and_then(|it| scout::new(cover, &it, bytes));
        loop {
            let known = best.packing.as_ref().map(Packing::covered);
            let Some(bound) = (0..=best.bound).rev().find(|&it| can_cover[it] || Some(it) == known)
            else {
                return Ok(());
            };
            best.bound = bound;
            if known == Some(bound) {
                return Ok(());
            }
            let puzzle = self.covering(bound);
            let tight = Pack { puzzle: &puzzle, ..*self };
            // Even a short run should have something to show.
            if (known.is_none() && scout.is_some())
                || obstacle::find(&tight.model(budget)?, budget)?.is_none()
            {
                if let Some(rounds) = &mut scout {
                    let worth = (known.map_or(0, |known| known + 1)..).find(|&it| can_cover[it]);
                    let dropped =
                        rounds.round(area - worth.unwrap_or(0), budget, &mut |placements| {
                            let packing = Packing::new(&model, placements);
                            let better = (area - packing.covered()).checked_sub(1);
                            best.packing = Some(packing);
                            Ok(better)
                        })?;
                    let known = best.packing.as_ref().map_or(0, Packing::covered);
                    best.bound = bound.min(known.max(area.saturating_sub(dropped)));
                    scout.take_if(|scout| !scout.widen());
                    continue;
                }
                let solve = |it: &Budget, visit: asking::Visitor<_>| {
                    tight.solve_within(Convention::Fixed, it, visit)
                };
                if let Some(packing) = asking::first(budget, &solve)? {
                    best.packing = Some(packing);
                    continue;
                }
            }
            let Some(lower) = bound.checked_sub(1) else { return Ok(()) };
            best.bound = lower;
        }
    }

    /// The puzzle of covering just so many cells.
    fn covering(&self, cells: usize) -> Puzzle {
        let mut puzzle = self.puzzle.clone();
        let named: usize = puzzle.gaps.iter().map(|gap| gap.copies.least).sum();
        let others = (puzzle.board.area() - cells).saturating_sub(named);
        for gap in puzzle.gaps.iter_mut().filter(|gap| gap.zone.is_none()) {
            gap.copies = Copies::exactly(others);
        }
        // The search is quicker for knowing which pieces cannot be spared.
        let mut covers = puzzle.pieces.iter().map(|it| it.copies.most.checked_mul(it.shape.area()));
        let total = covers.try_fold(0, |sum, cover| usize::checked_add(sum, cover?));
        if let Some(spare) = total.and_then(|total| total.checked_sub(cells)) {
            for piece in &mut puzzle.pieces {
                piece.copies.least = piece.copies.most.saturating_sub(spare / piece.shape.area());
            }
        }
        puzzle
    }
}

/// For each number of the board's cells, whether the sizes of some pieces add up to it.
fn coverable(model: &Model, budget: &Budget) -> Flow<Vec<bool>> {
    let area = model.puzzle.board.area();
    let named: usize = model.puzzle.gaps.iter().map(|gap| gap.copies.least).sum();
    let mut can_cover = vec![false; area + 1];
    can_cover[area - model.cover.area] = true;
    for kind in model.cover.kinds.iter().filter(|kind| !kind.is_gap) {
        budget.spend(area as u64 / 4)?;
        let mut used = vec![0; area + 1];
        for cells in kind.size..=area - named {
            let rest = cells - kind.size;
            if !can_cover[cells] && can_cover[rest] && used[rest] < kind.copies.most {
                (can_cover[cells], used[cells]) = (true, used[rest] + 1);
            }
        }
    }
    Ok(can_cover)
}
