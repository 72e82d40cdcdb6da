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

/// The most ports of a vertex, counting edges from the rim.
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

#[derive(Default)]
pub struct Vertex {
    pub sheet: usize,
    /// Its place on its sheet. The sheet's mirror swaps the two.
    pub x: i32,
    pub y: i32,
    /// The first heading clockwise of its bearing.
    pub bearing: Heading,
    pub ports: Vec<Port>,
    /// The edges by which a path may come from the rim, and how many times each counts.
    pub starts: Vec<(Heading, u8)>,
}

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
    /// Its ports and its starts.
    pub fn degree(&self) -> usize {
        self.ports.len() + self.starts.len()
    }

    /// The starts follow the ports.
    pub fn turns(&self) -> Turns {
        let ports = self.ports.iter().map(|port| (port.heading, port.enter, port.leave));
        let ports = ports.chain(self.starts.iter().map(|start| (start.0, 0, 0)));
        let mut table = Turns::default();
        for (row, (from, enter, _)) in table.iter_mut().zip(ports.clone()) {
            for (entry, (to, _, leave)) in row.iter_mut().zip(ports.clone()) {
                *entry = (enter + turns(from, to, self.bearing) + leave) % 4;
            }
        }
        table
    }
}

impl Network {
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
