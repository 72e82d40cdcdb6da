//! Cuts chequered boards into pieces of the same size and shape: [`count()`] and [`Listing`] for
//! halves and quarters of rectangles, and [`Split`] for any board.
//!
//! The library prints nothing, reads no clock and no file but fonts, and never exits. Threads, memory, progress
//! and cancellation are passed in as a [`Control`].
//!
//! ```
//! use boardcut::{Control, Family, Method, count};
//!
//! let counts = count(Family::Halves, "6x6".parse()?, Method::Fast, &Control::new())?;
//! assert_eq!(counts.distinct().to_string(), "255");
//! # Ok::<(), boardcut::Error>(())
//! ```

#![forbid(unsafe_code)]

mod check;
mod control;
mod count;
mod design;
mod draw;
mod error;
mod family;
mod grid;
mod hint;
mod list;
mod parallel;
mod read;
mod split;
mod words;

pub use check::{Fault, Motion, Verdict, check_congruent};
pub use control::Control;
pub use count::{
    Certificate, Counts, Estimate, LongCount, Method, Proof, Sweep, Unit, count, estimate,
};
pub use design::{Attempt, Design, Designer, Difficulty};
pub use draw::{Figure, Format, Sheet, Style};
pub use error::{Error, ErrorKind, Place};
pub use family::{Convention, Family};
pub use grid::{Board, Dissection, Size, Symmetry, Turning};
pub use hint::Hint;
pub use list::{Classification, Listing, Solution, Table, classify};
pub use num_bigint::BigUint;
pub use read::{Blank, Drawing, Drawings, ReadOptions, Reading, read_board, read_drawings};
pub use split::{Outcome, Split, Uniqueness};
