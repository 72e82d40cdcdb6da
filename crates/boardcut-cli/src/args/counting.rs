//! How `count` and `oeis` run their batch: at once, in shards, on a cluster, or not at all.

use std::path::PathBuf;

use boardcut::count::{Method, Shard};
use boardcut::error::Result;
use boardcut::report::present::cramp;
use boardcut::report::{Batch, LongRun, Sharding, Status};
use boardcut::search::Device;
use boardcut::words::counted;
use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::limits::{DeviceArgs, Limits};
use super::values::methods;
use crate::console::Console;
use crate::exit::bad_request;
use crate::slurm::{Node, Submission};

#[derive(Args)]
pub struct CountingArgs {
    /// How to count
    #[arg(long, default_value = "fast", value_parser = methods())]
    pub method: Method,
    /// Estimate the time and memory, and count nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    device: DeviceArgs,
    #[command(flatten)]
    long: LongArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Long runs")]
struct LongArgs {
    /// Store each small unit of work in this folder, and carry on from those that are there
    #[arg(long, value_name = "DIR")]
    work_dir: Option<PathBuf>,
    /// Compute only share I of N, such as 3/10, and print no count
    #[arg(long, value_name = "I/N", requires = "work_dir")]
    shard: Option<Shard>,
    /// Compute nothing: add up the stored units, or name those that are missing
    #[arg(long, requires = "work_dir", conflicts_with_all = ["shard", "dry_run"])]
    combine_only: bool,
    /// Write a file from which `boardcut verify` can check the count
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(named_file))]
    certificate: Option<PathBuf>,
    /// Print a script that submits the job to Slurm in so many shards
    #[arg(long, value_name = "SHARDS", requires = "work_dir", value_parser = clap::value_parser!(u32).range(1..),
          conflicts_with_all = ["shard", "dry_run", "combine_only", "json", "time_limit"])]
    slurm: Option<u32>,
}

fn named_file(path: PathBuf) -> std::result::Result<PathBuf, &'static str> {
    if path == *"-" { Err("standard output is for the count; name a file") } else { Ok(path) }
}

impl CountingArgs {
    pub fn long_run(&self) -> LongRun {
        let mut run = LongRun::default();
        run.work_dir = self.long.work_dir.clone();
        run.certificate = self.long.certificate.clone();
        run.combines_only = self.long.combine_only;
        run
    }

    /// `command` is the words after `boardcut` that ask for the batch, if any can do so again.
    /// `notice` follows its counts.
    pub fn run(
        self,
        (batch, run): (Batch, LongRun),
        command: Option<Vec<String>>,
        notice: Option<String>,
        console: &mut Console,
    ) -> Result<Status> {
        let LongArgs { shard, combine_only, slurm, .. } = self.long;
        // Neither of these counts here, so this machine need have no GPU.
        let device = if combine_only || slurm.is_some() { Device::Cpu } else { self.device.device };
        let control = &self.limits.start_on(device)?;
        if self.limits.memory.is_some() && !run.is_long() && !matches!(device, Device::Gpu(_)) {
            cramp(&batch, control).map_or(Ok(()), |warning| console.notice(&warning))?;
        }
        if self.dry_run {
            let report = run.forecast(&batch, shard, control, console)?;
            report.data.sharding.iter().try_for_each(|it| console.line(&self.describe(it)))?;
            console.conclude(&report)
        } else if let Some(shards) = slurm {
            let command = &command.ok_or_else(|| {
                bad_request(
                    "each shard must read the board; put it in a file, with a name in UTF-8",
                )
            })?;
            let (method, device, memory) = (self.method, self.device.device, self.limits.memory);
            let node = Node { threads: self.limits.threads.map(usize::from), memory };
            let needs =
                node.plan(control, |control| run.sharding(&batch, shards, control, &mut ()))?;
            node.assumption(&needs).map_or(Ok(()), |notice| console.notice(&notice))?;
            let script = Submission { command, method, device, memory, run, needs }.script()?;
            console.line(&script).map(|()| Status::Answered)
        } else if let Some(shard) = shard {
            if run.certificate.is_some() {
                console.notice("A shard writes no certificate; the run without --shard does.")?;
            }
            let report = run.shard(&batch, shard, control, console)?;
            if console.conclude(&report)? == Status::Answered {
                let units = counted(report.data.units, "unit");
                console.notice(&format!(
                    "Shard {shard} is done: {units}. When all are, the same command without --shard prints the count."
                ))?;
            }
            Ok(report.status)
        } else {
            let report = run.count(&batch, control, console)?;
            let status = console.conclude(&report)?;
            notice
                .filter(|_| status == Status::Answered)
                .map_or(Ok(()), |it| console.notice(&it))?;
            Ok(status)
        }
    }

    fn describe(&self, each: &Sharding) -> String {
        let units = counted(each.units, "unit");
        let text = match (self.long.shard, each.shards) {
            (Some(shard), _) => format!("Shard {shard}: {units} to do, in {each}"),
            (None, 1) => format!("With --work-dir: {units} to do. 1 shard is enough: {each}"),
            (None, shards) => format!(
                "With --work-dir: {units} to do. Up to {shards} shards are useful, each of {each}"
            ),
        };
        let is_cramped = self.limits.memory.is_some_and(|limit| each.memory_bytes > limit);
        text + if is_cramped { "; that needs a larger --memory" } else { "" }
    }
}
