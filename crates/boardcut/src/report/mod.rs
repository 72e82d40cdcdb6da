//! Whole questions, as the command, Python and the web page ask them.
//!
//! A question takes its input, a request that holds its options, a
//! [`Control`](crate::search::Control) and a [`Listener`]. It sends the listener an [`Event`] for each
//! thing that it finds, and returns a [`Report`], whose data serialises as the command's JSON. A
//! [`Narrator`] puts events into the command's words, and `&mut ()` is a listener that ignores them.
//!
//! ```
//! use boardcut::read::{ReadOptions, Source};
//! use boardcut::report::{self, SplitRequest, Status};
//! use boardcut::search::Control;
//!
//! let source = Source::typed("5x5", &ReadOptions::new())?;
//! let mut request = SplitRequest::default();
//! request.pieces = Some(2);
//! let report = report::split(&source, &request, &Control::new(), &mut ())?;
//! assert_eq!(report.status, Status::No);
//! assert!(report.data.search.reason.unwrap().to_string().starts_with("25 cells cannot be shared"));
//! # Ok::<(), boardcut::Error>(())
//! ```
//!
//! A request can be deserialised too, with the names of its fields as keys. A rule that it leaves as
//! `None` comes from the header of the source, or else is the usual one.

mod event;
mod finding;
#[doc(hidden)]
pub mod play;
#[doc(hidden)]
pub mod present;
mod questions;
mod reply;
mod rules;
mod search;
mod verdict;

pub use event::{Event, Finding, Found, Listener, Topic};
pub(crate) use event::{Setting, Subject};
pub use finding::Task;
pub(crate) use finding::{ChapterPuzzle, Fact, Stage};
pub use present::{Narrator, Words};
pub use questions::*;
pub use reply::{Decimal, Report, Status};
pub use search::Search;
pub use verdict::{CheckedDrawing, FaultEntry};
