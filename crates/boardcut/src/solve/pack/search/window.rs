//! The stretch of the board that a piece laid at the first open cell could reach, as bits.
//!
//! All cells before it are full, so it is the whole state of the board, however long that is.

use std::hash::Hash;

/// Bit `i` is set if the cell `i` places on is full, or is no cell.
pub trait Window: Clone + Eq + Hash + Send + Sync {
    /// With these bits set, and room for `span`.
    fn new(bits: &[u32], span: usize) -> Self;
    fn with(&self, other: &Self) -> Self;
    /// The 64 bits from here on, with zeros past the end.
    fn bits(&self, from: u32) -> u64;
    /// Moved on by less than 64.
    fn shifted(&self, by: u32) -> Self;
    /// With the walls that it shows when it starts at `position`.
    fn walled(self, walls: &[u64], position: usize) -> Self;
    /// Whether an open cell is shut in alone or, if `pairs`, with one other. Two strides must
    /// be fewer than the bits of the window, and than 128.
    fn has_pocket(&self, stride: u32, pairs: bool) -> bool;
    /// The open cells that can be covered by none of these shapes, or fewer.
    fn stranded(&self, shapes: &[Vec<u32>]) -> u32;
    /// The number of bits that both have set.
    fn shared(&self, other: &Self) -> u32;
}

#[inline]
fn word_at(words: &[u64], position: usize) -> u64 {
    let pair = &words[position / 64..position / 64 + 2];
    ((u128::from(pair[1]) << 64 | u128::from(pair[0])) >> (position % 64)) as u64
}

macro_rules! short_window {
    ($word:ty) => {
        impl Window for $word {
            fn new(bits: &[u32], _: usize) -> Self {
                bits.iter().map(|bit| 1 << bit).sum()
            }

            #[inline]
            fn with(&self, other: &Self) -> Self {
                self | other
            }

            #[inline]
            fn bits(&self, from: u32) -> u64 {
                (self >> from) as u64
            }

            #[inline]
            fn shifted(&self, by: u32) -> Self {
                self >> by
            }

            #[inline]
            fn walled(self, walls: &[u64], position: usize) -> Self {
                let wall = |low: u32| Self::from(word_at(walls, position + low as usize)) << low;
                (0..Self::BITS / 64).fold(self, |window, word| window | wall(64 * word))
            }

            #[inline]
            fn has_pocket(&self, stride: u32, pairs: bool) -> bool {
                // Past its end the window may be open, and before its start it is full.
                let (full, open) = (*self, !*self);
                let (left, above) = (!(open << 1), !(open << stride));
                let level = open & above & full >> stride;
                let upright = open & left & full >> 1;
                let twos = (level & level >> 1 & left & full >> 2)
                    | (upright & upright >> stride & above & full >> (2 * stride));
                (level & upright) | (twos & Self::from(pairs).wrapping_neg()) != 0
            }

            fn stranded(&self, shapes: &[Vec<u32>]) -> u32 {
                let mut covered = *self;
                for shape in shapes {
                    let fits = !shape.iter().fold(0, |blocked, offset| blocked | self >> offset);
                    covered =
                        shape.iter().fold(covered, |covered, offset| covered | fits << offset);
                }
                covered.count_zeros()
            }

            #[inline]
            fn shared(&self, other: &Self) -> u32 {
                (self & other).count_ones()
            }
        }
    };
}

short_window!(u64);
short_window!(u128);

/// For wide boards and tall pieces. It has at least two words.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Long(Box<[u64]>);

impl Window for Long {
    fn new(bits: &[u32], span: usize) -> Self {
        let mut words = vec![0; span.div_ceil(64).max(2)];
        bits.iter().for_each(|&bit| words[bit as usize / 64] |= 1 << (bit % 64));
        Long(words.into())
    }

    fn with(&self, other: &Self) -> Self {
        Long(self.0.iter().zip(&other.0).map(|(own, other)| own | other).collect())
    }

    fn bits(&self, from: u32) -> u64 {
        let word = |place: u32| self.0.get(place as usize).copied().unwrap_or(0);
        word_at(&[word(from / 64), word(from / 64 + 1)], from as usize % 64)
    }

    fn shifted(&self, by: u32) -> Self {
        Long((0..self.0.len() as u32).map(|place| self.bits(64 * place + by)).collect())
    }

    fn walled(mut self, walls: &[u64], position: usize) -> Self {
        self.0
            .iter_mut()
            .enumerate()
            .for_each(|(place, word)| *word |= word_at(walls, position + 64 * place));
        self
    }

    fn has_pocket(&self, stride: u32, pairs: bool) -> bool {
        (u128::from(self.0[1]) << 64 | u128::from(self.0[0])).has_pocket(stride, pairs)
    }

    fn stranded(&self, _: &[Vec<u32>]) -> u32 {
        0
    }

    fn shared(&self, other: &Self) -> u32 {
        self.0.iter().zip(&other.0).map(|(own, other)| (own & other).count_ones()).sum()
    }
}
