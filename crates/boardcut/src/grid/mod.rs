//! The things that every solver speaks of: boards, pieces, dissections, symmetries and rules.
//!
//! A cell is a (row, column), counted from 0 at the top left. A [`Grid`] says where the cells
//! lie if they are not squares.

mod board;
mod cuts;
mod dissection;
mod flood;
mod form;
mod guide;
mod header;
mod hint;
mod isometry;
mod lattice;
mod leave;
mod lights;
mod marks;
mod piece;
mod placed;
mod polyforms;
mod puzzle;
mod regular;
mod rules;
mod sameness;
mod sets;
mod size;
mod sizes;
mod squares;
mod symmetry;
mod tiles;
mod view;

pub use board::Board;
pub use dissection::Dissection;
pub(crate) use flood::flood;
pub(crate) use form::Form;
pub use guide::Guide;
pub(crate) use guide::{Carriage, Manner};
pub use header::Header;
pub use hint::Hint;
pub(crate) use isometry::{Isometry, Point, Turn, symmetries_of};
pub(crate) use lattice::{Lattice, are_diamonds, other_half};
pub use lights::Lights;
pub(crate) use marks::{is_label, split_marks};
pub(crate) use piece::Copies;
pub use piece::Piece;
pub(crate) use puzzle::Gap;
pub use puzzle::Puzzle;
pub use rules::{Convention, Problem, Turning};
pub(crate) use sameness::BoardSymmetry;
pub use sets::PieceSet;
pub use size::{Outline, Size};
pub use sizes::Sizes;
pub(crate) use squares::{Square, Squares, neighbours};
pub use symmetry::Symmetry;
pub(crate) use tiles::Corner;
pub use tiles::Grid;
pub(crate) use view::View;
