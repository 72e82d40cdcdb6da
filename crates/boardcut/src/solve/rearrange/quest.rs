//! One puzzle's searches, for one number of pieces after another. It chooses the engine for each.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use super::hunches::{HUNCH_STEPS, Hunches};
use super::register::Register;
use super::search::{self, Plan, Sink};
use super::shapes::Shapes;
use super::{Rearrange, Rearrangement};
use crate::error::Result;
use crate::grid::Convention;
use crate::search::parallel::lock;
use crate::search::{Budget, Control, Flow, MILLISECOND, Outcome};
use crate::solve::asking::Visitor;
use crate::solve::base::rows::by_width;

/// While a search has found nothing, it takes so many steps for each of the hunches'.
const STEPS_PER_HUNCH: u64 = 8;
/// What the hunches may take once a search has been stopped.
const LAST_STEPS: u64 = 200 * MILLISECOND;
/// With more pieces than this, the ways to choose their motions may be too many.
const FEW_PIECES: usize = 3;
/// For a few congruent pieces, cutting and packing get so many steps before the motions are searched.
const PACKING_STEPS: u64 = 100 * MILLISECOND;

pub struct Quest<'a> {
    puzzle: Rearrange<'a>,
    /// The number of pieces, if only one is wanted.
    pieces: Option<usize>,
    shapes: OnceLock<Shapes>,
    hunches: Mutex<Hunches>,
    /// The number of pieces of the last search, and the most cells of a piece that it met.
    reached: AtomicUsize,
    largest: AtomicUsize,
    /// Tests may say whether to cut and pack, or to search the motions.
    pub(in crate::solve) packs: Option<bool>,
}

impl<'a> Quest<'a> {
    pub fn new(puzzle: Rearrange<'a>, pieces: Option<usize>) -> Self {
        let (shapes, hunches, reached, largest, packs) = Default::default();
        Quest { puzzle, pieces, shapes, hunches, reached, largest, packs }
    }

    /// The numbers of pieces that are worth a search, in rising order.
    pub fn numbers(&self) -> Vec<usize> {
        let (puzzle, area) = (&self.puzzle, self.puzzle.board.area());
        let suits = |&pieces: &usize| {
            self.pieces.is_none_or(|wanted| wanted == pieces)
                && (!puzzle.is_congruent || area.is_multiple_of(pieces))
        };
        if puzzle.obstacle().is_some() {
            Vec::new()
        } else {
            (puzzle.parts()..=area).filter(suits).collect()
        }
    }

    pub fn count(&self, pieces: usize, control: &Control) -> Result<Outcome> {
        self.solve_within(pieces, Convention::Distinct, &Budget::unlimited(control), None)
    }

    pub fn solve(
        &self,
        pieces: usize,
        convention: Convention,
        control: &Control,
        visit: Visitor<Rearrangement>,
    ) -> Result<Outcome> {
        self.solve_within(pieces, convention, &Budget::unlimited(control), Some(visit))
    }

    /// The most cells of a piece, in the cuts that the last search met.
    pub fn largest_piece(&self) -> usize {
        self.largest.load(Relaxed)
    }

    /// For a search that was stopped before it found anything. This takes a moment more.
    pub fn best_so_far(&self) -> Option<Rearrangement> {
        let (budget, hunches) =
            (Budget::of(LAST_STEPS, &Control::new()), &mut *lock(&self.hunches));
        let plan = self.plan(self.reached.load(Relaxed));
        while self.pieces.is_none() && plan.size.is_none() {
            let before = budget.spent();
            _ = by_width!(plan.shapes.columns, Hunches::follow(hunches, plan, false, &budget));
            // The hunches do nothing once they have as few pieces as there can be.
            if budget.spent() == before || budget.spend(0).is_err() {
                break;
            }
        }
        let best = hunches.best.as_ref()?;
        Some(plan.shapes.answer([&best.labels[0], &best.labels[1]], best.pieces))
    }

