//! Every completion of an opening, depth first, in memory that depends on the board alone.

use super::cut::{Point, STEPS, is_central, step};
use crate::count::Cone;

pub struct Walk {
    cone: Cone,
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
        let (used, searched) = (vec![false; cone.places()], vec![0; cone.places()]);
        let mut walk = Walk {
            cone,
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

    fn head(&self) -> Point {
        self.path[self.path.len() - 1]
    }

    pub fn is_complete(&self) -> bool {
        self.cone.on_rim(self.head())
    }

    fn mark(&mut self, point: Point, is_used: bool) {
        self.cone.copies(point).for_each(|copy| self.used[self.cone.place(copy)] = is_used);
    }

    pub fn push(&mut self, point: Point) {
        self.mark(point, true);
        self.path.push(point);
    }

    fn is_free(&self, point: Point) -> bool {
        !self.used[self.cone.place(point)] && !is_central(point)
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
            if self.cone.on_rim(point) {
                return Some(next);
            }
            // The steps away from the centre go on the stack last, and so are tried first.
            let (down, right) =
                (if point.0 < 0 { -2 } else { 2 }, if point.1 < 0 { -2 } else { 2 });
            for near in [(-down, 0), (0, -right), (down, 0), (0, right)].map(|by| step(point, by)) {
                if self.is_free(near) && self.searched[self.cone.place(near)] != self.searches {
                    self.searched[self.cone.place(near)] = self.searches;
                    self.pending.push(near);
                }
            }
        }
        None
    }

    /// Moves on to the next complete path, if there is one.
    pub fn advance(&mut self) -> bool {
        while let Some(&tried) = self.tried.last() {
            let depth = self.tried.len() - 1;
            if tried == STEPS.len() {
                self.tried.pop();
                self.mark(self.head(), false);
                self.path.pop();
            } else if self.is_complete() {
                self.tried[depth] = STEPS.len();
                return true;
            } else {
                self.tried[depth] += 1;
                if let Some(next) = self.try_step(STEPS[tried]) {
                    self.push(next);
                    self.tried.push(0);
                }
            }
        }
        false
    }
}
