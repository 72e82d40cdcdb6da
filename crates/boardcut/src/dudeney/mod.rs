//! The chessboard problems of H. E. Dudeney's *Amusements in Mathematics* (1917), posed, and
//! answered by the general solvers.
//!
//! A model transcribed the diagrams from Project Gutenberg's edition, no. 16713.

mod answer;
mod chapter;
mod cuts;
mod others;
mod puzzles;

#[doc(hidden)]
pub use chapter::{Chapter, ChapterEntry, answer, pose};
pub use puzzles::Dudeney;
