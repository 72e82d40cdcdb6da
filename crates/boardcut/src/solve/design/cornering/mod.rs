//! A puzzle with few marks, which rules may not solve: placements are tried against a pool of
//! dissections, and `Split` has the last word. Where the pool is only a sample, each rival that
//! `Split` finds joins it.

mod placement;
mod pool;

use std::ops::Range;

use super::brief::Brief;
use super::desk::Desk;
use super::product::Design;
use super::shape::corners;
use super::variety::Variety;
use crate::error::Result;
use crate::grid::{Board, Dissection};
use crate::search::Control;
use crate::solve::base::{Chance, is_straight};
use crate::solve::reason::{Atlas, Marked};
use placement::Placement;
use pool::Pool;

/// A failed proof stops at so many rivals, and since neighbours in a search are much alike, the
/// pool keeps only some.
const RIVALS: usize = 600;
const KEPT_RIVALS: usize = 40;
/// The work of a hunt, in passes over the pool and in all. A unit takes about a nanosecond.
const PASSES: u64 = 100_000;
const LEAST_WORK: u64 = 50_000_000;
const MOST_WORK: u64 = 20_000_000_000;
/// A hunt that may add a mark does so much less.
const HASTE: u64 = 4;
/// So does one that wants a layout. In a larger pool than this, a first puzzle takes any.
const CHOOSY: u64 = 8;
const SMALL_POOL: usize = 1_000;
/// The work that one step of `Split` is worth.
const SPLIT_STEP: u64 = 2_000;
/// The moves of each mark before the search starts afresh.
const MOVES: usize = 25;
/// The hunt keeps the most winding of so many finds.
const FINDS: usize = 2;

pub struct Cornering {
    pool: Pool,
    /// For each layout of the pool, the hunts that it has failed.
    failures: Vec<usize>,
}

/// Puzzles are ranked by whether the piece is new, and then by how it winds.
type Rank = (bool, usize);

impl Cornering {
    pub fn new(brief: &Brief, known: (&Marked, Option<&Atlas>), control: &Control) -> Result<Self> {
        let pool = Pool::new(brief, known, control)?;
        Ok(Cornering { failures: vec![0; pool.layouts.len()], pool })
    }

    /// A new puzzle, not yet graded: with the named marks, or else with as few as it can.
    pub fn find(&mut self, desk: &mut Desk) -> Result<Option<Design>> {
        let Desk { brief, variety, .. } = *desk;
        let any = if brief.answer.is_some() { 0..1 } else { 0..usize::MAX };
        if !brief.marks.is_empty() {
            for _ in 0..2 {
                let Some(place) =
                    self.least_used(variety, desk.chance).filter(|_| brief.answer.is_none())
                else {
                    break;
                };
                let aim = (self.pool.layouts[place].1.clone(), CHOOSY);
                match self.hunt(&brief.marks, aim, desk)? {
                    Some(design) if !variety.has_piece(design.answer()) => return Ok(Some(design)),
                    _ => self.failures[place] += 1,
                }
            }
            return self.hunt(&brief.marks, (any, 1), desk);
        }
        let mut marks = Vec::new();
        while let Some(more) = brief.with_another(&marks) {
            marks = more;
            // A board with too many dissections to list needs many marks, and each try is slow.
            for _ in 0..if self.pool.is_whole { 0 } else { marks.len() + 1 } {
                marks = brief.with_another(&marks).unwrap_or(marks);
            }
            if let Some(design) = self.hunt(&marks, (any.clone(), HASTE), desk)? {
                return Ok(Some(design));
            }
        }
        Ok(None)
    }

    fn bends(&self, mut members: Range<usize>) -> bool {
        members.any(|member| !is_straight(&self.pool.member(member)))
    }

    /// The layout that a batch has seen least of.
    fn least_used(&self, variety: &Variety, chance: &mut Chance) -> Option<usize> {
        let layouts = &self.pool.layouts;
        let is_first = layouts.iter().all(|(kind, _)| variety.uses(kind) == 0);
        (layouts.len() > 1 && (self.pool.len() <= SMALL_POOL || !is_first)).then_some(())?;
        let places = (0..layouts.len()).filter(|&place| self.bends(layouts[place].1.clone()));
        places.min_by_key(|&it| (variety.uses(&layouts[it].0) + self.failures[it], chance.bits()))
    }

