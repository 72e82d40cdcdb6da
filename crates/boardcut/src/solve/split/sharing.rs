//! With every isometry known, finds the pieces: goes outwards from the anchor, and decides which
//! copy takes each cell.

use std::ops::Range;

use super::bits::{Cells, Row};
use super::piece::{Bond, Piece};
use crate::error::Result;
use crate::grid::{Isometry, Point};
use crate::search::explore::{Backtrack, Explorer};

#[derive(Clone)]
pub struct Sharing<'a, const N: usize> {
    pub piece: Piece<'a, N>,
    /// The cells that were uncovered at the start, the nearest to the anchor first.
    order: Vec<Point>,
    /// For each choice so far, the mark before it and its place in `order`.
    choices: Vec<(usize, usize)>,
    scratch: [Cells<N>; 2],
}

impl<'a, const N: usize> Sharing<'a, N> {
    /// The piece is settled, and has all its copies.
    pub fn new(piece: Piece<'a, N>) -> Self {
        let mut unseen = Cells::empty(piece.problem);
        piece.problem.cells.iter().for_each(|&cell| unseen.toggle(cell));
        let mut order = vec![piece.problem.anchor];
        unseen.toggle(piece.problem.anchor);
        let mut place = 0;
        while let Some(&(r, c)) = order.get(place) {
            for near in piece.problem.frame.grid.steps().iter().map(|step| (r + step.0, c + step.1))
            {
                if unseen.contains(near) {
                    unseen.toggle(near);
                    order.push(near);
                }
            }
            place += 1;
        }
        order.extend(unseen.iter());
        order.retain(|&cell| !piece.covers(cell));
        Sharing { piece, order, choices: Vec::new(), scratch: [unseen.clone(), unseen] }
    }

    /// Visits once each piece that has a symmetry.
    pub fn each_symmetric(
        &self,
        explorer: Explorer,
        visit: &mut dyn FnMut(&Piece<N>) -> Result<()>,
    ) -> Result<()> {
        self.symmetric().try_for_each(|(symmetry, mut sweep)| {
            explorer.control.check()?;
            let mut visit_once = |Sharing { piece, .. }: &Sharing<N>| {
                let first = piece.symmetries().into_iter().find(|it| it.has_prime_order());
                if first == Some(symmetry) && !piece.is_left_out() { visit(piece) } else { Ok(()) }
            };
            explorer.count(&mut sweep, Some(&mut visit_once)).ending
        })
    }

    /// For each symmetry of prime order that the piece might have, the sweep of those that do.
    fn symmetric(&self) -> impl Iterator<Item = (Isometry, Self)> {
        let anchor = self.piece.problem.anchor;
        let isometries = self.piece.possible.iter().flat_map(move |cell| {
            self.piece
                .problem
                .all_turns()
                .iter()
                .map(move |&turn| Isometry::carrying(turn, anchor, cell))
        });
        let is_hopeful = |symmetry: &Isometry| {
            symmetry.has_prime_order()
                && self
                    .piece
                    .certain
                    .iter()
                    .all(|cell| self.piece.possible.contains(symmetry.apply(cell)))
        };
        isometries
            .filter(is_hopeful)
            .filter_map(|it| Some((it, self.bound_by(Bond::Symmetry(it))?)))
    }

    /// The sweep of those pieces that keep a bond, unless it is plain that none does.
    pub fn bound_by(&self, bond: Bond) -> Option<Self> {
        let mut sweep = self.clone();
        sweep.piece.require(bond)?;
        sweep.piece.settle(&mut sweep.scratch[0]).map(|()| sweep)
    }
}

/// Appends rows, side by side as far as they fit in a word.
fn pack<const N: usize>(rows: impl Iterator<Item = Row<N>>, columns: usize, key: &mut Vec<u64>) {
    let (width, mut used) = (columns.min(64), 64);
    for word in rows.flat_map(|row| row.0) {
        match key.last_mut() {
            Some(last) if used + width <= 64 => *last |= word << used,
            _ => {
                key.push(word);
                used = 0;
            }
        }
        used += width;
    }
}

impl<const N: usize> Backtrack for Sharing<'_, N> {
    fn options(&self) -> Option<Range<usize>> {
        let (start, copies) =
            (self.choices.last().map_or(0, |choice| choice.1), self.piece.copies.len());
        let next =
            (start..self.order.len()).find(|&place| !self.piece.covers(self.order[place]))?;
        Some(next * copies..(next + 1) * copies)
    }

    fn choose(&mut self, option: usize) -> bool {
        let (place, copy) = (option / self.piece.copies.len(), option % self.piece.copies.len());
        self.choices.push((self.piece.mark(), place));
        let source = self.piece.inverses[copy].apply(self.order[place]);
        self.piece.include(source).and_then(|()| self.piece.settle(&mut self.scratch[0])).is_some()
    }

    fn mark(&self) -> usize {
        self.piece.mark()
    }

    fn undo(&mut self, mark: usize) {
        while self.choices.pop_if(|choice| choice.0 >= mark).is_some() {}
        self.piece.undo(mark);
    }

    /// The marks so far, the undecided cells, and which of those each part of the piece touches.
    fn key(&mut self, key: &mut Vec<u64>) {
        let Piece { problem, possible, certain, tallies, .. } = &self.piece;
        let undecided = |row: usize| possible.0[row] - certain.0[row];
        key.extend(tallies.iter().map(|&tally| u64::from(tally)));
        pack((0..problem.rows).map(undecided), problem.columns, key);

        let start = key.len();
        let [part, rest] = &mut self.scratch;
        rest.0.copy_from_slice(&certain.0);
        let mut parts = 0;
        while let Some(seed) = { rest.iter().next() } {
            part.flood_from(seed, rest);
            rest.0.iter_mut().zip(&part.0).for_each(|(rest, &part)| *rest = *rest - part);
            pack((0..problem.rows).map(|row| part.near(row, undecided(row))), problem.columns, key);
            parts += 1;
        }
        // The order of the parts makes no difference.
        let mut sorted: Vec<&[u64]> = key[start..].chunks((key.len() - start) / parts).collect();
        if !sorted.is_sorted() {
            sorted.sort_unstable();
            let sorted = sorted.concat();
            key[start..].copy_from_slice(&sorted);
        }
    }
}
