//! Seeks a packing that the depth-first search would be slow to reach, by sweeping a beam.
//!
//! A depth-first search spends the easy pieces, or its empty cells, at the start, and never gets
//! back to mend that. The scout keeps only the best few states with each number of cells covered:
//! those with the least waste, the smoothest edge and the most awkward pieces laid. Each round is
//! wider, and has learnt from the last which pieces are awkward.

mod beam;
mod edge;
mod layer;
mod ration;

use super::tables;
use super::window::Long;
use crate::error::Result;
use crate::search::Control;
use crate::solve::pack::model::{Model, Placement};
use beam::Beam;

/// Takes a packing, and gives the most empty cells that another may have, if another is wanted.
pub type Finder<'f> = &'f mut dyn FnMut(&[Placement]) -> Option<usize>;

pub trait Scout: Send {
    /// Seeks packings with at most `waste` empty cells. Any packing that is better than those
    /// that it finds has at least as many as it returns.
    fn round(&mut self, waste: usize, found: Finder) -> Result<usize>;
    /// Whether another round is of use, and there is room for it.
    fn widen(&mut self) -> bool;
    /// The moves that it has tried.
    fn steps(&self) -> u64;
}

/// `None` if the compulsory pieces are too many, for the board or for its counters.
pub fn new<'a>(
    model: &'a Model,
    control: &'a Control,
    bytes: usize,
) -> Option<Box<dyn Scout + 'a>> {
    Some(match tables::span(model) + model.stride + 1 {
        span @ ..=64 => Box::new(Beam::<u64>::new(model, control, span, bytes)?),
        span @ 65..=128 => Box::new(Beam::<u128>::new(model, control, span, bytes)?),
        span => Box::new(Beam::<Long>::new(model, control, span, bytes)?),
    })
}
