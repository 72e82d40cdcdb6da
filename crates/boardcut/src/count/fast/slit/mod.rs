//! Halves of a board that is nearly square, in little memory.
//!
//! Slit the half cone into two sheets. The count is the sum, over all arrows on the slits, of one
//! sheet's weight times the other's. Both sheets are swept by diagonals, and each diagonal past
//! the longest lays bare one more edge of each slit:
//!
//! ```text
//!     p . . . . .      p   pinned: the search branches on these arrows, depth first
//!     p . . . . .      c   columns: these are kept side by side in the array
//!     c . . . . .      b   blocks: these appear in cache, and are summed over at once
//!     b . . . . .      o   the core, which is never swept for each set of arrows. Instead the
//!     o o . . . .          outer products of the two frontiers are added up, and the sum goes
//!     * o b c p p          through the core once
//! ```

mod meeting;
mod run;

use boardcut_kernel::{InstructionSet, Products};

use super::engine::Gate;
use super::engine::schedule::{Profile, Span, Usage};
use super::engine::sites::{Census, Site, volume};
use super::lattice::frontier::Frontier;
use super::lattice::network::{Chart, Network};
use super::lattice::order;
use super::primes::Primes;
use super::{Cost, Route, choose, fits};
use crate::Control;
use crate::control::Meter;
use crate::count::Cone;
use crate::error::Result;

/// The cycles for one product of residues.
const PRODUCT: f64 = 0.16;

/// Whether the sheets are big enough to have a core, and square enough to beat a strip.
pub fn suits(cone: Cone) -> bool {
    cone.size.short_side() >= 10 && cone.size.long_side() <= 2 * cone.size.short_side()
}

/// The depths of the picture above.
#[derive(Clone, Copy)]
pub struct Depths {
    /// The core's diagonals, and those whose arrows make blocks.
    pub core: i32,
    pub blocks: i32,
    /// The most arrows that make columns.
    pub columns: usize,
}

/// Some diagonals of one sheet.
struct Band {
    /// The arrows that the search branches on as it enters the band.
    pinned: Vec<Site>,
    gates: Vec<Gate>,
    spans: Vec<Span>,
    /// The elements of the largest array in the band, and of the last.
    peak: f64,
    last: f64,
}

struct Sheet {
    /// The last is the band of the blocks, and is one pass.
    bands: Vec<Band>,
    columns: Vec<Site>,
    blocks: Vec<Site>,
    /// The rest of the frontier, where it meets the core.
    edge_of_core: Vec<Site>,
}

pub struct Slit {
    sheets: [Sheet; 2],
    core: Vec<Gate>,
    groups: Vec<Vec<u16>>,
    cost: Cost,
}

impl Slit {
    pub fn best(cone: Cone, primes: &Primes, control: &Control) -> Box<Self> {
        let network = Network::new(cone, Chart::TwoQuadrants);
        let (core, blocks) = match cone.size.short_side() {
            ..=15 => (2, 1),
            _ => (3, 2),
        };
        let plan = |group| Box::new(Slit::new(cone, &network, Depths { core, blocks, columns: 8 }, primes, group, control));
        let usual = plan(Products::MAX_PRIMES);
        if fits(usual.cost, control) { usual } else { choose([usual, plan(2), plan(1)], control) }
    }

    pub fn new(cone: Cone, network: &Network, depths: Depths, primes: &Primes, group: usize, control: &Control) -> Self {
        let groups = primes.groups(group);
        let (mut sheets, core) = divide(cone, network, depths);
        let mut cost = Cost { work: 0.0, compile_work: 0.0, memory: 0.0, threads: 1 };
        let (mut each_thread, mut branches) = (0.0, 1.0);
        for sheet in &mut sheets {
            branches = 1.0;
            let mut sites = Vec::new();
            let mut charge = 0;
            let mut scratch = 0.0f64;
            let last_band = sheet.bands.len() - 1;
            for (place, band) in sheet.bands.iter_mut().enumerate() {
                sites.retain(|site| !band.pinned.contains(site));
                branches *= volume(&band.pinned);
                let usage = Usage { group, runs: branches * groups.len() as f64, thrift: 1.0 };
                let profile = Profile::new(&sites, charge, &band.gates);
                band.spans = if place < last_band {
                    profile.divide(usage)
                } else {
                    Vec::from_iter(profile.spans_from(0, usage).last())
                };
                band.peak = band.spans.iter().rev().skip(1).map(|span| profile.sizes[span.gates.end]).fold(0.0, f64::max);
                band.last = if place < last_band { profile.sizes[band.gates.len()] } else { 0.0 };
                scratch = scratch.max(band.peak);
                each_thread += band.last;
                // The profile is of the commonest charge; the others have fewer states.
                let thinning = (volume(&sites) / profile.sizes[0].max(1.0) / 2.0).powi(2);
                let pins = branches.log(3.0);
                let runs = branches / (1.0 + pins * 1.05 / thinning.max(1.0)).sqrt() * groups.concat().len() as f64 / group as f64;
                for span in &band.spans {
                    cost.work += span.work * runs;
                    cost.compile_work += span.compile_work();
                    cost.memory += span.kept_bytes() + span.passing_bytes() + 20.0 * span.columns * 2.0 * pins;
                }
                for gate in &band.gates {
                    gate.apply(&mut sites);
                    charge += gate.rule.charge();
                }
            }
            each_thread += scratch;
        }
        let [first, second] = &sheets;
        let pinned = first.bands.iter().flat_map(|band| &band.pinned);
        let arrows: Vec<Site> = pinned.chain(&first.columns).chain(&first.blocks).copied().collect();
        let censuses = [&arrows, &first.edge_of_core, &second.edge_of_core].map(|sites| Census::of(sites));
        let products: f64 = (-9..=9).map(|q| censuses[0].weigh(q) * censuses[1].weigh(1 - q) * censuses[2].weigh(q)).sum();
        cost.work += PRODUCT * products * groups.concat().len() as f64;
        cost.threads = control.threads.min((branches * groups.len() as f64) as usize);
        cost.memory += cost.threads as f64 * (2.0 * group as f64 * each_thread + 4e6);
        Slit { sheets, core, groups, cost }
    }
}

