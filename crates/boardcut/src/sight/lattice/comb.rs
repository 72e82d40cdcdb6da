//! The even spacings that some parallel lines may have.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

/// In pixels. Finer lines are found in a larger copy of the picture.
const FINEST: f64 = 8.0;

/// Evenly spaced lines.
#[derive(Clone, Copy, Debug)]
pub struct Comb {
    pub pitch: f64,
    /// Where one of them lies.
    pub offset: f64,
    /// It is 1 if every edge lies just on a line.
    pub fit: f64,
}

/// The spacings at which the Fourier transform of some weighted places peaks, the likeliest first.
pub fn combs(places: impl Iterator<Item = (f64, f64)>) -> Vec<Comb> {
    let mut bins = BTreeMap::<i64, [f64; 2]>::new();
    for (place, weight) in places {
        let bin = bins.entry(place.round() as i64).or_default();
        *bin = [bin[0] + weight * place, bin[1] + weight];
    }
    let lines = Vec::from_iter(bins.values().map(|&[moment, weight]| (moment / weight, weight)));
    let (Some(first), Some(last)) = (lines.first(), lines.last()) else { return Vec::new() };
    let (span, total) = (last.0 - first.0, lines.iter().map(|it| it.1).sum::<f64>());
    let step = 1.0 / (8.0 * span.max(FINEST));
    let mut waves = vec![[0.0; 2]; (1.0 / (FINEST * step)) as usize + 2];
    for &(place, weight) in &lines {
        let ((sine, cosine), mut own) = ((TAU * step * place).sin_cos(), [weight, 0.0]);
        for wave in &mut waves {
            *wave = [wave[0] + own[0], wave[1] + own[1]];
            own = [own[0] * cosine - own[1] * sine, own[0] * sine + own[1] * cosine];
        }
    }
    let comb = |frequency: f64| {
        let sum = |part: fn(f64) -> f64| -> f64 {
            lines.iter().map(|&(place, weight)| weight * part(TAU * frequency * place)).sum()
        };
        let (sine, cosine) = (sum(f64::sin), sum(f64::cos));
        let offset = sine.atan2(cosine) / (TAU * frequency);
        Comb { pitch: 1.0 / frequency, offset, fit: sine.hypot(cosine) / total }
    };
    let heights = Vec::from_iter(waves.iter().map(|it| it[0].hypot(it[1]) / total));
    let peaks = heights.windows(3).zip(1..).filter_map(|(near, place)| {
        let (before, own, after) = (near[0], near[1], near[2]);
        let shift = (after - before) / (2.0 * (2.0 * own - before - after));
        (own > before && own >= after && own > 0.12)
            .then(|| comb((f64::from(place) + shift) * step))
    });
    // A half or a third of the true pitch fits thin lines just as well.
    let mut all = Vec::from_iter(peaks);
    let merit = |comb: &Comb| comb.fit * comb.pitch.powf(0.2);
    all.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
    all
}
