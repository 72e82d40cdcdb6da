//! Seeks one cover of a large board, by mending its worst spot again and again.
//!
//! A depth-first search can leave a flaw at one side of a wide board, and then try every way to
//! fill the other side before it turns back. Here a bare cell that hardly any placement could
//! cover is dealt with first. If none can, the pieces round it are lifted, and a short search
//! lays that patch again so that the cell is covered too. Each failure makes the next patch larger.
//! What was covered stays covered, and the work closes in from the edge of the board to its middle.

mod floor;
mod mending;

use super::{Cover, Finder, Placement, Receiver, Stock};
use crate::grid::flood;
use crate::search::explore::{Backtrack, explore};
use crate::search::{Budget, Flow, Halt, MILLISECOND};
use crate::solve::base::{Bits, Chance};
use floor::Floor;
use mending::Mending;

/// Past so many placements on one cell, or on all, each step is too slow or its tables too large.
const MOST_ON_A_CELL: usize = 1000;
const MOST_PLACEMENTS: usize = 1 << 23;
/// The cells by which a patch grows after each failure, and the size at which it starts again.
const GROWTH: usize = 6;
const LARGEST_PATCH: usize = 600;
/// The states that a search of a patch may enter, for each of its cells.
const STATES_PER_CELL: u64 = 6;
/// A cell with so many ways is in no danger, and waits its turn.
const ROOMY: u32 = 3;
/// After so many failures at one cell it starts afresh, and is then a little more patient.
const PATIENCE: usize = 30;

pub struct Patcher<'a> {
    floor: Floor<'a>,
    /// The open cells, those nearest to an edge of the board first.
    inwards: Vec<usize>,
    /// For each position, how often it has been the end of a search, less some forgetting.
    blame: Vec<u32>,
    /// The failures since it last covered more.
    failures: usize,
    patience: usize,
    chance: Chance,
}

impl<'a> Patcher<'a> {
    /// `None` if the cover has too many moves.
    pub fn new(cover: &'a Cover, stock: &Stock) -> Option<Self> {
        let on_a_cell: usize = cover.moves.iter().map(|laid| laid.offsets.len()).sum();
        (on_a_cell <= MOST_ON_A_CELL && cover.moves.len() * cover.length <= MOST_PLACEMENTS)
            .then_some(())?;
        Some(Patcher {
            floor: Floor::new(cover, stock.clone()),
            inwards: inwards(cover),
            blame: vec![0; cover.length],
            failures: 0,
            patience: PATIENCE,
            chance: Chance::new(0, 0),
        })
    }

    /// So many cells round one, or a few more. The patch is ragged, so that no two are the same.
    fn patch(&mut self, centre: usize, size: usize) -> Vec<usize> {
        let cover = self.floor.cover;
        let (mut seen, mut left, mut cells): (Bits, _, _) =
            (Bits::of([centre], cover.length), size - 1, Vec::new());
        let enters = |_, to| {
            let enters = left > 0 && !seen.contains(to) && self.chance.below(8) > 0;
            if enters {
                seen.insert(to);
                left -= 1;
            }
            enters
        };
        flood(centre, &mut cells, |at| beside(cover, at), enters);
        cells
    }

    /// Tries once to cover a bare cell, and all that is covered already.
    fn mend(&mut self, cell: usize, budget: &Budget) -> Flow<bool> {
        let size = 1 + GROWTH * self.failures % LARGEST_PATCH;
        let (patch, mut lifted) = (self.patch(cell, size), Vec::new());
        // A patch that takes in its bare cells is harder, but leaves no new flaw beside the old.
        let is_thorough = self.failures % 2 == 1;
        let is_owed = |&&at: &&usize| at == cell || (is_thorough && self.floor.owner(at).is_none());
        let mut owed = Vec::from_iter(patch.iter().filter(is_owed).copied());
        for at in patch {
            if let Some(placement) = self.floor.owner(at) {
                self.floor.lift(placement);
                owed.extend(self.floor.cover.cells(placement));
                lifted.push(placement);
            }
        }
        owed.iter().for_each(|&at| self.blame[at] /= 2);
        let steps = Mending::STEPS * (20 + STATES_PER_CELL * size as u64);
        lifted.sort_unstable();
        let mut mending =
            Mending::new(&mut self.floor, (owed, &lifted), &mut self.blame, &mut self.chance);
        let mut laid = None;
        let mut keep = |mending: &Mending| {
            laid = Some(mending.laid.clone());
            Err(Halt::Enough)
        };
        let ending = explore(&mut mending, None, &budget.part(steps), Some(&mut keep)).ending;
        laid.as_ref()
            .unwrap_or(&lifted)
            .iter()
            .for_each(|&placement| _ = self.floor.lay(placement));
        Halt::is_complete(ending)?;
        budget.spend(Mending::STEPS * (2 + 2 * lifted.len() as u64))?;
        Ok(laid.is_some())
    }
}

impl Finder for Patcher<'_> {
    fn turn(&mut self, budget: &Budget, found: Receiver) -> Flow<bool> {
        let end = budget.spent() + MILLISECOND;
        while budget.spent() < end {
            let bare = self.inwards.iter().copied().filter(|&at| self.floor.owner(at).is_none());
            budget.spend(self.inwards.len() as u64 / 8)?;
            let Some(tightest) = bare.min_by_key(|&at| self.floor.ways(at).min(ROOMY)) else {
                let cover: Vec<Placement> = self.floor.placements().collect();
                self.floor.clear();
                return found(&cover).map(|()| true);
            };
            self.failures = if self.mend(tightest, budget)? { 0 } else { self.failures + 1 };
            if self.failures > self.patience {
                self.floor.clear();
                (self.failures, self.patience) = (0, self.patience + self.patience / 4);
            }
        }
        Ok(true)
    }
}

fn beside(cover: &Cover, at: usize) -> impl Iterator<Item = usize> {
    let both = cover.steps.iter().flat_map(move |&step| [at + step, at.wrapping_sub(step)]);
    both.filter(|&near| cover.open.contains(near))
}

/// The open cells, the furthest from the middle of the board first.
fn inwards(cover: &Cover) -> Vec<usize> {
    let outwards = |from: usize| {
        let (mut seen, mut cells): (Bits, _) = (Bits::of([from], cover.length), Vec::new());
        let enters = |_, to| {
            let is_new = !seen.contains(to);
            seen.insert(to);
            is_new
        };
        flood(from, &mut cells, |at| beside(cover, at), enters);
        cells.extend(cover.open.iter().filter(|&at| !seen.contains(at)));
        cells
    };
    // The middle is the cell that comes soonest from all of some far ends.
    let (mut latest, mut end) = (vec![0; cover.length], cover.open.first());
    for _ in 0..4 {
        let Some(cells) = end.map(outwards) else { break };
        cells.iter().enumerate().for_each(|(rank, &at)| latest[at] = rank.max(latest[at]));
        let middle = cover.open.iter().min_by_key(|&at| latest[at]);
        end = middle.and_then(|middle| outwards(middle).pop());
    }
    let middle = cover.open.iter().min_by_key(|&at| latest[at]);
    middle.map(outwards).unwrap_or_default().into_iter().rev().collect()
}
