//! The colour of a cell. It is taken near the corners, where marks do not reach.

use super::light::level;
use super::{Survey, most, opacity};
use crate::grid::Square;
use crate::sight::numbers::{median, quantile, towards};
use crate::sight::picture::{Colour, Spot, contrast, mean, spread};

#[derive(Clone, Copy, Debug)]
pub struct Fill {
    /// Its colour from a distance.
    pub tone: Colour,
    /// Its colour between the lines of any hatching.
    pub ground: Colour,
    /// That colour, as it would be in even light.
    pub even: Colour,
    /// How much its pixels vary, round nearly every corner.
    pub texture: f32,
    /// How far the second oddest corner is from its colour. One odd corner may be a smudge.
    pub(super) patchiness: f32,
    /// For each side, how much lighter its two corners are than the whole, as a logarithm.
    pub(super) slopes: [f32; 6],
    pub is_hatched: bool,
    /// Whether straight stripes run across all of it.
    pub is_striped: bool,
    /// Whether it is struck out by thin lines from corner to corner.
    pub is_crossed: bool,
    /// Whether all of it is in the picture.
    pub is_whole: bool,
}

impl Fill {
    pub(super) fn of(survey: &Survey, cell: Square) -> Option<Self> {
        let (centre, corners) = survey.polygon(cell);
        let beside = |place: usize, aside: f64| {
            let next = place + if aside < 0.0 { corners.len() - 1 } else { 1 };
            towards(corners[place], corners[next % corners.len()], aside.abs())
        };
        let reach = (survey.clearing.to_corner - 0.03).min(0.72);
        let zones = |shares: [f64; 3]| {
            let zone = |place: usize| {
                let rays = [-0.16, -0.08, 0.0, 0.08, 0.16].map(|aside| beside(place, aside));
                let spots =
                    rays.into_iter().flat_map(|rim| shares.map(|it| towards(centre, rim, it)));
                Vec::from_iter(spots.filter_map(|spot| survey.at(spot)))
            };
            Vec::from_iter((0..corners.len()).map(zone).filter(|zone| zone.len() > 4))
        };
        let texture = |zones: &[Vec<Colour>]| quantile(zones.iter().map(|it| spread(it)), 0.3);
        // A ring round a mark may pass through every corner, but only hatching goes on beyond it.
        let inner = zones([0.1, 0.05, 0.0].map(|it| reach - it));
        let rough = texture(&inner).filter(|&it| it > 8.0);
        let outer = rough.map(|rough| (rough, zones([0.02, 0.05, 0.08].map(|it| reach + it))));
        let zones = outer
            .filter(|(rough, it)| texture(it).is_some_and(|it| it < 0.25 * rough))
            .map_or(inner, |it| it.1);
        let tones = Vec::from_iter(zones.iter().filter_map(|zone| mean(zone.iter().copied())));
        let middle = |channel: usize| median(zones.iter().flatten().map(|it| it[channel]));
        let usual = [middle(0)?, middle(1)?, middle(2)?];
        let spreads = Vec::from_iter(zones.iter().map(|zone| spread(zone)));
        let mut oddities = Vec::from_iter(tones.iter().map(|&tone| contrast(tone, usual)));
        oddities.sort_by(|a, b| b.total_cmp(a));
        let is_seen = |&corner: &Spot| survey.at(towards(centre, corner, 0.85)).is_some();
        let levels = Vec::from_iter(tones.iter().map(|&tone| level(tone)));
        let slope = |side: usize| {
            let ends = levels.get(side).filter(|_| levels.len() == corners.len())?
                + levels[(side + 1) % levels.len()];
            Some(ends / 2.0 - levels.iter().sum::<f32>() / levels.len() as f32)
        };
        // A large mark may reach a corner, but does not fill it evenly.
        let odd = tones.iter().map(|&tone| contrast(tone, usual)).zip(&spreads);
        let plain_oddity = odd.filter(|it| *it.1 < 0.3 * it.0).map(|it| it.0).fold(0.0, f32::max);
        Some(Fill {
            slopes: std::array::from_fn(|side| slope(side).unwrap_or(0.0)),
            is_striped: false,
            tone: usual,
            ground: usual,
            even: usual,
            texture: texture(&zones)?,
            patchiness: oddities.get(1).map_or(0.0, |it| it.min(plain_oddity)),
            is_hatched: false,
            is_crossed: is_crossed(survey, centre, &corners, usual),
            is_whole: corners.iter().all(is_seen),
        })
    }

    /// The opacity of its hatching, from a distance.
    pub(super) fn depth(&self) -> f32 {
        most(opacity(self.tone, [self.ground; 2]))
    }

    /// Whether its corners have different colours.
    pub fn is_patchy(&self, tolerance: f32) -> bool {
        !self.is_hatched && self.patchiness > 20.0 + 2.0 * tolerance
    }

    /// Whether it has the colour of another, to within a tolerance.
    pub fn is_like(&self, other: &Fill, tolerance: f32) -> bool {
        let gap = contrast(self.even, other.even);
        match (self.is_hatched, other.is_hatched) {
            (true, true) => gap < 55.0 + tolerance,
            (false, false) => {
                gap < tolerance + (self.texture + other.texture - 0.5 * tolerance).clamp(0.0, 8.0)
            }
            (true, false) => {
                other.texture > 2.0
                    && gap.max(contrast(self.tone, other.tone))
                        < 0.5 * contrast(self.tone, self.ground)
            }
            (false, true) => other.is_like(self, tolerance),
        }
    }
}

fn is_crossed(survey: &Survey, centre: Spot, corners: &[Spot], ground: Colour) -> bool {
    let ink = |rim: Spot, share: f64| {
        survey.at(towards(centre, rim, share)).map_or(0.0, |it| most(opacity(it, [ground; 2])))
    };
    let has_arm = |(place, &corner): (usize, &Spot)| {
        let next = corners[(place + 1) % corners.len()];
        [0.74, 0.55, 0.36].into_iter().all(|share| {
            let arm = [-0.02, 0.0, 0.02].map(|it| ink(towards(corner, next, it), share));
            let gap = || [0.3, 0.4, 0.5, 0.6, 0.7].map(|it| ink(towards(corner, next, it), share));
            (0.08..0.6).contains(&most(arm)) && gap().iter().all(|&it| it < 0.3 * most(arm))
        })
    };
    corners.len() == 4 && corners.iter().enumerate().all(has_arm)
}
