//! The strokes that touch each other. Those of a board make one sketch, the edge of its page makes
//! another, and each letter of a caption makes a small one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::bundles::weight;
use super::strokes::Stroke;
use crate::grid::flood;

/// The side of the boxes within which strokes touch, in pixels. Neighbouring boxes touch too.
const BOX: f64 = 3.0;
const MOST: usize = 3;

/// The few that have the most ink. A mere frame has too few strokes to be one.
pub fn sketches<'s>(strokes: &[&'s Stroke]) -> Vec<Vec<&'s Stroke>> {
    let boxes =
        |stroke: usize| strokes[stroke].spots.iter().map(|it| it.map(|at| (at / BOX) as i32));
    let mut visitors = FxHashMap::<[i32; 2], Vec<usize>>::default();
    for stroke in 0..strokes.len() {
        boxes(stroke).for_each(|place| visitors.entry(place).or_default().push(stroke));
    }
    let beside = |stroke: usize| {
        let near = |[x, y]: [i32; 2]| (0..9).map(move |it| [x + it % 3 - 1, y + it / 3 - 1]);
        boxes(stroke).flat_map(near).filter_map(|place| visitors.get(&place)).flatten().copied()
    };
    let (mut seen, mut members, mut all) = (FxHashSet::default(), Vec::new(), Vec::new());
    for seed in 0..strokes.len() {
        if seen.insert(seed) {
            flood(seed, &mut members, beside, |_, to| seen.insert(to));
            let own = Vec::from_iter(members.iter().map(|&it| strokes[it]));
            all.push((own.iter().map(|it| weight(it)).sum::<f64>(), own));
        }
    }
    all.sort_by(|a, b| b.0.total_cmp(&a.0));
    all.into_iter().map(|it| it.1).filter(|it| it.len() > 5).take(MOST).collect()
}
