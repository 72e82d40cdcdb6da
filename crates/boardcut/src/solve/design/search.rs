//! The hunt for one puzzle: placements are tried against the pool, and `Split` has the last word.
//! Where the pool is only a sample, each rival that `Split` finds joins it.
//!
//! Everything runs on one thread and is budgeted in work, not in time, so a seed means one puzzle.

use std::ops::ControlFlow;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;
use rustc_hash::FxHashSet;

use super::placement::{Placement, below};
use super::pool::Pool;
use super::rating::corners;
use super::{Design, Designer};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Board, Convention, Dissection};
use crate::search::Control;

/// The pool holds every dissection, if they have no more cells than this in all.
const POOL_CELLS: usize = 25_000_000;
/// Otherwise it starts from so many of them. A failed proof stops at so many rivals, and since
/// neighbours in a search are much alike, the pool keeps only some.
const SAMPLE: usize = 4_000;
const RIVALS: usize = 600;
const KEPT_RIVALS: usize = 40;
/// The work of a hunt, in passes over the pool and in all. A unit takes about a nanosecond.
const PASSES: u64 = 100_000;
const LEAST_WORK: u64 = 50_000_000;
const MOST_WORK: u64 = 20_000_000_000;
/// A hunt that may add a mark does so much less.
const HASTE: u64 = 4;
/// The work that one step of `Split` is worth.
const SPLIT_STEP: u64 = 2_000;
/// The moves of each mark before the search starts afresh.
const MOVES: usize = 25;
/// The hunt keeps the most winding of so many finds.
const FINDS: usize = 5;

pub struct Search {
    pub pool: Pool,
    /// Whether the pool holds every dissection.
    pub is_whole: bool,
    target: Option<usize>,
    random: ChaCha8Rng,
    /// The answers given so far, up to symmetry, and the puzzles with all their images.
    answers: FxHashSet<Vec<u32>>,
    puzzles: FxHashSet<Vec<Option<usize>>>,
}

/// Puzzles are ranked by whether the answer is new, and then by how it winds.
type Rank = (bool, usize);

impl Search {
    pub fn new(designer: &Designer, control: &Control) -> Result<Self> {
        let mut pool = Pool::new(&designer.board, designer.pieces);
        designer.answer.iter().for_each(|answer| pool.add(answer));
        let limit = POOL_CELLS / pool.cells.len();
        let outcome =
            designer.split(&designer.board)?.solve(Convention::Fixed, control, |found| {
                if designer.answer.as_ref().is_none_or(|answer| answer.squares != found.squares) {
                    pool.add(&found);
                }
                if pool.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })?;
        if !outcome.is_complete() {
            stopped_unless(pool.len() >= limit)?;
            pool.thin(limit.div_ceil(SAMPLE));
        }
        Ok(Search {
            pool,
            is_whole: outcome.is_complete(),
            target: designer.answer.as_ref().map(|_| 0),
            random: ChaCha8Rng::seed_from_u64(designer.seed),
            answers: FxHashSet::default(),
            puzzles: FxHashSet::default(),
        })
    }

