//! The orders that suit a hexagon, a triangle and a rhombus of triangles.
//!
//! A frontier along a lattice line has 4 states for each point. One that runs at right angles to a
//! line zigzags, and every other point has only one edge to come: 12 states for each two. The waist
//! is the cheapest frontier that every sweep must cross. It joins the middles of two sides, `A` and
//! `B`: directly, or for the halves of a hexagon by way of the apex. The frontier is widest only as it
//! passes one point of the waist, so the vertices near that point go last before it and first after.
//!
//! ```text
//!             o             The thirds of a triangle, where A is glued to B.
//!            o o
//!           o o o           o  goes first, towards the waist
//!          a o o b          a  goes next, in lines at right angles to the rim; b likewise
//!         A a a b B
//!            c c            c  lies inside the waist, and goes in lines along the rim at A
//!             *
//! ```

use super::glued::Glued;
use super::network::{Heading, Network};
use super::order::Order;
use crate::count::cone::Graph;
use crate::count::cone::plane::{Plane, PlanePoint, cross, plus};
use crate::grid::{Outline, Size};

/// The length of a triangle's side, and the direction of the middle of the base.
const EDGE: i64 = 6;
const DOWN: PlanePoint = (2, -1);

/// The cone, cut open along the ray `a` and laid flat clockwise from there.
pub struct Sector {
    plane: Plane,
    /// The rays to the ends of the waist.
    a: PlanePoint,
    b: PlanePoint,
    /// Halfway between them. The sweep starts at its far end.
    axis: PlanePoint,
    waist: Waist,
    /// The middle of the side at `a`.
    end_of_waist: PlanePoint,
    points: Vec<PlanePoint>,
    pub network: Network,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Waist {
    /// A ring round the apex, which touches the rim.
    Ring,
    ThroughApex,
    /// A rhombus is as wide all along.
    None,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Outside,
    Held,
    HeldLonger,
    Inside,
}

impl Sector {
    /// Paths start on as little of the rim as the board's symmetries allow, but if it
    /// `keeps_mirror`, on both sides of the axis.
    pub fn new(graph: &Graph, size: Size, keeps_mirror: bool) -> Self {
        let (plane, is_tall) = (graph.plane, size.rows() > size.columns());
        let (waist, a, sixths) = match (size.outline(), plane.pieces) {
            (Outline::Rhombus, _) => (Waist::None, plane.turned(DOWN, 2 * usize::from(is_tall)), 3),
            (_, 2) => (Waist::ThroughApex, DOWN, 1),
            (_, pieces) => (Waist::Ring, DOWN, 6 / pieces),
        };
        let b = plane.turned(a, sixths);
        let axis = if waist == Waist::None {
            plus(plane.turned(a, 1), plane.turned(a, 2))
        } else {
            plus(a, b)
        };
        let (glued, is_symmetric) = (Glued::new(graph, a), keeps_mirror && waist != Waist::None);
        let mut network = glued.with_starts(|it| {
            (-plane.dot(it.middle, axis), if is_symmetric { 0 } else { -cross(it.middle, axis) })
        });
        // `DOWN` is a quarter turn from the east.
        (network.mirror, network.is_symmetric) = (Heading(3).plus(3 + 2 * sixths), is_symmetric);
        for (vertex, &point) in network.vertices.iter_mut().zip(&glued.points) {
            (vertex.x, vertex.y) = (cross(a, point) as i32, cross(point, b) as i32);
        }
        let base = graph.darts.iter().map(|dart| dart.ends[0].0).fold(0, i32::max);
        let end_of_waist = (a.0 * base / 2, a.1 * base / 2);
        Sector { plane, a, b, axis, waist, end_of_waist, points: glued.points, network }
    }

    /// The lines at each end of the waist that lie short of its middle, if it is a ring.
    pub fn most_lines(&self) -> Option<i32> {
        (self.waist == Waist::Ring).then(|| (cross(self.end_of_waist, self.b) / (2 * EDGE)) as i32)
    }

    /// So many `lines` at each end of a ring are held back.
    pub fn order(&self, lines: i32) -> Order {
        let (Sector { plane, a, b, axis, .. }, lines) = (self, i64::from(lines));
        let (a, b, axis, dot) = (*a, *b, *axis, |one, other| plane.dot(one, other));
        // A straight waist is best taken after the pinch, and a zigzag one, with its next line, before.
        let waist = dot(self.end_of_waist, axis) + if plane.pieces == 6 { -EDGE * EDGE } else { 1 };
        let against =
            |heading: PlanePoint, point: PlanePoint| (-dot(heading, point), cross(heading, point));
        // A stage, a line within it, and a place along that line.
        let place = |point: PlanePoint| {
            let (x, y) = (cross(a, point), cross(point, b));
            let (stage, (line, along)) = match self.waist {
                // The last lines meet their own copies, and so close from both ends at once.
                Waist::None if dot(axis, point) <= EDGE * EDGE => {
                    (Stage::Inside, (-cross(axis, point).abs(), -dot(axis, point)))
                }
                Waist::ThroughApex if y < 0 => (Stage::Inside, against(plane.turned(a, 5), point)),
                Waist::Ring if dot(axis, point) < waist => {
                    (Stage::Inside, against(a, point).min(against(b, point)))
                }
                Waist::Ring if x.min(y) < lines * EDGE => {
                    // Without the mirror, the side on which the paths start is finished first.
                    let is_late = x > y && !self.network.is_symmetric;
                    let stage = if is_late { Stage::HeldLonger } else { Stage::Held };
                    (stage, (i64::from(x > y) - 2 * x.min(y), -dot(axis, point)))
                }
                _ => (Stage::Outside, against(axis, point)),
            };
            ((stage, line), along)
        };
        let is_plain = |&(_, vertex): &(_, usize)| !self.network.vertices[vertex].is_hole;
        let mut places =
            Vec::from_iter(self.points.iter().map(|&point| place(point)).zip(0..).filter(is_plain));
        places.sort();
        // To and fro, so that one pass can take the end of a line and the start of the next.
        if self.waist != Waist::None {
            let lines = places.chunk_by_mut(|((one, _), _), ((other, _), _)| one == other);
            lines.step_by(2).for_each(|line| line.reverse());
        }
        Order::around(&self.network, &Vec::from_iter(places.into_iter().map(|(_, it)| it)))
    }
}
