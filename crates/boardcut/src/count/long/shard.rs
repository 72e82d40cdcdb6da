//! Shares of a long run. Every process works out the same division, so they need not talk.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};

/// Share I of N, counted from 1. It displays as, and parses from, `3/10`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    pub(crate) number: u32,
    pub(crate) of: u32,
}

impl Shard {
    /// # Errors
    /// Unless `number` is from 1 to `of`.
    pub fn new(number: u32, of: u32) -> Result<Self> {
        let shard = (1..=of).contains(&number).then_some(Shard { number, of });
        shard.ok_or_else(|| Error::invalid("shards count from 1, so I runs from 1 to N"))
    }

    /// Deals the items out, the heaviest first, each to the shard that has least so far, and
    /// keeps this shard's.
    pub(super) fn select<T>(self, mut items: Vec<T>, weight: impl Fn(&T) -> f64) -> Vec<T> {
        let weight = |item: &T| weight(item) as u128 + 1;
        items.sort_by_key(|item| Reverse(weight(item)));
        let busy = (1..=self.of).take(items.len());
        let mut loads: BinaryHeap<_> = busy.map(|number| Reverse((0, number))).collect();
        items.retain(|item| {
            let Reverse((load, number)) = &mut *loads.peek_mut().expect("there is a shard");
            *load += weight(item);
            *number == self.number
        });
        items
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text.split_once('/').map(|(i, n)| (i.trim().parse(), n.trim().parse()));
        match numbers {
            Some((Ok(number), Ok(of))) => Shard::new(number, of),
            _ => Err(Error::invalid("write which shard and how many, as in 3/10")),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}/{}", self.number, self.of)
    }
}

#[cfg(test)]
mod tests {
    use super::Shard;

    #[test]
    fn every_item_has_one_shard_and_loads_differ_by_at_most_one_item() {
        let items: Vec<u32> = (0..200).map(|k| 1000 + k * k * 7919 % 9001).collect();
        for of in [1, 2, 7, 64, 200, 1000] {
            let select = |number| Shard { number, of }.select(items.clone(), |&item| item.into());
            let shards: Vec<Vec<u32>> = (1..=of).map(select).collect();
            let [mut dealt, mut all] = [shards.concat(), items.clone()];
            dealt.sort();
            all.sort();
            assert_eq!(dealt, all);
            let loads = || shards.iter().map(|shard| shard.iter().sum::<u32>());
            assert!(loads().max().unwrap() - loads().min().unwrap() <= all[199], "{of} shards");
        }
    }
}
