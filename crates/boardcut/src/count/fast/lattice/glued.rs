//! The network of any cone, made from its graph.
//!
//! A hole is one vertex, however many edges it has, so that only one strand can cross it. Its gate
//! takes nothing in, and leaves one site from which each neighbour then takes its own edge. So every
//! edge must have a small vertex at one end, and one that has none is given a waypoint in its middle.

use std::collections::BTreeMap;

use super::network::{Heading, MAX_PORTS, Network, Port, Terminal, Vertex};
use super::weights::{self, is_clockwise};
use crate::count::cone::plane::{PlanePoint, cross};
use crate::count::cone::{APEX, Graph, Node, RIM};

/// A network, with what is needed to put its vertices in order and to choose its starts.
pub struct Glued {
    pub network: Network,
    /// Where each vertex but the apex lies.
    pub points: Vec<PlanePoint>,
    /// The edges from the rim, in sets that the board's symmetries make alike.
    alike: Vec<Vec<Entrance>>,
}

#[derive(Clone, Copy)]
pub struct Entrance {
    pub vertex: usize,
    pub middle: PlanePoint,
    start: Terminal,
}

/// Where an arc leaves a vertex of the network.
#[derive(Clone, Copy)]
struct Socket {
    vertex: usize,
    heading: Heading,
    /// Whether that vertex itself gives -i to a strand that comes in here.
    turns_entry: bool,
}

impl Glued {
    /// Each vertex lies in the sector that begins with the ray `seam`. As yet, no path starts.
    pub fn new(graph: &Graph, seam: PlanePoint) -> Self {
        let nodes = graph.nodes_in_sector(seam);
        let is_plain = Vec::from_iter(nodes.iter().map(|&node| is_plain(graph, node)));
        let darts =
            Vec::from_iter(nodes.iter().zip(&is_plain).map(|(&node, &it)| fan(graph, node, it)));
        let arcs =
            |darts: &Vec<usize>| darts.iter().filter_map(|&dart| graph.darts[dart].arc).collect();
        let weights = weights::of_arcs(graph, &Vec::from_iter(darts.iter().map(arcs)), &is_plain);

        let mut glued = Glued { network: Network::empty(), points: Vec::new(), alike: Vec::new() };
        let mut sockets = vec![None; graph.arcs.len()];
        for vertex in APEX + 1..graph.vertices {
            let (point, is_plain) = (graph.point(nodes[vertex]), is_plain[vertex]);
            let heading = |dart: usize| {
                Heading::default().plus(graph.plane.twelfths(graph.darts[dart].step()))
            };
            let bearing = if is_plain { bearing(graph, point) } else { Heading::default() };
            let here =
                glued.add(point, Vertex { bearing, is_hole: !is_plain, ..Vertex::default() });
            for (&dart, arc) in
                darts[vertex].iter().filter_map(|it| Some((it, graph.darts[*it].arc?)))
            {
                let turns_entry = is_plain && !is_clockwise(graph, dart);
                sockets[arc] = Some(Socket { vertex: here, heading: heading(dart), turns_entry });
            }
        }
        // Vertex by vertex, so that the ports of a hole are in clockwise order.
        let mut ports = vec![None; graph.arcs.len()];
        for arc in darts[APEX + 1..].iter().flat_map(arcs) {
            let ([tail, head], socket) =
                (graph.vertices_of(graph.arcs[arc]), sockets[arc].expect("it has one"));
            if tail != head && (head > APEX || !is_plain[tail]) {
                ports[arc] = Some(glued.add_port(socket));
            }
        }
        let mut entrances = BTreeMap::<usize, Vec<Entrance>>::new();
        for edge in (0..graph.arcs.len()).step_by(2) {
            let ends = graph.vertices_of(graph.arcs[edge]);
            let mut small =
                [edge, edge ^ 1].map(|arc| sockets[arc].filter(|_| is_plain[ends[arc & 1]]));
            if ends[0] == ends[1] {
                continue;
            } else if ends[0].max(ends[1]) == APEX {
                glued.network.direct_paths += 1;
                continue;
            }
            let middle = graph.plane.locate(seam, graph.darts[graph.arcs[edge]].middle());
            let waypoint =
                small.iter().all(Option::is_none).then(|| glued.add(middle, Vertex::default()));
            // Each link joins a small vertex to the tail of an arc, and takes that arc's weights.
            for arc in [edge, edge ^ 1] {
                let (tail, mut port) = (ends[arc & 1], ports[arc ^ 1]);
                let mut turns = [weights[arc], weights[arc ^ 1]];
                if let Some(vertex) = waypoint {
                    let socket = Socket {
                        vertex,
                        heading: Heading(6 * (arc & 1) as u8),
                        turns_entry: false,
                    };
                    (small[!arc & 1], turns[1]) = (Some(socket), 0);
                    port = (tail > APEX).then(|| glued.add_port(socket));
                }
                let Some(socket) = small[!arc & 1] else { continue };
                let enter = (turns[0] + u8::from(socket.turns_entry)) % 4;
                let leave = if is_plain[tail] { 0 } else { turns[1] };
                let terminal = |turns| Terminal { heading: socket.heading, turns, times: 1 };
                match (tail, port.zip(ports[arc])) {
                    (_, Some((own, far))) => glued.network.link(own, far, [enter, leave]),
                    (APEX, _) => glued.network.vertices[socket.vertex].ends.push(terminal(leave)),
                    _ => {
                        let images = graph
                            .body
                            .symmetries
                            .iter()
                            .map(|&it| graph.image(graph.arcs[arc], it));
                        let least = images.filter_map(|dart| graph.darts[dart].arc).min();
                        let entrance =
                            Entrance { vertex: socket.vertex, middle, start: terminal(enter) };
                        entrances.entry(least.unwrap_or(arc)).or_default().push(entrance);
                    }
                }
            }
        }
        glued.alike = entrances.into_values().collect();
        if glued.alike.is_empty() || glued.network.vertices.iter().all(|it| it.ends.is_empty()) {
            (glued.network.vertices, glued.points, glued.alike) = Default::default();
        }
        glued.network.vertices.push(Vertex::default());
        glued
    }

