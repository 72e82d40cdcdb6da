//! Seeks cuts by chance, where a board is too large to be searched in order.
//!
//! A random tree through a region often has a branch that carries just a whole number of shares.
//! That branch and the rest are both connected, so each can be cut up in the same way. A region that
//! will not come apart is joined to a neighbour, and tried again.

use super::Partition;
use crate::search::{Budget, Flow};
use crate::solve::base::{Cell, Chance, renumbered};

/// The trees that a region gets before it is joined to a neighbour.
const TRIES: usize = 12;
const STEPS_PER_CELL: u64 = 8;

pub struct Forester<'a> {
    partition: &'a Partition<'a>,
    /// The region of each cell. Each region hangs together, and carries some whole shares.
    regions: Vec<usize>,
    /// For each region, how many pieces it is to make. Those that are not in use make none.
    pieces: Vec<usize>,
    failures: usize,
    chance: Chance,
}

impl<'a> Forester<'a> {
    pub fn new(partition: &'a Partition) -> Self {
        let (regions, pieces, failures) = Default::default();
        Forester { partition, regions, pieces, failures, chance: Chance::new(0, 0) }
    }

    /// Works for about so many steps, and hands on each cut that it finishes.
    pub fn seek(
        &mut self,
        steps: u64,
        budget: &Budget,
        found: &mut dyn FnMut(&[u32]) -> Flow,
    ) -> Flow {
        let Partition { site, pieces, .. } = self.partition;
        let cost = STEPS_PER_CELL * site.area() as u64;
        for _ in 0..steps.div_ceil(cost) {
            budget.spend(cost)?;
            if self.regions.is_empty() && self.begin().is_none() {
                self.regions.clear();
                break;
            }
            if let Some(region) = self.pieces.iter().position(|&pieces| pieces > 1) {
                self.failures = if self.divide(region).is_some() { 0 } else { self.failures + 1 };
                if self.failures > TRIES {
                    self.join(region);
                }
            } else if let Some(cell) = (0..site.area()).find(|&cell| self.lacks_cut(cell)) {
                self.join(self.regions[cell]);
            } else {
                let cut = std::mem::take(&mut self.regions).into_iter().map(|it| it as u32);
                found(&renumbered(cut, site.area().max(*pieces)))?;
            }
        }
        Ok(())
    }

    /// Makes a region of each part of the board. `None` if those do not carry whole shares.
    fn begin(&mut self) -> Option<()> {
        let Partition { site, weights, pieces, .. } = self.partition;
        self.regions = site.parts(|a, b| !self.partition.is_cut(a, b));
        self.pieces = vec![0; site.area()];
        let mut cells = Vec::from_iter(0..site.area());
        cells.sort_by_key(|&cell| self.regions[cell]);
        for part in cells.chunk_by(|&a, &b| self.regions[a] == self.regions[b]) {
            self.pieces[part[0]] = self.shares_in(&weights.sum(part.iter().copied()))?;
        }
        (self.pieces.iter().sum::<usize>() == *pieces).then_some(())
    }

    /// How many pieces these weights are for, if that is a whole number.
    fn shares_in(&self, sums: &[u32]) -> Option<usize> {
        let pairs = || sums.iter().zip(&self.partition.weights.shares);
        let pieces = pairs().find_map(|(sum, share)| sum.checked_div(share.most))?;
        (pieces > 0 && pairs().all(|(&sum, share)| sum == pieces * share.most))
            .then_some(pieces as usize)
    }

    /// Whether a given cut beside a cell lies within its region.
    fn lacks_cut(&self, cell: Cell) -> bool {
        let mut near = self.partition.site.neighbours[cell].iter();
        near.any(|&near| {
            self.regions[near] == self.regions[cell] && self.partition.is_cut(cell, near)
        })
    }

    /// Each cell of a region after its parent, whose place comes with it. The root is its own.
    fn tree(&mut self, region: usize) -> Option<Vec<(Cell, usize)>> {
        let (partition, mut is_open) =
            (self.partition, Vec::from_iter(self.regions.iter().map(|&it| it == region)));
        let root =
            self.chance.among(&Vec::from_iter((0..is_open.len()).filter(|&it| is_open[it])))?;
        let (mut tree, mut buds) = (Vec::new(), vec![(root, 0)]);
        while !buds.is_empty() {
            let (cell, parent) = buds.swap_remove(self.chance.below(buds.len()));
            if std::mem::take(&mut is_open[cell]) {
                let near = partition.site.neighbours[cell].iter();
                let open = near.filter(|&&near| is_open[near] && !partition.is_cut(cell, near));
                buds.extend(open.map(|&near| (near, tree.len())));
                tree.push((cell, parent));
            }
        }
        Some(tree)
    }

    /// Makes a new region of one branch of a random tree, if any will do.
    fn divide(&mut self, region: usize) -> Option<()> {
        let (tree, weights) = (self.tree(region)?, &self.partition.weights);
        let kinds = weights.shares.len();
        let mut sums = vec![0; kinds * tree.len()];
        for (place, &(cell, parent)) in tree.iter().enumerate().skip(1).rev() {
            weights.on(cell).iter().for_each(|load| sums[kinds * place + load.kind] += load.amount);
            (0..kinds).for_each(|kind| sums[kinds * parent + kind] += sums[kinds * place + kind]);
        }
        let branches = sums.chunks(kinds).enumerate().skip(1);
        let branches = branches.filter_map(|(place, sums)| Some((place, self.shares_in(sums)?)));
        let all = self.pieces[region];
        let (start, pieces) =
            branches.filter(|it| it.1 < all).min_by_key(|it| all.abs_diff(2 * it.1))?;
        let fresh = self.pieces.iter().position(|&pieces| pieces == 0)?;
        (self.pieces[fresh], self.pieces[region]) = (pieces, all - pieces);
        for (place, &(cell, parent)) in tree.iter().enumerate().skip(start) {
            if place == start || self.regions[tree[parent].0] == fresh {
                self.regions[cell] = fresh;
            }
        }
        Some(())
    }

    /// Joins a region to one that it touches, if there is one. If not, it starts afresh.
    fn join(&mut self, region: usize) {
        let (partition, regions) = (self.partition, &mut self.regions);
        let own = (0..regions.len()).filter(|&cell| regions[cell] == region);
        let sides = own
            .flat_map(|cell| partition.site.neighbours[cell].iter().map(move |&near| (cell, near)));
        let others =
            sides.filter(|&(cell, near)| regions[near] != region && !partition.is_cut(cell, near));
        self.failures = 0;
        let Some(other) = self.chance.among(&Vec::from_iter(others.map(|it| regions[it.1]))) else {
            return regions.clear();
        };
        regions.iter_mut().filter(|it| **it == other).for_each(|it| *it = region);
        self.pieces[region] += std::mem::take(&mut self.pieces[other]);
    }
}
