//! The straight edges in a picture. A drawn line has one on each side.

use crate::sight::numbers::quantile;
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
    pub middle: Spot,
    /// In radians, clockwise from level, within a quarter turn.
    pub angle: f64,
    pub length: f64,
}

/// A place where the colour changes faster than just beside it.
struct Edge {
    pixel: [u32; 2],
    spot: [f32; 2],
    /// The direction across the edge. Its sign means nothing.
    normal: [f32; 2],
    strength: f32,
}

pub fn strokes(picture: &Picture) -> Vec<Stroke> {
    let (edges, width, height) = (edges(picture), picture.width(), picture.height());
    let mut unused = vec![u32::MAX; width * height];
    let place = |[x, y]: [u32; 2]| y as usize * width + x as usize;
    edges.iter().zip(0..).for_each(|(edge, number)| unused[place(edge.pixel)] = number);
    let mut strongest_first = Vec::from_iter(&edges);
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

fn dot(a: [f32; 2], b: [f32; 2]) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

impl Stroke {
    fn through(chain: &[&Edge]) -> Option<Self> {
        let count = Some(chain.len() as f64).filter(|&count| count >= 4.0)?;
        let mut spots = Vec::from_iter(chain.iter().map(|edge| edge.spot.map(f64::from)));
        let middle = [0, 1].map(|it| spots.iter().map(|spot| spot[it]).sum::<f64>() / count);
        let moment = |a: usize, b: usize| -> f64 {
            spots.iter().map(|it| (it[a] - middle[a]) * (it[b] - middle[b])).sum()
        };
        let angle = (2.0 * moment(0, 1)).atan2(moment(0, 0) - moment(1, 1)) / 2.0;
        let (sine, cosine) = angle.sin_cos();
        let along = |spot: &Spot| spot[0] * cosine + spot[1] * sine;
        spots.sort_by(|a, b| along(a).total_cmp(&along(b)));
        let length = along(spots.last()?) - along(&spots[0]) + 1.0;
        spots.dedup_by(|next, kept| along(next) - along(kept) < 1.5);
        (length >= SHORTEST).then_some(Stroke { spots, middle, angle, length })
    }
}

/// The edges that stand out from the picture's noise, as Canny's method finds them.
fn edges(picture: &Picture) -> Vec<Edge> {
    let (width, height, slopes) = (picture.width(), picture.height(), slopes(picture));
    let strength = |x: usize, y: usize| dot(slopes[y * width + x], slopes[y * width + x]).sqrt();
    let noise = quantile(slopes.iter().step_by(13).map(|&it| dot(it, it).sqrt()), 0.25);
    let least = (3.5 * noise.unwrap_or(0.0)).clamp(1.2, 5.0);
    let mut edges = Vec::new();
    for (x, y) in (1..height.max(1) - 1).flat_map(|y| (1..width - 1).map(move |x| (x, y))) {
        let (own, slope) = (strength(x, y), slopes[y * width + x]);
        if own < least {
            continue;
        }
        let axis = usize::from(slope[1].abs() > slope[0].abs());
        let (before, after) = (strength(x + axis - 1, y - axis), strength(x + 1 - axis, y + axis));
        if own > before && own >= after {
            let mut spot = [x as f32 + 0.5, y as f32 + 0.5];
            spot[axis] += (after - before) / (2.0 * (2.0 * own - before - after));
            let (pixel, normal) = ([x as u32, y as u32], slope.map(|it| it / own));
            edges.push(Edge { pixel, spot, normal, strength: own });
        }
    }
    edges
}

/// How fast the colour changes across and down at each pixel, in the channel where it changes most.
fn slopes(picture: &Picture) -> Vec<[f32; 2]> {
    const SMOOTH: [i32; 5] = [1, 4, 6, 4, 1];
    const SLOPE: [i32; 5] = [-1, -2, 0, 2, 1];
    let (width, height) = (picture.width(), picture.height());
    let mut slopes = Vec::with_capacity(width * height);
    let mut columns = vec![[[0; 3]; 2]; width + 4];
    for y in 0..height {
        let rows = [0, 1, 2, 3, 4]
            .map(|it| &picture.pixels()[((y + it).clamp(2, height + 1) - 2) * width..][..width]);
        for (x, column) in columns.iter_mut().enumerate() {
            let pixels = rows.map(|row| row[x.clamp(2, width + 1) - 2]);
            let sum = |weights: [i32; 5], channel: usize| -> i32 {
                (0..5).map(|it| weights[it] * i32::from(pixels[it][channel])).sum()
            };
            *column = [SMOOTH, SLOPE].map(|weights| [0, 1, 2].map(|it| sum(weights, it)));
        }
        slopes.extend(columns.windows(5).map(|near| {
            let slope = |channel: usize| -> [i32; 2] {
                [(0, SLOPE), (1, SMOOTH)].map(|(kind, weights)| {
                    (0..5).map(|it| weights[it] * near[it][kind][channel]).sum()
                })
            };
            let steepest = [0, 1, 2].map(slope).into_iter().max_by_key(|[x, y]| x * x + y * y);
            steepest.unwrap_or_default().map(|it| it as f32 / 128.0)
        }));
    }
    slopes
}