    /// Looks for a new puzzle with these marks in each piece. If more marks may be added, it gives
    /// up sooner, and does not settle for rectangles where other pieces exist.
    pub fn hunt(
        &mut self,
        designer: &Designer,
        marks: &[char],
        may_add: bool,
        control: &Control,
    ) -> Result<Option<Design>> {
        let kind = |mark| marks.iter().position(|other| other == mark).unwrap_or_default();
        let kinds: Vec<usize> = marks.iter().map(kind).collect();
        let is_taken: Vec<bool> =
            designer.board.cells.iter().map(|(_, mark)| mark.is_some()).collect();
        let passes = if self.is_whole { PASSES * self.pool.len() as u64 } else { MOST_WORK };
        let budget = passes.clamp(LEAST_WORK, MOST_WORK) / if may_add { HASTE } else { 1 };
        let is_winding = |member| corners(&self.pool.member(member)) > 4;
        let shuns_rectangles =
            may_add && self.target.is_none() && (0..self.pool.len()).any(is_winding);
        let (mut work, mut limit, mut finds, mut fewest) = (0, budget, 0, u64::MAX);
        let mut best: Option<(Rank, Design, Vec<Option<usize>>)> = None;

        // The further the best placement so far is from unique, the less hope there is.
        while work < limit.div_ceil(fewest.saturating_sub(1).max(1).saturating_pow(2))
            && finds < FINDS
        {
            control.check()?;
            let member = self.target.unwrap_or_else(|| below(self.pool.len(), &mut self.random));
            let start = (member, self.target.is_some());
            let mut placement =
                Placement::new(&self.pool, start, &kinds, is_taken.clone(), &mut self.random);
            let mut moves = 0;
            while moves < MOVES * placement.marks.len() && work < limit {
                control.check()?;
                let (answers, cost) = placement.step(&self.pool, &mut self.random);
                (moves, work) = (moves + 1, work + cost as u64);
                fewest = fewest.min(answers as u64);
                if answers > 8 || answers > placement.symmetries(&self.pool) {
                    continue;
                }
                let mut layout = vec![None; is_taken.len()];
                placement.marks.iter().for_each(|mark| layout[mark.cell] = Some(mark.kind));
                let Some(answer) =
                    placement.answers().next().filter(|_| !self.puzzles.contains(&layout))
                else {
                    continue;
                };
                let rank = self.rank(&self.pool.member(answer));
                if shuns_rectangles && rank.1 == 4 {
                    fewest = fewest.max(3);
                    break;
                }
                if best.as_ref().is_none_or(|(best, ..)| rank > *best) {
                    let board = marked(&designer.board, &layout, marks);
                    let (design, steps) = self.prove(designer, board, &placement, control)?;
                    work += SPLIT_STEP * steps;
                    let Some(design) = design else {
                        // The pool has learnt something, so this start deserves its full time.
                        moves = if self.is_whole { moves } else { 0 };
                        placement.admit(&self.pool);
                        continue;
                    };
                    best = Some((rank, design, layout));
                }
                // A repeat or a rectangle is kept only if nothing better turns up.
                if rank >= (true, 5) || self.target.is_some() {
                    finds += if self.target.is_some() { FINDS } else { 1 };
                    limit = limit.min(2 * work + LEAST_WORK / 5);
                } else {
                    limit = limit.min(20 * work + LEAST_WORK / 5);
                }
                break;
            }
        }
        Ok(best.map(|(_, design, layout)| {
            self.answers.insert(self.pool.class_of(&design.answer));
            let image = |places: &Vec<usize>| places.iter().map(|&place| layout[place]).collect();
            self.puzzles.extend(self.pool.symmetries.iter().map(image));
            self.puzzles.insert(layout);
            design
        }))
    }

    fn rank(&self, answer: &Dissection) -> Rank {
        (!self.answers.contains(&self.pool.class_of(answer)), corners(answer))
    }

    /// Returns the puzzle if a complete search finds one distinct answer, and the search's steps.
    fn prove(
        &mut self,
        designer: &Designer,
        board: Board,
        placement: &Placement,
        control: &Control,
    ) -> Result<(Option<Design>, u64)> {
        let mut answers = Vec::new();
        let limit = if self.is_whole { 9 } else { RIVALS };
        let split = designer.split(&board)?;
        let (outcome, steps) = split.solve_in_steps(Convention::Fixed, control, |answer| {
            answers.push(answer);
            if answers.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        stopped_unless(outcome.is_complete() || answers.len() == limit)?;
        if outcome.distinct() == Some(&1u8.into()) {
            let (fixed, answer) = (answers.len(), answers.swap_remove(0));
            let answer = designer.answer.clone().unwrap_or(answer);
            return Ok((Some(Design { board, answer, fixed, steps }), steps));
        }
        if !self.is_whole {
            // Those that the pool has already are the ones that it took for answers.
            let known: Vec<Dissection> =
                placement.answers().map(|it| self.pool.member(it)).collect();
            let is_new = |rival: &&Dissection| known.iter().all(|it| it.squares != rival.squares);
            answers
                .iter()
                .filter(is_new)
                .step_by(answers.len().div_ceil(KEPT_RIVALS).max(1))
                .for_each(|rival| self.pool.add(rival));
        }
        Ok((None, steps))
    }
}

fn stopped_unless(has_ended: bool) -> Result<()> {
    let stopped = || Error::new(ErrorKind::Stopped, "stopped before a puzzle was proved");
    has_ended.then_some(()).ok_or_else(stopped)
}

/// The board with a kind of mark, or none, added to each cell.
fn marked(board: &Board, layout: &[Option<usize>], marks: &[char]) -> Board {
    let mut board = board.clone();
    for (cell, kind) in board.cells.values.iter_mut().flatten().zip(layout) {
        if let Some(name) = kind.map(|kind| marks[kind].to_string()) {
            let known = board.labels.iter().position(|label| *label == name);
            *cell = Some(known.unwrap_or(board.labels.len()) as u32);
            board.labels.extend(known.is_none().then_some(name));
        }
    }
    board
}
