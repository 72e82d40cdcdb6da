//! Every route, with every instruction set and with unusual settings, against the reference.

use std::sync::Mutex;

use boardcut_kernel::InstructionSet;
use num_bigint::BigUint;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Route;
use super::lattice::network::{Chart, Network};
use super::lattice::order;
use super::slit::{Depths, Slit};
use super::sweep::Sweep;
use crate::control::Meter;
use crate::count::residues::bound;
use crate::count::residues::ledger::{Ledger, Share};
use crate::count::residues::primes::Primes;
use crate::count::{Cone, Plan, reference};
use crate::{Control, Size};

fn cone(pieces: usize, rows: usize, columns: usize) -> Cone {
    Cone { size: Size::new(rows, columns).unwrap(), pieces }
}

fn reference(cone: Cone) -> BigUint {
    reference::Job::new(cone, &Control::new())
        .unwrap()
        .run(&Meter::new(&Control::new(), 1.0))
        .unwrap()
}

fn assert_counts(route: &dyn Route, primes: &Primes, expected: &BigUint, case: &str) {
    for set in InstructionSet::available() {
        let count = route.count(primes, set, &Meter::new(&Control::new(), 1.0));
        assert_eq!(count.as_ref(), Ok(expected), "{case}, {}", set.name());
    }
}

fn random_control(random: &mut ChaCha8Rng) -> Control<'static> {
    // With no memory to spare, a sweep takes its smallest plan.
    Control::new()
        .threads(random.random_range(1..5))
        .memory([0, u64::MAX][random.random_range(0..2)])
}

#[test]
fn rings_agree_however_many_lines_are_held_back() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for side in 2..=16 {
        let cone = cone(4, side, side);
        let (network, expected) = (Network::new(cone, Chart::Quadrant), reference(cone));
        let primes = Primes::new(bound::bits(cone));
        for lines in 0..=side as i32 / 2 + 1 {
            let order = order::ring(&network, side, lines, 0);
            let sweep =
                Sweep::new("", &network, &order, &primes, 1e6, &random_control(&mut random));
            assert_counts(&*sweep, &primes, &expected, &format!("side {side}, {lines} lines"));
        }
    }
}

#[test]
fn slices_add_up_however_many_points_are_held() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    for side in 3..=14 {
        let cone = cone(4, side, side);
        let (network, expected) = (Network::new(cone, Chart::Quadrant), reference(cone));
        let primes = Primes::new(bound::bits(cone));
        for held in [1, 3].map(|least| order::points_to_hold(side, least)) {
            let order = order::ring(&network, side, random.random_range(0..5), held);
            let sweep =
                Sweep::new("", &network, &order, &primes, 1.0, &random_control(&mut random));
            assert!(side < 10 || sweep.parts().len() > 2 * held, "side {side} is not sliced");
            assert_counts(&*sweep, &primes, &expected, &format!("side {side}, {held} held"));
        }
    }
}

/// Units from different machines are added together, so no plan may change what a part is worth.
#[test]
fn a_slice_has_one_value_under_every_plan() {
    let mut random = ChaCha8Rng::seed_from_u64(5);
    for side in [13, 14, 15, 16] {
        let network = Network::new(cone(4, side, side), Chart::Quadrant);
        let mut values = |lines| {
            let order = order::ring(&network, side, lines, order::points_to_hold(side, 2));
            let control = random_control(&mut random);
            parts(&*Sweep::new("", &network, &order, &Primes::one(), 1.0, &control))
        };
        let first = values(0);
        assert!((2..6).all(|lines| values(lines) == first), "side {side}");
    }
}

fn parts(route: &dyn Route) -> Vec<u16> {
    let share = |part| Share { part, primes: vec![32749] };
    let shares: Vec<Share> = (0..route.parts().len()).map(share).collect();
    let values = Mutex::new(vec![0; shares.len()]);
    let store = |part: usize, residues: &[u16]| {
        values.lock().unwrap()[part] = residues[0];
        Ok(())
    };
    let meter = Meter::new(&Control::new(), 1.0);
    route.run(&Ledger::new(&shares, &store), InstructionSet::best(), &meter).unwrap();
    values.into_inner().unwrap()
}

#[test]
fn strips_agree() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let small = (2..=9).flat_map(|short| (short..=11).map(move |long| (short, long)));
    for (short, long) in small.chain([(2, 301), (3, 200), (4, 333), (5, 121), (7, 60), (10, 21)]) {
        let cone = cone(2, short, long);
        let primes = Primes::new(bound::bits(cone));
        let sweep = Sweep::strip(cone, &primes, &random_control(&mut random));
        assert_counts(&*sweep, &primes, &reference(cone), &cone.size.to_string());
    }
}

#[test]
fn slits_agree_at_any_depths() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for (short, long) in
        [(10, 10), (10, 11), (10, 14), (10, 17), (11, 11), (11, 12), (11, 15), (12, 12)]
    {
        let cone = cone(2, short, long);
        let (network, expected) = (Network::new(cone, Chart::TwoQuadrants), reference(cone));
        let primes = Primes::new(bound::bits(cone));
        for (core, blocks) in [(1, 1), (1, 2), (2, 1), (3, 1)] {
            let depths = Depths { core, blocks, columns: random.random_range(2..7) };
            let group = 1 << random.random_range(0..3);
            let slit =
                Slit::new(cone, &network, depths, &primes, group, &random_control(&mut random));
            let case =
                format!("{}, core {core}, blocks {blocks}, columns {}", cone.size, depths.columns);
            let slit = Box::new(slit);
            let slit = if random.random() { slit.divided() } else { slit };
            assert_counts(&*slit, &primes, &expected, &case);
        }
    }
}

#[test]
fn the_bound_holds_and_is_close() {
    let halves = (2..=9).flat_map(|short| (short..=12).map(move |long| cone(2, short, long)));
    for cone in halves.chain((2..=17).map(|side| cone(4, side, side))) {
        let bits = (reference(cone).to_string().parse::<f64>().unwrap()).log2();
        assert!((bits..bits + 12.0).contains(&bound::bits(cone)), "{cone:?}");
    }
}
