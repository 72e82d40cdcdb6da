//! The steps that a cut may take on one cone, in the order by which cuts are sorted.

use std::collections::VecDeque;

use super::pieces::Crossings;
use crate::count::cone::plane::EAST;
use crate::count::cone::{Cone, Graph, RIM};

/// A cut, as the darts from the centre to the rim.
pub type Path = Vec<usize>;

pub struct Field {
    pub cone: Cone,
    pub crossings: Crossings,
    /// The darts that leave each node, in order.
    steps: Vec<Vec<usize>>,
    /// The neighbours of each vertex. Those nearest to the rim come last.
    neighbours: Vec<Vec<usize>>,
    /// The node and the vertex that each dart reaches.
    heads: Vec<(usize, usize)>,
}

/// The place of a step's direction: to the left, down, up, to the right; and of two ways down or
/// up, the one more to the left first.
pub fn direction(graph: &Graph, dart: usize) -> usize {
    match graph.plane.twelfths(graph.darts[dart].step()) {
        0 => 11,
        down @ 1..=6 => 6 - down,
        up => up - 1,
    }
}

/// Sorts the darts that leave one node. A hole is left by its rightmost corner first, the highest
/// of those if there are several.
pub fn rank(graph: &Graph, dart: usize) -> (i64, i32, usize) {
    let start = graph.darts[dart].ends[0];
    (-graph.plane.dot(EAST, start), start.0, direction(graph, dart))
}

impl Field {
    pub fn new(cone: Cone) -> Self {
        let graph = cone.graph();
        let heads = (0..graph.darts.len()).map(|it| (graph.head(it), graph.vertices_of(it)[1]));
        let mut steps = Vec::from_iter((0..graph.nodes.len()).map(|it| graph.around(it).to_vec()));
        steps.iter_mut().for_each(|darts| darts.sort_by_cached_key(|&dart| rank(graph, dart)));
        Field {
            steps,
            neighbours: neighbours(graph),
            heads: heads.collect(),
            crossings: Crossings::new(graph),
            cone,
        }
    }

    /// The darts that may follow this one.
    pub fn after(&self, dart: usize) -> &[usize] {
        &self.steps[self.heads[dart].0]
    }

    pub fn vertex_reached(&self, dart: usize) -> usize {
        self.heads[dart].1
    }

    pub fn neighbours(&self, vertex: usize) -> &[usize] {
        &self.neighbours[vertex]
    }

    pub fn is_complete(&self, path: &[usize]) -> bool {
        path.last().is_none_or(|&dart| self.vertex_reached(dart) == RIM)
    }
}

fn neighbours(graph: &Graph) -> Vec<Vec<usize>> {
    let mut all = vec![Vec::new(); graph.vertices];
    for [from, to] in graph.arcs.iter().map(|&dart| graph.vertices_of(dart)) {
        all[from].push(to);
    }
    let (mut depth, mut pending) = (vec![usize::MAX; graph.vertices], VecDeque::from([RIM]));
    depth[RIM] = 0;
    while let Some(vertex) = pending.pop_front() {
        for &near in &all[vertex] {
            if depth[near] == usize::MAX {
                depth[near] = depth[vertex] + 1;
                pending.push_back(near);
            }
        }
    }
    all.iter_mut().for_each(|near| near.sort_unstable_by_key(|&it| usize::MAX - depth[it]));
    all
}
