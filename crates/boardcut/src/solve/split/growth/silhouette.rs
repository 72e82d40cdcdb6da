//! The start of a piece along the line, after each turn, kept up to date as the piece grows.
//!
//! Each operation is the same for all turns, so that the processor does several at once.

use std::array::from_fn;

use crate::solve::base::{Bits, Set};

/// The most turns of any grid.
pub const TURNS: usize = 12;

/// A number for each turn.
pub type Turned = [i64; TURNS];

#[derive(Clone, Copy)]
pub struct Silhouette {
    /// The position of the piece's first cell. Only differences between positions mean anything.
    pub firsts: Turned,
    /// Its cells among the 64 positions from there on, and among the next 64.
    words: [[u64; TURNS]; 2],
}

#[inline(always)]
fn shifted_up(word: u64, by: i64) -> u64 {
    if (by as u64) < 64 { word << by } else { 0 }
}

#[inline(always)]
fn shifted_down(word: u64, by: i64) -> u64 {
    if (by as u64) < 64 { word >> by } else { 0 }
}

impl Silhouette {
    /// With no cell yet, but ready for this one.
    pub fn before(cell: Turned) -> Self {
        Silhouette { firsts: cell, words: [[0; TURNS]; 2] }
    }

    #[inline(always)]
    pub fn with(&self, cell: &Turned) -> Self {
        let mut grown = *self;
        for (turn, &cell) in cell.iter().enumerate() {
            let first = self.firsts[turn].min(cell);
            let (by, at) = (self.firsts[turn] - first, cell - first);
            let (low, high) = (self.words[0][turn], self.words[1][turn]);
            let carried = shifted_down(low, 64 - by) | shifted_up(low, by - 64);
            grown.firsts[turn] = first;
            grown.words[0][turn] = shifted_up(low, by) | shifted_up(1, at);
            grown.words[1][turn] = shifted_up(high, by) | carried | shifted_up(1, at - 64);
        }
        grown
    }

    #[inline(always)]
    pub fn head(&self, turn: usize) -> Set<2> {
        Bits(from_fn(|word| self.words[word][turn]))
    }

    /// A bit for each turn whose head has no cell in `full`.
    #[inline(always)]
    pub fn fitting(&self, Bits([low, high]): Set<2>) -> u64 {
        let fits = |turn: usize| self.words[0][turn] & low | self.words[1][turn] & high == 0;
        (0..TURNS).fold(0, |all, turn| all | u64::from(fits(turn)) << turn)
    }
}
