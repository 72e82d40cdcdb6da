//! Sees, with a few shifts of a front, open cells that only a piece of one cell could cover.
//!
//! Before its start a front is full. Past its end it may be open, so no pocket is seen there.

use super::Move;
use crate::solve::base::{Bits, Line, Set, Words};

/// With more shapes than this, seeking a cell that none covers costs more than it saves.
const FEW_SHAPES: usize = 16;

pub struct Pockets {
    /// As those of the line, and how many they are. With none, no pocket is sought.
    steps: [usize; 4],
    directions: usize,
    /// Whether no piece has two cells.
    minds_pairs: bool,
    /// If the pieces have few shapes, the distances from each cell of each to the next.
    few_shapes: Option<Vec<Vec<u8>>>,
    /// Whether one word shows all that is worth seeing.
    is_narrow: bool,
}

/// The start of a front, which some of the pieces of one cell may not cover. A calendar's gap for
/// the day of the week is of no use for a pocket among the months.
#[derive(Clone, Copy)]
pub struct Horizon<const N: usize> {
    pub near: Set<N>,
    pub singles_beyond: usize,
}

impl Pockets {
    /// Sees those that pieces of this size or more cannot fill.
    pub fn smaller_than(size: usize, line: &Line) -> Self {
        // A set slides by less than a word.
        let can_see = size > 1 && line.steps.len() > 1 && line.steps.iter().all(|&step| step < 64);
        Pockets {
            steps: std::array::from_fn(|place| line.steps.get(place).copied().unwrap_or(0)),
            directions: if can_see { line.steps.len() } else { 0 },
            minds_pairs: size > 2,
            few_shapes: None,
            is_narrow: false,
        }
    }

    /// Sees those that no move of several cells can fill.
    pub(super) fn new(line: &Line, moves: &[Move]) -> Self {
        let shapes = Vec::from_iter(moves.iter().map(|it| &it.offsets).filter(|it| it.len() > 1));
        let plain =
            Pockets::smaller_than(shapes.iter().map(|it| it.len()).min().unwrap_or(1), line);
        let reach = shapes.iter().map(|it| it[it.len() - 1] as usize).max().unwrap_or(0);
        let are_few =
            shapes.len() <= FEW_SHAPES && plain.minds_pairs && plain.directions > 0 && reach < 128;
        let distances = |it: &&Vec<u32>| it.windows(2).map(|it| (it[1] - it[0]) as u8).collect();
        Pockets {
            few_shapes: are_few.then(|| shapes.iter().map(distances).collect()),
            is_narrow: reach.max(2 * line.stride) < 64,
            ..plain
        }
    }

    /// The number of open cells that are shut in alone, or with one other.
    #[inline(always)]
    pub fn shut_in<W: Words>(&self, full: &Bits<W>) -> usize {
        self.in_head(full).len()
    }

    /// Whether so many pieces of one cell could fill the pockets.
    #[inline(always)]
    pub fn can_fill<const N: usize>(
        &self,
        full: Set<N>,
        singles: usize,
        horizon: &Horizon<N>,
    ) -> bool {
        let pockets = self.in_head(&full);
        (pockets.len() <= singles)
            & (pockets.shared(&horizon.near.head()) as usize + horizon.singles_beyond <= singles)
    }

    /// Those in as much of a front as is worth a look.
    #[inline(always)]
    fn in_head<W: Words>(&self, full: &Bits<W>) -> Set<2> {
        let is_narrow = full.0.as_ref().len() == 1 || self.is_narrow;
        if is_narrow { self.cells(full.head::<1>()).head() } else { self.cells(full.head::<2>()) }
    }

    #[inline(always)]
    pub fn cells<const N: usize>(&self, full: Set<N>) -> Set<N> {
        if self.directions == 0 {
            return Set::EMPTY;
        }
        // The cells that have an open neighbour, and those that have two.
        let (open, mut one, mut two) = (!full, Set::EMPTY, Set::EMPTY);
        for (place, step) in self.steps.into_iter().enumerate() {
            if place < 2 || place < self.directions {
                let (before, after) = (open << step, !(full >> step));
                (one, two) =
                    (one | before | after, two | (before & after) | (one & (before | after)));
            }
        }
        let (ends, mut pairs) = (open - two, Set::EMPTY);
        for (place, step) in self.steps.into_iter().enumerate() {
            if self.minds_pairs && (place < 2 || place < self.directions) {
                let firsts = ends & ends >> step;
                pairs = pairs | firsts | firsts << step;
            }
        }
        (open - one) | pairs
    }

    /// The number of open cells that no piece of several cells can cover, or fewer. This is dearer.
    #[inline]
    pub fn stranded<W: Words>(&self, full: &Bits<W>) -> usize {
        match &self.few_shapes {
            None => 0,
            Some(shapes) if full.0.as_ref().len() == 1 || self.is_narrow => {
                stranded(shapes, full.head::<1>())
            }
            Some(shapes) => stranded(shapes, full.head::<2>()),
        }
    }
}

#[inline]
fn stranded<const N: usize>(shapes: &[Vec<u8>], full: Set<N>) -> usize {
    let mut covered = full;
    for distances in shapes {
        let backwards = || distances.iter().rev().map(|&distance| usize::from(distance));
        let fits = !backwards().fold(full, |blocked, distance| blocked >> distance | full);
        covered = covered | backwards().fold(fits, |cells, distance| cells << distance | fits);
    }
    (!covered).len()
}
