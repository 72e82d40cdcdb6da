//! The solutions, by the shape of their piece.

use num_bigint::BigUint;

use super::census::{Census, rank};
use super::{Split, strategy};
use crate::error::{Error, Result};
use crate::grid::{Board, Convention};
use crate::search::parallel::lock;
use crate::search::{Budget, Control, Outcome};

/// A piece, and the solutions that are made of it, however it is turned or turned over.
pub type ShapeRow = (Board, BigUint);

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
                let own = sums.outcome(&problem.symmetries, 1, Ok(()))?;
                rows.extend(own.by(convention).map(|count| (shape, count.clone())));
            }
        }
        rows.sort_by_cached_key(|(shape, count)| (std::cmp::Reverse(count.clone()), rank(shape)));
        Ok((outcome, rows))
    }
}
