//! How the cells of each grid lie on a net.

use super::net::Knot;
use crate::grid::{Corner, Grid, Square, Squares};
use crate::sight::numbers::Perspective;
use crate::sight::picture::Spot;

/// Every grid repeats after so many rows and columns, and after so many units of its corners.
const PERIOD: f64 = 6.0;

/// One way in which a grid's cells can lie on a net.
#[derive(Clone, Copy)]
pub struct Pattern {
    pub grid: Grid,
    /// The steps between corners, down and across, that the net's two axes make.
    axes: [Spot; 2],
    /// The corner at the net's origin.
    origin: Spot,
}

const fn pattern(grid: Grid, axes: [Spot; 2], origin: Spot) -> Pattern {
    Pattern { grid, axes, origin }
}

/// The patterns that share one kind of net.
pub struct Family {
    /// The directions of the two axes as boardcut draws them, in degrees clockwise from level.
    pub angles: [f64; 2],
    /// How many of the net's directions every pattern uses.
    pub directions: usize,
    pub patterns: &'static [Pattern],
}

const HEXAGON_AXES: [Spot; 2] = [[1.0, 1.0], [2.0, 0.0]];

/// The coarser grids come first.
pub const FAMILIES: [Family; 3] = [
    Family {
        angles: [0.0, 90.0],
        directions: 2,
        patterns: &[
            pattern(Grid::Square, [[0.0, 1.0], [1.0, 0.0]], [0.0, 0.0]),
            pattern(Grid::Quarter, [[0.0, 2.0], [2.0, 0.0]], [0.0, 0.0]),
        ],
    },
    // The origin may be the centre of a hexagon, or either kind of corner.
    Family {
        angles: [30.0, 90.0],
        directions: 3,
        patterns: &[
            pattern(Grid::Hexagon, HEXAGON_AXES, [0.0, 1.0]),
            pattern(Grid::Hexagon, HEXAGON_AXES, [2.0, 1.0]),
            pattern(Grid::Hexagon, HEXAGON_AXES, [4.0, 1.0]),
        ],
    },
    Family {
        angles: [0.0, 60.0],
        directions: 3,
        patterns: &[pattern(Grid::Triangle, [[0.0, 2.0], [1.0, 1.0]], [0.0, 1.0])],
    },
];

/// The cells of a grid over a part of a net.
#[derive(Clone, Debug)]
pub struct Tiling {
    pub cells: Squares<()>,
    /// The length of a link, in the grid's own units.
    pub link: f64,
    /// From corners to the net.
    to_net: Perspective,
}

impl Tiling {
    /// The cells between two knots, and a margin round them.
    pub fn new(Pattern { grid, axes: [a, b], origin }: Pattern, [least, most]: [Knot; 2]) -> Self {
        let margin = if grid == Grid::Hexagon { 3.0 } else { 2.0 };
        let spans = [0, 1].map(|it| f64::from(least[it]) - margin..f64::from(most[it]) + margin);
        let to_corners =
            Perspective([[a[0], b[0], origin[0]], [a[1], b[1], origin[1]], [0.0, 0.0, 1.0]]);
        // Both axes lead down and to the right, so the ends of the spans are the extremes.
        let [first, last] = [spans.clone().map(|it| it.start), spans.clone().map(|it| it.end)]
            .map(|it| to_corners.apply(it));
        let shift = first.map(|it| ((it - 2.0) / PERIOD).floor() * PERIOD);
        let to_net = to_corners.inverse().after(&Perspective::scaling([1.0; 2], shift));
        let corner = |cell: Square| grid.sides(cell).next().map_or((0, 0), |side| side.1[0]);
        let start = Squares::filled(grid, 3, 3).iter().next().map_or((0, 0), |it| it.0);
        let [near, far] = [start, (start.0 + 6, start.1 + 6)].map(corner);
        let [rows, columns] = [(0, far.0 - near.0), (1, far.1 - near.1)]
            .map(|(it, units)| ((last[it] - shift[it]) * PERIOD / units as f64) as usize + 1);
        let link = (a[0] * grid.unit().0).hypot(a[1] * grid.unit().1);
        let all = Tiling { cells: Squares::filled(grid, rows, columns), link, to_net };
        let is_within = |cell| {
            let centre = all.centre(cell);
            (spans[0].contains(&centre[0]) && spans[1].contains(&centre[1])).then_some(())
        };
        Tiling { cells: all.cells.map(|cell, ()| is_within(cell)), ..all }
    }

    /// The steps on the net that lead across and down by one of the grid's own units of length.
    pub fn axes(&self) -> [Spot; 2] {
        let ((down, across), start) = (self.cells.grid.unit(), self.to_net.apply([0.0; 2]));
        let ends = [[0.0, 1.0 / across], [1.0 / down, 0.0]].map(|it| self.to_net.apply(it));
        ends.map(|end| [end[0] - start[0], end[1] - start[1]])
    }

    fn on_net(&self, (down, across): Corner) -> Spot {
        self.to_net.apply([down as f64, across as f64])
    }

    /// Each neighbour of a cell, and the ends of the side that it shares, on the net.
    pub fn sides(&self, cell: Square) -> impl Iterator<Item = (Square, [Spot; 2])> {
        self.cells.grid.sides(cell).map(|(near, ends)| (near, ends.map(|it| self.on_net(it))))
    }

    pub fn centre(&self, cell: Square) -> Spot {
        let count = self.sides(cell).count() as f64;
        [0, 1].map(|axis| self.sides(cell).map(|side| side.1[0][axis]).sum::<f64>() / count)
    }
}
