//! A cone as a plain graph, with its edges in the order of the sweep.

use rustc_hash::FxHashMap;

use crate::count::cone::Cone;

/// The whole rim is one vertex. So is the centre: a point, the central edge, or the hole.
pub(crate) const RIM: usize = 0;
pub(crate) const APEX: usize = 1;

/// A lattice point in half squares from the centre, across the short side and along the long.
pub(crate) type Point = (i32, i32);

pub(crate) struct Edge {
    pub ends: [usize; 2],
    /// The middle of one of its copies on the board.
    pub midpoint: Point,
}

pub(crate) fn edges(cone: Cone) -> Vec<Edge> {
    let (across, along) = (cone.size.short_side() as i32, cone.size.long_side() as i32);
    let copies = |(x, y): Point| [(x, y), (-x, -y), (-y, x), (y, -x)].into_iter().take(cone.pieces);
    let is_central = |(x, y): Point| x.abs() <= 1 && y.abs() <= 1;
    let in_sector = |&(x, y): &Point| match cone.pieces {
        2 => (y, x) > (0, 0),
        _ => x > 0 && y >= 0,
    };
    let inner = |side: i32| (2 - side..side).step_by(2);
    let all: Vec<Point> = inner(along).flat_map(|y| inner(across).map(move |x| (x, y))).collect();
    let mut points: Vec<Point> =
        all.iter().copied().filter(|&p| in_sector(&p) && !is_central(p)).collect();
    points.sort_by_key(|&(x, y)| match cone.pieces {
        4 => (-x - y, x),
        // Across a near square, the frontier is at its widest only as it passes the centre.
        _ if along <= across + 2 => (x, -y),
        _ => (-y, x),
    });

    let mut vertex_at: FxHashMap<Point, usize> = FxHashMap::default();
    vertex_at.extend(all.iter().filter(|&&point| is_central(point)).map(|&point| (point, APEX)));
    for (vertex, &point) in (APEX + 1..).zip(&points) {
        vertex_at.extend(copies(point).map(|copy| (copy, vertex)));
    }
    let neighbours = |(x, y): Point| [(x, y + 2), (x - 2, y), (x + 2, y), (x, y - 2)];
    let vertex = |point: Point| vertex_at.get(&point).copied().unwrap_or(RIM);

    let edge = |a: Point, b: Point| Edge {
        ends: [a, b].map(vertex),
        midpoint: ((a.0 + b.0) / 2, (a.1 + b.1) / 2),
    };

    let mut edges = Vec::new();
    for &point in &points {
        let earlier = neighbours(point).into_iter().filter(|&near| vertex(near) < vertex(point));
        edges.extend(earlier.map(|near| edge(near, point)));
    }
    // On a narrow board, one step leads from the centre to the rim.
    for &point in all.iter().filter(|&&point| is_central(point)) {
        for near in neighbours(point) {
            if vertex(near) == RIM && copies(near).all(|copy| copy <= near) {
                edges.push(edge(near, point));
            }
        }
    }
    edges
}
