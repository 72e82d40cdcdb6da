//! `--dry-run`: what a batch would cost on this machine.

use std::time::Instant;

use boardcut::{Family, Method, Size};
use bytesize::ByteSize;
use serde_json::json;

use super::Batch;
use crate::console::{Console, counted};
use crate::failure::{Result, Status};
use crate::watch::Watch;

pub fn print(
    batch: &Batch,
    method: Method,
    watch: &Watch,
    console: &mut Console,
) -> Result<Status> {
    let mut estimates = Vec::new();
    for term in batch.terms().take_while(|_| !watch.should_stop()) {
        if let Some(size) = term.size {
            estimates.push((term, size, batch.estimate(size, method, watch)?));
        }
    }
    let complete = !watch.should_stop();
    let seconds_per_cycle = calibrate(method)?;
    let mut results = Vec::new();
    for (term, size, estimate) in estimates {
        let seconds = estimate.cycles * seconds_per_cycle;
        if console.json {
            let mut result = term.heading();
            result["seconds"] = seconds.into();
            result["memory_bytes"] = estimate.memory.into();
            result["threads"] = estimate.threads.into();
            results.push(result);
            continue;
        }
        let (time, memory) = (duration(seconds), ByteSize(estimate.memory).display().si());
        let threads = counted(estimate.threads, "thread");
        console.line(format_args!(
            "{}: about {time} and {memory} of memory, on {threads}",
            batch.name(size)
        ))?;
        for sweep in &estimate.sweeps {
            console.line(format_args!(
                "  {} of {}: {}",
                sweep.family, sweep.size, sweep.description
            ))?;
        }
    }
    if console.json {
        console.object(&json!({ "family": batch.family.to_string(), "complete": complete, "estimates": results }))?;
    }
    if !complete {
        console.notice(format!("Incomplete: {}.", watch.reason()))?;
    }
    Ok(if complete { Status::Answered } else { Status::Stopped })
}

/// Times a count of about a tenth of a second, on one thread.
fn calibrate(method: Method) -> Result<f64> {
    let size = Size::square(if method == Method::Fast { 24 } else { 18 })?;
    let control = boardcut::Control::new().threads(1);
    let cycles = boardcut::estimate(Family::Pinwheels, size, method, &control)?.cycles;
    let started = Instant::now();
    boardcut::count(Family::Pinwheels, size, method, &control)?;
    Ok(started.elapsed().as_secs_f64() / cycles)
}

/// A time in its most natural unit.
pub fn duration(seconds: f64) -> String {
    let units = [
        (31_557_600.0, "years"),
        (86_400.0, "days"),
        (3_600.0, "hours"),
        (60.0, "minutes"),
        (0.5, ""),
    ];
    match units.into_iter().find(|(length, _)| seconds >= 2.0 * length) {
        Some((_, "")) => format!("{seconds:.0} s"),
        Some((length, unit)) => format!("{:.0} {unit}", seconds / length),
        None => format!("{:.2} s", seconds.max(0.01)),
    }
}
