//! The tree of the pinned arrows, less the branches that the mirror drops.

use super::meeting::TOTAL_CHARGE;
use super::sheet::{Band, Sheet};
use crate::count::fast::engine::fold::{self, Side};
use crate::count::fast::engine::sites::{Census, Site, charges};

/// A part leaves this many pinned arrows open, which takes a second or two. On the largest boards
/// it leaves more, so that the parts number thousands and not millions. Work folders rely on both.
const OPEN_ARROWS: usize = 4;
const MAX_PART_ARROWS: usize = 8;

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
    pub fn forks(&self, band: usize, so_far: Side) -> impl Iterator<Item = (usize, Side)> {
        let sides = self.0[band].sides.iter();
        let sides = sides.map(move |&side| if so_far == Side::Both { side } else { so_far });
        sides.enumerate().filter(|(_, side)| *side != Side::Dropped)
    }

    pub fn is_leaf(&self, branch: &Branch) -> bool {
        branch.path.len() == self.0.len()
    }

    pub fn children(&self, Branch { path, side }: &Branch) -> Vec<Branch> {
        let child = |(fork, side)| Branch { path: [&path[..], &[fork]].concat(), side };
        self.forks(path.len(), *side).map(child).collect()
    }

    /// The branches into which a long count is divided: at least those of the first pinned band.
    pub fn parts(&self) -> Vec<Branch> {
        let all: usize = self.0.iter().map(|level| level.arrows).sum();
        let wanted = all.saturating_sub(OPEN_ARROWS).clamp(1, MAX_PART_ARROWS);
        let (mut parts, mut arrows) = (vec![Branch::root()], 0);
        for level in &self.0[1..] {
            if arrows < wanted {
                parts = parts.iter().flat_map(|part| self.children(part)).collect();
                arrows += level.arrows;
            }
        }
        parts
    }

    /// A measure of the work below a branch.
    pub fn weigh(&self, Branch { path, side }: &Branch) -> f64 {
        let charge: i32 = self.0.iter().zip(path).map(|(level, &fork)| level.charges[fork]).sum();
        let level = &self.0[path.len() - 1];
        let share = if *side == Side::Both { level.unfolded } else { 1.0 };
        level.below.weigh(TOTAL_CHARGE - charge) * share
    }
}
