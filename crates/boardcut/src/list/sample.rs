//! Exactly uniform samples. Draw a path of some block's cone, with every path of every block
//! equally likely, and keep it if it is in the listing and is new.
//!
//! A seed's sample is part of the interface. It depends on the generator, on the blocks, and on
//! the order of the edges in the diagram, so none of them may change.

use num_bigint::BigUint;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use rustc_hash::FxHashSet;

use super::field::Path;
use super::order::Block;
use super::rank::{Catalogue, Entry, taking};
use crate::count::Diagram;
use crate::error::Result;

/// `wanted` must not exceed the length of the listing.
pub fn sample(catalogue: &Catalogue, wanted: usize, seed: u64) -> Result<Vec<Entry>> {
    // The blocks after the first all have one cone.
    let tallies: Vec<_> = (0..catalogue.blocks.len().min(2))
        .map(|block| catalogue.diagram(block).tallies())
        .collect();
    let total: BigUint = (0..catalogue.blocks.len()).map(|block| &tallies[block.min(1)].0).sum();
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (mut entries, mut seen) = (Vec::new(), FxHashSet::default());
    while entries.len() < wanted {
        catalogue.control.check()?;
        let (mut rank, mut block) = (below(&total, &mut random), 0);
        while rank >= tallies[block.min(1)].0 {
            rank -= &tallies[block.min(1)].0;
            block += 1;
        }
        if seen.insert((block, rank.clone())) {
            let diagram = catalogue.diagram(block);
            let edges = diagram.path(&tallies[block.min(1)].1, rank);
            entries
                .extend(trace(&catalogue.blocks[block], diagram, edges).map(|path| (block, path)));
        }
    }
    Ok(entries)
}

fn below(limit: &BigUint, random: &mut ChaCha8Rng) -> BigUint {
    let words = limit.bits().div_ceil(32);
    loop {
        let number = BigUint::new((0..words).map(|_| random.next_u32()).collect())
            >> (32 * words - limit.bits());
        if number < *limit {
            return number;
        }
    }
}

/// The path along the edges that are `taken`, if it begins with one of the block's openings.
fn trace(block: &Block, diagram: &Diagram, mut taken: Vec<bool>) -> Option<Path> {
    let mut openings = block.openings.iter().map(|opening| opening.path());
    let mut path =
        openings.find(|opening| taking(diagram, opening).iter().all(|&(edge, _)| taken[edge]))?;
    taking(diagram, &path).iter().for_each(|&(edge, _)| taken[edge] = false);
    while !block.field.is_complete(&path) {
        let follows = |&&next: &&usize| {
            diagram.edge(next).is_some_and(|edge| std::mem::take(&mut taken[edge]))
        };
        let next = block.field.after(path[path.len() - 1]).iter().find(follows);
        path.push(*next.expect("a path goes on to the rim"));
    }
    Some(path)
}
