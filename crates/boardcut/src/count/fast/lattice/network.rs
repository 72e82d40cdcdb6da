//! A cone as a network whose closed loops cancel.
//!
//! Each strand has an arrow, and each vertex a bearing. A strand weighs i when its heading passes the
//! bearing clockwise, and -i anticlockwise. With a bearing of south-east:
//!
//! ```text
//!     .--->---i        i:  in from the west, out to the south       .---<---.
//!     |       |                                                     |       |
//!     ^       v       -i:  in from the north, out to the east       v       ^
//!     |       |                                                     |       |
//!     '---<---'                                                    -i--->---'
//! ```
//!
//! A closed loop turns once round, so it weighs i one way and -i the other, and the two sum to
//! zero. A path from the rim to the apex winds no further one way than back, and weighs 1.
//! Weights are kept as `turns`: powers of i, modulo 4.

/// The most ports of a vertex, counting its starts and ends, unless it is a hole.
pub const MAX_PORTS: usize = 6;

/// The turns of a strand at one vertex, by the port of entry, then of exit.
pub type Turns = [[u8; MAX_PORTS]; MAX_PORTS];

/// In twelfths of a turn, clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Heading(pub u8);

impl Heading {
    pub fn plus(self, twelfths: usize) -> Heading {
        Heading(((usize::from(self.0) + twelfths) % 12) as u8)
    }

    pub fn minus(self, other: Heading) -> Heading {
        self.plus(12 - usize::from(other.0))
    }
}

/// One end of an edge: a vertex, and one of its ports.
pub type HalfEdge = (usize, usize);

#[derive(Clone, Copy)]
pub struct Port {
    pub heading: Heading,
    pub twin: HalfEdge,
    /// The turns of a strand that enters, and that leaves, by this port.
    pub enter: u8,
    pub leave: u8,
}

/// An edge from the rim, or to the apex.
#[derive(Clone, Copy)]
pub struct Terminal {
    pub heading: Heading,
    /// Those of a path that takes it.
    pub turns: u8,
    /// How many edges it stands for.
    pub times: u8,
}

#[derive(Clone, Default)]
pub struct Vertex {
    pub sheet: usize,
    /// Its place on its sheet. The sheet's mirror swaps the two.
    pub x: i32,
    pub y: i32,
    /// The first heading clockwise of its bearing.
    pub bearing: Heading,
    pub ports: Vec<Port>,
    /// The edges by which a path may come from the rim.
    pub starts: Vec<Terminal>,
    /// Those by which it may go to the apex, unless they are ports of the apex.
    pub ends: Vec<Terminal>,
    /// A hole may have any number of ports. They are in clockwise order, and their headings mean nothing.
    pub is_hole: bool,
}

#[derive(Clone)]
pub struct Network {
    /// The apex is the last. It is the central point, the central edge or the hole.
    pub vertices: Vec<Vertex>,
    /// The paths that go from the rim to the apex in one step. They meet no vertex, so are added last.
    pub direct_paths: u32,
    /// The sum of any heading and its reflection in the sheet's mirror.
    pub mirror: Heading,
    /// Whether that mirror keeps the whole network, with its starts.
    pub is_symmetric: bool,
    /// A vertex with more edges to come gives each a site of its own.
    pub widest_fork: usize,
}

/// The turns of a strand that enters a vertex by one port and leaves by another.
pub fn turns(enters: Heading, leaves: Heading, bearing: Heading) -> u8 {
    let [before, after] = [enters.plus(6), leaves].map(|heading| heading.minus(bearing).0 as i8);
    match after - before {
        7.. => 3,
        ..-6 => 1,
        _ => 0,
    }
}

impl Vertex {
    /// Its ports, its starts and its ends, which are numbered in that order.
    pub fn degree(&self) -> usize {
        self.ports.len() + self.starts.len() + self.ends.len()
    }

    /// The heading of an edge, and the turns of a strand that enters by it and of one that leaves.
    fn edge(&self, place: usize) -> (Heading, u8, u8) {
        let Some(place) = place.checked_sub(self.ports.len()) else {
            let Port { heading, enter, leave, .. } = self.ports[place];
            return (heading, enter, leave);
        };
        match self.starts.get(place) {
            Some(start) => (start.heading, start.turns, 0),
            None => (
                self.ends[place - self.starts.len()].heading,
                0,
                self.ends[place - self.starts.len()].turns,
            ),
        }
    }

    /// Those of a strand from one edge to another.
    pub fn turn(&self, entry: usize, exit: usize) -> u8 {
        if self.is_hole {
            return u8::from(exit < entry);
        }
        let ((from, enter, _), (to, _, leave)) = (self.edge(entry), self.edge(exit));
        (enter + turns(from, to, self.bearing) + leave) % 4
    }

    /// The gate of a hole takes no strand, and so needs none.
    pub fn turns(&self) -> Turns {
        let (mut table, degree) = (Turns::default(), if self.is_hole { 0 } else { self.degree() });
        for (entry, row) in table[..degree].iter_mut().enumerate() {
            row[..degree]
                .iter_mut()
                .enumerate()
                .for_each(|(exit, it)| *it = self.turn(entry, exit));
        }
        table
    }
}

impl Network {
    pub(super) fn empty() -> Self {
        let (vertices, mirror) = Default::default();
        Network { vertices, direct_paths: 0, mirror, is_symmetric: false, widest_fork: MAX_PORTS }
    }

    /// Joins two ports, and gives the first the turns of a strand that enters and of one that leaves.
    pub(super) fn link(&mut self, own: HalfEdge, far: HalfEdge, [enter, leave]: [u8; 2]) {
        let port = &mut self.vertices[own.0].ports[own.1];
        (port.twin, port.enter, port.leave) = (far, enter, leave);
        self.vertices[far.0].ports[far.1].twin = own;
    }

    pub fn apex(&self) -> usize {
        self.vertices.len() - 1
    }

    /// `weights` are the turns of a strand as it leaves the first end, and enters the second.
    pub(super) fn connect(&mut self, ends: [(usize, Heading); 2], weights: [u8; 2]) {
        let [from, to] = ends.map(|(vertex, _)| (vertex, self.vertices[vertex].ports.len()));
        self.vertices[from.0].ports.push(Port {
            heading: ends[0].1,
            twin: to,
            enter: 0,
            leave: weights[0],
        });
        self.vertices[to.0].ports.push(Port {
            heading: ends[1].1,
            twin: from,
            enter: weights[1],
            leave: 0,
        });
    }
}
