//! Solutions by the motions that carry the anchor's piece onto the others. These use one thread.

use std::sync::Mutex;

use super::Split;
use super::head_start::solutions;
use super::piece::Piece;
use super::problem::Problem;
use super::search::narrow;
use super::sharing::Sharing;
use super::tally::Tally;
use crate::grid::{Dissection, Isometry, Lattice, Square};
use crate::search::explore::explore;
use crate::search::parallel::lock;
use crate::search::{Budget, Flow, Halt, Memo};
use crate::solve::asking::Visitor;
use crate::solve::base::rows::by_width;

/// The same everywhere, so that a search takes the same work.
const TABLE_BYTES: usize = 16 << 20;

impl Split<'_> {
    /// Marks do not move it.
    pub(in crate::solve) fn anchor(&self) -> Square {
        Problem::new(self).anchor_square()
    }

    /// For each choice of motions, one solution whose piece has no symmetry, or else all. The
    /// regular ones come first.
    pub(in crate::solve) fn sample(&self, budget: &Budget, visit: Visitor<Dissection>) -> Flow {
        let visit = Mutex::new(visit);
        self.problems().iter().try_for_each(|problem| {
            let sink =
                &|labels: Vec<u32>| Halt::if_break(lock(&visit)(problem.dissection(&labels)));
            by_width!(problem.columns, solutions(problem, usize::MAX, budget))
                .into_iter()
                .try_for_each(sink)?;
            let tally =
                Tally { is_sampling: true, ..Tally::new(problem, budget, TABLE_BYTES, Some(sink)) };
            by_width!(problem.columns, narrow(&mut [tally]))
        })
    }

    /// All those with these motions, the first of which is the identity.
    pub(in crate::solve) fn solve_by(
        &self,
        (lattice, motions): (Lattice, &[Isometry]),
        budget: &Budget,
        visit: Visitor<Dissection>,
    ) -> Flow {
        let problems = self.problems();
        let Some(problem) = problems.iter().find(|it| it.site.lattice == lattice) else {
            return Ok(());
        };
        let copies = Vec::from_iter(motions.iter().map(|&it| problem.framed(it)));
        by_width!(problem.columns, sweep(problem, &copies, budget, visit))
    }
}

fn sweep<const N: usize>(
    problem: &Problem,
    copies: &[Isometry],
    budget: &Budget,
    visit: Visitor<Dissection>,
) -> Flow {
    let Some(piece) = Piece::<N>::with_copies(problem, copies) else { return Ok(()) };
    let mut add = |Sharing { piece, .. }: &Sharing<N>| {
        Halt::if_break(visit(problem.dissection(&piece.labelling())))
    };
    explore(&mut Sharing::new(piece), Some(&Memo::new(TABLE_BYTES, 1)), budget, Some(&mut add))
        .ending
}
