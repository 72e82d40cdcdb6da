//! Runs one engine on all threads, and adds up what they found.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::conical::Cones;
use super::corners::Corners;
use super::growth;
use super::head_start::groups;
use super::node::{Move, NODE_STEPS, Next, Node, Scratch};
use super::problem::Problem;
use super::sharing::Sharing;
use super::sums::Sums;
use super::tally::{Sink, Tally};
use crate::error::Result;
use crate::search::{Budget, Flow, Meter, Outcome};
use crate::solve::base::rows::by_width;

/// The bytes of all threads' tables together, unless memory is shorter.
const TABLE_BYTES: u64 = 600 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// Tries each shape of piece.
    Growth,
    /// Narrows down the piece and its motions at once.
    Narrowing,
    /// The same, and hands over to the cones what they can take.
    Cones,
}

/// A node that its children share, and its part in the memory in use.
struct Parent<'a, const N: usize> {
    node: Node<'a, N>,
    bytes: &'a AtomicUsize,
}

impl<const N: usize> Drop for Parent<'_, N> {
    fn drop(&mut self) {
        self.bytes.fetch_sub(self.node.bytes(), Relaxed);
    }
}

struct Task<'a, const N: usize> {
    /// `None` for the root.
    step: Option<(Arc<Parent<'a, N>>, Move)>,
    /// Its share of the whole search, if all children were equal.
    share: f64,
}

/// Also gives the states that it entered, which are counted in full only with a sink, and by narrowing alone.
pub fn run(
    problem: &Problem,
    engine: Engine,
    budget: &Budget,
    sink: Option<Sink>,
) -> Result<(Outcome, u64)> {
    let (budget, control) = (&budget.rest(), &budget.control);
    let table_bytes = (TABLE_BYTES.min(control.memory / 2) / control.threads as u64) as usize;
    let cones =
        Cones::new(problem, sink.is_none().then_some(control)).filter(|_| engine == Engine::Cones);
    // An engine that gave way may have counted some already.
    let meets_each = sink.is_some() || problem.census.as_ref().inspect(|it| it.clear()).is_some();
    let corners = Corners::new(problem).filter(|_| !meets_each && engine != Engine::Growth);
    let (corners, unit) = (corners.as_ref(), corners.as_ref().map_or(1, Corners::unit));
    let tally = |_| Tally {
        cones: cones.as_ref(),
        corners,
        ..Tally::new(problem, budget, table_bytes, sink)
    };
    let mut tallies = Vec::from_iter((0..control.threads).map(tally));
    let ending = match engine {
        Engine::Growth => growth::run(problem, sink.is_none(), budget, &mut tallies, Tally::pave),
        _ => by_width!(problem.columns, narrow_with_cones(&mut tallies)),
    };
    let mut sums = Sums::default();
    tallies.iter().for_each(|tally| sums.add(&tally.sums));
    Ok((
        sums.outcome(&problem.symmetries, unit, ending)?,
        tallies.iter().map(|tally| tally.states).sum(),
    ))
}

fn narrow_with_cones<const N: usize>(tallies: &mut [Tally]) -> Flow {
    let Tally { problem, budget, table_bytes, sink, corners, cones, .. } = tallies[0];
    // The search could take long to get to the board's own turn, which has the most solutions.
    for group in groups(problem).filter(|_| cones.is_some()) {
        tallies[0].hands_over(&group)?;
    }
    narrow::<N>(tallies)?;
    let counts =
        cones.filter(|_| sink.is_none()).map(|cones| cones.count::<N>(table_bytes, budget));
    for (motions, solutions) in counts.transpose()?.unwrap_or_default() {
        tallies[0].add_lopsided(&motions, solutions * corners.map_or(1, Corners::unit));
    }
    Ok(())
}

/// With a thread for each tally.
pub fn narrow<const N: usize>(tallies: &mut [Tally]) -> Flow {
    let Tally { problem, budget, .. } = tallies[0];
    let (meter, bytes) = (Meter::new(&budget.control, 1.0), &AtomicUsize::new(0));
    let mut workers =
        Vec::from_iter(tallies.iter_mut().map(|tally| (tally, None, Dues::default())));
    budget.explore(
        &mut workers,
        Task { step: None, share: 1.0 },
        |(tally, scratch, dues), task, children| {
            let scratch: &mut Scratch<N> = scratch.get_or_insert_with(|| Scratch::new(problem));
            let node = match &task.step {
                Some((parent, step)) => parent.node.child(*step, scratch),
                None => Node::root(problem),
            };
            dues.steps += NODE_STEPS + problem.site.area() as u64;
            let Some(mut node) = node else { return dues.settle(task.share, &meter, budget) };
            tally.states += 1;
            dues.steps += node.steps();
            match node.narrow(tally.corners, scratch, budget)? {
                Next::Dead => {}
                Next::Leaf if node.piece.has_all_copies() => {
                    tally.share(Sharing::new(node.piece))?
                }
                Next::Leaf => tally.tile(&node.piece)?,
                Next::Branch(moves) => {
                    let held = bytes.fetch_add(node.bytes(), Relaxed) + node.bytes();
                    budget.control.require_memory_so_far(2.0 * held as f64)?;
                    let (parent, share) =
                        (Arc::new(Parent { node, bytes }), task.share / moves.len() as f64);
                    let child = |step| Task { step: Some((Arc::clone(&parent), step)), share };
                    children.extend(moves.into_iter().map(child));
                    return dues.settle(0.0, &meter, budget);
                }
            }
            dues.settle(task.share, &meter, budget)
        },
    )?;
    Ok(meter.advance(workers.iter().map(|worker| worker.2.share).sum())?)
}

/// Work that a thread has not yet reported. To report each node would make the threads wait for each other.
#[derive(Default)]
struct Dues {
    steps: u64,
    share: f64,
}

impl Dues {
    fn settle(&mut self, share: f64, meter: &Meter, budget: &Budget) -> Flow {
        self.share += share;
        if self.steps >= 1 << 12 {
            let Dues { steps, share } = std::mem::take(self);
            meter.advance(share)?;
            budget.spend(steps)?;
        }
        Ok(())
    }
}
