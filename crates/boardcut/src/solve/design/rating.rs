//! Two measures of a puzzle: how its pieces wind, and how hard it is to solve.

use crate::grid::Dissection;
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
    let is_in =
        |r: usize, c: usize| dissection.piece_at(r.wrapping_sub(1), c.wrapping_sub(1)) == Some(0);
    let at = |r, c| match [is_in(r, c), is_in(r, c + 1), is_in(r + 1, c), is_in(r + 1, c + 1)] {
        [true, false, false, true] | [false, true, true, false] => 2,
        around => around.iter().filter(|&&is_in| is_in).count() % 2,
    };
    (0..=dissection.rows()).flat_map(|r| (0..=dissection.columns()).map(move |c| at(r, c))).sum()
}
