//! A batch on a cluster: one shard of it, what a shard needs, and the script that submits them.

use boardcut::{Control, Device, Method};
use serde_json::json;

use super::dry_run::seconds_per_cycle;
use super::{Batch, CountingArgs};
use crate::console::{Console, counted};
use crate::failure::{Failure, Result, Status};
use crate::long::slurm::Submission;
use crate::long::{Run, Shard};
use crate::watch::Watch;

/// A shorter shard would spend much of its time in starting.
const LEAST_SECONDS: f64 = 10.0;

/// The units that are left, and what they need.
pub struct Needs {
    pub units: usize,
    pub threads: usize,
    pub memory: u64,
    /// For all of them, and for the largest.
    seconds: f64,
    longest: f64,
}

impl Needs {
    pub fn of(
        batch: &Batch,
        run: &Run,
        shard: Option<Shard>,
        control: &Control,
        seconds_per_cycle: f64,
    ) -> Result<Self> {
        let agenda = run.agenda(shard);
        let mut needs =
            Needs { units: agenda.len(), threads: 1, memory: 0, seconds: 0.0, longest: 0.0 };
        for (size, count) in run.job.counts() {
            let left = count.units().iter().filter(|unit| agenda.contains(unit.name()));
            let left: Vec<f64> = left.map(|unit| unit.cycles()).collect();
            if left.is_empty() {
                continue;
            }
            let estimate = count.estimate(control);
            let estimate =
                estimate.map_err(|error| Failure::from(error).about(batch.name(*size)))?;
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

pub fn run_shard(
    batch: &Batch,
    mut run: Run,
    shard: Shard,
    watch: &Watch,
    console: &mut Console,
) -> Result<Status> {
    let agenda = run.agenda(Some(shard));
    let mut status = Status::Answered;
    for size in batch.sizes() {
        let label = format!("{}, shard {shard}", batch.name(size));
        match watch.run(&label, |control| run.compute(size, &agenda, control)) {
            Err(Failure::Error(Status::Stopped, _)) => {
                status = Status::Stopped;
                break;
            }
            other => other.map_err(|failure| failure.about(batch.name(size)))?,
        }
    }
    let (units, left) = (run.job.units_of(Some(shard)).len(), run.missing(Some(shard)).len());
    if console.json {
        console.object(&json!({
            "family": batch.family.to_string(),
            "complete": left == 0,
            "device": watch.device(),
            "shard": shard.number,
            "shards": shard.of,
            "units": units,
            "computed": agenda.len() - left,
        }))?;
    }
    let units = counted(units, "unit");
    console.notice(match status {
        Status::Answered => format!(
            "Shard {shard} is done: {units}. When all are, the same command without --shard prints the count."
        ),
        _ => format!("Incomplete: {}. Shard {shard} has {left} of {units} left.", watch.reason()),
    })?;
    Ok(status)
}

pub fn print_script(
    batch: &Batch,
    args: &CountingArgs,
    run: &Run,
    shards: u32,
    watch: &Watch,
    console: &mut Console,
) -> Result<Status> {
    let method = Method::from(args.method);
    // The nodes' memory is not this machine's.
    let control = watch.control.memory(args.limits.memory.unwrap_or(u64::MAX));
    let needs = Needs::of(batch, run, None, &control, seconds_per_cycle(method)?)?;
    if needs.units == 0 {
        return Err(Failure::bad_request(
            "no unit is left to do; the same command without --slurm prints the count",
        ));
    }
    let all = run.job.units_of(None).len();
    if shards as usize > all {
        let units = counted(all, "unit");
        return Err(Failure::bad_request(format!(
            "the job has only {units}; ask for no more shards than that"
        )));
    }
    let reference = if method == Method::Reference { " --method reference" } else { "" };
    let device = match args.device.device {
        Device::Auto => String::new(),
        device => format!(" --device {device}"),
    };
    let wants_gpu = matches!(args.device.device, Device::Gpu(_));
    let submission = Submission {
        command: &format!("{}{reference}", batch.command),
        device: &device,
        wants_gpu,
        work_dir: args.long.work_dir.as_deref().expect("--slurm requires it"),
        certificate: args.long.certificate.as_deref(),
        shards,
        threads: needs.threads,
        memory: if wants_gpu { args.limits.memory } else { Some(needs.memory) },
        seconds: needs.seconds_each(shards),
    };
    console.line(submission.script()?)?;
    Ok(Status::Answered)
}
