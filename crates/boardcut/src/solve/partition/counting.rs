//! Counts the cuts, a stage at a time.
//!
//! The passages depend on the patterns alone, so they are found once for all of a pattern's
//! allowances. Each new pattern then gathers its own small table, which suits threads and caches.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hashbrown::HashTable;
use num_bigint::BigUint;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Partition;
use super::pattern::{Ferry, Passage, Pattern};
use super::scales::Scales;
use super::sweep::Sweep;
use crate::search::{Budget, Flow, Meter};

/// The patterns that a thread takes at a time.
const BATCH: usize = 256;
/// The new patterns are dealt into so many heaps, which threads can gather at once.
const HEAPS: usize = 64;
const STEPS_PER_PASSAGE: u64 = 40;
const STEPS_PER_ROW: u64 = 3;

/// A pattern, with a row for each choice of allowances: their words, and then the limbs of its count.
struct Table {
    pattern: Pattern,
    rows: Box<[u64]>,
}

/// A passage, with the place of the table that it leaves and the pattern that it leads to.
type Arrival = (usize, Passage, Pattern);

/// One stage's work.
struct Crossing<'a> {
    scales: &'a Scales,
    before: &'a [Table],
    /// Those of a count, before and after.
    limbs: [usize; 2],
    bytes: AtomicUsize,
    budget: &'a Budget<'a>,
}

pub fn count(
    partition: &Partition,
    sweep: &Sweep,
    meter: &Meter,
    budget: &Budget,
) -> Flow<BigUint> {
    let (budget, scales) = (&budget.rest(), &partition.scales);
    let (mut tables, mut limbs) =
        (vec![Table { pattern: Pattern::default(), rows: [1].into() }], 1);
    for stage in 0..sweep.stages.len() {
        // No row gathers as many as 2^32 others.
        let is_high =
            |table: &Table| table.rows(scales, limbs).any(|row| row[row.len() - 1] >> 32 > 0);
        let wider = limbs + usize::from(tables.iter().any(is_high));
        let bytes = tables.iter().map(Table::bytes).sum::<usize>().into();
        let crossing = Crossing { scales, before: &tables, limbs: [limbs, wider], bytes, budget };
        let heaps = crossing.arrivals(|| Ferry::new(partition, sweep), stage)?;
        (tables, limbs) = (crossing.gather(heaps)?, wider);
        meter.advance(1.0)?;
    }
    let whole = tables.iter().filter(|it| it.pattern.finished as usize == partition.pieces);
    let number =
        |table: &Table| table.rows.iter().rfold(BigUint::ZERO, |high, &low| (high << 64u8) + low);
    Ok(whole.map(number).sum())
}

impl Table {
    fn rows(&self, scales: &Scales, limbs: usize) -> std::slice::ChunksExact<'_, u64> {
        self.rows.chunks_exact(scales.words(self.pattern.open.into()) + limbs)
    }

    fn bytes(&self) -> usize {
        self.pattern.bytes() + size_of_val(&*self.rows) + 32
    }
}

