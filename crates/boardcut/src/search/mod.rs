//! What every long computation shares: the [`Control`] that a caller lends it, and how it ends.

mod budget;
mod control;
mod device;
pub(crate) mod explore;
#[cfg(feature = "machine")]
mod machine;
mod memo;
mod outcome;
pub(crate) mod parallel;

pub(crate) use budget::{Budget, Flow, Halt, MILLISECOND};
pub use control::Control;
pub(crate) use control::Meter;
#[doc(hidden)]
pub use device::Adapter;
pub use device::{Device, DeviceEvent};
#[cfg(feature = "machine")]
#[doc(hidden)]
pub use machine::{cores, free_memory};
pub(crate) use memo::Memo;
pub use outcome::{Outcome, Stopped};

/// A seed that differs from call to call. It is short, so that it is easy to type again.
pub(crate) fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) % 1_000_000
}