    fn plan(&self, pieces: usize) -> Plan<'_> {
        let Rearrange { board, turning, is_congruent, .. } = self.puzzle;
        let shapes = self.shapes.get_or_init(|| Shapes::new(&self.puzzle));
        Plan {
            shapes,
            pieces,
            size: is_congruent.then(|| board.area() / pieces),
            turns: board.grid().turns(turning),
        }
    }

    /// With no visitor, it only counts.
    pub(super) fn solve_within(
        &self,
        pieces: usize,
        convention: Convention,
        budget: &Budget,
        visitor: Option<Visitor<Rearrangement>>,
    ) -> Result<Outcome> {
        if !self.numbers().contains(&pieces) {
            return Ok(Outcome::NONE);
        }
        self.reached.store(pieces, Relaxed);
        let plan = self.plan(pieces);
        let register = Register::new((plan.shapes, pieces), convention, &budget.control, visitor);
        let ending = match self.puzzle.is_congruent {
            true => self.seek_alike(plan, budget, &|labels| register.enter(labels)),
            false => self.seek_any(plan, budget, &register),
        };
        let (outcome, largest) = register.outcome(ending)?;
        self.largest.store(largest, Relaxed);
        Ok(outcome)
    }

    /// Where the cuts are few enough to be listed, the motions get only as many steps as that would take.
    fn seek_any(&self, plan: Plan, budget: &Budget, register: &Register) -> Flow {
        let (puzzle, Plan { shapes, pieces, .. }) = (&self.puzzle, plan);
        let steps = match self.packs {
            Some(true) => 0,
            None if pieces > FEW_PIECES => puzzle.packing_steps(pieces, budget).unwrap_or(u64::MAX),
            _ => u64::MAX,
        };
        match budget.attempt(steps, |own| self.seek(plan, own, register))? {
            Some(()) => Ok(()),
            None => puzzle.cut_and_pack(shapes, pieces, budget, &|labels| register.enter(labels)),
        }
    }

    /// The complete search of motions, which lets the hunches take turns until it has an answer.
    fn seek(&self, plan: Plan, budget: &Budget, register: &Register) -> Flow {
        let offer = |hunches: &Hunches| {
            let best = hunches.best.as_ref().filter(|best| best.pieces == plan.pieces);
            best.map_or(Ok(()), |best| register.enter([&best.labels[0], &best.labels[1]]))
        };
        offer(&lock(&self.hunches))?;
        let due = AtomicU64::new(STEPS_PER_HUNCH * HUNCH_STEPS);
        let take_turn = |spent: u64| {
            let Some(Ok(mut hunches)) =
                (spent > due.load(Relaxed)).then(|| self.hunches.try_lock())
            else {
                return Ok(());
            };
            if !register.is_empty() {
                due.store(u64::MAX, Relaxed);
                return Ok(());
            }
            let (own, is_exact) = (budget.rest(), self.pieces.is_some());
            by_width!(plan.shapes.columns, Hunches::follow(&mut hunches, plan, is_exact, &own))?;
            due.store(spent + STEPS_PER_HUNCH * own.spent().max(HUNCH_STEPS), Relaxed);
            offer(&hunches)
        };
        let own = &budget.rest().with_interlude(&take_turn);
        by_width!(plan.shapes.columns, search::run(plan, own, &|labels| register.enter(labels)))
    }

    /// The register counts a cut once, so one engine may go over what the other has found.
    fn seek_alike(&self, plan: Plan, budget: &Budget, sink: Sink) -> Flow {
        let Plan { shapes, pieces, .. } = plan;
        let steps = match self.packs {
            Some(false) => 0,
            None if pieces <= FEW_PIECES => PACKING_STEPS,
            _ => u64::MAX,
        };
        if budget
            .attempt(steps, |own| self.puzzle.cut_and_pack(shapes, pieces, own, sink))?
            .is_some()
        {
            return Ok(());
        }
        let if_alike = |labels: [&[u32]; 2]| {
            if self.puzzle.are_alike(&shapes.sites[0], labels[0], pieces) {
                sink(labels)
            } else {
                Ok(())
            }
        };
        by_width!(shapes.columns, search::run(plan, budget, &if_alike))
    }
}
