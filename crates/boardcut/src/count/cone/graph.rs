//! The sides between a board's cells as a graph, and that graph glued to itself by the turn.
//!
//! | On the board | On the cone | Is |
//! |---|---|---|
//! | Dart | Arc | A side between two cells, in one direction. An edge is an arc and its reverse. |
//! | Node | Vertex | Where sides meet: a corner, a whole hole, or the outside |
//!
//! The turn keeps two places. One is the outside, which becomes the rim. The other becomes the apex:
//! the corner or the hole at the centre, or both ends of the side through it.

use std::ops::Range;
use std::sync::Arc as Shared;

use rustc_hash::FxHashMap;

use super::body::Body;
use super::plane::{Plane, PlanePoint, midpoint, minus};
use crate::grid::{Squares, Turn};

pub const RIM: usize = 0;
pub const APEX: usize = 1;

#[derive(Clone, Copy, Debug)]
pub struct Dart {
    pub ends: [PlanePoint; 2],
    pub reverse: usize,
    /// The node that it leaves.
    pub tail: usize,
    /// The place, in the picture, of the cell on its right.
    pub cell: usize,
    /// The side through the centre has none. An arc's reverse differs from it in the lowest bit.
    pub arc: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub vertex: usize,
    /// Whether it is more than one corner.
    pub is_hole: bool,
    darts: Range<usize>,
}

#[derive(Debug)]
pub struct Graph {
    pub body: Shared<Body>,
    pub plane: Plane,
    /// Cell by cell, in reading order.
    pub darts: Vec<Dart>,
    pub nodes: Vec<Node>,
    /// A dart of each arc.
    pub arcs: Vec<usize>,
    pub vertices: usize,
    /// If the board is in several parts, no cut is needed or none will do. These are then its
    /// parts, if they are an answer, and there are no darts.
    pub fallen_apart: Option<Squares<u32>>,
    /// The darts of each node, clockwise.
    around: Vec<usize>,
    by_middle: FxHashMap<PlanePoint, usize>,
}

impl Dart {
    pub fn middle(&self) -> PlanePoint {
        midpoint(self.ends)
    }

    pub fn step(&self) -> PlanePoint {
        minus(self.ends[1], self.ends[0])
    }
}

impl Graph {
    /// The body must have the turn, and no cell at its centre.
    pub fn new(body: Shared<Body>, pieces: usize) -> Self {
        let plane = Plane { grid: body.cells.grid, pieces };
        let (darts, nodes, arcs, around, by_middle) = Default::default();
        let mut graph = Graph {
            body,
            plane,
            darts,
            nodes,
            arcs,
            vertices: 2,
            fallen_apart: None,
            around,
            by_middle,
        };
        let (parts, count) = graph.body.cells.parts(|_, _| true);
        if count == 1 {
            let (before, outer) = graph.find_darts();
            graph.find_nodes(&before);
            graph.glue(graph.darts[outer].tail);
        } else if parts.iter().next().map_or(!plane.grid.is_sixfold(), |(first, _)| {
            count == pieces
                && graph.body.copies(first, plane).skip(1).all(|it| parts.get(it) != Some(0))
        }) {
            graph.fallen_apart = Some(parts);
        }
        graph
    }

    /// Gives the dart before each in its cell, with whether a stretch of outline lies between
    /// them; and a dart that leaves the outside.
    fn find_darts(&mut self) -> (Vec<(usize, bool)>, usize) {
        let (body, mut before, mut outer) = (&*self.body, Vec::new(), None);
        for (cell, ()) in body.cells.iter() {
            let (first, mut is_apart) = (self.darts.len(), false);
            // Nothing lies above the first cell, or to its left.
            let outermost =
                body.cells.grid.neighbours(cell).min_by_key(|it| (it.0 as isize, it.1 as isize));
            for (near, corners) in body.cells.grid.sides(cell) {
                let place = self.darts.len();
                if body.cells.get(near).is_none() {
                    is_apart = true;
                    outer = outer.or((Some(near) == outermost).then_some(place));
                    continue;
                }
                let ends = corners.map(|corner| body.point(corner));
                let reverse = *self.by_middle.entry(midpoint(ends)).or_insert(place);
                let cell = cell.0 * body.cells.columns + cell.1;
                self.darts.push(Dart { ends, reverse, tail: 0, cell, arc: None });
                self.darts[reverse].reverse = place;
                before.push((place.wrapping_sub(1), std::mem::take(&mut is_apart)));
            }
            before[first] = (self.darts.len() - 1, before[first].1 || is_apart);
            outer = outer.map(|place| if first == 0 { place % self.darts.len() } else { place });
        }
        (before, outer.expect("the first cell lies on the outline"))
    }

