//! `--dry-run`: what a batch would cost on this machine.

use std::time::Instant;

use boardcut::{Family, Method, Size};
use bytesize::ByteSize;
use serde_json::{Value, json};

use super::cluster::Needs;
use super::{Batch, CountingArgs};
use crate::console::{Console, counted};
use crate::failure::{Failure, Result, Status};
use crate::long::{Job, Run, Shard};
use crate::watch::Watch;

pub fn print(
    batch: &Batch,
    args: &CountingArgs,
    watch: &Watch,
    console: &mut Console,
) -> Result<Status> {
    let (method, long) = (args.method.into(), &args.long);
    let sizes = batch.sizes().take_while(|_| !watch.should_stop());
    let job = Job::new(batch.family, sizes, method)?;
    let mut estimates = Vec::new();
    for term in batch.terms().take_while(|_| !watch.should_stop()) {
        if let Some(size) = term.size {
            let about = |error| Failure::from(error).about(batch.name(size));
            let estimate = match long.is_long() {
                true => watch.plan(|control| job.count(size).estimate(control)).map_err(about)?,
                false => batch.estimate(size, method, watch)?,
            };
            estimates.push((term, size, estimate));
        }
    }
    let complete = !watch.should_stop();
    let seconds_per_cycle = seconds_per_cycle(method)?;
    let mut results = Vec::new();
    let is_on_gpu = estimates.iter().any(|(_, _, estimate)| estimate.gpu_seconds > 0.0);
    let device = if is_on_gpu { "gpu" } else { watch.device() };
    for (term, size, estimate) in estimates {
        let seconds = estimate.cycles * seconds_per_cycle + estimate.gpu_seconds;
        if console.json {
            let mut result = term.heading();
            result["seconds"] = seconds.into();
            result["memory_bytes"] = estimate.memory.into();
            result["threads"] = estimate.threads.into();
            results.push(result);
            continue;
        }
        let (time, memory) = (duration(seconds), ByteSize(estimate.memory).display().si());
        let threads = processor(estimate.gpu_seconds > 0.0, estimate.threads);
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
    let mut object = json!({ "family": batch.family.to_string(), "complete": complete, "device": device, "estimates": results });
    if complete {
        let run = Run::open(job, long, console)?;
        let needs = |control| Needs::of(batch, &run, long.shard, &control, seconds_per_cycle);
        let needs = match needs(watch.control) {
            // Units may need more memory than the plain count, which has been found to fit.
            Err(_) if !long.is_long() => needs(watch.control.memory(u64::MAX))?,
            needs => needs?,
        };
        let (fields, mut text) = describe_shards(&needs, long.shard, is_on_gpu);
        if args.limits.memory.is_some_and(|limit| needs.memory > limit) {
            text += "; that needs a larger --memory";
        }
        object["sharding"] = fields;
        if !console.json {
            console.line(text)?;
        }
    }
    if console.json {
        console.object(&object)?;
    }
    if !complete {
        console.notice(format!("Incomplete: {}.", watch.reason()))?;
    }
    Ok(if complete { Status::Answered } else { Status::Stopped })
}

fn processor(is_on_gpu: bool, threads: usize) -> String {
    if is_on_gpu { "the GPU".into() } else { counted(threads, "thread") }
}

fn describe_shards(needs: &Needs, shard: Option<Shard>, is_on_gpu: bool) -> (Value, String) {
    let shards = if shard.is_some() { 1 } else { needs.useful_shards() };
    let seconds = needs.seconds_each(shards);
    let fields = json!({
        "units": needs.units,
        "shards": shard.map_or(shards, |shard| shard.of),
        "seconds": seconds,
        "memory_bytes": needs.memory,
        "threads": needs.threads,
    });
    let (units, memory) = (counted(needs.units, "unit"), ByteSize(needs.memory).display().si());
    let each = format!(
        "about {} and {memory}, on {}",
        duration(seconds),
        processor(is_on_gpu, needs.threads)
    );
    let text = match (shard, shards) {
        (Some(shard), _) => format!("Shard {shard}: {units} to do, in {each}"),
        (None, 1) => format!("With --work-dir: {units} to do. 1 shard is enough: {each}"),
        _ => format!(
            "With --work-dir: {units} to do. Up to {shards} shards are useful, each of {each}"
        ),
    };
    (fields, text)
}

/// Times a count of about a tenth of a second, on one thread.
pub fn seconds_per_cycle(method: Method) -> Result<f64> {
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
