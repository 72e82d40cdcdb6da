//! What is known of the first piece, given the isometries of some of its copies.
//!
//! Every change returns `None` if it leads to a contradiction, and can be undone.

use std::ops::Range;

use super::problem::Problem;
use crate::grid::{Isometry, Point, symmetries_of};
use crate::solve::base::Rows;
use crate::solve::base::rows::flood;
use crate::solve::base::weights::{Load, Share};

/// A rule that gives each cell a partner, which the piece must hold if it holds the cell.
#[derive(Clone, Copy)]
pub enum Bond {
    Symmetry(Isometry),
    /// The piece is made of whole diamonds.
    Halves,
}

#[derive(Clone)]
pub struct Piece<'a, const N: usize> {
    pub problem: &'a Problem,
    /// The cells that may be in the piece, and those among them that are.
    pub possible: Rows<N>,
    pub certain: Rows<N>,
    /// The cells still to be added.
    pub missing: usize,
    /// The first is the identity.
    pub copies: Vec<Isometry>,
    pub inverses: Vec<Isometry>,
    /// The weights on the certain cells of each copy, by kind.
    pub tallies: Vec<u32>,
    bond: Option<Bond>,
    /// The cells that were decided, in order, and how many have had their consequences drawn.
    trail: Vec<Point>,
    settled: usize,
    /// Whether it has changed in a way that the trail does not show, and must be settled again.
    is_stale: bool,
}

impl<'a, const N: usize> Piece<'a, N> {
    pub fn new(problem: &'a Problem) -> Option<Self> {
        let mut possible = problem.no_cells();
        problem.site.points.iter().for_each(|&cell| possible.toggle(cell));
        let mut piece = Piece {
            problem,
            possible,
            certain: problem.no_cells(),
            missing: problem.size,
            copies: vec![Isometry::IDENTITY],
            inverses: vec![Isometry::IDENTITY],
            tallies: vec![0; problem.weights.shares.len()],
            bond: None,
            trail: Vec::new(),
            settled: 0,
            is_stale: true,
        };
        piece.include(problem.anchor)?;
        Some(piece)
    }

    /// Settled. The first copy is the identity.
    pub fn with_copies(problem: &'a Problem, copies: &[Isometry]) -> Option<Self> {
        let (mut piece, mut scratch) =
            (Piece::new(problem)?, [problem.no_cells(), problem.no_cells()]);
        for &copy in &copies[1..] {
            piece.settle(&mut scratch)?;
            piece.add_copy(copy)?;
        }
        piece.settle(&mut scratch).map(|()| piece)
    }

    pub fn has_all_copies(&self) -> bool {
        self.copies.len() == self.problem.pieces
    }

    pub fn is_undecided(&self, cell: Point) -> bool {
        self.possible.contains(cell) && !self.certain.contains(cell)
    }

    /// Whether some copy is certain to hold a cell of the board.
    pub fn covers(&self, cell: Point) -> bool {
        self.inverses.iter().any(|inverse| self.certain.contains(inverse.apply(cell)))
    }

    /// Adds up the weights under the copies of a cell, or takes them off again.
    #[inline]
    fn tally(&mut self, cell: Point, change: i32) {
        let kinds = self.problem.weights.shares.len();
        for (copy, tallies) in self.copies.iter().zip(self.tallies.chunks_mut(kinds.max(1))) {
            for &Load { kind, amount } in self.problem.loads_at(copy.apply(cell)) {
                tallies[kind] = tallies[kind].wrapping_add_signed(change * amount as i32);
            }
        }
    }

    pub fn include(&mut self, cell: Point) -> Option<()> {
        if self.certain.contains(cell) {
            return Some(());
        }
        (self.possible.contains(cell) && self.missing > 0).then_some(())?;
        self.certain.toggle(cell);
        self.missing -= 1;
        self.trail.push(cell);
        self.tally(cell, 1);
        Some(())
    }

    #[inline]
    pub fn exclude(&mut self, cell: Point) -> Option<()> {
        if self.possible.contains(cell) {
            (!self.certain.contains(cell)).then_some(())?;
            self.possible.toggle(cell);
            self.trail.push(cell);
        }
        Some(())
    }

