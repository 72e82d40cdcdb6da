//! Cuts a sweep into independent slices, each in a fraction of the memory.
//!
//! Hold a site to one of its states from the gate that makes it to the gate that takes it in, and
//! the array does without it meanwhile. The count is the sum over its states. Only the gates
//! outside that time are repeated, so the best sites are those that outlive the peak: a few
//! points in the middle of the longest diagonal, made first and taken in last.

use boardcut_kernel::sites::{Site, UNUSED, charges, digits, positions};

use crate::count::fast::engine::fold::{self, Side};
use crate::count::fast::lattice::gate::Gate;
use crate::count::fast::lattice::rule::Rule;

/// Which of the points that outlive the peak are held. Both are counted from the middle.
#[derive(Clone, Copy, Default)]
pub struct Holding {
    /// Those whose states name the parts of the count. With none, it is one part.
    pub named: usize,
    /// These and any more, whose slices are added up within a part.
    pub held: usize,
}

/// One state of the held sites.
pub struct Slice {
    states: Vec<usize>,
    /// 2 if it stands for its mirror image too.
    pub multiplicity: u32,
    /// Work folders name a part by this number.
    pub part: usize,
    /// Slices of one charge have arrays of one size, and share most of their programs.
    pub charge: i32,
}

impl Slice {
    /// Whether no held site is used. There is one such slice, in part 0.
    pub fn is_first(&self) -> bool {
        self.states.iter().all(|&state| state == UNUSED)
    }
}

pub struct Slices {
    gates: Vec<Gate>,
    held: Vec<Site>,
    /// In the order of their work: a part's slices together, and like charges together.
    pub all: Vec<Slice>,
}

impl Slices {
    /// With no site held, there is one slice.
    pub fn new(
        gates: Vec<Gate>,
        lasting: &[Site],
        holding: Holding,
        mirrored: &[[Site; 2]],
    ) -> Self {
        let middle = |count: usize| {
            &lasting[lasting.len().saturating_sub(count) / 2..][..count.min(lasting.len())]
        };
        let (named, held) = (middle(holding.named), middle(holding.held).to_vec());
        let kept = |sites| {
            // The pairs go from the ends of the diagonal inwards, in whatever order they were made.
            let place = |site: &Site| lasting.iter().position(|other| other == site);
            let mut pairs = fold::within(mirrored, sites);
            pairs.iter_mut().for_each(|pair| pair.sort_by_key(place));
            pairs.sort_by_key(|pair| place(&pair[0]));
            let sides = fold::sides(sites, &pairs);
            Vec::from_iter(sides.into_iter().enumerate().filter(|(_, side)| *side != Side::Dropped))
        };
        // A fold within a part would change its value, unless the part is the whole count.
        let outer = if named.is_empty() { &held[..] } else { named };
        let (kinds, totals) = (Vec::from_iter(held.iter().map(|site| site.kind)), charges(&held));
        let (firsts, outer_charges) = (positions(outer, &held), charges(outer));
        let inner = Vec::from_iter(held.iter().filter(|site| !outer.contains(site)).copied());
        let mut all = Vec::new();
        for (number, (state, side)) in kept(outer).into_iter().enumerate() {
            let part = if named.is_empty() { 0 } else { number };
            for index in positions(&inner, &held).into_iter().map(|rest| firsts[state] + rest) {
                let (multiplicity, charge) = (side.weight().into(), totals[index]);
                let slice = Slice { states: digits(&kinds, index), multiplicity, part, charge };
                all.push((outer_charges[state], slice));
            }
        }
        all.sort_by_key(|(charge, slice)| (*charge, slice.part, slice.charge));
        Slices { gates, held, all: all.into_iter().map(|(_, slice)| slice).collect() }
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
