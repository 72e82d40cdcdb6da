//! Cuts a board into connected pieces of any shape, which share its weights equally.
//!
//! A sweep gives each cell in turn to a piece. All that matters to the rest of the sweep is the
//! frontier: the cells so far that still have a neighbour to come. So the cuts that agree there are
//! counted together, and never met one by one.
//!
//! # An example
//!
//! A board of 4x4 is to be cut into two pieces of eight cells, and six cells have been given out:
//!
//! ```text
//! A A B B      The frontier is the last cell of each column: B, A, B and B. The first B is not yet
//! B A . .      joined to the others, so its piece is in two parts. Each piece has five cells left
//! . . . .      to take, and the parts of B need at least three of those to meet.
//! . . . .
//! ```
//!
//! # Glossary
//!
//! | Term | Meaning | Module |
//! |---|---|---|
//! | Stage | One step of the sweep. It gives out one cell, or with a symmetry that cell and its images. | `sweep` |
//! | Slot | The place of a cell in the frontier | `sweep` |
//! | Open, finished | A piece is finished once it has its last cell. Its cells are then just walls. | `pattern` |
//! | Part | Some cells of an open piece that hang together already | `pattern` |
//! | Pattern | The piece and the part in each slot. It says nothing of weights. | `pattern` |
//! | Passage | A way from one pattern to the next, and what it takes from each piece | `pattern` |
//! | Allowance | The weights that an open piece has still to take, packed into one number | `scales` |
//!
//! `counting` carries a count for every pattern and every choice of allowances through the stages.
//! `listing` goes through the same states depth first, and `trees` seeks answers by chance, for
//! boards that are too large for that.

mod counting;
mod listing;
mod pattern;
mod scales;
mod sweep;
mod trees;

use std::sync::Arc;

use num_bigint::BigUint;

use super::base::{Cell, Classes, Permutation, Site, Weights};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Board, Lattice, View};
use crate::search::{Budget, Flow, Meter, Outcome};
use scales::Scales;
use sweep::Sweep;

/// The most that the cells times the cells of the longest row may come to, which bounds the tables.
const MAX_EXTENT: usize = 250_000;

pub struct Partition<'a> {
    board: &'a Board,
    site: Site,
    pieces: usize,
    /// What each label stands for, if the pieces have equal sums in place of equal areas.
    numbers: Option<Arc<[u32]>>,
    weights: Weights,
    scales: Scales,
    classes: Classes,
}

impl<'a> Partition<'a> {
    /// The weights must divide among the pieces.
    pub fn new(board: &'a Board, pieces: usize, numbers: Option<Arc<[u32]>>) -> Result<Self> {
        Partition::within(Lattice::Cells(board.grid()), board, pieces, numbers)
    }

