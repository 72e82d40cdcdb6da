//! One cone, planned for one processor.

use num_bigint::BigUint;

use super::division::{self, Division};
use super::lattice::order::points_to_hold;
use super::ordering;
use super::processor::Processor;
use super::route::{Brief, Cost, Route};
use super::slit::{self, SlitRoute};
use super::sweep::{Holding, SweepRoute};
use crate::count::cone::{Cone, Rectangle};
use crate::count::plan::Plan;
use crate::count::residues::bound;
use crate::count::residues::ledger::Ledger;
use crate::count::residues::primes::Primes;
use crate::error::Result;
use crate::search::{Control, Meter};

/// What is wanted of a cone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    Count,
    /// The count modulo one prime.
    Residue,
    /// The parts of its [`Division`].
    Parts,
}

pub struct FastPlan {
    bits: f64,
    primes: Primes,
    route: Box<dyn Route>,
    processor: Processor,
}

impl FastPlan {
    /// The quickest way that fits in memory or, failing that, the smallest.
    pub fn new(cone: &Cone, goal: Goal, processor: Processor, control: &Control) -> Self {
        let bits = bound::bits(cone);
        let primes = match goal {
            Goal::Count => Primes::new(bits),
            Goal::Residue => Primes::one(),
            Goal::Parts => Primes::in_units(bits, division::primes_per_unit(cone)),
        };
        let division = if goal == Goal::Parts { Division::of(cone) } else { Division::Whole };
        let threads = if processor.is_cpu() { control.threads } else { 1 };
        let brief =
            Brief { processor: &processor, primes: &primes, threads, memory: control.memory };
        let route = match (cone.rectangle(), cone.shape.regular()) {
            (Some(cone), _) => brief.on_most_threads(|brief| of_rectangle(cone, division, brief)),
            (None, Some(size)) => {
                brief.on_most_threads(|brief| SweepRoute::sector(cone.graph(), size, brief))
            }
            (None, None) => {
                let (network, orders) = ordering::find(cone, control);
                brief.on_most_threads(|brief| SweepRoute::free(&network, &orders, brief))
            }
        };
        FastPlan { bits, route, primes, processor }
    }

    pub fn cost(&self) -> Cost {
        self.route.cost()
    }
}

fn of_rectangle(cone: Rectangle, division: Division, brief: Brief) -> Box<dyn Route> {
    match division {
        Division::Whole if cone.pieces == 4 => ring(cone, 0, brief),
        Division::Slices(named) => ring(cone, named, brief),
        Division::Whole if slit::suits(cone) => {
            let routes: [Box<dyn Route>; 2] =
                [SweepRoute::strip(cone, brief), SlitRoute::best(cone, 0, brief)];
            brief.choose(routes)
        }
        Division::Whole => SweepRoute::strip(cone, brief),
        Division::Branches => SlitRoute::best(cone, slit::part_arrows(cone), brief),
    }
}

/// A ring sweep whose parts are the states of so many held points. It may hold more.
fn ring(cone: Rectangle, named: usize, brief: Brief) -> Box<SweepRoute> {
    let side = cone.size.rows();
    let plan = |held| SweepRoute::ring(cone, Holding { named, held }, brief);
    let least = plan(named);
    // Slices repeat some work. On the CPU, that pays only where memory cramps the sweep.
    let is_roomy = brief.fits(&*least) && least.group() >= brief.primes.widest_group.min(4);
    if is_roomy && (brief.processor.is_cpu() || named > 0) {
        return least;
    }
    let more = |least: &[usize]| {
        let held = Vec::from_iter(least.iter().map(|&least| points_to_hold(side, least)));
        held.into_iter().filter(|&held| held > named).map(plan)
    };
    let best = brief.choose([least].into_iter().chain(more(&[1, 3, 5])));
    // A card's memory cannot be added to, so there thousands of slices are better than none.
    if brief.fits(&*best) || brief.processor.is_cpu() {
        return best;
    }
    brief.choose([best].into_iter().chain(more(&[7])))
}

impl Plan for FastPlan {
    fn work(&self) -> f64 {
        self.cost().work
    }

    fn cycles(&self) -> f64 {
        self.cost().time()
    }

    fn memory(&self) -> f64 {
        self.cost().bytes()
    }

    fn threads(&self) -> usize {
        self.cost().threads
    }

    fn describe(&self) -> String {
        let (route, with, needed) =
            (self.route.describe(), self.processor.name(), self.primes.proving);
        let primes = if needed == 1 { "prime suffices" } else { "primes suffice" };
        let bits = self.bits.ceil();
        format!(
            "{route}, with {with}; provably below 2^{bits}, so {needed} {primes}, checked by a spare"
        )
    }

    fn run(&self, meter: &Meter) -> Result<BigUint> {
        self.route.count(&self.primes, &self.processor, meter)
    }

    fn parts(&self) -> Vec<f64> {
        let (weights, cost) = (self.route.parts(), self.cost());
        let scale = cost.work / cost.primes as f64 / weights.iter().sum::<f64>();
        weights.iter().map(|weight| weight * scale).collect()
    }

    fn run_shares(&self, ledger: &Ledger, meter: &Meter) -> Result<()> {
        self.route.run(ledger, &self.processor, meter)
    }
}
