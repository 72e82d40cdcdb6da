//! How much of a cell is clear of its border, which may be a thick line, a bevel or the gap round a tile.

use super::Survey;
use crate::sight::numbers::{median, towards};
use crate::sight::picture::{Colour, contrast};

const STEP: f64 = 0.04;
/// The first and the last step from a centre at which a border may start.
const STEPS: std::ops::RangeInclusive<usize> = 9..=24;
const MOST_CELLS: usize = 200;

/// Shares of the way from a cell's centre.
#[derive(Clone, Copy, Debug)]
pub struct Clearing {
    pub to_corner: f64,
    pub to_side: f64,
}

impl Clearing {
    pub const WHOLE: Self = Clearing { to_corner: 1.0, to_side: 1.0 };

    /// It is the same for every cell of a picture. Marks differ from cell to cell, and borders do not.
    pub(super) fn of(survey: &Survey) -> Self {
        let closed = &survey.lattice.closed;
        let chosen = closed.iter().step_by(closed.len() / MOST_CELLS + 1);
        let cells = Vec::from_iter(chosen.map(|&cell| survey.polygon(cell)));
        let Some((_, corners)) = cells.get(3) else { return Clearing::WHOLE };
        let reach = |place: usize, aside: f64| {
            let colour = |step: usize| {
                let change = |(centre, corners): &(_, Vec<_>)| {
                    let rim = towards(corners[place], corners[(place + 1) % corners.len()], aside);
                    let [inner, outer] =
                        [step - 1, step].map(|it| towards(*centre, rim, it as f64 * STEP));
                    survey.at(inner).zip(survey.at(outer))
                };
                let changes = Vec::from_iter(cells.iter().filter_map(change));
                [0, 1, 2]
                    .map(|it| median(changes.iter().map(|(a, b)| b[it] - a[it])).unwrap_or(0.0))
            };
            end_of_plain(&Vec::from_iter(STEPS.map(colour)))
        };
        let least = |aside| (0..corners.len()).map(|place| reach(place, aside)).fold(1.0, f64::min);
        Clearing { to_corner: least(0.0), to_side: least(0.5) }
    }
}

/// Where the longest run of slight changes ends.
fn end_of_plain(changes: &[Colour]) -> f64 {
    let (mut run, mut best) = (0, (0, changes.len()));
    for (place, &change) in changes.iter().enumerate() {
        run = if contrast(change, [0.0; 3]) < 4.0 { run + 1 } else { 0 };
        if run > best.0.max(3) {
            best = (run, place);
        }
    }
    ((STEPS.start() + best.1) as f64 * STEP).max(0.5)
}
