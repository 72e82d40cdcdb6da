//! The first steps of a cut: a straight run, and perhaps a turn.

use crate::count::patch::{Point, plus};

#[derive(Clone, Copy)]
pub struct Opening {
    pub start: Point,
    pub heading: Point,
    /// The steps before the first turn.
    pub run: i32,
    /// `None` if the run reaches the rim, or if no mirror keeps it.
    pub turn: Option<Point>,
}

impl Opening {
    pub fn path(self) -> Vec<Point> {
        let along = |steps: i32| plus(self.start, (steps * self.heading.0, steps * self.heading.1));
        (0..=self.run).map(along).chain(self.turn.map(|turn| plus(along(self.run), turn))).collect()
    }
}
