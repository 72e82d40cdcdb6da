//! One step of a plan: all that the geometry tells the engine.

use boardcut_kernel::sites::Site;

use super::rule::Rule;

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
