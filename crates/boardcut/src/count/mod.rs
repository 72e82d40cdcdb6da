//! Counts the halves, thirds, quarters and sixths of symmetric boards: at once, or in units, with a certificate.
//!
//! Glue a board to itself by the turn that cycles its pieces, and it becomes a cone. A dissection
//! is then one self-avoiding path from the rim to the apex. Each [`Method`] counts those paths,
//! sharing no logic with the other, and Burnside's lemma gives the rest.

mod burnside;
mod certificate;
pub(crate) mod cone;
mod family;
mod fast;
mod long;
mod plan;
mod recurrence;
mod reference;
mod residues;

use num_bigint::BigUint;

use crate::error::{Error, Result};
use crate::grid::Size;
use crate::names::names;
use crate::search::{Control, Device, Meter};
pub use burnside::Counts;
pub use certificate::file::CertificateFile;
pub use certificate::proof::{Certificate, Proof};
#[cfg(feature = "files")]
pub(crate) use certificate::store::Destination;
pub(crate) use certificate::{audit::Audit, file::Claim, file::Extent};
pub use cone::Shape;
use cone::{Cone, cones};
pub use family::Family;
use fast::Goal;
#[cfg(feature = "files")]
pub use long::shard::Shard;
pub use long::units::{LongCount, Unit};
#[cfg(feature = "files")]
pub(crate) use long::{
    needs::{Clock, Needs},
    run::Run,
    workload::Workload,
};
use plan::Plan;
pub use recurrence::Recurrence;
pub(crate) use reference::diagram::{Choice, Diagram};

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

names!(Method: Fast "fast", Reference "reference");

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
    /// Any but quarters.
    pub family: Family,
    /// The board.
    pub shape: Shape,
    /// How it is swept, in words that may change between releases.
    pub description: String,
}

/// Counts the dissections of a family exactly.
///
/// ```
/// use boardcut::count::{Family, Method, count};
/// use boardcut::grid::Convention;
/// use boardcut::search::Control;
///
/// let counts = count(Family::Quarters, "6".parse()?, Method::Fast, &Control::new())?;
/// assert_eq!(counts.by(Convention::Oeis).to_string(), "37");
/// assert_eq!(counts.distinct().to_string(), "48");
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// If the board does not suit the family, is past a limit or needs more memory than allowed,
/// all found before any work is done; if stopped; or if the spare prime exposes a fault.
pub fn count(family: Family, size: Size, method: Method, control: &Control) -> Result<Counts> {
    Shape::from(size).count(family, method, control)
}

/// Says what [`count`] would cost. That takes under a second, or more to try a GPU.
///
/// ```
/// use boardcut::count::{Family, Method, estimate};
/// use boardcut::grid::Size;
/// use boardcut::search::Control;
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
    Shape::from(size).estimate(family, method, control)
}

impl Shape {
    /// As [`count`], on any board.
    ///
    /// # Errors
    /// As [`count`].
    pub fn count(&self, family: Family, method: Method, control: &Control) -> Result<Counts> {
        let cones = cones(family, self)?;
        let plans = plan(&cones, method, control)?;
        let meter = Meter::new(control, plans.iter().map(|(_, plan)| plan.work()).sum());
        let paths: Vec<BigUint> =
            plans.iter().map(|(_, plan)| plan.run(&meter)).collect::<Result<_>>()?;
        Counts::new(&cones[0], &paths, sweeps(&plans))
    }

    /// As [`estimate`], on any board.
    ///
    /// # Errors
    /// If [`Shape::count`] would refuse the job.
    pub fn estimate(&self, family: Family, method: Method, control: &Control) -> Result<Estimate> {
        summarise(&plan(&cones(family, self)?, method, control)?, control)
    }
}

type Plans = Vec<(Cone, Box<dyn Plan>)>;

fn plan(cones: &[Cone], method: Method, control: &Control) -> Result<Plans> {
    let plan = |cone: &Cone| Ok((cone.clone(), method.plan(cone, Goal::Count, 1.0, control)?));
    fitting(cones.iter().filter(|cone| cone.has_room()).map(plan).collect::<Result<_>>()?, control)
}

impl Method {
    /// Only a `share` of the work is to be done.
    fn plan(self, cone: &Cone, goal: Goal, share: f64, control: &Control) -> Result<Box<dyn Plan>> {
        match self {
            Method::Fast => fast::plan(cone, goal, share, control),
            Method::Reference if matches!(control.device, Device::Gpu(_)) => Err(Error::invalid(
                "the reference method runs on the CPU alone; choose the fast method, or the CPU",
            )),
            Method::Reference => Ok(Box::new(reference::ReferencePlan::new(cone, control)?)),
        }
    }
}

fn fitting(plans: Plans, control: &Control) -> Result<Plans> {
    control
        .require_memory(plans.iter().map(|(_, plan)| plan.memory().floor()).fold(0.0, f64::max))?;
    Ok(plans)
}

fn sweeps(plans: &Plans) -> Vec<Sweep> {
    let sweep = |(cone, plan): &(Cone, Box<dyn Plan>)| Sweep {
        family: cone.family(),
        shape: cone.shape.clone(),
        description: plan.describe(),
    };
    plans.iter().map(sweep).collect()
}

fn summarise(plans: &Plans, control: &Control) -> Result<Estimate> {
    let each = || plans.iter().map(|(_, plan)| plan);
    Ok(Estimate {
        memory: each().map(|plan| plan.memory() as u64).max().unwrap_or(0),
        cycles: each().map(|plan| plan.cycles()).sum(),
        gpu_seconds: each()
            .try_fold(0.0, |sum, plan| plan.gpu_seconds(control).map(|it| sum + it))?,
        threads: each().map(|plan| plan.threads()).max().unwrap_or(1),
        sweeps: sweeps(plans),
    })
}
