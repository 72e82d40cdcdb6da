//! How many ways there are to finish from each state, in a table of bounded size.
//!
//! A full table forgets its older half. A search needs most what it learnt last, and to forget
//! everything at once would have it repeat a long chain of work.

use std::hash::BuildHasher;
use std::sync::Mutex;

use hashbrown::HashTable;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::parallel::lock;

/// The bytes of an entry besides its words, in an index that may be half empty.
const ENTRY_BYTES: usize = 20;

/// A count that needs no allocation while it is small.
#[derive(Clone, Default)]
pub struct Ways {
    small: u64,
    large: Option<Box<BigUint>>,
}

impl Ways {
    pub const ONE: Ways = Ways { small: 1, large: None };

    pub fn is_zero(&self) -> bool {
        self.small == 0 && self.large.is_none()
    }

    #[inline]
    pub fn add(&mut self, other: &Ways) {
        match self.small.checked_add(other.small) {
            Some(sum) => self.small = sum,
            None => **self.large.get_or_insert_default() += other.small,
        }
        if let Some(large) = &other.large {
            **self.large.get_or_insert_default() += &**large;
        }
    }

    pub fn total(self) -> BigUint {
        self.large.map_or(self.small.into(), |large| *large + self.small)
    }
}

/// Threads may share it. A key is the state itself, and never a hash of it.
pub struct Memo {
    /// The young and the old half of each.
    shards: Vec<Mutex<[Half; 2]>>,
    half_bytes: usize,
}

#[derive(Default)]
struct Half {
    /// The hash of each entry, and where it starts in `words`.
    index: HashTable<(u32, u32)>,
    /// For each entry: the length of its key, its place in `large` from 1 or else 0, the small
    /// part of its count, and its key.
    words: Vec<u64>,
    large: Vec<BigUint>,
    bytes: usize,
}

/// The index wants 64 bits, and only 32 are kept.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Half {
    #[inline]
    fn recall(&self, hash: u32, key: &[u64], sum: &mut Ways) -> bool {
        let is_key = |&(own, start): &(u32, u32)| {
            own == hash && {
                let entry = &self.words[start as usize..];
                entry[0] as u32 as usize == key.len() && key.iter().eq(&entry[2..][..key.len()])
            }
        };
        let Some(&(_, start)) = self.index.find(widened(hash), is_key) else { return false };
        let entry = &self.words[start as usize..];
        sum.add(&Ways { small: entry[1], large: None });
        if let Some(place) = (entry[0] >> 32).checked_sub(1) {
            **sum.large.get_or_insert_default() += &self.large[place as usize];
        }
        true
    }

    fn keep(&mut self, hash: u32, key: &[u64], ways: Ways) {
        self.index
            .insert_unique(widened(hash), (hash, self.words.len() as u32), |it| widened(it.0));
        let place = ways.large.map_or(0, |large| {
            self.bytes += 64 + large.bits() as usize / 8;
            self.large.push(*large);
            self.large.len() as u64
        });
        self.words.extend([place << 32 | key.len() as u64, ways.small]);
        self.words.extend_from_slice(key);
        self.bytes += ENTRY_BYTES + 16 + size_of_val(key);
    }
}

impl Memo {
    pub fn new(bytes: usize, threads: usize) -> Self {
        let shards = if threads == 1 { 1 } else { (32 * threads).next_power_of_two() };
        Memo {
            shards: (0..shards).map(|_| Mutex::default()).collect(),
            half_bytes: bytes / shards / 2,
        }
    }

    #[inline]
    fn locate(&self, key: &[u64]) -> (&Mutex<[Half; 2]>, u32) {
        let hash = FxBuildHasher.hash_one(key);
        (&self.shards[(hash >> 40) as usize & (self.shards.len() - 1)], hash as u32)
    }

    /// Adds the ways to `sum`, if they are known.
    #[inline]
    pub fn recall(&self, key: &[u64], sum: &mut Ways) -> bool {
        let (shard, hash) = self.locate(key);
        lock(shard).iter().any(|half| half.recall(hash, key, sum))
    }

    pub fn keep(&self, key: &[u64], ways: Ways) {
        let (shard, hash) = self.locate(key);
        let [young, old] = &mut *lock(shard);
        if young.bytes > self.half_bytes {
            *old = std::mem::take(young);
        }
        young.keep(hash, key, ways);
    }
}
