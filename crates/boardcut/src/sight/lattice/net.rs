//! A net of lines laid over a picture, and which of its links are drawn.
//!
//! A net has a knot at every pair of whole numbers. Its links run along the two axes, and along
//! the diagonals. The sides of every grid's cells are links of such a net, or halves of them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::bundles::turn;
use super::strokes::Stroke;
use crate::grid::flood;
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
}

/// What lies along one link.
#[derive(Clone, Copy, Default)]
struct Ink {
    /// A bit for each sixteenth of it that has an edge beside it.
    cover: u16,
    length: f64,
    /// The sum of the edges' distances to one side, each times its length.
    offset: f64,
}

pub struct Net {
    /// From the net to the picture.
    pub map: Perspective,
    inks: FxHashMap<Link, Ink>,
}

/// Some drawn links that hang together.
pub struct Figure {
    pub links: Vec<Link>,
    /// The knots at which links of different directions meet.
    pub corners: usize,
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
            all.extend(stroke.spots.iter().map(|&spot| Trace { spot, direction, length }));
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

fn ends((knot, direction): Link) -> [Knot; 2] {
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
    pub fn new<'a>(map: Perspective, traces: impl Iterator<Item = &'a Trace>) -> Self {
        let (back, mut net) = (map.inverse(), Net { map, inks: FxHashMap::default() });
        let pitches = net.pitches();
        for trace in traces {
            let (link, along, aside) = nearest(back.apply(trace.spot), trace.direction);
            if aside.abs() < TOLERANCE {
                let reach = 1.3 / pitches[usize::from(trace.direction == 1)];
                let ink = net.inks.entry(link).or_default();
                ink.cover |= sixteenths(along - reach.max(0.04), along + reach.max(0.04));
                (ink.length, ink.offset) =
                    (ink.length + trace.length, ink.offset + trace.length * aside);
            }
        }
        net
    }

    /// The length of a link on each axis, in pixels.
    pub fn pitches(&self) -> [f64; 2] {
        [[1.0, 0.0], [0.0, 1.0]].map(|it| distance(self.map.apply(it), self.map.apply([0.0; 2])))
    }

    /// The same net, moved as near as a camera's view allows to the edges along one figure.
    pub fn fitted(&self, traces: &[Trace], figure: &Figure) -> Self {
        let (back, links) = (self.map.inverse(), FxHashSet::from_iter(&figure.links));
        let mut equations = Equations::new([1e-2, 1e-2, 1e-3, 1e-2, 1e-2, 1e-3, 30.0, 30.0]);
        for trace in traces {
            let place @ [s, t] = back.apply(trace.spot);
            let ((link, _, aside), [a, b]) =
                (nearest(place, trace.direction), normal(trace.direction));
            if aside.abs() < TOLERANCE && links.contains(&link) {
                let line = a * s + b * t - aside;
                equations.add(
                    [a * s, a * t, a, b * s, b * t, b, -line * s, -line * t],
                    -aside,
                    1.0,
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

    /// How much of the picture a figure explains. A mere frame has few corners, and a net with the
    /// wrong pitch passes to one side of whole lines.
    pub fn merit(&self, figure: &Figure) -> f64 {
        let mut lines = FxHashMap::<(i32, usize), [f64; 2]>::default();
        for link @ (knot, direction) in &figure.links {
            let ([a, b], ink) = (normal(*direction), self.inks[link]);
            let number = a as i32 * knot[0] + b as i32 * knot[1];
            let line = lines.entry((number, *direction)).or_default();
            *line = [line[0] + ink.length, line[1] + ink.offset];
        }
        let length: f64 = lines.values().map(|[length, offset]| length - 2.0 * offset.abs()).sum();
        length * (figure.corners as f64 - 3.0) / (figure.corners as f64 + 8.0)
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

impl Figure {
    pub fn knots(&self) -> impl Iterator<Item = Knot> + Clone {
        self.links.iter().flat_map(|&link| ends(link))
    }
}
