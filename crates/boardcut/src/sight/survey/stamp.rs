//! The ink in the middle of a cell, in a form that can be compared with that in another.

use std::f64::consts::TAU;

use super::{Survey, most, opacity};
use crate::grid::Square;
use crate::sight::numbers::{distance, quantile};
use crate::sight::picture::{Colour, Spot, contrast, mean};

/// The samples each way across a cell, and across the mark alone.
const SIDE: usize = 48;
const GLYPH: usize = 24;

pub struct Stamp {
    /// The opacity of its darkest ink.
    pub strength: f32,
    /// How far its ink lies from its middle, in the mean, as a share of a cell's width.
    pub size: f32,
    colour: Colour,
    /// Whether it stands in a ring, which is no part of its glyph.
    is_ringed: bool,
    /// Its ink, centred and at a standard size, from 0 to 1. The second is more blurred.
    glyphs: [Vec<f32>; 2],
}

/// The part of a cell that is clear of its lines.
struct Window<'a> {
    survey: &'a Survey<'a>,
    centre: Spot,
    /// The steps across and down of one cell's width.
    axes: [Spot; 2],
    /// For each side, the direction out of the cell, and how far the window reaches that way.
    bounds: Vec<(Spot, f64)>,
    /// The corners are left out, for tiles are rounded.
    radius: f64,
    ground: [Colour; 2],
}

impl<'a> Window<'a> {
    fn new(survey: &'a Survey<'a>, cell: Square) -> Option<Self> {
        let (centre, fill) = (survey.polygon(cell).0, survey.fills.get(cell)?);
        let axes @ [a, b] = survey.lattice.axes(cell);
        let own = |spot: Spot| {
            let ([x, y], area) =
                ([0, 1].map(|it| spot[it] - centre[it]), a[0] * b[1] - a[1] * b[0]);
            [(x * b[1] - y * b[0]) / area, (y * a[0] - x * a[1]) / area]
        };
        let bound = |(near, ends): (Square, [Spot; 2])| {
            let ([from, to], line) = (ends.map(own), survey.line([cell, near]));
            let out = [to[1] - from[1], from[0] - to[0]].map(|it| it / distance(from, to));
            let half_width = f64::from(line.weight / line.strength.max(0.2)) / 2.0;
            let margin = (half_width + 0.03 + 1.0 / survey.width()).clamp(0.12, 0.2);
            let reach = out[0] * from[0] + out[1] * from[1];
            (out, (reach - margin).min(reach * survey.clearing.to_side - 0.03))
        };
        let bounds = survey.lattice.sides(cell).map(bound).collect();
        let corner = survey.lattice.sides(cell).next()?.1[0];
        let radius = (distance(own(corner), [0.0; 2]) * survey.clearing.to_corner - 0.04).min(0.41);
        Some(Window { survey, centre, axes, bounds, radius, ground: [fill.ground; 2] })
    }

    /// The colour at a place, across and down from the centre.
    fn colour(&self, [x, y]: Spot) -> Option<Colour> {
        let is_within = self.bounds.iter().all(|&(out, reach)| out[0] * x + out[1] * y < reach);
        (is_within && x * x + y * y < self.radius.powi(2)).then_some(())?;
        self.at([x, y])
    }

    fn at(&self, [x, y]: Spot) -> Option<Colour> {
        self.survey
            .at([0, 1].map(|it| self.centre[it] + x * self.axes[0][it] + y * self.axes[1][it]))
    }

    /// The inner radius of a ring round the centre, and whether anything stands in it.
    fn ring(&self) -> Option<(f64, bool)> {
        const SPOKES: u32 = 24;
        let inked = |radius: f64| {
            let is_inked = |&spoke: &u32| {
                let (sine, cosine) = (TAU * f64::from(spoke) / f64::from(SPOKES)).sin_cos();
                let colours = [0.0, 0.012, 0.024]
                    .map(|more| self.at([cosine, sine].map(|it| it * (radius + more))));
                colours.into_iter().flatten().any(|it| most(opacity(it, self.ground)) > 0.3)
            };
            (0..SPOKES).filter(is_inked).count() as u32
        };
        let radii = (14..29).map(|it| f64::from(it) * 0.015).filter(|&it| it < self.radius);
        let ring = radii
            .into_iter()
            .find(|&it| inked(it) >= SPOKES - 1 && inked(it - 0.055) < SPOKES / 4)?;
        Some((ring, (1..5).any(|it| inked(f64::from(it) * 0.14 * ring) > 0)))
    }

    fn ink(&self, place: Spot) -> Option<f32> {
        self.colour(place).map(|it| most(opacity(it, self.ground)))
    }
}

/// The middles of so many samples each way over a square, from its centre.
fn samples(side: usize, reach: f64) -> impl Iterator<Item = Spot> {
    let place = move |it: usize| (2.0 * (it as f64 + 0.5) / side as f64 - 1.0) * reach;
    (0..side * side).map(move |it| [place(it % side), place(it / side)])
}

