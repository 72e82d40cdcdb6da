//! The stretch of the line that a piece laid at the first open cell could reach, as bits.
//!
//! All cells before it are full, so it is the whole state of the board, however long that is.

use crate::solve::base::{Bits, Words};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Front<W> {
    /// Bit `i` is set if the position `i` places on is full, or is no cell.
    pub full: Bits<W>,
    pub position: u32,
}

/// The positions that are not to be covered, on a line of some length.
#[derive(Clone, Copy)]
pub struct Walls<'a> {
    /// With enough past the end for any front.
    pub bits: &'a Bits,
    pub length: usize,
}

impl Walls<'_> {
    /// `None` if there is nothing to cover.
    pub fn start<W: Words>(self, span: usize) -> Option<Front<W>> {
        self.slide(self.bits.window(0, span), 0)
    }

    /// Slides on to the next open cell, if there is one.
    #[inline(always)]
    pub fn slide<W: Words>(self, mut full: Bits<W>, mut position: u32) -> Option<Front<W>> {
        loop {
            let by = (!full.word_at(0) | 1 << 63).trailing_zeros();
            position += by;
            let walls = self.bits.window(position as usize, 64 * full.0.as_ref().len());
            full = full.slid(by as usize).with(&walls);
            if !full.contains(0) {
                return Some(Front { full, position });
            } else if position as usize >= self.length {
                return None;
            }
        }
    }
}
