//! A net of lines laid over a picture, and which of its links are drawn.
//!
//! A net has a knot at every pair of whole numbers. Its links run along the two axes, and along
//! the diagonals. The sides of every grid's cells are links of such a net, or halves of them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::bundles::turn;
use super::strokes::Stroke;
use crate::sight::numbers::{Equations, Perspective, distance, median};
use crate::sight::picture::Spot;

/// How far an edge may lie from its line, where the next line lies at 1.
const TOLERANCE: f64 = 0.2;
const STEPS: [Knot; 4] = [[1, 0], [0, 1], [1, -1], [1, 1]];

pub type Knot = [i32; 2];

/// The knot at which it starts, and its place in `STEPS`.
pub type Link = (Knot, usize);

/// A spot on a stroke that runs in one of a net's directions.
pub struct Trace {
    pub spot: Spot,
    pub direction: usize,
    /// The length of the stroke that it stands for.
    pub length: f64,
    /// It is 1 if the side of the later lines is the lighter, and otherwise -1.
    rise: f64,
    strength: f32,
}

/// What lies along one link.
#[derive(Clone, Copy, Default)]
pub struct Ink {
    /// A bit for each sixteenth of it that has an edge beside it.
    pub cover: u16,
    pub length: f64,
    /// The sum of the edges' distances to one side, each times its length.
    offset: f64,
    /// The sum of their lengths, each less a forfeit for lying to either side.
    pub worth: f64,
    /// That of its strongest edge.
    pub strength: f32,
}

pub struct Net {
    /// From the net to the picture.
    pub map: Perspective,
    /// How far edges lie to the lighter side of their lines. It is half of a line's width.
    inset: f64,
    pub inks: FxHashMap<Link, Ink>,
}

/// The strokes that run along a net with this map, at any pitch that is the same on both axes.
pub fn traces(strokes: &[&Stroke], map: &Perspective) -> Vec<Trace> {
    let (back, mut all) = (map.inverse(), Vec::new());
    for stroke in strokes {
        let [s, t] = back.apply(stroke.middle);
        let runs_along = |step: &Knot| {
            let ahead = map.apply([s + 0.01 * f64::from(step[0]), t + 0.01 * f64::from(step[1])]);
            let angle = (ahead[1] - stroke.middle[1]).atan2(ahead[0] - stroke.middle[0]);
            turn(angle, stroke.angle).abs() < 0.08 + 0.8 / stroke.length
        };
        if let Some(direction) = STEPS.iter().position(runs_along) {
            let length = stroke.length / stroke.spots.len() as f64;
            let ([a, b], (sine, cosine)) = (normal(direction), stroke.angle.sin_cos());
            let right = back.apply([stroke.middle[0] - sine, stroke.middle[1] + cosine]);
            let is_later = a * (right[0] - s) + b * (right[1] - t) > 0.0;
            all.extend(stroke.spots.iter().zip(&stroke.rises).map(|(&spot, &rises)| Trace {
                spot,
                direction,
                length,
                strength: stroke.strength,
                rise: if rises == is_later { 1.0 } else { -1.0 },
            }));
        }
    }
    all
}

/// The factors of a place's two coordinates in the number of its line.
fn normal(direction: usize) -> [f64; 2] {
    [[0.0, 1.0], [1.0, 0.0], [1.0, 1.0], [1.0, -1.0]][direction]
}

/// The nearest link in a direction, how far along it a place lies, and how far to its side.
fn nearest([s, t]: Spot, direction: usize) -> (Link, f64, f64) {
    let ([a, b], along) = (normal(direction), if direction == 1 { t } else { s });
    let (line, start) = ((a * s + b * t).round(), along.floor());
    let knot = if direction == 1 { [line, start] } else { [start, (line - a * start) * b] };
    ((knot.map(|it| it as i32), direction), along - start, a * s + b * t - line)
}

pub fn ends((knot, direction): Link) -> [Knot; 2] {
    [knot, [0, 1].map(|it| knot[it] + STEPS[direction][it])]
}

/// The sixteenths of a link between two places along it.
fn sixteenths(from: f64, to: f64) -> u16 {
    let below = |place: f64| (1u32 << (16.0 * place).round().clamp(0.0, 16.0) as u32) - 1;
    (below(to) & !below(from)) as u16
}

/// Whether a place lies on a line of the net that runs in this direction.
pub fn is_on_line(place: Spot, direction: usize) -> bool {
    nearest(place, direction).2.abs() < TOLERANCE
}

