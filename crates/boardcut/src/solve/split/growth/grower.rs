//! Grows each piece that holds the first cell just once, by Redelmeier's method: the cells that
//! the piece touches are tried in turn, and one that has been passed over is never taken later.

use boardcut_kernel::with_bit_instructions;

use super::silhouette::{Silhouette, Turned};
use crate::grid::Point;
use crate::search::Flow;
use crate::solve::base::{Bits, Cell, Set};
use crate::solve::cover::Pockets;
use crate::solve::split::problem::Problem;

/// The copies that a first attempt lays, before a search with a memory takes over.
const ATTEMPT: usize = 200;

/// What the threads share.
pub struct Garden<'a> {
    pub problem: &'a Problem,
    plots: Vec<Plot>,
    pockets: Pockets,
}

/// What is known of one cell.
struct Plot {
    position: usize,
    /// Its bit among the first 128 positions, if it is one of those.
    bit: Set<2>,
    turned: Turned,
    /// Sums over a piece to a number whose sign changes under a mirror that keeps the first cell.
    lean: i32,
}

/// The piece as it was with some number of cells.
#[derive(Clone, Copy)]
struct Stage {
    silhouette: Silhouette,
    lean: i32,
    /// Among the first 128 positions: the walls and the piece, and the cells that have been tried.
    full: Set<2>,
    tried: Set<2>,
    /// Its last cell, that cell's place in `touched`, and how many were touched before it came.
    cell: Cell,
    place: usize,
    touched: usize,
}

pub struct Grower<'a> {
    garden: &'a Garden<'a>,
    /// The cells that the piece has touched, in order, as far as `touches`; and whether each is among them.
    touched: Vec<u32>,
    touches: usize,
    is_touched: Vec<bool>,
    /// From the empty piece on, as far as `len`.
    stages: Vec<Stage>,
    len: usize,
    /// How much more of each kind of weight the piece may take.
    room: Vec<i32>,
    /// The walls, the piece and its copies.
    full: Bits,
    /// The start and the turn of each copy, and the turns still to be tried there.
    laid: Vec<(usize, usize, u64)>,
}

impl<'a> Garden<'a> {
    pub fn new(problem: &'a Problem, folds: bool) -> Self {
        let (line, points) = (&problem.line, &problem.site.points);
        let mut mirrors = problem.symmetries.iter().filter(|it| folds && it.turn.is_mirror());
        let mirror = mirrors.find(|it| it.apply(points[0]) == points[0]);
        let plot = |(&point, &position): (&Point, &usize)| Plot {
            position,
            bit: Set::single(position),
            turned: std::array::from_fn(|it| {
                problem.turns.get(it).map_or(0, |turn| line.offset(turn.apply(point)))
            }),
            lean: mirror
                .map(|it| it.apply(point))
                .map_or(0, |image| image.cmp(&point) as i32 * (1 + (point.min(image).1 & 7))),
        };
        let plots = points.iter().zip(&line.positions).map(plot).collect();
        Garden { problem, plots, pockets: Pockets::smaller_than(problem.size, line) }
    }
}

