//! A count divided into small units, which can be stored, and computed in any order and place.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use crate::count::certificate::proof::Certificate;
use crate::count::cone::{Cone, cones};
use crate::count::family::Family;
use crate::count::fast::{Goal, division};
use crate::count::plan::Plan;
use crate::count::residues::bound;
use crate::count::residues::ledger::{Ledger, Share};
use crate::count::residues::primes::Primes;
use crate::count::{Estimate, Method, Plans, Shape, Sweep, fitting, summarise};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::Size;
use crate::search::{Control, Meter};
use crate::words::counted;

/// A count that is computed unit by unit, and yields a [`Certificate`].
///
/// The units and their residues depend on the family, the board and the method alone: not on the
/// machine, its device, its threads or its memory.
///
/// ```
/// use std::{collections::HashMap, ops::ControlFlow, sync::Mutex};
/// use boardcut::count::{Family, LongCount, Method};
/// use boardcut::search::Control;
///
/// let count = LongCount::new(Family::Halves, "12".parse()?, Method::Fast)?;
/// let store = Mutex::new(HashMap::new());
/// count.compute(|_| true, &Control::new(), |unit, residues| {
///     store.lock().unwrap().insert(unit.name().to_owned(), residues.to_vec());
///     ControlFlow::Continue(())
/// })?;
/// let certificate = count.combine(|unit| store.lock().unwrap().remove(unit.name()))?;
/// assert_eq!(certificate.counts().distinct().to_string(), "7490694495750");
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LongCount {
    family: Family,
    shape: Shape,
    method: Method,
    cones: Vec<Cone>,
    sweeps: Vec<Sweep>,
    units: Vec<Unit>,
}

/// One part of the paths on a cone, modulo a few primes.
#[derive(Clone, Debug)]
pub struct Unit {
    name: String,
    cone: Cone,
    share: Share,
    cycles: f64,
}

impl Unit {
    /// A name of letters, digits and hyphens, which no unit with another value has.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its primes, in the order of its residues.
    pub fn primes(&self) -> impl ExactSizeIterator<Item = u32> {
        self.share.primes.iter().map(|&prime| prime.into())
    }

    /// Roughly its work, in the cycles of [`Estimate::cycles`] on one thread. Within a release,
    /// every machine gets the same figure, so that they can share out units without talking.
    pub fn cycles(&self) -> f64 {
        self.cycles
    }
}

impl LongCount {
    /// Lists the units, and computes none.
    ///
    /// # Errors
    /// If the board does not suit the family, or is past a limit.
    pub fn new(family: Family, size: Size, method: Method) -> Result<Self> {
        LongCount::of(family, size.into(), method)
    }

    /// As [`LongCount::new`], on any board.
    ///
    /// # Errors
    /// As [`LongCount::new`].
    pub fn of(family: Family, shape: Shape, method: Method) -> Result<Self> {
        let mut cones = cones(family, &shape)?;
        cones.retain(Cone::has_room);
        let (mut sweeps, mut units) = (Vec::new(), Vec::new());
        for cone in &cones {
            let primes = Primes::in_units(bound::bits(cone), division::primes_per_unit(cone));
            let mut groups = primes.groups(primes.widest_group);
            let mut stem = format!("{}-{}", cone.family(), cone.shape.key()).replace(':', "-");
            let mut route = division::route(cone);
            if method == Method::Reference {
                route = "textbook frontier";
                // It has exact integers, so one run gives every residue.
                (groups, stem) = (vec![groups.concat()], stem + "-reference");
            }
            let parts = method.plan(cone, Goal::Parts, 1.0, &Control::new().threads(1))?.parts();
            let description = format!(
                "{route}, in {}, modulo {}",
                counted(parts.len(), "part"),
                counted(groups.concat().len(), "prime")
            );
            sweeps.push(Sweep { family: cone.family(), shape: cone.shape.clone(), description });
            for (group, primes) in groups.iter().enumerate() {
                let runs = if method == Method::Reference { 1.0 } else { primes.len() as f64 };
                units.extend(parts.iter().enumerate().map(|(part, cycles)| Unit {
                    name: format!("{stem}-group{}-part{}", group + 1, part + 1),
                    cone: cone.clone(),
                    share: Share { part, primes: primes.clone() },
                    cycles: cycles * runs,
                }));
            }
        }
        Ok(LongCount { family, shape, method, cones, sweeps, units })
    }

    /// Every unit. A board with no room for a cut has none.
    pub fn units(&self) -> &[Unit] {
        &self.units
    }

