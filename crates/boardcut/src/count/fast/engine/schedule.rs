//! Divides a sequence of gates into passes, by a model of what each would cost.
//!
//! A wide window does more gates for each trip to memory, and can hide a peak of the frontier
//! altogether. But it takes longer to compile, outgrows the caches, and leaves too few columns
//! to fill a row. The model decides speed only: every division gives the same count.

use std::ops::Range;

use boardcut_kernel::LANES;
use rustc_hash::FxHashMap;

use super::Gate;
use super::sites::{Census, Site, volume};

/// The cycles to take one residue through one gate.
const GATE: f64 = 0.25;
/// The cycles to read or write one element, and one residue of it.
const MOVE_ELEMENT: f64 = 3.0;
const MOVE_RESIDUE: f64 = 0.8;
const COLUMN: f64 = 60.0;
const PASS: f64 = 5_000.0;
/// The cycles to compile one state of a window through one gate.
const COMPILE: f64 = 50.0;
/// The states, of all charges, in a window whose gates take twice as long for want of cache.
const SLOW_WINDOW: f64 = 2_000_000.0;
/// A larger window takes seconds to compile, and gigabytes.
const MAX_WINDOW: f64 = 2_500_000.0;
/// The usual share of a folded pass that is not dropped.
const FOLDED: f64 = 0.55;
const MAX_GATES: usize = 96;

/// How the passes will be used.
#[derive(Clone, Copy)]
pub struct Usage {
    /// The primes in a group.
    pub group: usize,
    /// How many times each program runs for one compilation.
    pub runs: f64,
    /// The weight of memory traffic. Above 1, it buys a smaller array with time.
    pub thrift: f64,
    /// The gate whose pass will be folded by the mirror, if any.
    pub folded: Option<usize>,
}

/// The size of the frontier before each gate, and after the last.
pub struct Profile<'a> {
    gates: &'a [Gate],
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
    pub fn compile_work(&self) -> f64 {
        COMPILE * self.steps
    }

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
        let group = usage.group as f64;
        let (mut columns, mut peak) = (self.volumes[first], self.volumes[first]);
        let (mut volumes, mut sizes) = (0.0, 0.0);
        (first..self.gates.len()).map(move |last| {
            for &(states, _) in self.inputs[last].iter().filter(|(_, born)| *born <= first) {
                columns /= states;
            }
            peak = peak.max(self.volumes[last + 1]);
            volumes += self.volumes[last].max(self.volumes[last + 1]);
            sizes += self.sizes[last].max(self.sizes[last + 1]);
            let window = peak / columns;
            // Each charge of the columns ends in a row that is partly empty.
            let padding = 1.0 + (LANES as f64 / group - 1.0) * (5.0 / columns).min(1.0);
            let share = if usage.folded.is_some_and(|gate| (first..=last).contains(&gate)) {
                FOLDED
            } else {
                1.0
            };
            let gates = share * sizes * GATE * group * padding * (1.0 + window / SLOW_WINDOW);
            let moves =
                (self.sizes[first] + self.sizes[last + 1]) * (MOVE_ELEMENT + MOVE_RESIDUE * group);
            let work = gates + moves + COLUMN * columns + PASS;
            Span { gates: first..last + 1, work, steps: volumes / columns, window, columns }
        })
    }

    /// The cheapest division of all the gates.
    pub fn divide(&self, usage: Usage) -> Vec<Span> {
        let mut best = vec![(f64::INFINITY, Span::default()); self.gates.len() + 1];
        best[0].0 = 0.0;
        for first in 0..self.gates.len() {
            let spans = self.spans_from(first, usage).take(MAX_GATES);
            for span in spans.take_while(|span| span.window <= MAX_WINDOW) {
                let stored = self.sizes[span.gates.end] * usage.group as f64;
                // Whole cycles add exactly, so that ties along a strip always break the same way.
                let own =
                    span.work + span.compile_work() / usage.runs + (usage.thrift - 1.0) * stored;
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
