//! A batch as a long run: in units that are stored, shared out and certified.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::batch::{Batch, Counted};
use super::devices::noting;
use crate::count::{CertificateFile, Family, Needs, Run, Shard, Workload};
use crate::error::{Error, Remedy, Result};
use crate::files;
use crate::report::audience::Audience;
use crate::report::json::{Report, Status};
use crate::search::{Control, Stopped};
use crate::words::counted;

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
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LongRun {
    /// Stores each unit in this folder, and carries on from those that are there.
    pub work_dir: Option<PathBuf>,
    /// Writes the residues that prove the counts to this file.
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
    /// As [`Counted::device`].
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
    /// As [`Batch::count`]; if the folder is another job's; or if a file cannot be written.
    pub fn count(
        &self,
        batch: &Batch,
        control: &Control,
        audience: &mut dyn Audience,
    ) -> Result<Report<Counted>> {
        if !self.is_long() {
            return batch.count(control, audience);
        }
        let mut run = match self.start(batch, None, control, audience) {
            Err(error) if error.is_stopped() => {
                audience.incomplete(" while planning")?;
                let (family, results) = (batch.family, Vec::new());
                return Ok(Status::Stopped.with(Counted {
                    family,
                    complete: false,
                    device: "cpu",
                    results,
                }));
            }
            run => run?,
        };
        let path = self.certificate.as_deref();
        path.map(files::check_writable).transpose()?;
        let mut file = CertificateFile::new(batch.family, batch.method);
        let ending = batch.answer(control, audience, false, &mut |size, convention, control| {
            run.compute(size, control)?;
            let certificate = run.combine(size)?;
            file.add(size, convention, &certificate);
            Ok(certificate.counts().clone())
        });
        // Whatever ends the run, the counts so far keep their proof.
        if let Some(path) = path.filter(|_| !file.results.is_empty()) {
            audience.notice(&save(&file, path, batch.sizes().count())?)?;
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
        audience: &mut dyn Audience,
    ) -> Result<Report<Sharded>> {
        if self.work_dir.is_none() {
            return Err(Error::invalid(Remedy::NameFolder.after("a shard must store its units; ")));
        }
        let mut run = match self.start(batch, Some(shard), control, audience) {
            Err(error) if error.is_stopped() => {
                audience.incomplete(" while planning")?;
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
        let (family, units, agenda) = (batch.family, run.units(), run.left());
        let (is_stopped, device) = noting(control, |control| {
            let ending = batch.sizes().try_for_each(|size| {
                control.begin(&format!("{}, shard {shard}", family.on(size)));
                run.compute(size, control).map_err(|error| error.about(family.on(size)))
            });
            if ending.is_stopped() { Ok(true) } else { ending.map(|()| false) }
        })?;
        let left = run.left();
        if is_stopped {
            audience.incomplete(&format!(
                ". Shard {shard} has {left} of {} left",
                counted(units, "unit")
            ))?;
        }
        let (Shard { number: shard, of: shards }, complete, computed) =
            (shard, left == 0, agenda - left);
        let sharded = Sharded { family, complete, device, shard, shards, units, computed };
        Ok(Status::of(is_stopped, true).with(sharded))
    }

    pub(super) fn open(
        &self,
        batch: &Batch,
        shard: Option<Shard>,
        control: &Control,
        audience: &mut dyn Audience,
    ) -> Result<Run> {
        let path = self.work_dir.as_deref();
        if let Some(path) = path.filter(|path| self.combines_only && !path.exists()) {
            let lack = Remedy::SharedFolder.after("there is no such folder; ");
            return Err(Error::invalid(lack).about(path.display()));
        }
        let workload = Workload::new(batch.family, batch.sizes(), batch.method, control)?;
        Run::open(workload, path, shard, control, &mut |text| audience.notice(text))
    }

    fn start(
        &self,
        batch: &Batch,
        shard: Option<Shard>,
        control: &Control,
        audience: &mut dyn Audience,
    ) -> Result<Run> {
        let run = self.open(batch, shard, control, audience)?;
        if self.combines_only {
            return run.require_all().map(|()| run);
        }
        // This refuses a job that does not fit, before its folder is made.
        Needs::of(&run, control, |_, _| Ok(0.0))?;
        run.prepare(&mut |text| audience.notice(text)).map(|()| run)
    }
}

/// A run that stopped short of its `wanted` counts leaves a fuller certificate as it is.
fn save(file: &CertificateFile, path: &Path, wanted: usize) -> Result<String> {
    let (done, name) = (file.results.len(), path.display());
    let old = || CertificateFile::parse(&files::read(path, CertificateFile::MAX_BYTES).ok()?).ok();
    if done < wanted && path.is_file() && old().is_some_and(|old| old.results.len() > done) {
        return Ok(format!("Left {name} as it is, since it certifies more counts."));
    }
    files::write(path, file.to_string().as_bytes())?;
    let part =
        if done < wanted { format!(" of {done} of the {wanted} counts") } else { String::new() };
    Ok(format!("Wrote the certificate{part} to {name}."))
}
