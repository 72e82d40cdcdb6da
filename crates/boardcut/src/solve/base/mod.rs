//! What the solvers share: a board with numbered cells, and sets of them as bits.
//!
//! | Type | What it is |
//! |---|---|
//! | [`Site`] | The board, with a number for each cell, its neighbours and its point in the lattice |
//! | [`Line`] | The cells of a site laid out in one line, so that to slide a shape is to add a number |
//! | [`Bits`] | A set of small numbers, such as cells, positions or moves |
//! | [`Rows`] | A set of points as one row of bits for each row, which floods a row at a time |
//! | [`Weights`] | What the pieces must share: marks, sums or area |
//! | [`Classes`] | The board's symmetries, as they act on cuts |
//!
//! The checkers and the reference count use none of these, so that they share no fault with a solver.

mod bits;
mod chance;
mod classes;
mod line;
pub mod rows;
mod site;
pub mod weights;
mod winding;

pub use bits::{Bits, Set, Words, ones};
pub use chance::Chance;
pub use classes::{Classes, Permutation, Showcase, renumbered};
pub use line::{Heading, Line};
pub use rows::Rows;
pub use site::{Cell, Site};
pub use weights::Weights;
pub use winding::{cells_around, cut_ends, is_straight};
