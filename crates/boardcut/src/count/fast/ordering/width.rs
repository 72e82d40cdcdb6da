//! The states of a frontier, from the set of vertices that have been visited.
//!
//! Each run of neighbouring edges that a visited vertex has to come is one site: of 3 states if it
//! is one edge, and else of 4. A hole counts as visited once a neighbour is.

use crate::count::fast::lattice::network::{Network, Vertex};

pub struct Widths {
    /// The neighbours of each vertex, clockwise. An edge to the rim or the apex has none.
    pub around: Vec<Vec<Option<usize>>>,
    pub is_hole: Vec<bool>,
    /// The vertices at which a path may start, and those at which it may end. The frontier has a
    /// flag for each set while only some of it is visited.
    pub flagged: [Vec<usize>; 2],
}

impl Widths {
    pub fn new(network: &Network) -> Self {
        let vertices = &network.vertices[..network.apex()];
        let around = |vertex: &Vertex| {
            let ports = vertex.ports.iter().map(|port| (port.heading, Some(port.twin.0)));
            let terminals = vertex.starts.iter().chain(&vertex.ends).map(|it| (it.heading, None));
            let mut all = Vec::from_iter(ports.chain(terminals));
            if !vertex.is_hole {
                all.sort_unstable();
            }
            all.into_iter().map(|(_, near)| near).collect()
        };
        let those = |has: fn(&Vertex) -> bool| {
            (0..vertices.len()).filter(|&it| has(&vertices[it])).collect()
        };
        Widths {
            around: vertices.iter().map(around).collect(),
            is_hole: vertices.iter().map(|vertex| vertex.is_hole).collect(),
            flagged: [those(|it| !it.starts.is_empty()), those(|it| !it.ends.is_empty())],
        }
    }

    /// The states of the sites that one vertex holds.
    pub fn held_by(&self, vertex: usize, is_visited: impl Fn(usize) -> bool) -> f64 {
        let (around, is_hole) = (&self.around[vertex], self.is_hole[vertex]);
        let is_open =
            |near: &Option<usize>| near.is_some_and(|it| !self.is_hole[it] && !is_visited(it));
        if !is_hole && !is_visited(vertex) {
            return 1.0;
        }
        let Some(closed) = around.iter().position(|near| !is_open(near)) else {
            return if is_hole { 1.0 } else { 4.0 };
        };
        let (mut states, mut run) = (1.0, 0);
        for near in around[closed + 1..].iter().chain(&around[..=closed]) {
            match is_open(near) {
                true => run += 1,
                false => states *= [1.0, 3.0, 4.0][std::mem::take(&mut run).min(2)],
            }
        }
        states
    }

    /// A vertex and its neighbours, each once.
    pub fn near(&self, vertex: usize) -> impl Iterator<Item = usize> + Clone {
        let around = &self.around[vertex];
        let is_first =
            move |&(place, near): &(usize, &Option<usize>)| !around[..place].contains(near);
        [vertex]
            .into_iter()
            .chain(around.iter().enumerate().filter(is_first).filter_map(|it| *it.1))
    }

    /// The states after each vertex of an order, without the flags.
    pub fn along(&self, order: &[usize]) -> impl Iterator<Item = f64> {
        let (mut is_visited, mut held) =
            (vec![false; self.around.len()], vec![1.0; self.around.len()]);
        order.iter().scan(1.0, move |states, &vertex| {
            is_visited[vertex] = true;
            for near in self.near(vertex) {
                let now = self.held_by(near, |it| is_visited[it]);
                *states = *states * now / std::mem::replace(&mut held[near], now);
            }
            Some(*states)
        })
    }
}
