//! Counts paths with the textbook frontier and exact integers: slow, and easy to believe.

pub(crate) mod diagram;
mod frontier;
mod graph;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::{Cone, Plan};
use crate::control::Meter;
use crate::error::{Error, Result};
use frontier::{Outcome, State, Step};

/// Measured, with the states estimated as below.
const CYCLES_PER_STATE: f64 = 250.0;
/// Two levels are alive at once, each with a hash table that may be half empty.
const BYTES_PER_STATE: f64 = 200.0;
/// States between two looks at the meter.
const STRIDE: usize = 1 << 16;

pub(super) struct Job {
    steps: Vec<Step>,
}

impl Job {
    pub fn new(cone: Cone) -> Result<Self> {
        let steps = frontier::steps(&graph::edges(cone)).ok_or_else(|| {
            Error::too_large("the board is too wide for the reference method; use the fast one")
        })?;
        Ok(Job { steps })
    }

    /// The 32-bit digits of the largest tally, since fewer than half the edges are free choices.
    fn digits(&self) -> f64 {
        self.steps.len() as f64 / 64.0 + 1.0
    }
}

/// Roughly the states after a step: three or four for each slot, of which planarity allows a few.
fn expected_states(step: &Step) -> f64 {
    let narrow_slots = step.width - step.wide_slots;
    3f64.powi(narrow_slots as i32) * 4f64.powi(step.wide_slots as i32) / (step.width + 1) as f64
}

impl Plan for Job {
    fn work(&self) -> f64 {
        self.steps.iter().map(expected_states).sum::<f64>() * CYCLES_PER_STATE
    }

    fn memory(&self) -> f64 {
        let states = self.steps.iter().map(expected_states).fold(0.0, f64::max);
        states * (BYTES_PER_STATE + 16.0 * self.digits())
    }

    fn threads(&self) -> usize {
        1
    }

    fn describe(&self) -> String {
        format!("textbook frontier over {} edges, with exact integers", self.steps.len())
    }

    fn run(&self, meter: &Meter) -> Result<BigUint> {
        let mut paths = BigUint::ZERO;
        let (mut level, mut next) = (Level::default(), Level::default());
        level.reset(1);
        level.add(frontier::START, &[1]);
        for step in &self.steps {
            next.reset(level.digits + usize::from(level.is_nearly_full()));
            for (place, (&state, tally)) in level.entries().enumerate() {
                if place % STRIDE == 0 {
                    meter.control.check()?;
                }
                for outcome in [step.leave_out(state), step.take(state)] {
                    match outcome {
                        Outcome::Dead => {}
                        Outcome::Complete => paths += BigUint::from_slice(tally),
                        Outcome::Alive(state) => next.add(state, tally),
                    }
                }
            }
            std::mem::swap(&mut level, &mut next);
            meter.advance(expected_states(step) * CYCLES_PER_STATE)?;
        }
        Ok(paths)
    }
}

/// The states after some step, each with the number of ways to reach it. The tallies lie side by
/// side, as a `BigUint` for each would spend most of the time allocating.
#[derive(Default)]
struct Level {
    place_of: FxHashMap<State, u32>,
    states: Vec<State>,
    tallies: Vec<u32>,
    digits: usize,
}

impl Level {
    fn reset(&mut self, digits: usize) {
        self.place_of.clear();
        self.states.clear();
        self.tallies.clear();
        self.digits = digits;
    }

    fn entries(&self) -> impl Iterator<Item = (&State, &[u32])> {
        self.states.iter().zip(self.tallies.chunks(self.digits))
    }

    /// A state has far fewer than 2^16 predecessors, so that much headroom lasts one step.
    fn is_nearly_full(&self) -> bool {
        self.entries().any(|(_, tally)| tally[self.digits - 1] >> 16 != 0)
    }

    fn add(&mut self, state: State, tally: &[u32]) {
        let place = *self.place_of.entry(state).or_insert_with(|| {
            self.states.push(state);
            self.tallies.resize(self.tallies.len() + self.digits, 0);
            u32::try_from(self.states.len() - 1).expect("memory ends before 2^32 states")
        });
        let sum = &mut self.tallies[place as usize * self.digits..][..self.digits];
        let mut carry = 0;
        for (k, digit) in sum.iter_mut().enumerate() {
            carry += u64::from(*digit) + u64::from(tally.get(k).copied().unwrap_or(0));
            *digit = carry as u32;
            carry >>= 32;
        }
        assert_eq!(carry, 0, "a tally outgrew its headroom");
    }
}
