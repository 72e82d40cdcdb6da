//! Every route, with every instruction set and with unusual settings, against the reference.

#[cfg(feature = "gpu")]
mod gpu;
mod holes;
mod triangles;

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use boardcut_kernel::InstructionSet;
use num_bigint::BigUint;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::engine::pass::Pass;
use super::engine::{Stage, shapes};
use super::lattice::frontier::Frontier;
use super::lattice::network::Network;
use super::lattice::order::{self, points_to_hold};
use super::lattice::squares::Chart;
use super::processor::Processor;
use super::route::{Brief, Route};
use super::slit::{Depths, SlitRoute};
use super::sweep::{Holding, SweepRoute};
use crate::count::cone::{Cone, Rectangle};
use crate::count::plan::Plan;
use crate::count::reference;
use crate::count::residues::bound;
use crate::count::residues::ledger::{Ledger, Share};
use crate::count::residues::primes::Primes;
use crate::search::{Control, Meter, Stopped};

fn cone(pieces: usize, rows: usize, columns: usize) -> Cone {
    Cone::named(pieces, &format!("{rows}x{columns}"))
}

fn meter() -> Meter<'static> {
    Meter::new(&Control::new(), 1.0)
}

fn reference(cone: &Cone) -> BigUint {
    reference::ReferencePlan::new(cone, &Control::new()).unwrap().run(&meter()).unwrap()
}

/// Plans routes for one cone, with random threads and memory, and runs them.
struct Bench {
    cone: Cone,
    primes: Primes,
    /// The first is planned for.
    processors: Vec<Processor>,
    /// The more often a program is said to run, the wider its window.
    repeats: f64,
    random: ChaCha8Rng,
}

impl Bench {
    fn new(cone: Cone, processors: Vec<Processor>) -> Self {
        let seed = cone.shape.area();
        let random = ChaCha8Rng::seed_from_u64(seed as u64);
        Bench { primes: Primes::new(bound::bits(&cone)), cone, processors, repeats: 10.0, random }
    }

    fn on_cpu(cone: Cone) -> Self {
        Bench::new(cone, InstructionSet::available().into_iter().map(Processor::Cpu).collect())
    }

    fn rectangle(&self) -> Rectangle {
        self.cone.rectangle().unwrap()
    }

    fn brief(&mut self) -> Brief<'_> {
        // With no memory to spare, a sweep takes its smallest plan.
        let (threads, memory) =
            (self.random.random_range(1..5), [0, u64::MAX][self.random.random_range(0..2)]);
        Brief { processor: &self.processors[0], primes: &self.primes, threads, memory }
    }

    fn ring(&mut self, lines: i32, lasting: usize, holding: Holding) -> Box<SweepRoute> {
        let network = Network::new(self.rectangle(), Chart::Quadrant);
        let order = order::ring(&network, self.rectangle().size.rows(), lines, lasting);
        let repeats = self.repeats;
        SweepRoute::new("", &network, &order, holding, repeats, self.brief())
    }

    fn strip(&mut self) -> Box<SweepRoute> {
        SweepRoute::strip(self.rectangle(), self.brief())
    }

    fn slit(&mut self, depths: Depths, group: usize) -> Box<SlitRoute> {
        let (cone, network) =
            (self.rectangle(), Network::new(self.rectangle(), Chart::TwoQuadrants));
        Box::new(SlitRoute::new(cone, &network, depths, group, self.brief()))
    }

    fn assert_counts(&self, route: &dyn Route, case: impl std::fmt::Debug) {
        let expected = Ok(reference(&self.cone));
        for processor in &self.processors {
            let count = route.count(&self.primes, processor, &meter());
            assert_eq!(count, expected, "{:?}, {case:?}, {}", self.cone, processor.name());
        }
    }

    /// The value of each part, modulo one prime.
    fn parts(&self, route: &dyn Route) -> Vec<u16> {
        let share = |part| Share { part, primes: vec![32749] };
        let shares: Vec<Share> = (0..route.parts().len()).map(share).collect();
        let values = Mutex::new(vec![0; shares.len()]);
        let store = |part: usize, residues: &[u16]| {
            values.lock().unwrap()[part] = residues[0];
            Ok(())
        };
        route
            .run(&Ledger::new(&shares, &store), self.processors.last().unwrap(), &meter())
            .unwrap();
        values.into_inner().unwrap()
    }
}

#[test]
fn rings_agree_however_many_lines_are_held_back() {
    for side in 2..=16 {
        let mut bench = Bench::on_cpu(cone(4, side, side));
        bench.repeats = 1e6;
        for lines in 0..=side as i32 / 2 + 1 {
            let lasting = [0, points_to_hold(side, 3)][bench.random.random_range(0..2)];
            let sweep = bench.ring(lines, lasting, Holding::default());
            bench.assert_counts(&*sweep, (lines, lasting));
        }
    }
}

