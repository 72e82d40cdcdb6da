//! The symmetries of a board, which make two of its dissections the same.

use super::board::Board;
use super::dissection::Dissection;
use super::isometry::{Isometry, symmetries_of};
use super::lattice::{Lattice, other_half};
use super::rules::Turning;
use super::squares::{Square, Squares};

/// A motion that keeps a board's cells, their labels, and its given cuts.
#[derive(Clone, Copy, Debug)]
pub struct BoardSymmetry {
    lattice: Lattice,
    pub motion: Isometry,
}

impl BoardSymmetry {
    pub fn is_mirror(self) -> bool {
        self.motion.turn.is_mirror()
    }

    /// If so, only what is made of whole diamonds has an image on the grid.
    pub fn shifts_grid(self) -> bool {
        self.lattice.shifts_grid(self.motion)
    }

    pub fn carry(self, cell: Square) -> Square {
        self.lattice.carry(cell, self.motion).unwrap_or(cell)
    }

    /// The dissection of the whole board that it carries onto this one, if that lies on the grid.
    pub fn source(self, dissection: &Dissection) -> Option<Dissection> {
        let squares = &dissection.squares;
        (!self.shifts_grid() || squares.is_by_diamonds()).then(|| {
            Dissection::unnamed(
                squares.map(|at, _| squares.get(self.carry(at))),
                dissection.pieces(),
            )
        })
    }
}

impl<T: Copy + PartialEq> Squares<T> {
    /// Whether it is made of whole diamonds, whose halves have the same value.
    fn is_by_diamonds(&self) -> bool {
        self.iter().all(|(at, value)| self.get(other_half(at)) == Some(value))
    }
}

impl Board {
    /// Whether all its edges are diagonal.
    pub(crate) fn is_of_diamonds(&self) -> bool {
        self.grid().facts().has_diamonds
            && self.cells().all(|at| self.cells.get(other_half(at)).is_some())
    }

    /// The lattice that has every motion of it, with its labels, onto the grid.
    pub(crate) fn lattice(&self) -> Lattice {
        let can_shift = self.grid().facts().has_diamonds && self.cells.is_by_diamonds();
        if can_shift { Lattice::Diamonds } else { Lattice::Cells(self.grid()) }
    }

    /// The identity is first.
    pub(crate) fn isometries(&self) -> Vec<BoardSymmetry> {
        self.isometries_in(self.lattice())
    }

    /// Those of them that a lattice has.
    pub(crate) fn isometries_in(&self, lattice: Lattice) -> Vec<BoardSymmetry> {
        let (grid, points) =
            (lattice.grid(), Vec::from_iter(self.cells().map(|at| lattice.point(at))));
        let keeps = |it: &BoardSymmetry| {
            let lands = |(at, label)| {
                lattice.carry(at, it.motion).is_some_and(|to| {
                    self.cells.get(to) == Some(label) && grid.turns_onto(it.motion.turn, at, to)
                })
            };
            self.cells.iter().all(lands)
                && (!it.shifts_grid() || self.cells.is_by_diamonds())
                && self.keeps_cuts(lattice, it.motion)
        };
        let candidates = symmetries_of(&points, grid.turns(Turning::Flip), |_, _| true);
        candidates
            .into_iter()
            .map(|motion| BoardSymmetry { lattice, motion })
            .filter(keeps)
            .collect()
    }
}
