//! The words that every solver shares: sizes and symmetries.

mod size;
mod symmetry;

pub use size::Size;
pub use symmetry::Symmetry;