#[test]
fn slices_add_up_however_many_points_are_held() {
    for side in 3..=14 {
        let mut bench = Bench::on_cpu(cone(4, side, side));
        let [few, more] = [1, 3].map(|least| points_to_hold(side, least));
        for (named, held) in [(few, few), (few, more), (0, more)] {
            let lines = bench.random.random_range(0..5);
            let sweep = bench.ring(lines, held, Holding { named, held });
            assert!(side < 10 || sweep.parts().len() > 2 * named, "side {side} is not sliced");
            bench.assert_counts(&*sweep, (named, held));
        }
    }
}

/// Units from different machines are added together, so no plan may change what a part is worth.
#[test]
fn a_slice_has_one_value_under_every_plan() {
    for side in [13, 14, 15, 16] {
        let (mut bench, named) = (Bench::on_cpu(cone(4, side, side)), points_to_hold(side, 2));
        let mut values = |lines, held| {
            let sweep = bench.ring(lines, held, Holding { named, held });
            bench.parts(&*sweep)
        };
        let first = values(0, named);
        assert!(
            [2, 3, 4, 5, 9].into_iter().all(|lines| values(lines, named) == first),
            "side {side}"
        );
        assert_eq!(values(8, named + 2), first, "side {side}");
    }
}

#[test]
fn a_branch_has_one_value_at_any_depths() {
    for side in [16, 17] {
        let mut bench = Bench::on_cpu(cone(2, side, side));
        let mut values = |core, blocks, columns| {
            let slit = bench.slit(Depths { core, blocks, columns, part_arrows: 2 }, 1);
            bench.parts(&*slit)
        };
        let first = values(3, 2, 6);
        assert!(
            first.len() == 7 && first == values(2, 1, 4) && first == values(3, 1, 2),
            "side {side}"
        );
    }
}

#[test]
fn strips_agree() {
    let small = (2..=9).flat_map(|short| (short..=11).map(move |long| (short, long)));
    for (short, long) in small.chain([(2, 301), (3, 200), (4, 333), (5, 121), (7, 60), (10, 21)]) {
        let mut bench = Bench::on_cpu(cone(2, short, long));
        let sweep = bench.strip();
        bench.assert_counts(&*sweep, "strip");
    }
}

#[test]
fn slits_agree_at_any_depths() {
    for (short, long) in
        [(10, 10), (10, 11), (10, 14), (10, 17), (11, 11), (11, 12), (11, 15), (12, 12)]
    {
        let mut bench = Bench::on_cpu(cone(2, short, long));
        for (core, blocks) in [(1, 1), (1, 2), (2, 1), (3, 1)] {
            let (columns, part_arrows) =
                (bench.random.random_range(2..7), bench.random.random_range(0..2));
            let depths =
                Depths { core, blocks, columns, part_arrows: part_arrows * usize::from(core < 3) };
            let group = 1 << bench.random.random_range(0..3);
            let mut slit = bench.slit(depths, group);
            slit.share_bands(bench.random.random_range(0..3));
            bench.assert_counts(&*slit, depths);
        }
    }
}

#[test]
fn the_bound_holds_and_is_close() {
    let halves = (2..=9).flat_map(|short| (short..=12).map(move |long| cone(2, short, long)));
    for cone in halves.chain((2..=17).map(|side| cone(4, side, side))) {
        let bits = (reference(&cone).to_string().parse::<f64>().unwrap()).log2();
        assert!((bits..bits + 12.0).contains(&bound::bits(&cone)), "{cone:?}");
    }
}

#[test]
fn compiling_a_pass_can_be_stopped_at_any_of_many_points() {
    let network = Network::new(cone(2, 10, 10).rectangle().unwrap(), Chart::Strip);
    let gates = Frontier::new(&network, 0).visit_all(&order::strip(&network).vertices[..12]);
    let shape = shapes(&[Stage { gates: &gates, ..Stage::default() }]).remove(0);
    let prepare = |patience: usize| {
        let (pass, asked) = (Pass::new(shape.clone(), 0..=0), AtomicUsize::new(0));
        let must_stop = || asked.fetch_add(1, Relaxed) >= patience;
        let ending = pass.prepare(&Control::new().stop_when(&must_stop));
        (ending.is_stopped(), asked.into_inner())
    };
    let (is_stopped, checks) = prepare(usize::MAX);
    assert!(!is_stopped && checks > 5, "{checks} checks");
    assert!((0..checks).all(|patience| prepare(patience) == (true, patience + 1)));
}
