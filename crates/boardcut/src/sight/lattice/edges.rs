//! The places where the colour changes quickly.

use crate::sight::numbers::quantile;
use crate::sight::picture::Picture;

/// A place where the colour changes faster than just beside it.
pub struct Edge {
    pub pixel: [u32; 2],
    pub spot: [f32; 2],
    /// The direction across the edge. It points to the lighter side.
    pub normal: [f32; 2],
    pub strength: f32,
}

pub fn dot(a: [f32; 2], b: [f32; 2]) -> f32 {
    a[0] * b[0] + a[1] * b[1]
}

/// The edges that stand out from the picture's noise, as Canny's method finds them.
pub fn edges(picture: &Picture) -> Vec<Edge> {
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
