//! Families of lines that are parallel on the page. In a photograph they meet at a vanishing point.

use std::f64::consts::PI;

use super::strokes::Stroke;
use crate::sight::numbers::{Equations, Perspective};
use crate::sight::picture::Spot;

const MOST: usize = 6;

#[derive(Clone, Copy)]
pub struct Bundle {
    /// Its direction at the centre, in radians clockwise from level.
    pub angle: f64,
    /// One over the distance from the centre to its vanishing point.
    convergence: f64,
    centre: Spot,
}

/// The most common directions. They share one centre.
pub fn bundles(strokes: &[&Stroke]) -> Vec<Bundle> {
    let total: f64 = strokes.iter().map(|it| weight(it)).sum();
    let centre = [0, 1]
        .map(|axis| strokes.iter().map(|it| weight(it) * it.middle[axis]).sum::<f64>() / total);
    let mut degrees = [0.0; 180];
    for stroke in strokes {
        let own = stroke.angle.to_degrees().round() as i32;
        for off in -8..=8 {
            degrees[(own + off).rem_euclid(180) as usize] +=
                weight(stroke) * f64::from(9 - i32::abs(off));
        }
    }
    let is_peak = |&own: &usize| {
        (1..=8).all(|off| degrees[own] > degrees[(own + off) % 180])
            && (1..=8).all(|off| degrees[own] >= degrees[(own + 180 - off) % 180])
    };
    let mut peaks = Vec::from_iter((0..180).filter(is_peak));
    peaks.sort_by(|&a, &b| degrees[b].total_cmp(&degrees[a]));
    let mut all = Vec::<Bundle>::new();
    for peak in peaks.into_iter().take(MOST) {
        let rough = Bundle { angle: (peak as f64).to_radians(), convergence: 0.0, centre };
        let bundle = [14.0, 10.0, 6.0, 4.0, 3.0, 2.0, 2.0]
            .into_iter()
            .fold(rough, |it, degrees: f64| it.refined(strokes, degrees.to_radians()));
        if all.iter().all(|other| turn(other.angle, bundle.angle).abs() > 0.1) {
            all.push(bundle);
        }
    }
    all
}

/// Long strokes show their direction best, but the edge of a page must not outweigh the board.
pub fn weight(stroke: &Stroke) -> f64 {
    stroke.length * stroke.length.min(30.0)
}

/// The least turn from the direction of one line to that of another.
pub fn turn(from: f64, to: f64) -> f64 {
    (to - from + PI / 2.0).rem_euclid(PI) - PI / 2.0
}

impl Bundle {
    /// Fits it to the strokes that run within some angle of it.
    fn refined(self, strokes: &[&Stroke], tolerance: f64) -> Self {
        let (sine, cosine) = self.angle.sin_cos();
        let mut equations = Equations::new([1e-3, 1e5]);
        for stroke in strokes {
            let [x, y] = [0, 1].map(|it| stroke.middle[it] - self.centre[it]);
            let (along, across) = (x * cosine + y * sine, y * cosine - x * sine);
            let slope = turn(self.angle, stroke.angle).tan();
            let factor = slope * along - across;
            let miss = (slope - self.convergence * factor) / (tolerance + 0.4 / stroke.length);
            if miss.abs() < 1.0 {
                equations.add([1.0, factor], slope, weight(stroke) * (1.0 - miss * miss).powi(2));
            }
        }
        let [slope, convergence] = equations.solve();
        Bundle { angle: self.angle + slope.atan(), convergence, ..self }
    }

    /// The same lines, run in whichever of their two directions is nearer to an angle.
    pub fn facing(self, angle: f64) -> Self {
        let own = angle + turn(angle, self.angle);
        let sign = (own - self.angle).cos().signum();
        Bundle { angle: own, convergence: sign * self.convergence, ..self }
    }

    /// A map that runs its first axis along these lines and its second along the others. Near the
    /// centre, its unit is a pixel.
    pub fn with(self, other: Self) -> Perspective {
        let both = [self, other];
        let ([a, b], [c, d]) = (both.map(|it| it.angle.cos()), both.map(|it| it.angle.sin()));
        let tilt =
            Perspective([[a, b, 0.0], [c, d, 0.0], [self.convergence, other.convergence, 1.0]]);
        Perspective::scaling([1.0; 2], self.centre).after(&tilt)
    }
}
