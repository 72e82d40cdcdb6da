//! A proven upper bound on the paths of any cone.
//!
//! A path takes one edge to the rim, and none or two at each inner point. Call the apex, the holes, the points
//! along a seam, and those of every seventh row loose: at them, ask only that the parity is right.
//! That determines the edges of a spanning forest of the loose points, and leaves the others among
//! them free. The remaining points fall into narrow strips, whose choices are counted exactly.
//! Each edge to the rim weighs x, so the paths number at most the total weight over x.
//!
//! The primes of stored work follow from this figure, so it may not change.

use std::collections::BTreeMap;

use crate::count::cone::plane::{EAST, PlanePoint, cross};
use crate::count::cone::{self, APEX, RIM};

/// A strip's rows, and the loose one after them.
const PERIOD: i32 = 7;

/// A cone as a graph. Its points are numbered strip by strip, along each, and then the apex.
struct Graph {
    is_loose: Vec<bool>,
    /// The far end of each edge at each point, or `None` for the rim.
    neighbours: Vec<Vec<Option<usize>>>,
}

/// The base-2 logarithm of the bound.
pub fn bits(cone: &cone::Graph) -> f64 {
    Graph::new(cone, PERIOD).bits()
}

impl Graph {
    fn new(cone: &cone::Graph, period: i32) -> Self {
        let height = cone.darts.iter().map(|dart| dart.step().0).fold(1, i32::max);
        let row = |point: PlanePoint| point.0 / height;
        let mut nodes = cone.nodes_in_sector(EAST).split_off(APEX + 1);
        nodes.sort_by_key(|&node| {
            (row(cone.point(node)) / period, cone.point(node).1, cone.point(node).0)
        });
        let mut place = vec![None; cone.vertices];
        nodes.iter().enumerate().for_each(|(it, &node)| place[cone.nodes[node].vertex] = Some(it));
        place[APEX] = Some(nodes.len());

        let mut neighbours = vec![Vec::new(); nodes.len() + 1];
        // An edge from a point to its own copy is on no path.
        for [tail, head] in
            cone.arcs.iter().map(|&dart| cone.vertices_of(dart)).filter(|it| it[0] != it[1])
        {
            place[tail].inspect(|&here| neighbours[here].push(place[head]));
        }
        let is_loose = |&node: &usize| {
            let point = cone.point(node);
            let crosses_seam = |&dart: &usize| {
                cross(EAST, cone.darts[dart].ends[1]) < 0 && cone.vertices_of(dart)[1] != RIM
            };
            cone.nodes[node].is_hole
                || (point.1 > 0 && cone.around(node).iter().any(crosses_seam))
                || (row(point) > 0 && row(point) % period == 0)
        };
        Graph { is_loose: nodes.iter().map(is_loose).chain([true]).collect(), neighbours }
    }

    /// Which points are loose decides only how close the bound is, and how long it takes.
    fn bits(&self) -> f64 {
        let rim_edges = self.neighbours.iter().flatten().filter(|end| end.is_none()).count();
        let x = 1.0 / rim_edges as f64;
        self.loose_bits(x) + self.strict_bits(x) - x.log2()
    }

    /// The edges that touch no strict point.
    fn loose_bits(&self, x: f64) -> f64 {
        let mut tree: Vec<usize> = (0..self.is_loose.len()).collect();
        let root = |tree: &[usize], mut point: usize| {
            while tree[point] != point {
                point = tree[point];
            }
            point
        };
        let mut bits = 0.0;
        for here in (0..tree.len()).filter(|&here| self.is_loose[here]) {
            for &end in &self.neighbours[here] {
                match end {
                    None => bits += (1.0 + x).log2(),
                    Some(there) if there < here && self.is_loose[there] => {
                        let [a, b] = [here, there].map(|point| root(&tree, point));
                        bits += f64::from(a == b);
                        tree[a.max(b)] = a.min(b);
                    }
                    Some(_) => {}
                }
            }
        }
        bits
    }

