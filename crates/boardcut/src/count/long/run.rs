//! A workload, and those of its units that are done.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Mutex;

use super::folder::{Folder, Stored};
use super::shard::Shard;
use super::units::Unit;
use super::workload::Workload;
use crate::count::certificate::proof::Certificate;
use crate::error::{Error, Remedy, Result};
use crate::grid::Size;
use crate::search::Control;
use crate::search::parallel::lock;
use crate::words::counted;

/// Hears of what was found in the folder.
pub type Notify<'a> = &'a mut dyn FnMut(&str) -> Result<()>;

pub struct Run {
    pub workload: Workload,
    /// The names of the units that are this run's to do, whether or not they are done.
    share: HashSet<String>,
    folder: Option<Folder>,
    done: HashMap<String, Vec<u32>>,
}

impl Run {
    /// Reads what the folder holds, and changes nothing.
    pub fn open(
        workload: Workload,
        path: Option<&Path>,
        shard: Option<Shard>,
        control: &Control,
        notify: Notify,
    ) -> Result<Self> {
        let folder = path.map(|path| Folder::open(path, &workload)).transpose()?;
        let (mut share, mut done) = (HashSet::new(), HashMap::new());
        for unit in workload.units_of(shard) {
            share.insert(unit.name().to_owned());
            let Some(folder) = &folder else { continue };
            control.check()?;
            match folder.load(unit)? {
                Stored::Whole(residues) => drop(done.insert(unit.name().to_owned(), residues)),
                Stored::Absent => {}
                Stored::Damaged => {
                    let path = folder.path_of(unit);
                    notify(&format!("{} is damaged, so it has to be recomputed.", path.display()))?;
                }
            }
        }
        Ok(Run { workload, share, folder, done })
    }

    /// Makes the folder ready for new units.
    pub fn prepare(&self, notify: Notify) -> Result<()> {
        if !self.done.is_empty() {
            let (done, all) = (self.done.len(), counted(self.units(), "unit"));
            notify(&format!("Resuming, with {done} of {all} done."))?;
        }
        self.folder.as_ref().map_or(Ok(()), |folder| folder.create(&self.workload, notify))
    }

    pub fn units(&self) -> usize {
        self.share.len()
    }

    pub fn left(&self) -> usize {
        self.share.len() - self.done.len()
    }

    pub fn is_left(&self, unit: &Unit) -> bool {
        self.share.contains(unit.name()) && !self.done.contains_key(unit.name())
    }

    /// Fails, and names what is missing, unless every unit is done.
    pub fn require_all(&self) -> Result<()> {
        const SHOWN: usize = 10;
        let missing = self.workload.units_of(None).into_iter().filter(|unit| self.is_left(unit));
        let mut names: String =
            missing.take(SHOWN).map(|unit| format!("\n  {}", unit.name())).collect();
        match self.left() {
            0 => return Ok(()),
            1..=SHOWN => {}
            left => names += &format!("\n  and {} more", left - SHOWN),
        }
        let lack = format!("{} of {} missing; ", self.left(), counted(self.units(), "unit"));
        Err(Error::invalid(Remedy::ComputeMissing.after(lack).then(":").then(&names)))
    }

    /// Computes and stores those of a board's units that are left.
    pub fn compute(&mut self, size: Size, control: &Control) -> Result<()> {
        let outcomes = Mutex::new(Vec::new());
        let keep = |unit: &Unit, residues: &[u32]| {
            let stored = self.folder.as_ref().map_or(Ok(()), |folder| folder.store(unit, residues));
            let is_stored = stored.is_ok();
            lock(&outcomes).push(stored.map(|()| (unit.name().to_owned(), residues.to_vec())));
            if is_stored { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let ending = self.workload.count(size).compute(|unit| self.is_left(unit), control, keep);
        self.done.extend(lock(&outcomes).drain(..).collect::<Result<Vec<_>>>()?);
        ending
    }

    pub fn combine(&self, size: Size) -> Result<Certificate> {
        let cure = match self.folder {
            Some(_) => {
                "a unit was computed wrongly. Run the job in a new folder, and compare the two to find it"
            }
            None => {
                "run it again: if it fails again it is a bug, and if not, suspect the machine's memory"
            }
        };
        let stored = |unit: &Unit| self.done.get(unit.name()).cloned();
        self.workload.count(size).combine(stored).map_err(|error| error.cured_by(cure))
    }
}
