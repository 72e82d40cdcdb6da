//! The colour of a cell. It is taken near the corners, where marks do not reach.

use super::{Survey, most, opacity};
use crate::grid::Square;
use crate::sight::numbers::{median, quantile, towards};
use crate::sight::picture::{Colour, Spot, contrast, lightness, mean};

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
    pub patchiness: f32,
    pub is_hatched: bool,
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
        let zone = |place: usize| {
            let rays = [-0.16, -0.08, 0.0, 0.08, 0.16].map(|aside| beside(place, aside));
            let spots = rays
                .into_iter()
                .flat_map(|rim| [0.62, 0.67, 0.72].map(|it| towards(centre, rim, it)));
            Vec::from_iter(spots.filter_map(|spot| survey.at(spot)))
        };
        let zones = Vec::from_iter((0..corners.len()).map(zone).filter(|zone| zone.len() > 4));
        let tones = Vec::from_iter(zones.iter().filter_map(|zone| mean(zone.iter().copied())));
        let middle = |channel: usize| median(zones.iter().flatten().map(|it| it[channel]));
        let usual = [middle(0)?, middle(1)?, middle(2)?];
        let spreads = zones.iter().zip(&tones).map(|(zone, &tone)| {
            let squares = zone.iter().map(|&it| (lightness(it) - lightness(tone)).powi(2));
            (squares.sum::<f32>() / zone.len() as f32).sqrt()
        });
        let mut oddities = Vec::from_iter(tones.iter().map(|&tone| contrast(tone, usual)));
        oddities.sort_by(|a, b| b.total_cmp(a));
        let is_seen = |&corner: &Spot| survey.at(towards(centre, corner, 0.85)).is_some();
        let light = quantile(zones.iter().flatten().map(|&it| lightness(it)), 0.8)?;
        Some(Fill {
            tone: mean(tones.iter().copied())?,
            ground: mean(zones.iter().flatten().copied().filter(|&it| lightness(it) >= light))?,
            even: usual,
            texture: quantile(spreads, 0.3)?,
            patchiness: oddities.get(1).copied().unwrap_or(0.0),
            is_hatched: false,
            is_crossed: is_crossed(survey, centre, &corners, usual),
            is_whole: corners.iter().all(is_seen),
        })
    }

    /// Settles whether it is hatched, once the grain of the whole picture is known.
    pub(super) fn amid(self, grain: f32) -> Self {
        match self.texture > 9.0 + 2.0 * grain.min(8.0) && !self.is_crossed {
            true => Fill { even: self.ground, is_hatched: true, ..self },
            false => Fill { tone: self.even, ground: self.even, ..self },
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
