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

mod branches;
mod meeting;
mod run;
mod sheet;

use boardcut_kernel::{InstructionSet, Products};

use super::engine::sites::{Census, Site, volume};
use super::engine::{Gate, fold};
use super::lattice::frontier::Frontier;
use super::lattice::network::{Chart, Network};
use super::lattice::order;
use super::{Cost, Route, choose, fits};
use crate::Control;
use crate::control::Meter;
use crate::count::Cone;
use crate::count::residues::ledger::Ledger;
use crate::count::residues::primes::Primes;
use crate::error::Result;
use branches::{Branch, Tree};
use meeting::TOTAL_CHARGE;
use sheet::{Band, Sheet};

/// The cycles for one product of residues.
const PRODUCT: f64 = 0.25;

/// The bytes of a thread's tiles and sums.
const THREAD_BYTES: f64 = 3e6;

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

pub struct Slit {
    sheets: [Sheet; 2],
    core: Vec<Gate>,
    /// The sites of sheet 0 that the diagonal mirror swaps, if the board is a square.
    mirrored: Vec<[Site; 2]>,
    group: usize,
    tree: Tree,
    parts: Vec<Branch>,
    cost: Cost,
}

impl Slit {
    pub fn best(cone: Cone, primes: &Primes, control: &Control) -> Box<Self> {
        let network = Network::new(cone, Chart::TwoQuadrants);
        let (core, blocks) = match cone.size.short_side() {
            ..=15 => (2, 1),
            _ => (3, 2),
        };
        let plan = |group| {
            Box::new(Slit::new(
                cone,
                &network,
                Depths { core, blocks, columns: 6 },
                primes,
                group,
                control,
            ))
        };
        let usual = plan(Products::MAX_PRIMES.min(primes.widest_group));
        if fits(usual.cost, control) { usual } else { choose([usual, plan(2), plan(1)], control) }
    }

    /// Makes each of the outer branches a part.
    pub fn divided(mut self: Box<Self>) -> Box<Self> {
        self.parts = self.tree.parts();
        self
    }

    pub fn new(
        cone: Cone,
        network: &Network,
        depths: Depths,
        primes: &Primes,
        group: usize,
        control: &Control,
    ) -> Self {
        let groups = primes.groups(group);
        let (mut sheets, core, mirrored) = divide(cone, network, depths);
        let costs = sheets.each_mut().map(|sheet| sheet.schedule(group, groups.len()));

        let [first, second] = &sheets;
        let pinned: Vec<Site> = first.bands.iter().flat_map(|band| band.pinned.clone()).collect();
        let stored = [&pinned[..], &first.columns].concat();
        let arrows = Census::of(&[&stored[..], &first.blocks].concat());
        let [left, right] = [first, second].map(|sheet| Census::of(&sheet.edge_of_core));
        let reach = second.edge_of_core.len() as i32;
        let products = (-reach..=reach)
            .map(|q| arrows.weigh(q) * left.weigh(TOTAL_CHARGE - q) * right.weigh(q));
        let per_prime =
            PRODUCT * products.sum::<f64>() + (costs[0].work + costs[1].work) / group as f64;

        let threads = control.threads.min((volume(&pinned) * groups.len() as f64) as usize);
        let each_thread = costs[0].each_thread + costs[1].each_thread + THREAD_BYTES;
        let cost = Cost {
            work: per_prime
                * groups.concat().len() as f64
                * fold::share(&fold::within(&mirrored, &stored)),
            compile_work: costs[0].compile_work + costs[1].compile_work,
            memory: costs[0].shared + costs[1].shared + threads as f64 * each_thread,
            threads,
            primes: groups.concat().len(),
        };
        let tree = Tree::new(first, &mirrored);
        Slit { sheets, core, mirrored, group, tree, parts: vec![Branch::root()], cost }
    }
}

/// Sweeps both sheets in step, and notes where each arrow appears.
fn divide(
    cone: Cone,
    network: &Network,
    depths: Depths,
) -> ([Sheet; 2], Vec<Gate>, Vec<[Site; 2]>) {
    // Diagonals are 2 apart. Sheet 0 holds both axes, if there are points on them, and then its
    // diagonals meet the slits one step before those of sheet 1.
    let even_sides = cone.size.even_sides() as i32;
    let lag = [0, if even_sides == 2 { 2 } else { 0 }];
    let edge_of_core = 2 * depths.core + 2 - even_sides;
    let edge_of_blocks = edge_of_core + 2 * depths.blocks;
    let mut frontiers = [0, 1].map(|sheet| Frontier::new(network, sheet));
    let mut advance = |diagonals: std::ops::Range<i32>| {
        let band = |sheet: usize| {
            order::band(network, sheet, diagonals.start + lag[sheet]..diagonals.end + lag[sheet])
        };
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
        let side =
            |pairs: &[[Site; 2]]| -> Vec<Site> { pairs.iter().map(|pair| pair[sheet]).collect() };
        let band = |pinned, gates| Band { pinned, gates, spans: Vec::new() };
        let mut bands = vec![band(Vec::new(), Vec::new())];
        let mut pinned: Vec<[Site; 2]> = Vec::new();
        for (gates, bare) in &mut levels {
            bands.last_mut().expect("there is a band").gates.append(&mut gates[sheet]);
            if (pinned.len() + 1..=pins).contains(&bare.len()) {
                let fresh: Vec<_> =
                    bare.iter().filter(|pair| !pinned.contains(pair)).copied().collect();
                bands.push(band(side(&fresh), Vec::new()));
                pinned.extend(fresh);
            }
        }
        bands.push(band(Vec::new(), last_gates.next().unwrap_or_default()));
        let outer_arrows = levels.last().map_or(&[][..], |(_, bare)| bare);
        let (columns, blocks): (Vec<_>, Vec<_>) = arrows
            .iter()
            .filter(|pair| !pinned.contains(pair))
            .partition(|pair| outer_arrows.contains(pair));
        let mut edge_of_core = Vec::new();
        bands.iter().flat_map(|band| &band.gates).for_each(|gate| gate.apply(&mut edge_of_core));
        edge_of_core.retain(|site| !side(&arrows).contains(site));
        Sheet { bands, columns: side(&columns), blocks: side(&blocks), edge_of_core }
    });

    let [first, second] = frontiers;
    let mirrored = if cone.size.is_square() { first.mirrored_sites() } else { Vec::new() };
    let (mut frontier, mut core) = first.unite(second);
    for diagonal in (0..edge_of_core).rev() {
        for sheet in [0, 1] {
            core.extend(frontier.visit_all(&order::band(
                network,
                sheet,
                diagonal + lag[sheet]..diagonal + lag[sheet] + 1,
            )));
        }
    }
    core.push(frontier.visit(network.apex()));
    (sheets, core, mirrored)
}

impl Route for Slit {
    fn describe(&self) -> String {
        "slit cone".into()
    }

    fn cost(&self) -> Cost {
        self.cost
    }

    fn group(&self) -> usize {
        self.group
    }

    fn parts(&self) -> Vec<f64> {
        self.parts.iter().map(|part| self.tree.weigh(part)).collect()
    }

    fn run(&self, ledger: &Ledger, set: InstructionSet, meter: &Meter) -> Result<()> {
        run::run(self, ledger, set, meter)
    }
}