    /// With these marks, an answer among these members, and so much less than the full work.
    fn hunt(
        &mut self,
        marks: &[String],
        (wanted, haste): (Range<usize>, u64),
        Desk { brief, variety, chance, control }: &mut Desk,
    ) -> Result<Option<Design>> {
        let kind = |mark| marks.iter().position(|other| other == mark).unwrap_or_default();
        let kinds: Vec<usize> = marks.iter().map(kind).collect();
        let is_taken = Vec::from_iter(brief.board.cells.iter().map(|(_, mark)| mark.is_some()));
        let passes = if self.pool.is_whole { PASSES * self.pool.len() as u64 } else { MOST_WORK };
        let (budget, has_target) =
            (passes.clamp(LEAST_WORK, MOST_WORK) / haste, brief.answer.is_some());
        let can_bend = !has_target && self.bends(0..self.pool.len());
        let (mut work, mut limit, mut finds, mut fewest) = (0, budget, 0, u64::MAX);
        let mut best: Option<(Rank, Design)> = None;

        // The further the best placement so far is from unique, the less hope there is.
        while work < limit.div_ceil(fewest.saturating_sub(1).max(1).saturating_pow(2))
            && finds < FINDS
        {
            let mut placement =
                Placement::new(&self.pool, wanted.clone(), &kinds, is_taken.clone(), chance);
            let mut moves = 0;
            while moves < MOVES * placement.marks.len() && work < limit {
                control.check()?;
                let (answers, cost) = placement.step(&self.pool, chance);
                (moves, work) = (moves + 1, work + cost as u64);
                fewest = fewest.min(answers as u64);
                let Some(answer) = (answers == 1).then(|| placement.answers().next()).flatten()
                else {
                    continue;
                };
                let mut layout = vec![None; is_taken.len()];
                placement.marks.iter().for_each(|mark| layout[mark.cell] = Some(mark.kind));
                let (board, answer) =
                    (marked(&brief.board, &layout, marks), self.pool.member(answer));
                work += SPLIT_STEP * layout.len() as u64;
                if can_bend && is_straight(&answer) {
                    fewest = fewest.max(3);
                    break;
                } else if variety.has_puzzle(&board) {
                    continue;
                }
                let rank = (!variety.has_piece(&answer), corners(&answer));
                if best.as_ref().is_none_or(|(best, _)| rank > *best) {
                    let (mut answers, steps) = brief.answers(&board, RIVALS, control)?;
                    work += SPLIT_STEP * steps;
                    if answers.len() != 1 {
                        // The pool has learnt something, so this start deserves its full time.
                        self.learn(&answers, &mut placement);
                        moves = 0;
                        continue;
                    }
                    let answer = brief.answer.clone().unwrap_or_else(|| answers.swap_remove(0));
                    best = Some((rank, Design::new(board, answer, steps)));
                }
                // A repeat is kept only if nothing better turns up.
                if rank.0 || has_target {
                    finds += if has_target { FINDS } else { 1 };
                    limit = limit.min(2 * work + LEAST_WORK / 5);
                } else {
                    limit = limit.min(20 * work + LEAST_WORK / 5);
                }
                break;
            }
        }
        Ok(best.map(|(_, design)| design))
    }

    /// Adds some rivals to the pool. Those that it has already are the ones that it took for answers.
    fn learn(&mut self, rivals: &[Dissection], placement: &mut Placement) {
        let known = Vec::from_iter(placement.answers().map(|it| self.pool.member(it)));
        let is_new = |rival: &&Dissection| known.iter().all(|it| it.squares != rival.squares);
        let kept = rivals.iter().filter(is_new).step_by(rivals.len().div_ceil(KEPT_RIVALS).max(1));
        kept.for_each(|rival| self.pool.add(rival));
        placement.admit(&self.pool);
    }
}

/// The board with a kind of mark, or none, added to each cell.
fn marked(board: &Board, layout: &[Option<usize>], marks: &[String]) -> Board {
    let mut board = board.clone();
    for (cell, kind) in board.cells.values.iter_mut().flatten().zip(layout) {
        if let Some(name) = kind.map(|kind| marks[kind].clone()) {
            let known = board.labels.iter().position(|label| *label == name);
            *cell = Some(known.unwrap_or(board.labels.len()) as u32);
            board.labels.extend(known.is_none().then_some(name));
        }
    }
    board
}
