//! Counts: a batch of them, a long run, its forecast, and the check of its certificate.

mod batch;
mod boards;
mod classes;
mod devices;
mod explain;
#[cfg(feature = "files")]
mod forecast;
#[cfg(feature = "files")]
mod long;
mod recurrence;
mod request;
mod verify;

pub use batch::{Batch, CountReply, CountedTerm, Term};
pub use boards::{BoardEntry, Boards};
pub use classes::Class;
pub use devices::Devices;
#[cfg(feature = "files")]
pub use forecast::{Forecast, Sharding};
#[cfg(feature = "files")]
pub use long::{LongRun, Sharded};
pub use recurrence::{RecurrenceReply, RecurrenceRequest, recurrence};
pub use request::{CountRequest, count};
pub use verify::{Verification, VerifyReply, verify};
