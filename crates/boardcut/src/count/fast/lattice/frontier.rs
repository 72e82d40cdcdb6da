//! Turns a walk over the network into gates, by tracking which site holds each cut edge.

use std::collections::BTreeMap;

use boardcut_kernel::sites::{Kind, Site};
use rustc_hash::FxHashMap;

use super::gate::Gate;
use super::network::{HalfEdge, Heading, Network, turns};
use super::rule::{Fork, Input, MAX_PORTS, Output, Rule};

/// The site that holds an edge whose near end has been visited.
#[derive(Clone, Copy)]
enum Holder {
    Edge(Site),
    Point(Site, Fork, [HalfEdge; 2]),
}

#[derive(Clone)]
pub struct Frontier<'a> {
    network: &'a Network,
    /// By the visited end of the edge.
    holders: FxHashMap<HalfEdge, Holder>,
    /// Every site so far but the flags, with the edges that it holds.
    made: Vec<(Site, [HalfEdge; 2])>,
    flag: Option<Site>,
    starts_left: usize,
    next_id: u32,
}

impl<'a> Frontier<'a> {
    /// An empty frontier. The frontiers of different sheets never share a site.
    pub fn new(network: &'a Network, sheet: usize) -> Self {
        let on_sheet = network.vertices.iter().filter(|vertex| vertex.sheet == sheet);
        let starts_left = on_sheet.filter(|vertex| !vertex.starts.is_empty()).count();
        let next_id = (sheet as u32) << 24;
        Frontier {
            network,
            holders: FxHashMap::default(),
            made: Vec::new(),
            flag: None,
            starts_left,
            next_id,
        }
    }

    fn twin(&self, (vertex, port): HalfEdge) -> HalfEdge {
        self.network.vertices[vertex].ports[port].twin
    }

    fn new_site(&mut self, kind: Kind) -> Site {
        self.next_id += 1;
        Site { id: self.next_id, kind }
    }

    fn new_edge(&mut self, end: HalfEdge) -> Site {
        let site = self.new_site(Kind::Edge);
        self.holders.insert(end, Holder::Edge(site));
        self.made.push((site, [end; 2]));
        site
    }

    pub fn visit_all(&mut self, vertices: &[usize]) -> Vec<Gate> {
        vertices.iter().map(|&vertex| self.visit(vertex)).collect()
    }

    pub fn visit(&mut self, here: usize) -> Gate {
        let vertex = &self.network.vertices[here];
        let ports = vertex.ports.iter().map(|port| (port.heading, port.enter, port.leave));
        let ports: Vec<_> =
            ports.chain(vertex.starts.iter().map(|start| (start.0, 0, 0))).collect();
        let mut table = [[0; MAX_PORTS]; MAX_PORTS];
        for (row, &(from, enter, _)) in table.iter_mut().zip(&ports) {
            for (entry, &(to, _, leave)) in row.iter_mut().zip(&ports) {
                *entry = (enter + turns(from, to) + leave) % 4;
            }
        }
        let twins: Vec<HalfEdge> = vertex.ports.iter().map(|port| port.twin).collect();
        let later: Vec<usize> =
            (0..twins.len()).filter(|&p| !self.holders.contains_key(&twins[p])).collect();
        let mut gate = self.consume(&twins, table);

        if here == self.network.apex() {
            gate.rule.output = Output::End;
        } else if let Some(fork) = fork(&table, ports.len(), &later) {
            let site = self.new_site(Kind::Point);
            let ends = [(here, later[0]), (here, later[1])];
            self.holders.extend(ends.map(|end| (end, Holder::Point(site, fork, ends))));
            self.made.push((site, ends));
            gate.outputs.push(site);
            gate.rule.output = Output::Point(later[0]);
        } else {
            gate.outputs.extend(later.iter().map(|&port| self.new_edge((here, port))));
            gate.rule.output = Output::Edges(later);
        }

        if !vertex.starts.is_empty() {
            gate.rule.starts =
                (twins.len()..).zip(vertex.starts.iter().map(|start| start.1)).collect();
            if let Some(flag) = self.flag {
                gate.inputs.push(flag);
                gate.rule.inputs.push(Input::Flag);
            }
            self.starts_left -= 1;
            gate.rule.keeps_flag = self.starts_left > 0;
            self.flag = gate.rule.keeps_flag.then(|| self.new_site(Kind::Flag));
            gate.outputs.extend(self.flag);
        }
        gate
    }

