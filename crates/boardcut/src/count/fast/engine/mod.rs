//! Runs any sequence of gates on an array of residues.
//!
//! Gates are grouped into passes. A pass touches only a window of the sites; for each state of
//! the others it gathers a column, and a tile of columns goes through one straight-line program
//! while it sits in cache.

mod circuit;
mod columns;
pub mod compile;
pub mod fold;
#[cfg(feature = "gpu")]
pub mod gpu;
pub mod pass;
pub mod prices;
pub mod schedule;
mod shape;

use boardcut_kernel::sites::Site;

use super::lattice::rule::Rule;
pub use columns::Column;
pub use shape::{Shape, Stage, shapes};

/// A rule, applied to particular sites.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Gate {
    pub inputs: Vec<Site>,
    pub outputs: Vec<Site>,
    pub rule: Rule,
}

impl Gate {
    /// Replaces its inputs by its outputs in a list of sites.
    pub fn apply(&self, sites: &mut Vec<Site>) {
        sites.retain(|site| !self.inputs.contains(site));
        sites.extend(&self.outputs);
    }
}
