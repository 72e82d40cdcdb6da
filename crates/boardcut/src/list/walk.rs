//! Every completion of an opening, depth first, in memory that depends on the board alone.

use super::field::{Field, Path};
use crate::count::cone::{APEX, RIM};

pub struct Walk<'a> {
    field: &'a Field,
    path: Path,
    /// For each dart from the opening's last on, how many of the steps after it have been tried.
    tried: Vec<usize>,
    /// The vertices of the path.
    used: Vec<bool>,
    /// The number of the last search for the rim that came by each vertex.
    searched: Vec<u64>,
    searches: u64,
    pending: Vec<usize>,
}

impl<'a> Walk<'a> {
    pub fn new(field: &'a Field, opening: Path) -> Self {
        let vertices = field.cone.graph().vertices;
        let (used, searched) = (vec![false; vertices], vec![0; vertices]);
        let (path, pending) = Default::default();
        let mut walk = Walk { field, path, tried: vec![0], used, searched, searches: 0, pending };
        walk.used[APEX] = true;
        opening.into_iter().for_each(|dart| walk.push(dart));
        walk
    }

    pub fn path(&self) -> &[usize] {
        &self.path
    }

    /// The darts that leave the end of a path that is not complete.
    pub fn steps(&self) -> &'a [usize] {
        self.field.after(self.path[self.path.len() - 1])
    }

    pub fn is_complete(&self) -> bool {
        self.field.is_complete(&self.path)
    }

    pub fn push(&mut self, dart: usize) {
        self.used[self.field.vertex_reached(dart)] = true;
        self.path.push(dart);
    }

    /// Whether the rim can still be reached after this step. Without this look ahead, the search
    /// could spend an age in a pocket.
    pub fn leads_out(&mut self, dart: usize) -> bool {
        let next = self.field.vertex_reached(dart);
        if self.used[next] {
            return false;
        }
        self.searches += 1;
        self.pending.clear();
        self.pending.push(next);
        while let Some(vertex) = self.pending.pop() {
            if vertex == RIM {
                return true;
            }
            for &near in self.field.neighbours(vertex) {
                if !self.used[near] && self.searched[near] != self.searches {
                    self.searched[near] = self.searches;
                    self.pending.push(near);
                }
            }
        }
        false
    }

    /// Moves on to the next complete path, if there is one.
    pub fn advance(&mut self) -> bool {
        while let Some(tried) = self.tried.last_mut() {
            let place = std::mem::replace(tried, *tried + 1);
            let steps = if self.is_complete() { &[] } else { self.steps() };
            match steps.get(place) {
                None if place == 0 && self.is_complete() => return true,
                None => {
                    self.tried.pop();
                    self.path.pop().inspect(|&it| self.used[self.field.vertex_reached(it)] = false);
                }
                Some(&dart) if self.leads_out(dart) => {
                    self.push(dart);
                    self.tried.push(0);
                }
                Some(_) => {}
            }
        }
        false
    }
}
