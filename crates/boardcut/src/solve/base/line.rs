//! The cells of a board in one line, row after row, with a gap wherever a shape could wrap round.
//!
//! ```text
//! 0 1 2 .      The piece on 1, 4 and 5 has the offsets 0, 3 and 4, and starts at 1.
//! 4 5 6 .      It fits at 2 as well, but not at 0, where it would need the gap at 3.
//! ```
//!
//! Two cells are a step apart on the line only if they are neighbours on the board. So a connected
//! shape fits at a position just when each of its offsets leads to a cell.

use super::site::{Cell, Site};
use crate::grid::{Point, Turn, Turning};

const GAP: u32 = u32::MAX;

/// The way in which a line crosses the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heading {
    turn: Turn,
    /// Whether its rows are diagonals of the lattice.
    is_slanted: bool,
}

impl Heading {
    /// Along the rows of the site's own view.
    pub const PLAIN: Heading = Heading { turn: Turn::IDENTITY, is_slanted: false };

    /// The plain one is first.
    pub fn all(site: &Site) -> impl Iterator<Item = Heading> + use<> {
        let turns = site.grid.turns(Turning::Flip);
        let headings = |is_slanted| turns.iter().map(move |&turn| Heading { turn, is_slanted });
        headings(false).chain(headings(true))
    }

    /// The row and the column of a point.
    #[inline]
    fn place(self, point: Point) -> Point {
        let (row, column) = self.turn.apply(point);
        (if self.is_slanted { row - column } else { row }, column)
    }
}

#[derive(Clone)]
pub struct Line {
    heading: Heading,
    /// How far it is from one row to the next.
    pub stride: usize,
    /// How far on a cell's later neighbours may lie, in rising order.
    pub steps: Vec<usize>,
    /// That of each cell. The line starts with a cell, and ends with one.
    pub positions: Vec<usize>,
    cells: Vec<u32>,
}

impl Line {
    pub fn new(site: &Site, heading: Heading) -> Self {
        let mut places = Vec::from_iter(site.points.iter().map(|&it| heading.place(it)).zip(0..));
        places.sort_unstable();
        let columns = || places.iter().map(|((_, column), _)| column);
        let width = columns().max().unwrap_or(&0) - columns().min().unwrap_or(&0) + 1;
        // A board that slants or narrows needs a shorter stride than the rectangle round it.
        let rows = places.chunk_by(|a, b| a.0.0 == b.0.0);
        let ends = Vec::from_iter(rows.map(|row| (row[0].0.1, row[row.len() - 1].0.1)));
        // Below 3, two steps of the lattice could be the same step along the line.
        let own = ends.iter().map(|(first, last)| last - first + 2);
        let tight = own.chain(ends.windows(2).map(|it| it[0].1 - it[1].0 + 1)).fold(3, i32::max);
        let mut strides = (tight..=width).take(3).chain([width + 1]);
        let line = strides.find_map(|stride| Line::with_stride(site, heading, &places, stride));
        line.expect("nothing wraps round if the stride is more than the width")
    }

    /// `None` if a shape could wrap round.
    fn with_stride(
        site: &Site,
        heading: Heading,
        places: &[(Point, Cell)],
        stride: i32,
    ) -> Option<Self> {
        let along = |(row, column): Point| i64::from(row) * i64::from(stride) + i64::from(column);
        let (mut positions, mut cells) = (vec![0; places.len()], Vec::new());
        for &(place, cell) in places {
            let position = usize::try_from(along(place) - along(places[0].0)).ok()?;
            cells.resize(Some(position).filter(|&it| it >= cells.len())?, GAP);
            cells.push(cell as u32);
            positions[cell] = position;
        }
        let offsets = site.grid.steps().iter().map(|&step| along(heading.place(step)));
        let mut steps = Vec::from_iter(offsets.filter(|&it| it > 0).map(|it| it as usize));
        steps.sort_unstable();
        steps.dedup();
        let line = Line { heading, stride: stride as usize, steps, positions, cells };
        let touching =
            line.positions.iter().flat_map(|at| line.steps.iter().map(move |it| at + it));
        let sides: usize = site.neighbours.iter().map(|it| it.len()).sum();
        (2 * touching.filter_map(|at| line.cell(at)).count() == sides).then_some(line)
    }

    /// Whether both have their cells and their gaps in the same places.
    pub fn is_like(&self, other: &Line) -> bool {
        let is_alike = |(&own, &other): (&u32, &u32)| (own == GAP) == (other == GAP);
        (&self.steps, self.len()) == (&other.steps, other.len())
            && self.cells.iter().zip(&other.cells).all(is_alike)
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn cell(&self, position: usize) -> Option<Cell> {
        self.cells.get(position).filter(|&&cell| cell != GAP).map(|&cell| cell as Cell)
    }

    /// The positions a step away, whether or not they are cells.
    #[inline]
    pub fn beside(&self, position: usize) -> impl Iterator<Item = usize> {
        self.steps
            .iter()
            .flat_map(move |&step| [Some(position + step), position.checked_sub(step)])
            .flatten()
    }

    /// How far along the line a slide of the lattice goes.
    #[inline]
    pub fn offset(&self, slide: Point) -> i64 {
        let (row, column) = self.heading.place(slide);
        i64::from(row) * self.stride as i64 + i64::from(column)
    }

    /// The offset of each point of a shape from the one that comes first, unless the shape is too
    /// large to lie on the line.
    pub fn offsets(&self, points: impl Iterator<Item = Point>) -> Option<Vec<u32>> {
        let all = Vec::from_iter(points.map(|point| self.offset(point)));
        let first = all.iter().min()?;
        all.iter()
            .map(|at| (at - first < self.len() as i64).then_some((at - first) as u32))
            .collect()
    }
}
