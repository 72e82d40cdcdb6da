//! The fast method: a dense sweep, modulo small primes, in which closed loops cancel.
//!
//! The textbook frontier must remember which ends are joined, and so needs a hash table. With the
//! weights of `lattice::network` every update is local, and the frontier is a dense array.
//! `lattice` turns a cone into gates, `engine` runs gates, and `sweep` and `slit` direct them.

mod bound;
mod engine;
mod lattice;
mod primes;
mod slit;
mod sweep;
#[cfg(test)]
mod tests;

use boardcut_kernel::InstructionSet;
use num_bigint::BigUint;

use super::{Cone, Plan};
use crate::Control;
use crate::control::Meter;
use crate::error::Result;
use primes::{Primes, Residue};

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
    /// Returns the residues in the order of the primes.
    fn run(&self, groups: &[Vec<u16>], set: InstructionSet, meter: &Meter) -> Result<Vec<Residue>>;

    fn count(&self, primes: &Primes, set: InstructionSet, meter: &Meter) -> Result<BigUint> {
        let residues = self.run(&primes.groups(self.group()), set, meter)?;
        primes.combine(residues, |prime| self.run(&[vec![prime]], set, meter))
    }
}

#[derive(Clone, Copy)]
struct Cost {
    /// The cycles that the meter will hear of, and those of compiling, which it will not.
    work: f64,
    compile_work: f64,
    memory: f64,
    threads: usize,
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

pub(super) struct Job {
    bits: f64,
    primes: Primes,
    route: Box<dyn Route>,
    set: InstructionSet,
}

impl Job {
    pub fn new(cone: Cone, control: &Control) -> Self {
        let bits = bound::bits(cone);
        let primes = Primes::new(bits);
        let mut routes: Vec<Box<dyn Route>> = Vec::new();
        if cone.pieces == 4 {
            routes.push(sweep::Sweep::ring(cone, &primes, control));
        } else {
            routes.push(sweep::Sweep::strip(cone, &primes, control));
            if slit::suits(cone) {
                routes.push(slit::Slit::best(cone, &primes, control));
            }
        }
        Job { bits, primes, route: choose(routes, control), set: InstructionSet::best() }
    }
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
}
