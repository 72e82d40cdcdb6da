//! Runs the search on all threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use num_bigint::BigUint;

use super::conical::{self, Cones};
use super::corners::Corners;
use super::growth;
use super::head_start::{groups, solutions};
use super::node::{Move, Next, Node, Scratch};
use super::problem::Problem;
use super::sharing::Sharing;
use super::tally::{Sink, Tally};
use crate::error::{Error, ErrorKind, Result};
use crate::search::explore::Explorer;
use crate::search::{Control, Meter, Outcome, parallel};

/// The bytes of all threads' tables together, unless memory is shorter.
const TABLE_BYTES: u64 = 600 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    /// Tries each shape of piece.
    Growth,
    /// Narrows down the piece and its motions at once.
    Narrowing,
    /// The same, and hands over to the cones what they can take.
    Cones,
}

impl Engine {
    pub fn for_count(problem: &Problem) -> Self {
        Engine::choose(growth::suits_count(problem), problem)
    }

    pub fn for_listing(problem: &Problem) -> Self {
        Engine::choose(growth::suits_listing(problem), problem)
    }

    fn choose(grows: bool, problem: &Problem) -> Self {
        match () {
            () if grows => Engine::Growth,
            () if conical::could_help(problem) => Engine::Cones,
            () => Engine::Narrowing,
        }
    }
}

/// A node that its children share, and its part in the memory in use.
struct Parent<'a, const N: usize> {
    node: Node<'a, N>,
    bytes: Arc<AtomicUsize>,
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

/// Calls a function for the words that a row takes. The shorter side of a board is at most 1,000.
macro_rules! by_width {
    ($problem:ident, $function:ident $arguments:tt) => {
        match $problem.columns {
            ..=64 => $function::<1> $arguments,
            65..=128 => $function::<2> $arguments,
            _ => $function::<16> $arguments,
        }
    };
}
pub(super) use by_width;

/// Returns the steps too, which are counted in full only with a sink, and by narrowing alone.
pub fn run(
    problem: &Problem,
    engine: Engine,
    control: &Control,
    sink: Option<Sink>,
) -> Result<(Outcome, u64)> {
    let table_bytes = (TABLE_BYTES.min(control.memory / 2) / control.threads as u64) as usize;
    let early = sink.and_then(|_| by_width!(problem, solutions(problem, 1, control)).pop());
    if sink.zip(early.clone()).is_some_and(|(sink, labels)| sink(labels).is_err()) {
        return Ok((Outcome::new(1u8.into(), Err(Error::stopped()))?, 0));
    }
    let is_uncounted = AtomicBool::new(early.is_some());
    let unless_early = |labels| {
        if early.as_ref() == Some(&labels) {
            is_uncounted.store(false, Relaxed);
            return Ok(());
        }
        sink.map_or(Ok(()), |sink| sink(labels))
    };
    let sink = sink.map(|_| &unless_early as Sink);

    // Once one thread has failed, or has found enough, the others stop too.
    let has_ended = AtomicBool::new(false);
    let should_stop = || has_ended.load(Relaxed) || control.check().is_err();
    let control = &control.stop_when(&should_stop);
    let explorer = Explorer { control, table_bytes };
    let cones =
        Cones::new(problem, sink.is_none().then_some(control)).filter(|_| engine == Engine::Cones);
    let corners = Corners::new(problem).filter(|_| sink.is_none() && engine != Engine::Growth);
    let (corners, unit) = (corners.as_ref(), corners.as_ref().map_or(1, Corners::unit));
    let tally = |_| Tally { cones: cones.as_ref(), ..Tally::new(problem, explorer, sink, corners) };
    let mut tallies = Vec::from_iter((0..control.threads).map(tally));
    let ending = match engine {
        Engine::Growth => {
            growth::run(problem, sink.is_none(), control, &mut tallies, |tally, piece, weight| {
                tally.pave(piece, weight).inspect_err(|_| has_ended.store(true, Relaxed))
            })
        }
        _ => by_width!(problem, narrow_with_cones(&mut tallies, &has_ended)),
    };
    let found = tallies.iter().map(|tally| &tally.fixed).sum::<BigUint>() / unit
        + u8::from(is_uncounted.load(Relaxed));
    let [rotations, reflections]: [BigUint; 2] =
        [0, 1].map(|side| tallies.iter().map(|it| &it.burnside[side]).sum());
    let (all, turns) = (
        problem.symmetries.len(),
        problem.symmetries.iter().filter(|it| !it.turn.is_mirror()).count(),
    );
    let [all, turns] = [all, turns].map(|symmetries| symmetries as u128 * unit);
    let burnside = &rotations + reflections;
    let distinct = ending.and_then(|()| match &burnside % all + &rotations % turns {
        rest if rest == BigUint::ZERO => Ok(burnside / all),
        _ => Err(Error::new(
            ErrorKind::Machine,
            "self-check failed: Burnside's sum does not divide by the symmetries",
        )),
    });
    let steps = tallies.iter().map(|tally| tally.steps).sum();
    Ok((Outcome::new(found, distinct)?.with_rotation(rotations / turns), steps))
}

