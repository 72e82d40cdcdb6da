//! Cuts chequered boards into pieces of the same size and shape: [`count()`] and [`Listing`] for
//! halves and quarters of rectangles, and [`Split`] for any board. [`Pack`], [`Unlike`] and
//! [`Parity`] solve the other puzzles of Dudeney's chapter.
//!
//! The library prints nothing, reads no file but fonts, reads no clock but to pace a GPU, and never
//! exits. Threads, memory, the device, progress and cancellation are passed in as a [`Control`].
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
mod device;
mod draw;
mod dudeney;
mod error;
mod family;
mod grid;
mod hint;
mod list;
mod pack;
mod parallel;
mod parity;
mod read;
mod split;
mod unlike;
mod words;

pub use check::{
    Fault, Motion, Verdict, check_congruent, check_connected, check_packing, check_parity,
    check_unlike,
};
pub use control::Control;
pub use count::{
    Certificate, Counts, Estimate, LongCount, Method, Proof, Sweep, Unit, count, estimate,
};
pub use design::{Attempt, Design, Designer, Difficulty};
pub use device::{Adapter, Device, DeviceEvent};
#[cfg(feature = "pdf")]
pub use draw::{Booklet, Entry};
pub use draw::{Figure, Format, Paper, Sheet, Style};
pub use dudeney::Dudeney;
pub use error::{Error, ErrorKind, Place};
pub use family::{Convention, Family};
pub use grid::{Board, Dissection, Size, Symmetry, Turning};
pub use hint::Hint;
pub use list::{Classification, Listing, Solution, Table, classify};
pub use num_bigint::BigUint;
pub use pack::{Pack, Packing, Piece, PieceSet, Puzzle};
pub use parity::{Lights, Minimum, Parity};
pub use read::{
    Blank, Drawing, Drawings, Header, Problem, PuzzleReading, ReadOptions, Reading, Windows,
    read_board, read_drawings, read_header, read_lights, read_puzzle,
};
pub use split::{Outcome, Split, Uniqueness};
pub use unlike::{Extreme, Most, Unlike};
