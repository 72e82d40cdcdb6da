//! The matrix product, blocked for the registers.
//!
//! A piece is 128 bits of a row. Each piece of a left row is spread over a whole vector, and meets
//! a vector that holds the same piece of several right rows.

use bytemuck::{cast_slice, cast_slice_mut};

use super::{Vector, prefetch, reduce, vectors};
use crate::moduli::Moduli;
use crate::{LANES, Row};

/// The bytes of a piece.
pub(crate) const PIECE: usize = 16;
const PIECES: usize = size_of::<Row>() / PIECE;
/// The most blocks in a batch, whose left rows then stay in the first cache.
pub(crate) const BLOCKS: usize = 20;
/// The vectors across a patch.
const ACROSS: usize = 2;

/// The rows and columns of the patch of sums that is kept in registers. Only the widest vectors
/// come with 32 of those.
pub(super) const fn patch<V>() -> [usize; 2] {
    [if size_of::<V>() == 64 { 6 } else { 3 }, ACROSS * size_of::<V>() / PIECE]
}

pub(super) type Piece = [u16; PIECE / 2];

/// One side of a batch of outer products: blocks of `length` rows each.
pub(crate) struct Factor<'a> {
    pub tile: &'a [Row],
    pub rows: &'a [u32],
    pub length: usize,
    /// For each block, a factor of 0, 1 or 2 for each lane. Empty if all are 1.
    pub weights: &'a [Row],
}

impl Factor<'_> {
    /// A row of a block, as signed residues within p/2 of zero. Eight of their products fit in 32
    /// bits, with 16 bits' worth to spare.
    #[inline(always)]
    fn pack<V: Vector>(&self, block: usize, index: usize, [prime, half]: [V; 2]) -> Row {
        let mut packed = Row::ZERO;
        if index < self.length {
            let place = block * self.length + index;
            if let Some(&ahead) = self.rows.get(place + patch::<V>()[0]) {
                let first = ahead as usize * LANES;
                prefetch::<u16>(cast_slice(self.tile), first);
                prefetch::<u16>(cast_slice(self.tile), first + LANES / 2);
            }
            let row = &self.tile[self.rows[place] as usize];
            let weights = self.weights.get(block).map(vectors::<V>);
            for (k, packed) in cast_slice_mut(&mut packed.0).iter_mut().enumerate() {
                let value = vectors::<V>(row)[k];
                let value = match weights {
                    Some(weights) => reduce(value.mul_low(weights[k]), prime),
                    None => value,
                };
                *packed = reduce(value.add(half), prime).sub(half).pair_up();
            }
        }
        packed
    }
}

/// `sums` holds one patch after another: the lower halves of its sums, then the upper.
#[inline(always)]
pub(super) fn multiply<V: Vector>(
    moduli: &Moduli,
    left: &Factor,
    right: &Factor,
    packed: &mut [Row],
    sums: &mut [Row],
) {
    match patch::<V>()[0] {
        6 => multiply_in_patches::<V, 6>(moduli, left, right, packed, sums),
        _ => multiply_in_patches::<V, 3>(moduli, left, right, packed, sums),
    }
}

#[inline(always)]
fn multiply_in_patches<V: Vector, const DOWN: usize>(
    moduli: &Moduli,
    left: &Factor,
    right: &Factor,
    packed: &mut [Row],
    sums: &mut [Row],
) {
    let halves = Row(moduli.primes.0.map(|prime| prime / 2));
    let constants = [vectors::<V>(&moduli.primes)[0], vectors::<V>(&halves)[0]];
    let (blocks, width) = (left.rows.len() / left.length, patch::<V>()[1]);
    let (strip, panels) = packed.split_at_mut(blocks * DOWN);
    let strip = strip.as_chunks_mut::<DOWN>().0;
    let panels = &mut panels[..blocks * right.length.next_multiple_of(width)];

    for (panel, rows) in panels.chunks_exact_mut(blocks * width).enumerate() {
        for (block, rows) in rows.chunks_exact_mut(width).enumerate() {
            let pieces: &mut [Piece] = cast_slice_mut(rows);
            for place in 0..width {
                let row = right.pack(block, panel * width + place, constants);
                for (step, piece) in row.0.as_chunks().0.iter().enumerate() {
                    pieces[step * width + place] = *piece;
                }
            }
        }
    }

    let is_half_empty = |weights: &Row| weights.0[LANES / 2..] == [0; LANES / 2];
    let stride = 1 + usize::from(right.weights.iter().all(is_half_empty));
    let sums = cast_slice_mut::<_, V>(sums).as_chunks_mut().0.as_chunks_mut().0;
    let mut patches = sums.as_chunks_mut().0.iter_mut();
    for top in (0..left.length).step_by(DOWN) {
        for (block, rows) in strip.iter_mut().enumerate() {
            for (place, row) in rows.iter_mut().enumerate() {
                *row = left.pack(block, top + place, constants);
            }
        }
        for (rows, sums) in panels.chunks_exact(blocks * width).zip(&mut patches) {
            let next = cast_slice::<_, u8>(sums.as_flattened().as_flattened());
            (next.len()..2 * next.len()).step_by(64).for_each(|line| prefetch(next, line));
            let mut patch = *sums;
            let panel = cast_slice::<_, V>(rows).as_chunks().0.as_chunks().0;
            add_to_patch(strip, panel, stride, &mut patch);
            *sums = patch;
        }
    }
}

/// Takes half a row at a time. A stride of 2 leaves out the second halves.
#[inline(always)]
fn add_to_patch<V: Vector, const DOWN: usize>(
    left: &[[Row; DOWN]],
    right: &[[[V; ACROSS]; PIECES / 2]],
    stride: usize,
    [lower, upper]: &mut [[[V; ACROSS]; DOWN]; 2],
) {
    let low_bits = V::spread(&bytemuck::cast([0xffff_u32; PIECE / 4]));
    for (half, steps) in right.iter().enumerate().step_by(stride) {
        let rows = &left[half / 2];
        for (step, across) in steps.iter().enumerate() {
            for (row, sums) in rows.iter().zip(lower.iter_mut()) {
                let piece = V::spread(&row.0.as_chunks().0[half % 2 * PIECES / 2 + step]);
                for (sum, &other) in sums.iter_mut().zip(across) {
                    *sum = sum.add_products(piece, other);
                }
            }
        }
        for (lower, upper) in lower.as_flattened_mut().iter_mut().zip(upper.as_flattened_mut()) {
            *upper = upper.add_wide(lower.upper_halves());
            *lower = lower.and(low_bits);
        }
    }
}
