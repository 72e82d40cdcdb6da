//! One node of the main search: the piece so far, and the isometries still open to its copies.

use super::bits::Cells;
use super::corners::Corners;
use super::openings::Openings;
use super::piece::Piece;
use super::problem::Problem;
use crate::error::Result;
use crate::grid::{Isometry, Point};
use crate::search::Control;

/// With r cells missing, about this to the power r pieces remain to be tried. If a cell can be
/// covered in more ways than that, it is quicker to grow the piece.
const GROWTH: f64 = 1.5;
/// A symmetric board is compact, so fewer of its pieces die young.
const SYMMETRIC_GROWTH: f64 = 2.0;
/// To cover a cell by a known copy fixes no isometry, and a piece of this size can go on so for an
/// age. Such a cell then counts as if it had so many times its ways, and the corners come first.
const LARGE_PIECE: usize = 25;
const STALLING: u32 = 4;
/// Isometries between two looks at the control.
const STRIDE: usize = 512;
/// The tightest cells that a node remembers.
const WATCHED: usize = 8;

#[derive(Clone)]
pub struct Node<'a, const N: usize> {
    pub piece: Piece<'a, N>,
    pub open: Vec<Isometry>,
    /// The cells with the fewest ways to be covered, where a child most often fails.
    tightest: Vec<Point>,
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

/// One thread's scratch space.
pub struct Scratch<const N: usize> {
    pub cells: Cells<N>,
    openings: Openings<N>,
    /// By the place of a cell: whether a copy covers it, and how many known copies could.
    is_covered: Vec<bool>,
    coverers: Vec<u32>,
    /// The places of the uncovered cells, each with whether no known copy could cover it; and all its ways.
    free: Vec<(usize, bool)>,
    ways: Vec<u32>,
}

impl<const N: usize> Scratch<N> {
    pub fn new(problem: &Problem) -> Self {
        let area = problem.cells.len();
        Scratch {
            cells: Cells::empty(problem),
            openings: Openings::new(problem),
            is_covered: vec![false; area],
            coverers: vec![0; area],
            free: Vec::new(),
            ways: Vec::new(),
        }
    }

    /// Notes what the known copies cover. Returns how many cells are left to the others alone.
    fn survey_board(&mut self, piece: &Piece<N>) -> usize {
        self.is_covered.fill(false);
        self.coverers.fill(0);
        for cell in piece.possible.iter() {
            let is_certain = piece.certain.contains(cell);
            for place in
                piece.copies.iter().filter_map(|copy| piece.problem.place(copy.apply(cell)))
            {
                self.is_covered[place] |= is_certain;
                self.coverers[place] += 1;
            }
        }
        self.free.clear();
        self.ways.clear();
        for place in (0..self.is_covered.len()).filter(|&place| !self.is_covered[place]) {
            self.free.push((place, self.coverers[place] == 0));
            self.ways.push(self.coverers[place]);
        }
        self.free.iter().filter(|(_, is_needy)| *is_needy).count()
    }
}

impl<'a, const N: usize> Node<'a, N> {
    pub fn root(problem: &'a Problem) -> Option<Self> {
        let onto =
            |&cell| problem.turns.iter().map(move |&s| Isometry::carrying(s, problem.anchor, cell));
        Some(Node {
            piece: Piece::new(problem)?,
            open: problem.cells.iter().flat_map(onto).collect(),
            tightest: Vec::new(),
        })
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
        let open = if piece.has_all_copies() { Vec::new() } else { self.open.clone() };
        Some(Node { piece, open, tightest: self.tightest.clone() })
    }

