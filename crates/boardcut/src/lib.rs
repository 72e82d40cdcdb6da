//! Cuts chequered boards into pieces of the same size and shape.
//!
//! The library prints nothing, reads no file or clock, and never exits. Threads, memory, progress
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

mod control;
mod count;
mod error;
mod family;
mod grid;
mod parallel;

pub use control::Control;
pub use count::{Counts, Estimate, Method, Sweep, count, estimate};
pub use error::{Error, ErrorKind};
pub use family::{Convention, Family};
pub use grid::{Size, Symmetry};
pub use num_bigint::BigUint;
