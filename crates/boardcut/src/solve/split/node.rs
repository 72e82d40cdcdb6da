//! One node of the main search: the piece so far, and the isometries still open to its copies.

use std::sync::Arc;

use arrayvec::ArrayVec;

use super::corners::Corners;
use super::openings::Openings;
use super::piece::Piece;
use super::problem::Problem;
use crate::grid::{Isometry, Point};
use crate::search::{Budget, Flow};
use crate::solve::base::Rows;

/// With r cells missing, about this to the power r pieces remain to be tried. If a cell can be
/// covered in more ways than that, it is quicker to grow the piece.
const GROWTH: f64 = 1.5;
/// A symmetric board is compact, so fewer of its pieces die young.
const SYMMETRIC_GROWTH: f64 = 2.0;
/// To cover a cell by a known copy fixes no isometry, and a piece of this size can go on so for an
/// age. Such a cell then counts as if it had so many times its ways, and the corners come first.
const LARGE_PIECE: usize = 25;
const STALLING: u32 = 4;
/// The budget's steps for a node, besides those for its cells and its isometries.
pub const NODE_STEPS: u64 = 100;
/// The isometries that are surveyed before the budget is asked whether to go on.
const STRIDE: usize = 512;
/// The tightest cells that a node remembers.
const WATCHED: usize = 8;

#[derive(Clone)]
pub struct Node<'a, const N: usize> {
    pub piece: Piece<'a, N>,
    /// A child borrows its parent's, until it has narrowed them down.
    open: Arc<[Isometry]>,
    /// The cells with the fewest ways to be covered, where a child most often fails.
    tightest: ArrayVec<Point, WATCHED>,
}

/// A step to a child. Each solution lies below exactly one child.
#[derive(Clone, Copy)]
pub enum Move {
    Include(Point),
    Exclude(Point),
    /// A further copy, and a cell that the piece then holds.
    Copy(Isometry, Point),
}

pub enum Next {
    Dead,
    /// The piece is whole, or has all its copies.
    Leaf,
    /// The most promising last.
    Branch(Vec<Move>),
}

/// One thread's scratch space. Cells go by their positions on the line.
pub struct Scratch<const N: usize> {
    pub cells: [Rows<N>; 2],
    openings: Openings<N>,
    /// The cells that the known copies cover.
    covered: Vec<u32>,
    /// For each position, how many known copies could cover it, or `COVERED`.
    coverers: Vec<u32>,
    /// The other cells, and all the ways to cover each.
    free: Vec<u32>,
    ways: Vec<u32>,
    /// The possible cells of the piece that are not certain.
    undecided: Vec<Point>,
    /// For each kind of weight, how much a copy is sure to hold, and how much it may.
    bounds: Vec<(u32, u32)>,
    /// The isometries that are still open.
    kept: Vec<Isometry>,
}

const COVERED: u32 = u32::MAX;

impl<const N: usize> Scratch<N> {
    pub fn new(problem: &Problem) -> Self {
        Scratch {
            cells: [problem.no_cells(), problem.no_cells()],
            openings: Openings::new(problem),
            covered: Vec::new(),
            coverers: vec![0; problem.line.len()],
            free: Vec::new(),
            ways: Vec::new(),
            undecided: Vec::new(),
            kept: Vec::new(),
            bounds: vec![(0, 0); problem.weights.shares.len()],
        }
    }

    /// Notes what the known copies cover.
    fn survey_covered(&mut self, piece: &Piece<N>) {
        self.undecided.clear();
        piece.certain.iter().for_each(|cell| self.undecided.push(cell));
        self.covered.clear();
        for &copy in &piece.copies {
            self.covered.extend(self.undecided.iter().map(piece.problem.positions_by(copy)));
        }
        self.openings.reset(piece, &self.covered);
    }

    /// Notes what they could cover too. Returns how many cells are left to the others alone.
    fn survey_free(&mut self, piece: &Piece<N>) -> usize {
        self.undecided.clear();
        for (row, (&possible, &certain)) in (0..).zip(piece.possible.0.iter().zip(&piece.certain.0))
        {
            (possible - certain)
                .into_members()
                .for_each(|column| self.undecided.push((row, column as i32)));
        }
        self.coverers.fill(0);
        for &copy in &piece.copies {
            let images = self.undecided.iter().map(piece.problem.positions_by(copy));
            images.for_each(|at| self.coverers[at as usize] += 1);
        }
        self.covered.iter().for_each(|&at| self.coverers[at as usize] = COVERED);
        let (positions, mut count) = (&piece.problem.line.positions, 0);
        self.free.resize(positions.len(), 0);
        self.ways.resize(positions.len(), 0);
        for &at in positions {
            (self.free[count], self.ways[count]) = (at as u32, self.coverers[at]);
            count += usize::from(self.coverers[at] != COVERED);
        }
        self.free.truncate(count);
        self.ways.truncate(count);
        self.ways.iter().filter(|&&ways| ways == 0).count()
    }

    /// Each free cell, after its ways.
    fn free_cells(&self, problem: &Problem) -> impl Iterator<Item = (u32, Point)> {
        self.ways.iter().copied().zip(self.free.iter().map(|&at| problem.point_at(at)))
    }
}

