//! The network of a cone of squares. Every vertex's bearing is south-east.
//!
//! A cone is laid flat as sheets, whose southern and western sides are glued together. A strand
//! that leaves by the south comes back in from the west, heading east. So it has turned from south
//! to east on the way, and that edge itself weighs -i.

use rustc_hash::FxHashMap;

use super::network::{Heading, Network, Terminal, Vertex, turns};
use crate::count::cone::Rectangle;

/// A lattice point, in half squares from the centre of the board.
type HalfPoint = (i32, i32);

const NORTH: Heading = Heading(0);
const EAST: Heading = Heading(3);
const SOUTH: Heading = Heading(6);
const WEST: Heading = Heading(9);
const BEARING: Heading = Heading(5);

const HEADINGS: [(Heading, HalfPoint); 4] =
    [(NORTH, (0, 2)), (EAST, (2, 0)), (SOUTH, (0, -2)), (WEST, (-2, 0))];

/// How the cone is laid flat. Each sheet has its own north and east, away from the apex.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chart {
    /// The quarter cone, as one quadrant.
    Quadrant,
    /// The half cone, as two quadrants. Sheet 0 holds the points on the axes.
    TwoQuadrants,
    /// The half cone, as half of the board, with north along the long side.
    Strip,
}

fn clockwise((x, y): HalfPoint, quarter_turns: usize) -> HalfPoint {
    (0..quarter_turns).fold((x, y), |(x, y), _| (y, -x))
}

impl Chart {
    /// The sheet of a point, and the quarter turns that carry it to its place there.
    fn locate(self, point: HalfPoint) -> (usize, usize) {
        let place = |quarter_turns: usize| {
            let (x, y) = clockwise(point, quarter_turns);
            let sheet = quarter_turns % 2;
            match (self, sheet) {
                (Chart::Quadrant, _) => (x > 0 && y >= 0).then_some(0),
                (Chart::TwoQuadrants, 0) => (x >= 0 && y >= 0).then_some(0),
                (Chart::TwoQuadrants, _) => (x > 0 && y > 0).then_some(1),
                (Chart::Strip, _) => (sheet == 0 && (y, x) > (0, 0)).then_some(0),
            }
            .map(|sheet| (sheet, quarter_turns))
        };
        (0..4).find_map(place).expect("the sheets cover the cone")
    }
}

impl Network {
    pub fn new(cone: Rectangle, chart: Chart) -> Self {
        let (width, height) = (cone.size.short_side() as i32, cone.size.long_side() as i32);
        let on_rim = |(x, y): HalfPoint| x.abs() == width || y.abs() == height;
        let at_apex = |(x, y): HalfPoint| x.abs() <= 1 && y.abs() <= 1;
        let step = |(x, y): HalfPoint, (dx, dy): HalfPoint| (x + dx, y + dy);

        let mut index = FxHashMap::default();
        let mut vertices = Vec::new();
        let mut direct_paths = 0;
        for y in (2 - height..height).step_by(2) {
            for point in (2 - width..width).step_by(2).map(|x| (x, y)) {
                if at_apex(point) {
                    direct_paths +=
                        HEADINGS.iter().filter(|(_, by)| on_rim(step(point, *by))).count();
                } else if let (sheet, quarter_turns) = chart.locate(point)
                    && quarter_turns == sheet
                {
                    let (x, y) = clockwise(point, sheet);
                    index.insert((sheet, x, y), vertices.len());
                    vertices.push(Vertex { sheet, x, y, bearing: BEARING, ..Vertex::default() });
                }
            }
        }

        let apex = vertices.len();
        vertices.push(Vertex::default());
        let mut network = Network {
            vertices,
            direct_paths: (direct_paths / cone.pieces) as u32,
            mirror: EAST,
            is_symmetric: chart == Chart::Quadrant,
            widest_fork: 2,
        };
        for here in 0..apex {
            let Vertex { sheet, x, y, .. } = network.vertices[here];
            for (heading, by) in HEADINGS {
                let near = clockwise(step((x, y), by), 4 - sheet);
                if on_rim(near) {
                    network.add_start(here, heading);
                } else if at_apex(near) {
                    network
                        .connect([(here, heading), (apex, NORTH)], [turns_into_apex(heading), 0]);
                } else {
                    let (far_sheet, quarter_turns) = chart.locate(near);
                    let (far_x, far_y) = clockwise(near, quarter_turns);
                    let there = index[&(far_sheet, far_x, far_y)];
                    let back = heading.plus(3 * (2 + quarter_turns + 4 - sheet));
                    if there > here {
                        network.connect_points([(here, heading), (there, back)]);
                    }
                }
            }
        }
        network
    }

    /// A mirror of the board pairs off the halves' paths. So they start only on one quadrant's rim,
    /// and count twice, unless they start on the mirror's line.
    fn add_start(&mut self, vertex: usize, heading: Heading) {
        let vertex = &mut self.vertices[vertex];
        let from_axis = match heading {
            EAST => vertex.y,
            NORTH => vertex.x,
            _ => return,
        };
        if vertex.sheet == 0 && from_axis >= 0 {
            let times = if from_axis == 0 || self.is_symmetric { 1 } else { 2 };
            vertex.starts.push(Terminal { heading, turns: 0, times });
        }
    }

    fn connect_points(&mut self, mut ends: [(usize, Heading); 2]) {
        let glued = ends.iter().all(|(_, heading)| matches!(*heading, SOUTH | WEST));
        // An edge across a seam has its weight in one direction: from the end that leaves southwards
        // or, on a strip, where both do, from the more easterly. That end is put first.
        ends.sort_by_key(|&(vertex, heading)| (heading != SOUTH, -self.vertices[vertex].x));
        let weights = match (glued, self.vertices[ends[1].0].sheet) {
            (false, _) => [0, 0],
            (true, 0) => [3, 0],
            // Either end may carry the weight. Sheet 1 has the smaller array, and so fewer to multiply.
            (true, _) => [0, 3],
        };
        self.connect(ends, weights);
    }
}

/// A path ends heading south or west. Only on a strip can it arrive heading east, and must turn.
fn turns_into_apex(heading: Heading) -> u8 {
    if heading == EAST { turns(WEST, SOUTH, BEARING) } else { 0 }
}