    fn add(&mut self, point: PlanePoint, vertex: Vertex) -> usize {
        self.points.push(point);
        self.network.vertices.push(vertex);
        self.points.len() - 1
    }

    fn add_port(&mut self, Socket { vertex, heading, .. }: Socket) -> (usize, usize) {
        let ports = &mut self.network.vertices[vertex].ports;
        ports.push(Port { heading, twin: (0, 0), enter: 0, leave: 0 });
        (vertex, ports.len() - 1)
    }

    /// The vertices at the edges from the rim, in sets that the board's symmetries make alike.
    pub fn entrances(&self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        self.alike.iter().map(|all| all.iter().map(|entrance| entrance.vertex))
    }

    /// As many paths start by an edge as by each of its images, so those of the least rank stand
    /// for all. The sweep should meet them first, so that the flag is soon gone.
    pub fn with_starts<K: Ord>(&self, rank: impl Fn(&Entrance) -> K) -> Network {
        let mut network = self.network.clone();
        for all in &self.alike {
            let least = all.iter().map(&rank).min();
            let firsts = Vec::from_iter(all.iter().filter(|it| Some(rank(it)) == least));
            for first in &firsts {
                let times = (all.len() / firsts.len()) as u8;
                network.vertices[first.vertex].starts.push(Terminal { times, ..first.start });
            }
        }
        network
    }
}

/// Whether it is a corner that one gate can take. A fork has room for two edges to one neighbour.
fn is_plain(graph: &Graph, node: usize) -> bool {
    let heads = || graph.around(node).iter().map(|&dart| graph.vertices_of(dart)[1]);
    let is_thrice = |head: usize| head > APEX && heads().filter(|&it| it == head).count() > 2;
    let Node { vertex, is_hole, .. } = graph.nodes[node];
    vertex > APEX && !is_hole && heads().len() <= MAX_PORTS && !heads().any(is_thrice)
}

/// One dart for each arc that leaves a node's vertex, clockwise from its gap.
fn fan(graph: &Graph, node: usize, is_plain: bool) -> Vec<usize> {
    let mut darts = graph.around(node).to_vec();
    let is_gap = |place: &usize| {
        let before = darts[(place + darts.len() - 1) % darts.len()];
        is_clockwise(graph, darts[*place]) && !is_clockwise(graph, before)
    };
    let gap = (0..darts.len()).find(is_gap).filter(|_| is_plain);
    darts.rotate_left(gap.unwrap_or(0));
    let vertex = graph.nodes[node].vertex;
    if vertex == RIM || (vertex == APEX && graph.central_side().is_none()) {
        darts.truncate(darts.len() / graph.plane.pieces);
    }
    darts
}

/// The first heading clockwise of the ray from the centre, or along it.
fn bearing(graph: &Graph, point: PlanePoint) -> Heading {
    let plane = graph.plane;
    let is_past = |line: PlanePoint| (cross(point, line), plane.dot(point, line)) > (0, 0);
    let mut pairs = plane.directions().cycle().skip(1).zip(plane.directions());
    let first = pairs.find(|&(line, before)| is_past(line) && !is_past(before));
    Heading::default().plus(plane.twelfths(first.expect("only the centre has no direction").0))
}
