//! The kinds of puzzle that a book is made of. The designer makes each quickly at its grade.

use crate::grid::Grid::{self, Hexagon, Square, Triangle};
use crate::solve::reason::Difficulty;
use Outline::{Odd, Pinwheel, Regular};

#[derive(Clone, Copy)]
pub enum Outline {
    /// A size, which is then marked.
    Regular(&'static str),
    /// So many cells that a turn carries onto themselves, which are then marked.
    Pinwheel(usize),
    /// So many cells, in a shape that needs no marks.
    Odd(usize),
}

/// An outline on a grid, and its number of pieces.
pub type Recipe = (Grid, Outline, usize);

/// In the order of their use, so that even a short book is varied.
pub fn recipes(grade: Difficulty) -> &'static [Recipe] {
    match grade {
        Difficulty::Easy => &[
            (Square, Regular("4x4"), 2),
            (Square, Pinwheel(24), 4),
            (Triangle, Regular("hexagon:2"), 3),
            (Square, Pinwheel(20), 2),
            (Square, Regular("6x6"), 4),
            (Hexagon, Pinwheel(18), 3),
            (Square, Regular("4x5"), 2),
            (Triangle, Pinwheel(24), 2),
            (Square, Pinwheel(32), 4),
        ],
        Difficulty::Medium => &[
            (Square, Regular("6x6"), 4),
            (Hexagon, Pinwheel(24), 3),
            (Square, Odd(20), 2),
            (Square, Pinwheel(26), 2),
            (Triangle, Pinwheel(36), 3),
            (Square, Odd(24), 3),
            (Square, Pinwheel(36), 4),
            (Square, Regular("5x6"), 2),
            (Hexagon, Odd(18), 3),
            (Hexagon, Pinwheel(22), 2),
            (Square, Pinwheel(44), 4),
            (Hexagon, Pinwheel(30), 3),
        ],
        _ => &[
            (Square, Pinwheel(44), 4),
            (Hexagon, Pinwheel(30), 3),
            (Square, Odd(30), 3),
            (Square, Pinwheel(34), 2),
            (Triangle, Regular("hexagon:3"), 3),
            (Square, Regular("6x8"), 4),
            (Square, Odd(28), 4),
            (Square, Regular("6x6"), 4),
            (Square, Regular("6x6"), 2),
        ],
    }
}
