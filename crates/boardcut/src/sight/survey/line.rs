//! The line along one side of a cell, if there is one.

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

/// The ground along one side, and a little to either side of it.
struct Strip<'a> {
    survey: &'a Survey<'a>,
    cells: [Square; 2],
    ends: [Spot; 2],
    /// From one sample to the next, out of the first cell.
    normal: Spot,
    /// The darkest and the lightest that the two cells are.
    ground: [Colour; 2],
}

impl Line {
    /// The side is measured in three parts. A line runs straight through all of them, though it may be
    /// faint or smudged in one. Words that lie across the side do not.
    pub(super) fn of(survey: &Survey, cells: [Square; 2], ends: [Spot; 2]) -> Self {
        let (strip, is_drawn) = (Strip::new(survey, cells, ends), survey.lattice.is_drawn(cells));
        let mut parts =
            Vec::from_iter([0.2, 0.4, 0.6].into_iter().filter_map(|it| strip.ridge(it)));
        let is_straight = parts.windows(2).all(|it| it[0].1.abs_diff(it[1].1) <= 4);
        parts.sort_by(|a, b| a.0.weight.total_cmp(&b.0.weight));
        let line = parts.get(if is_straight || is_drawn { parts.len() / 2 } else { 0 });
        let line = line.map(|it| it.0).filter(|it| is_drawn || strip.stands_clear(it.strength));
        Line { is_sharp: strip.is_sharp(), ..line.unwrap_or_default() }
    }
}

impl<'a> Strip<'a> {
    fn new(survey: &'a Survey<'a>, cells: [Square; 2], ends @ [from, to]: [Spot; 2]) -> Self {
        let fills = || cells.iter().filter_map(|&it| survey.fills.get(it));
        let darkest = [0, 1, 2].map(|it| fills().map(|fill| fill.tone[it]).fold(255.0, f32::min));
        let lightest = [0, 1, 2].map(|it| fills().map(|fill| fill.ground[it]).fold(0.0, f32::max));
        let scale = STEP * survey.width() / distance(from, to);
        let normal = [to[1] - from[1], from[0] - to[0]].map(|it| it * scale);
        Strip { survey, cells, ends, normal, ground: [darkest, lightest] }
    }

    /// At a share of the way along it, and so many samples to one side.
    fn colour(&self, along: f64, aside: f64) -> Option<Colour> {
        let [x, y] = towards(self.ends[0], self.ends[1], along);
        self.survey.at([x + aside * self.normal[0], y + aside * self.normal[1]])
    }

    /// Of the fifth of the side that starts here. The gaps of a dashed line only make it paler.
    fn ridge(&self, start: f64) -> Option<(Line, usize)> {
        let profile = std::array::from_fn(|place| {
            let colours = [0.02, 0.06, 0.1, 0.14, 0.18]
                .map(|it| self.colour(start + it, place as f64 - REACH as f64));
            mean(colours.into_iter().flatten()).map(|it| opacity(it, self.ground))
        });
        let is_seen = profile[REACH - 2..=REACH + 2].iter().any(Option::is_some);
        is_seen.then(|| ridge(profile.map(Option::unwrap_or_default), self.ground[0]))
    }

    /// Whether there is no other ink beside a line, but for the picture's usual hatching.
    fn stands_clear(&self, strength: f32) -> bool {
        let is_clear = |(cell, way): (Square, f64)| {
            let usual = Some(self.survey.hatching).filter(|&it| it > 0.0 && strength > 0.7);
            let fill = self.survey.fills.get(cell).filter(|it| it.is_hatched);
            let beside = (0..16).filter_map(|it| {
                self.colour(0.2 + 0.04 * f64::from(it), way * (7.0 + f64::from(it % 4)))
            });
            let ink = beside.map(|it| most(opacity(it, self.ground))).sum::<f32>() / 16.0;
            ink < (0.2 * strength).max(0.05)
                || fill.zip(usual).is_some_and(|(it, usual)| it.depth() > 0.7 * usual)
        };
        strength == 0.0 || self.cells.into_iter().zip([-1.0, 1.0]).all(is_clear)
    }

    fn is_sharp(&self) -> bool {
        let [Some(a), Some(b)] = self.cells.map(|it| self.survey.fills.get(it)) else {
            return true;
        };
        let aside = (REACH as f64).max((1.0 - self.survey.clearing.to_side) * 0.5 / STEP + 2.0);
        [(a, -aside), (b, aside)].into_iter().all(|(fill, aside)| {
            let near = mean([0.3, 0.5, 0.7].into_iter().filter_map(|it| self.colour(it, aside)));
            near.is_none_or(|it| contrast(it, fill.tone) < 0.4 * contrast(a.tone, b.tone))
        })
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
