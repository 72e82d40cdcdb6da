//! Counts paths with the textbook frontier and exact integers: slow, and easy to believe.
//!
//! One hash table for all states would outgrow the caches, and then the memory. So the edges go
//! in rounds, each of which touches only a few slots. States that differ in what the other slots
//! are cannot meet within the round, so they go through it in separate buckets, on any thread.

pub(crate) mod diagram;
mod frontier;
mod graph;
mod level;
pub(super) mod series;

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::Mutex;

use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use super::residues::ledger::Ledger;
use crate::count::cone::Cone;
use crate::count::plan::Plan;
use crate::error::{Error, Result};
use crate::search::parallel::{self, lock};
use crate::search::{Control, Meter};
use frontier::{Edge, Outcome, State, Step};
use level::{Level, List};

/// Measured, with the states estimated as below.
const CYCLES_PER_STATE: f64 = 150.0;
/// A state, in a list that may be half empty.
const BYTES_PER_STATE: f64 = 32.0;
const BYTES_PER_THREAD: f64 = 30e6;
const SLOTS_PER_ROUND: u32 = 6;
const STATES_PER_BUCKET: f64 = 4000.0;
const MAX_BUCKETS: f64 = 8192.0;

pub(super) struct ReferencePlan {
    edges: Vec<Edge>,
    steps: Vec<Step>,
    threads: usize,
}

/// Some consecutive steps, and the buckets of states that wait for them.
struct Round {
    steps: Range<usize>,
    touched: State,
    buckets: Vec<Mutex<List>>,
}

/// One thread's tables, and the paths that it has completed.
#[derive(Default)]
struct Worker {
    levels: [Level; 2],
    paths: BigUint,
}

impl ReferencePlan {
    pub fn new(cone: &Cone, control: &Control) -> Result<Self> {
        let edges = graph::edges(cone);
        let steps = frontier::steps(&edges).ok_or_else(|| {
            Error::too_large("the board is too wide for the reference method; try the fast one")
        })?;
        let threads = control.threads.min(buckets(&steps));
        Ok(ReferencePlan { edges, steps, threads })
    }

    /// The 32-bit digits of the largest tally, since fewer than half the edges are free choices.
    fn digits(&self) -> f64 {
        self.steps.len() as f64 / 64.0 + 1.0
    }

    fn round(&self, first: usize) -> Round {
        let (mut steps, mut touched) = (first..first, 0);
        for step in &self.steps[first..] {
            if frontier::slots_in(touched | step.slots()) > SLOTS_PER_ROUND {
                break;
            }
            touched |= step.slots();
            steps.end += 1;
        }
        let buckets = (0..buckets(&self.steps[steps.clone()])).map(|_| Mutex::default()).collect();
        Round { steps, touched, buckets }
    }
}

/// Roughly the states after a step: three or four for each slot, of which planarity allows a few.
fn expected_states(step: &Step) -> f64 {
    let narrow_slots = step.width - step.wide_slots;
    3f64.powi(narrow_slots as i32) * 4f64.powi(step.wide_slots as i32) / (step.width + 1) as f64
}

fn most_states(steps: &[Step]) -> f64 {
    steps.iter().map(expected_states).fold(0.0, f64::max)
}

fn buckets(steps: &[Step]) -> usize {
    (most_states(steps) / STATES_PER_BUCKET).clamp(1.0, MAX_BUCKETS) as usize
}

fn work(steps: &[Step]) -> f64 {
    steps.iter().map(expected_states).sum::<f64>() * CYCLES_PER_STATE
}

impl Round {
    fn receive(&self, state: State, tally: &[u32]) {
        let hash = FxBuildHasher.hash_one(frontier::outline(state) & !self.touched);
        lock(&self.buckets[hash as usize % self.buckets.len()]).push(state, tally);
    }
}

impl Worker {
    /// Takes a bucket through some steps, and returns the states that are left.
    fn advance(&mut self, bucket: List, steps: &[Step]) -> &List {
        let [level, next] = &mut self.levels;
        level.list = bucket;
        for step in steps {
            next.clear();
            for (state, tally) in level.list.entries() {
                for outcome in [step.leave_out(state), step.take(state)] {
                    match outcome {
                        Outcome::Dead => {}
                        Outcome::Complete => self.paths += BigUint::from_slice(tally),
                        Outcome::Alive(state) => next.add(state, tally),
                    }
                }
            }
            std::mem::swap(level, next);
        }
        &level.list
    }
}

impl Plan for ReferencePlan {
    fn work(&self) -> f64 {
        work(&self.steps)
    }

    fn memory(&self) -> f64 {
        let lists = most_states(&self.steps) * (BYTES_PER_STATE + 8.0 * self.digits());
        // No table holds more states than there are.
        lists + (4.0 * lists).min(self.threads as f64 * BYTES_PER_THREAD)
    }

    fn threads(&self) -> usize {
        self.threads
    }

    fn describe(&self) -> String {
        format!("textbook frontier over {} edges, with exact integers", self.steps.len())
    }

    fn run(&self, meter: &Meter) -> Result<BigUint> {
        let mut workers: Vec<Worker> = (0..self.threads).map(|_| Worker::default()).collect();
        let mut round = self.round(0);
        round.receive(frontier::START, &[1]);
        while !round.steps.is_empty() {
            let (steps, next) = (&self.steps[round.steps.clone()], self.round(round.steps.end));
            let work = work(steps) / round.buckets.len() as f64;
            let threads = self.threads.min(round.buckets.len());
            parallel::for_each(&mut workers[..threads], round.buckets.iter(), |worker, bucket| {
                let bucket = std::mem::take(&mut *lock(bucket));
                for (state, tally) in worker.advance(bucket, steps).entries() {
                    next.receive(state, tally);
                }
                meter.advance(work)
            })?;
            round = next;
        }
        Ok(workers.into_iter().map(|worker| worker.paths).sum())
    }

    fn parts(&self) -> Vec<f64> {
        vec![self.work()]
    }

    fn run_shares(&self, ledger: &Ledger, meter: &Meter) -> Result<()> {
        let paths = self.run(meter)?;
        let residue = |&prime: &u16| u16::try_from(&paths % prime).expect("it is below the prime");
        let mut tasks = ledger.tasks(usize::MAX).into_iter();
        tasks
            .try_for_each(|task| ledger.add(task, &Vec::from_iter(task.primes.iter().map(residue))))
    }
}
