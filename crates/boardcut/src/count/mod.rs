//! Counts a family: the cuts on one or two cones, then Burnside's lemma.
//!
//! Glue a board to itself by the turn that cycles its pieces, and it becomes a cone. A dissection
//! is then one self-avoiding path from the rim to the apex. `reference` and `fast` count those
//! paths, and share nothing but the [`Cone`] that names the problem.

mod burnside;
mod certificate;
mod fast;
mod long;
mod reference;
mod residues;

use num_bigint::BigUint;

use crate::control::Meter;
use crate::error::{Error, Result};
use crate::{Control, Device, Family, Size};
pub use burnside::Counts;
pub use certificate::{Certificate, Proof};
use fast::Goal;
pub use long::{LongCount, Unit};
pub(crate) use reference::diagram::{Choice, Diagram};
use residues::ledger::Ledger;

/// How to count the cuts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Residues in vector lanes, on all threads or on a GPU.
    #[default]
    Fast,
    /// The textbook frontier with exact integers: a second opinion.
    Reference,
}

/// A board, glued to itself by the turn that cycles its pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cone {
    pub size: Size,
    /// 2 or 4.
    pub pieces: usize,
}

impl Cone {
    fn family(self) -> Family {
        if self.pieces == 2 { Family::Halves } else { Family::Pinwheels }
    }
}

/// What a count will cost.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// The peak, in bytes. On a GPU, it leaves out what the driver takes.
    pub memory: u64,
    /// Roughly the processor cycles from start to end. To turn them into seconds, time a small
    /// count by the same method.
    pub cycles: f64,
    /// Roughly the seconds of the sweeps that a GPU would do, which `cycles` leaves out.
    pub gpu_seconds: f64,
    /// The threads that the work can keep busy.
    pub threads: usize,
    /// The sweeps that the count consists of.
    pub sweeps: Vec<Sweep>,
}

/// One count of the paths on a cone. The quarters of an even board take two, other counts one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sweep {
    /// Halves or pinwheels.
    pub family: Family,
    /// The board.
    pub size: Size,
    /// How it is swept, in words that may change between releases.
    pub description: String,
}

/// The longest side whose pinwheels, and the longest short side whose halves, are attempted.
/// Past these lie terabytes and decades.
const MAX_PINWHEEL_SIDE: usize = 48;
const MAX_HALVES_SHORT_SIDE: usize = 36;

/// A way to count the paths on one cone.
trait Plan {
    fn work(&self) -> f64;
    /// From start to end on the CPU, and on a GPU by a trial of it.
    fn cycles(&self) -> f64 {
        self.work() / self.threads() as f64
    }
    fn gpu_seconds(&self) -> Result<f64> {
        Ok(0.0)
    }
    fn memory(&self) -> f64;
    fn threads(&self) -> usize;
    fn describe(&self) -> String;
    /// Advances the meter by `work()` in all.
    fn run(&self, meter: &Meter) -> Result<BigUint>;
    /// The cycles for one run of each of the parts whose sum is the count, modulo one prime.
    fn parts(&self) -> Vec<f64>;
    fn run_shares(&self, ledger: &Ledger, meter: &Meter) -> Result<()>;
}

/// Counts the dissections of a family exactly.
///
/// # Errors
/// If the board does not suit the family, is past a limit or needs more memory than allowed,
/// all found before any work is done; if stopped; or if the spare prime exposes a fault.
pub fn count(family: Family, size: Size, method: Method, control: &Control) -> Result<Counts> {
    let plans = plan(family, size, method, control)?;
    let meter = Meter::new(control, plans.iter().map(|(_, plan)| plan.work()).sum());
    let paths: Vec<BigUint> =
        plans.iter().map(|(_, plan)| plan.run(&meter)).collect::<Result<_>>()?;
    Counts::new(family, size, &paths, sweeps(&plans))
}

/// Says what [`count`] would cost. That takes under a second, or more to try a GPU.
///
/// ```
/// use boardcut::{Control, Family, Method, Size, estimate};
///
/// let control = Control::new().threads(2).memory(3_000_000_000);
/// let cost = estimate(Family::Pinwheels, Size::square(36)?, Method::Fast, &control)?;
/// assert!(cost.memory <= 3_000_000_000);
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// If `count` would refuse the job.
pub fn estimate(family: Family, size: Size, method: Method, control: &Control) -> Result<Estimate> {
    summarise(&plan(family, size, method, control)?)
}

type Plans = Vec<(Cone, Box<dyn Plan>)>;

fn plan(family: Family, size: Size, method: Method, control: &Control) -> Result<Plans> {
    let plan = |cone| Ok((cone, method.plan(cone, Goal::Count, 1.0, control)?));
    fitting(cones(family, size)?.into_iter().map(plan).collect::<Result<_>>()?, control)
}

impl Method {
    /// Only a `share` of the work is to be done.
    fn plan(self, cone: Cone, goal: Goal, share: f64, control: &Control) -> Result<Box<dyn Plan>> {
        match self {
            Method::Fast => fast::plan(cone, goal, share, control),
            Method::Reference if matches!(control.device, Device::Gpu(_)) => Err(Error::invalid(
                "the reference method runs on the CPU alone; choose the fast method, or the CPU",
            )),
            Method::Reference => Ok(Box::new(reference::Job::new(cone, control)?)),
        }
    }
}

fn fitting(plans: Plans, control: &Control) -> Result<Plans> {
    control
        .require_memory(plans.iter().map(|(_, plan)| plan.memory().floor()).fold(0.0, f64::max))?;
    Ok(plans)
}

/// The cones whose paths give the count. A board one square wide has no inner point, and no cone.
fn cones(family: Family, size: Size) -> Result<Vec<Cone>> {
    family.check(size)?;
    let (pieces, limit, side) = match family {
        Family::Halves => (2, MAX_HALVES_SHORT_SIDE, "shorter side"),
        Family::Pinwheels | Family::Quarters => (4, MAX_PINWHEEL_SIDE, "side"),
    };
    if size.short_side() > limit {
        return Err(Error::too_large(format!("for {family}, the {side} may be at most {limit}")));
    }
    let mut cones = vec![Cone { size, pieces }];
    if family.has_bisected_kind(size) {
        cones.push(Cone { size: Size::new(size.rows() / 2, size.columns())?, pieces: 2 });
    }
    cones.retain(|cone| cone.size.short_side() > 1);
    Ok(cones)
}

fn sweeps(plans: &Plans) -> Vec<Sweep> {
    let sweep = |(cone, plan): &(Cone, Box<dyn Plan>)| Sweep {
        family: cone.family(),
        size: cone.size,
        description: plan.describe(),
    };
    plans.iter().map(sweep).collect()
}

fn summarise(plans: &Plans) -> Result<Estimate> {
    let each = || plans.iter().map(|(_, plan)| plan);
    Ok(Estimate {
        memory: each().map(|plan| plan.memory() as u64).max().unwrap_or(0),
        cycles: each().map(|plan| plan.cycles()).sum(),
        gpu_seconds: each().try_fold(0.0, |sum, plan| plan.gpu_seconds().map(|own| sum + own))?,
        threads: each().map(|plan| plan.threads()).max().unwrap_or(1),
        sweeps: sweeps(plans),
    })
}
