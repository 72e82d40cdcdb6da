//! A workload, and those of its units that are done.
//!
//! If a board's units fail their check, those of one group of primes are doubted, and so are left
//! to do again. A unit that comes out the same twice running is cleared, and the doubt moves on
//! until the check holds. Every process works out the same doubts from the folder, so the search
//! can be resumed and shared out like any other work.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Mutex;

use super::folder::{Folder, Stored};
use super::shard::Shard;
use super::suspects::suspects;
use super::units::Unit;
use super::workload::Workload;
use crate::count::Shape;
use crate::count::certificate::proof::Certificate;
use crate::error::{Error, ErrorKind, Remedy, Result};
use crate::search::parallel::lock;
use crate::search::{Control, Device, Stopped};
use crate::words::counted;

/// A machine on which one unit changes so often cannot settle it.
const MAX_CHANGES: usize = 3;

/// Hears of what was found in the folder, and of wrong units.
pub type Notify<'a> = &'a mut dyn FnMut(&str) -> Result<()>;

pub struct Run {
    pub workload: Workload,
    /// The names of the units that are this run's to do, whether or not they are done.
    share: HashSet<String>,
    folder: Option<Folder>,
    done: HashMap<String, Vec<u32>>,
    /// Those that are done, but are to be computed again.
    doubted: HashSet<String>,
    /// Those that have come out the same twice running.
    cleared: HashSet<String>,
    /// How often this run has found each to be other than it was.
    changes: HashMap<String, usize>,
    computed: HashSet<String>,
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
        let shapes = Vec::from_iter(workload.counts().map(|(shape, _)| shape.clone()));
        let (doubted, cleared, changes, computed) = Default::default();
        let mut run = Run { workload, share, folder, done, doubted, cleared, changes, computed };
        for shape in &shapes {
            control.check()?;
            if run.has_all(shape, control)? {
                run.doubt(shape)?;
            }
        }
        Ok(run)
    }

    /// Whether every unit of a board is stored. A shard that has its own reads the others' now.
    fn has_all(&mut self, shape: &Shape, control: &Control) -> Result<bool> {
        let units = self.workload.count(shape).units();
        let Some(folder) = self.folder.as_ref() else { return Ok(false) };
        if units.iter().any(|unit| self.is_left(unit)) {
            return Ok(false);
        }
        for unit in units.iter().filter(|unit| !self.share.contains(unit.name())) {
            control.check()?;
            let Stored::Whole(residues) = folder.load(unit)? else { return Ok(false) };
            self.done.insert(unit.name().to_owned(), residues);
        }
        Ok(true)
    }

    /// Settles which of a board's units are to be computed again: none, unless it fails its check.
    fn doubt(&mut self, shape: &Shape) -> Result<()> {
        let count = self.workload.count(shape);
        count.units().iter().for_each(|unit| _ = self.doubted.remove(unit.name()));
        for group in suspects(count, |unit| self.done.get(unit.name()).cloned()) {
            for &unit in &group {
                let (name, folder) = (unit.name(), self.folder.as_ref());
                let earlier = folder.map(|folder| folder.load_earlier(unit)).transpose()?;
                let is_cleared = self.cleared.contains(name)
                    || matches!(earlier, Some(Stored::Whole(earlier)) if earlier == self.done[name]);
                self.doubted.extend((!is_cleared).then(|| name.to_owned()));
            }
            if group.iter().any(|unit| self.doubted.contains(unit.name())) {
                break;
            }
        }
        Ok(())
    }

    /// Makes the folder ready for new units.
    pub fn prepare(&self, notify: Notify) -> Result<()> {
        if self.left() < self.units() {
            let (done, all) = (self.units() - self.left(), counted(self.units(), "unit"));
            notify(&format!("Resuming, with {done} of {all} done."))?;
        }
        self.folder.as_ref().map_or(Ok(()), |folder| folder.create(&self.workload, notify))
    }

    pub fn units(&self) -> usize {
        self.share.len()
    }

    pub fn left(&self) -> usize {
        self.share.iter().filter(|name| self.is_open(name)).count()
    }

    /// The units that this run has computed.
    pub fn computed(&self) -> usize {
        self.computed.len()
    }

    pub fn is_left(&self, unit: &Unit) -> bool {
        self.share.contains(unit.name()) && self.is_open(unit.name())
    }

    fn is_open(&self, name: &str) -> bool {
        !self.done.contains_key(name) || self.doubted.contains(name)
    }

    /// Fails, and names what is missing, unless every unit is stored.
    pub fn require_all(&self) -> Result<()> {
        const SHOWN: usize = 10;
        let mut missing = self.workload.units_of(None);
        missing.retain(|unit| !self.done.contains_key(unit.name()));
        let mut names: String =
            missing.iter().take(SHOWN).map(|unit| format!("\n  {}", unit.name())).collect();
        match missing.len() {
            0 => return Ok(()),
            1..=SHOWN => {}
            left => names += &format!("\n  and {} more", left - SHOWN),
        }
        let lack = format!("{} of {} missing; ", missing.len(), counted(self.units(), "unit"));
        Err(Error::invalid(Remedy::ComputeMissing.after(lack).then(":").then(&names)))
    }

    /// Computes and stores those of a board's units that are left, and then any that are doubted.
    pub fn compute(&mut self, shape: &Shape, control: &Control, notify: Notify) -> Result<()> {
        loop {
            let units = self.workload.count(shape).units();
            let left = Vec::from_iter(units.iter().filter(|unit| self.is_left(unit)));
            let Some(first) = left.first() else { return Ok(()) };
            let mut control = *control;
            if self.doubted.contains(first.name()) {
                let (board, units) = (self.workload.family.on(shape), counted(left.len(), "unit"));
                notify(&format!(
                    "A unit of the {board} fails the self-check. To find it, up to {units} will be computed again."
                ))?;
                // A GPU that nobody asked for may be the cause.
                if control.device == Device::Auto {
                    control = control.device(Device::Cpu);
                }
            }
            self.compute_once(shape, &control, notify)?;
            self.doubt(shape)?;
        }
    }

    /// It ends early if a unit comes out other than it was, since the check may hold then.
    fn compute_once(&mut self, shape: &Shape, control: &Control, notify: Notify) -> Result<()> {
        let outcomes = Mutex::new(Vec::new());
        let keep = |unit: &Unit, residues: &[u32]| {
            let earlier = self.done.get(unit.name()).map(Vec::as_slice);
            let stored = self.folder.iter().try_for_each(|it| it.store(unit, residues, earlier));
            let goes_on = stored.is_ok() && earlier.is_none_or(|earlier| earlier == residues);
            lock(&outcomes).push(stored.map(|()| (unit.name().to_owned(), residues.to_vec())));
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let ending = self.workload.count(shape).compute(|unit| self.is_left(unit), control, keep);
        let mut has_changed = false;
        for outcome in lock(&outcomes).drain(..) {
            let (name, residues) = outcome?;
            has_changed |= self.record(name, residues, notify)?;
        }
        if has_changed && ending.is_stopped() { Ok(()) } else { ending }
    }

    /// Says whether the unit had other residues before.
    fn record(&mut self, name: String, residues: Vec<u32>, notify: Notify) -> Result<bool> {
        self.doubted.remove(&name);
        self.computed.insert(name.clone());
        let Some(earlier) = self.done.insert(name.clone(), residues) else { return Ok(false) };
        if earlier == self.done[&name] {
            self.cleared.insert(name);
            return Ok(false);
        }
        let changes = self.changes.entry(name.clone()).or_default();
        *changes += 1;
        if *changes == MAX_CHANGES {
            return Err(Error::new(
                ErrorKind::Machine,
                format!(
                    "self-check failed, so no count is given: the unit {name} comes out differently each time; \
                     run the same command on another machine or device"
                ),
            ));
        }
        notify(&format!("The unit {name} came out differently this time, and was replaced."))?;
        Ok(true)
    }

    pub fn combine(&self, shape: &Shape) -> Result<Certificate> {
        let count = self.workload.count(shape);
        count.combine(|unit| self.done.get(unit.name()).cloned()).map_err(|error| {
            let doubted = count.units().iter().filter(|unit| self.is_left(unit)).count();
            if doubted > 0 {
                let units = counted(doubted, "unit");
                let cure = format!("{error}. To find the wrong unit, {units} must be computed again; ");
                return Error::new(error.kind(), Remedy::ComputeMissing.after(cure));
            }
            let first = self.folder.as_ref().map(|it| format!("delete {}, and ", it.earlier().display()));
            error.cured_by(&format!(
                "every unit came out the same twice, so {}run the same command on another machine or \
                 device. If it fails there too, it is a bug",
                first.unwrap_or_default()
            ))
        })
    }
}
