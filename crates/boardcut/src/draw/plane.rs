//! Where the cells of a grid lie on the page.

use super::page::PagePoint;
use super::path::Path;
use crate::grid::{Corner, Grid, Square};

/// Turns corners into points, with the figure's own top left at the origin.
pub struct Plane {
    grid: Grid,
    origin: Corner,
    /// The height and the width.
    pub size: (f64, f64),
}

impl Plane {
    pub fn new(grid: Grid, cells: impl Iterator<Item = Square>) -> Self {
        let corners = cells.flat_map(|cell| grid.sides(cell)).map(|(_, [corner, _])| corner);
        let (origin, far) = corners
            .fold(((usize::MAX, usize::MAX), (0, 0)), |(near, far), (y, x)| {
                ((y.min(near.0), x.min(near.1)), (y.max(far.0), x.max(far.1)))
            });
        let mut plane = Plane { grid, origin: origin.min(far), size: (0.0, 0.0) };
        (plane.size.1, plane.size.0) = plane.point(far);
        plane
    }

    pub fn point(&self, (y, x): Corner) -> PagePoint {
        let (down, across) = self.grid.unit();
        ((x as f64 - self.origin.1 as f64) * across, (y as f64 - self.origin.0 as f64) * down)
    }

    pub fn centre(&self, cell: Square) -> PagePoint {
        let corners = Vec::from_iter(self.grid.sides(cell).map(|(_, [it, _])| self.point(it)));
        let mean = |side: fn(&PagePoint) -> f64| {
            (1e3 * corners.iter().map(side).sum::<f64>() / corners.len() as f64).round() / 1e3
        };
        (mean(|it| it.0), mean(|it| it.1))
    }

    /// The outlines of some cells, each shrunk about its centre.
    pub fn outlines(&self, cells: impl Iterator<Item = Square>, scales: &[f64]) -> Path {
        let outline = |cell, scale: f64| {
            let (u, v) = self.centre(cell);
            let corners = self.grid.sides(cell).map(|(_, [corner, _])| self.point(corner));
            corners.map(move |(x, y)| (u + (x - u) * scale, v + (y - v) * scale))
        };
        Path::lines(cells.flat_map(|cell| scales.iter().map(move |&it| outline(cell, it))))
    }
}
