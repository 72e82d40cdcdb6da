//! A solver's pencil marks: links between cells that share a piece, and numbered rows and columns.

use std::collections::BTreeMap;

use super::page::{Anchor, Cap, Rgb, Shape, Stroke, Text};
use super::path::Path;
use super::plane::Plane;
use super::scene::Scene;
use crate::grid::{Grid, Square};

/// The least side of a square, in points, at which the numbers can be read.
pub const LEAST_SQUARE: f64 = 24.0;

pub const PENCIL: Rgb = 0x1f63b5;
const NUMBER_SIZE: f64 = 0.32;

pub fn add(scene: &Scene, links: &[[Square; 2]], shapes: &mut Vec<Shape>, labels: &mut Vec<Text>) {
    let grid = scene.cells.grid;
    let plane = Plane::new(grid, scene.cells.iter().map(|it| it.0));
    for (is_near, opacity, width) in [(false, 0.6, 0.04), (true, 1.0, 0.14)] {
        let own = links.iter().filter(|[a, b]| grid.neighbours(*a).any(|it| it == *b) == is_near);
        let ends = own.map(|cells| cells.map(|cell| plane.centre(cell)));
        let stroke = Some(Stroke { colour: PENCIL, opacity, width, cap: Cap::Round });
        shapes.extend(Shape::of(Path::lines(ends), None, stroke));
    }
    let (mut rows, mut columns) = (BTreeMap::new(), BTreeMap::new());
    for (cell, _) in scene.cells.iter() {
        let (x, y) = plane.centre(cell);
        let level = (cell.0 as f64 + 0.5) * grid.unit().0;
        rows.insert(cell.0, (-0.3, if grid == Grid::Triangle { level } else { y }));
        columns.insert(cell.1, (x, -0.28));
    }
    labels.extend(rows.into_iter().chain(columns).map(|(place, (x, y))| Text {
        words: (place + 1).to_string(),
        at: (x, y + 0.36 * NUMBER_SIZE),
        size: NUMBER_SIZE,
        anchor: Anchor::Middle,
    }));
}
