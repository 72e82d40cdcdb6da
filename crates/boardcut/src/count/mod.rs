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
use crate::{Control, Family, Size};
pub use burnside::Counts;
pub use certificate::{Certificate, Proof};
pub use long::{LongCount, Unit};
pub(crate) use reference::diagram::{Choice, Diagram};
use residues::ledger::Ledger;

/// How to count the cuts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Residues in vector lanes, on all threads.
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
    /// The peak, in bytes.
    pub memory: u64,
    /// Roughly the processor cycles from start to end. To turn them into seconds, time a small
    /// count by the same method.
    pub cycles: f64,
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
    /// The cycles that pass before the work starts.
    fn delay(&self) -> f64 {
        0.0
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
    Counts::new(family, size, &paths, summarise(&plans).sweeps)
}

/// Says what [`count`] would cost, in a few milliseconds.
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
    Ok(summarise(&plan(family, size, method, control)?))
}

type Plans = Vec<(Cone, Box<dyn Plan>)>;

fn plan(family: Family, size: Size, method: Method, control: &Control) -> Result<Plans> {
    let mut plans = Plans::new();
    for cone in cones(family, size)? {
        let plan: Box<dyn Plan> = match method {
            Method::Fast => Box::new(fast::Job::new(cone, control)),
            Method::Reference => Box::new(reference::Job::new(cone, control)?),
        };
        plans.push((cone, plan));
    }
    control.require_memory(summarise(&plans).memory as f64)?;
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

fn summarise(plans: &Plans) -> Estimate {
    let sweep = |(cone, plan): &(Cone, Box<dyn Plan>)| Sweep {
        family: cone.family(),
        size: cone.size,
        description: plan.describe(),
    };
    Estimate {
        memory: plans.iter().map(|(_, plan)| plan.memory() as u64).max().unwrap_or(0),
        cycles: plans
            .iter()
            .map(|(_, plan)| plan.delay() + plan.work() / plan.threads() as f64)
            .sum(),
        threads: plans.iter().map(|(_, plan)| plan.threads()).max().unwrap_or(1),
        sweeps: plans.iter().map(sweep).collect(),
    }
}
