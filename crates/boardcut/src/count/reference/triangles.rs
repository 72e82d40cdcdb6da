//! A cone of triangles as a plain graph, with its edges in the order of the sweep.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::graph::{APEX, Edge, RIM};
use crate::count::cone::Cone;
use crate::count::patch::{DOWN, Patch, Point, STEPS, cross, dot, midpoint, plus};
use crate::grid::Outline;

pub fn edges(cone: Cone, patch: &Patch) -> Vec<Edge> {
    // The sweep goes against this direction, which keeps the frontier short.
    let axis = match cone.size.outline() {
        Outline::Triangle => (-DOWN.0, -DOWN.1),
        Outline::Hexagon if cone.pieces == 3 => DOWN,
        Outline::Rhombus if cone.size.rows() > cone.size.columns() => STEPS[2],
        _ => STEPS[0],
    };
    let rank = |point: Point| (Reverse(dot(axis, point)), cross(axis, point));
    let is_first = |point: Point| patch.copies(point).all(|copy| rank(copy) >= rank(point));
    let mut points: Vec<Point> = patch.inner_points().filter(|&point| is_first(point)).collect();
    points.sort_by_key(|&point| rank(point));

    let mut vertex_at: FxHashMap<Point, usize> = FxHashMap::default();
    vertex_at.extend(patch.central_points().map(|point| (point, APEX)));
    for (vertex, &point) in (APEX + 1..).zip(&points) {
        vertex_at.extend(patch.copies(point).map(|copy| (copy, vertex)));
    }
    let vertex = |point: Point| vertex_at.get(&point).copied().unwrap_or(RIM);

    let mut edges = Vec::new();
    for point in points.into_iter().chain(patch.central_points()) {
        for near in STEPS.map(|by| plus(point, by)) {
            let (ends, midpoint) = ([near, point].map(vertex), midpoint(near, point));
            // The centre has every copy of its edges to the rim.
            if ends[0] < ends[1] && (ends[1] != APEX || is_first(midpoint)) {
                edges.push(Edge { ends, midpoint });
            }
        }
    }
    edges
}
