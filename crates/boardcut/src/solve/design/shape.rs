//! How the cuts of an answer wind, and how well its outline hides them.

use crate::grid::{Board, Corner, Dissection, Squares};
use crate::solve::base::{cells_around, cut_ends};

/// The corners of a piece's outline. A rectangle has 4.
pub fn corners(dissection: &Dissection) -> usize {
    let is_in = |cell| dissection.squares.get(cell) == Some(0);
    let cells = dissection.squares.iter().filter(|it| it.1 == 0);
    let sides =
        cells.flat_map(|(cell, _)| dissection.grid().sides(cell)).filter(|side| !is_in(side.0));
    let outline = Vec::from_iter(sides.map(|side| side.1));
    let runs_on = |&&[a, b]: &&[Corner; 2]| {
        outline.contains(&[b, ((2 * b.0).wrapping_sub(a.0), (2 * b.1).wrapping_sub(a.1))])
    };
    outline.len() - outline.iter().filter(runs_on).count()
}

/// The least percentage of a piece's outline that lies within the board.
pub fn hidden(answer: &Dissection) -> usize {
    let mut sides = vec![(0, 0); answer.pieces()];
    for (cell, piece) in answer.squares.iter() {
        for other in answer.grid().neighbours(cell).map(|near| answer.squares.get(near)) {
            sides[piece as usize].0 += usize::from(other.is_some_and(|it| it != piece));
            sides[piece as usize].1 += usize::from(other != Some(piece));
        }
    }
    sides.iter().map(|(within, all)| 100 * within / all).min().unwrap_or(0)
}

/// The cuts that start from a notch in the outline, where a solver would look first.
pub fn notches(answer: &Dissection) -> usize {
    let (around, half_circle) = (cells_around(answer), answer.grid().facts().cells_at_a_side);
    cut_ends(answer).keys().filter(|at| !around[at].1 && around[at].0 > half_circle).count()
}

/// The cells that stick out of the board, with one neighbour.
pub fn spurs(answer: &Dissection) -> usize {
    let neighbours =
        |cell| answer.grid().neighbours(cell).filter_map(|it| answer.squares.get(it)).count();
    answer.squares.iter().filter(|&(cell, _)| neighbours(cell) == 1).count()
}

pub fn perimeter(board: &Board) -> usize {
    let beside = board.cells().flat_map(|cell| board.grid().neighbours(cell));
    beside.filter(|&(row, column)| !board.contains(row, column)).count()
}

/// The holes of a board, and its outside.
pub fn gaps(board: &Board) -> usize {
    let all = Squares::filled(board.grid(), board.rows() + 6, board.columns() + 6);
    let is_empty = |(r, c): (usize, usize)| !board.contains(r.wrapping_sub(3), c.wrapping_sub(3));
    all.map(|at, ()| is_empty(at).then_some(())).parts(|_, _| true).1
}
