//! Sums of outer products of rows, with no reduction in the inner loop.

use crate::Row;
use crate::moduli::Moduli;
use crate::vector::{self, BLOCKS, Factor, InstructionSet, PIECE};

/// The matrix `sum of left[i] * right[j]` over all blocks and columns so far, for each prime.
pub struct Products {
    set: InstructionSet,
    height: usize,
    width: usize,
    /// As the multiplier lays them out. Each half of an entry is a piece of 32-bit lanes.
    running: Vec<Row>,
    /// How many more batches `running` can take without losing a carry.
    room: usize,
    totals: Vec<[u16; Products::MAX_PRIMES]>,
}

/// Room for the factors of a batch, as the multiplier wants them.
#[derive(Default)]
pub struct Packing(Vec<Row>);

/// A block adds two terms of 16 bits to each upper half.
const BATCHES_BETWEEN_FLUSHES: usize = (1 << 14) / BLOCKS;

impl Products {
    /// The largest group of primes that can be multiplied.
    pub const MAX_PRIMES: usize = PIECE / size_of::<i32>();

    /// A zero matrix.
    pub fn new(set: InstructionSet, height: usize, width: usize) -> Self {
        let [down, across] = set.patch();
        let pieces = 2 * height.next_multiple_of(down) * width.next_multiple_of(across);
        Products {
            set,
            height,
            width,
            running: vec![Row::ZERO; (pieces * PIECE).div_ceil(size_of::<Row>())],
            room: BATCHES_BETWEEN_FLUSHES,
            totals: vec![[0; Products::MAX_PRIMES]; height * width],
        }
    }

    /// Adds blocks. Each side is a tile and a list of its rows: `height` for each block on the
    /// left, and `width` on the right. Each block has a weight of 0, 1 or 2 for each lane.
    ///
    /// # Panics
    /// If the lists disagree on the number of blocks, or the group of primes is too large.
    pub fn add(
        &mut self,
        moduli: &Moduli,
        [left, right]: [(&[Row], &[u32]); 2],
        weights: &[Row],
        Packing(packed): &mut Packing,
    ) {
        assert!(moduli.primes().len() <= Products::MAX_PRIMES);
        let blocks = weights.len();
        assert_eq!([left.1.len(), right.1.len()], [blocks * self.height, blocks * self.width]);
        let blocks = blocks.div_ceil(blocks.div_ceil(BLOCKS).max(1)).max(1);
        let [down, across] = self.set.patch();
        let rows = blocks * (down + self.width.next_multiple_of(across));
        packed.resize(packed.len().max(rows), Row::ZERO);
        let batches = left.1.chunks(blocks * self.height).zip(right.1.chunks(blocks * self.width));
        for ((left_rows, right_rows), weights) in batches.zip(weights.chunks(blocks)) {
            if self.room == 0 {
                self.flush(moduli);
            }
            self.room -= 1;
            let left = Factor { tile: left.0, rows: left_rows, length: self.height, weights: &[] };
            let right = Factor { tile: right.0, rows: right_rows, length: self.width, weights };
            vector::multiply(self.set, moduli, &left, &right, packed, &mut self.running);
        }
    }

    /// Returns the entries row by row, each as one residue for each prime, and starts afresh.
    pub fn take(&mut self, moduli: &Moduli) -> Vec<u16> {
        self.flush(moduli);
        let group = moduli.primes().len();
        let residues = self.totals.iter().flat_map(|total| &total[..group]).copied().collect();
        self.totals.fill([0; Products::MAX_PRIMES]);
        residues
    }

    fn flush(&mut self, moduli: &Moduli) {
        if self.room == BATCHES_BETWEEN_FLUSHES {
            return;
        }
        let primes = moduli.primes();
        let [down, across] = self.set.patch();
        let pieces: &[[i32; Products::MAX_PRIMES]] = bytemuck::cast_slice(&self.running);
        for (entry, total) in self.totals.iter_mut().enumerate() {
            let (row, column) = (entry / self.width, entry % self.width);
            let patch = row / down * self.width.div_ceil(across) + column / across;
            let piece = (2 * patch * down + row % down) * across + column % across;
            let (lower, upper) = (&pieces[piece], &pieces[piece + down * across]);
            let mut sums = total.map(i64::from);
            for (lane, (&lower, &upper)) in lower.iter().zip(upper).enumerate() {
                sums[lane & (primes.len() - 1)] += (i64::from(upper) << 16) + i64::from(lower);
            }
            for ((total, sum), &prime) in total.iter_mut().zip(sums).zip(primes) {
                *total = sum.rem_euclid(prime.into()) as u16;
            }
        }
        self.running.fill(Row::ZERO);
        self.room = BATCHES_BETWEEN_FLUSHES;
    }
}
