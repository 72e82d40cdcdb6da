//! Seeks a packing that the depth-first search would be slow to reach, by sweeping a beam.
//!
//! A depth-first search spends the easy pieces, or its empty cells, at the start, and never gets
//! back to mend that. The scout keeps only the best few states with each number of cells covered:
//! those with the least waste, the smoothest edge and the most awkward pieces laid. Each round is
//! wider, and has learnt from the last which pieces are awkward.

mod beam;
mod edge;
mod layer;

use super::{Cover, Finder, Placement, Receiver, Stock};
use crate::search::{Budget, Flow};
use beam::Beam;

/// Takes a cover, and gives the most empty cells that another may have, if another is wanted.
pub type Appraiser<'f> = &'f mut dyn FnMut(&[Placement]) -> Flow<Option<usize>>;

pub trait Scout: Send {
    /// Seeks covers with at most `waste` empty cells. Any cover that is better than those that it
    /// finds has at least as many as it returns.
    fn round(&mut self, waste: usize, budget: &Budget, found: Appraiser) -> Flow<usize>;
    /// Whether another round is of use, and there is room for it.
    fn widen(&mut self) -> bool;
}

/// `None` if the compulsory pieces are too many for its counters.
pub fn new<'a>(cover: &'a Cover, stock: &Stock, bytes: usize) -> Option<Box<dyn Scout + 'a>> {
    stock.rations.iter().all(|it| it.shift.is_some() || it.copies.least == 0).then_some(())?;
    Some(match cover.span() + cover.steps.last().unwrap_or(&0) + 1 {
        span @ ..=64 => Box::new(Beam::<[u64; 1]>::new(cover, stock, span, bytes)),
        span @ 65..=128 => Box::new(Beam::<[u64; 2]>::new(cover, stock, span, bytes)),
        span => Box::new(Beam::<Vec<u64>>::new(cover, stock, span, bytes)),
    })
}

impl Finder for Box<dyn Scout + '_> {
    fn turn(&mut self, budget: &Budget, found: Receiver) -> Flow<bool> {
        self.round(usize::MAX, budget, &mut |cover| found(cover).map(|()| Some(usize::MAX)))?;
        Ok(self.widen())
    }
}
