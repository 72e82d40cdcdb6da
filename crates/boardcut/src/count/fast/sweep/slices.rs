//! Cuts a sweep into independent slices, each in a fraction of the memory.
//!
//! Hold a site to one of its states from the gate that makes it to the gate that takes it in, and
//! the array does without it meanwhile. The count is the sum over its states. Only the gates
//! outside that time are repeated, so the best sites are those that outlive the peak: a few
//! points in the middle of the longest diagonal, made first and taken in last.

use crate::count::fast::engine::Gate;
use crate::count::fast::engine::fold::{self, Side};
use crate::count::fast::engine::sites::{CHARGES, Kind, Site, digits};
use crate::count::fast::lattice::rule::Rule;

/// One state of the held sites.
pub struct Slice {
    states: Vec<usize>,
    /// 2 if it stands for its mirror image too.
    pub multiplicity: u32,
}

impl Slice {
    /// Slices of one charge have arrays of one size, and share most of their programs.
    pub fn charge(&self) -> i32 {
        self.states.iter().map(|&state| CHARGES[state]).sum()
    }
}

pub struct Slices {
    gates: Vec<Gate>,
    held: Vec<Site>,
    /// Work folders name a slice by its place here.
    pub all: Vec<Slice>,
}

impl Slices {
    /// With no site held, there is one slice.
    pub fn new(gates: Vec<Gate>, held: Vec<Site>, mirrored: &[[Site; 2]]) -> Self {
        let kinds: Vec<Kind> = held.iter().map(|site| site.kind).collect();
        let slice = |(index, side)| {
            let multiplicity = match side {
                Side::Both => 1,
                Side::Kept => 2,
                Side::Dropped => return None,
            };
            Some(Slice { states: digits(&kinds, index), multiplicity })
        };
        let sides = fold::sides(&held, &fold::within(mirrored, &held));
        Slices { gates, held, all: sides.into_iter().enumerate().filter_map(slice).collect() }
    }

    /// Every slice has as many gates, on the same sites.
    pub fn gates(&self, slice: &Slice) -> Vec<Gate> {
        let held = || self.held.iter().copied().zip(slice.states.iter().copied());
        let mut gates = Vec::new();
        for gate in &self.gates {
            gates.extend(held().filter(|(site, _)| gate.inputs.contains(site)).map(
                |(site, state)| Gate {
                    inputs: Vec::new(),
                    outputs: vec![site],
                    rule: Rule::release(state),
                },
            ));
            gates.push(gate.clone());
            gates.extend(held().filter(|(site, _)| gate.outputs.contains(site)).map(
                |(site, state)| Gate {
                    inputs: vec![site],
                    outputs: Vec::new(),
                    rule: Rule::hold(site.kind, state),
                },
            ));
        }
        gates
    }
}