impl Crossing<'_> {
    fn threads(&self) -> usize {
        let words: usize = self.before.iter().map(|table| 16 + table.rows.len()).sum();
        self.budget.control.threads.min(1 + words / 4096)
    }

    fn spend(&self, steps: u64, bytes: usize) -> Flow {
        let bytes = self.bytes.fetch_add(bytes, Relaxed) + bytes;
        self.budget.control.require_memory_so_far(1.25 * bytes as f64)?;
        self.budget.spend(steps)
    }

    /// Every passage that some row can take. Each thread has its own share of each heap.
    fn arrivals<'f>(
        &self,
        ferry: impl Fn() -> Ferry<'f>,
        stage: usize,
    ) -> Flow<Vec<Vec<Vec<Arrival>>>> {
        let no_heaps = || Vec::from_iter((0..HEAPS).map(|_| Vec::new()));
        let mut workers = Vec::from_iter((0..self.threads()).map(|_| (ferry(), no_heaps())));
        let batches = self.before.chunks(BATCH).zip((0..).step_by(BATCH));
        self.budget.for_each(&mut workers, batches, |(ferry, heaps), (tables, first)| {
            let (mut passages, mut bytes, mut after) = (0, 0, Vec::new());
            for (table, place) in tables.iter().zip(first..) {
                ferry.each_passage(stage, &table.pattern, &mut |pattern, passage| {
                    passages += 1;
                    after.resize(self.scales.words(pattern.open.into()), 0);
                    let mut rows = table.rows(self.scales, self.limbs[0]);
                    if rows.any(|row| passage.follow(self.scales, row, &mut after).is_some()) {
                        bytes += pattern.bytes() + passage.bytes();
                        let heap = (FxBuildHasher.hash_one(&pattern) >> 12) as usize % HEAPS;
                        heaps[heap].push((place, passage, pattern));
                    }
                });
            }
            self.spend(STEPS_PER_PASSAGE * passages, bytes)
        })?;
        let mut heaps = Vec::from_iter((0..HEAPS).map(|_| Vec::new()));
        for (_, own) in workers {
            heaps.iter_mut().zip(own).for_each(|(heap, own)| heap.push(own));
        }
        Ok(heaps)
    }

    fn gather(&self, heaps: Vec<Vec<Vec<Arrival>>>) -> Flow<Vec<Table>> {
        let mut workers = Vec::from_iter((0..self.threads()).map(|_| Vec::new()));
        self.budget.for_each(&mut workers, heaps.into_iter(), |tables, heap| {
            let mut by_pattern = FxHashMap::<Pattern, Vec<(usize, Passage)>>::default();
            for (place, passage, pattern) in heap.into_iter().flatten() {
                by_pattern.entry(pattern).or_default().push((place, passage));
            }
            let (mut index, mut rows, mut dues) = (HashTable::new(), Vec::new(), (0, 0));
            for (pattern, passages) in by_pattern {
                let words = self.scales.words(pattern.open.into());
                let met = self.add_up(&passages, words, &mut index, &mut rows);
                let table = Table { pattern, rows: rows[..].into() };
                dues = (dues.0 + STEPS_PER_ROW * met as u64, dues.1 + table.bytes());
                tables.push(table);
                if dues.0 > 1 << 14 {
                    let (steps, bytes) = std::mem::take(&mut dues);
                    self.spend(steps, bytes)?;
                }
            }
            self.spend(dues.0, dues.1)
        })?;
        Ok(workers.into_iter().flatten().collect())
    }

    /// Makes the rows of one new pattern, whose allowances take so many words. Gives the rows that it met.
    fn add_up(
        &self,
        passages: &[(usize, Passage)],
        words: usize,
        index: &mut HashTable<usize>,
        rows: &mut Vec<u64>,
    ) -> usize {
        let (scales, [limbs, wider]) = (self.scales, self.limbs);
        let sources = |place: usize| self.before[place].rows(scales, limbs);
        let met = passages.iter().map(|it| sources(it.0).len()).sum();
        // To clear a table takes as long as it is large.
        if index.capacity() > 8 * met {
            *index = HashTable::new();
        }
        index.clear();
        rows.clear();
        let hash =
            |key: &[u64]| key.iter().fold(0, |hash, &word| FxBuildHasher.hash_one(hash ^ word));
        for (place, passage) in passages {
            for row in sources(*place) {
                let end = rows.len();
                rows.resize(end + words + wider, 0);
                if passage.follow(scales, row, &mut rows[end..]).is_none() {
                    rows.truncate(end);
                    continue;
                }
                let key = |start: &usize| &rows[*start..][..words];
                let is_same = |start: &usize| key(start).iter().eq(key(&end));
                let start =
                    *index.entry(hash(key(&end)), is_same, |it| hash(key(it))).or_insert(end).get();
                rows.truncate(end.max(start + words + wider));
                add(&mut rows[start + words..][..wider], &row[row.len() - limbs..]);
            }
        }
        met
    }
}

/// The lowest limb is first.
#[inline]
fn add(sum: &mut [u64], addend: &[u64]) {
    let mut carry = 0;
    for (place, limb) in sum.iter_mut().enumerate() {
        carry += u128::from(*limb) + u128::from(addend.get(place).copied().unwrap_or(0));
        (*limb, carry) = (carry as u64, carry >> 64);
    }
}
