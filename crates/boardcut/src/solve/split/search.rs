//! Runs the search on all threads, and adds up Burnside's sum at its leaves.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use num_bigint::BigUint;

use super::growth;
use super::head_start::solution;
use super::node::{Move, Next, Node, Scratch};
use super::paving::Paving;
use super::piece::Piece;
use super::problem::Problem;
use super::sharing::Sharing;
use super::tiling::{Tile, Tiling};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Isometry, Point};
use crate::search::explore::Explorer;
use crate::search::{Control, Meter, Outcome, parallel};

/// The bytes of all threads' tables together, unless memory is shorter.
const TABLE_BYTES: u64 = 600 << 20;
/// A sweep with no more solutions than this has each one looked at.
const FEW: u32 = 32;

/// Takes each solution, as the piece of each cell. It fails only to stop the search.
pub type Sink<'s> = &'s (dyn Fn(Vec<u32>) -> Result<()> + Sync);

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

/// One thread's part of the result.
struct Tally<'a> {
    problem: &'a Problem,
    explorer: Explorer<'a>,
    sink: Option<Sink<'a>>,
    fixed: BigUint,
    /// Each solution counts once for each symmetry of the board that it keeps: the rotations, and
    /// the reflections.
    burnside: [BigUint; 2],
    /// The nodes and states that a listing has entered.
    steps: u64,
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

