//! A count as residues: how many primes it takes, and how its parts add up.

pub mod bound;
mod edge_bound;
pub mod ledger;
pub mod primes;
