//! A table of bounded size that forgets its older half.
//!
//! A search needs most what it learnt last. To forget everything at once would have it repeat a
//! long chain of work, and fill the table again on the way.

use std::borrow::Borrow;
use std::hash::Hash;

use rustc_hash::FxHashMap;

pub struct Recent<K, V> {
    young: FxHashMap<K, V>,
    old: FxHashMap<K, V>,
    /// The bytes of the young entries, and the most.
    bytes: usize,
    half: usize,
}

impl<K: Hash + Eq, V> Recent<K, V> {
    pub fn new(bytes: usize) -> Self {
        Recent { young: FxHashMap::default(), old: FxHashMap::default(), bytes: 0, half: bytes / 2 }
    }

    #[inline]
    pub fn get<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        self.young.get(key).or_else(|| self.old.get(key))
    }

    #[inline]
    pub fn insert(&mut self, key: K, value: V, bytes: usize) {
        if self.bytes > self.half {
            std::mem::swap(&mut self.young, &mut self.old);
            self.young.clear();
            self.bytes = 0;
        }
        self.bytes += bytes;
        self.young.insert(key, value);
    }
}
