//! Cuts chequered boards into pieces of the same size and shape.
//!
//! ```
//! use boardcut::{Board, search::Control, solve::Split};
//!
//! let board: Board = "##\n##\n####\n####".parse()?;
//! let cuts = Split::new(&board, 4)?.solutions(&Control::new())?;
//! assert_eq!(cuts[0].to_string(), "AA..\nAB..\nCBBD\nCCDD\n");
//! # Ok::<(), boardcut::Error>(())
//! ```
//!
//! Rectangles and other regular boards can be counted far past what could be listed:
//!
//! ```
//! use boardcut::count::{Family, Method, count};
//! use boardcut::search::Control;
//!
//! let counts = count(Family::Halves, "6x6".parse()?, Method::Fast, &Control::new())?;
//! assert_eq!(counts.distinct().to_string(), "255");
//! # Ok::<(), boardcut::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Count or list the halves and quarters of rectangles | [`count::count`], [`list::Listing`], [`oeis::Sequence`] |
//! | Make a board from cells, or from text | [`grid::Board`], [`read::Source`] |
//! | Read a board from a picture | [`read::Source`], [`sight::Sight`] |
//! | Cut it, pack it, or design a puzzle on it | [`solve::Split`], [`solve::Pack`], [`solve::Designer`] |
//! | Check or draw an answer | [`solve::check()`], [`draw::Sheet`] |
//! | Ask what the command line asks, and get its words and JSON | [`report`] |
//!
//! The library prints nothing and never exits. Threads, memory, the device, progress and
//! cancellation are passed in as a [`search::Control`]. Items that this documentation leaves out serve
//! boardcut's own front ends, and may change in any release.
//!
//! | Feature | Adds |
//! |---|---|
//! | `gpu` | Counting on a GPU |
//! | `png`, `pdf` | Those formats; with `pdf`, booklets and worksheets |
//! | `pictures` | Reading boards from PNG, JPEG and `.xlsx` files |
//! | `files` | Work folders and shards. Without it, no file is read but fonts. |
//! | `machine` | Asking the system for its cores and its free memory |
//! | `typescript` | TypeScript declarations for the requests and replies |

#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]
#![cfg_attr(docsrs, feature(doc_cfg))]

pub mod count;
pub mod draw;
pub mod dudeney;
pub mod error;
#[cfg(feature = "files")]
#[doc(hidden)]
pub mod files;
pub mod grid;
pub mod list;
mod names;
pub mod oeis;
pub mod read;
pub mod report;
pub mod search;
pub mod sight;
pub mod solve;
#[doc(hidden)]
pub mod words;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/guide/rust.md")]
struct Guide;

pub use error::Error;
pub use grid::Board;
pub use num_bigint::{BigInt, BigUint};
