//! With every isometry known, finds the pieces: goes outwards from the anchor, and decides which
//! copy takes each cell.

use super::piece::{Bond, Piece};
use crate::grid::{Isometry, Point};
use crate::search::explore::{Backtrack, explore};
use crate::search::{Budget, Flow, Memo};
use crate::solve::base::Rows;
use crate::solve::base::rows::Row;

#[derive(Clone)]
pub struct Sharing<'a, const N: usize> {
    pub piece: Piece<'a, N>,
    /// The cells that were uncovered at the start, the nearest to the anchor first.
    order: Vec<Point>,
    /// The place in `order` of the last cell that was given to a copy.
    place: usize,
    scratch: [Rows<N>; 2],
}

/// The copies that are yet to be tried for one cell.
pub struct Takers {
    place: usize,
    next: usize,
    mark: usize,
}

impl<'a, const N: usize> Sharing<'a, N> {
    /// The piece is settled, and has all its copies.
    pub fn new(piece: Piece<'a, N>) -> Self {
        let problem = piece.problem;
        let order = problem.outwards.iter().copied().filter(|&cell| !piece.covers(cell)).collect();
        Sharing { piece, order, place: 0, scratch: [problem.no_cells(), problem.no_cells()] }
    }

    /// Visits once each piece that has a symmetry.
    pub fn each_symmetric(
        &self,
        table_bytes: usize,
        budget: &Budget,
        visit: &mut dyn FnMut(&Piece<N>) -> Flow,
    ) -> Flow {
        self.symmetric().try_for_each(|(symmetry, mut sweep)| {
            budget.spend(Self::STEPS)?;
            let mut visit_once = |Sharing { piece, .. }: &Sharing<N>| {
                let first = piece.symmetries().into_iter().find(|it| it.has_prime_order());
                if first == Some(symmetry) && !piece.is_left_out() { visit(piece) } else { Ok(()) }
            };
            explore(&mut sweep, Some(&Memo::new(table_bytes, 1)), budget, Some(&mut visit_once))
                .ending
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
        sweep.piece.settle(&mut sweep.scratch).map(|()| sweep)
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
    type Options = Takers;
    const STEPS: u64 = 100;

    fn options(&mut self) -> Option<Takers> {
        let place =
            (self.place..self.order.len()).find(|&it| !self.piece.covers(self.order[it]))?;
        Some(Takers { place, next: 0, mark: self.piece.mark() })
    }

    fn advance(&mut self, takers: &mut Takers) -> bool {
        while let Some(inverse) = self.piece.inverses.get(takers.next) {
            let source = inverse.apply(self.order[takers.place]);
            (takers.next, self.place) = (takers.next + 1, takers.place);
            if self
                .piece
                .include(source)
                .and_then(|()| self.piece.settle(&mut self.scratch))
                .is_some()
            {
                return true;
            }
            self.retreat(takers);
        }
        false
    }

    fn retreat(&mut self, takers: &Takers) {
        self.piece.undo(takers.mark);
        self.place = takers.place;
    }

    /// The weights so far, the undecided cells, and which of those each part of the piece touches.
    fn key(&mut self, _: &Takers, key: &mut Vec<u64>) {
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