impl<'a> Grower<'a> {
    pub fn new(garden: &'a Garden) -> Self {
        let Problem { site, line, size, weights, .. } = garden.problem;
        let mut full = Bits(vec![u64::MAX; line.len() / 64 + 4]);
        line.positions.iter().for_each(|&at| full.toggle(at));
        let silhouette = Silhouette::before(garden.plots[0].turned);
        let empty = Stage {
            silhouette,
            lean: 0,
            full: full.head(),
            tried: Set::EMPTY,
            cell: 0,
            place: 0,
            touched: 0,
        };
        Grower {
            garden,
            touched: vec![0; site.area() + 1],
            touches: 1,
            is_touched: (0..site.area()).map(|cell| cell == 0).collect(),
            stages: vec![empty; size + 1],
            len: 0,
            room: weights.shares.iter().map(|share| share.most as i32).collect(),
            full,
            laid: Vec::new(),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn lean(&self) -> i32 {
        self.stages[self.len].lean
    }

    fn cells(&self) -> impl Iterator<Item = Cell> {
        self.stages[1..=self.len].iter().map(|stage| stage.cell)
    }

    pub fn piece(&self) -> Vec<Point> {
        self.cells().map(|cell| self.garden.problem.site.points[cell]).collect()
    }

    /// Meets each piece that shuts in no pocket for good. `enter` says whether to grow it further.
    #[inline(always)]
    pub fn grow(mut self, mut enter: impl FnMut(&mut Self) -> Flow<bool>) -> Flow {
        with_bit_instructions(
            #[inline(always)]
            || {
                let mut next = 0;
                loop {
                    if next < self.touches {
                        next += 1;
                        if !self.add(next - 1) {
                            continue;
                        }
                        if enter(&mut self)? {
                            self.touch_neighbours();
                            continue;
                        }
                    }
                    if self.len == 0 {
                        return Ok(());
                    }
                    next = self.remove_last() + 1;
                }
            },
        )
    }

    /// Adds a touched cell, unless the piece would then have more than its share, or would shut in a
    /// cell that it can no longer take.
    #[inline(always)]
    fn add(&mut self, place: usize) -> bool {
        let (Garden { problem, plots, pockets }, cell) = (self.garden, self.touched[place] as Cell);
        let [before, stage, ..] = &mut self.stages[self.len..] else { return false };
        let plot = &plots[cell];
        before.tried = before.tried | plot.bit;
        let full = before.full | plot.bit;
        let lost = if self.len + 1 == problem.size { !Set::EMPTY } else { before.tried };
        if !(pockets.cells(full) & lost).is_empty() {
            return false;
        }
        if !self.room.is_empty() {
            let loads = problem.weights.on(cell);
            if loads.iter().any(|load| self.room[load.kind] < load.amount as i32) {
                return false;
            }
            loads.iter().for_each(|load| self.room[load.kind] -= load.amount as i32);
        }
        let (silhouette, lean) = (before.silhouette.with(&plot.turned), before.lean + plot.lean);
        *stage = Stage {
            silhouette,
            lean,
            full,
            tried: before.tried,
            cell,
            place,
            touched: self.touches,
        };
        self.full.toggle(plot.position);
        self.len += 1;
        true
    }

    #[inline(always)]
    fn touch_neighbours(&mut self) {
        for &near in &self.garden.problem.site.neighbours[self.stages[self.len].cell] {
            self.touched[self.touches] = near as u32;
            self.touches += usize::from(!std::mem::replace(&mut self.is_touched[near], true));
        }
    }

    /// Gives its place in `touched`.
    #[inline(always)]
    fn remove_last(&mut self) -> usize {
        let &Stage { cell, place, touched, .. } = &self.stages[self.len];
        self.touched[touched..self.touches]
            .iter()
            .for_each(|&it| self.is_touched[it as Cell] = false);
        if !self.room.is_empty() {
            let loads = self.garden.problem.weights.on(cell);
            loads.iter().for_each(|load| self.room[load.kind] += load.amount as i32);
        }
        self.full.toggle(self.garden.plots[cell].position);
        (self.touches, self.len) = (touched, self.len - 1);
        place
    }

    /// Nearly every piece fails within a few copies. This finds that out without the tables of a cover.
    #[inline(always)]
    pub fn may_tile(&mut self) -> bool {
        let (turns, mut at) = ((1 << self.garden.problem.turns.len()) - 1, 0);
        for _ in 0..ATTEMPT {
            let Some(gap) = self.full.first_gap(at) else { break };
            at = gap;
            let mut front: Set<2> = self.full.window(at, 128);
            let mut untried = self.stages[self.len].silhouette.fitting(front) & turns;
            loop {
                if untried == 0 {
                    let Some((start, turn, rest)) = self.laid.pop() else { return false };
                    self.toggle(start, turn);
                    (at, untried, front) = (start, rest, self.full.window(start, 128));
                    continue;
                }
                let turn = untried.trailing_zeros() as usize;
                untried &= untried - 1;
                let head = self.stages[self.len].silhouette.head(turn);
                if self.garden.pockets.cells(front | head).is_empty()
                    && self.has_room_for_tail(at, turn)
                {
                    self.toggle(at, turn);
                    self.laid.push((at, turn, untried));
                    break;
                }
            }
        }
        while let Some((start, turn, _)) = self.laid.pop() {
            self.toggle(start, turn);
        }
        true
    }

    /// The positions of a copy's cells.
    fn positions(&self, start: usize, turn: usize) -> impl Iterator<Item = usize> {
        let first = self.stages[self.len].silhouette.firsts[turn];
        self.cells()
            .map(move |cell| start + (self.garden.plots[cell].turned[turn] - first) as usize)
    }

    #[inline(always)]
    fn has_room_for_tail(&self, start: usize, turn: usize) -> bool {
        let is_open = |at: usize| at < self.garden.problem.line.len() && !self.full.contains(at);
        self.stages[self.len].silhouette.head(turn).len() == self.len
            || self.positions(start, turn).all(is_open)
    }

    #[inline(always)]
    fn toggle(&mut self, start: usize, turn: usize) {
        let head = self.stages[self.len].silhouette.head(turn);
        if head.len() == self.len {
            self.full.toggle_word(start, head.0[0]);
            self.full.toggle_word(start + 64, head.0[1]);
        } else {
            let mut full = std::mem::replace(&mut self.full, Bits(Vec::new()));
            self.positions(start, turn).for_each(|at| full.toggle(at));
            self.full = full;
        }
    }
}