fn narrow_with_cones<const N: usize>(tallies: &mut [Tally], has_ended: &AtomicBool) -> Result<()> {
    let Tally { problem, explorer, sink, corners, cones, .. } = tallies[0];
    // The search could take long to get to the board's own turn, which has the most solutions.
    for group in groups(problem).filter(|_| cones.is_some()) {
        tallies[0].hands_over(&group)?;
    }
    narrow::<N>(problem, explorer.control, tallies, has_ended)?;
    let counts = cones.filter(|_| sink.is_none()).map(|cones| cones.count::<N>(explorer));
    for (motions, solutions) in counts.transpose()?.unwrap_or_default() {
        tallies[0].add_lopsided(&motions, solutions * corners.map_or(1, Corners::unit));
    }
    Ok(())
}

pub fn narrow<'a, const N: usize>(
    problem: &'a Problem,
    control: &Control,
    tallies: &mut [Tally],
    has_ended: &AtomicBool,
) -> Result<()> {
    let mut workers = Vec::from_iter(tallies.iter_mut().map(|tally| (tally, None)));
    let (meter, bytes) = (Meter::new(control, 1.0), Arc::new(AtomicUsize::new(0)));

    let expand = |(tally, scratch): &mut (&mut Tally, Option<Scratch<N>>),
                  task: Task<'a, N>,
                  children: &mut Vec<Task<'a, N>>| {
        let scratch = scratch.get_or_insert_with(|| Scratch::new(problem));
        let node = match &task.step {
            Some((parent, step)) => parent.node.child(*step, scratch),
            None => Node::root(problem),
        };
        let Some(mut node) = node else { return meter.advance(task.share) };
        tally.steps += 1;
        match node.narrow(tally.corners, scratch, control)? {
            Next::Dead => {}
            Next::Leaf if node.piece.has_all_copies() => tally.share(Sharing::new(node.piece))?,
            Next::Leaf => tally.tile(&node)?,
            Next::Branch(moves) => {
                node.open.shrink_to_fit();
                control.require_memory_so_far(
                    2.0 * (bytes.fetch_add(node.bytes(), Relaxed) + node.bytes()) as f64,
                )?;
                let (parent, share) = (
                    Arc::new(Parent { node, bytes: Arc::clone(&bytes) }),
                    task.share / moves.len() as f64,
                );
                children.extend(
                    moves
                        .into_iter()
                        .map(|step| Task { step: Some((Arc::clone(&parent), step)), share }),
                );
                return control.check();
            }
        }
        meter.advance(task.share)
    };
    parallel::explore(&mut workers, Task { step: None, share: 1.0 }, |worker, task, children| {
        expand(worker, task, children).inspect_err(|_| has_ended.store(true, Relaxed))
    })
}
