//! A cone's edges, in the order of the sweep.
//!
//! The sample that a seed gives depends on this order, so it may never change.

use super::frontier::{self, Edge};
use crate::count::cone::plane::{PlanePoint, cross, midpoint};
use crate::count::cone::{APEX, Cone, Graph, RIM};
use crate::grid::{Outline, Size};

pub(crate) fn edges(cone: &Cone) -> Vec<Edge> {
    let graph = cone.graph();
    match cone.shape.regular() {
        Some(size) if size.outline() == Outline::Rectangle => of_rectangle(graph, size),
        Some(size) => of_triangles(graph, size),
        None => narrowest(graph),
    }
}

fn sorted<K: Ord>(graph: &Graph, darts: impl Iterator<Item = (K, usize)>) -> Vec<Edge> {
    let mut darts = Vec::from_iter(darts);
    darts.sort_unstable();
    let edges = darts.into_iter().map(|(_, dart)| Edge { ends: graph.vertices_of(dart), dart });
    // An edge from a point to its own copy is on no path.
    edges.filter(|edge| edge.ends[0] != edge.ends[1]).collect()
}

/// Of the sweeps that go line by line over some sector, the one whose frontiers are least.
fn narrowest(graph: &Graph) -> Vec<Edge> {
    let plane = graph.plane;
    let sweep = |(seam, start): (PlanePoint, PlanePoint)| {
        let place = |&dart: &usize| {
            let middle = plane.locate(seam, graph.darts[dart].middle());
            ((-plane.dot(start, middle), cross(start, middle)), dart)
        };
        sorted(graph, graph.arcs.iter().step_by(2).map(place))
    };
    let states = |edges: &Vec<Edge>| {
        let states = |it: &frontier::Step| {
            3u128.pow((it.width - it.wide_slots) as u32) << (2 * it.wide_slots)
        };
        frontier::steps(edges).map_or(u128::MAX, |steps| steps.iter().map(states).sum())
    };
    let seams = plane.directions().take(2 * plane.fold() / plane.pieces);
    let sweeps =
        seams.flat_map(|seam| plane.directions().map(move |start| (seam, start))).map(sweep);
    sweeps.min_by_key(states).expect("there is a direction")
}

/// The points that are `chosen` go by their rank, each with its edges to the rim, the apex and the
/// earlier points, in the order of `steps`. Then come those of the apex's edges to the rim that are `direct`.
fn by_points<K: Ord>(
    graph: &Graph,
    rank: impl Fn(PlanePoint) -> Option<K>,
    direct: impl Fn([PlanePoint; 2]) -> Option<PlanePoint>,
    steps: impl Fn(PlanePoint) -> usize,
) -> Vec<Edge> {
    let rank_of = |point: PlanePoint| graph.plane.copies(point).find_map(&rank);
    let place = |dart: usize| {
        let (ends, step) = (graph.darts[dart].ends, steps(graph.darts[dart].step()));
        let key = match graph.vertices_of(dart) {
            [APEX, RIM] => (Some(direct(ends)?), None),
            [RIM | APEX, _] => return None,
            [_, head] => (
                None,
                Some(
                    rank(ends[0])
                        .filter(|own| head <= APEX || rank_of(ends[1]).as_ref() < Some(own))?,
                ),
            ),
        };
        Some(((key, step), dart))
    };
    sorted(graph, (0..graph.darts.len()).filter_map(place))
}

/// Across the short side and along the long one.
pub(super) fn upright(size: Size, (r, c): PlanePoint) -> PlanePoint {
    if size.columns() > size.rows() { (r, c) } else { (c, r) }
}

fn of_rectangle(graph: &Graph, size: Size) -> Vec<Edge> {
    let rank = |point: PlanePoint| match (graph.plane.pieces, upright(size, point)) {
        (4, (x, y)) => (x > 0 && y >= 0).then_some((-x - y, x)),
        (_, (x, y)) if (y, x) <= (0, 0) => None,
        // Across a near square, the frontier is at its widest only as it passes the centre.
        (_, (x, y)) if size.long_side() <= size.short_side() + 2 => Some((x, -y)),
        (_, (x, y)) => Some((-y, x)),
    };
    let direct = |[centre, rim]: [PlanePoint; 2]| {
        let (x, y) = upright(size, centre);
        graph
            .plane
            .copies(rim)
            .all(|copy| upright(size, copy) <= upright(size, rim))
            .then_some((y, x))
    };
    let steps = |step| {
        [(0, 2), (-2, 0), (2, 0)].iter().take_while(|&&it| it != upright(size, step)).count()
    };
    by_points(graph, rank, direct, steps)
}

fn of_triangles(graph: &Graph, size: Size) -> Vec<Edge> {
    let plane = graph.plane;
    // The sweep goes against this direction, which keeps the frontier short.
    let axis = match size.outline() {
        Outline::Triangle => (-2, 1),
        Outline::Hexagon if plane.pieces == 3 => (2, -1),
        Outline::Rhombus if size.rows() > size.columns() => (1, -1),
        _ => (0, 1),
    };
    let place = |point: PlanePoint| (-plane.dot(axis, point), cross(axis, point));
    let rank = |point: PlanePoint| {
        Some(place(point)).filter(|&own| plane.copies(point).all(|copy| place(copy) >= own))
    };
    by_points(
        graph,
        rank,
        |ends| rank(midpoint(ends)).map(|_| ends[0]),
        |step| plane.twelfths(step),
    )
}
