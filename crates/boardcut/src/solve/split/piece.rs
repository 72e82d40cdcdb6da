//! What is known of the first piece, given the isometries of some of its copies.
//!
//! Every change returns `None` if it leads to a contradiction, and can be undone.

use std::ops::Range;

use super::bits::{Cells, flood};
use super::problem::Problem;
use crate::grid::{Isometry, Point, symmetries_of};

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
    pub possible: Cells<N>,
    pub certain: Cells<N>,
    /// The cells still to be added.
    pub missing: usize,
    /// The first is the identity.
    pub copies: Vec<Isometry>,
    pub inverses: Vec<Isometry>,
    /// The marks on the certain cells of each copy, by label.
    pub tallies: Vec<u32>,
    bond: Option<Bond>,
    /// The cells that were decided, in order, and how many have had their consequences drawn.
    trail: Vec<Point>,
    settled: usize,
}

impl<'a, const N: usize> Piece<'a, N> {
    pub fn new(problem: &'a Problem) -> Option<Self> {
        let mut possible = Cells::empty(problem);
        problem.cells.iter().for_each(|&cell| possible.toggle(cell));
        let mut piece = Piece {
            problem,
            possible,
            certain: Cells::empty(problem),
            missing: problem.size,
            copies: vec![Isometry::IDENTITY],
            inverses: vec![Isometry::IDENTITY],
            tallies: vec![0; problem.shares.len()],
            bond: None,
            trail: Vec::new(),
            settled: 0,
        };
        piece.include(problem.anchor)?;
        Some(piece)
    }

    /// Settled. The first copy is the identity.
    pub fn with_copies(problem: &'a Problem, copies: &[Isometry]) -> Option<Self> {
        let (mut piece, mut scratch) = (Piece::new(problem)?, Cells::empty(problem));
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

    /// Where in `tallies` the copies of a cell count.
    fn tally_places(&self, cell: Point) -> Vec<usize> {
        let labels = self.problem.shares.len();
        let copies = if labels == 0 { &[] } else { &self.copies[..] };
        let mut places = Vec::new();
        for (copy, g) in copies.iter().enumerate() {
            self.problem
                .labels_at(g.apply(cell))
                .iter()
                .for_each(|it| places.push(copy * labels + it));
        }
        places
    }

    pub fn include(&mut self, cell: Point) -> Option<()> {
        if self.certain.contains(cell) {
            return Some(());
        }
        (self.possible.contains(cell) && self.missing > 0).then_some(())?;
        self.certain.toggle(cell);
        self.missing -= 1;
        self.trail.push(cell);
        self.tally_places(cell).into_iter().for_each(|place| self.tallies[place] += 1);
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
                self.tally_places(cell).into_iter().for_each(|place| self.tallies[place] -= 1);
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
        let (inverse, problem) = (copy.inverse(), self.problem);
        let mut tallies = vec![0; problem.shares.len()];
        for cell in self.possible.clone().iter() {
            let image = copy.apply(cell);
            if problem.place(image).is_none()
                || self.inverses.iter().any(|other| other.apply(image) == cell)
            {
                self.exclude(cell)?;
            } else if self.certain.contains(cell) {
                problem.labels_at(image).iter().for_each(|label| tallies[label] += 1);
                for other in 0..self.copies.len() {
                    self.exclude(self.inverses[other].apply(image))?;
                    self.exclude(inverse.apply(self.copies[other].apply(cell)))?;
                }
            }
        }
        self.copies.push(copy);
        self.inverses.push(inverse);
        self.tallies.extend(tallies);
        if self.has_all_copies() {
            self.settled = self.trail.len();
            problem.cells.iter().try_for_each(|&cell| self.cover(cell))?;
            self.stay_clear_of_mirrors(Isometry::IDENTITY)?;
        }
        Some(())
    }

    /// A piece that does not meet its own mirror image lies on one side of the mirror. A sweep
    /// would find that out only by trying every way across. The piece has this `symmetry`.
    fn stay_clear_of_mirrors(&mut self, symmetry: Isometry) -> Option<()> {
        let (anchor, copies) = (self.problem.anchor, self.copies.len());
        for (from, to) in (0..copies).flat_map(|to| (0..to).map(move |from| (from, to))) {
            let mirror = self.inverses[from].after(self.copies[to]).after(symmetry);
            if mirror.turn.is_mirror() && mirror.after(mirror) == Isometry::IDENTITY {
                let across =
                    |cell: Point| (mirror.apply(cell).0 - cell.0, mirror.apply(cell).1 - cell.1);
                let own = across(anchor);
                let is_beyond =
                    |&cell: &Point| across(cell).0 * own.0 + across(cell).1 * own.1 <= 0;
                self.possible
                    .clone()
                    .iter()
                    .filter(is_beyond)
                    .try_for_each(|cell| self.exclude(cell))?;
            }
        }
        Some(())
    }

    /// From here on the piece must keep this bond.
    pub fn require(&mut self, bond: Bond) -> Option<()> {
        self.bond = Some(bond);
        if let Bond::Symmetry(symmetry) = bond {
            self.stay_clear_of_mirrors(symmetry)?;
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

    /// Draws every consequence. `scratch` is any set of the board's size.
    pub fn settle(&mut self, scratch: &mut Cells<N>) -> Option<()> {
        loop {
            while let Some(&cell) = self.trail.get(self.settled) {
                self.settled += 1;
                self.follow(cell)?;
            }
            self.share_marks()?;
            if self.settled == self.trail.len() {
                self.keep_within_reach(scratch)?;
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

    /// Each copy's certain cells stay within its share of each mark, and its possible cells reach it.
    fn share_marks(&mut self) -> Option<()> {
        let Problem { marks, shares, .. } = self.problem;
        for copy in 0..if shares.is_empty() { 0 } else { self.copies.len() } {
            let inverse = self.inverses[copy];
            let sources = || marks.iter().map(|&(cell, label)| (inverse.apply(cell), label));
            let held = self.tallies[copy * shares.len()..][..shares.len()].to_vec();
            let mut most = vec![0; shares.len()];
            sources()
                .filter(|&(source, _)| self.possible.contains(source))
                .for_each(|(_, label)| most[label] += 1);
            (0..shares.len())
                .all(|label| (held[label]..=most[label]).contains(&shares[label]))
                .then_some(())?;
            for (source, label) in sources() {
                if self.is_undecided(source) && held[label] == shares[label] {
                    self.exclude(source)?;
                } else if self.is_undecided(source) && most[label] == shares[label] {
                    self.include(source)?;
                }
            }
        }
        Some(())
    }

    /// Drops the cells that the missing ones could not join to the anchor.
    fn keep_within_reach(&mut self, reach: &mut Cells<N>) -> Option<()> {
        let rows = self.problem.rows;
        if self.has_all_copies() || self.missing > rows + self.problem.columns {
            reach.flood_from(self.problem.anchor, &self.possible);
        } else {
            reach.flood_from(self.problem.anchor, &self.certain);
            // Only the rows beside those that last changed can change, however long the board is.
            let (mut next, mut changed) = (reach.clone(), 0..rows);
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
                .columns()
                .try_for_each(|column| self.exclude((row as i32, column)))?;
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
