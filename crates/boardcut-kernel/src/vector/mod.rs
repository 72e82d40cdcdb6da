//! The only `unsafe` code that touches memory. It has two reasons.
//!
//! 1. Vector instructions may run only on a processor that has them. An [`InstructionSet`] can be
//!    had only by detection, so holding one is the proof.
//! 2. The loop over a program skips bounds checks. A `Program` knows its highest row, and the loop
//!    checks that once.

mod multiply;
mod portable;
mod run;
mod transpose;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::Row;
use crate::moduli::Moduli;
use crate::program::Program;
use multiply::Piece;
pub(crate) use multiply::{BLOCKS, Factor, PIECE};
pub(crate) use transpose::{SQUARE, TRANSPOSED_GROUP};

/// A register of 16-bit lanes, which some methods view as 32-bit lanes.
///
/// Implementations are private, and are used only behind the check of an [`InstructionSet`].
trait Vector: bytemuck::Pod {
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn mul_low(self, other: Self) -> Self;
    fn mul_high(self, other: Self) -> Self;
    /// Orders each eight lanes 0, 4, 1, 5, 2, 6, 3, 7, so that neighbours share a prime.
    fn pair_up(self) -> Self;
    /// Multiplies signed lanes, and adds each two neighbours to a 32-bit lane.
    fn add_products(self, left: Self, right: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn add_wide(self, other: Self) -> Self;
    /// The signed upper half of each 32-bit lane.
    fn upper_halves(self) -> Self;
    /// The 64-bit lanes of the lower halves of two vectors, in turn; and of the upper halves.
    fn interleave_low(self, other: Self) -> Self;
    fn interleave_high(self, other: Self) -> Self;
    /// Copies of one piece.
    fn spread(piece: &Piece) -> Self;
}

#[inline(always)]
fn vectors<V: Vector>(row: &Row) -> &[V] {
    bytemuck::cast_slice(std::slice::from_ref(row))
}

/// From below 2p to below p: the difference wraps round to a large number when `value < p`.
#[inline(always)]
fn reduce<V: Vector>(value: V, prime: V) -> V {
    value.min(value.sub(prime))
}

/// A kind of vector instructions that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InstructionSet(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx512Vnni,
}

impl Program {
    /// Runs the program in place. Every residue must be below its prime, and stays so.
    ///
    /// # Panics
    /// If the tile is too short.
    pub fn run(&self, set: InstructionSet, moduli: &Moduli, tile: &mut [Row]) {
        run(set, self, moduli, tile);
    }
}

impl InstructionSet {
    /// Every set that this processor has, the slowest first.
    pub fn available() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        let avx512 = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw");
        let kinds = [
            (Kind::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (Kind::Avx2, is_x86_feature_detected!("avx2")),
            #[cfg(target_arch = "x86_64")]
            (Kind::Avx512, avx512),
            #[cfg(target_arch = "x86_64")]
            (Kind::Avx512Vnni, avx512 && is_x86_feature_detected!("avx512vnni")),
        ];
        kinds.into_iter().filter_map(|(kind, here)| here.then_some(InstructionSet(kind))).collect()
    }

    /// The fastest set that this processor has.
    pub fn best() -> Self {
        Self::available().pop().unwrap_or(InstructionSet(Kind::Portable))
    }

    /// Its usual name.
    pub fn name(self) -> &'static str {
        match self.0 {
            Kind::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => "AVX2",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 => "AVX-512",
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512Vnni => "AVX-512 VNNI",
        }
    }

    /// The height and width of the patches of a matrix product.
    pub(crate) fn patch(self) -> [usize; 2] {
        match self.0 {
            Kind::Portable => multiply::patch::<portable::Portable>(),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => multiply::patch::<x86::Avx2>(),
            #[cfg(target_arch = "x86_64")]
            Kind::Avx512 | Kind::Avx512Vnni => multiply::patch::<x86::Avx512<false>>(),
        }
    }
}

/// Runs `work` with the instructions that count, find and shift bits in one step, if the processor
/// has them. Only code that is inlined into `work` gains, so mark it `#[inline(always)]`.
#[inline]
pub fn with_bit_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn quickly<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            // SAFETY: The features were detected just above.
            return unsafe { quickly(work) };
        }
    }
    work()
}

/// Defines a function that runs its namesake in a module, compiled for each instruction set.
macro_rules! dispatch {
    ($module:ident::$name:ident($($argument:ident: $type:ty),*)) => {
        pub(crate) fn $name(set: InstructionSet, $($argument: $type),*) {
            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx2")]
            fn avx2($($argument: $type),*) {
                $module::$name::<x86::Avx2>($($argument),*)
            }
            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx512f,avx512bw")]
            fn avx512($($argument: $type),*) {
                $module::$name::<x86::Avx512<false>>($($argument),*)
            }
            #[cfg(target_arch = "x86_64")]
            #[target_feature(enable = "avx512f,avx512bw,avx512vnni")]
            fn avx512_vnni($($argument: $type),*) {
                $module::$name::<x86::Avx512<true>>($($argument),*)
            }
            match set.0 {
                Kind::Portable => $module::$name::<portable::Portable>($($argument),*),
                // SAFETY: `InstructionSet::available` detected the feature.
                #[cfg(target_arch = "x86_64")]
                Kind::Avx2 => unsafe { avx2($($argument),*) },
                // SAFETY: `InstructionSet::available` detected the features.
                #[cfg(target_arch = "x86_64")]
                Kind::Avx512 => unsafe { avx512($($argument),*) },
                // SAFETY: `InstructionSet::available` detected the features.
                #[cfg(target_arch = "x86_64")]
                Kind::Avx512Vnni => unsafe { avx512_vnni($($argument),*) },
            }
        }
    };
}

dispatch!(run::run(program: &Program, moduli: &Moduli, tile: &mut [Row]));
dispatch!(multiply::multiply(moduli: &Moduli, left: &Factor, right: &Factor, packed: &mut [Row], sums: &mut [Row]));
dispatch!(transpose::columns_to_rows(columns: &[&[u16]], tile: &mut [Row]));
dispatch!(transpose::rows_to_columns(tile: &[Row], rows: &[u32], columns: &mut [&mut [u16]]));

/// Hints that `values[index]` will soon be read. Any index is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(values: &[T], index: usize) {
    let address = values.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch never faults.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    let _ = address;
}
