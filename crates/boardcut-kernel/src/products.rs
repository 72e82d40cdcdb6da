//! Sums of outer products of rows, with no reduction in the inner loop.

use crate::{InstructionSet, Moduli, Row, vector};

/// The matrix `sum of left[i] * right[j]` over all blocks and columns so far, for each prime.
pub struct Products {
    set: InstructionSet,
    height: usize,
    width: usize,
    /// For each entry, two vectors of 32-bit lanes: the wrapped sum, and the sum of upper halves.
    running: Vec<Row>,
    /// How many more batches `running` can take without losing a carry.
    room: usize,
    totals: Vec<[i64; Products::MAX_PRIMES]>,
    packed: Vec<Row>,
}

/// A batch adds two terms to each running sum, which has 16 bits of headroom.
const BATCHES_BETWEEN_FLUSHES: usize = 1 << 14;

impl Products {
    /// The largest group of primes that can be multiplied.
    pub const MAX_PRIMES: usize = 4;

    /// A zero matrix.
    pub fn new(set: InstructionSet, height: usize, width: usize) -> Self {
        let entries = height * width;
        Products {
            set,
            height,
            width,
            running: vec![Row::ZERO; (entries * 2 * set.lanes()).div_ceil(crate::LANES)],
            room: BATCHES_BETWEEN_FLUSHES,
            totals: vec![[0; Products::MAX_PRIMES]; entries],
            packed: vec![Row::ZERO; (width + 1) * set.blocks_per_batch()],
        }
    }

    /// Adds blocks. Each side is a tile and a list of its rows: `height` for each block on the
    /// left, and `width` on the right.
    ///
    /// # Panics
    /// If the lists disagree on the number of blocks, or the group of primes is too large.
    pub fn add(&mut self, moduli: &Moduli, left: (&[Row], &[u32]), right: (&[Row], &[u32])) {
        assert!(moduli.primes().len() <= Products::MAX_PRIMES);
        assert_eq!(left.1.len() * self.width, right.1.len() * self.height);
        let blocks = self.set.blocks_per_batch();
        let batches = left.1.chunks(blocks * self.height).zip(right.1.chunks(blocks * self.width));
        for (left_rows, right_rows) in batches {
            if self.room == 0 {
                self.flush(moduli);
            }
            self.room -= 1;
            let left = vector::Factor { tile: left.0, rows: left_rows, length: self.height };
            let right = vector::Factor { tile: right.0, rows: right_rows, length: self.width };
            vector::multiply(self.set, moduli, &left, &right, &mut self.packed, &mut self.running);
        }
    }

    /// Returns the entries row by row, each as one residue for each prime, and starts afresh.
    pub fn take(&mut self, moduli: &Moduli) -> Vec<u16> {
        self.flush(moduli);
        let group = moduli.primes().len();
        let residues = self.totals.iter().flat_map(|total| &total[..group]);
        let residues = residues.map(|&residue| residue as u16).collect();
        self.totals.fill([0; Products::MAX_PRIMES]);
        residues
    }

    fn flush(&mut self, moduli: &Moduli) {
        let primes = moduli.primes();
        let lanes = self.set.lanes() / 2;
        let running: &[i32] = bytemuck::cast_slice(&self.running);
        for (sums, total) in running.chunks(2 * lanes).zip(&mut self.totals) {
            for lane in 0..lanes {
                let (wrapped, upper) = (sums[lane], sums[lanes + lane]);
                let lower = wrapped.wrapping_sub(upper << 16) as u32;
                total[lane & (primes.len() - 1)] += (i64::from(upper) << 16) + i64::from(lower);
            }
            for (total, &prime) in total.iter_mut().zip(primes) {
                *total = total.rem_euclid(i64::from(prime));
            }
        }
        self.running.fill(Row::ZERO);
        self.room = BATCHES_BETWEEN_FLUSHES;
    }
}
