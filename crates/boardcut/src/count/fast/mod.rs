//! The fast method: a dense sweep, modulo small primes, in which closed loops cancel.
//!
//! The textbook frontier must remember which ends are joined, and so needs a hash table. With the
//! weights of `lattice::network` every update is local, and the frontier is a dense array.
//! `lattice` turns a cone into gates, `engine` runs gates, and `sweep` and `slit` direct them.
//! One planner serves the CPU and a GPU alike, by the prices of each.

pub mod division;
mod engine;
mod lattice;
#[cfg(feature = "gpu")]
mod offload;
mod planner;
mod processor;
mod route;
mod slit;
mod sweep;
#[cfg(test)]
mod tests;

use crate::count::cone::Cone;
use crate::count::plan::Plan;
use crate::error::Result;
use crate::search::Control;
use planner::FastPlan;
pub use planner::Goal;
use processor::Processor;

/// Plans on the device that `control` asks for. Only a `share` of the work is to be done.
#[cfg_attr(not(feature = "gpu"), allow(unused_variables))]
pub(super) fn plan(cone: Cone, goal: Goal, share: f64, control: &Control) -> Result<Box<dyn Plan>> {
    let on_cpu = || FastPlan::new(cone, goal, Processor::cpu(), control);
    #[cfg(feature = "gpu")]
    return offload::plan(cone, goal, share, on_cpu, control);
    #[cfg(not(feature = "gpu"))]
    control.device.check().map(|()| Box::new(on_cpu()) as _)
}
