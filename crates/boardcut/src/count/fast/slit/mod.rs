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
mod cpu;
#[cfg(feature = "gpu")]
mod gpu;
mod layers;
mod meeting;
mod sheet;

use std::cmp::Reverse;

use boardcut_kernel::Products;
use boardcut_kernel::sites::{Census, Site, volume};

use super::engine::fold;
use super::lattice::network::Network;
use super::lattice::squares::Chart;
use super::processor::Processor;
use super::route::{Brief, Cost, Route};
use crate::count::cone::Rectangle;
use crate::count::residues::ledger::{Ledger, Task};
use crate::error::Result;
use crate::search::Meter;
use branches::{Branch, Tree};
pub use layers::{Depths, part_arrows};
use layers::{Layers, TOTAL_CHARGE};
use sheet::Sheet;

/// The bytes of a thread's tiles, and of each entry of its sums.
const THREAD_BYTES: f64 = 3e6;
const SUM_BYTES: f64 = 64.0;
/// Threads make an array of so many bytes together, and do not each keep their own.
const SHARED_BYTES: f64 = 3e7;

/// Whether the sheets are big enough to have a core, and square enough to beat a strip.
pub fn suits(cone: Rectangle) -> bool {
    cone.size.short_side() >= 10 && cone.size.long_side() <= 2 * cone.size.short_side()
}

pub struct SlitRoute {
    layers: Layers,
    group: usize,
    tree: Tree,
    parts: Vec<Branch>,
    /// The first bands, whose arrays all threads share.
    shared: usize,
    cost: Cost,
}

impl SlitRoute {
    /// Its parts are the branches on so many of the outer arrows.
    pub fn best(cone: Rectangle, part_arrows: usize, brief: Brief) -> Box<Self> {
        let (network, side) = (Network::new(cone, Chart::TwoQuadrants), cone.size.short_side());
        let plan = |(core, blocks, columns), group: usize| {
            let depths = Depths { core, blocks, columns, part_arrows };
            Box::new(SlitRoute::new(
                cone,
                &network,
                depths,
                group.min(brief.primes.widest_group),
                brief,
            ))
        };
        let usual = Products::MAX_PRIMES;
        if brief.processor.is_cpu() {
            // With both axes on one sheet the passes are dearer, so a deeper core pays.
            let deep = (side >= 22 && cone.size.even_sides() == 2).then_some(((4, 2, 6), usual));
            let depths = if side < 16 { (2, 1, 6) } else { (3, 2, 6) };
            let choices = deep.into_iter().chain([usual, 2, 1].map(|group| (depths, group)));
            return brief.first_fit(choices.map(|(depths, group)| plan(depths, group)));
        }
        let deepest = Depths::DEEPEST_CORE.min(side as i32 / 2 - 3);
        let depths =
            (2..=deepest).flat_map(|core| [2, 4, 6, 8, 10, 12].map(|columns| (core, 0, columns)));
        let choices = depths.flat_map(|depths| [usual, 2].map(|group| plan(depths, group)));
        brief.choose(choices)
    }

    pub fn new(
        cone: Rectangle,
        network: &Network,
        depths: Depths,
        group: usize,
        brief: Brief,
    ) -> Self {
        let (processor, groups) = (brief.processor, brief.primes.groups(group));
        let mut layers = Layers::new(cone, network, depths);
        let costs =
            layers.sheets.each_mut().map(|sheet| sheet.schedule(processor, group, groups.len()));

        let Layers { sheets: [first, second], mirrored, .. } = &layers;
        let pinned = first.pinned();
        let stored = [&pinned[..], &first.columns].concat();
        let arrows = Census::of(&[&stored[..], &first.blocks].concat());
        let [left, right] = [first, second].map(|sheet| Census::of(&sheet.edge_of_core));
        let reach = second.edge_of_core.len() as i32;
        let tile = processor.prices().tile;
        let tiled = |side: f64| (side / tile).ceil() * tile;
        let entries = |q: i32| tiled(left.weigh(TOTAL_CHARGE - q)) * tiled(right.weigh(q));
        let primes = groups.concat().len();
        let share = |arrows: &[Site]| primes as f64 * fold::share(&fold::within(mirrored, arrows));
        let products =
            (-reach..=reach).map(|q| arrows.weigh(q) * entries(q)).sum::<f64>() * share(&stored);
        // Only the CPU's passes skip the columns that the mirror drops.
        let swept = share(if processor.is_cpu() { &stored } else { &pinned }) / group as f64;

        let sums: f64 = (-reach..=reach).map(entries).sum();
        let threads = brief.threads.min((volume(&pinned) * groups.len() as f64) as usize);
        let large = costs[0].arrays.iter().take_while(|[kept, _]| *kept >= SHARED_BYTES).count();
        let shared = if threads > 1 { large.min(first.shareable_bands()) } else { 0 };
        let arrays = |bands: std::ops::Range<usize>| {
            let each = || costs.iter().flat_map(|cost| &cost.arrays[bands.clone()]);
            each().map(|[kept, _]| kept).sum::<f64>()
                + 2.0 * each().map(|[_, within]| *within).fold(0.0, f64::max)
        };
        let each_thread = arrays(shared..first.bands.len())
            + costs[0].passing
            + costs[1].passing
            + THREAD_BYTES
            + SUM_BYTES * sums;
        let memory = costs[0].programs
            + costs[1].programs
            + arrays(0..shared)
            + threads as f64 * each_thread;
        // A GPU's product reads each sheet through one binding.
        let met =
            |sheet: &Sheet| Census::of(&[&sheet.edge_of_core[..], &sheet.columns].concat()).peak();
        let is_bound = processor.holds_whole(met(first).max(met(second)), group);
        let cost = Cost {
            work: products * processor.prices().product + (costs[0].work + costs[1].work) * swept,
            compile_work: costs[0].compile_work + costs[1].compile_work,
            products,
            memory: if is_bound { memory } else { f64::INFINITY },
            threads,
            primes,
        };
        let tree = Tree::new(first, mirrored);
        SlitRoute { parts: tree.parts(depths.part_arrows), layers, group, tree, shared, cost }
    }

    /// As if the first bands were large.
    #[cfg(test)]
    pub fn share_bands(&mut self, bands: usize) {
        self.shared = bands.min(self.layers.sheets[0].shareable_bands());
    }

    /// The ledger's tasks. Neighbours with the same primes share the arrays of their first bands.
    fn agenda<'a>(&self, ledger: &Ledger<'a>) -> Vec<(Task<'a>, Branch)> {
        let mut tasks = ledger.tasks(self.group);
        // The groups of a share take turns by outer branch, so that units are soon whole.
        let outer = |task: &Task| self.parts[task.part].path.get(1);
        tasks.sort_by_key(|task| {
            (Reverse(task.leading_prime), outer(task), Reverse(task.primes), task.part)
        });
        tasks.iter().map(|&task| (task, self.parts[task.part].clone())).collect()
    }

    /// The work that the meter hears of, for a share of all branches and so many primes.
    fn work(&self, share: f64, primes: usize) -> f64 {
        self.cost.work * share * primes as f64 / self.cost.primes as f64
    }
}

impl Route for SlitRoute {
    fn describe(&self) -> String {
        format!("slit cone, of {:.1e} multiplications", self.cost.products)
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

    fn run(&self, ledger: &Ledger, processor: &Processor, meter: &Meter) -> Result<()> {
        match processor {
            Processor::Cpu(set) => cpu::run(self, ledger, *set, meter),
            #[cfg(feature = "gpu")]
            Processor::Gpu(device) => gpu::run(self, ledger, device, meter),
        }
    }
}
