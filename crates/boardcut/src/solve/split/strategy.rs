//! Chooses the engine for a problem. Nothing else does.
//!
//! What growth would cost can be forecast, and what narrowing would cannot. So unless growth is
//! sure to be over in a moment, narrowing goes first, and gives way if it proves the slower.

use std::sync::Mutex;

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::problem::Problem;
use super::search::{self, Engine};
use super::tally::Sink;
use super::{conical, growth, head_start};
use crate::error::Result;
use crate::search::parallel::lock;
use crate::search::{Budget, Flow, Halt, MILLISECOND, Outcome};
use crate::solve::base::rows::by_width;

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
    /// Why the sink wants no more. Another thread may give way at the same moment, and be heard first.
    refusal: Option<Halt>,
}

#[derive(Clone, Copy)]
enum Plan {
    Only(Engine),
    /// This engine, for as long as it may yet beat so many steps of growth.
    Race(Engine, f64),
}

fn plan(problem: &Problem) -> Plan {
    let narrowing = if conical::could_help(problem) { Engine::Cones } else { Engine::Narrowing };
    match growth::forecast(problem) {
        growth if growth <= MOMENT as f64 => Plan::Only(Engine::Growth),
        growth if growth > MOST_GROWTH => Plan::Only(narrowing),
        growth => Plan::Race(narrowing, growth),
    }
}

/// Counts the solutions, and hands each to a sink, if there is one. Tests may name the engine.
pub fn run(
    problem: &Problem,
    engine: Option<Engine>,
    budget: &Budget,
    sink: Option<Sink>,
) -> Result<(Outcome, u64)> {
    follow(problem, &|| engine.map_or_else(|| plan(problem), Plan::Only), budget, sink)
}

/// The plan is made only once it is needed, since a head start may be all that the sink wants.
fn follow(
    problem: &Problem,
    plan: &dyn Fn() -> Plan,
    budget: &Budget,
    sink: Option<Sink>,
) -> Result<(Outcome, u64)> {
    let early = sink
        .and_then(|_| by_width!(problem.columns, head_start::solutions(problem, 1, budget)).pop());
    if let Some(Err(halt)) = sink.zip(early.clone()).map(|(sink, labels)| sink(labels)) {
        return Ok((Outcome::halted(1u8, halt)?, 0));
    }
    let shown = Mutex::new(Forerunners {
        solutions: early.into_iter().collect(),
        ..Forerunners::default()
    });
    let mut met = BigUint::ZERO;
    let engine = match plan() {
        Plan::Only(engine) => engine,
        Plan::Race(narrowing, growth) => {
            let (outcome, states) = race(problem, (narrowing, growth), &shown, budget, sink)?;
            if outcome.halt() != Some(Halt::Spent) || !lock(&shown).has_given_way {
                return Ok((outcome.at_least(lock(&shown).solutions.len().into()), states));
            }
            met = outcome.found().clone();
            if let Some(halt) = lock(&shown).refusal.take() {
                return Ok((Outcome::halted(met, halt)?, states));
            }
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
        let answer = sink.filter(|_| is_new).map_or(Ok(()), |sink| sink(labels));
        answer.inspect_err(|halt| lock(shown).refusal = Some(halt.clone()))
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Control;
    use crate::solve::Split;

    #[test]
    fn each_solution_comes_once_wherever_narrowing_gives_way() {
        let problem = &Problem::new(&Split::new(&"6x8".parse().unwrap(), 4).unwrap());
        let list = |plan: Plan, threads| {
            let (all, budget) = (Mutex::new(Vec::new()), Control::new().threads(threads));
            let sink: Sink = &|labels| {
                lock(&all).push(labels);
                Ok(())
            };
            let outcome = follow(problem, &|| plan, &Budget::unlimited(&budget), Some(sink));
            lock(&all).sort();
            (outcome.unwrap().0, lock(&all).clone())
        };
        let all = list(Plan::Only(Engine::Growth), 1);
        assert_eq!(all.0.distinct(), Some(&145u8.into()));
        for power in 0..14 {
            let race = Plan::Race(Engine::Narrowing, f64::from(1000 << power));
            assert!(list(race, 1 + power % 2) == all, "{power}");
        }
    }
}
