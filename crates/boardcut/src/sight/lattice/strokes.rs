//! The straight edges in a picture. A drawn line has one on each side.

use super::edges::{Edge, dot};
use crate::sight::numbers::{distance, towards};
use crate::sight::picture::{Picture, Spot};

/// In pixels.
const SHORTEST: f64 = 5.0;
/// The gap that an edge may leap, in pixels, as where another line crosses it.
const LEAP: usize = 3;
/// The cosine of the most that an edge may bend from its mean direction.
const BEND: f32 = 0.92;

/// A straight edge.
pub struct Stroke {
    /// About two pixels apart, in order.
    pub spots: Vec<Spot>,
    /// At each spot, whether its right side is the lighter.
    pub rises: Vec<bool>,
    pub middle: Spot,
    /// In radians, clockwise from level, within a quarter turn.
    pub angle: f64,
    pub length: f64,
    /// How fast the colour changes across it, in the mean.
    pub strength: f32,
}

pub fn strokes(picture: &Picture, edges: &[Edge]) -> Vec<Stroke> {
    let (width, height) = (picture.width(), picture.height());
    let mut unused = vec![u32::MAX; width * height];
    let place = |[x, y]: [u32; 2]| y as usize * width + x as usize;
    edges.iter().zip(0..).for_each(|(edge, number)| unused[place(edge.pixel)] = number);
    let mut strongest_first = Vec::from_iter(edges);
    strongest_first.sort_by(|a, b| b.strength.total_cmp(&a.strength));

    let (mut all, mut chain) = (Vec::new(), Vec::new());
    for seed in strongest_first {
        if std::mem::replace(&mut unused[place(seed.pixel)], u32::MAX) == u32::MAX {
            continue;
        }
        chain.clear();
        chain.push(seed);
        let (mut sum, mut done) = (seed.normal, 0);
        while let Some(&from) = chain.get(done) {
            let normal = sum.map(|it| it / dot(sum, sum).sqrt());
            let near = |at: u32, end: usize| {
                (at as usize).saturating_sub(LEAP)..end.min(at as usize + LEAP + 1)
            };
            for y in near(from.pixel[1], height) {
                for number in &mut unused[y * width..][near(from.pixel[0], width)] {
                    let Some(to) = edges.get(*number as usize) else { continue };
                    let (agreement, step) =
                        (dot(normal, to.normal), [0, 1].map(|it| to.spot[it] - from.spot[it]));
                    if agreement.abs() > BEND && dot(normal, step).abs() < 0.8 {
                        sum = [0, 1].map(|it| sum[it] + agreement.signum() * to.normal[it]);
                        *number = u32::MAX;
                        chain.push(to);
                    }
                }
            }
            done += 1;
        }
        all.extend(Stroke::through(&chain));
    }
    all
}

impl Stroke {
    /// One that has no lighter side.
    pub fn between([from, to]: [Spot; 2], strength: f32) -> Self {
        let (length, angle) = (distance(from, to), ((to[1] - from[1]) / (to[0] - from[0])).atan());
        let count = (length / 2.0) as usize;
        let spots =
            (0..count).map(|it| towards(from, to, (it as f64 + 0.5) / count as f64)).collect();
        let rises = (0..count).map(|it| it % 2 == 0).collect();
        Stroke { spots, rises, middle: towards(from, to, 0.5), angle, length, strength }
    }

    fn through(chain: &[&Edge]) -> Option<Self> {
        let count = Some(chain.len() as f64).filter(|&count| count >= 4.0)?;
        let spots = Vec::from_iter(chain.iter().map(|edge| edge.spot.map(f64::from)));
        let middle = [0, 1].map(|it| spots.iter().map(|spot| spot[it]).sum::<f64>() / count);
        let moment = |a: usize, b: usize| -> f64 {
            spots.iter().map(|it| (it[a] - middle[a]) * (it[b] - middle[b])).sum()
        };
        let angle = (2.0 * moment(0, 1)).atan2(moment(0, 0) - moment(1, 1)) / 2.0;
        let (sine, cosine) = angle.sin_cos();
        let along = |spot: &Spot| spot[0] * cosine + spot[1] * sine;
        let rises = chain.iter().map(|edge| dot(edge.normal, [-sine as f32, cosine as f32]) > 0.0);
        let mut all = Vec::from_iter(spots.into_iter().zip(rises));
        all.sort_by(|a, b| along(&a.0).total_cmp(&along(&b.0)));
        let length = along(&all.last()?.0) - along(&all[0].0) + 1.0;
        all.dedup_by(|next, kept| along(&next.0) - along(&kept.0) < 1.5);
        let strength = chain.iter().map(|edge| edge.strength).sum::<f32>() / count as f32;
        let (spots, rises) = all.into_iter().unzip();
        (length >= SHORTEST).then_some(Stroke { spots, rises, middle, angle, length, strength })
    }
}
