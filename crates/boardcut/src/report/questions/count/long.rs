//! A batch as a long run: in units that are stored, shared out and certified.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::batch::{Batch, CountReply, Counter};
use super::devices::noting;
use crate::count::{CertificateFile, Destination, Family, Needs, Run, Shard, Workload};
use crate::error::{Error, Remedy, Result};
use crate::report::event::Listener;
use crate::report::finding::{Fact, Stage};
use crate::report::reply::{Report, Status};
use crate::search::{Control, Stopped};

/// Where a batch keeps its work and its proof.
///
/// ```
/// use boardcut::count::{Family, Shard};
/// use boardcut::grid::Convention;
/// use boardcut::report::{Batch, LongRun};
/// use boardcut::search::Control;
///
/// let batch = Batch::new(Family::Halves, &["8".parse()?], Convention::Distinct);
/// let (mut run, control) = (LongRun::default(), Control::new());
/// # let folder = tempfile::tempdir().unwrap();
/// run.work_dir = Some(folder.path().into());
/// for number in 1..=2 {
///     run.shard(&batch, Shard::new(number, 2)?, &control, &mut ())?;
/// }
/// run.combines_only = true;
/// assert_eq!(run.count(&batch, &control, &mut ())?.data.results[0].count.to_string(), "92263");
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LongRun {
    /// Stores each unit in this folder, and carries on from those that are there.
    pub work_dir: Option<PathBuf>,
    /// Writes the residues that prove the counts to this file. If it exists, it must be empty or
    /// certify only counts of the same job.
    pub certificate: Option<PathBuf>,
    /// Whether to compute nothing, and fail if a unit is missing.
    pub combines_only: bool,
}

/// The work of one shard.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sharded {
    /// The kind of dissection.
    pub family: Family,
    /// Whether all its units are stored.
    pub complete: bool,
    /// As [`CountReply::device`].
    pub device: &'static str,
    /// Its number, from 1.
    pub shard: u32,
    /// How many there are.
    pub shards: u32,
    /// Its units.
    pub units: usize,
    /// Those that were not stored before.
    pub computed: usize,
}

impl LongRun {
    /// Whether it asks for a folder or a certificate. If not, a count is quicker without units.
    pub fn is_long(&self) -> bool {
        self.work_dir.is_some() || self.certificate.is_some()
    }

    /// Computes what is missing, and counts.
    ///
    /// # Errors
    /// As [`Batch::count`]; if the folder or the certificate is another job's; or if a file cannot be written.
    pub fn count(
        &self,
        batch: &Batch,
        control: &Control,
        listener: &mut dyn Listener,
    ) -> Result<Report<CountReply>> {
        if !self.is_long() {
            return batch.count(control, listener);
        }
        let mut run = match self.start(batch, None, control, listener) {
            Err(error) if error.is_stopped() => {
                listener.tell(Fact::Stopped(Stage::Planning))?;
                let (family, results) = (batch.family, Vec::new());
                return Ok(Status::Stopped.with(CountReply {
                    family,
                    complete: false,
                    device: "cpu",
                    results,
                }));
            }
            run => run?,
        };
        let destination = self.destination(batch)?;
        destination.iter().try_for_each(Destination::check_writable)?;
        let mut file = CertificateFile::new(batch.family, batch.method);
        let counter: Counter = &mut |shape, convention, control, listener| {
            if !self.combines_only {
                run.compute(shape, control, &mut |text| listener.notice(text))?;
            }
            let certificate = run.combine(shape)?;
            file.add(shape.clone(), convention, &certificate);
            Ok(certificate.counts().clone())
        };
        let ending = batch.answer(control, listener, false, counter);
        // Whatever ends the run, the counts so far keep their proof.
        if let Some(destination) = destination.filter(|_| !file.results.is_empty()) {
            listener.notice(destination.save(file)?)?;
        }
        ending
    }

    /// Computes and stores one share of the units, and gives no count.
    ///
    /// # Errors
    /// If there is no folder, and as [`LongRun::count`].
    pub fn shard(
        &self,
        batch: &Batch,
        shard: Shard,
        control: &Control,
        listener: &mut dyn Listener,
    ) -> Result<Report<Sharded>> {
        if self.work_dir.is_none() {
            return Err(Error::invalid(Remedy::NameFolder.after("a shard must store its units; ")));
        }
        let mut run = match self.start(batch, Some(shard), control, listener) {
            Err(error) if error.is_stopped() => {
                listener.tell(Fact::Stopped(Stage::Planning))?;
                let (family, Shard { number: shard, of: shards }) = (batch.family, shard);
                let (complete, device, units, computed) = (false, "cpu", 0, 0);
                return Ok(Status::Stopped.with(Sharded {
                    family,
                    complete,
                    device,
                    shard,
                    shards,
                    units,
                    computed,
                }));
            }
            run => run?,
        };
        let (family, units) = (batch.family, run.units());
        let (is_stopped, device) = noting(control, |control| {
            let ending = batch.shapes().try_for_each(|shape| {
                control.begin(&format!("{}, shard {shard}", family.on(shape)));
                run.compute(shape, control, &mut |text| listener.notice(text))
                    .map_err(|error| error.about(family.on(shape)))
            });
            if ending.is_stopped() { Ok(true) } else { ending.map(|()| false) }
        })?;
        let left = run.left();
        if is_stopped {
            listener.tell(Fact::Stopped(Stage::Shard { shard, left, units }))?;
        }
        let (Shard { number: shard, of: shards }, complete, computed) =
            (shard, left == 0, run.computed());
        let sharded = Sharded { family, complete, device, shard, shards, units, computed };
        Ok(Status::of(is_stopped, true).with(sharded))
    }

    fn destination(&self, batch: &Batch) -> Result<Option<Destination<'_>>> {
        let at = |path| Destination::new(path, batch.family, batch.method, batch.shapes());
        self.certificate.as_deref().map(at).transpose()
    }

    pub(super) fn open(
        &self,
        batch: &Batch,
        shard: Option<Shard>,
        control: &Control,
        listener: &mut dyn Listener,
    ) -> Result<Run> {
        // Even what writes no certificate refuses now, so that a cluster's last step does not.
        self.destination(batch)?;
        let path = self.work_dir.as_deref();
        if let Some(path) = path.filter(|path| self.combines_only && !path.exists()) {
            let lack = Remedy::SharedFolder.after("there is no such folder; ");
            return Err(Error::invalid(lack).about(path.display()));
        }
        let workload = Workload::new(batch.family, batch.shapes(), batch.method, control)?;
        Run::open(workload, path, shard, control, &mut |text| listener.notice(text))
    }

    fn start(
        &self,
        batch: &Batch,
        shard: Option<Shard>,
        control: &Control,
        listener: &mut dyn Listener,
    ) -> Result<Run> {
        let run = self.open(batch, shard, control, listener)?;
        if self.combines_only {
            return run.require_all().map(|()| run);
        }
        // This refuses a job that does not fit, before its folder is made.
        Needs::of(&run, control, |_, _| Ok(0.0))?;
        run.prepare(&mut |text| listener.notice(text)).map(|()| run)
    }
}
