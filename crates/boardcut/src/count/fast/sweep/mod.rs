//! A plain sweep from the rim to the apex: round a cone, or along a strip.

mod cpu;
#[cfg(feature = "gpu")]
mod gpu;
mod orders;
mod slices;

use std::collections::BTreeMap;
use std::sync::Arc;

use boardcut_kernel::LANES;
use boardcut_kernel::sites::{Kind, Site};
use bytesize::ByteSize;

use super::engine::Stage;
use super::engine::fold::Folding;
use super::engine::schedule::{Profile, Span, Usage};
use super::lattice::frontier::Frontier;
use super::lattice::network::Network;
use super::lattice::order::Order;
use super::processor::Processor;
use super::route::{Brief, Cost, Route};
use crate::count::fast::lattice::gate::Gate;
use crate::count::residues::ledger::{Ledger, Task};
use crate::error::Result;
use crate::search::Meter;
pub use slices::Holding;
use slices::{Slice, Slices};

/// Arrays up to this many residues stay in cache, where more primes at once cost nothing.
const CACHED_RESIDUES: f64 = 1e6;
/// Elements of fewer primes are slow to move.
const USUAL_GROUP: usize = 4;
/// The cycles to fault in one byte.
const FAULT: f64 = 1.0;

pub struct SweepRoute {
    name: &'static str,
    slices: Arc<Slices>,
    /// The work of each slice, as a share of the largest's, for which the spans are planned.
    weights: Vec<f64>,
    direct_paths: u32,
    folding: Folding,
    spans: Vec<Span>,
    group: usize,
    /// The elements of the two arrays that the passes alternate between.
    sizes: [f64; 2],
    /// The groups that run at once. The threads are shared out among them.
    teams: usize,
    /// The bytes that all passes write, and then read.
    traffic: f64,
    cost: Cost,
}

impl SweepRoute {
    /// The quickest sweep in this order that fits, or else the smallest.
    pub fn new(
        name: &'static str,
        network: &Network,
        order: &Order,
        holding: Holding,
        repeats: f64,
        brief: Brief,
    ) -> Box<Self> {
        let Brief { processor, primes, threads, .. } = brief;
        let (slices, mirrored) = slice(network, order, holding);
        let mut gates = BTreeMap::new();
        for slice in &slices.all {
            gates.entry(slice.charge).or_insert_with(|| slices.gates(slice));
        }
        let profiles: BTreeMap<i32, Profile> =
            gates.iter().map(|(&charge, gates)| (charge, Profile::new(&[], 0, gates))).collect();
        let total = |profile: &Profile| profile.sizes.iter().sum::<f64>();
        let largest = profiles.values().max_by(|a, b| total(a).total_cmp(&total(b)));
        let profile = largest.expect("there is a slice");
        let weights: Vec<f64> = Vec::from_iter(
            slices.all.iter().map(|slice| total(&profiles[&slice.charge]) / total(profile)),
        );
        // A fold within a pass depends on the plan, and the value of a slice must not.
        let mirrored = if weights.len() == 1 && processor.is_cpu() { &mirrored[..] } else { &[] };
        let folding = Folding::new(mirrored, profile.gates, &profile.sizes);

        let peak = profile.sizes.iter().copied().fold(1.0, f64::max);
        let roomy = ((CACHED_RESIDUES / peak) as usize).max(USUAL_GROUP);
        // A short pass is over before a second thread has started, so each takes its own primes.
        let is_small = processor.is_cpu() && peak <= CACHED_RESIDUES / 2.0;
        let plan = |(group, thrift): (usize, f64)| {
            let group = group.min(primes.widest_group);
            let groups = primes.groups(group);
            let runs = repeats * groups.len() as f64;
            let usage =
                Usage { prices: processor.prices(), group, runs, thrift, folding: &folding };
            let spans = profile.divide(usage);
            let mut sizes = [1.0f64; 2];
            for (place, span) in spans.iter().enumerate() {
                let each = profiles.values().map(|profile| profile.sizes[span.gates.end]);
                sizes[(place + 1) % 2] = each.fold(sizes[(place + 1) % 2], f64::max);
            }
            let stored = |span: &Span| profile.sizes[span.gates.end] * folding.share(&span.gates);
            let bytes = size_of_val(&groups.concat()[..]) as f64 * weights.iter().sum::<f64>();
            let mut sweep = Box::new(SweepRoute {
                name,
                slices: Arc::clone(&slices),
                weights: weights.clone(),
                direct_paths: network.direct_paths,
                folding: folding.clone(),
                traffic: 2.0 * spans.iter().map(stored).sum::<f64>() * bytes,
                spans,
                group,
                sizes,
                teams: if is_small && group >= USUAL_GROUP { groups.len().min(threads) } else { 1 },
                cost: Cost::default(),
            });
            sweep.cost = sweep.weigh(groups.concat().len(), repeats, profiles.len() as f64, brief);
            sweep
        };
        let wanted = roomy.min(primes.len().div_ceil(threads).next_power_of_two());
        let widest = 1 << wanted.clamp(USUAL_GROUP, LANES).ilog2();
        let choices: &[_] = match processor.is_cpu() {
            true => &[(widest, 1.0), (2, 1.0), (1, 1.0), (1, 30.0)],
            false => &[(USUAL_GROUP, 1.0), (2, 1.0), (2, 30.0)],
        };
        brief.first_fit(choices.iter().copied().map(plan))
    }

