//! The words that every solver shares: sizes, boards, dissections and symmetries.

mod board;
mod dissection;
mod size;
mod squares;
mod symmetry;

pub use board::Board;
pub use dissection::Dissection;
pub use size::Size;
pub(crate) use squares::{Square, Squares, neighbours};
pub(crate) use symmetry::cornered;
pub use symmetry::{Symmetry, Turning};
