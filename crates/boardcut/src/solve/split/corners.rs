//! Lets a count search a symmetric board once for each class of solutions.
//!
//! Call the images of the anchor the corners. Seen through each symmetry of the board, a solution
//! has an isometry from the piece on the anchor to the piece on the next corner. The search keeps
//! only the solutions whose own view is the least, and each stands for those that it drops.

use super::piece::Piece;
use super::problem::Problem;
use crate::grid::{Isometry, Point};

/// Any number of views that tie divides this; and any number of a piece's symmetries, the other.
const TIES: u128 = 27_720;
const SYMMETRIES: u128 = 24;

pub struct Corners {
    cells: Vec<Point>,
    /// Each symmetry, and where it puts the anchor and the next corner, in `cells`.
    views: Vec<(Isometry, [usize; 2])>,
}

impl Corners {
    /// `None` if no symmetry moves the anchor.
    pub fn new(problem: &Problem) -> Option<Self> {
        let (anchor, symmetries) = (problem.anchor, &problem.symmetries);
        let mut cells = Vec::from_iter(symmetries.iter().map(|it| it.apply(anchor)));
        cells.sort_by_key(|&(r, c)| ((r - anchor.0).abs() + (c - anchor.1).abs(), r, c));
        cells.dedup();
        let pair = [anchor, *cells.get(1)?];
        let place = |cell| cells.iter().position(|&it| it == cell).unwrap_or(0);
        let views = symmetries.iter().map(|&it| (it, pair.map(|cell| place(it.apply(cell)))));
        Some(Corners { views: views.collect(), cells })
    }

    /// The weight of a solution that stands for itself alone.
    pub fn unit(&self) -> u128 {
        TIES * SYMMETRIES.pow(self.cells.len() as u32 - 1)
    }

    /// The corners that no copy is yet certain to cover, the nearest first.
    pub fn bare<const N: usize>(&self, piece: &Piece<N>) -> impl Iterator<Item = Point> {
        self.cells.iter().copied().filter(|&cell| !piece.covers(cell))
    }

    pub fn is_on_one<const N: usize>(&self, piece: &Piece<N>, copy: Isometry) -> bool {
        let inverse = copy.inverse();
        self.cells.iter().any(|&cell| piece.certain.contains(inverse.apply(cell)))
    }

    /// How many of the views that are known equal the solution's own. `None` if one is less.
    pub fn ties<const N: usize>(&self, piece: &Piece<N>) -> Option<u128> {
        let cover = |corner: usize| {
            piece
                .inverses
                .iter()
                .position(|it| piece.certain.contains(it.apply(self.cells[corner])))
        };
        let Some(own) = cover(1).map(|copy| rank(piece.problem, piece.copies[copy])) else {
            return Some(1);
        };
        self.views.iter().try_fold(0, |ties, &(view, [from, to])| {
            let Some((from, to)) = cover(from).zip(cover(to)) else { return Some(ties) };
            let seen =
                view.inverse().after(piece.copies[to].after(piece.inverses[from])).after(view);
            let seen = rank(piece.problem, seen);
            (seen >= own).then_some(ties + u128::from(seen == own))
        })
    }

    /// Once every corner is covered. A piece with so many `symmetries` reaches each of the copies on
    /// the corners in that many ways, and the search meets them all.
    pub fn weight<const N: usize>(&self, piece: &Piece<N>, symmetries: usize) -> u128 {
        let others = piece.copies[1..].iter().filter(|&&copy| self.is_on_one(piece, copy)).count();
        let whole =
            self.unit() * self.views.len() as u128 / (symmetries as u128).pow(others as u32);
        self.ties(piece).map_or(0, |ties| whole / ties)
    }
}

/// An isometry that leaves the piece much room has a large search below it. Ranked last, it is
/// searched with the fewest choices for the other corners.
fn rank(problem: &Problem, isometry: Isometry) -> (i32, Isometry) {
    let far = (problem.rows as i32 - 1, problem.columns as i32 - 1);
    let (a, b) = (isometry.apply((0, 0)), isometry.apply(far));
    let overlap = |a: i32, b: i32, far: i32| (a.max(b).min(far) - a.min(b).max(0) + 1).max(0);
    (overlap(a.0, b.0, far.0) * overlap(a.1, b.1, far.1), isometry)
}
