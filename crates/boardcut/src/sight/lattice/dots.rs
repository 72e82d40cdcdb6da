//! Dotted paper. Each dot is joined to its nearest neighbours, so that it is read as ruled paper is.

use rustc_hash::FxHashMap;

use super::edges::Edge;
use super::strokes::Stroke;
use crate::grid::flood;
use crate::sight::numbers::{distance, median};
use crate::sight::picture::Spot;

/// In pixels.
const WIDEST: f32 = 14.0;
/// Fewer are full stops, and more are the grain of a photograph or a halftone.
const DOTS: std::ops::RangeInclusive<usize> = 12..=3_000;
/// A drawn line counts for more than one that is only suggested.
const FAINTNESS: f32 = 0.3;

struct Dot {
    centre: Spot,
    radius: f32,
    strength: f32,
}

pub fn joins(edges: &[Edge]) -> Vec<Stroke> {
    let mut dots = dots(edges);
    let Some(usual) = median(dots.iter().map(|it| it.radius)) else { return Vec::new() };
    dots.retain(|it| (0.7..1.4).contains(&(it.radius / usual)));
    if !DOTS.contains(&dots.len()) {
        return Vec::new();
    }
    let gaps = |own: &Dot| {
        let centre = own.centre;
        dots.iter().map(move |other| distance(centre, other.centre) as f32)
    };
    let nearest = Vec::from_iter(
        dots.iter().map(|it| gaps(it).filter(|&gap| gap > 0.0).fold(f32::MAX, f32::min)),
    );
    let pitch = median(nearest.iter().copied()).unwrap_or(0.0);
    let is_usual = |gap: f32| (0.8..1.25).contains(&(gap / pitch));
    if pitch < 6.0 * usual
        || 3 * nearest.iter().filter(|&&it| is_usual(it)).count() < 2 * dots.len()
    {
        return Vec::new();
    }
    let mut all = Vec::new();
    for (place, own) in dots.iter().enumerate() {
        let near = dots.iter().zip(gaps(own)).take(place).filter(|it| is_usual(it.1));
        all.extend(
            near.map(|it| Stroke::between([own.centre, it.0.centre], FAINTNESS * own.strength)),
        );
    }
    all
}

/// The small rings of edges.
fn dots(edges: &[Edge]) -> Vec<Dot> {
    let at = FxHashMap::from_iter(edges.iter().map(|it| it.pixel).zip(0..));
    let beside = |edge: usize| {
        let [x, y] = edges[edge].pixel;
        (0..9).map(move |it| [x + it % 3 - 1, y + it / 3 - 1]).filter_map(|it| at.get(&it).copied())
    };
    let (mut is_seen, mut members, mut all) = (vec![false; edges.len()], Vec::new(), Vec::new());
    for seed in 0..edges.len() {
        if !std::mem::replace(&mut is_seen[seed], true) {
            flood(seed, &mut members, beside, |_, to| !std::mem::replace(&mut is_seen[to], true));
            all.extend(Dot::within(members.iter().map(|&it| &edges[it])));
        }
    }
    all
}

impl Dot {
    fn within<'e>(rim: impl ExactSizeIterator<Item = &'e Edge> + Clone) -> Option<Self> {
        let count = Some(rim.len() as f32).filter(|it| (5.0..4.0 * WIDEST).contains(it))?;
        let mean = |value: &dyn Fn(&Edge) -> f32| rim.clone().map(value).sum::<f32>() / count;
        let [x, y] = [0, 1].map(|axis| mean(&|it| it.spot[axis]));
        let reach = |edge: &Edge| (edge.spot[0] - x).hypot(edge.spot[1] - y);
        let outward = |edge: &Edge| {
            ((edge.spot[0] - x) * edge.normal[0] + (edge.spot[1] - y) * edge.normal[1])
                / reach(edge)
        };
        let radius = mean(&reach);
        (2.0 * radius < WIDEST && mean(&outward).abs() > 0.9).then(|| Dot {
            centre: [x, y].map(f64::from),
            radius,
            strength: mean(&|it| it.strength),
        })
    }
}