    fn within(
        lattice: Lattice,
        board: &'a Board,
        pieces: usize,
        numbers: Option<Arc<[u32]>>,
    ) -> Result<Self> {
        let site = Site::seen(board, View::within(lattice, board));
        let width = site.points.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).max().unwrap_or(0);
        if site.area() * width > MAX_EXTENT {
            return Err(Error::too_large(format!(
                "for pieces of any shape, a board's cells times its width may be {MAX_EXTENT}, as in about 60x60; choose a smaller one"
            )));
        }
        let mut weights = Weights::of_labels(board, &site, pieces, numbers.as_deref());
        if numbers.is_none() {
            weights = weights.with_area(&site, pieces);
        }
        let scales = Scales::new(&weights, site.area(), numbers.is_none())?;
        let classes = Classes::of(board, &site);
        Ok(Partition { board, site, pieces, numbers, weights, scales, classes })
    }

    /// Whether a given cut lies between two neighbours.
    fn is_cut(&self, a: Cell, b: Cell) -> bool {
        let Site { lattice, squares, .. } = &self.site;
        match lattice {
            Lattice::Cells(_) => self.board.has_cut([squares[a], squares[b]]),
            Lattice::Diamonds => self.board.cuts().iter().any(|cut| {
                let sides = cut.map(|side| self.site.cell(side));
                sides == [Some(a), Some(b)] || sides == [Some(b), Some(a)]
            }),
        }
    }

    pub fn count(&self, budget: &Budget) -> Result<Outcome> {
        match self.unchanged(&self.classes.symmetries[0], 0.9, budget) {
            Ok(fixed) => Outcome::new(fixed.clone(), self.count_classes(&fixed, budget)),
            Err(halt) => Outcome::halted(0u8, halt),
        }
    }

    /// The cuts that a symmetry leaves unchanged. They take about this share of all the work.
    fn unchanged(&self, symmetry: &Permutation, share: f64, budget: &Budget) -> Flow<BigUint> {
        let sweep = Sweep::new(self, symmetry);
        let control =
            if share > 0.0 { budget.control } else { budget.control.on_progress(&|_| ()) };
        counting::count(
            self,
            &sweep,
            &Meter::new(&control, sweep.stages.len() as f64 / share),
            budget,
        )
    }

    /// The distinct cuts, and those up to rotation.
    fn count_classes(&self, fixed: &BigUint, budget: &Budget) -> Flow<(BigUint, Option<BigUint>)> {
        let [mut distinct, mut turned] = self.burnside(fixed, false, budget)?;
        let size = self.board.area() / self.pieces;
        let shifts = self.classes.symmetries.iter().any(|it| it.shifts_grid);
        if shifts && (self.numbers.is_some() || size.is_multiple_of(2)) {
            // A shift of the grid joins further classes, but only of cuts into whole diamonds.
            let numbers = self.numbers.clone();
            let whole = Partition::within(Lattice::Diamonds, self.board, self.pieces, numbers)?;
            let fixed = &whole.unchanged(&whole.classes.symmetries[0], 0.0, budget)?;
            let [apart, joined] = [false, true].map(|shifts| whole.burnside(fixed, shifts, budget));
            let (apart, joined) = (apart?, joined?);
            distinct = distinct + &joined[0] - &apart[0];
            turned = turned + &joined[1] - &apart[1];
        }
        Ok((distinct, Some(turned)))
    }

    /// The classes under all the symmetries and under the rotations, perhaps with those that shift the grid.
    fn burnside(&self, fixed: &BigUint, shifts: bool, budget: &Budget) -> Flow<[BigUint; 2]> {
        let group =
            Vec::from_iter(self.classes.symmetries.iter().filter(|it| shifts || !it.shifts_grid));
        let mut terms = vec![fixed.clone()];
        for &symmetry in &group[1..] {
            let like = (1..terms.len()).find(|&known| are_alike(group[known], symmetry, &group));
            terms.push(match like.or((*fixed == BigUint::ZERO).then_some(0)) {
                Some(known) => terms[known].clone(),
                None => self.unchanged(symmetry, 0.0, budget)?,
            });
        }
        let mean = |has_mirrors: bool| {
            let own =
                || group.iter().zip(&terms).filter(|it| has_mirrors || !it.0.turn.is_mirror());
            let (sum, size) = (own().map(|it| it.1).sum::<BigUint>(), own().count());
            let fault = "self-check failed: Burnside's sum does not divide by the symmetries";
            (&sum % size == BigUint::ZERO)
                .then(|| sum / size)
                .ok_or_else(|| Error::new(ErrorKind::Machine, fault))
        };
        Ok([mean(true)?, mean(false)?])
    }
}

/// Whether one symmetry is the other as seen through a third, so that both leave as many cuts unchanged.
fn are_alike(a: &Permutation, b: &Permutation, group: &[&Permutation]) -> bool {
    group.iter().any(|view| {
        let cells = 0..view.images.len();
        cells.into_iter().all(|cell| view.images[a.images[cell]] == b.images[view.images[cell]])
    })
}
