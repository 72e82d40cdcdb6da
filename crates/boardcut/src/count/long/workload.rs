//! What a work folder is for: some boards of one family, by one method.

use std::collections::BTreeMap;

use xxhash_rust::xxh3::Xxh3;

use super::record;
use super::shard::Shard;
use super::units::{LongCount, Unit};
use crate::count::family::Family;
use crate::count::{Method, Shape};
use crate::error::Result;
use crate::search::Control;

pub struct Workload {
    pub family: Family,
    /// Such as "halves 20x20 22x22, by the fast method".
    pub name: String,
    /// In order, so that the order in which they were asked for does not matter.
    counts: BTreeMap<Shape, LongCount>,
}

impl Workload {
    pub fn new<'a>(
        family: Family,
        shapes: impl Iterator<Item = &'a Shape>,
        method: Method,
        control: &Control,
    ) -> Result<Self> {
        #[expect(
            clippy::mutable_key_type,
            reason = "what a shape remembers does not affect its order"
        )]
        let mut counts = BTreeMap::new();
        for shape in shapes {
            control.check()?;
            let count = LongCount::of(family, shape.clone(), method)
                .map_err(|error| error.about(family.on(shape)))?;
            counts.insert(shape.clone(), count);
        }
        let boards: String = counts.keys().map(|shape| format!(" {}", shape.key())).collect();
        Ok(Workload { family, name: format!("{family}{boards}, by the {method} method"), counts })
    }

    pub fn counts(&self) -> impl DoubleEndedIterator<Item = (&Shape, &LongCount)> {
        self.counts.iter()
    }

    pub fn count(&self, shape: &Shape) -> &LongCount {
        &self.counts[shape]
    }

    /// The units of one shard, or of all.
    pub fn units_of(&self, shard: Option<Shard>) -> Vec<&Unit> {
        let units: Vec<&Unit> = self.counts().flat_map(|(_, count)| count.units()).collect();
        match shard {
            Some(shard) => shard.select(units, |unit| unit.cycles()),
            None => units,
        }
    }

    /// Covers the units too, so that work that was divided in another way is never mixed in.
    pub fn fingerprint(&self) -> String {
        let mut hash = Xxh3::new();
        hash.update(format!("{}\n", self.name).as_bytes());
        for unit in self.units_of(None) {
            hash.update(format!("{} {}\n", unit.name(), record::numbers(unit.primes())).as_bytes());
        }
        format!("{:016x}", hash.digest())
    }
}
