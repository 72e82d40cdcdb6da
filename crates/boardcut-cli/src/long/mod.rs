//! Long runs: a job in units, stored in a work folder, and shared out among shards.

mod folder;
mod job;
mod record;
mod shard;
pub mod slurm;

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use boardcut::{Certificate, Control, Size, Unit};
use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::console::{Console, counted};
use crate::failure::{Failure, Result};
use crate::input;
use folder::{Folder, Stored};
pub use job::Job;
pub use shard::Shard;

#[derive(Args)]
#[command(next_help_heading = "Long runs")]
pub struct LongArgs {
    /// Store each small unit of work in this folder, and carry on from those that are there
    #[arg(long, value_name = "DIR")]
    pub work_dir: Option<PathBuf>,
    /// Compute only share I of N, such as 3/10, and print no count
    #[arg(long, value_name = "I/N", requires = "work_dir")]
    pub shard: Option<Shard>,
    /// Compute nothing: add up the stored units, or name those that are missing
    #[arg(long, requires = "work_dir", conflicts_with_all = ["shard", "dry_run"])]
    pub combine_only: bool,
    /// Write the residues that prove the count, for `boardcut verify`
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(named_file))]
    pub certificate: Option<PathBuf>,
    /// Print a script that submits the job to Slurm in so many shards
    #[arg(long, value_name = "SHARDS", requires = "work_dir", value_parser = clap::value_parser!(u32).range(1..),
          conflicts_with_all = ["shard", "dry_run", "combine_only", "json", "time_limit"])]
    pub slurm: Option<u32>,
}

fn named_file(path: PathBuf) -> std::result::Result<PathBuf, &'static str> {
    match input::is_standard_input(&path) {
        true => Err("standard output is for the count; name a file"),
        false => Ok(path),
    }
}

impl LongArgs {
    pub fn is_long(&self) -> bool {
        self.work_dir.is_some() || self.certificate.is_some()
    }
}

/// A job, and those of its units that are done.
pub struct Run {
    pub job: Job,
    folder: Option<Folder>,
    done: HashMap<String, Vec<u32>>,
}

impl Run {
    /// Reads what the folder holds, and changes nothing.
    pub fn open(job: Job, args: &LongArgs, console: &mut Console) -> Result<Self> {
        let mut done = HashMap::new();
        let Some(path) = &args.work_dir else { return Ok(Run { job, folder: None, done }) };
        if args.combine_only && !path.exists() {
            let message = "there is no such folder; give --work-dir the one that the shards used";
            return Err(Failure::bad_request(message).about(path.display()));
        }
        let folder = Folder::open(path, &job)?;
        for unit in job.units_of(args.shard) {
            match folder.load(unit)? {
                Stored::Whole(residues) => drop(done.insert(unit.name().to_owned(), residues)),
                Stored::Absent => {}
                Stored::Damaged => {
                    let path = folder.path_of(unit);
                    console.notice(format!(
                        "{} is damaged, so it has to be recomputed.",
                        path.display()
                    ))?;
                }
            }
        }
        Ok(Run { job, folder: Some(folder), done })
    }

    /// Makes the folder ready for new units.
    pub fn prepare(&self, shard: Option<Shard>, console: &mut Console) -> Result<()> {
        if !self.done.is_empty() {
            let (done, all) = (self.done.len(), counted(self.job.units_of(shard).len(), "unit"));
            console.notice(format!("Resuming, with {done} of {all} done."))?;
        }
        self.folder.as_ref().map_or(Ok(()), |folder| folder.create(&self.job, console))
    }

    pub fn missing(&self, shard: Option<Shard>) -> Vec<&Unit> {
        let mut units = self.job.units_of(shard);
        units.retain(|unit| !self.done.contains_key(unit.name()));
        units
    }

    /// Fails, and names what is missing, unless every unit is done.
    pub fn require_all(&self) -> Result<()> {
        const SHOWN: usize = 10;
        let missing = self.missing(None);
        if missing.is_empty() {
            return Ok(());
        }
        let mut names: String =
            missing.iter().take(SHOWN).map(|unit| format!("\n  {}", unit.name())).collect();
        if missing.len() > SHOWN {
            names += &format!("\n  and {} more", missing.len() - SHOWN);
        }
        Err(Failure::bad_request(format!(
            "{} of {} missing; run the shards again, or this command without --combine-only:{names}",
            missing.len(),
            counted(self.job.units_of(None).len(), "unit"),
        )))
    }

    /// The names of the units that are still to be computed.
    pub fn agenda(&self, shard: Option<Shard>) -> HashSet<String> {
        self.missing(shard).iter().map(|unit| unit.name().to_owned()).collect()
    }

    /// Computes and stores those of a board's units that are on the agenda.
    pub fn compute(
        &mut self,
        size: Size,
        agenda: &HashSet<String>,
        control: &Control,
    ) -> Result<()> {
        let Run { job, folder, done } = self;
        let is_wanted =
            |unit: &Unit| agenda.contains(unit.name()) && !done.contains_key(unit.name());
        let outcomes = Mutex::new(Vec::new());
        let ending = job.count(size).compute(is_wanted, control, |unit, residues| {
            let stored = folder.as_ref().map_or(Ok(()), |folder| folder.store(unit, residues));
            let flow =
                if stored.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
            let outcome = stored.map(|()| (unit.name().to_owned(), residues.to_vec()));
            outcomes.lock().unwrap_or_else(PoisonError::into_inner).push(outcome);
            flow
        });
        let outcomes = outcomes.into_inner().unwrap_or_else(PoisonError::into_inner);
        done.extend(outcomes.into_iter().collect::<Result<Vec<_>>>()?);
        Ok(ending?)
    }

    pub fn combine(&self, size: Size) -> Result<Certificate> {
        self.job.count(size).combine(|unit| self.done.get(unit.name()).cloned()).map_err(|error| {
            Failure::from(error).cured_by(match self.folder {
                Some(_) => "a unit was computed wrongly. Run the job in a new folder, and compare the two to find it",
                None => "run it again: if it fails again it is a bug, and if not, suspect the machine's memory",
            })
        })
    }
}