    /// The other edges, by a sweep whose state is a digit for each open point: its edges so far.
    fn strict_bits(&self, x: f64) -> f64 {
        let is_strict = |point: &usize| !self.is_loose[*point];
        let (mut weights, mut open, mut bits) = (vec![1.0], Vec::new(), 0.0);
        let mut closing = BTreeMap::<usize, Vec<usize>>::new();
        for here in (0..self.is_loose.len()).filter(is_strict) {
            let stride = weights.len();
            weights.resize(3 * stride, 0.0);
            open.push(here);
            let stride_of = |open: &[usize], point| {
                3usize.pow(open.iter().position(|&it| it == point).expect("it is open") as u32)
            };
            for &end in &self.neighbours[here] {
                match end {
                    None => add_edge(&mut weights, None, x),
                    Some(there) if self.is_loose[there] => add_edge(&mut weights, None, 1.0),
                    Some(there) if there < here => {
                        add_edge(&mut weights, Some(stride_of(&open, there)), 1.0);
                    }
                    Some(_) => {}
                }
            }
            let strict = self.neighbours[here].iter().flatten().copied().filter(is_strict);
            closing.entry(strict.fold(here, usize::max)).or_default().push(here);
            for point in closing.remove(&here).unwrap_or_default() {
                let stride = stride_of(&open, point);
                let mut even = Vec::with_capacity(weights.len() / 3);
                for block in weights.chunks(3 * stride) {
                    even.extend(block.iter().zip(&block[2 * stride..]).map(|(a, b)| a + b));
                }
                weights = even;
                open.retain(|&other| other != point);
            }
            let total: f64 = weights.iter().sum();
            weights.iter_mut().for_each(|weight| *weight /= total);
            bits += total.log2();
        }
        bits
    }
}

/// Offers an edge at the last point opened. Its other end may be the digit of a given stride.
fn add_edge(weights: &mut [f64], other: Option<usize>, weight: f64) {
    let third = weights.len() / 3;
    let (block, shift) = other.map_or((third, 0), |stride| (3 * stride, stride));
    for digit in [1, 0] {
        let (without, with) = weights[digit * third..].split_at_mut(third);
        for (from, to) in without.chunks(block).zip(with.chunks_mut(block)) {
            to[shift..].iter_mut().zip(from).for_each(|(to, from)| *to += weight * from);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::cone::Cone;

    /// Tries every set of edges, with the first loose point of each tree allowed either parity.
    fn brute_force(graph: &Graph) -> f64 {
        let mut edges = Vec::new();
        for (here, ends) in graph.neighbours.iter().enumerate() {
            edges.extend(ends.iter().filter(|&&end| end < Some(here)).map(|&end| (here, end)));
        }
        let mut tree: Vec<usize> = (0..graph.is_loose.len()).collect();
        for &(a, b) in edges.iter().cycle().take(edges.len() * tree.len()) {
            if let Some(b) = b.filter(|&b| graph.is_loose[a] && graph.is_loose[b]) {
                [tree[a], tree[b]] = [tree[a].min(tree[b]); 2];
            }
        }
        let x = 1.0 / edges.iter().filter(|edge| edge.1.is_none()).count() as f64;
        let weight = |set: u32| {
            let (mut degrees, mut weight) = ([0; 16], 1.0);
            for (_, &(a, b)) in edges.iter().enumerate().filter(|(k, _)| set >> k & 1 == 1) {
                degrees[a] += 1;
                b.map_or_else(|| weight *= x, |b| degrees[b] += 1);
            }
            let is_allowed = |point: usize| match graph.is_loose[point] {
                true => tree[point] == point || degrees[point] % 2 == 0,
                false => [0, 2].contains(&degrees[point]),
            };
            if (0..tree.len()).all(is_allowed) { weight } else { 0.0 }
        };
        ((0..1 << edges.len()).map(weight).sum::<f64>() / x).log2()
    }

    #[test]
    fn weights_match_brute_force() {
        for (pieces, size) in [
            (2, "hexagon:2"),
            (3, "hexagon:2"),
            (6, "hexagon:3"),
            (3, "triangle:4"),
            (3, "triangle:6"),
            (3, "triangle:7"),
            (2, "rhombus:3x5"),
            (2, "rhombus:8x2"),
            (2, "rhombus:4x4"),
            (2, "aztec:3"),
            (4, "aztec:4"),
        ] {
            let cone = Cone::named(pieces, size);
            for period in [2, PERIOD] {
                let graph = Graph::new(cone.graph(), period);
                assert!((graph.bits() - brute_force(&graph)).abs() < 1e-9, "{pieces}, {size}");
            }
        }
    }
}