    /// Starts a gate that takes in those of `ends` that are on the frontier; each is a port.
    fn consume(&mut self, ends: &[HalfEdge], turns: [[u8; MAX_PORTS]; MAX_PORTS]) -> Gate {
        let output = Output::Edges(Vec::new());
        let rule =
            Rule { inputs: Vec::new(), output, turns, starts: Vec::new(), keeps_flag: false };
        let mut gate = Gate { inputs: Vec::new(), outputs: Vec::new(), rule };
        for (port, end) in ends.iter().enumerate() {
            let (site, input) = match self.holders.remove(end) {
                None => continue,
                Some(Holder::Edge(site)) => (site, Input::Edge(port)),
                Some(Holder::Point(site, fork, held)) => {
                    let ports = held.map(|held| ends.iter().position(|&end| end == held));
                    for (held, port) in held.into_iter().zip(ports) {
                        self.holders.remove(&held);
                        if port.is_none() {
                            gate.outputs.push(self.new_edge(held));
                        }
                    }
                    (site, Input::Point(fork, ports))
                }
            };
            gate.inputs.push(site);
            gate.rule.inputs.push(input);
        }
        gate
    }

    /// The pairs of sites so far that the diagonal mirror swaps. The board must be a square.
    pub fn mirrored_sites(&self) -> Vec<[Site; 2]> {
        let footprint = |ends: [HalfEdge; 2], mirror: bool| {
            let mut places = ends.map(|(vertex, port)| {
                let vertex = &self.network.vertices[vertex];
                let heading = vertex.ports[port].heading;
                if mirror {
                    (vertex.y, vertex.x, heading.mirrored())
                } else {
                    (vertex.x, vertex.y, heading)
                }
            });
            places.sort();
            places
        };
        let site_at: BTreeMap<[(i32, i32, Heading); 2], Site> =
            self.made.iter().map(|&(site, ends)| (footprint(ends, false), site)).collect();
        let pair = |&(site, ends): &(Site, _)| Some([site, *site_at.get(&footprint(ends, true))?]);
        self.made.iter().filter_map(pair).filter(|[site, image]| site < image).collect()
    }

    /// The edges that both frontiers hold as sites of their own, this one's oldest first.
    pub fn shared_edges(&self, other: &Frontier) -> Vec<[Site; 2]> {
        let pair = |(&end, holder): (&HalfEdge, &Holder)| match (
            holder,
            other.holders.get(&self.twin(end))?,
        ) {
            (&Holder::Edge(here), &Holder::Edge(there)) => Some([here, there]),
            _ => None,
        };
        let mut pairs: Vec<_> = self.holders.iter().filter_map(pair).collect();
        pairs.sort();
        pairs
    }

    /// Unites the frontiers of two sheets, less their shared edges. The gates join the other
    /// edges that have both ends visited.
    pub fn unite(mut self, other: Frontier) -> (Self, Vec<Gate>) {
        let shared = self.shared_edges(&other).concat();
        self.holders.extend(other.holders);
        self.holders
            .retain(|_, holder| !matches!(holder, Holder::Edge(site) if shared.contains(site)));
        let edges = self.holders.keys().map(|&end| [end, self.twin(end)]);
        let mut edges: Vec<_> =
            edges.filter(|[a, b]| a < b && self.holders.contains_key(b)).collect();
        edges.sort();
        let gates = edges.iter().map(|ends| self.consume(ends, Default::default())).collect();
        (self, gates)
    }
}

/// Two later edges can share a site if the choice between them weighs the same whichever earlier
/// edge the strand uses. In a sweep with a connected frontier, it does.
fn fork(turns: &[[u8; MAX_PORTS]; MAX_PORTS], ports: usize, later: &[usize]) -> Option<Fork> {
    let &[first, second] = later else { return None };
    let mut extras = (0..ports).filter(|port| !later.contains(port)).map(|earlier| {
        let leaving = 4 + turns[earlier][second] - turns[earlier][first];
        let entering = 4 + turns[second][earlier] - turns[first][earlier];
        [leaving % 4, entering % 4]
    });
    let extra = extras.next().unwrap_or_default();
    let through = [turns[second][first], turns[first][second]];
    extras.all(|other| other == extra).then_some(Fork { through, second: extra })
}
