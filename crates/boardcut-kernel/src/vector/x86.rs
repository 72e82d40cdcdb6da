//! AVX2 and AVX-512: the same instructions at two widths.

use std::arch::x86_64::*;

use super::{Piece, Vector};

/// The byte shuffle of `Vector::pair_up`, for one 128-bit part of a register.
const PAIRS: [u8; 16] = [0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15];

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Avx2(__m256i);

/// `VNNI` multiplies and adds in one instruction.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct Avx512<const VNNI: bool>(__m512i);

/// Each method is an expression in intrinsics.
macro_rules! methods {
    ($($method:ident($($parameter:tt)*) = $body:expr;)*) => {
        $(#[inline(always)]
        fn $method($($parameter)*) -> Self {
            // SAFETY: only `dispatch!` names this type, behind the check for its features.
            Self(unsafe { $body })
        })*
    };
}

impl Vector for Avx2 {
    methods! {
        add(self, other: Self) = _mm256_add_epi16(self.0, other.0);
        sub(self, other: Self) = _mm256_sub_epi16(self.0, other.0);
        min(self, other: Self) = _mm256_min_epu16(self.0, other.0);
        mul_low(self, other: Self) = _mm256_mullo_epi16(self.0, other.0);
        mul_high(self, other: Self) = _mm256_mulhi_epu16(self.0, other.0);
        pair_up(self) = _mm256_shuffle_epi8(self.0, bytemuck::cast([PAIRS; 2]));
        add_products(self, left: Self, right: Self) =
            _mm256_add_epi32(self.0, _mm256_madd_epi16(left.0, right.0));
        and(self, other: Self) = _mm256_and_si256(self.0, other.0);
        add_wide(self, other: Self) = _mm256_add_epi32(self.0, other.0);
        upper_halves(self) = _mm256_srai_epi32::<16>(self.0);
        interleave_low(self, other: Self) = _mm256_unpacklo_epi64(
            _mm256_permute4x64_epi64::<0b11_01_10_00>(self.0),
            _mm256_permute4x64_epi64::<0b11_01_10_00>(other.0),
        );
        interleave_high(self, other: Self) = _mm256_unpackhi_epi64(
            _mm256_permute4x64_epi64::<0b11_01_10_00>(self.0),
            _mm256_permute4x64_epi64::<0b11_01_10_00>(other.0),
        );
        spread(piece: &Piece) = _mm256_broadcastsi128_si256(bytemuck::cast(*piece));
    }
}

impl<const VNNI: bool> Vector for Avx512<VNNI> {
    methods! {
        add(self, other: Self) = _mm512_add_epi16(self.0, other.0);
        sub(self, other: Self) = _mm512_sub_epi16(self.0, other.0);
        min(self, other: Self) = _mm512_min_epu16(self.0, other.0);
        mul_low(self, other: Self) = _mm512_mullo_epi16(self.0, other.0);
        mul_high(self, other: Self) = _mm512_mulhi_epu16(self.0, other.0);
        pair_up(self) = _mm512_shuffle_epi8(self.0, bytemuck::cast([PAIRS; 4]));
        add_products(self, left: Self, right: Self) = match VNNI {
            // No sum saturates. The compiler would split the plain instruction in two.
            true => _mm512_dpwssds_epi32(self.0, left.0, right.0),
            false => _mm512_add_epi32(self.0, _mm512_madd_epi16(left.0, right.0)),
        };
        and(self, other: Self) = _mm512_and_si512(self.0, other.0);
        add_wide(self, other: Self) = _mm512_add_epi32(self.0, other.0);
        upper_halves(self) = _mm512_srai_epi32::<16>(self.0);
        interleave_low(self, other: Self) =
            _mm512_permutex2var_epi64(self.0, _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11), other.0);
        interleave_high(self, other: Self) =
            _mm512_permutex2var_epi64(self.0, _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15), other.0);
        spread(piece: &Piece) = _mm512_broadcast_i32x4(bytemuck::cast(*piece));
    }
}
