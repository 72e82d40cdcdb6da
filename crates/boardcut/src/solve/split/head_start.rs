//! A first answer, from the isometries that a person would try first: the symmetries of the
//! board, or a grid of slides. On a large, regular board the full search could take long to get
//! to those.

use super::piece::Piece;
use super::problem::Problem;
use super::sharing::Sharing;
use crate::grid::{Isometry, Turn};
use crate::search::explore::{Backtrack, explore};
use crate::search::{Budget, Halt, Memo};

/// More copies than this take too long to set up.
const MAX_PIECES: usize = 64;

/// At most so many, each with other isometries.
pub fn solutions<const N: usize>(problem: &Problem, most: usize, budget: &Budget) -> Vec<Vec<u32>> {
    if problem.pieces > MAX_PIECES {
        return Vec::new();
    }
    let all = grids(problem).chain(groups(problem)).filter_map(|copies| {
        let piece = Piece::<N>::with_copies(problem, &copies)?;
        let mut found = None;
        let mut keep = |Sharing { piece, .. }: &Sharing<N>| {
            found = (!piece.is_left_out()).then(|| piece.labelling());
            Err(Halt::Enough)
        };
        // A sweep that goes well hardly turns back.
        let budget = budget.part((2 * problem.size as u64 + 32) * Sharing::<N>::STEPS);
        explore(&mut Sharing::new(piece), Some(&Memo::new(1 << 20, 1)), &budget, Some(&mut keep));
        found
    });
    all.take(most).collect()
}

/// Each way to divide the board's rectangle into equal blocks, as slides from the anchor's block.
fn grids(problem: &Problem) -> impl Iterator<Item = Vec<Isometry>> {
    let &Problem { rows, columns, pieces, anchor, .. } = problem;
    let fits = move |&down: &usize| {
        pieces % down == 0 && rows % down == 0 && columns % (pieces / down) == 0
    };
    (1..=pieces).filter(fits).map(move |down| {
        let (height, width) = (rows / down, columns * down / pieces);
        let own = (anchor.0 - anchor.0 % height as i32, anchor.1 - anchor.1 % width as i32);
        let corners = (0..rows as i32)
            .step_by(height)
            .flat_map(|r| (0..columns as i32).step_by(width).map(move |c| (r, c)));
        let slides = corners
            .filter(|&corner| corner != own)
            .map(|corner| Isometry::carrying(Turn::IDENTITY, own, corner));
        [Isometry::IDENTITY].into_iter().chain(slides).collect()
    })
}

/// Each group of the board's symmetries that has one member for each piece.
pub fn groups(problem: &Problem) -> impl Iterator<Item = Vec<Isometry>> {
    let subsets = (1..1u32 << problem.symmetries.len())
        .step_by(2)
        .filter(|subset| subset.count_ones() as usize == problem.pieces);
    let members = |subset: u32| {
        (0..)
            .zip(&problem.symmetries)
            .filter(|(k, _)| subset >> k & 1 == 1)
            .map(|(_, &g)| g)
            .collect::<Vec<_>>()
    };
    subsets.map(members).filter(|group| {
        let is_allowed = |g: &Isometry| problem.turns.contains(&g.turn);
        group.iter().all(|g| is_allowed(g) && group.iter().all(|&h| group.contains(&g.after(h))))
    })
}
