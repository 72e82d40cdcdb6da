//! The tree of the pinned arrows, less the branches that the mirror drops.

use boardcut_kernel::sites::{Census, IN, Kind, OUT, Site, UNUSED, charges, digits};

use super::layers::TOTAL_CHARGE;
use super::sheet::{Band, Sheet};
use crate::count::fast::engine::fold::{self, Side};
use crate::error::Result;

/// A state of the pinned arrows in each of the first bands.
#[derive(Clone)]
pub struct Branch {
    pub path: Vec<usize>,
    pub side: Side,
}

impl Branch {
    /// The first band has no pinned arrows.
    pub fn root() -> Self {
        Branch { path: vec![0], side: Side::Both }
    }
}

/// One who takes the arrays of both sheets down the tree.
pub trait Climber {
    /// Takes a sheet through a band, with its pinned arrows in these states.
    fn enter(&mut self, band: usize, sheet: usize, pins: &[usize]) -> Result<()>;
    /// Adds up the products at a leaf, which is this share of all the work.
    fn meet(&mut self, side: Side, share: f64) -> Result<()>;
}

/// The primes, and the branch taken into each band, for which a climber's arrays are up to date.
#[derive(Default)]
pub struct Trail(Vec<u16>, Vec<usize>);

struct Level {
    arrows: usize,
    /// Of each state of the band's pinned arrows.
    sides: Vec<Side>,
    charges: Vec<i32>,
    /// The states of sheet 0 that lie below a branch into this band, and the share not dropped.
    below: Census,
    unfolded: f64,
}

/// A level for each band but the last, where the sheets meet.
pub struct Tree(Vec<Level>);

impl Tree {
    pub fn new(sheet: &Sheet, mirrored: &[[Site; 2]]) -> Self {
        let level = |(place, Band { pinned, .. }): (usize, &Band)| {
            let later = sheet.bands[place + 1..].iter().flat_map(|band| &band.pinned);
            let open: Vec<Site> = later.chain(&sheet.columns).copied().collect();
            Level {
                arrows: pinned.len(),
                sides: fold::sides(pinned, &fold::within(mirrored, pinned)),
                charges: charges(pinned),
                below: Census::of(&[&open[..], &sheet.blocks, &sheet.edge_of_core].concat()),
                unfolded: fold::share(&fold::within(mirrored, &open)),
            }
        };
        Tree(sheet.bands[..sheet.bands.len() - 1].iter().enumerate().map(level).collect())
    }

    /// The states of a band's arrows that are not dropped, after a branch on the given side.
    fn forks(&self, band: usize, so_far: Side) -> impl Iterator<Item = (usize, Side)> {
        let sides = self.0[band].sides.iter();
        let sides = sides.map(move |&side| so_far.or(side));
        sides.enumerate().filter(|(_, side)| *side != Side::Dropped)
    }

    pub fn is_leaf(&self, branch: &Branch) -> bool {
        branch.path.len() == self.0.len()
    }

    pub fn children(&self, Branch { path, side }: &Branch) -> Vec<Branch> {
        let child = |(fork, side)| Branch { path: [&path[..], &[fork]].concat(), side };
        self.forks(path.len(), *side).map(child).collect()
    }

    /// The branches on the first bands, as many as hold the `wanted` arrows.
    pub fn parts(&self, wanted: usize) -> Vec<Branch> {
        let (mut parts, mut arrows) = (vec![Branch::root()], 0);
        for level in &self.0[1..] {
            if arrows < wanted {
                parts = parts.iter().flat_map(|part| self.children(part)).collect();
                arrows += level.arrows;
            }
        }
        parts
    }

    /// Takes a climber along a path, from where that leaves its trail.
    pub fn follow(
        &self,
        climber: &mut impl Climber,
        trail: &mut Trail,
        primes: &[u16],
        path: &[usize],
    ) -> Result<()> {
        let Trail(old_primes, old_path) = std::mem::take(trail);
        let same =
            old_path.iter().zip(path).take_while(|(old, new)| primes == old_primes && old == new);
        for (band, &fork) in path.iter().enumerate().skip(same.count()) {
            self.enter(climber, band, fork)?;
        }
        *trail = Trail(primes.to_vec(), path.to_vec());
        Ok(())
    }

    /// Visits every leaf below the branch where a climber is, depth first.
    pub fn explore(&self, climber: &mut impl Climber, branch: &Branch) -> Result<()> {
        if self.is_leaf(branch) {
            let images = f64::from(branch.side.weight());
            let (level, all) = (&self.0[self.0.len() - 1], self.0[0].below.weigh(TOTAL_CHARGE));
            let states = level.below.weigh(TOTAL_CHARGE - self.charge(branch));
            return climber.meet(branch.side, images * states / all);
        }
        self.children(branch).iter().try_for_each(|child| {
            self.enter(climber, branch.path.len(), child.path[branch.path.len()])?;
            self.explore(climber, child)
        })
    }

    fn enter(&self, climber: &mut impl Climber, band: usize, fork: usize) -> Result<()> {
        let pins = digits(&vec![Kind::Edge; self.0[band].arrows], fork);
        climber.enter(band, 0, &pins)?;
        // What leaves one sheet enters the other.
        climber.enter(band, 1, &Vec::from_iter(pins.iter().map(|&pin| [UNUSED, OUT, IN][pin])))
    }

    fn charge(&self, branch: &Branch) -> i32 {
        self.0.iter().zip(&branch.path).map(|(level, &fork)| level.charges[fork]).sum()
    }

    /// A measure of the work below a branch.
    pub fn weigh(&self, branch: &Branch) -> f64 {
        let level = &self.0[branch.path.len() - 1];
        let share = if branch.side == Side::Both { level.unfolded } else { 1.0 };
        level.below.weigh(TOTAL_CHARGE - self.charge(branch)) * share
    }
}
