//! The cones of boards with holes, in every order, against the reference.

use rand::seq::SliceRandom;

use super::Bench;
use crate::count::cone::Cone;
use crate::count::cone::plane::EAST;
use crate::count::fast::lattice::glued::Glued;
use crate::count::fast::lattice::order::Order;
use crate::count::fast::sweep::{Holding, SweepRoute};
use crate::count::{Family, Shape};

/// A hole's edges then come apart in every way, on both sides of its first one.
#[test]
fn any_order_gives_the_count() {
    for (family, board) in [
        (Family::Halves, "######/######/#.##.#/######/######"),
        (Family::Halves, ".#####./###.###/#.#.#.#/###.###/.#####."),
        (
            Family::Pinwheels,
            "########/##.##.##/#.####.#/########/########/#.####.#/##.##.##/########",
        ),
        (
            Family::Pinwheels,
            "...###.../.###.###./.###.###./#########/#..#.#..#/#########/.###.###./.###.###./...###...",
        ),
    ] {
        let shape = Shape::new(&board.replace('/', "\n").parse().unwrap()).unwrap();
        let cone = Cone::new(family, &shape).unwrap();
        let network = Glued::new(cone.graph(), EAST).with_starts(|_| 0);
        let mut plain =
            Vec::from_iter((0..network.apex()).filter(|&it| !network.vertices[it].is_hole));
        let mut bench = Bench::on_cpu(cone);
        for _ in 0..10 {
            plain.shuffle(&mut bench.random);
            let order = Order::around(&network, &plain);
            let sweep =
                SweepRoute::new("", &network, &order, Holding::default(), 10.0, bench.brief());
            bench.assert_counts(&*sweep, &plain);
        }
    }
}
