//! The line along one side of a cell, if there is one.

use arrayvec::ArrayVec;

use super::{Survey, most, opacity};
use crate::grid::Square;
use crate::sight::numbers::{distance, towards};
use crate::sight::picture::{Colour, Spot, contrast, mean};

/// The samples to either side of a line, and the share of a cell's width from each to the next.
const REACH: usize = 10;
const STEP: f64 = 0.017;

#[derive(Clone, Copy, Debug, Default)]
pub struct Line {
    /// The opacity of its middle.
    pub strength: f32,
    /// The width of a black line with as much ink, as a share of a cell's width.
    pub weight: f32,
    /// Whether the fills on its two sides are different, and meet just here.
    pub is_sharp: bool,
}

impl Line {
    /// The side is measured in three parts. A line runs straight through all of them, though it may be
    /// faint or smudged in one. Words that lie across the side do not.
    pub(super) fn of(survey: &Survey, cells: [Square; 2], [from, to]: [Spot; 2]) -> Self {
        let fills = || cells.iter().filter_map(|&it| survey.fills.get(it));
        let darkest = [0, 1, 2].map(|it| fills().map(|fill| fill.tone[it]).fold(255.0, f32::min));
        let lightest = [0, 1, 2].map(|it| fills().map(|fill| fill.ground[it]).fold(0.0, f32::max));
        let (length, width) = (distance(from, to), survey.width());
        let normal = [to[1] - from[1], from[0] - to[0]].map(|it| it / length * STEP * width);
        let colour = |along: f64, aside: f64| {
            let [x, y] = towards(from, to, along);
            survey.at([x + aside * normal[0], y + aside * normal[1]])
        };
        let part = |start: f64| {
            let across = |place: usize| {
                let aside = place as f64 - REACH as f64;
                let colours = [0.0, 0.04, 0.08, 0.12, 0.16].map(|it| colour(start + it, aside));
                let mut colours = ArrayVec::<_, 5>::from_iter(colours.into_iter().flatten());
                let ink = |colour| opacity(colour, [darkest, lightest]);
                colours.sort_by(|&a, &b| most(ink(a)).total_cmp(&most(ink(b))));
                mean(colours.into_iter().take(3)).map(ink)
            };
            let profile = std::array::from_fn(across);
            let is_seen = profile[REACH - 2..=REACH + 2].iter().any(Option::is_some);
            is_seen.then(|| ridge(profile.map(Option::unwrap_or_default), darkest))
        };
        let mut parts = Vec::from_iter([0.22, 0.42, 0.62].into_iter().filter_map(part));
        let is_straight = parts.windows(2).all(|it| it[0].1.abs_diff(it[1].1) <= 4);
        parts.sort_by(|a, b| a.0.weight.total_cmp(&b.0.weight));
        let is_drawn = survey.lattice.is_drawn(cells);
        let line =
            parts.get(if is_straight || is_drawn { parts.len() / 2 } else { 0 }).map(|it| it.0);
        let clutter = |aside: f64| {
            let beside = (0..16).filter_map(|it| {
                colour(0.2 + 0.04 * f64::from(it), aside * (7.0 + f64::from(it % 4)))
            });
            beside.map(|it| most(opacity(it, [darkest, lightest]))).sum::<f32>() / 16.0
        };
        let line = line.filter(|it| {
            is_drawn
                || it.strength == 0.0
                || [(cells[0], -1.0), (cells[1], 1.0)].into_iter().all(|(cell, aside)| {
                    let is_patterned = survey
                        .fills
                        .get(cell)
                        .is_some_and(|it| it.is_hatched && it.depth() > 0.7 * survey.hatching);
                    (is_patterned && survey.hatching > 0.0 && it.strength > 0.7)
                        || clutter(aside) < (0.2 * it.strength).max(0.05)
                })
        });

        // The outermost samples lie within the two cells, and the normal points out of the first.
        let is_true = |cell: Square, aside: f64| {
            let near = mean([0.3, 0.5, 0.7].into_iter().filter_map(|it| colour(it, aside)));
            let [own, other] =
                [cell, cells[usize::from(cell == cells[0])]].map(|it| survey.fills.get(it));
            let (Some(near), Some(own), Some(other)) = (near, own, other) else { return true };
            contrast(near, own.tone) < 0.4 * contrast(own.tone, other.tone)
        };
        let aside = (REACH as f64).max((1.0 - survey.clearing.to_side) * 0.5 / STEP + 2.0);
        Line {
            is_sharp: is_true(cells[0], -aside) && is_true(cells[1], aside),
            ..line.unwrap_or_default()
        }
    }
}

/// The highest ridge near the middle of a profile, as far as its flanks fall, and where its top is.
fn ridge(profile: [Colour; 2 * REACH + 1], ground: Colour) -> (Line, usize) {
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
    let is_vivid = (0..3).any(|it| ground[it] > 150.0 && profile[top][it] < strength - 0.55);
    let weight = ink * STEP as f32 * if is_vivid { 2.5 } else { 1.0 };
    (Line { strength, weight, is_sharp: false }, top)
}
