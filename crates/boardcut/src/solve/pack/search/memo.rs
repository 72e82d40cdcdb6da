//! How many ways there are to finish from each state, shared by all threads.

use std::hash::BuildHasher;
use std::sync::Mutex;

use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::tables::Front;
use super::window::Window;
use crate::search::parallel::lock;
use crate::search::recent::Recent;

const SHARDS: usize = 256;

/// A count that needs no allocation while it is small.
#[derive(Clone, Default)]
pub struct Tally {
    small: u64,
    large: Option<Box<BigUint>>,
}

impl Tally {
    pub const ONE: Tally = Tally { small: 1, large: None };

    pub fn is_zero(&self) -> bool {
        self.small == 0 && self.large.is_none()
    }

    #[inline]
    pub fn add(&mut self, other: &Tally) {
        match self.small.checked_add(other.small) {
            Some(sum) => self.small = sum,
            None => **self.large.get_or_insert_default() += other.small,
        }
        if let Some(large) = &other.large {
            **self.large.get_or_insert_default() += &**large;
        }
    }

    pub fn total(self) -> BigUint {
        *self.large.unwrap_or_default() + self.small
    }
}

/// The board and the stock's code: the state itself, never a hash of it.
pub type Key<W> = (Front<W>, u64);

type Shard<W> = Recent<Key<W>, Tally>;

pub struct Memo<W> {
    shards: Vec<Mutex<Shard<W>>>,
    entry_bytes: usize,
}

impl<W: Window> Memo<W> {
    pub fn new(bytes: usize, span: usize) -> Self {
        Memo {
            shards: (0..SHARDS).map(|_| Mutex::new(Recent::new(bytes / SHARDS))).collect(),
            // A table may be half empty, and a long window lies outside it.
            entry_bytes: 2 * size_of::<(Key<W>, Tally)>() + span / 8,
        }
    }

    fn shard(&self, key: &Key<W>) -> &Mutex<Shard<W>> {
        // The tables themselves use the lowest and the highest bits.
        &self.shards[(FxBuildHasher.hash_one(key) >> 17) as usize % SHARDS]
    }

    /// Adds the ways to `sum`, if they are known.
    pub fn recall(&self, key: &Key<W>, sum: &mut Tally) -> bool {
        lock(self.shard(key)).get(key).map(|ways| sum.add(ways)).is_some()
    }

    pub fn keep(&self, key: Key<W>, ways: Tally) {
        let outside = ways.large.as_ref().map_or(0, |large| 64 + large.bits() as usize / 8);
        lock(self.shard(&key)).insert(key, ways, self.entry_bytes + outside);
    }
}