    /// A point to come back to. The piece must be settled.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    pub fn undo(&mut self, mark: usize) {
        while let Some(cell) = (self.trail.len() > mark).then(|| self.trail.pop()).flatten() {
            if self.certain.contains(cell) {
                self.certain.toggle(cell);
                self.missing += 1;
                self.tally(cell, -1);
            } else {
                self.possible.toggle(cell);
            }
        }
        self.settled = mark;
    }

    /// Gives up undoing, so that a clone is small. The piece must be settled.
    pub fn forget(&mut self) {
        (self.trail, self.settled) = (Vec::new(), 0);
    }

    /// The piece must be settled. This cannot be undone.
    pub fn add_copy(&mut self, copy: Isometry) -> Option<()> {
        let (inverse, problem, known) = (copy.inverse(), self.problem, self.copies.len());
        let kinds = problem.weights.shares.len();
        self.tallies.resize(self.tallies.len() + kinds, 0);
        self.copies.push(copy);
        self.inverses.push(inverse);
        self.is_stale = true;
        let mut certain = Vec::with_capacity(problem.size - self.missing);
        self.certain.iter().for_each(|cell| certain.push(cell));
        self.trail.reserve(64);
        for cell in certain {
            let image = copy.apply(cell);
            for load in problem.loads_at(image) {
                self.tallies[known * kinds + load.kind] += load.amount;
            }
            for other in 0..known {
                self.exclude(self.inverses[other].apply(image))?;
                self.exclude(inverse.apply(self.copies[other].apply(cell)))?;
            }
        }
        self.exclude_where(|cell| problem.place(copy.apply(cell)).is_none())?;
        for other in 0..known {
            self.stay_clear_of(self.inverses[other].after(copy))?;
        }
        if self.has_all_copies() {
            self.settled = self.trail.len();
            problem.site.points.iter().try_for_each(|&cell| self.cover(cell))?;
        }
        Some(())
    }

    #[inline]
    fn exclude_where(&mut self, is_lost: impl Fn(Point) -> bool) -> Option<()> {
        for row in 0..self.possible.0.len() {
            let cells =
                self.possible.0[row].into_members().map(|column| (row as i32, column as i32));
            cells.filter(|&cell| is_lost(cell)).try_for_each(|cell| self.exclude(cell))?;
        }
        Some(())
    }

    /// The piece must not meet its image under this isometry. So it has no cell that stays put, and
    /// lies on one side of a mirror. A search would find that out only by trying every way across.
    fn stay_clear_of(&mut self, motion: Isometry) -> Option<()> {
        let moved = |cell: Point| (motion.apply(cell).0 - cell.0, motion.apply(cell).1 - cell.1);
        if !motion.turn.is_mirror() {
            motion.centre().map_or(Some(()), |centre| self.exclude(centre))
        } else if motion == motion.inverse() {
            let own = moved(self.problem.anchor);
            self.exclude_where(|cell| moved(cell).0 * own.0 + moved(cell).1 * own.1 <= 0)
        } else {
            Some(())
        }
    }

    /// From here on the piece must keep this bond.
    pub fn require(&mut self, bond: Bond) -> Option<()> {
        self.bond = Some(bond);
        if let Bond::Symmetry(symmetry) = bond {
            for (from, to) in
                (0..self.copies.len()).flat_map(|to| (0..to).map(move |from| (from, to)))
            {
                self.stay_clear_of(self.inverses[from].after(self.copies[to]).after(symmetry))?;
            }
        }
        self.certain.clone().iter().try_for_each(|cell| self.include(self.partner(cell)?))?;
        let is_lone =
            |&cell: &Point| self.partner(cell).is_none_or(|it| !self.possible.contains(it));
        let lone: Vec<Point> = self.possible.iter().filter(is_lone).collect();
        lone.into_iter().try_for_each(|cell| self.exclude(cell))
    }

    #[inline]
    fn partner(&self, cell: Point) -> Option<Point> {
        match self.bond? {
            Bond::Symmetry(symmetry) => Some(symmetry.apply(cell)),
            Bond::Halves => self.problem.half(cell),
        }
    }

    /// Whether a whole piece is left to the problem by diamonds.
    pub fn is_left_out(&self) -> bool {
        self.problem.leaves(self.certain.iter())
    }

    /// With every copy known, a cell of the board needs one of them to cover it.
    fn cover(&mut self, cell: Point) -> Option<()> {
        let mut sources = self
            .inverses
            .iter()
            .map(|inverse| inverse.apply(cell))
            .filter(|&source| self.possible.contains(source));
        match (sources.next()?, sources.next()) {
            (only, None) => self.include(only),
            _ => Some(()),
        }
    }

    /// Draws every consequence. `scratch` is any two sets of the board's size.
    pub fn settle(&mut self, scratch: &mut [Rows<N>; 2]) -> Option<()> {
        if !std::mem::take(&mut self.is_stale) && self.settled == self.trail.len() {
            return Some(());
        }
        loop {
            while let Some(&cell) = self.trail.get(self.settled) {
                self.settled += 1;
                self.follow(cell)?;
            }
            self.share_weights()?;
            if self.settled == self.trail.len() {
                self.keep_within_reach(scratch)?;
                // To drop cells that are out of reach leaves the others within it.
                if !self.has_all_copies() && self.bond.is_none() && self.problem.weights.is_empty()
                {
                    self.settled = self.trail.len();
                }
            }
            if self.settled == self.trail.len() {
                return Some(());
            }
        }
    }

    fn follow(&mut self, cell: Point) -> Option<()> {
        let is_in = self.certain.contains(cell);
        if let Some(image) = self.partner(cell) {
            if is_in { self.include(image)? } else { self.exclude(image)? }
        }
        for copy in 0..if is_in || self.has_all_copies() { self.copies.len() } else { 0 } {
            let image = self.copies[copy].apply(cell);
            if is_in {
                (0..self.copies.len())
                    .filter(|&other| other != copy)
                    .try_for_each(|other| self.exclude(self.inverses[other].apply(image)))?;
            } else {
                self.cover(image)?;
            }
        }
        Some(())
    }

    /// Each copy's certain cells stay within its share of each weight, and its possible cells reach it.
    fn share_weights(&mut self) -> Option<()> {
        let (Problem { loads, weights, .. }, mut bounds) = (self.problem, Vec::new());
        let shares = &weights.shares;
        for copy in 0..if shares.is_empty() { 0 } else { self.copies.len() } {
            let inverse = self.inverses[copy];
            let sources = || loads.iter().map(|&(cell, load)| (inverse.apply(cell), load));
            bounds.clear();
            bounds.extend(
                self.tallies[copy * shares.len()..][..shares.len()].iter().map(|&held| (held, 0)),
            );
            sources().for_each(|(source, load)| {
                bounds[load.kind].1 += load.amount * u32::from(self.possible.contains(source))
            });
            let all = || bounds.iter().zip(shares);
            all().all(|(&(held, most), share)| share.is_between(held, most)).then_some(())?;
            let is_tight = |(&(held, most), share): (&(u32, u32), &Share)| {
                let heaviest = share.heaviest;
                held < most && !share.is_between(held + heaviest, most.saturating_sub(heaviest))
            };
            if !all().any(is_tight) {
                continue;
            }
            for (source, Load { kind, amount }) in sources() {
                let ((held, most), share) = (bounds[kind], shares[kind]);
                if self.is_undecided(source) && held + amount > share.most {
                    self.exclude(source)?;
                } else if self.is_undecided(source) && most - amount < share.least {
                    self.include(source)?;
                }
            }
        }
        Some(())
    }

    /// Drops the cells that the missing ones could not join to the anchor.
    fn keep_within_reach(&mut self, [reach, next]: &mut [Rows<N>; 2]) -> Option<()> {
        let rows = self.problem.rows;
        if self.has_all_copies() || self.missing > rows + self.problem.columns {
            reach.flood_from(self.problem.anchor, &self.possible);
        } else {
            reach.flood_from(self.problem.anchor, &self.certain);
            // Only the rows beside those that last changed can change, however long the board is.
            let mut changed = 0..rows;
            let beside = |band: &Range<usize>| band.start.saturating_sub(1)..rows.min(band.end + 1);
            for _ in 0..self.missing {
                let band = beside(&changed);
                band.clone().for_each(|row| next.0[row] = reach.near(row, self.possible.0[row]));
                let mut grown = band.clone().filter(|&row| next.0[row] != reach.0[row]);
                let Some(first) = grown.next() else { break };
                changed = first..grown.next_back().unwrap_or(first) + 1;
                reach.0[band.clone()].copy_from_slice(&next.0[band]);
                // Certain cells cost nothing to cross.
                if beside(&changed)
                    .any(|row| !(reach.near(row, self.certain.0[row]) - reach.0[row]).is_empty())
                {
                    (0..rows).for_each(|row| next.0[row] = reach.0[row] | self.certain.0[row]);
                    flood(&mut reach.0, &next.0, next.1);
                    changed = 0..rows;
                }
            }
        }
        for row in 0..rows {
            (self.possible.0[row] - reach.0[row])
                .iter()
                .try_for_each(|column| self.exclude((row as i32, column as i32)))?;
        }
        Some(())
    }

    /// The symmetries of a whole piece, the identity first.
    pub fn symmetries(&self) -> Vec<Isometry> {
        symmetries_of(
            &self.certain.iter().collect::<Vec<_>>(),
            self.problem.all_turns(),
            |_, image| self.certain.contains(image),
        )
    }

    /// A symmetric piece reaches each copy by several isometries. Only the least counts.
    pub fn is_least(&self, copy: Isometry, symmetries: &[Isometry]) -> bool {
        let mut allowed = symmetries[1..].iter().filter(|s| self.problem.turns.contains(&s.turn));
        allowed.all(|&symmetry| copy < copy.after(symmetry))
    }

    /// The dissection by a whole piece with all its copies.
    pub fn labelling(&self) -> Vec<u32> {
        self.problem.labelling(self.copies.iter().map(|&copy| self.places(copy)))
    }

    /// The places of the certain cells of a copy.
    pub fn places(&self, copy: Isometry) -> impl Iterator<Item = usize> {
        self.certain.iter().filter_map(move |cell| self.problem.place(copy.apply(cell)))
    }
}
