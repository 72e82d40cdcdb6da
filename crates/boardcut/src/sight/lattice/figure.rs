//! The figures that a net's drawn links make, and how well they explain a picture.

use rustc_hash::{FxHashMap, FxHashSet};

use super::net::{Knot, Link, Net, ends};
use crate::grid::flood;
use crate::sight::numbers::quantile;

/// Some drawn links that hang together.
pub struct Figure {
    pub links: Vec<Link>,
    /// The knots at which links of different directions meet.
    pub corners: usize,
}

impl Figure {
    pub fn knots(&self) -> impl Iterator<Item = Knot> + Clone {
        self.links.iter().flat_map(|&link| ends(link))
    }
}

impl Net {
    /// The figures that the drawn links in some directions make.
    pub fn figures(&self, directions: usize) -> Vec<Figure> {
        let mut meetings = FxHashMap::<Knot, Vec<Link>>::default();
        for (&link, ink) in &self.inks {
            if link.1 < directions && ink.cover.count_ones() >= 8 {
                ends(link).into_iter().for_each(|end| meetings.entry(end).or_default().push(link));
            }
        }
        let mut seeds = Vec::from_iter(meetings.keys().copied());
        seeds.sort_unstable();
        let (mut seen, mut knots) = (FxHashSet::default(), Vec::new());
        let figure = |seed: Knot| {
            seen.insert(seed).then_some(())?;
            let beside = |knot: Knot| meetings[&knot].iter().flat_map(|&link| ends(link));
            flood(seed, &mut knots, beside, |_, to| seen.insert(to));
            let own = |knot: &Knot| {
                let start = *knot;
                meetings[knot].iter().copied().filter(move |link| link.0 == start)
            };
            let is_corner =
                |knot: &&Knot| meetings[*knot].iter().any(|it| it.1 != meetings[*knot][0].1);
            let corners = knots.iter().filter(is_corner).count();
            (corners >= 4).then(|| Figure { links: knots.iter().flat_map(own).collect(), corners })
        };
        seeds.into_iter().filter_map(figure).collect()
    }

    /// How much of the picture a figure explains. Only corners count, since a straight edge lies on
    /// some line of almost any net. A mere frame has few of them.
    fn merit(&self, figure: &Figure) -> f64 {
        let mut arms = FxHashMap::<Knot, [[f64; 2]; 4]>::default();
        // Oblong cells are believed only if their lines are plain, as the grain of wood is not.
        let [across, down] = self.pitches();
        let is_oblong = !(0.7..1.4).contains(&(across / down));
        let usual =
            quantile(figure.links.iter().map(|it| self.inks[it].strength), 0.7).unwrap_or(1.0);
        for &link in &figure.links {
            let ink = self.inks[&link];
            let plainness = if is_oblong {
                0.85 * f64::from((2.0 * ink.strength / usual).min(1.0))
            } else {
                1.0
            };
            let worth = ink.worth.max(0.0) / ink.length.powf(0.4);
            for (knot, half) in ends(link).into_iter().zip(ink.cover.to_le_bytes()) {
                let fullness = (f64::from(half.count_ones()) / 7.0).min(1.0).powi(2) * plainness;
                let arm = &mut arms.entry(knot).or_default()[link.1];
                *arm = [arm[0].max(fullness), arm[1] + fullness * worth];
            }
        }
        let (mut corners, mut sum) = (0.0, 0.0);
        for mut own in arms.into_values() {
            own.sort_by(|a, b| b[0].total_cmp(&a[0]));
            corners += own[1][0].sqrt();
            sum += own[1][0].sqrt() * own.iter().map(|it| it[1]).sum::<f64>();
        }
        sum * f64::max(corners - 3.0, 0.1) / (corners + 8.0)
    }

    /// Its best figure together with any that are nearly as good, and their merit.
    pub fn best_figure(&self, directions: usize) -> Option<(f64, Figure)> {
        let all =
            Vec::from_iter(self.figures(directions).into_iter().map(|it| (self.merit(&it), it)));
        let most = all.iter().map(|it| it.0).fold(0.0, f64::max);
        let good = all.into_iter().filter(|it| it.0 > 0.25 * most).map(|it| it.1);
        let whole = good.reduce(|mut all, figure| {
            all.links.extend(figure.links);
            Figure { corners: all.corners + figure.corners, ..all }
        })?;
        Some((self.merit(&whole), whole))
    }
}
