//! Which of a visited vertex's edges can share a site, and what the choice between them weighs.
//!
//! However many edges a point has to come, the path uses none of them, or one with an arrow, or two.
//! So one site of four states holds them all, provided that the choice between them weighs the same
//! whichever other edge the strand uses. It does if they lie side by side.

use super::network::{MAX_PORTS, Turns, Vertex};

/// Some ports of one vertex, as bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bundle(u8);

impl Bundle {
    pub fn of(ports: impl IntoIterator<Item = usize>) -> Self {
        Bundle(ports.into_iter().fold(0, |bits, port| bits | 1 << port))
    }

    pub fn ports(self) -> impl Iterator<Item = usize> {
        (0..MAX_PORTS).filter(move |port| self.0 >> port & 1 == 1)
    }

    /// The arrows of its site carry the turns of this port.
    pub fn first(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The turns of a port beyond the first's, for a strand that leaves by it and that enters:
    /// once for each port outside.
    fn extras(self, port: usize, turns: &Turns, degree: usize) -> impl Iterator<Item = [u8; 2]> {
        let first = self.first();
        (0..degree).filter(move |other| self.0 >> other & 1 == 0).map(move |other| {
            let leaving = 4 + turns[other][port] - turns[other][first];
            let entering = 4 + turns[port][other] - turns[first][other];
            [leaving % 4, entering % 4]
        })
    }

    fn can_share(self, turns: &Turns, degree: usize) -> bool {
        self.ports().all(|port| {
            let mut extras = self.extras(port, turns, degree);
            let extra = extras.next();
            extras.all(|other| Some(other) == extra)
        })
    }

    /// Divides it among as few sites as can hold it.
    pub fn divide(self, vertex: &Vertex, widest: usize) -> Vec<Bundle> {
        let mut bundles: Vec<Bundle> = self.ports().map(|port| Bundle::of([port])).collect();
        if !(2..=widest).contains(&self.len()) {
            return bundles;
        }
        let (turns, degree) = (vertex.turns(), vertex.degree());
        loop {
            let pairs = (0..bundles.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
            let mut unions = pairs.map(|(a, b)| (a, b, Bundle(bundles[a].0 | bundles[b].0)));
            let Some((a, b, union)) = unions.find(|(.., union)| union.can_share(&turns, degree))
            else {
                return bundles;
            };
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
    Point,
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
        let turns = vertex.turns();
        let mut fork = Fork { len: parts.len() as u8, ..Fork::default() };
        for (place, &(branch, part)) in parts.iter().enumerate() {
            fork.branches[place] = branch;
            let mut extras = whole.extras(part.first(), &turns, vertex.degree());
            fork.extra[place] = extras.next().unwrap_or_default();
            for (other, (_, exit)) in parts.iter().enumerate().filter(|(other, _)| *other != place)
            {
                fork.through[place][other] = turns[part.first()][exit.first()];
            }
        }
        fork
    }

    pub fn branches(&self) -> &[Branch] {
        &self.branches[..self.len.into()]
    }
}
