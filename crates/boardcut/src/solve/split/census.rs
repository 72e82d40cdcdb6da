//! The sums of a search, for each shape of piece.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::sums::Sums;
use crate::grid::{Board, Form, Squares, Turning};
use crate::search::parallel::lock;
use crate::search::{Budget, Flow};

/// About what a shape takes for each square of its picture, and besides those.
const BYTES: [usize; 2] = [60, 300];

/// The sums of one search so far, for each shape.
#[derive(Default)]
pub struct Census(pub Mutex<FxHashMap<Form, (Board, Sums)>>);

impl Census {
    pub fn clear(&self) {
        lock(&self.0).clear();
    }

    pub fn add(&self, piece: &Squares<()>, sums: &Sums, budget: &Budget) -> Flow {
        let cells = piece.map(|_, ()| Some(None));
        let shape = Board::new(cells.cropped(), Vec::new());
        let (form, squares) = (Form::of(&shape, Turning::Flip), shape.rows() * shape.columns());
        let all = &mut *lock(&self.0);
        let (shown, known) = all.entry(form).or_insert_with(|| (shape.clone(), Sums::default()));
        known.add(sums);
        // The least of its pictures is the same whichever thread met it first.
        if rank(&shape) < rank(shown) {
            *shown = shape;
        }
        let bytes = all.len() * (BYTES[0] * squares + BYTES[1]);
        Ok(budget.control.require_memory_so_far(bytes as f64)?)
    }
}

/// Low shapes come first, and of those the ones that are fullest at the top left.
pub fn rank(shape: &Board) -> (usize, usize, Vec<(usize, usize)>) {
    (shape.rows(), shape.columns(), shape.cells().collect())
}
