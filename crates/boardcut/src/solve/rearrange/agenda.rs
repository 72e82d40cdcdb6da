//! Which branch to search next, and for how long.
//!
//! A few branches take thousands of times as long as the rest, and are no more likely to hold an
//! answer. So until there is one, a branch gets only a glance at first. If that is not enough, it
//! waits for a longer look, and each length of look gets an equal share of the time.

use std::collections::VecDeque;

use super::branches::Branch;
use crate::search::MILLISECOND;

/// The steps of a glance, and how many times as many each later look has.
const GLANCE: u64 = 5 * MILLISECOND;
const GROWTH: u64 = 8;

pub struct Look<'a> {
    pub branch: Branch<'a>,
    /// The looks that it has had.
    round: usize,
}

pub struct Agenda<'a, Fresh> {
    fresh: Fresh,
    /// For each round, the steps that it has taken, and the branches that wait for it.
    rounds: Vec<(u64, VecDeque<Branch<'a>>)>,
}

impl Look<'_> {
    pub fn steps(&self) -> u64 {
        GLANCE.saturating_mul(GROWTH.saturating_pow(self.round as u32))
    }
}

impl<'a, Fresh: Iterator<Item = Branch<'a>>> Agenda<'a, Fresh> {
    pub fn new(fresh: Fresh) -> Self {
        Agenda { fresh, rounds: vec![Default::default()] }
    }

    pub fn next(&mut self) -> Option<Look<'a>> {
        if self.rounds[0].1.is_empty() {
            self.rounds[0].1.extend(self.fresh.next());
        }
        let waiting = self.rounds.iter_mut().enumerate().filter(|(_, own)| !own.1.is_empty());
        let (round, (_, branches)) = waiting.min_by_key(|(_, own)| own.0)?;
        Some(Look { branch: branches.pop_front()?, round })
    }

    /// Notes the steps that a look took, and keeps its branch for a longer one unless it is done.
    pub fn close(&mut self, Look { branch, round }: Look<'a>, steps: u64, is_done: bool) {
        self.rounds[round].0 += steps;
        if !is_done {
            self.rounds.resize_with(self.rounds.len().max(round + 2), Default::default);
            self.rounds[round + 1].1.push_back(branch);
        }
    }
}
