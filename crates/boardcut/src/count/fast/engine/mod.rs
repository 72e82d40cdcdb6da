//! Runs any sequence of gates on an array of residues.
//!
//! Gates are grouped into passes. A pass touches only a window of the sites; for each state of
//! the others it gathers a column, and a tile of columns goes through one straight-line program
//! while it sits in cache.

mod circuit;
mod columns;
pub mod compile;
pub mod fold;
#[cfg(feature = "gpu")]
pub mod gpu;
pub mod pass;
pub mod prices;
pub mod schedule;
mod shape;

pub use columns::Column;
pub use shape::{Shape, Stage, shapes};
