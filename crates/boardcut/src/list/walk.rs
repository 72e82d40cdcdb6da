//! Every completion of an opening, depth first, in memory that depends on the board alone.

use super::cut::{Point, step};
use super::field::Field;
use crate::count::Cone;

pub struct Walk {
    field: Field,
    path: Vec<Point>,
    /// For each point past the opening's last but one, the next step to try from it.
    tried: Vec<usize>,
    /// The points of the path and of its copies.
    used: Vec<bool>,
    /// The number of the last search for the rim that came by each point.
    searched: Vec<u64>,
    searches: u64,
    pending: Vec<Point>,
}

impl Walk {
    pub fn new(cone: Cone, opening: Vec<Point>) -> Self {
        let field = Field::of(cone);
        let (used, searched) = (vec![false; field.places()], vec![0; field.places()]);
        let mut walk = Walk {
            field,
            path: Vec::new(),
            tried: vec![0],
            used,
            searched,
            searches: 0,
            pending: Vec::new(),
        };
        opening.into_iter().for_each(|point| walk.push(point));
        walk
    }

    pub fn path(&self) -> &[Point] {
        &self.path
    }

    pub fn steps(&self) -> &'static [Point] {
        self.field.steps()
    }

    fn head(&self) -> Point {
        self.path[self.path.len() - 1]
    }

    pub fn is_complete(&self) -> bool {
        self.field.on_rim(self.head())
    }

    fn mark(&mut self, point: Point, is_used: bool) {
        self.field.for_each_copy(point, |copy| self.used[self.field.place(copy)] = is_used);
    }

    pub fn push(&mut self, point: Point) {
        self.mark(point, true);
        self.path.push(point);
    }

    fn is_free(&self, point: Point) -> bool {
        !self.used[self.field.place(point)] && !self.field.is_central(point)
    }

    /// Where a step leads, if the rim can still be reached from there. Without this look ahead,
    /// the search could spend an age in a pocket.
    pub fn try_step(&mut self, by: Point) -> Option<Point> {
        let next = step(self.head(), by);
        if !self.is_free(next) {
            return None;
        }
        self.searches += 1;
        self.pending.clear();
        self.pending.push(next);
        while let Some(point) = self.pending.pop() {
            if self.field.on_rim(point) {
                return Some(next);
            }
            // The steps away from the centre go on the stack last, and so are tried first.
            let field = self.field;
            field.for_each_neighbour(point, |near| {
                if self.is_free(near) && self.searched[self.field.place(near)] != self.searches {
                    self.searched[self.field.place(near)] = self.searches;
                    self.pending.push(near);
                }
            });
        }
        None
    }

    /// Moves on to the next complete path, if there is one.
    pub fn advance(&mut self) -> bool {
        while let Some(&tried) = self.tried.last() {
            let depth = self.tried.len() - 1;
            if tried == self.steps().len() {
                self.tried.pop();
                self.mark(self.head(), false);
                self.path.pop();
            } else if self.is_complete() {
                self.tried[depth] = self.steps().len();
                return true;
            } else {
                self.tried[depth] += 1;
                if let Some(next) = self.try_step(self.steps()[tried]) {
                    self.push(next);
                    self.tried.push(0);
                }
            }
        }
        false
    }
}
