//! Counts: a batch of them, a long run, its forecast, and the check of its certificate.

mod batch;
pub mod classes;
mod devices;
mod explain;
#[cfg(feature = "files")]
mod forecast;
#[cfg(feature = "files")]
mod long;
mod recurrence;
mod verify;

pub use batch::{Batch, Counted, CountedTerm, Term};
pub use classes::Class;
pub use devices::{DeviceEntry, Devices};
pub use explain::Explanation;
#[cfg(feature = "files")]
pub use forecast::{Forecast, ForecastTerm, Sharding};
#[cfg(feature = "files")]
pub use long::{LongRun, Sharded};
pub use recurrence::{Recurring, recurrence};
pub use verify::{Verification, Verified, VerifiedCount, verify};
