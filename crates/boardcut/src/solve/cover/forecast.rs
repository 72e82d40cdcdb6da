//! Estimates what a complete search would cost, so that the cheapest can be chosen.

use super::crew::{Start, opened};
use super::{Cover, Stock};
use crate::search::explore::Backtrack;
use crate::search::{Budget, Flow};
use crate::solve::base::Chance;

/// No search could enter more states than this, so the estimate ends there.
pub const ENDLESS: f64 = 1e15;

/// The share of the entropy of the pieces across a front that the front keeps, as measured on boards
/// of 50 to 150 cells.
const MERGING: f64 = 0.6;

/// The states that a walk with no memo would enter. It follows a random sample of at most so many
/// states down the tree, each of which stands for its share of those that were passed over.
pub fn states(
    (cover, stock): (&Cover, &Stock),
    openings: &[Start],
    sample: usize,
    budget: &Budget,
) -> Flow<f64> {
    let mut chance = Chance::new(0, 0);
    let chosen = Vec::from_iter(spaced(openings.len(), sample, &mut chance));
    let mut walks =
        Vec::from_iter(chosen.iter().filter_map(|&it| opened(cover, stock, openings[it])));
    let (mut weight, mut states) = (openings.len() as f64 / chosen.len().max(1) as f64, 0.0);
    let mut children = Vec::new();
    while !walks.is_empty() && states < ENDLESS {
        // Each child is kept as its parent and the options just before it, and is made only if it is chosen.
        children.clear();
        for (parent, walk) in walks.iter_mut().enumerate() {
            let Some(mut options) = walk.options() else { continue };
            let mut before = options.clone();
            while walk.advance(&mut options) {
                children.push((parent, std::mem::replace(&mut before, options.clone())));
                walk.retreat(&options);
            }
        }
        states += weight * children.len() as f64;
        budget.spend((4 * children.len() + 20 * walks.len()) as u64)?;
        let child = |place: usize| {
            let (mut walk, mut options) =
                (walks[children[place].0].clone(), children[place].1.clone());
            walk.advance(&mut options);
            walk.laid.clear();
            walk
        };
        walks = spaced(children.len(), sample, &mut chance).map(child).collect();
        weight *= children.len() as f64 / walks.len().max(1) as f64;
    }
    Ok(states)
}

/// At most `sample` of so many places: one at random from each of equal stretches.
fn spaced(places: usize, sample: usize, chance: &mut Chance) -> impl Iterator<Item = usize> {
    let kept = places.min(sample);
    (0..kept).map(move |stretch| (stretch * places + chance.below(places)) / kept)
}

/// Roughly the fronts of a graph. At each position, it takes the entropy of the pieces that lie
/// across it, of which a front keeps only a part.
pub fn fronts(cover: &Cover) -> f64 {
    // If each placement on a cell is as likely as the next, this is the chance of each.
    let mut crowds = vec![0u32; cover.length];
    let all = || (0..cover.kinds.len()).flat_map(|kind| cover.placements(kind));
    all().flat_map(|it| cover.cells(it)).for_each(|at| crowds[at] += 1);
    let mut changes = vec![0.0; cover.length + 1];
    for placement @ (start, _) in all() {
        let (cells, crowd) =
            cover.cells(placement).fold((0, 0), |(n, sum), at| (n + 1, sum + crowds[at]));
        let chance = f64::from(cells) / f64::from(crowd);
        let last = cover.cells(placement).last().unwrap_or(0);
        changes[start as usize + 1] -= chance * chance.ln();
        changes[last + 1] += chance * chance.ln();
    }
    let entropies = changes.iter().scan(0.0, |sum, change| {
        *sum += change;
        Some(*sum)
    });
    let entropies = Vec::from_iter(entropies);
    cover.open.iter().map(|at| (MERGING * entropies[at]).exp()).sum()
}
