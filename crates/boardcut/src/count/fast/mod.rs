//! The fast method: a dense sweep, modulo small primes, in which closed loops cancel.
//!
//! The textbook frontier must remember which ends are joined, and so needs a hash table. With the
//! weights of `lattice::network` every update is local, and the frontier is a dense array.
//! `lattice` turns a cone into gates, `engine` runs gates, and `sweep` and `slit` direct them.
//! One planner serves the CPU and a GPU alike, by the prices of each.
//!
//! # The pinwheels of 4x4
//!
//! The quarter turn glues the board's nine inner points into three: the apex `*`, `a` and `b`.
//!
//! ```text
//!     +---+---+---+---+
//!     |   |   |   |   |              rim
//!     +---b---a---b---+               |
//!     |   |   |   |   |       .------ b --- rim
//!     +---a---*---a---+     2 |       | 1
//!     |   |   |   |   |       '------ a --- rim
//!     +---b---a---b---+               |
//!     |   |   |   |   |               *
//!     +---+---+---+---+
//! ```
//!
//! The sweep visits `b`, then `a`. Between them, the frontier is edges 1 and 2 and the flag, and the
//! array holds a weight for each of their states:
//!
//! | Edge 1 | Edge 2 | The path | Weight | The gate of `a` then |
//! |---|---|---|---|---|
//! | unused | unused | waits | 1 | starts it, from its own edge to the rim |
//! | in | unused | has started | 2, one for each edge from the rim | passes it to the apex |
//! | unused | in | has started | 2 | passes it to the apex |
//! | in, or out | out, or in | waits | a power of i | drops it: `a` cannot take both that and the path |
//!
//! So there are 1 + 2 + 2 = 5 fixed pinwheels. On a larger board, a strand like the last may close
//! into a loop beside the path. It then comes both ways round, as i and -i, which add up to nothing.
//!
//! # Glossary
//!
//! | Word | Meaning |
//! |---|---|
//! | Strand | A run of used edges, with an arrow: part of the path, or of a loop that will cancel |
//! | Frontier | What lies between the visited points and the rest |
//! | Site | One digit of the frontier's state: a cut edge, a point with several edges to come, or the flag |
//! | Bundle | The edges that one site holds |
//! | Flag | A site that says whether the path has left the rim, or whether it has reached the apex |
//! | Charge | Strands in, less strands out, and 1 more while the path waits. No gate changes it. |
//! | Turns | A weight, as a power of i |
//! | Gate | The visit to one point: a small matrix, its rule, from some sites to others |
//! | Pass | Some gates, done in one trip through the array. A stage is its gates; a span, its costs. |
//! | Window | The sites that a pass touches |
//! | Column | The states of the window, for one state of all other sites |
//! | Tile | Some columns, side by side in the lanes of vectors, while they are in cache |
//! | Group | The primes that are worked on together |
//! | Route | An order of the gates, and a way to run them: ring sweep, strip sweep or slit cone on a rectangle, sector sweep on triangles, or a free sweep in an order that `ordering` finds |
//! | Sheet | One quadrant of a cone, laid flat. A band is some of its diagonals. |
//! | Seam | Where the sides of the sheets are glued together |
//! | Folding | Dropping one of each two states that the diagonal mirror swaps |
//! | Slice | A sweep with a few sites held to one state, so that it needs less memory |
//! | Part | A term of the count's sum. A unit of a long run is one part, modulo one group. |

pub mod division;
mod engine;
mod lattice;
#[cfg(feature = "gpu")]
mod offload;
mod ordering;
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
pub(super) fn plan(
    cone: &Cone,
    goal: Goal,
    share: f64,
    control: &Control,
) -> Result<Box<dyn Plan>> {
    let on_cpu = || FastPlan::new(cone, goal, Processor::cpu(), control);
    #[cfg(feature = "gpu")]
    return offload::choice::plan(cone, goal, share, on_cpu, control);
    #[cfg(not(feature = "gpu"))]
    control.device.check().map(|()| Box::new(on_cpu()) as _)
}
