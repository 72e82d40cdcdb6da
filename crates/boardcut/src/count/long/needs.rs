//! What the units that are left of a run will take.

use std::collections::BTreeMap;
use std::time::Instant;

use super::run::Run;
use crate::count::family::Family;
use crate::count::{Estimate, Method, Shape, count, estimate as estimate_of};
use crate::error::Result;
use crate::grid::Size;
use crate::search::Control;

/// A shorter shard would spend much of its time in starting.
const LEAST_SECONDS: f64 = 10.0;
/// A trial is too short to keep more threads busy.
const TRIAL_THREADS: usize = 4;

pub struct Needs {
    pub units: usize,
    pub threads: usize,
    pub memory: u64,
    /// For all of them, and for the largest.
    seconds: f64,
    longest: f64,
}

impl Needs {
    /// `pace` gives the seconds of an estimate.
    pub fn of(
        run: &Run,
        control: &Control,
        mut pace: impl FnMut(&Shape, &Estimate) -> Result<f64>,
    ) -> Result<Self> {
        let mut needs =
            Needs { units: run.left(), threads: 1, memory: 0, seconds: 0.0, longest: 0.0 };
        // The largest first, so that a refusal names the memory that will do for them all.
        for (shape, count) in run.workload.counts().rev() {
            let left = count.units().iter().filter(|unit| run.is_left(unit));
            let left: Vec<f64> = left.map(|unit| unit.cycles()).collect();
            if left.is_empty() {
                continue;
            }
            control.check()?;
            let estimate = count.estimate(control);
            let estimate = estimate.map_err(|error| error.about(run.workload.family.on(shape)))?;
            let all: f64 = count.units().iter().map(|unit| unit.cycles()).sum();
            let pace = pace(shape, &estimate)? / all.max(1.0);
            needs.threads = needs.threads.max(estimate.threads);
            needs.memory = needs.memory.max(estimate.memory);
            needs.seconds += pace * left.iter().sum::<f64>();
            needs.longest = left.iter().map(|cycles| pace * cycles).fold(needs.longest, f64::max);
        }
        Ok(needs)
    }

    /// More shards than these would end no sooner, or be too short to be worth starting.
    pub fn useful_shards(&self) -> u32 {
        ((self.seconds / self.longest.max(LEAST_SECONDS)) as u32).max(1)
    }

    pub fn seconds_each(&self, shards: u32) -> f64 {
        (self.seconds / f64::from(shards)).max(self.longest)
    }
}

/// Turns estimates into seconds, by timing small counts on this machine.
pub struct Clock<'a> {
    family: Family,
    method: Method,
    control: Control<'a>,
    /// The seconds of a cycle, by the board that was timed.
    paces: BTreeMap<Size, f64>,
}

impl<'a> Clock<'a> {
    pub fn new(family: Family, method: Method, control: &Control<'a>) -> Self {
        let threads = control.threads.min(Control::new().threads).min(TRIAL_THREADS);
        let control =
            Control::new().threads(threads).memory(control.memory).stop_when(control.stop);
        Clock { family, method, control, paces: BTreeMap::new() }
    }

    pub fn seconds(&mut self, shape: &Shape, estimate: &Estimate) -> Result<f64> {
        let is_fast = self.method == Method::Fast;
        let rough = self.pace(Family::Pinwheels, Size::square(if is_fast { 24 } else { 18 })?)?;
        // Each route spends its cycles in its own way, so a long job is worth a trial of its like.
        let (family, rows, columns) = match (self.family, shape.rectangle()) {
            (Family::Halves, _) if !is_fast => (Family::Halves, 14, 14),
            _ if !is_fast => (Family::Pinwheels, 22, 22),
            (Family::Halves, Some(size))
                if estimate.sweeps.iter().any(|it| it.description.starts_with("slit")) =>
            {
                (Family::Halves, 22 + size.rows() % 2, 22 + size.columns() % 2)
            }
            (Family::Halves, Some(_)) => (Family::Halves, 13, 40),
            _ => (Family::Pinwheels, 31, 31),
        };
        let is_long = rough * estimate.cycles > LEAST_SECONDS;
        let trial = Size::new(rows, columns)?;
        let fits = || estimate_of(family, trial, self.method, &self.control.memory(u64::MAX));
        let is_tried =
            is_long && (self.paces.contains_key(&trial) || fits()?.memory <= self.control.memory);
        let pace = if is_tried { self.pace(family, trial)? } else { rough };
        Ok(pace * estimate.cycles + estimate.gpu_seconds)
    }

    fn pace(&mut self, family: Family, size: Size) -> Result<f64> {
        if let Some(&pace) = self.paces.get(&size) {
            return Ok(pace);
        }
        // The first trial is tiny, and must succeed whatever the limits.
        let control = if self.paces.is_empty() { Control::new().threads(1) } else { self.control };
        let cycles = estimate_of(family, size, self.method, &control)?.cycles;
        let started = Instant::now();
        count(family, size, self.method, &control)?;
        Ok(*self.paces.entry(size).or_insert(started.elapsed().as_secs_f64() / cycles))
    }
}
