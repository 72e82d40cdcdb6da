//! The solvers that take any board, and the checkers that judge their answers.

mod asking;
mod base;
mod check;
mod cover;
mod design;
mod pack;
mod parity;
mod partition;
mod rearrange;
mod reason;
mod split;
#[cfg(test)]
mod tests;
mod unlike;

pub(crate) use asking::Visitor;
pub(crate) use check::is_partial;
pub(crate) use check::numbered_alike;
pub use check::{
    Fault, Motion, Verdict, check, check_congruent, check_packing, check_parity,
    check_rearrangement, check_unlike,
};
pub(crate) use design::{Arrangement, Series};
pub use design::{Attempt, Design, Designer};
pub(crate) use pack::{Densest, Row};
pub use pack::{Pack, Packing};
pub use parity::{Minimum, Parity};
pub(crate) use rearrange::Quest;
pub use rearrange::{Fewest, Rearrange, Rearrangement};
pub(crate) use reason::Rating;
pub use reason::{Difficulty, Progress, Reasoning, Rule, Step};
pub(crate) use split::ShapeRow;
pub use split::{Split, Uniqueness};
pub use unlike::{Extreme, Most, Unlike};