    /// Narrows the node down until nothing changes, and says how to go on.
    pub fn narrow(
        &mut self,
        corners: Option<&Corners>,
        scratch: &mut Scratch<N>,
        control: &Control,
    ) -> Result<Next> {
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
            let needy = scratch.survey_board(&self.piece);
            if needy > unknown * problem.size {
                return Ok(Next::Dead);
            }
            scratch.openings.reset(&self.piece, &scratch.free);
            for &cell in &self.tightest {
                if !self.can_cover(cell, scratch, control)? {
                    return Ok(Next::Dead);
                }
            }
            self.drop_closed(needy.saturating_sub((unknown - 1) * problem.size), scratch, control)?;
            if self.open.len() < unknown || scratch.ways.contains(&0) {
                return Ok(Next::Dead);
            }
            if self.piece.missing == 0 && corner.is_none() {
                return Ok(Next::Leaf);
            }

            let only_one = scratch
                .free
                .iter()
                .zip(&scratch.ways)
                .filter(|&(&(_, is_needy), &ways)| ways == 1 && !is_needy);
            let forced: Vec<Point> =
                only_one.flat_map(|(&(place, _), _)| self.sources(problem.cells[place])).collect();
            if forced.is_empty() {
                let mut cells: Vec<(u32, Point)> = scratch
                    .ways
                    .iter()
                    .copied()
                    .zip(scratch.free.iter().map(|free| problem.cells[free.0]))
                    .collect();
                let watched = WATCHED.min(cells.len() - 1);
                let tightest = cells.select_nth_unstable(watched).0;
                tightest.sort_unstable();
                self.tightest = tightest.iter().map(|&(_, cell)| cell).collect();
                return self.branch(unknown, corners, scratch, control).map(Next::Branch);
            }
            if forced.into_iter().try_for_each(|cell| self.piece.include(cell)).is_none() {
                return Ok(Next::Dead);
            }
        }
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
        control: &Control,
    ) -> Result<bool> {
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
                control.check()?;
            }
            if copies.iter().any(|&copy| covers(copy)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Keeps the isometries that can still be used, and counts the ways to cover each free cell.
    fn drop_closed(
        &mut self,
        needy: usize,
        scratch: &mut Scratch<N>,
        control: &Control,
    ) -> Result<()> {
        let Scratch { openings, free, ways, .. } = scratch;
        openings.begin_counts(free, needy > 0);
        let mut kept = 0;
        for place in 0..self.open.len() {
            if place % STRIDE == STRIDE - 1 {
                control.check()?;
            }
            let copy = self.open[place];
            if openings.survey(&self.piece, copy, needy).is_some()
                && self.can_share_marks(copy, openings)
            {
                openings.record(copy);
                self.open[kept] = copy;
                kept += 1;
            }
        }
        self.open.truncate(kept);
        openings.add_counts(free, ways);
        Ok(())
    }

    fn can_share_marks(&self, copy: Isometry, openings: &Openings<N>) -> bool {
        let Problem { marks, shares, .. } = self.piece.problem;
        if shares.is_empty() {
            return true;
        }
        let (inverse, mut bounds) = (copy.inverse(), vec![(0, 0); shares.len()]);
        for (source, label) in marks.iter().map(|&(cell, label)| (inverse.apply(cell), label)) {
            bounds[label].0 += u32::from(self.piece.certain.contains(source));
            bounds[label].1 += u32::from(openings.holds(source));
        }
        bounds.iter().zip(shares).all(|(&(least, most), share)| (least..=most).contains(share))
    }

    fn branch(
        &self,
        unknown: usize,
        corners: Option<&Corners>,
        scratch: &mut Scratch<N>,
        control: &Control,
    ) -> Result<Vec<Move>> {
        let piece = &self.piece;
        let corner = corners.and_then(|it| it.bare(piece).next());
        let cells = || {
            scratch
                .ways
                .iter()
                .zip(&scratch.free)
                .map(|(&ways, free)| (ways, piece.problem.cells[free.0]))
        };
        let is_large = piece.problem.size >= LARGE_PIECE;
        let may_stall = |cell| is_large && self.sources(cell).next().is_some();
        let price =
            |&(ways, cell): &(u32, Point)| if may_stall(cell) { STALLING * ways } else { ways };
        let tightest =
            cells().min_by_key(price).expect("a piece that is not whole leaves cells free");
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
                control.check()?;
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
        scratch.cells.flood_from(problem.anchor, certain);
        let beside = |row: usize| {
            scratch
                .cells
                .near(row, possible.0[row] - certain.0[row])
                .columns()
                .map(move |column| (row as i32, column))
        };
        (0..problem.rows).flat_map(beside).min_by_key(|cell| {
            (cell.0 - problem.anchor.0).abs() + (cell.1 - problem.anchor.1).abs()
        })
    }
}
