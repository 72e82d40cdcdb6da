//! Two measures of a puzzle: how its pieces wind, and how hard it is to solve.

use crate::grid::{Corner, Dissection};
use crate::names::names;

/// A band of [`Design::steps`](crate::solve::Design::steps).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Under 100 steps.
    Easy,
    /// Under 1,000.
    Medium,
    /// Under 10,000.
    Hard,
    /// More.
    Fiendish,
}

names!(Difficulty: Easy "easy", Medium "medium", Hard "hard", Fiendish "fiendish");

impl Difficulty {
    pub(super) fn of(steps: u64) -> Self {
        match steps {
            ..100 => Difficulty::Easy,
            100..1_000 => Difficulty::Medium,
            1_000..10_000 => Difficulty::Hard,
            _ => Difficulty::Fiendish,
        }
    }
}

/// The corners of a piece's outline. A rectangle has 4.
pub(super) fn corners(dissection: &Dissection) -> usize {
    let is_in = |cell| dissection.squares.get(cell) == Some(0);
    let cells = dissection.squares.iter().filter(|it| it.1 == 0);
    let sides =
        cells.flat_map(|(cell, _)| dissection.grid().sides(cell)).filter(|side| !is_in(side.0));
    let outline = Vec::from_iter(sides.map(|side| side.1));
    let runs_on = |&&[a, b]: &&[Corner; 2]| {
        outline.contains(&[b, ((2 * b.0).wrapping_sub(a.0), (2 * b.1).wrapping_sub(a.1))])
    };
    outline.len() - outline.iter().filter(runs_on).count()
}
