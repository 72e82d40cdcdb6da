//! A plain sweep from the rim to the apex: round the quarter cone, or along a strip.

mod run;
mod slices;

use std::collections::BTreeMap;
use std::sync::Arc;

use boardcut_kernel::{InstructionSet, LANES};
use bytesize::ByteSize;

use super::engine::schedule::{Profile, Span, Usage};
use super::engine::sites::{Kind, Site};
use super::lattice::frontier::Frontier;
use super::lattice::network::{Chart, Network};
use super::lattice::order::{self, Order};
use super::{Cost, Route, choose, fits};
use crate::Control;
use crate::control::Meter;
use crate::count::Cone;
use crate::count::residues::ledger::Ledger;
use crate::count::residues::primes::Primes;
use crate::error::Result;
use slices::Slices;

/// Arrays up to this many residues stay in cache, where more primes at once cost nothing.
const CACHED_RESIDUES: f64 = 1e6;
/// Elements of fewer primes are slow to move.
const USUAL_GROUP: usize = 4;
/// The cycles to fault in one byte.
const FAULT: f64 = 1.0;

pub struct Sweep {
    name: &'static str,
    slices: Arc<Slices>,
    /// The work of each slice, as a share of the largest's, for which the spans are planned.
    weights: Vec<f64>,
    direct_paths: u32,
    /// The gate whose pass is folded, and the mirrored sites to do it by.
    fold: Option<(usize, Vec<[Site; 2]>)>,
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

impl Sweep {
    /// A sweep of the quarter cone that holds so many points, each to each of its states in turn.
    pub fn ring(cone: Cone, held: usize, primes: &Primes, control: &Control) -> Box<Self> {
        let (network, side) = (Network::new(cone, Chart::Quadrant), cone.size.rows());
        let ring = |lines| {
            let order = order::ring(&network, side, lines, held);
            Sweep::new("ring sweep", &network, &order, primes, 1.0, control)
        };
        let usual = (side as i32 + 1) / 3 - 1;
        let best = choose((usual - 1..=usual + 1 + i32::from(held > 0)).map(ring), control);
        if fits(best.cost, control) {
            return best;
        }
        choose((usual - 1..=usual + 2).map(ring), control)
    }

    pub fn strip(cone: Cone, primes: &Primes, control: &Control) -> Box<Self> {
        let network = Network::new(cone, Chart::Strip);
        // Programs repeat from line to line, though seldom on the very next.
        let repeats = (cone.size.long_side() as f64 / 12.0).max(1.0);
        Sweep::new("strip sweep", &network, &order::strip(&network), primes, repeats, control)
    }

