//! The line along one side of a cell, if there is one.

use super::{Survey, most, opacity};
use crate::grid::Square;
use crate::sight::numbers::{distance, towards};
use crate::sight::picture::{Colour, Spot, mean};

/// The samples to either side of a line, and the share of a cell's width from each to the next.
const REACH: usize = 10;
const STEP: f64 = 0.017;

#[derive(Clone, Copy, Debug, Default)]
pub struct Line {
    /// The opacity of its middle.
    pub strength: f32,
    /// The width of a black line with as much ink, as a share of a cell's width.
    pub weight: f32,
}

impl Line {
    /// The side is measured in three parts, and the middling one counts, since a mark or a word may
    /// touch another.
    pub(super) fn of(survey: &Survey, cells: [Square; 2], [from, to]: [Spot; 2]) -> Self {
        let fills = || cells.iter().filter_map(|&it| survey.fills.get(it));
        let darkest = [0, 1, 2].map(|it| fills().map(|fill| fill.tone[it]).fold(255.0, f32::min));
        let lightest = [0, 1, 2].map(|it| fills().map(|fill| fill.ground[it]).fold(0.0, f32::max));
        let (length, width) = (distance(from, to), survey.width());
        let normal = [to[1] - from[1], from[0] - to[0]].map(|it| it / length * STEP * width);
        let part = |start: f64| {
            let across = |place: usize| {
                let aside = place as f64 - REACH as f64;
                let spots = [0.0, 0.05, 0.1, 0.15].map(|it| towards(from, to, start + it));
                let colours = spots
                    .map(|it| survey.at([it[0] + aside * normal[0], it[1] + aside * normal[1]]));
                mean(colours.into_iter().flatten()).map(|it| opacity(it, [darkest, lightest]))
            };
            let profile = std::array::from_fn(across);
            profile[REACH - 2..=REACH + 2]
                .iter()
                .any(Option::is_some)
                .then(|| ridge(profile.map(Option::unwrap_or_default)))
        };
        let mut parts = Vec::from_iter([0.225, 0.425, 0.625].into_iter().filter_map(part));
        parts.sort_by(|a, b| a.weight.total_cmp(&b.weight));
        parts.get(parts.len() / 2).copied().unwrap_or_default()
    }
}

/// The highest ridge near the middle of a profile, as far as its flanks fall.
fn ridge(profile: [Colour; 2 * REACH + 1]) -> Line {
    let heights = profile.map(most);
    let top =
        (REACH - 5..=REACH + 5).max_by(|&a, &b| heights[a].total_cmp(&heights[b])).unwrap_or(REACH);
    let strength = heights[top];
    let flank = |heights: &mut dyn Iterator<Item = &f32>| -> f32 {
        let falling = heights.scan(strength, |least, &it| {
            *least = it.min(*least);
            (*least > 0.2 * strength).then_some(*least)
        });
        falling.sum()
    };
    let ink =
        strength + flank(&mut heights[..top].iter().rev()) + flank(&mut heights[top + 1..].iter());
    // A red line stands out among black ones, although it is no wider.
    let is_vivid = profile[top].iter().any(|&it| it < strength - 0.55);
    Line { strength, weight: ink * STEP as f32 * if is_vivid { 2.5 } else { 1.0 } }
}
