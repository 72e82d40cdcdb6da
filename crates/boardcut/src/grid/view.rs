//! A board as a search wants it: on its lattice, and upright, so that its rows are short.

use super::board::Board;
use super::isometry::{Isometry, Point, Turn};
use super::lattice::Lattice;
use super::rules::Turning;
use super::squares::Square;
use super::symmetry::Symmetry;
use super::tiles::Grid;

#[derive(Clone, Copy)]
pub struct View {
    pub lattice: Lattice,
    pub isometry: Isometry,
    pub rows: usize,
    pub columns: usize,
}

impl View {
    pub fn of(board: &Board) -> Self {
        View::within(Lattice::Cells(board.grid()), board)
    }

    pub fn within(lattice: Lattice, board: &Board) -> Self {
        let (grid, points) =
            (lattice.grid(), Vec::from_iter(board.cells().map(|it| lattice.point(it))));
        let view = |turn: Turn| {
            let isometry = Isometry::into_corner(turn, &points);
            let (rows, columns) = isometry.extent(&points);
            View { lattice, isometry, rows, columns }
        };
        let breadth = |view: &View| {
            let mut cells = vec![0; view.rows];
            points.iter().for_each(|&point| cells[view.isometry.apply(point).0 as usize] += 1);
            // A slanting board has short rows in a wide frame, which costs a little too.
            4 * cells.into_iter().max().unwrap_or(0) + view.columns
        };
        match grid {
            Grid::Square => match view(Turn::IDENTITY) {
                wide if wide.columns > wide.rows => view(Symmetry::MirrorDiagonal.into()),
                upright => upright,
            },
            _ => {
                let views = grid.turns(Turning::Flip).iter().map(|&turn| view(turn));
                views.min_by_key(breadth).expect("there is a turn")
            }
        }
    }

    #[inline]
    pub fn point(&self, cell: Square) -> Point {
        self.isometry.apply(self.lattice.point(cell))
    }
}