/// Sweeps both sheets in step, and notes where each arrow appears.
fn divide(cone: Cone, network: &Network, depths: Depths) -> ([Sheet; 2], Vec<Gate>) {
    // Diagonals are 2 apart. Sheet 0 holds both axes, if there are points on them, and then its
    // diagonals meet the slits one step before those of sheet 1.
    let even_sides = cone.size.even_sides() as i32;
    let lag = [0, if even_sides == 2 { 2 } else { 0 }];
    let edge_of_core = 2 * depths.core + 2 - even_sides;
    let edge_of_blocks = edge_of_core + 2 * depths.blocks;
    let mut frontiers = [0, 1].map(|sheet| Frontier::new(network, sheet));
    let mut advance = |diagonals: std::ops::Range<i32>| {
        let band = |sheet: usize| order::band(network, sheet, diagonals.start + lag[sheet]..diagonals.end + lag[sheet]);
        let gates = [0, 1].map(|sheet| frontiers[sheet].visit_all(&band(sheet)));
        (gates, frontiers[0].shared_edges(&frontiers[1]))
    };

    let corner = (cone.size.rows() + cone.size.columns()) as i32;
    let diagonals = (edge_of_blocks..=corner).step_by(2).collect::<Vec<_>>();
    let mut levels: Vec<_> = diagonals.into_iter().rev().map(|d| advance(d..d + 2)).collect();
    let outer = levels.last().map_or(0, |(_, arrows)| arrows.len());
    let (last_gates, arrows) = advance(edge_of_core..edge_of_blocks);
    // Whole diagonals are pinned, until few enough arrows are left.
    let counts = levels.iter().map(|(_, arrows)| arrows.len());
    let pins = counts.chain([outer]).find(|count| outer - count <= depths.columns).unwrap_or(outer);

    let mut last_gates = last_gates.into_iter();
    let sheets = [0, 1].map(|sheet| {
        let side = |pairs: &[[Site; 2]]| -> Vec<Site> { pairs.iter().map(|pair| pair[sheet]).collect() };
        let band = |pinned, gates| Band { pinned, gates, spans: Vec::new(), peak: 0.0, last: 0.0 };
        let mut bands = vec![band(Vec::new(), Vec::new())];
        let mut pinned: Vec<[Site; 2]> = Vec::new();
        for (gates, bare) in &mut levels {
            bands.last_mut().expect("there is a band").gates.append(&mut gates[sheet]);
            if (pinned.len() + 1..=pins).contains(&bare.len()) {
                let fresh: Vec<_> = bare.iter().filter(|pair| !pinned.contains(pair)).copied().collect();
                bands.push(band(side(&fresh), Vec::new()));
                pinned.extend(fresh);
            }
        }
        bands.push(band(Vec::new(), last_gates.next().unwrap_or_default()));
        let outer_arrows = levels.last().map_or(&[][..], |(_, bare)| bare);
        let (columns, blocks): (Vec<_>, Vec<_>) =
            arrows.iter().filter(|pair| !pinned.contains(pair)).partition(|pair| outer_arrows.contains(pair));
        let mut edge_of_core = Vec::new();
        bands.iter().flat_map(|band| &band.gates).for_each(|gate| gate.apply(&mut edge_of_core));
        edge_of_core.retain(|site| !side(&arrows).contains(site));
        Sheet { bands, columns: side(&columns), blocks: side(&blocks), edge_of_core }
    });

    let [first, second] = frontiers;
    let (mut frontier, mut core) = first.unite(second);
    for diagonal in (0..edge_of_core).rev() {
        for sheet in [0, 1] {
            core.extend(frontier.visit_all(&order::band(network, sheet, diagonal + lag[sheet]..diagonal + lag[sheet] + 1)));
        }
    }
    core.push(frontier.visit(network.apex()));
    (sheets, core)
}

impl Route for Slit {
    fn name(&self) -> &'static str {
        "slit cone"
    }

    fn cost(&self) -> Cost {
        self.cost
    }

    fn run(&self, set: InstructionSet, meter: &Meter) -> Result<Vec<(u16, u16)>> {
        run::run(self, set, meter)
    }
}