    /// From a dart, the next that leaves the same node clockwise is the reverse of the one before
    /// it in its cell. That passes over any outline, and so makes one node of a whole hole.
    fn find_nodes(&mut self, before: &[(usize, bool)]) {
        let mut is_met = vec![false; self.darts.len()];
        for first in 0..self.darts.len() {
            let (start, mut dart, mut is_hole) = (self.around.len(), first, false);
            while !std::mem::replace(&mut is_met[dart], true) {
                self.darts[dart].tail = self.nodes.len();
                self.around.push(dart);
                is_hole |= before[dart].1;
                dart = self.darts[before[dart].0].reverse;
            }
            let darts = start..self.around.len();
            self.nodes.extend((!darts.is_empty()).then_some(Node {
                vertex: usize::MAX,
                is_hole,
                darts,
            }));
        }
    }

    fn glue(&mut self, outside: usize) {
        let plane = self.plane;
        let next = Vec::from_iter(
            self.darts.iter().map(|dart| self.dart(dart.ends.map(|it| plane.next(it)))),
        );
        let next = |dart: usize| next[dart].expect("the turn keeps the board");
        let copies =
            |dart| std::iter::successors(Some(dart), |&it| Some(next(it))).take(plane.pieces);
        let central = self.central_side();
        for node in 0..self.nodes.len() {
            if self.nodes[node].vertex != usize::MAX {
                continue;
            }
            let dart = self.around(node)[0];
            let is_central =
                central.is_some_and(|it| [self.darts[it].tail, self.head(it)].contains(&node));
            let vertex = match () {
                () if node == outside => RIM,
                () if is_central || self.darts[next(dart)].tail == node => APEX,
                () => self.vertices,
            };
            self.vertices = self.vertices.max(vertex + 1);
            copies(dart).for_each(|copy| self.nodes[self.darts[copy].tail].vertex = vertex);
        }
        for dart in 0..self.darts.len() {
            let Dart { arc, reverse, .. } = self.darts[dart];
            if arc.is_none() && next(dart) != reverse {
                for dart in [dart, reverse] {
                    copies(dart).for_each(|copy| self.darts[copy].arc = Some(self.arcs.len()));
                    self.arcs.push(dart);
                }
            }
        }
    }

    /// A dart of the side through the centre, if there is one.
    pub fn central_side(&self) -> Option<usize> {
        self.by_middle.get(&(0, 0)).copied()
    }

    /// The dart from one point to the other.
    pub fn dart(&self, ends: [PlanePoint; 2]) -> Option<usize> {
        let dart = *self.by_middle.get(&midpoint(ends))?;
        Some(if self.darts[dart].ends == ends { dart } else { self.darts[dart].reverse })
    }

    /// The image of a dart under one of the body's symmetries.
    pub fn image(&self, dart: usize, symmetry: Turn) -> usize {
        self.dart(self.darts[dart].ends.map(|it| symmetry.apply(it))).expect("it keeps the board")
    }

    /// The node that a dart reaches.
    pub fn head(&self, dart: usize) -> usize {
        self.darts[self.darts[dart].reverse].tail
    }

    /// The vertices that a dart leaves and reaches.
    pub fn vertices_of(&self, dart: usize) -> [usize; 2] {
        [self.darts[dart].tail, self.head(dart)].map(|node| self.nodes[node].vertex)
    }

    /// The darts that leave a node, clockwise.
    pub fn around(&self, node: usize) -> &[usize] {
        &self.around[self.nodes[node].darts.clone()]
    }

    /// A point of a node: its corner, or one on the outline of its hole.
    pub fn point(&self, node: usize) -> PlanePoint {
        self.darts[self.around(node)[0]].ends[0]
    }

    /// A node of each vertex. That of a corner lies in the sector that begins with the ray `first`.
    pub fn nodes_in_sector(&self, first: PlanePoint) -> Vec<usize> {
        let mut nodes = vec![usize::MAX; self.vertices];
        for (place, node) in self.nodes.iter().enumerate() {
            if nodes[node.vertex] == usize::MAX || self.plane.in_sector(first, self.point(place)) {
                nodes[node.vertex] = place;
            }
        }
        nodes
    }

    /// Whether a cut has any edge to take. If not, there is at most one dissection.
    pub fn has_room(&self) -> bool {
        self.nodes.iter().any(|node| node.vertex == APEX)
    }

    /// The darts with which a cut may leave the centre, each copy among them.
    pub fn first_darts(&self) -> Vec<usize> {
        match (self.central_side(), self.nodes.iter().position(|node| node.vertex == APEX)) {
            (Some(dart), _) => vec![dart, self.darts[dart].reverse],
            (None, apex) => apex.map(|node| self.around(node).to_vec()).unwrap_or_default(),
        }
    }

    /// The darts by which a mirror that keeps this first one also keeps a cut: they follow its line,
    /// across any holes, until that reaches the rim or runs into a cell.
    pub fn along_mirror(&self, first: usize, mirror: Turn) -> Vec<usize> {
        let onward = |&dart: &usize| {
            let is_onward = |&next: &usize| {
                next != self.darts[dart].reverse && self.image(next, mirror) == next
            };
            let mut darts = self.around(self.head(dart)).iter().copied();
            darts.find(is_onward).filter(|_| self.vertices_of(dart)[1] != RIM)
        };
        std::iter::successors(Some(first), onward).collect()
    }
}
