//! The fast method: a dense sweep, modulo small primes, in which closed loops cancel.
//!
//! The textbook frontier must remember which ends are joined, and so needs a hash table. With the
//! weights of `lattice::network` every update is local, and the frontier is a dense array.
//! `lattice` turns a cone into gates, `engine` runs gates, and `sweep` and `slit` direct them.

pub mod division;
mod engine;
mod lattice;
mod slit;
mod sweep;
#[cfg(test)]
mod tests;

use std::sync::Mutex;

use boardcut_kernel::InstructionSet;
use num_bigint::BigUint;

use super::residues::bound;
use super::residues::ledger::{Ledger, Share};
use super::residues::primes::{Primes, Residue};
use super::{Cone, Plan};
use crate::Control;
use crate::control::Meter;
use crate::error::Result;
use crate::parallel::lock;
use division::Division;
use lattice::order::points_to_hold;
use slit::Slit;
use sweep::Sweep;

/// The bytes that the program takes with no array at all.
const BASE_MEMORY: f64 = 8e6;
/// Covers what the allocator keeps.
const MARGIN: f64 = 1.05;

/// A way to get the paths modulo each prime.
trait Route {
    fn describe(&self) -> String;
    fn cost(&self) -> Cost;
    /// The size of the groups of primes that it is planned for.
    fn group(&self) -> usize;
    /// The relative work of the parts whose sum is the count.
    fn parts(&self) -> Vec<f64>;
    fn run(&self, ledger: &Ledger, set: InstructionSet, meter: &Meter) -> Result<()>;

    /// The sum of all parts, modulo each prime.
    fn residues(&self, primes: &[u16], set: InstructionSet, meter: &Meter) -> Result<Vec<Residue>> {
        let share = |part| Share { part, primes: primes.to_vec() };
        let shares: Vec<Share> = (0..self.parts().len()).map(share).collect();
        let sums = Mutex::new(Vec::from_iter(primes.iter().map(|&prime| (prime, 0))));
        let add = |_, residues: &[u16]| {
            for ((prime, sum), residue) in lock(&sums).iter_mut().zip(residues) {
                *sum = (*sum + residue) % *prime;
            }
            Ok(())
        };
        self.run(&Ledger::new(&shares, &add), set, meter)?;
        Ok(std::mem::take(&mut *lock(&sums)))
    }

    fn count(&self, primes: &Primes, set: InstructionSet, meter: &Meter) -> Result<BigUint> {
        let residues = self.residues(&primes.groups(self.group()).concat(), set, meter)?;
        primes.combine(residues, |prime| self.residues(&[prime], set, meter))
    }
}

#[derive(Clone, Copy, Default)]
struct Cost {
    /// The cycles that the meter will hear of, and those of compiling, which it will not.
    work: f64,
    compile_work: f64,
    memory: f64,
    threads: usize,
    /// The primes that the work is for.
    primes: usize,
}

impl Cost {
    fn bytes(&self) -> f64 {
        self.memory * MARGIN + BASE_MEMORY
    }

    fn time(&self) -> f64 {
        self.work / self.threads as f64 + self.compile_work
    }
}

/// The quickest route that fits in memory or, failing that, the smallest.
fn choose<R: Route + ?Sized>(
    routes: impl IntoIterator<Item = Box<R>>,
    control: &Control,
) -> Box<R> {
    let rank = |cost: Cost| (cost.bytes().max(control.memory as f64), cost.time());
    let best = routes
        .into_iter()
        .min_by(|a, b| rank(a.cost()).partial_cmp(&rank(b.cost())).expect("costs are numbers"));
    best.expect("there is a route")
}

fn fits(cost: Cost, control: &Control) -> bool {
    cost.bytes() <= control.memory as f64
}

/// Each thread needs memory of its own, so this plans for the most that fit or, failing that, one.
fn on_most_threads(plan: impl Fn(&Control) -> Box<dyn Route>, control: &Control) -> Box<dyn Route> {
    let mut best = plan(control);
    if fits(best.cost(), control) {
        return best;
    }
    let (mut enough, mut too_many) = (0, control.threads);
    while enough + 1 < too_many {
        let threads = enough.midpoint(too_many);
        let route = plan(&control.threads(threads));
        if fits(route.cost(), control) {
            (enough, best) = (threads, route);
        } else {
            too_many = threads;
            best = if enough == 0 { route } else { best };
        }
    }
    best
}

