//! Copies between whole columns of an array and the rows of a tile, a square of elements at a time.

use bytemuck::{bytes_of, cast_slice, cast_slice_mut, pod_read_unaligned};

use super::{Vector, prefetch, vectors};
use crate::Row;

/// The primes in an element of 64 bits, which is the usual group.
pub(crate) const TRANSPOSED_GROUP: usize = 4;
/// The elements of the widest vector. The rows must be a multiple of this.
pub(crate) const SQUARE: usize = 8;
/// How many residues ahead to ask for. There are too many columns for the hardware to follow.
const LOOKAHEAD: usize = 128;

const fn side<V>() -> usize {
    size_of::<V>() / size_of::<u64>()
}

/// Transposes the first vectors, as many as one has elements, by perfect shuffles.
#[inline(always)]
fn transpose<V: Vector>(mut square: [V; SQUARE]) -> [V; SQUARE] {
    let half = side::<V>() / 2;
    for _ in 0..side::<V>().ilog2() {
        let old = square;
        for k in 0..half {
            square[2 * k] = old[k].interleave_low(old[half + k]);
            square[2 * k + 1] = old[k].interleave_high(old[half + k]);
        }
    }
    square
}

/// Lanes past the last column are zero, up to the end of their vector.
#[inline(always)]
pub(super) fn columns_to_rows<V: Vector>(columns: &[&[u16]], tile: &mut [Row]) {
    for (stripe, rows) in tile.chunks_exact_mut(side::<V>()).enumerate() {
        let first = stripe * side::<V>() * TRANSPOSED_GROUP;
        for (vector, columns) in columns.chunks(side::<V>()).enumerate() {
            let mut square = [V::zeroed(); SQUARE];
            for (place, elements) in square.iter_mut().enumerate().take(side::<V>()) {
                if let Some(column) = columns.get(place) {
                    prefetch(column, first + LOOKAHEAD);
                    *elements =
                        pod_read_unaligned(cast_slice(&column[first..][..size_of::<V>() / 2]));
                }
            }
            for (row, elements) in rows.iter_mut().zip(transpose(square)) {
                cast_slice_mut(std::slice::from_mut(row))[vector] = elements;
            }
        }
    }
}

#[inline(always)]
pub(super) fn rows_to_columns<V: Vector>(tile: &[Row], rows: &[u32], columns: &mut [&mut [u16]]) {
    for (stripe, rows) in rows.chunks_exact(side::<V>()).enumerate() {
        let first = stripe * side::<V>() * TRANSPOSED_GROUP;
        for (vector, columns) in columns.chunks_mut(side::<V>()).enumerate() {
            let mut square = [V::zeroed(); SQUARE];
            for (elements, &row) in square.iter_mut().zip(rows) {
                *elements = vectors(&tile[row as usize])[vector];
            }
            for (place, elements) in transpose(square).iter().enumerate().take(side::<V>()) {
                if let Some(column) = columns.get_mut(place) {
                    prefetch(column, first + LOOKAHEAD);
                    let run = &mut column[first..][..size_of::<V>() / 2];
                    cast_slice_mut(run).copy_from_slice(bytes_of(elements));
                }
            }
        }
    }
}