impl Net {
    pub fn new<'a>(map: Perspective, traces: impl Iterator<Item = &'a Trace> + Clone) -> Self {
        let back = map.inverse();
        let inset = |it: &Trace| (it.rise * nearest(back.apply(it.spot), it.direction).2) as f32;
        let insets = traces.clone().step_by(3).map(inset).filter(|it| it.abs() < 0.22);
        let inset = median(insets).map_or(0.0, f64::from).clamp(-0.15, 0.15);
        let mut net = Net { map, inset, inks: FxHashMap::default() };
        let pitches = net.pitches();
        for trace in traces {
            let (link, along, aside) = net.locate(back.apply(trace.spot), trace);
            if aside.abs() < TOLERANCE {
                let reach = 1.3 / pitches[usize::from(trace.direction == 1)];
                let ink = net.inks.entry(link).or_default();
                ink.strength = ink.strength.max(trace.strength);
                ink.worth += trace.length * (1.0 - 6.0 * aside.abs());
                ink.cover |= sixteenths(along - reach.max(0.04), along + reach.max(0.04));
                (ink.length, ink.offset) =
                    (ink.length + trace.length, ink.offset + trace.length * aside);
            }
        }
        net
    }

    /// As `nearest`, for the middle of the line of which a trace is one edge.
    fn locate(&self, place: Spot, trace: &Trace) -> (Link, f64, f64) {
        let (link, along, aside) = nearest(place, trace.direction);
        (link, along, aside - trace.rise * self.inset)
    }

    /// The strokes that lie mostly along some links.
    pub fn on<'s>(&self, links: &[Link], strokes: &[&'s Stroke]) -> Vec<&'s Stroke> {
        let (back, links) = (self.map.inverse(), FxHashSet::from_iter(links));
        let is_on = |trace: &&Trace| {
            let (link, _, aside) = self.locate(back.apply(trace.spot), trace);
            aside.abs() < TOLERANCE && links.contains(&link)
        };
        let share = |it: &Stroke| traces(&[it], &self.map).iter().filter(is_on).count();
        strokes.iter().copied().filter(|it| 2 * share(it) > it.spots.len()).collect()
    }

    /// The length of a link on each axis, in pixels.
    pub fn pitches(&self) -> [f64; 2] {
        [[1.0, 0.0], [0.0, 1.0]].map(|it| distance(self.map.apply(it), self.map.apply([0.0; 2])))
    }

    /// The same net, moved as near as a camera's view allows to the edges along some links.
    pub fn fitted(&self, traces: &[Trace], links: &[Link]) -> Self {
        let (back, links) = (self.map.inverse(), FxHashSet::from_iter(links));
        let mut equations = Equations::new([1e-2, 1e-2, 1e-3, 1e-2, 1e-2, 1e-3, 30.0, 30.0]);
        for trace in traces {
            let place @ [s, t] = back.apply(trace.spot);
            let ((link, _, aside), [a, b]) = (self.locate(place, trace), normal(trace.direction));
            if aside.abs() < TOLERANCE && links.contains(&link) {
                let line = (a * s + b * t - aside).round();
                equations.add(
                    [a * s, a * t, a, b * s, b * t, b, -line * s, -line * t],
                    -aside,
                    (1.0 - (aside / TOLERANCE).powi(2)).powi(3),
                );
            }
        }
        let [a, b, c, d, e, f, g, h] = equations.solve();
        let change = Perspective([[1.0 + a, b, c], [d, 1.0 + e, f], [g, h, 1.0]]);
        Net::new(self.map.after(&change.inverse()), traces.iter())
    }

    /// Whether edges run along most of the way between two places, which is a link or half of one.
    pub fn is_drawn(&self, [from, to]: [Spot; 2]) -> bool {
        let (link, wanted) = Net::link_between([from, to]);
        let cover = self.inks.get(&link).map_or(0, |ink| ink.cover & wanted);
        cover.count_ones() >= if wanted == u16::MAX { 8 } else { 6 }
    }

    /// The link on which the way between two places lies, and the sixteenths of it that it takes.
    pub fn link_between([from, to]: [Spot; 2]) -> (Link, u16) {
        let [ds, dt] = [0, 1].map(|it| to[it] - from[it]);
        let is_along = |step: &Knot| ds * f64::from(step[1]) == dt * f64::from(step[0]);
        let direction = STEPS.iter().position(is_along).unwrap_or(0);
        let (link, middle, _) = nearest([from[0] + ds / 2.0, from[1] + dt / 2.0], direction);
        let half = ds.abs().max(dt.abs()) / 2.0;
        (link, sixteenths(middle - half, middle + half))
    }

    /// The length of the edges along a link, in pixels.
    pub fn length(&self, link: &Link) -> f64 {
        self.inks.get(link).map_or(0.0, |ink| ink.length)
    }

    /// How far a link usually lies from where the one before it does.
    pub fn wobble(&self) -> f64 {
        let offset = |link: &Link| {
            self.inks
                .get(link)
                .filter(|ink| ink.cover.count_ones() >= 10)
                .map(|ink| ink.offset / ink.length)
        };
        let offsets = self.inks.keys().filter_map(|link| Some(offset(link)?.abs() as f32));
        median(offsets).map_or(0.0, f64::from)
    }

    /// How far the drawn lines stray from a knot along each axis, as those of a hand or a curled page do.
    pub fn stray(&self, knot: Knot) -> [f64; 2] {
        [1, 0].map(|direction: usize| {
            let (mut offset, mut length) = (0.0, 1.0);
            for (along, nearness) in (-2..2).zip([0.3, 1.0, 1.0, 0.3]) {
                for (aside, share) in [(-1, 0.03), (0, 1.0), (1, 0.03)] {
                    let mut start = knot;
                    (start[direction], start[1 - direction]) =
                        (knot[direction] + along, knot[1 - direction] + aside);
                    let ink = self.inks.get(&(start, direction)).copied().unwrap_or_default();
                    offset += nearness * share * ink.offset;
                    length += nearness * share * ink.length;
                }
            }
            offset / length
        })
    }
}