impl<'a, const N: usize> Node<'a, N> {
    pub fn root(problem: &'a Problem) -> Option<Self> {
        let onto =
            |&cell| problem.turns.iter().map(move |&s| Isometry::carrying(s, problem.anchor, cell));
        Some(Node {
            piece: Piece::new(problem)?,
            open: problem.site.points.iter().flat_map(onto).collect(),
            tightest: ArrayVec::new(),
        })
    }

    /// What it costs to narrow it down.
    pub fn steps(&self) -> u64 {
        (self.open.len() * (8 + self.piece.problem.rows) / 4) as u64
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.open[..])
            + 2 * size_of_val(&self.piece.possible.0[..])
            + 2 * size_of_val(&self.piece.copies[..])
    }

    pub fn child(&self, step: Move, scratch: &mut Scratch<N>) -> Option<Self> {
        let mut piece = self.piece.clone();
        match step {
            Move::Include(cell) => piece.include(cell)?,
            Move::Exclude(cell) => piece.exclude(cell)?,
            Move::Copy(copy, cell) => {
                piece.add_copy(copy)?;
                piece.include(cell)?;
            }
        }
        piece.settle(&mut scratch.cells)?;
        Some(Node { piece, open: Arc::clone(&self.open), tightest: self.tightest.clone() })
    }

    /// Narrows the node down until nothing changes, and says how to go on.
    pub fn narrow(
        &mut self,
        corners: Option<&Corners>,
        scratch: &mut Scratch<N>,
        budget: &Budget,
    ) -> Flow<Next> {
        let problem = self.piece.problem;
        let unknown = problem.pieces - self.piece.copies.len();
        loop {
            if self.piece.settle(&mut scratch.cells).is_none() {
                return Ok(Next::Dead);
            }
            self.piece.forget();
            if corners.is_some_and(|it| it.ties(&self.piece).is_none()) {
                return Ok(Next::Dead);
            }
            // The weight of a leaf depends on the copies that cover the corners.
            let corner = corners.and_then(|it| it.bare(&self.piece).next());
            if unknown == 0 {
                return Ok(corner.map_or(Next::Leaf, |it| {
                    Next::Branch(self.sources(it).map(Move::Include).collect())
                }));
            }
            scratch.survey_covered(&self.piece);
            for &cell in &self.tightest {
                if !self.can_cover(cell, scratch, budget)? {
                    return Ok(Next::Dead);
                }
            }
            let needy = scratch.survey_free(&self.piece);
            if needy > unknown * problem.size {
                return Ok(Next::Dead);
            }
            self.drop_closed(needy.saturating_sub((unknown - 1) * problem.size), scratch, budget)?;
            if self.open.len() < unknown || scratch.ways.contains(&0) {
                return Ok(Next::Dead);
            }
            if self.piece.missing == 0 && corner.is_none() {
                return Ok(Next::Leaf);
            }

            // A cell with one way, by a known copy, must be covered so.
            let ways = scratch.free.iter().zip(&scratch.ways);
            let only_one =
                ways.filter(|&(&at, &ways)| ways == 1 && scratch.coverers[at as usize] == 1);
            let forced =
                Vec::from_iter(only_one.flat_map(|(&at, _)| self.sources(problem.point_at(at))));
            if forced.is_empty() {
                self.watch_tightest(scratch);
                return self.branch(unknown, corners, scratch, budget).map(Next::Branch);
            }
            if forced.into_iter().try_for_each(|cell| self.piece.include(cell)).is_none() {
                return Ok(Next::Dead);
            }
        }
    }

    fn watch_tightest(&mut self, scratch: &Scratch<N>) {
        let mut tightest = [u64::MAX; WATCHED];
        for (&ways, &at) in scratch.ways.iter().zip(&scratch.free) {
            let mut rank = u64::from(ways) << 32 | u64::from(at);
            if rank < tightest[WATCHED - 1] {
                tightest
                    .iter_mut()
                    .for_each(|kept| (*kept, rank) = (rank.min(*kept), rank.max(*kept)));
            }
        }
        let ranks = tightest.into_iter().take(scratch.free.len());
        self.tightest = ranks.map(|rank| self.piece.problem.point_at(rank as u32)).collect();
    }

    /// The possible cells that a known copy carries onto a cell.
    fn sources(&self, cell: Point) -> impl Iterator<Item = Point> {
        self.piece
            .inverses
            .iter()
            .map(move |inverse| inverse.apply(cell))
            .filter(|&source| self.piece.possible.contains(source))
    }

    fn can_cover(
        &self,
        cell: Point,
        Scratch { openings, .. }: &mut Scratch<N>,
        budget: &Budget,
    ) -> Flow<bool> {
        let mut covers = |copy: Isometry| {
            let source = copy.unapply(cell);
            self.piece.possible.contains(source)
                && openings.survey(&self.piece, copy, 0).is_some()
                && openings.holds(source)
        };
        if self.sources(cell).next().is_some() {
            return Ok(true);
        }
        for (place, copies) in self.open.chunks(STRIDE).enumerate() {
            if place > 0 && self.piece.problem.rows > STRIDE {
                budget.spend(0)?;
            }
            if copies.iter().any(|&copy| covers(copy)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Keeps the isometries that can still be used, and counts the ways to cover each free cell.
    fn drop_closed(&mut self, needy: usize, scratch: &mut Scratch<N>, budget: &Budget) -> Flow {
        let Scratch { openings, covered, coverers, free, ways, bounds, kept, .. } = scratch;
        let reachable = covered.iter().chain(free.iter().filter(|&&at| coverers[at as usize] > 0));
        openings.begin_counts(
            &self.piece,
            reachable.copied().take(if needy > 0 { usize::MAX } else { 0 }),
        );
        kept.clear();
        for (place, &copy) in self.open.iter().enumerate() {
            if place % STRIDE == STRIDE - 1 {
                budget.spend(0)?;
            }
            if openings.survey(&self.piece, copy, needy).is_some()
                && self.can_have_share(copy, openings, bounds)
            {
                openings.record(copy);
                kept.push(copy);
            }
        }
        self.open = kept[..].into();
        openings.add_counts(free, ways);
        Ok(())
    }

    fn can_have_share(
        &self,
        copy: Isometry,
        openings: &Openings<N>,
        bounds: &mut [(u32, u32)],
    ) -> bool {
        let Problem { loads, weights, .. } = self.piece.problem;
        if weights.is_empty() {
            return true;
        }
        let inverse = copy.inverse();
        bounds.fill((0, 0));
        for (source, load) in loads.iter().map(|&(cell, load)| (inverse.apply(cell), load)) {
            bounds[load.kind].0 += load.amount * u32::from(self.piece.certain.contains(source));
            bounds[load.kind].1 += load.amount * u32::from(openings.holds(source));
        }
        bounds.iter().zip(&weights.shares).all(|(&(held, most), it)| it.is_between(held, most))
    }

    fn branch(
        &self,
        unknown: usize,
        corners: Option<&Corners>,
        scratch: &mut Scratch<N>,
        budget: &Budget,
    ) -> Flow<Vec<Move>> {
        let piece = &self.piece;
        let corner = corners.and_then(|it| it.bare(piece).next());
        let cells = || scratch.free_cells(piece.problem);
        let is_large = piece.problem.size >= LARGE_PIECE;
        let may_stall = |cell| is_large && self.sources(cell).next().is_some();
        let price =
            |&(ways, cell): &(u32, Point)| if may_stall(cell) { STALLING * ways } else { ways };
        // A price is never less than the ways, so most cells need not be priced.
        let most = self
            .tightest
            .first()
            .map_or(0, |&cell| cells().find(|it| it.1 == cell).map_or(0, |it| price(&it)));
        let tightest = cells()
            .filter(|it| it.0 <= most)
            .min_by_key(price)
            .expect("a piece that is not whole leaves cells free");
        let is_worthy =
            |&(ways, _): &(u32, Point)| is_large || piece.missing == 0 || ways == tightest.0;
        let (ways, cell) =
            cells().find(|it| Some(it.1) == corner).filter(is_worthy).unwrap_or(tightest);
        // Branching on the last copy alone keeps all of its solutions in one sweep.
        let ways = if unknown == 1 { self.open.len() } else { ways as usize };
        let growth = if corners.is_some() { SYMMETRIC_GROWTH } else { GROWTH };
        if ways as f64 > growth.powi(piece.missing as i32)
            && let Some(cell) = self.growing_point(scratch)
        {
            return Ok(vec![Move::Exclude(cell), Move::Include(cell)]);
        }

        let mut copies = Vec::new();
        for (place, &copy) in self.open.iter().enumerate() {
            if place % STRIDE == STRIDE - 1 {
                budget.spend(0)?;
            }
            let source =
                if unknown == 1 { piece.problem.anchor } else { copy.inverse().apply(cell) };
            if piece.possible.contains(source)
                && let Some(size) = scratch
                    .openings
                    .survey(piece, copy, 0)
                    .filter(|_| scratch.openings.holds(source))
            {
                copies.push((size, Move::Copy(copy, source)));
            }
        }
        // The symmetries of the board have the most room, and most often lead to a solution.
        copies.sort_by_key(|(size, _)| *size);
        let known = self.sources(cell).filter(|_| unknown > 1).map(Move::Include);
        Ok(known.chain(copies.into_iter().map(|(_, step)| step)).collect())
    }

    /// An undecided cell beside the part of the piece that holds the anchor.
    fn growing_point(&self, scratch: &mut Scratch<N>) -> Option<Point> {
        let Piece { problem, possible, certain, .. } = &self.piece;
        scratch.cells[0].flood_from(problem.anchor, certain);
        let beside = |row: usize| {
            scratch.cells[0]
                .near(row, possible.0[row] - certain.0[row])
                .into_members()
                .map(move |column| (row as i32, column as i32))
        };
        (0..problem.rows).flat_map(beside).min_by_key(|cell| {
            (cell.0 - problem.anchor.0).abs() + (cell.1 - problem.anchor.1).abs()
        })
    }
}
