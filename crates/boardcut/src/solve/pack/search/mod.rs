//! Covers the first open cell in every way, again and again.
//!
//! `window` holds the board as bits and `tables` finds the moves that fit it. The top of the tree
//! is cut into branches for the threads, and each is searched by `batch` or by `walk`.
//!
//! Three other methods suit particular jobs: `sweep` counts on a narrow board, `skyline` packs
//! rectangles, and `scout` seeks a first packing or a dense one.

mod batch;
mod memo;
pub mod scout;
mod skyline;
mod sweep;
mod tables;
mod walk;
mod window;

use num_bigint::BigUint;

use super::group::Opening;
use super::model::{Model, Placement};
use super::stock::Stock;
use crate::error::Result;
use crate::search::{Control, Meter, parallel};
use batch::Plan;
use memo::{Memo, Tally};
pub use scout::Scout;
pub use skyline::Skyline;
pub use sweep::Sweep;
use tables::{Front, Tables};
use window::{Long, Window};

/// The most memory for remembered states.
const MEMO_BYTES: u64 = 1 << 30;
/// The branches for each thread, and the most pieces laid to get them.
const BRANCHES: usize = 48;
const BRANCH_DEPTH: usize = 12;

/// Takes the number of an opening, and the placements of a packing in any order.
pub type Sink<'s> = &'s (dyn Fn(usize, &[Placement]) -> Result<()> + Sync);

pub trait Searcher {
    fn list(&self, sink: Sink) -> Result<()>;
}

struct Search<'a, W> {
    model: &'a Model<'a>,
    stock: &'a Stock,
    openings: &'a [Opening],
    control: &'a Control<'a>,
    tables: Tables<W>,
    memo: Option<Memo<W>>,
}

#[derive(Clone)]
struct Branch<W> {
    opening: usize,
    /// `None` if the board is full.
    front: Option<Front<W>>,
    stock: Stock,
    path: Vec<Placement>,
}

/// Whether so many pieces repeat that the search will often reach one state in several ways.
pub fn is_repetitive(model: &Model, stock: &Stock) -> bool {
    let repeats =
        model.kinds.iter().enumerate().map(|(number, kind)| match stock.copies(number).most {
            0 | 1 => 0,
            most => most * kind.size,
        });
    stock.has_code && 3 * repeats.sum::<usize>() >= model.area
}

pub fn memo_bytes(control: &Control) -> usize {
    (control.memory / 2).min(MEMO_BYTES) as usize
}

pub fn new<'a>(
    model: &'a Model,
    stock: &'a Stock,
    openings: &'a [Opening],
    control: &'a Control,
) -> Box<dyn Searcher + 'a> {
    match tables::span(model) {
        ..=64 => Box::new(Search::<u64>::new(model, stock, openings, control)),
        65..=128 => Box::new(Search::<u128>::new(model, stock, openings, control)),
        _ => Box::new(Search::<Long>::new(model, stock, openings, control)),
    }
}

/// The packings, or as many as were met before it was stopped.
pub fn count(model: &Model, stock: &Stock, control: &Control) -> (BigUint, Result<()>) {
    fn by<W: Window>(model: &Model, stock: &Stock, control: &Control) -> (BigUint, Result<()>) {
        let openings = Opening::whole();
        let search = Search::<W>::new(model, stock, &openings, control);
        search.run(|branch, tally| search.walk(branch, None, tally))
    }
    match tables::span(model) {
        ..=64 => by::<u64>(model, stock, control),
        65..=128 => by::<u128>(model, stock, control),
        _ => by::<Long>(model, stock, control),
    }
}

impl<'a, W: Window> Search<'a, W> {
    fn new(
        model: &'a Model,
        stock: &'a Stock,
        openings: &'a [Opening],
        control: &'a Control,
    ) -> Self {
        // A state does not say where the opening lies.
        let remembers = openings.len() == 1 && is_repetitive(model, stock);
        let memo = remembers.then(|| Memo::new(memo_bytes(control), tables::span(model)));
        Search {
            model,
            stock,
            openings,
            control,
            tables: Tables::new(model, tables::span(model)),
            memo,
        }
    }

    fn walls(&self, opening: usize) -> Vec<u64> {
        self.tables.walls(self.model, self.openings[opening].placement)
    }

    fn root(&self, opening: usize) -> Branch<W> {
        let (mut stock, path) =
            (self.stock.clone(), Vec::from_iter(self.openings[opening].placement));
        for &placement in &path {
            stock.take(self.model.kind_of(placement));
        }
        Branch { opening, front: self.tables.start(&self.walls(opening)), stock, path }
    }

    fn children(&self, branch: Branch<W>) -> Vec<Branch<W>> {
        let Some(front) = &branch.front else { return vec![branch] };
        let (walls, mut children) = (self.walls(branch.opening), Vec::new());
        for group in 0..self.tables.groups {
            let moves = self.tables.fitting(front, group) & branch.stock.moves[group];
            for number in tables::bits(group, moves) {
                let mut child = branch.clone();
                child.front = self.tables.after(front, number, &walls);
                child.path.push((front.position, number as u32));
                if child.stock.take(self.model.moves[number].kind)
                    && child.front.as_ref().is_none_or(|front| !self.tables.has_pocket(front))
                {
                    children.push(child);
                }
            }
        }
        children
    }

    /// Searches each branch in the order of the tree, and totals what `search` counts.
    fn run(
        &self,
        search: impl Fn(Branch<W>, &mut Tally) -> Result<()> + Sync,
    ) -> (BigUint, Result<()>) {
        let wanted = BRANCHES * self.control.threads;
        let (mut branches, mut roots) = (Vec::new(), 0..self.openings.len());
        if roots.len() < wanted {
            branches.extend(roots.by_ref().map(|opening| self.root(opening)));
            for _ in 0..BRANCH_DEPTH {
                if branches.len() < wanted && self.control.check().is_ok() {
                    branches =
                        branches.into_iter().flat_map(|branch| self.children(branch)).collect();
                }
            }
        }
        let count = branches.len() + roots.len();
        let meter = Meter::new(self.control, count as f64);
        let mut tallies = vec![Tally::default(); self.control.threads.min(count).max(1)];
        let branches = branches.into_iter().chain(roots.map(|opening| self.root(opening)));
        let ending = parallel::for_each(&mut tallies, branches, |tally, branch| {
            self.control.check()?;
            search(branch, tally)?;
            meter.advance(1.0)
        });
        (tallies.into_iter().map(Tally::total).sum(), ending)
    }
}

impl<W: Window> Searcher for Search<'_, W> {
    fn list(&self, sink: Sink) -> Result<()> {
        match Plan::new(self.model, self.stock, &self.tables.shapes) {
            Some(plan) => self.run(|branch, _| self.batches(branch, &plan, sink)).1,
            None => self.run(|branch, tally| self.walk(branch, Some(sink), tally)).1,
        }
    }
}
