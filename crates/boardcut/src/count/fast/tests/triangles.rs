//! The cones of triangles, in every order, against the reference.

use rand::seq::SliceRandom;

use super::{Bench, reference};
use crate::count::cone::Cone;
use crate::count::fast::lattice::frontier::Frontier;
use crate::count::fast::lattice::order::Order;
use crate::count::fast::lattice::triangles::Sector;
use crate::count::fast::sweep::{Holding, SweepRoute};
use crate::count::residues::bound;

/// Those with room for a cut, whose frontiers have up to about so many points.
fn cones(width: usize) -> Vec<Cone> {
    let sides = |pieces, outline: &'static str, first, last| {
        (first..=last).map(move |side| Cone::named(pieces, &format!("{outline}:{side}")))
    };
    let rhombus = |rows| (2..=width).map(move |it| Cone::named(2, &format!("rhombus:{rows}x{it}")));
    let hexagons = [(2, width.div_ceil(2)), (3, width * 2 / 3), (6, width + 1)];
    let hexagons =
        hexagons.into_iter().flat_map(|(pieces, last)| sides(pieces, "hexagon", 1, last));
    let others = sides(3, "triangle", 3, 2 * width + 1).chain((2..=width).flat_map(rhombus));
    hexagons.chain(others).collect()
}

fn sector(cone: &Cone, keeps_mirror: bool) -> Sector {
    Sector::new(cone.graph(), cone.shape.regular().unwrap(), keeps_mirror)
}

fn assert_counts(bench: &mut Bench, sector: &Sector, order: &Order) {
    let repeats = bench.repeats;
    let sweep =
        SweepRoute::new("", &sector.network, order, Holding::default(), repeats, bench.brief());
    bench.assert_counts(&*sweep, (bench.cone.pieces, &order.vertices));
}

#[test]
fn sectors_agree_however_many_lines_are_held_back() {
    for cone in
        cones(8).into_iter().chain([Cone::named(2, "rhombus:3x90"), Cone::named(2, "rhombus:61x4")])
    {
        let mut bench = Bench::on_cpu(cone.clone());
        for sector in [true, false].map(|keeps_mirror| sector(&cone, keeps_mirror)) {
            for lines in 0..=sector.most_lines().unwrap_or_default() {
                assert_counts(&mut bench, &sector, &sector.order(lines));
            }
        }
    }
}

/// A point's edges then come apart in every way.
#[test]
fn any_order_gives_the_count() {
    for cone in [
        Cone::named(2, "hexagon:2"),
        Cone::named(6, "hexagon:4"),
        Cone::named(3, "triangle:7"),
        Cone::named(2, "rhombus:4x5"),
    ] {
        let (mut bench, sector) = (Bench::on_cpu(cone.clone()), sector(&cone, true));
        let network = &sector.network;
        let mut plain =
            Vec::from_iter((0..network.apex()).filter(|&it| !network.vertices[it].is_hole));
        for _ in 0..12 {
            plain.shuffle(&mut bench.random);
            assert_counts(&mut bench, &sector, &Order::around(network, &plain));
        }
    }
}

#[test]
fn every_gate_fits_a_shader() {
    for cone in cones(24) {
        let sector = sector(&cone, false);
        let most = sector.most_lines().unwrap_or_default();
        for lines in (most - 3).max(0)..=most {
            let gates = Frontier::new(&sector.network, 0).visit_all(&sector.order(lines).vertices);
            assert!(gates.iter().all(|gate| gate.outputs.len() <= 7), "{cone:?}");
        }
    }
}

#[cfg(feature = "gpu")]
#[test]
fn sectors_agree_on_the_gpu_in_pages() {
    let Some(gpu) = super::gpu::processors(1024) else { return };
    for cone in
        [Cone::named(2, "hexagon:4"), Cone::named(6, "hexagon:7"), Cone::named(3, "triangle:13")]
    {
        let mut bench = Bench::new(cone.clone(), gpu.clone());
        let sweep = SweepRoute::sector(cone.graph(), cone.shape.regular().unwrap(), bench.brief());
        bench.assert_counts(&*sweep, cone.pieces);
    }
}

#[test]
fn the_bound_holds_and_is_close() {
    for cone in
        cones(9).into_iter().chain([Cone::named(2, "rhombus:17x4"), Cone::named(2, "rhombus:4x17")])
    {
        let bits = (reference(&cone).to_string().parse::<f64>().unwrap()).log2();
        assert!((bits..1.15 * bits + 10.0).contains(&bound::bits(&cone)), "{cone:?}");
    }
}
