//! Adds up the results of tasks, and hands on each share of a count as soon as it is whole.

use std::sync::Mutex;

use crate::error::Result;
use crate::search::parallel::lock;

/// One part of a cone's paths, modulo some primes.
#[derive(Clone, Debug)]
pub struct Share {
    pub part: usize,
    pub primes: Vec<u16>,
}

/// Some of the primes of a share. A route may divide it further.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub part: usize,
    pub primes: &'a [u16],
    /// The first prime of its share.
    pub leading_prime: u16,
    share: usize,
    first_prime: usize,
}

/// Takes the place of a share among those asked for, and its residues.
pub type Receiver<'a> = &'a (dyn Fn(usize, &[u16]) -> Result<()> + Sync);

pub struct Ledger<'a> {
    pub shares: &'a [Share],
    /// For each share, the tasks that it waits for, and its sums so far.
    accounts: Mutex<Vec<(usize, Vec<u16>)>>,
    pub receiver: Receiver<'a>,
}

impl<'a> Ledger<'a> {
    pub fn new(shares: &'a [Share], receiver: Receiver<'a>) -> Self {
        let accounts = shares.iter().map(|share| (0, vec![0; share.primes.len()])).collect();
        Ledger { shares, accounts: Mutex::new(accounts), receiver }
    }

    /// The shares, in groups of at most so many primes. Each is expected once.
    pub fn tasks(&self, group: usize) -> Vec<Task<'a>> {
        let mut tasks = Vec::new();
        for (share, Share { part, primes }) in self.shares.iter().enumerate() {
            for (place, own) in primes.chunks(group).enumerate() {
                let (part, leading_prime, first_prime) = (*part, primes[0], place * group);
                tasks.push(Task { part, primes: own, leading_prime, share, first_prime });
                lock(&self.accounts)[share].0 += 1;
            }
        }
        tasks
    }

    /// Expects so many results in place of one.
    pub fn divide(&self, task: Task, pieces: usize) {
        lock(&self.accounts)[task.share].0 += pieces - 1;
    }

    pub fn add(&self, task: Task, residues: &[u16]) -> Result<()> {
        let mut accounts = lock(&self.accounts);
        let (waiting, sums) = &mut accounts[task.share];
        let terms = residues.iter().zip(task.primes);
        for (sum, (residue, prime)) in sums[task.first_prime..].iter_mut().zip(terms) {
            *sum = (*sum + residue) % prime;
        }
        *waiting -= 1;
        let whole = (*waiting == 0).then(|| std::mem::take(sums));
        // The receiver may wait for a disk.
        drop(accounts);
        whole.map_or(Ok(()), |sums| (self.receiver)(task.share, &sums))
    }
}
