//! The network of a cone of triangles, and the orders of its sweep.
//!
//! Each vertex's bearing points away from the centre. That looks the same in every copy, so the seam
//! weighs nothing; and no straight edge passes it.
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

use rustc_hash::FxHashMap;

use super::network::{Heading, MAX_PORTS, Network, Vertex};
use super::order::Order;
use crate::count::cone::Cone;
use crate::count::patch::{
    DOWN, EDGE, Patch, Point, STEPS, cross, dot, is_central, midpoint, plus, turned,
};
use crate::grid::Outline;

/// The cone, cut open along the ray `a` and laid flat clockwise from there.
pub struct Sector {
    patch: Patch,
    /// The rays to the ends of the waist.
    a: Point,
    b: Point,
    /// Halfway between them. The sweep starts at its far end.
    axis: Point,
    waist: Waist,
    points: Vec<Point>,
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
    Last,
}

impl Sector {
    /// Paths start on as little of the rim as the board's symmetries allow, but if it
    /// `keeps_mirror`, on both sides of the axis.
    pub fn new(cone: Cone, patch: Patch, keeps_mirror: bool) -> Self {
        let is_tall = cone.size.rows() > cone.size.columns();
        let (waist, a, sixths) = match (cone.size.outline(), cone.pieces) {
            (Outline::Rhombus, _) => (Waist::None, turned(DOWN, 2 * usize::from(is_tall)), 3),
            (_, 2) => (Waist::ThroughApex, DOWN, 1),
            (_, pieces) => (Waist::Ring, DOWN, 6 / pieces),
        };
        let b = turned(a, sixths);
        let axis = if waist == Waist::None { plus(turned(a, 1), turned(a, 2)) } else { plus(a, b) };
        let points: Vec<Point> =
            patch.inner_points().filter(|&point| patch.in_sector(a, point)).collect();
        let vertex = |&point: &Point| {
            let is_past = |step: usize| cross(point, STEPS[step % 6]) >= 0;
            let step = (0..6).find(|&step| is_past(step) && !is_past(step + 5));
            let bearing = heading(step.expect("only the centre has no direction"));
            Vertex { x: cross(a, point), y: cross(point, b), bearing, ..Vertex::default() }
        };
        let network = Network {
            vertices: points.iter().map(vertex).chain([Vertex::default()]).collect(),
            direct_paths: 0,
            // `DOWN` is a quarter turn from the first step.
            mirror: Heading(3).plus(3 + 2 * sixths),
            is_symmetric: keeps_mirror && waist != Waist::None,
            widest_fork: MAX_PORTS,
        };
        let mut sector = Sector { patch, a, b, axis, waist, points, network };
        sector.connect();
        sector
    }

    fn connect(&mut self) {
        let (patch, apex) = (self.patch, self.network.apex());
        let index: FxHashMap<Point, usize> = self.points.iter().copied().zip(0..).collect();
        for here in 0..apex {
            let point = self.points[here];
            for (step, near) in STEPS.map(|by| plus(point, by)).into_iter().enumerate() {
                let end = (here, heading(step));
                if patch.depth(near) == 0 {
                    let starts = self.starts(midpoint(point, near));
                    self.network.vertices[here].starts.extend(starts.map(|times| (end.1, times)));
                } else if is_central(near) {
                    self.network.connect([end, (apex, Heading::default())], [0, 0]);
                } else if let (copy, sixths) = patch.locate(self.a, near)
                    && index[&copy] > here
                {
                    self.network.connect([end, (index[&copy], heading(step + 3 + sixths))], [0, 0]);
                }
            }
        }
        let ends = patch.central_points().flat_map(|point| STEPS.map(|by| plus(point, by)));
        let direct_paths = ends.filter(|&end| patch.depth(end) == 0).count() / patch.pieces;
        self.network.direct_paths = direct_paths as u32;
    }

    /// As many paths start by an edge as by each of its images. Those that the sweep meets first
    /// stand for all, so that the flag is soon gone.
    fn starts(&self, middle: Point) -> Option<u8> {
        let on_cone = |point: Point| self.patch.locate(self.a, point).0;
        let mut images: Vec<Point> =
            self.patch.symmetries().iter().map(|motion| on_cone(motion.apply(middle))).collect();
        images.sort();
        images.dedup();
        let rank = |point: Point| {
            let side = if self.network.is_symmetric { 0 } else { cross(point, self.axis) };
            (dot(point, self.axis), side)
        };
        let best = images.iter().map(|&image| rank(image)).max()?;
        let firsts = images.iter().filter(|&&image| rank(image) == best).count();
        (rank(on_cone(middle)) == best).then_some((images.len() / firsts) as u8)
    }

    /// The middle of the side at `a`.
    fn end_of_waist(&self) -> Point {
        (self.a.0 * self.patch.base() / 2, self.a.1 * self.patch.base() / 2)
    }

    /// The lines at each end of the waist that lie short of its middle, if it is a ring.
    pub fn most_lines(&self) -> Option<i32> {
        (self.waist == Waist::Ring).then(|| cross(self.end_of_waist(), self.b) / (2 * EDGE))
    }

    /// So many `lines` at each end of a ring are held back.
    pub fn order(&self, lines: i32) -> Order {
        let Sector { a, b, axis, .. } = *self;
        // A straight waist is best taken after the pinch, and a zigzag one, with its next line, before.
        let waist =
            dot(self.end_of_waist(), axis) + if self.patch.pieces == 6 { -EDGE * EDGE } else { 1 };
        let against = |heading: Point, point: Point| (-dot(heading, point), cross(heading, point));
        // A stage, a line within it, and a place along that line.
        let place = |point: Point| {
            let (x, y) = (cross(a, point), cross(point, b));
            let (stage, (line, along)) = match self.waist {
                // The last lines meet their own copies, and so close from both ends at once.
                Waist::None if dot(axis, point) <= EDGE * EDGE => {
                    (Stage::Inside, (-cross(axis, point).abs(), -dot(axis, point)))
                }
                Waist::ThroughApex if y < 0 => (Stage::Inside, against(turned(a, 5), point)),
                Waist::Ring if dot(axis, point) < waist => {
                    (Stage::Inside, against(a, point).min(against(b, point)))
                }
                Waist::Ring if x.min(y) < lines * EDGE => {
                    // Without the mirror, the side on which the paths start is finished first.
                    let is_late = x > y && !self.network.is_symmetric;
                    let stage = if is_late { Stage::HeldLonger } else { Stage::Held };
                    (stage, (i32::from(x > y) - 2 * x.min(y), -dot(axis, point)))
                }
                _ => (Stage::Outside, against(axis, point)),
            };
            ((stage, line), along)
        };
        let apex = if self.waist == Waist::ThroughApex { Stage::Held } else { Stage::Last };
        let places = self.points.iter().map(|&point| place(point)).chain([((apex, 0), 0)]);
        let mut places: Vec<_> = places.zip(0..).collect();
        places.sort();
        // To and fro, so that one pass can take the end of a line and the start of the next.
        if self.waist != Waist::None {
            let lines = places.chunk_by_mut(|((one, _), _), ((other, _), _)| one == other);
            lines.step_by(2).for_each(|line| line.reverse());
        }
        Order { vertices: places.into_iter().map(|(_, it)| it).collect(), lasting: Vec::new() }
    }
}

fn heading(step: usize) -> Heading {
    Heading::default().plus(2 * step)
}
