//! AVX2 and AVX-512: the same nine instructions at two widths.

use std::arch::x86_64::*;

use super::Vector;

/// The byte shuffle of `Vector::pair_up`, for one 128-bit part of a register.
const PAIRS: [u8; 16] = [0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15];

macro_rules! vector {
    ($name:ident, $register:ty, $shuffle:ident, $shift:ident, $($method:ident = $intrinsic:ident),*) => {
        #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(transparent)]
        pub(super) struct $name($register);

        impl Vector for $name {
            $(#[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: only `dispatch!` names this type, behind the check for its feature.
                $name(unsafe { $intrinsic(self.0, other.0) })
            })*

            #[inline(always)]
            fn pair_up(self) -> Self {
                let order = bytemuck::cast([PAIRS; size_of::<$register>() / 16]);
                // SAFETY: as above.
                $name(unsafe { $shuffle(self.0, order) })
            }

            #[inline(always)]
            fn upper_halves(self) -> Self {
                // SAFETY: as above.
                $name(unsafe { $shift::<16>(self.0) })
            }
        }
    };
}

vector!(
    Avx2,
    __m256i,
    _mm256_shuffle_epi8,
    _mm256_srai_epi32,
    add = _mm256_add_epi16,
    sub = _mm256_sub_epi16,
    min = _mm256_min_epu16,
    mul_low = _mm256_mullo_epi16,
    mul_high = _mm256_mulhi_epu16,
    mul_pairs = _mm256_madd_epi16,
    add_wide = _mm256_add_epi32
);

vector!(
    Avx512,
    __m512i,
    _mm512_shuffle_epi8,
    _mm512_srai_epi32,
    add = _mm512_add_epi16,
    sub = _mm512_sub_epi16,
    min = _mm512_min_epu16,
    mul_low = _mm512_mullo_epi16,
    mul_high = _mm512_mulhi_epu16,
    mul_pairs = _mm512_madd_epi16,
    add_wide = _mm512_add_epi32
);
