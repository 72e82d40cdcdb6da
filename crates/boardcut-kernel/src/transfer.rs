//! Copies between a big array and a tile. An element of the array is one residue for each prime.

use crate::vector::{self, InstructionSet, SQUARE, TRANSPOSED_GROUP};
use crate::{LANES, Row};

/// Calls `$function::<P>` with the size of the group as a constant, so that an element is one move.
macro_rules! with_group {
    ($group:expr, $function:ident $arguments:tt) => {
        match $group {
            1 => $function::<1> $arguments,
            2 => $function::<2> $arguments,
            4 => $function::<4> $arguments,
            8 => $function::<8> $arguments,
            16 => $function::<16> $arguments,
            32 => $function::<32> $arguments,
            64 => $function::<64> $arguments,
            other => panic!("{other} primes do not divide a row"),
        }
    };
}

/// Sets column `first + c` of `tile[r]` to element `starts[c] + offsets[r]` of `source`. Later
/// columns may be set to zero. The offsets must rise.
///
/// # Panics
/// If an element is out of bounds, or the columns do not fit in a row.
pub fn gather(
    set: InstructionSet,
    group: usize,
    source: &[u16],
    starts: &[usize],
    offsets: &[usize],
    tile: &mut [Row],
    first: usize,
) {
    assert!((first + starts.len()) * group <= LANES);
    let is_whole = offsets.last().is_some_and(|last| last + 1 == offsets.len());
    let mut done = 0;
    if group == TRANSPOSED_GROUP && first == 0 && is_whole {
        done = offsets.len() / SQUARE * SQUARE;
        let mut columns = [source; LANES / TRANSPOSED_GROUP];
        columns
            .iter_mut()
            .zip(starts)
            .for_each(|(column, start)| *column = &source[start * group..]);
        vector::columns_to_rows(set, &columns[..starts.len()], &mut tile[..done]);
    }
    let (offsets, tile) = (&offsets[done..], &mut tile[done..offsets.len()]);
    with_group!(group, gather_elements(source, starts, offsets, tile, first));
}

/// Sets element `k` of `columns[c]` to column `c` of `tile[rows[k]]`.
///
/// # Panics
/// If a row is out of bounds, a column is too short, or the columns do not fit in a row.
pub fn scatter(
    set: InstructionSet,
    group: usize,
    tile: &[Row],
    rows: &[u32],
    columns: &mut [&mut [u16]],
) {
    assert!(columns.len() * group <= LANES);
    let done = rows.len() / SQUARE * SQUARE;
    match group {
        TRANSPOSED_GROUP => vector::rows_to_columns(set, tile, &rows[..done], columns),
        _ => with_group!(group, scatter_elements(tile, rows, columns)),
    }
    for (number, &row) in rows.iter().enumerate().skip(done) {
        for (column, element) in columns.iter_mut().zip(tile[row as usize].0.chunks(group)) {
            column[number * group..][..group].copy_from_slice(element);
        }
    }
}

/// How many rows ahead to ask for: strided reads get no help from the hardware's prefetcher.
const LOOKAHEAD: usize = 12;
/// The residues in a cache line.
const LINE: usize = 32;

fn gather_elements<const P: usize>(
    source: &[u16],
    starts: &[usize],
    offsets: &[usize],
    tile: &mut [Row],
    first: usize,
) {
    let source = source.as_chunks::<P>().0;
    let Some(&start) = starts.first() else { return };
    let whole_row = starts.iter().copied().eq(start..start + LANES / P);
    // One probe for each cache line that the columns may touch.
    let (mut probes, mut count) = ([start; LANES], 1);
    for (place, &start) in starts.iter().enumerate().skip(1) {
        let next = starts.get(place + 1);
        if next.is_none_or(|next| next.abs_diff(probes[count - 1]) * P > LINE) {
            probes[count] = start;
            count += 1;
        }
    }
    let probes = &probes[..count];
    for (place, (row, &offset)) in tile.iter_mut().zip(offsets).enumerate() {
        if let Some(ahead) = offsets.get(place + LOOKAHEAD) {
            probes.iter().for_each(|probe| vector::prefetch(source, ahead + probe));
        }
        if whole_row {
            row.0.copy_from_slice(source[start + offset..][..LANES / P].as_flattened());
        } else if starts.len() == LANES / P {
            // With a length that it knows, the compiler unrolls the loop.
            let source = &source[offset..];
            for (element, &start) in
                row.0.as_chunks_mut::<P>().0.iter_mut().zip(&starts[..LANES / P])
            {
                *element = source[start];
            }
        } else {
            for (element, &start) in row.0.as_chunks_mut::<P>().0[first..].iter_mut().zip(starts) {
                *element = source[start + offset];
            }
        }
    }
}

/// Leaves out the rows past the last whole square.
fn scatter_elements<const P: usize>(tile: &[Row], rows: &[u32], columns: &mut [&mut [u16]]) {
    let elements = |row: u32| tile[row as usize].0.as_chunks::<P>().0;
    for (number, stripe) in rows.as_chunks::<SQUARE>().0.iter().enumerate() {
        let stripe: [_; SQUARE] = std::array::from_fn(|k| elements(stripe[k]));
        for (place, column) in columns.iter_mut().enumerate().take(LANES / P) {
            vector::prefetch(column, number * SQUARE * P + 3 * LINE);
            let run = column[number * SQUARE * P..][..SQUARE * P].as_chunks_mut::<P>().0;
            for (element, row) in run.iter_mut().zip(&stripe) {
                *element = row[place];
            }
        }
    }
}
