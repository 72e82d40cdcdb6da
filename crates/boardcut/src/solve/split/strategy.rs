//! Chooses the engine for a problem. Nothing else does.
//!
//! What growth would cost can be forecast, and what narrowing would cannot. So unless growth is
//! sure to be over in a moment, narrowing goes first, and gives way if it proves the slower.

use std::sync::Mutex;

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::problem::{Problem, by_width};
use super::search::{self, Engine};
use super::tally::Sink;
use super::{conical, growth, head_start};
use crate::error::Result;
use crate::search::parallel::lock;
use crate::search::{Budget, Flow, Halt, MILLISECOND, Outcome};

/// So few steps of growth are quicker than the other engine is to set up.
const MOMENT: u64 = 10 * MILLISECOND;
/// Past so many, growth would never end either.
const MOST_GROWTH: f64 = 3e12;
/// Narrowing gives way once it has taken the first of some pair, and seems to have the second still
/// to do. Both are in units of all that growth would take. Its progress is only a rough guide.
const PATIENCE: [(f64, f64); 3] = [(0.1, 4.0), (0.5, 1.0), (2.0, -1.0)];
/// Narrowing keeps a listing once it has shown solutions with so many cells in all.
const MOST_REMEMBERED: usize = 1 << 20;

/// The solutions that were shown before the engine that will finish the job began.
#[derive(Default)]
struct Forerunners {
    solutions: FxHashSet<Vec<u32>>,
    /// Whether narrowing must finish the job, and whether it has given way. Never both.
    is_committed: bool,
    has_given_way: bool,
}

/// Counts the solutions, and hands each to a sink, if there is one. Tests may name the engine.
pub fn run(
    problem: &Problem,
    engine: Option<Engine>,
    budget: &Budget,
    sink: Option<Sink>,
) -> Result<(Outcome, u64)> {
    let early =
        sink.and_then(|_| by_width!(problem, head_start::solutions(problem, 1, budget)).pop());
    if let Some(Err(halt)) = sink.zip(early.clone()).map(|(sink, labels)| sink(labels)) {
        return Ok((Outcome::halted(1u8, halt)?, 0));
    }
    let shown = Mutex::new(Forerunners {
        solutions: early.into_iter().collect(),
        ..Forerunners::default()
    });
    let narrowing = if conical::could_help(problem) { Engine::Cones } else { Engine::Narrowing };
    let mut met = BigUint::ZERO;
    let engine = match engine.ok_or_else(|| growth::forecast(problem)) {
        Ok(engine) => engine,
        Err(growth) if growth <= MOMENT as f64 => Engine::Growth,
        Err(growth) if growth > MOST_GROWTH => narrowing,
        Err(growth) => {
            let (outcome, states) = race(problem, (narrowing, growth), &shown, budget, sink)?;
            if outcome.halt() != Some(Halt::Spent) || !lock(&shown).has_given_way {
                return Ok((outcome.at_least(lock(&shown).solutions.len().into()), states));
            }
            met = outcome.found().clone();
            Engine::Growth
        }
    };
    let shown = std::mem::take(&mut lock(&shown).solutions);
    let unless_shown =
        |labels| sink.filter(|_| !shown.contains(&labels)).map_or(Ok(()), |sink| sink(labels));
    let (outcome, states) =
        search::run(problem, engine, budget, sink.map(|_| &unless_shown as Sink))?;
    Ok((outcome.at_least(met.max(shown.len().into())), states))
}

/// Runs the narrowing for as long as it may yet beat so many steps of growth.
fn race(
    problem: &Problem,
    (narrowing, growth): (Engine, f64),
    shown: &Mutex<Forerunners>,
    budget: &Budget,
    sink: Option<Sink>,
) -> Result<(Outcome, u64)> {
    let done = Mutex::new(0.0);
    let note = |share| {
        *lock(&done) = share;
        budget.control.report(share);
    };
    let gives_way = |spent: u64| {
        let (spent, left) =
            (spent as f64 / growth, spent as f64 / growth * (1.0 / *lock(&done) - 1.0));
        lock(shown).give_way_if(PATIENCE.iter().any(|&(after, past)| spent > after && left > past))
    };
    let remember = |labels: Vec<u32>| {
        let is_new = lock(shown).remember(&labels)?;
        sink.filter(|_| is_new).map_or(Ok(()), |sink| sink(labels))
    };
    let budget = &budget.under(&budget.control.on_progress(&note)).with_interlude(&gives_way);
    search::run(problem, narrowing, budget, sink.map(|_| &remember as Sink))
}

impl Forerunners {
    fn give_way_if(&mut self, is_late: bool) -> Flow {
        self.has_given_way |= is_late && !self.is_committed;
        if self.has_given_way { Err(Halt::Spent) } else { Ok(()) }
    }

    /// Says whether a solution of the narrowing is new.
    fn remember(&mut self, labels: &[u32]) -> Flow<bool> {
        self.give_way_if(false)?;
        self.is_committed |= self.solutions.len() * labels.len() > MOST_REMEMBERED;
        Ok(if self.is_committed {
            !self.solutions.contains(labels)
        } else {
            self.solutions.insert(labels.to_vec())
        })
    }
}
