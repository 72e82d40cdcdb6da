//! The solutions, by the shape of their piece.

use std::sync::Mutex;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::problem::Problem;
use super::tally::Sums;
use super::{Split, strategy};
use crate::error::{Error, Result};
use crate::grid::{Board, Convention, Form, Point, Turning};
use crate::search::parallel::lock;
use crate::search::{Budget, Control, Flow, Outcome};

/// About what a shape takes for each square of its picture, and besides those.
const BYTES: [usize; 2] = [60, 300];

/// A piece, and the solutions that are made of it, however it is turned or turned over.
pub type ShapeRow = (Board, BigUint);

/// The sums of one search so far, for each shape.
#[derive(Default)]
pub struct Census(Mutex<FxHashMap<Form, (Board, Sums)>>);

impl Census {
    pub fn clear(&self) {
        lock(&self.0).clear();
    }

    pub fn add(&self, problem: &Problem, piece: &[Point], sums: &Sums, budget: &Budget) -> Flow {
        let cells = problem.picture_of(piece).map(|_, ()| Some(None));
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
fn rank(shape: &Board) -> (usize, usize, Vec<(usize, usize)>) {
    (shape.rows(), shape.columns(), shape.cells().collect())
}

impl Split<'_> {
    /// Counts the solutions for each shape of piece. If it is stopped, there are no rows.
    pub(crate) fn by_shape(
        &self,
        convention: Convention,
        control: &Control,
    ) -> Result<(Outcome, Vec<ShapeRow>)> {
        if self.has_any_shape {
            return Err(Error::invalid(
                "a table by shape needs congruent pieces, since others have no one shape; ask for one or the other",
            ));
        }
        let (mut outcome, mut rows) = (Outcome::NONE, Vec::new());
        for mut problem in self.problems() {
            problem.census = Some(Census::default());
            let own = strategy::run(&problem, self.engine, &Budget::unlimited(control), None)?.0;
            outcome = outcome.plus(own);
            if !outcome.is_complete() {
                return Ok((outcome, Vec::new()));
            }
            let shapes = problem.census.take().unwrap_or_default();
            for (_, (shape, sums)) in lock(&shapes.0).drain() {
                let own = sums.outcome(&problem, 1, Ok(()))?;
                rows.extend(own.by(convention).map(|count| (shape, count.clone())));
            }
        }
        rows.sort_by_cached_key(|(shape, count)| (std::cmp::Reverse(count.clone()), rank(shape)));
        Ok((outcome, rows))
    }
}
