//! The points that a cut may visit, on either grid.

use super::cut::{Point, STEPS, is_central, step};
use super::triangles;
use crate::count::Cone;
use crate::count::patch::{self, Patch};

#[derive(Clone, Copy)]
pub enum Field {
    Squares(Cone),
    Triangles(Patch),
}

impl Field {
    pub fn of(cone: Cone) -> Self {
        cone.patch().map_or(Field::Squares(cone), Field::Triangles)
    }

    /// In the order by which cuts are sorted.
    pub fn steps(&self) -> &'static [Point] {
        match self {
            Field::Squares(_) => &STEPS,
            Field::Triangles(_) => &triangles::STEPS,
        }
    }

    pub fn on_rim(&self, point: Point) -> bool {
        match self {
            Field::Squares(cone) => cone.on_rim(point),
            Field::Triangles(patch) => patch.depth(point) == 0,
        }
    }

    pub fn is_central(&self, point: Point) -> bool {
        match self {
            Field::Squares(_) => is_central(point),
            Field::Triangles(_) => patch::is_central(point),
        }
    }

    /// A point's place in an array over the board.
    pub fn place(&self, point: Point) -> usize {
        match self {
            Field::Squares(cone) => cone.place(point),
            Field::Triangles(patch) => patch.place(point),
        }
    }

    pub fn places(&self) -> usize {
        match self {
            Field::Squares(cone) => cone.places(),
            Field::Triangles(patch) => patch.places(),
        }
    }

    pub fn for_each_copy(&self, point: Point, visit: impl FnMut(Point)) {
        match self {
            Field::Squares(cone) => cone.copies(point).for_each(visit),
            Field::Triangles(patch) => patch.copies(point).for_each(visit),
        }
    }

    /// Those away from the centre come last.
    pub fn for_each_neighbour(&self, point: Point, mut visit: impl FnMut(Point)) {
        let visit = |by| visit(step(point, by));
        match self {
            Field::Squares(_) => {
                let [down, right] = [point.0, point.1].map(|it| if it < 0 { -2 } else { 2 });
                [(-down, 0), (0, -right), (down, 0), (0, right)].into_iter().for_each(visit);
            }
            Field::Triangles(_) => {
                let mut steps = triangles::STEPS;
                steps.sort_by_key(|&by| patch::dot(by, point));
                steps.into_iter().for_each(visit);
            }
        }
    }
}