    /// What computing every unit would cost.
    ///
    /// # Errors
    /// If it needs more memory than allowed.
    pub fn estimate(&self, control: &Control) -> Result<Estimate> {
        summarise(&self.plans(|_| Some(1.0), control)?, control)
    }

    /// Computes the wanted units, and hands each to `done`, from any thread, as soon as it is
    /// whole. If `done` breaks, the work stops.
    ///
    /// # Errors
    /// If it needs more memory than allowed, or is stopped.
    pub fn compute(
        &self,
        is_wanted: impl Fn(&Unit) -> bool,
        control: &Control,
        done: impl Fn(&Unit, &[u32]) -> ControlFlow<()> + Sync,
    ) -> Result<()> {
        let wanted: Vec<&Unit> = self.units.iter().filter(|unit| is_wanted(unit)).collect();
        let on =
            |cone: &Cone| Vec::from_iter(wanted.iter().copied().filter(|unit| unit.cone == *cone));
        let cycles = |units: &[&Unit]| units.iter().map(|unit| unit.cycles).sum::<f64>();
        let share = |cone: &Cone| {
            let all: Vec<&Unit> = self.units.iter().filter(|unit| unit.cone == *cone).collect();
            let wanted = Some(on(cone)).filter(|units| !units.is_empty())?;
            Some(cycles(&wanted) / cycles(&all).max(f64::MIN_POSITIVE))
        };
        let plans = self.plans(share, control)?;
        let work = |(cone, plan): &(Cone, Box<dyn Plan>)| plan.work() * share(cone).unwrap_or(0.0);
        let meter = Meter::new(control, plans.iter().map(work).sum());
        for (cone, plan) in &plans {
            let units = on(cone);
            let shares: Vec<Share> = units.iter().map(|unit| unit.share.clone()).collect();
            let receive = |place: usize, residues: &[u16]| {
                let residues: Vec<u32> = residues.iter().map(|&residue| residue.into()).collect();
                let flow = done(units[place], &residues).continue_value();
                flow.ok_or_else(|| Error::new(ErrorKind::Stopped, "stopped after a unit"))
            };
            plan.run_shares(&Ledger::new(&shares, &receive), &meter)?;
        }
        Ok(())
    }

    /// Adds up the units, whose residues `stored` gives.
    ///
    /// # Errors
    /// If a unit is missing, or has the wrong number of residues; or, as [`ErrorKind::Machine`],
    /// if the spare prime shows that one of them is wrong.
    pub fn combine(&self, stored: impl FnMut(&Unit) -> Option<Vec<u32>>) -> Result<Certificate> {
        let sums = self.sums(stored)?;
        Certificate::described(self.family, &self.shape, sums, self.sweeps.clone()).map_err(
            |error| {
                let message = format!("self-check failed, so no count is given: {error}");
                Error::new(ErrorKind::Machine, message)
            },
        )
    }

    pub(super) fn units_by_sweep(&self) -> impl Iterator<Item = &[Unit]> {
        self.units.chunk_by(|a, b| a.cone == b.cone)
    }

    /// For each sweep, each prime and the sum of the units modulo it.
    pub(super) fn sums(
        &self,
        mut stored: impl FnMut(&Unit) -> Option<Vec<u32>>,
    ) -> Result<Vec<Vec<(u32, u32)>>> {
        let mut residues = Vec::new();
        for units in self.units_by_sweep() {
            let mut sums = BTreeMap::<u32, u32>::new();
            for unit in units {
                let terms = stored(unit).filter(|terms| terms.len() == unit.primes().len());
                let lacking =
                    || Error::invalid(format!("the residues of {} are missing", unit.name));
                for (prime, residue) in unit.primes().zip(terms.ok_or_else(lacking)?) {
                    let sum = sums.entry(prime).or_default();
                    *sum = (*sum + residue % prime) % prime;
                }
            }
            residues.push(sums.into_iter().rev().collect());
        }
        Ok(residues)
    }

    /// Plans each cone that has a share of its work to be done.
    fn plans(&self, share: impl Fn(&Cone) -> Option<f64>, control: &Control) -> Result<Plans> {
        let wanted = self.cones.iter().filter_map(|cone| Some((cone, share(cone)?)));
        let plans = wanted.map(|(cone, share)| {
            Ok((cone.clone(), self.method.plan(cone, Goal::Parts, share, control)?))
        });
        fitting(plans.collect::<Result<Plans>>()?, control)
    }
}
