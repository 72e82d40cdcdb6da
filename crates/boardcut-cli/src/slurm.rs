//! `--slurm`: a script that submits the shards as an array, and a job that combines them.

use std::io;
use std::path::{self, PathBuf};

use boardcut::count::Method;
use boardcut::error::Result;
use boardcut::report::{LongRun, Sharding};
use boardcut::search::Device;

use crate::exit::bad_request;

/// Another node may be slower, and the estimate may be out by a factor of two.
const TIME_MARGIN: f64 = 4.0;
const LEAST_MINUTES: f64 = 10.0;
/// For the program and the list of units, which is all that combining needs.
const SPARE_MEBIBYTES: u64 = 512;
/// For a driver and its compiler. The arrays are on the card.
const GPU_HOST_MEBIBYTES: u64 = 4096;

pub struct Submission<'a> {
    /// The words after `boardcut` that name the job, which need no quoting.
    pub command: &'a str,
    pub method: Method,
    pub device: Device,
    /// On a GPU, `None` leaves it to each shard to see what its card has free.
    pub memory: Option<u64>,
    pub run: LongRun,
    pub needs: Sharding,
}

impl Submission<'_> {
    pub fn script(&self) -> Result<String> {
        let Sharding { units, shards, threads, seconds, memory_bytes, .. } = self.needs;
        if units == 0 {
            return Err(bad_request(
                "no unit is left to do; the same command without --slurm prints the count",
            ));
        }
        let method = if self.method == Method::Reference { " --method reference" } else { "" };
        let (command, wants_gpu) =
            ([self.command, method].concat(), matches!(self.device, Device::Gpu(_)));
        let device = if self.device == Device::Auto {
            String::new()
        } else {
            format!(" --device {}", self.device)
        };
        let gpu = if wants_gpu { " --gres=gpu:1" } else { "" };
        let program = quoted(std::env::current_exe())?;
        let folder =
            quoted(path::absolute(self.run.work_dir.as_ref().expect("--slurm requires it")))?;
        let (export, certify) = match &self.run.certificate {
            Some(file) => (
                format!("export CERTIFICATE={}\n", quoted(path::absolute(file))?),
                r#" --certificate "$CERTIFICATE""#,
            ),
            None => Default::default(),
        };
        let memory = if wants_gpu { self.memory } else { Some(memory_bytes) };
        let mebibytes = memory.map(|bytes| bytes.div_ceil(1 << 20) + 1);
        let on_host = mebibytes.filter(|_| !wants_gpu);
        let reserved = on_host.map_or(GPU_HOST_MEBIBYTES, |arrays| arrays + SPARE_MEBIBYTES);
        let memory = mebibytes.map(|size| format!(" --memory {size}MiB")).unwrap_or_default();
        let minutes = (TIME_MARGIN * seconds / 60.0).max(LEAST_MINUTES).ceil();
        Ok(format!(
            r#"#!/bin/sh
# Submits to Slurm: boardcut {command}
# Arguments go to sbatch, as in: sh submit.sh --partition=long
# The count arrives in result.txt, in the work folder. If a shard fails, run this again.
set -eu
export BOARDCUT={program}
{export}folder={folder}
mkdir -p "$folder/logs"

shards=$(sbatch --parsable --export=ALL --chdir="$folder" --job-name=boardcut \
    --array=1-{shards} --cpus-per-task={threads}{gpu} --mem={reserved}M --time={minutes} --output=logs/shard-%a.log "$@" \
    --wrap='exec "$BOARDCUT" {command}{device} --work-dir . --threads {threads}{memory} --shard "$SLURM_ARRAY_TASK_ID/{shards}"')

# It runs even if a shard has failed, and then its log names what is missing.
combine=$(sbatch --parsable --export=ALL --chdir="$folder" --job-name=boardcut-combine \
    --dependency="afterany:${{shards%%;*}}" --mem={SPARE_MEBIBYTES}M --time=30 --output=logs/combine.log "$@" \
    --wrap='"$BOARDCUT" {command} --work-dir . --combine-only{certify} >result.part && mv result.part result.txt')

echo "Submitted the shards as job $shards, and their combination as job $combine.""#
        ))
    }
}

fn quoted(path: io::Result<PathBuf>) -> Result<String> {
    let path = path.map_err(|error| bad_request(format!("cannot name a path in full: {error}")))?;
    let quoted = path.to_str().and_then(|text| shlex::try_quote(text).ok());
    quoted.map(Into::into).ok_or_else(|| {
        bad_request("a script cannot hold this name; choose one in UTF-8").about(path.display())
    })
}
