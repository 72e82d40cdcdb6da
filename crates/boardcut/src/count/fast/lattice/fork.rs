//! Which of a visited vertex's edges can share a site, and what the choice between them weighs.
//!
//! However many edges a point has to come, the path uses none of them, or one with an arrow, or two.
//! So one site of four states holds them all, provided that the choice between them weighs the same
//! whichever other edge the strand uses. It does if they lie side by side.

use super::network::{MAX_PORTS, Turns, Vertex};

/// Some ports of one vertex.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Bundle {
    Bits(u8),
    /// So many of `all` the ports of a hole, clockwise.
    Run {
        first: u32,
        length: u32,
        all: u32,
    },
}

impl Bundle {
    pub fn one(vertex: &Vertex, port: usize) -> Self {
        match vertex.is_hole {
            true => Bundle::Run { first: port as u32, length: 1, all: vertex.degree() as u32 },
            false => Bundle::Bits(1 << port),
        }
    }

    pub fn ports(self) -> impl Iterator<Item = usize> + Clone {
        let (bits, first, length, all) = match self {
            Bundle::Bits(bits) => (bits, 0, 0, 1),
            Bundle::Run { first, length, all } => (0, first, length, all),
        };
        let run = (first..first + length).map(move |port| (port % all) as usize);
        (0..MAX_PORTS).filter(move |port| bits >> port & 1 == 1).chain(run)
    }

    /// The arrows of its site carry the turns of this port.
    pub fn first(self) -> usize {
        match self {
            Bundle::Bits(bits) => bits.trailing_zeros() as usize,
            Bundle::Run { first, .. } => first as usize,
        }
    }

    pub fn len(self) -> usize {
        match self {
            Bundle::Bits(bits) => bits.count_ones() as usize,
            Bundle::Run { length, .. } => length as usize,
        }
    }

    fn contains(self, port: usize) -> bool {
        match self {
            Bundle::Bits(bits) => bits >> port & 1 == 1,
            Bundle::Run { first, length, all } => (port as u32 + all - first) % all < length,
        }
    }

    /// The turns of a port beyond the first's, for a strand that leaves by it and that enters:
    /// once for each port outside.
    fn extras(self, port: usize, vertex: &Vertex) -> impl Iterator<Item = [u8; 2]> {
        let first = self.first();
        (0..vertex.degree()).filter(move |&other| !self.contains(other)).map(move |other| {
            let leaving = 4 + vertex.turn(other, port) - vertex.turn(other, first);
            let entering = 4 + vertex.turn(port, other) - vertex.turn(first, other);
            [leaving % 4, entering % 4]
        })
    }

    /// Both in one, if they can share a site.
    fn union(self, other: Bundle, vertex: &Vertex) -> Option<Self> {
        let can_share = |union: &Bundle| {
            union.ports().skip(1).all(|port| {
                let mut extras = union.extras(port, vertex);
                let extra = extras.next();
                extras.all(|other| Some(other) == extra)
            })
        };
        match (self, other) {
            (Bundle::Bits(a), Bundle::Bits(b)) => Some(Bundle::Bits(a | b)).filter(can_share),
            (Bundle::Run { first, length, all }, _) => {
                let follows = other.first() == ((first + length) % all) as usize;
                follows.then_some(Bundle::Run { first, length: length + other.len() as u32, all })
            }
            _ => None,
        }
    }

    /// Divides some ports among as few sites as can hold them. Those of a hole come clockwise.
    pub fn divide(
        ports: impl Iterator<Item = usize>,
        vertex: &Vertex,
        widest: usize,
    ) -> Vec<Bundle> {
        let mut bundles = Vec::from_iter(ports.map(|port| Bundle::one(vertex, port)));
        if vertex.is_hole {
            bundles
                .dedup_by(|next, run| run.union(*next, vertex).map(|union| *run = union).is_some());
            if let [first, .., last] = bundles[..]
                && let Some(union) = last.union(first, vertex)
            {
                bundles.pop();
                bundles[0] = union;
            }
            return bundles;
        } else if bundles.len() > widest {
            return bundles;
        }
        loop {
            let mut pairs = (0..bundles.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
            let union =
                pairs.find_map(|(a, b)| Some((a, b, bundles[a].union(bundles[b], vertex)?)));
            let Some((a, b, union)) = union else { return bundles };
            bundles[a] = union;
            bundles.remove(b);
        }
    }
}

/// Where some of a point's edges go when a neighbour is visited.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Branch {
    /// One edge, to this port of the neighbour.
    Taken(u8),
    /// One edge that stays on the frontier.
    #[default]
    Edge,
    /// Several that stay, in one site.
    PlanePoint,
}

/// How a point's site comes apart.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Fork {
    len: u8,
    branches: [Branch; MAX_PORTS],
    /// Each branch's turns beyond those of the site, for a strand that leaves and that enters.
    pub extra: [[u8; 2]; MAX_PORTS],
    /// By the branch of entry, then of exit.
    pub through: Turns,
}

impl Fork {
    /// `parts` are the branches of `whole`, with the ports of `vertex` that each holds.
    pub fn new(vertex: &Vertex, whole: Bundle, parts: &[(Branch, Bundle)]) -> Self {
        let mut fork = Fork { len: parts.len() as u8, ..Fork::default() };
        for (place, &(branch, part)) in parts.iter().enumerate() {
            fork.branches[place] = branch;
            let mut extras = whole.extras(part.first(), vertex);
            fork.extra[place] = extras.next().unwrap_or_default();
            for (other, (_, exit)) in parts.iter().enumerate().filter(|(other, _)| *other != place)
            {
                fork.through[place][other] = vertex.turn(part.first(), exit.first());
            }
        }
        fork
    }

    pub fn branches(&self) -> &[Branch] {
        &self.branches[..self.len.into()]
    }
}