    fn weigh(&self, primes: usize, repeats: f64, compilations: f64, brief: Brief) -> Cost {
        let SweepRoute { spans, weights, group, sizes, teams, .. } = self;
        let (processor, threads) = (brief.processor, brief.threads);
        let total = |measure: fn(&Span) -> f64| spans.iter().map(measure).sum::<f64>();
        let runs = weights.iter().sum::<f64>() * primes as f64 / *group as f64;
        let compile_work = processor.prices().compile * total(|span| span.steps) / repeats;
        let arrays =
            *teams as f64 * sizes.iter().map(|&size| processor.bytes(size, *group)).sum::<f64>();
        let work = total(|span| span.work) * runs;
        let cost = Cost { work, compile_work, products: 0.0, memory: arrays, threads, primes };
        if !processor.is_cpu() {
            return cost;
        }
        let mut passing: Vec<f64> = spans.iter().map(Span::passing_bytes).collect();
        passing.sort_by(|a, b| b.total_cmp(a));
        let compiling: f64 = passing.iter().take(threads).sum();
        let widest = spans.iter().map(|span| span.window).fold(0.0, f64::max);
        let running = arrays + threads as f64 * widest * 2.0 * LANES as f64 / 4.0;
        // Only the first slice is compiled before the arrays are touched.
        let transient =
            if weights.len() == 1 { compiling.max(running) } else { compiling + running };
        Cost {
            compile_work: compilations * compile_work + FAULT * arrays,
            memory: total(|span| span.kept_bytes(1.0)) / repeats + transient,
            ..cost
        }
    }

    /// Each slice that the ledger wants, with its weight and its tasks.
    fn agenda<'a>(&self, ledger: &Ledger<'a>) -> Vec<(&Slice, f64, Vec<Task<'a>>)> {
        let mut tasks = BTreeMap::<usize, Vec<Task>>::new();
        for task in ledger.tasks(self.group) {
            ledger.divide(
                task,
                self.slices.all.iter().filter(|slice| slice.part == task.part).count(),
            );
            tasks.entry(task.part).or_default().push(task);
        }
        let slices = self.slices.all.iter().zip(&self.weights);
        slices
            .filter_map(|(slice, &weight)| Some((slice, weight, tasks.get(&slice.part)?.clone())))
            .collect()
    }

    /// The passes of a slice that has these gates.
    fn stages<'a>(&'a self, gates: &'a [Gate]) -> Vec<Stage<'a>> {
        let stage = |span: &Span| Stage {
            gates: &gates[span.gates.clone()],
            mirrored: &self.folding.pairs[..self.folding.depth(&span.gates)],
            ..Stage::default()
        };
        self.spans.iter().map(stage).collect()
    }

    /// The paths that a slice stands for, from what its passes leave.
    fn paths(&self, slice: &Slice, primes: &[u16], residues: &[u16]) -> Vec<u16> {
        let is_folded = self.spans.iter().any(|span| self.folding.depth(&span.gates) > 0);
        let multiplicity = slice.multiplicity << u32::from(is_folded);
        let direct_paths = if slice.is_first() { self.direct_paths } else { 0 };
        let paths = |(&prime, &residue)| {
            ((u32::from(residue) * multiplicity + direct_paths) % u32::from(prime)) as u16
        };
        primes.iter().zip(residues).map(paths).collect()
    }
}

/// The slices of a sweep in this order, and the pairs of its sites that the mirror swaps.
fn slice(network: &Network, order: &Order, holding: Holding) -> (Arc<Slices>, Vec<[Site; 2]>) {
    let mut frontier = Frontier::new(network, 0);
    let mut gates = frontier.visit_all(&order.vertices);
    if !order.vertices.contains(&network.apex()) {
        gates.push(frontier.visit(network.apex()));
    }
    let place = |vertex| order.vertices.iter().position(|other| other == vertex);
    let outputs = order.lasting.iter().filter_map(place).flat_map(|place| &gates[place].outputs);
    let lasting: Vec<Site> = outputs.filter(|site| site.kind == Kind::Point).copied().collect();
    let mirrored = if network.is_symmetric { frontier.mirrored_sites() } else { Vec::new() };
    (Arc::new(Slices::new(gates, &lasting, holding, &mirrored)), mirrored)
}

impl Route for SweepRoute {
    fn describe(&self) -> String {
        let slices = match self.weights.len() {
            1 => String::new(),
            slices => format!(" in {slices} slices"),
        };
        format!("{}{slices}, moving {}", self.name, ByteSize(self.traffic as u64).display().si())
    }

    fn cost(&self) -> Cost {
        self.cost
    }

    fn group(&self) -> usize {
        self.group
    }

    fn parts(&self) -> Vec<f64> {
        let mut parts = BTreeMap::<usize, f64>::new();
        for (slice, weight) in self.slices.all.iter().zip(&self.weights) {
            *parts.entry(slice.part).or_default() += weight;
        }
        parts.into_values().collect()
    }

    fn run(&self, ledger: &Ledger, processor: &Processor, meter: &Meter) -> Result<()> {
        match processor {
            Processor::Cpu(set) => cpu::run(self, ledger, *set, meter),
            #[cfg(feature = "gpu")]
            Processor::Gpu(device) => gpu::run(self, ledger, device, meter),
        }
    }
}
