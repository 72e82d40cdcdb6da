//! Plain arrays, which the compiler turns into SSE2, NEON or WebAssembly vectors as it can.

use std::array::from_fn;

use bytemuck::cast;

use super::{Piece, Vector};

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub(super) struct Portable([u16; 8]);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, lane: impl Fn(u16, u16) -> u16) -> Self {
        Portable(from_fn(|k| lane(self.0[k], other.0[k])))
    }

    #[inline(always)]
    fn wide(self) -> [i32; 4] {
        cast(self)
    }
}

impl Vector for Portable {
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, u16::wrapping_add)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(other, u16::wrapping_sub)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.zip(other, u16::min)
    }

    #[inline(always)]
    fn mul_low(self, other: Self) -> Self {
        self.zip(other, u16::wrapping_mul)
    }

    #[inline(always)]
    fn mul_high(self, other: Self) -> Self {
        self.zip(other, |a, b| ((u32::from(a) * u32::from(b)) >> 16) as u16)
    }

    #[inline(always)]
    fn pair_up(self) -> Self {
        Portable(from_fn(|k| self.0[k / 2 + k % 2 * 4]))
    }

    #[inline(always)]
    fn add_products(self, left: Self, right: Self) -> Self {
        let product = |k: usize| i32::from(left.0[k] as i16) * i32::from(right.0[k] as i16);
        let pairs: [i32; 4] = from_fn(|k| product(2 * k).wrapping_add(product(2 * k + 1)));
        self.add_wide(cast(pairs))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    fn interleave_low(self, other: Self) -> Self {
        cast([self, other].map(|vector| cast::<_, [u64; 2]>(vector)[0]))
    }

    #[inline(always)]
    fn interleave_high(self, other: Self) -> Self {
        cast([self, other].map(|vector| cast::<_, [u64; 2]>(vector)[1]))
    }

    #[inline(always)]
    fn spread(piece: &Piece) -> Self {
        Portable(*piece)
    }

    #[inline(always)]
    fn add_wide(self, other: Self) -> Self {
        cast::<[i32; 4], _>(from_fn(|k| self.wide()[k].wrapping_add(other.wide()[k])))
    }

    #[inline(always)]
    fn upper_halves(self) -> Self {
        cast(self.wide().map(|lane| lane >> 16))
    }
}