pub(super) struct Job {
    bits: f64,
    primes: Primes,
    route: Box<dyn Route>,
    set: InstructionSet,
}

impl Job {
    /// The quickest way to the whole count.
    pub fn new(cone: Cone, control: &Control) -> Self {
        Job::plan(cone, Primes::new, control, best_route)
    }

    /// The quickest way to the count modulo one prime.
    pub fn for_one_prime(cone: Cone, control: &Control) -> Self {
        Job::plan(cone, |_| Primes::one(), control, best_route)
    }

    /// The quickest way to the parts of the cone's [`Division`].
    pub fn divided(cone: Cone, control: &Control) -> Self {
        let primes = |bits| Primes::in_units(bits, division::primes_per_unit(cone));
        Job::plan(cone, primes, control, |cone, primes, control| match Division::of(cone) {
            Division::Whole if cone.pieces == 4 => Sweep::ring(cone, 0, primes, control),
            Division::Whole => best_route(cone, primes, control),
            Division::Slices(held) => Sweep::ring(cone, held, primes, control),
            Division::Branches => Slit::best(cone, primes, control).divided(),
        })
    }

    fn plan(
        cone: Cone,
        primes: impl FnOnce(f64) -> Primes,
        control: &Control,
        route: impl Fn(Cone, &Primes, &Control) -> Box<dyn Route>,
    ) -> Self {
        let bits = bound::bits(cone);
        let primes = primes(bits);
        let route = on_most_threads(|control| route(cone, &primes, control), control);
        Job { bits, route, primes, set: InstructionSet::best() }
    }

    pub fn residue(&self, prime: u16, meter: &Meter) -> Result<u16> {
        Ok(self.route.residues(&[prime], self.set, meter)?[0].1)
    }
}

fn best_route(cone: Cone, primes: &Primes, control: &Control) -> Box<dyn Route> {
    let mut routes: Vec<Box<dyn Route>> = Vec::new();
    if cone.pieces == 4 {
        let (side, whole) = (cone.size.rows(), Sweep::ring(cone, 0, primes, control));
        // Slices repeat some work, which pays only where memory cramps the whole sweep.
        let is_roomy = fits(whole.cost(), control) && whole.group() >= primes.widest_group.min(4);
        let least_held = if is_roomy { &[][..] } else { &[1, 3, 5] };
        routes.push(whole);
        for &least in least_held {
            routes.push(Sweep::ring(cone, points_to_hold(side, least), primes, control));
        }
    } else {
        routes.push(Sweep::strip(cone, primes, control));
        if slit::suits(cone) {
            routes.push(Slit::best(cone, primes, control));
        }
    }
    choose(routes, control)
}

impl Plan for Job {
    fn work(&self) -> f64 {
        self.route.cost().work
    }

    fn delay(&self) -> f64 {
        self.route.cost().compile_work
    }

    fn memory(&self) -> f64 {
        self.route.cost().bytes()
    }

    fn threads(&self) -> usize {
        self.route.cost().threads
    }

    fn describe(&self) -> String {
        let (route, set, needed) = (self.route.describe(), self.set.name(), self.primes.proving);
        let primes = if needed == 1 { "prime suffices" } else { "primes suffice" };
        let bits = self.bits.ceil();
        format!(
            "{route}, with {set}; provably below 2^{bits}, so {needed} {primes}, checked by a spare"
        )
    }

    fn run(&self, meter: &Meter) -> Result<BigUint> {
        self.route.count(&self.primes, self.set, meter)
    }

    fn parts(&self) -> Vec<f64> {
        let (weights, cost) = (self.route.parts(), self.route.cost());
        let scale = cost.work / cost.primes as f64 / weights.iter().sum::<f64>();
        weights.iter().map(|weight| weight * scale).collect()
    }

    fn run_shares(&self, ledger: &Ledger, meter: &Meter) -> Result<()> {
        self.route.run(ledger, self.set, meter)
    }
}