    /// The quickest sweep in this order that fits, or else the smallest.
    pub fn new(
        name: &'static str,
        network: &Network,
        order: &Order,
        primes: &Primes,
        repeats: f64,
        control: &Control,
    ) -> Box<Self> {
        let (slices, mirrored) = slice(network, order);
        let mut gates = BTreeMap::new();
        for slice in &slices.all {
            gates.entry(slice.charge()).or_insert_with(|| slices.gates(slice));
        }
        let profiles: BTreeMap<i32, Profile> =
            gates.iter().map(|(&charge, gates)| (charge, Profile::new(&[], 0, gates))).collect();
        let total = |profile: &Profile| profile.sizes.iter().sum::<f64>();
        let largest = profiles.values().max_by(|a, b| total(a).total_cmp(&total(b)));
        let profile = largest.expect("there is a slice");
        let weights: Vec<f64> = Vec::from_iter(
            slices.all.iter().map(|slice| total(&profiles[&slice.charge()]) / total(profile)),
        );

        let peak = profile.sizes.iter().copied().fold(1.0, f64::max);
        // A fold within a pass depends on the plan, and the value of a slice must not.
        let folded = profile.sizes[1..]
            .iter()
            .position(|&size| size == peak)
            .filter(|_| network.chart == Chart::Quadrant && weights.len() == 1);
        let roomy = ((CACHED_RESIDUES / peak) as usize).max(USUAL_GROUP);
        let widest = 1
            << roomy
                .min(primes.len().div_ceil(control.threads).next_power_of_two())
                .clamp(USUAL_GROUP, LANES)
                .ilog2();
        let plan = |(group, thrift): (usize, f64)| {
            let group = group.min(primes.widest_group);
            let groups = primes.groups(group);
            let runs = repeats * groups.len() as f64;
            let spans = profile.divide(Usage { group, runs, thrift, folded });
            let mut sizes = [1.0f64; 2];
            for (place, span) in spans.iter().enumerate() {
                let each = profiles.values().map(|profile| profile.sizes[span.gates.end]);
                sizes[(place + 1) % 2] = each.fold(sizes[(place + 1) % 2], f64::max);
            }
            let stored: f64 = spans.iter().map(|span| profile.sizes[span.gates.end]).sum();
            let bytes = size_of_val(&groups.concat()[..]) as f64;
            let mut sweep = Box::new(Sweep {
                name,
                slices: Arc::clone(&slices),
                weights: weights.clone(),
                direct_paths: network.direct_paths,
                fold: folded.map(|gate| (gate, mirrored.clone())),
                spans,
                group,
                sizes,
                teams: if group > USUAL_GROUP { groups.len().min(control.threads) } else { 1 },
                traffic: 2.0 * stored * bytes * weights.iter().sum::<f64>(),
                cost: Cost::default(),
            });
            let compilations = profiles.len() as f64;
            sweep.cost = sweep.weigh(groups.concat().len(), repeats, compilations, control.threads);
            sweep
        };
        let mut tried = Vec::new();
        for choice in [(widest, 1.0), (2, 1.0), (1, 1.0), (1, 30.0)] {
            tried.push(plan(choice));
            if tried.last().is_some_and(|sweep| fits(sweep.cost, control)) {
                break;
            }
        }
        choose(tried, control)
    }

    fn weigh(&self, primes: usize, repeats: f64, compilations: f64, threads: usize) -> Cost {
        let Sweep { spans, weights, group, sizes, teams, .. } = self;
        let total = |measure: fn(&Span) -> f64| spans.iter().map(measure).sum::<f64>();
        let arrays = 2.0 * (teams * group) as f64 * (sizes[0] + sizes[1]);
        let mut passing: Vec<f64> = spans.iter().map(Span::passing_bytes).collect();
        passing.sort_by(|a, b| b.total_cmp(a));
        let compiling: f64 = passing.iter().take(threads).sum();
        let widest = spans.iter().map(|span| span.window).fold(0.0, f64::max);
        let running = arrays + threads as f64 * widest * 2.0 * LANES as f64 / 4.0;
        // Only the first slice is compiled before the arrays are touched.
        let transient =
            if weights.len() == 1 { compiling.max(running) } else { compiling + running };
        let runs = weights.iter().sum::<f64>() * primes as f64 / *group as f64;
        Cost {
            work: total(|span| span.work) * runs,
            compile_work: compilations * total(Span::compile_work) / repeats + FAULT * arrays,
            memory: total(|span| span.kept_bytes(1.0)) / repeats + transient,
            threads,
            primes,
        }
    }
}

/// The slices of a sweep in this order, and the pairs of its sites that the mirror swaps.
fn slice(network: &Network, order: &Order) -> (Arc<Slices>, Vec<[Site; 2]>) {
    let mut frontier = Frontier::new(network, 0);
    let gates = frontier.visit_all(&[&order.vertices[..], &[network.apex()]].concat());
    let held = gates.iter().zip(&order.vertices).filter(|(_, vertex)| order.held.contains(vertex));
    let held = held.flat_map(|(gate, _)| &gate.outputs).filter(|site| site.kind == Kind::Point);
    let held = held.copied().collect();
    let is_square = network.chart == Chart::Quadrant;
    let mirrored = if is_square { frontier.mirrored_sites() } else { Vec::new() };
    (Arc::new(Slices::new(gates, held, &mirrored)), mirrored)
}

impl Route for Sweep {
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
        self.weights.clone()
    }

    fn run(&self, ledger: &Ledger, set: InstructionSet, meter: &Meter) -> Result<()> {
        run::run(self, ledger, set, meter)
    }
}
