//! The things that every solver speaks of: boards, pieces, dissections, symmetries and rules.
//!
//! A cell is a (row, column), counted from 0 at the top left.

mod board;
mod dissection;
mod header;
mod hint;
mod lights;
mod piece;
mod placed;
mod puzzle;
mod rules;
mod sets;
mod size;
mod sizes;
mod squares;
mod symmetry;

pub use board::Board;
pub use dissection::Dissection;
pub use header::Header;
pub use hint::Hint;
pub use lights::Lights;
pub(crate) use piece::Copies;
pub use piece::Piece;
pub(crate) use puzzle::Gap;
pub use puzzle::Puzzle;
pub use rules::{Convention, Problem, Turning};
pub use sets::PieceSet;
pub use size::{Outline, Size};
pub use sizes::Sizes;
pub(crate) use squares::{Square, Squares, neighbours};
pub use symmetry::Symmetry;
pub(crate) use symmetry::cornered;