impl Stamp {
    pub fn of(survey: &Survey, cell: Square) -> Option<Self> {
        let mut window = Window::new(survey, cell)?;
        samples(SIDE / 3, 0.42)
            .any(|it| window.ink(it).is_some_and(|ink| ink > 0.08))
            .then_some(())?;
        let ring = window.ring();
        let mut core = (0.8 * window.radius).min(0.28);
        match ring {
            Some((radius, true)) => (window.radius, core) = (radius - 0.035, radius - 0.06),
            Some((radius, false)) => {
                (window.radius, core) = (radius + 0.085, radius + 0.085);
                window.bounds.iter_mut().for_each(|bound| bound.1 += 0.04);
            }
            None => {}
        }
        let inks = Vec::from_iter(samples(SIDE, 0.42).filter_map(|it| Some((it, window.ink(it)?))));
        let fill = survey.fills.get(cell)?;
        (!fill.is_hatched || (fill.depth() - survey.hatching).abs() > 0.07).then_some(())?;
        let floor = if fill.is_hatched { hatching(&inks, window.radius)? } else { 0.0 };
        let peak = quantile(inks.iter().map(|it| it.1), 0.99)?;
        // Ink that hugs the rim belongs to a line, and ink that is everywhere is noise or a shadow.
        let core = inks.iter().filter(|it| distance(it.0, [0.0; 2]) < core);
        let haze = quantile(inks.iter().map(|it| it.1), 0.2)?.min(0.05);
        let rim = inks.iter().filter(|it| distance(it.0, [0.0; 2]) > 0.85 * window.radius);
        let streaks = quantile(rim.map(|it| it.1), 0.9).unwrap_or(0.0).min(0.17);
        let strength = quantile(core.map(|it| it.1), 0.98)? - floor.max(2.5 * haze).max(streaks);
        Some(strength).filter(|&it| it > 0.04)?;
        let floor = floor.max(0.25 * peak);
        let marked =
            || inks.iter().filter(|it| it.1 > floor).map(|it| (it.0, f64::from(it.1 - floor)));
        let total = Some(marked().map(|it| it.1).sum::<f64>()).filter(|_| peak > floor)?;
        let middle = [0, 1].map(|axis| marked().map(|it| it.0[axis] * it.1).sum::<f64>() / total);
        let spread = marked().map(|it| distance(it.0, middle).powi(2) * it.1).sum::<f64>();
        let size = (spread / total).sqrt();
        let glyph = samples(GLYPH, 2.0 * size).map(|[x, y]| {
            let ink = window.ink([middle[0] + x, middle[1] + y]).unwrap_or(0.0);
            ((ink - floor) / (peak - floor)).clamp(0.0, 1.0)
        });
        let sharp = blurred(&Vec::from_iter(glyph));
        let soft = (0..8).fold(sharp.clone(), |it, _| blurred(&it));
        let darkest =
            inks.iter().filter(|it| it.1 > 0.8 * peak).filter_map(|it| window.colour(it.0));
        Some(Stamp {
            strength,
            size: size as f32,
            colour: mean(darkest)?,
            glyphs: [sharp, soft],
            is_ringed: ring.is_some_and(|it| it.1),
        })
    }

    /// It is 0 for the same mark, and about 1 where one has a stroke that the other lacks. Marks that
    /// were drawn by hand are compared only roughly.
    pub fn difference(&self, other: &Self, is_by_hand: bool) -> f32 {
        let [own, theirs] = [self, other].map(|it| &it.glyphs[usize::from(is_by_hand)]);
        let pairs = || own.iter().zip(theirs);
        let shape = match is_by_hand {
            true => {
                let [a, b] =
                    [own, theirs].map(|all| all.iter().map(|it| it * it).sum::<f32>().sqrt());
                pairs().map(|(own, theirs)| (own / a - theirs / b).powi(2)).sum::<f32>().sqrt()
            }
            false => {
                let excess = |own: &[f32], other: &[f32], place: usize| {
                    let near = [0, 1, GLYPH]
                        .into_iter()
                        .flat_map(|it| [place + it, place.wrapping_sub(it)]);
                    // An edge that is only a little out of place counts for less.
                    own[place]
                        - 0.6 * other[place]
                        - 0.4
                            * near
                                .filter_map(|it| other.get(it))
                                .fold(0.0, |most, &it| it.max(most))
                };
                let gaps =
                    (0..own.len()).map(|it| excess(own, theirs, it).max(excess(theirs, own, it)));
                quantile(gaps, 0.997).unwrap_or(0.0)
            }
        };
        if self.is_ringed != other.is_ringed {
            return 1.0;
        }
        let hue = |colour: Colour| colour.map(|it| it - colour.iter().sum::<f32>() / 3.0);
        let colour = contrast(hue(self.colour), hue(other.colour)) / 200.0;
        shape.max(colour).max(0.6 * (self.size / other.size).ln().abs())
    }
}

/// The darkest that the hatching of a cell gets, if anything in its middle is unlike that.
fn hatching(inks: &[(Spot, f32)], radius: f64) -> Option<f32> {
    let within = |near: f64, far: f64| {
        inks.iter().filter(move |it| (near..far).contains(&distance(it.0, [0.0; 2]))).map(|it| it.1)
    };
    let mean = |near, far| within(near, far).sum::<f32>() / within(near, far).count().max(1) as f32;
    let tone = quantile(within(0.0, 1.0), 0.8)?;
    ((mean(0.0, 0.68 * radius) - mean(0.78 * radius, 1.0)).abs() > 0.13).then_some(tone.min(0.6))
}

fn blurred(glyph: &[f32]) -> Vec<f32> {
    let pass = |values: &[f32], step: usize| {
        let at = |place: usize| values.get(place).copied().unwrap_or(0.0);
        Vec::from_iter(
            (0..values.len())
                .map(|it| (at(it.wrapping_sub(step)) + 2.0 * at(it) + at(it + step)) / 4.0),
        )
    };
    pass(&pass(glyph, 1), GLYPH)
}
