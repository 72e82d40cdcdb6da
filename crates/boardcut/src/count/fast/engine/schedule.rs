//! Divides a sequence of gates into passes, by a model of what each would cost.
//!
//! A wide window does more gates for each trip to memory, and can hide a peak of the frontier
//! altogether. But it takes longer to compile, outgrows the caches, and leaves too few columns
//! to fill a row. The model decides speed only: every division gives the same count.

use std::ops::Range;

use boardcut_kernel::sites::{Census, Site, volume};
use rustc_hash::FxHashMap;

use super::fold::Folding;
use super::prices::Prices;
use crate::count::fast::lattice::gate::Gate;

const MAX_GATES: usize = 96;

/// How the passes will be used.
#[derive(Clone, Copy)]
pub struct Usage<'a> {
    pub prices: &'a Prices,
    /// The primes in a group.
    pub group: usize,
    /// How many times each program runs for one compilation.
    pub runs: f64,
    /// The weight of memory traffic. Above 1, it buys a smaller array with time.
    pub thrift: f64,
    pub folding: &'a Folding,
}

/// The size of the frontier before each gate, and after the last.
pub struct Profile<'a> {
    pub gates: &'a [Gate],
    volumes: Vec<f64>,
    /// The states of the right charge.
    pub sizes: Vec<f64>,
    /// For each gate, the states of each input and the place of the cut after which it exists.
    inputs: Vec<Vec<(f64, usize)>>,
}

/// One pass, and its costs.
#[derive(Clone, Default)]
pub struct Span {
    pub gates: Range<usize>,
    /// The cycles for one group of primes.
    pub work: f64,
    /// The states of all charges that its window takes through a gate, and the most at once.
    pub steps: f64,
    pub window: f64,
    pub columns: f64,
}

impl Span {
    /// The bytes of its programs, and of its tables for so many slices.
    pub fn kept_bytes(&self, slices: f64) -> f64 {
        8.5 * self.steps + slices * (16.0 * self.window + 28.0 * self.columns)
    }

    /// The bytes that a thread needs while it compiles or runs the pass.
    pub fn passing_bytes(&self) -> f64 {
        20.0 * self.steps + 50.0 * self.window + 16.0 * self.columns
    }
}

impl<'a> Profile<'a> {
    /// The gates start from the frontier `sites` of total charge `charge`.
    pub fn new(sites: &[Site], mut charge: i32, gates: &'a [Gate]) -> Self {
        let mut sites = sites.to_vec();
        let mut born: FxHashMap<Site, usize> = sites.iter().map(|&site| (site, 0)).collect();
        let mut known = FxHashMap::default();
        let mut profile =
            Profile { gates, volumes: Vec::new(), sizes: Vec::new(), inputs: Vec::new() };
        for place in 0..=gates.len() {
            let states = volume(&sites);
            let key = (states.to_bits(), sites.len(), charge);
            profile
                .sizes
                .push(*known.entry(key).or_insert_with(|| Census::of(&sites).weigh(charge)));
            profile.volumes.push(states);
            if let Some(gate) = gates.get(place) {
                profile.inputs.push(
                    gate.inputs
                        .iter()
                        .map(|site| (site.kind.states() as f64, born[site]))
                        .collect(),
                );
                born.extend(gate.outputs.iter().map(|&site| (site, place + 1)));
                gate.apply(&mut sites);
                charge += gate.rule.charge();
            }
        }
        profile
    }

    /// The passes that start at gate `first`, the shortest first.
    pub fn spans_from(&self, first: usize, usage: Usage) -> impl Iterator<Item = Span> {
        let (group, prices) = (usage.group as f64, usage.prices);
        let (mut columns, mut peak) = (self.volumes[first], self.volumes[first]);
        let (mut volumes, mut sizes) = (0.0, 0.0);
        (first..self.gates.len()).map(move |last| {
            for &(states, _) in self.inputs[last].iter().filter(|(_, born)| *born <= first) {
                columns /= states;
            }
            peak = peak.max(self.volumes[last + 1]);
            let effort = self.gates[last].rule.effort();
            volumes += effort * self.volumes[last].max(self.volumes[last + 1]);
            sizes += effort * self.sizes[last].max(self.sizes[last + 1]);
            let window = peak / columns;
            // Each charge of the columns ends in a row that is partly empty.
            let padding = 1.0 + (prices.lanes / group - 1.0).max(0.0) * (5.0 / columns).min(1.0);
            let gates = sizes * prices.gate * group * padding * (1.0 + window / prices.slow_window);
            let elements = self.sizes[first] + self.sizes[last + 1];
            let moves = elements * (prices.element + prices.residue * group);
            let share = usage.folding.share(&(first..last + 1));
            let work = share * (gates + moves) + prices.column * columns + prices.pass;
            Span { gates: first..last + 1, work, steps: volumes / columns, window, columns }
        })
    }

    /// The cheapest division of all the gates.
    pub fn divide(&self, usage: Usage) -> Vec<Span> {
        let mut best = vec![(f64::INFINITY, Span::default()); self.gates.len() + 1];
        best[0].0 = 0.0;
        for first in 0..self.gates.len() {
            let spans = self.spans_from(first, usage).take(MAX_GATES);
            let is_small = |span: &Span| span.window <= usage.prices.max_window;
            for span in spans.take_while(|span| is_small(span) || span.gates.len() == 1) {
                let stored = self.sizes[span.gates.end] * usage.group as f64;
                // Whole cycles add exactly, so that ties along a strip always break the same way.
                let own = span.work
                    + usage.prices.compile * span.steps / usage.runs
                    + (usage.thrift - 1.0) * stored;
                let cost = best[first].0 + own.ceil();
                if cost < best[span.gates.end].0 {
                    let end = span.gates.end;
                    best[end] = (cost, span);
                }
            }
        }
        let mut spans = Vec::new();
        let mut end = self.gates.len();
        while end > 0 {
            spans.push(best[end].1.clone());
            end = best[end].1.gates.start;
        }
        spans.reverse();
        spans
    }
}
