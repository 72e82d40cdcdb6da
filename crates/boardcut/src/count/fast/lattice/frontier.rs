//! Turns a walk over the network into gates, by tracking which site holds each cut edge.

use std::collections::BTreeMap;

use boardcut_kernel::sites::{Kind, Site};
use rustc_hash::FxHashMap;

use super::fork::{Branch, Bundle, Fork};
use super::gate::Gate;
use super::network::{HalfEdge, Network};
use super::rule::{ARRIVED, Input, Output, Rule};

/// A site, with the visited vertex whose edges it holds, and their ports there.
#[derive(Clone, Copy)]
struct Holder {
    site: Site,
    vertex: usize,
    bundle: Bundle,
}

#[derive(Clone)]
pub struct Frontier<'a> {
    network: &'a Network,
    /// By the visited end of the edge.
    holders: FxHashMap<HalfEdge, Holder>,
    /// Every site so far but the flags.
    made: Vec<Holder>,
    /// Whether the path waits to start, and whether it has arrived.
    flag: Option<Site>,
    goal: Option<Site>,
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
            goal: None,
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

    fn hold(&mut self, vertex: usize, bundle: Bundle) -> Site {
        let site = self.new_site(if bundle.len() == 1 { Kind::Edge } else { Kind::Point });
        let holder = Holder { site, vertex, bundle };
        self.holders.extend(bundle.ports().map(|port| ((vertex, port), holder)));
        self.made.push(holder);
        site
    }

    pub fn visit_all(&mut self, vertices: &[usize]) -> Vec<Gate> {
        vertices.iter().map(|&vertex| self.visit(vertex)).collect()
    }

    pub fn visit(&mut self, here: usize) -> Gate {
        let vertex = &self.network.vertices[here];
        let is_apex = here == self.network.apex();
        if let Some(goal) = self.goal.take_if(|_| is_apex) {
            return Gate {
                inputs: vec![goal],
                outputs: Vec::new(),
                rule: Rule::hold(Kind::Flag, ARRIVED),
            };
        }
        let twins: Vec<HalfEdge> = vertex.ports.iter().map(|port| port.twin).collect();
        let later = (0..twins.len()).filter(|&port| !self.holders.contains_key(&twins[port]));
        let bundles =
            Bundle::divide(later, vertex, if is_apex { 1 } else { self.network.widest_fork });
        let mut gate = self.consume(&twins);
        (gate.rule.turns, gate.rule.degree) =
            (vertex.turns(), if vertex.is_hole { 0 } else { vertex.degree() as u8 });
        gate.outputs.extend(bundles.iter().map(|&bundle| self.hold(here, bundle)));
        gate.rule.output =
            if is_apex { Output::End(bundles.len()) } else { Output::Sites(bundles) };

        if !vertex.ends.is_empty() {
            gate.rule.ends = vertex.degree() - vertex.ends.len()..vertex.degree();
            gate.rule.inputs.extend(self.goal.map(|_| Input::Goal));
            let goal = self.new_site(Kind::Flag);
            gate.inputs.extend(self.goal.replace(goal));
            gate.outputs.push(goal);
        }
        if !vertex.starts.is_empty() {
            gate.rule.starts =
                (twins.len()..).zip(vertex.starts.iter().map(|start| start.times)).collect();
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
    fn consume(&mut self, ends: &[HalfEdge]) -> Gate {
        let rule = Rule::weightless(Vec::new(), Output::Sites(Vec::new()));
        let mut gate = Gate { inputs: Vec::new(), outputs: Vec::new(), rule };
        for (port, end) in ends.iter().enumerate() {
            let Some(holder) = self.holders.remove(end) else { continue };
            let input = match holder.site.kind {
                Kind::Edge => Input::Edge(port),
                _ => Input::PlanePoint(self.fork(holder, ends, &mut gate.outputs)),
            };
            gate.inputs.push(holder.site);
            gate.rule.inputs.push(input);
        }
        gate
    }

    /// Takes `ends` from a point, and gives new sites to the edges that stay.
    fn fork(&mut self, holder: Holder, ends: &[HalfEdge], staying: &mut Vec<Site>) -> Fork {
        let (vertex, mut parts) = (&self.network.vertices[holder.vertex], Vec::new());
        let taker = |port| ends.iter().position(|&end| end == (holder.vertex, port));
        for port in holder.bundle.ports() {
            self.holders.remove(&(holder.vertex, port));
            parts.extend(
                taker(port).map(|far| (Branch::Taken(far as u8), Bundle::one(vertex, port))),
            );
        }
        let rest = holder.bundle.ports().filter(|&port| taker(port).is_none());
        for bundle in Bundle::divide(rest, vertex, self.network.widest_fork) {
            parts.push((if bundle.len() == 1 { Branch::Edge } else { Branch::PlanePoint }, bundle));
        }
        parts.sort_by_key(|(_, bundle)| bundle.first());
        // The gate writes the states of the new sites in the order of the branches.
        let kept = parts.iter().filter(|(branch, _)| !matches!(branch, Branch::Taken(_)));
        staying.extend(kept.map(|&(_, bundle)| self.hold(holder.vertex, bundle)));
        Fork::new(vertex, holder.bundle, &parts)
    }

    /// The pairs of sites so far that the sheet's mirror swaps. It must be a symmetry of the board.
    pub fn mirrored_sites(&self) -> Vec<[Site; 2]> {
        let footprint = |holder: &Holder, mirror: bool| {
            let vertex = &self.network.vertices[holder.vertex];
            let headings = holder.bundle.ports().map(|port| match vertex.ports[port].heading {
                heading if mirror => self.network.mirror.minus(heading),
                heading => heading,
            });
            let place = if mirror { (vertex.y, vertex.x) } else { (vertex.x, vertex.y) };
            (place, headings.fold(0u16, |set, heading| set | 1 << heading.0))
        };
        // The ports of the apex have no headings.
        let made = || self.made.iter().filter(|holder| holder.vertex != self.network.apex());
        let site_at: BTreeMap<_, Site> = made().map(|it| (footprint(it, false), it.site)).collect();
        let pair = |holder: &Holder| Some([holder.site, *site_at.get(&footprint(holder, true))?]);
        made().filter_map(pair).filter(|[site, image]| site < image).collect()
    }

    /// The edges that both frontiers hold as sites of their own, this one's oldest first.
    pub fn shared_edges(&self, other: &Frontier) -> Vec<[Site; 2]> {
        let pair = |(&end, holder): (&HalfEdge, &Holder)| {
            let pair = [holder.site, other.holders.get(&self.twin(end))?.site];
            pair.iter().all(|site| site.kind == Kind::Edge).then_some(pair)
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
        self.holders.retain(|_, holder| !shared.contains(&holder.site));
        let edges = self.holders.keys().map(|&end| [end, self.twin(end)]);
        let mut edges: Vec<_> =
            edges.filter(|[a, b]| a < b && self.holders.contains_key(b)).collect();
        edges.sort();
        let gates = edges.iter().map(|ends| self.consume(ends)).collect();
        (self, gates)
    }
}
