//! A count as residues: how many primes it takes, and how its parts add up.

pub mod bound;
pub mod ledger;
pub mod primes;
mod triangle_bound;
