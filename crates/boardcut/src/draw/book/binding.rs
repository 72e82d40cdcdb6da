//! How a book's pages are laid out, whatever they hold.

use crate::error::{Error, Remedy, Result};

/// The columns and rows of a page of puzzles.
const GRIDS: [(usize, usize); 5] = [(1, 1), (1, 2), (2, 2), (2, 3), (3, 3)];
const USUAL_GRID: (usize, usize) = (2, 2);
/// In millimetres. It leaves room for a board on the smallest paper.
const WIDEST_GUTTER: f64 = 25.0;
const POINTS_IN_A_MILLIMETRE: f64 = 72.0 / 25.4;

#[derive(Clone, Copy, Debug, Default)]
pub struct Binding {
    /// If it was asked for.
    pub(super) grid: Option<(usize, usize)>,
    /// What the inner margin has more than the outer, in points.
    pub(super) gutter: f64,
}

impl Binding {
    /// The gutter is in millimetres.
    pub fn new(per_page: Option<usize>, gutter: Option<f64>) -> Result<Self> {
        let refusal = |option, fault: String| Error::invalid(fault).blaming(Remedy::Option(option));
        let grid = per_page.map(|puzzles| {
            let grid = GRIDS.into_iter().find(|(columns, rows)| columns * rows == puzzles);
            grid.ok_or_else(|| refusal("per_page", "choose 1, 2, 4, 6 or 9 puzzles".into()))
        });
        let gutter = gutter.unwrap_or(0.0);
        if !(0.0..=WIDEST_GUTTER).contains(&gutter) {
            return Err(refusal("gutter", format!("give from 0 to {WIDEST_GUTTER} millimetres")));
        }
        Ok(Binding { grid: grid.transpose()?, gutter: gutter * POINTS_IN_A_MILLIMETRE })
    }

    /// The columns and rows of a page of puzzles.
    pub(super) fn grid(self) -> (usize, usize) {
        self.grid.unwrap_or(USUAL_GRID)
    }

    pub fn per_page(self) -> usize {
        self.grid().0 * self.grid().1
    }
}