/// Returns the steps too, which are counted in full only with a sink, and unless it `grows`.
pub fn run(
    problem: &Problem,
    grows: bool,
    control: &Control,
    sink: Option<Sink>,
) -> Result<(Outcome, u64)> {
    let table_bytes = (TABLE_BYTES.min(control.memory / 2) / control.threads as u64) as usize;
    let early = sink.and_then(|_| by_width!(problem, solution(problem, control)));
    if sink.zip(early.clone()).is_some_and(|(sink, labels)| sink(labels).is_err()) {
        return Ok((Outcome::new(1u8.into(), Err(Error::stopped()))?, 0));
    }
    let unless_early = |labels| {
        sink.filter(|_| early.as_ref() != Some(&labels)).map_or(Ok(()), |sink| sink(labels))
    };
    let sink = sink.map(|_| &unless_early as Sink);

    // Once one thread has failed, or has found enough, the others stop too.
    let has_ended = AtomicBool::new(false);
    let should_stop = || has_ended.load(Relaxed) || control.check().is_err();
    let control = &control.stop_when(&should_stop);
    let explorer = Explorer { control, table_bytes };
    let tally = |_| Tally {
        problem,
        explorer,
        sink,
        fixed: BigUint::ZERO,
        burnside: Default::default(),
        steps: 0,
    };
    let mut tallies = Vec::from_iter((0..control.threads).map(tally));
    let ending = match grows {
        true => {
            growth::run(problem, sink.is_none(), control, &mut tallies, |tally, piece, weight| {
                tally.pave(piece, weight).inspect_err(|_| has_ended.store(true, Relaxed))
            })
        }
        false => by_width!(problem, narrow(problem, control, &mut tallies, &has_ended)),
    };
    let found = tallies.iter().map(|tally| &tally.fixed).sum();
    let [rotations, reflections]: [BigUint; 2] =
        [0, 1].map(|side| tallies.iter().map(|it| &it.burnside[side]).sum());
    let (all, turns) = (
        problem.symmetries.len(),
        problem.symmetries.iter().filter(|it| !it.turn.is_mirror()).count(),
    );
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

fn narrow<'a, const N: usize>(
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
        match node.narrow(scratch, control)? {
            Next::Dead => {}
            Next::Leaf if node.piece.has_all_copies() => tally.share(Sharing::new(node.piece))?,
            Next::Leaf => tally.tile(&node)?,
            Next::Branch(moves) => {
                node.open.shrink_to_fit();
                control.require_memory(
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

impl Tally<'_> {
    /// Burnside's term for a symmetry.
    fn term(&mut self, symmetry: Isometry) -> &mut BigUint {
        &mut self.burnside[usize::from(symmetry.turn.is_mirror())]
    }

    fn add_one(&mut self, labels: Vec<u32>) -> Result<()> {
        self.fixed += 1u8;
        let problem = self.problem;
        problem
            .symmetries
            .iter()
            .filter(|&&it| problem.keeps(&labels, it))
            .for_each(|&it| *self.term(it) += 1u8);
        self.sink.map_or(Ok(()), |sink| sink(labels))
    }

    /// Adds a whole piece with all its copies, unless other isometries give the same pieces first.
    fn add_piece<const N: usize>(&mut self, piece: &Piece<N>) -> Result<()> {
        let symmetries = piece.symmetries();
        if !piece.copies.iter().all(|&copy| piece.is_least(copy, &symmetries)) {
            return Ok(());
        }
        self.add_one(piece.labelling())
    }

    /// Adds the tilings that have this piece on the first cell, so many times.
    fn pave(&mut self, piece: &[Point], weight: u8) -> Result<()> {
        let (problem, explorer) = (self.problem, self.explorer);
        let Some(mut paving) = Paving::new(problem, piece, problem.symmetries[0]) else {
            return Ok(());
        };
        if self.sink.is_some() {
            let mut add = |paving: &Paving| self.add_one(problem.labelling(paving.laid()));
            return explorer.count(&mut paving, Some(&mut add)).ending;
        }
        let count = explorer.count(&mut paving, None);
        self.fixed += &count.solutions * weight;
        self.burnside[0] += &count.solutions * weight;
        if count.complete()? != BigUint::ZERO {
            for &symmetry in &problem.symmetries[1..] {
                if let Some(mut kept) = Paving::new(problem, piece, symmetry) {
                    *self.term(symmetry) += explorer.count(&mut kept, None).complete()? * weight;
                }
            }
        }
        Ok(())
    }

    fn share<const N: usize>(&mut self, mut sweep: Sharing<N>) -> Result<()> {
        let explorer = self.explorer;
        let mut lopsided = BigUint::ZERO;
        if self.sink.is_none() {
            let count = explorer.count(&mut sweep, None);
            // Only pieces with a symmetry could be counted twice, and they are very few.
            count.ending.inspect_err(|_| self.fixed += &count.solutions)?;
            if count.solutions == BigUint::ZERO {
                return Ok(());
            }
            lopsided = count.solutions;
        }
        if lopsided <= FEW.into() {
            let count = explorer.count(&mut sweep, Some(&mut |sweep| self.add_piece(&sweep.piece)));
            self.steps += count.steps;
            return count.ending;
        }

        for (symmetry, mut symmetric) in sweep.symmetric() {
            explorer.control.check()?;
            let mut take_out = |sweep: &Sharing<N>| {
                if sweep.piece.symmetries().into_iter().find(|s| s.has_prime_order())
                    != Some(symmetry)
                {
                    return Ok(());
                }
                lopsided -= 1u8;
                self.add_piece(&sweep.piece)
            };
            explorer.count(&mut symmetric, Some(&mut take_out)).ending?;
        }
        // A piece with no symmetry fixes the isometries, so a symmetry of the board keeps the
        // dissection just when it permutes them.
        let copies = &sweep.piece.copies;
        let kept = self
            .problem
            .symmetries
            .iter()
            .filter(|h| copies.iter().all(|&copy| copies.contains(&h.after(copy))));
        kept.for_each(|&symmetry| *self.term(symmetry) += &lopsided);
        self.fixed += lopsided;
        Ok(())
    }

    fn tile<const N: usize>(&mut self, Node { piece, open, .. }: &Node<N>) -> Result<()> {
        let (problem, explorer, symmetries) = (self.problem, self.explorer, piece.symmetries());
        if !piece.copies.iter().all(|&copy| piece.is_least(copy, &symmetries)) {
            return Ok(());
        }
        explorer.control.require_memory((32 * open.len() * problem.size) as f64)?;
        // No open copy overlaps a known one, so the known ones are in every tiling.
        let copies =
            piece.copies.iter().chain(open).filter(|&&copy| piece.is_least(copy, &symmetries));
        let mut tiles: Vec<Tile> = copies.map(|&copy| piece.places(copy).collect()).collect();
        tiles.iter_mut().for_each(|tile| tile.sort_unstable());
        let mut tiling = Tiling::new(problem.cells.len(), tiles);
        if self.sink.is_some() {
            let mut add = |tiling: &Tiling| self.add_one(problem.labelling(tiling.laid()));
            let count = explorer.count(&mut tiling, Some(&mut add));
            self.steps += count.steps;
            return count.ending;
        }
        let count = explorer.count(&mut tiling, None);
        self.fixed += &count.solutions;
        self.burnside[0] += &count.solutions;
        if count.complete()? != BigUint::ZERO {
            for &symmetry in &problem.symmetries[1..] {
                *self.term(symmetry) +=
                    explorer.count(&mut tiling.unchanged_by(symmetry, problem), None).complete()?;
            }
        }
        Ok(())
    }
}
