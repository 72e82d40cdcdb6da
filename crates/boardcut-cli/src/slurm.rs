//! `--slurm`: a script that submits the shards as an array, and a job that combines them.

use std::io;
use std::path::{self, PathBuf};

use boardcut::count::Method;
use boardcut::error::{ErrorKind, Result};
use boardcut::report::{LongRun, Sharding};
use boardcut::search::{Control, Device, cores};

use crate::exit::bad_request;

/// Another node may be slower, and the estimate may be out by a factor of two.
const TIME_MARGIN: f64 = 4.0;
const LEAST_MINUTES: f64 = 10.0;
/// For the program and the list of units, which is all that combining needs, if it can be had.
const SPARE_MEBIBYTES: u64 = 512;
/// Slurm's default `MaxArraySize` allows no higher index.
const MAX_ARRAY: u32 = 1000;
/// What nearly any cluster's nodes have.
const USUAL_THREADS: usize = 8;
const USUAL_BYTES_PER_THREAD: u64 = 2 << 30;
/// For a driver and its compiler. The arrays are on the card.
const GPU_HOST_MEBIBYTES: u64 = 4096;

/// What the user says of a node. This machine is only the one that submits.
pub struct Node {
    pub threads: Option<usize>,
    pub memory: Option<u64>,
}

impl Node {
    pub fn plan(
        &self,
        control: &Control,
        plan: impl Fn(&Control) -> Result<Sharding>,
    ) -> Result<Sharding> {
        let threads = self.threads.unwrap_or(cores().min(USUAL_THREADS));
        let within = |bytes| plan(&control.threads(threads).memory(bytes));
        if let Some(bytes) = self.memory {
            // Slurm counts the shell and the program too.
            return within(bytes - (bytes / 16).min(64 << 20));
        }
        let sizes = (0..20).map(|doublings| {
            (USUAL_BYTES_PER_THREAD * threads.min(USUAL_THREADS) as u64) << doublings
        });
        let mut plans = sizes.map(within);
        plans
            .find(|it| !it.as_ref().is_err_and(|it| it.kind() == ErrorKind::MemoryLimit))
            .unwrap_or_else(|| within(u64::MAX))
    }

    pub fn assumption(&self, needs: &Sharding) -> Option<String> {
        (self.threads.is_none() || self.memory.is_none()).then(|| {
            format!("Each shard is planned for a modest node: {needs}. --threads and --memory say what yours have.")
        })
    }
}

pub struct Submission<'a> {
    /// The words after `boardcut` that name the job.
    pub command: &'a [String],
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
        let (command, variables) = words(self.command)?;
        let (command, wants_gpu) = (command + method, matches!(self.device, Device::Gpu(_)));
        // A shard counts on what it has asked for. Its own card is the only one that it lists.
        let (device, gpu) =
            if wants_gpu { (" --device gpu", " --gres=gpu:1") } else { (" --device cpu", "") };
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
        let most = self.memory.filter(|_| !wants_gpu).map_or(u64::MAX, |bytes| bytes >> 20);
        let reserved =
            on_host.map_or(GPU_HOST_MEBIBYTES, |arrays| (arrays + SPARE_MEBIBYTES).min(most));
        let (spare, mebibytes) = (SPARE_MEBIBYTES.min(most), mebibytes.map(|size| size.min(most)));
        let arrays = (0..shards)
            .step_by(MAX_ARRAY as usize)
            .map(|before| format!("submit {before} {} \"$@\"\n", (shards - before).min(MAX_ARRAY)));
        let arrays = String::from_iter(arrays);
        let memory = mebibytes.map(|size| format!(" --memory {size}MiB")).unwrap_or_default();
        let minutes = (TIME_MARGIN * seconds / 60.0).max(LEAST_MINUTES).ceil();
        Ok(format!(
            r#"#!/bin/sh
# Submits to Slurm: boardcut {command}
# Arguments go to sbatch, as in: sh submit.sh --partition=long
# The count arrives in result.txt, in the work folder. If a shard fails, run this again.
set -eu
export BOARDCUT={program}
{variables}{export}folder={folder}
mkdir -p "$folder/logs"

# Slurm takes one kind of memory option, so yours replaces this one.
memory=--mem={reserved}M
for argument; do
    case $argument in --mem-per-*) memory= ;; esac
done

# Slurm limits an array's length, so each takes up to {MAX_ARRAY} shards, after so many others.
shards=
submit() {{
    export BEFORE="$1"
    length=$2 log=shard-$1+%a.log
    [ "$1" != 0 ] || log=shard-%a.log
    shift 2
    job=$(sbatch --parsable --export=ALL --chdir="$folder" --job-name=boardcut \
        --array="1-$length" --cpus-per-task={threads}{gpu} ${{memory:+"$memory"}} --time={minutes} --output="logs/$log" "$@" \
        --wrap='exec "$BOARDCUT" {command}{device} --work-dir . --threads {threads}{memory} --shard "$((BEFORE + SLURM_ARRAY_TASK_ID))/{shards}"')
    shards=${{shards:+$shards:}}${{job%%;*}}
}}
{arrays}
# The combining job takes your partition, account and so on, but no array, and its own options last.
value=
for argument; do
    shift
    case $value$argument in
    -a | --arr | --arra | --array | --mem-per-cpu | --mem-per-gpu) value=next: ;;
    next:* | -a* | --arr* | --mem-per-*) value= ;;
    *) set -- "$@" "$argument" ;;
    esac
done

# It runs even if a shard has failed, and then its log names what is missing.
combine=$(sbatch --parsable --export=ALL --time=30 "$@" --chdir="$folder" --job-name=boardcut-combine \
    --dependency="afterany:$shards" --cpus-per-task=1 --mem={spare}M --output=logs/combine.log \
    --wrap='"$BOARDCUT" {command} --work-dir . --combine-only{certify} >result.part && mv result.part result.txt')

echo "Submitted the shards as job $shards, and their combination as job $combine.""#
        ))
    }
}

/// The command, and the lines that it needs before it. A word that a shell could misread, such as
/// the name of a file, goes by way of a variable.
fn words(command: &[String]) -> Result<(String, String)> {
    let (mut words, mut variables) = (Vec::new(), String::new());
    for (place, word) in command.iter().enumerate() {
        if word.chars().all(|it| it.is_ascii_alphanumeric() || "-=.:".contains(it)) {
            words.push(word.clone());
        } else {
            variables += &format!("export ARGUMENT_{place}={}\n", quoted(Ok(word.into()))?);
            words.push(format!("\"$ARGUMENT_{place}\""));
        }
    }
    Ok((words.join(" "), variables))
}

fn quoted(path: io::Result<PathBuf>) -> Result<String> {
    let path = path.map_err(|error| bad_request(format!("cannot name a path in full: {error}")))?;
    let quoted = path.to_str().and_then(|text| shlex::try_quote(text).ok());
    quoted.map(Into::into).ok_or_else(|| {
        bad_request("a script cannot hold this name; choose one in UTF-8").about(path.display())
    })
}
