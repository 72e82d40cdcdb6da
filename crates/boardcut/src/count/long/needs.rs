//! What the units that are left of a run will take.

use std::time::Instant;

use super::run::Run;
use crate::count::family::Family;
use crate::count::{Method, count, estimate};
use crate::error::Result;
use crate::grid::Size;
use crate::search::Control;

/// A shorter shard would spend much of its time in starting.
const LEAST_SECONDS: f64 = 10.0;

pub struct Needs {
    pub units: usize,
    pub threads: usize,
    pub memory: u64,
    /// For all of them, and for the largest.
    seconds: f64,
    longest: f64,
}

impl Needs {
    pub fn of(run: &Run, control: &Control, seconds_per_cycle: f64) -> Result<Self> {
        let mut needs =
            Needs { units: run.left(), threads: 1, memory: 0, seconds: 0.0, longest: 0.0 };
        for (size, count) in run.workload.counts() {
            let left = count.units().iter().filter(|unit| run.is_left(unit));
            let left: Vec<f64> = left.map(|unit| unit.cycles()).collect();
            if left.is_empty() {
                continue;
            }
            let estimate = count.estimate(control);
            let estimate = estimate.map_err(|error| error.about(run.workload.family.on(*size)))?;
            let all: f64 = count.units().iter().map(|unit| unit.cycles()).sum();
            let pace = (seconds_per_cycle * estimate.cycles + estimate.gpu_seconds) / all.max(1.0);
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

/// Times a count of about a tenth of a second, on one thread.
pub fn seconds_per_cycle(method: Method) -> Result<f64> {
    let size = Size::square(if method == Method::Fast { 24 } else { 18 })?;
    let control = Control::new().threads(1);
    let cycles = estimate(Family::Pinwheels, size, method, &control)?.cycles;
    let started = Instant::now();
    count(Family::Pinwheels, size, method, &control)?;
    Ok(started.elapsed().as_secs_f64() / cycles)
}
