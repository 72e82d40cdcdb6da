//! What every long computation shares: the [`Control`] that a caller lends it, and how it ends.

mod control;
mod device;
pub(crate) mod explore;
#[cfg(feature = "machine")]
mod machine;
mod outcome;
pub(crate) mod parallel;
pub(crate) mod recent;

pub use control::Control;
pub(crate) use control::Meter;
pub use device::{Adapter, Device, DeviceEvent};
#[cfg(feature = "machine")]
pub use machine::{cores, free_memory};
pub use outcome::{Outcome, Stopped};

/// A seed that differs from call to call. It is short, so that it is easy to type again.
pub fn fresh_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ()) % 1_000_000
}
