//! Halves the work on a square board by its diagonal mirror.
//!
//! The mirror does not keep the weight of a state, since it swaps i and -i. But summed over the
//! directions of the arrows, the loops have cancelled, and what is left is a number of paths. So
//! states are compared only by how many edges each site uses. At the first pair of mirrored sites
//! that differ, one way round counts twice and the other is dropped.

use super::sites::{Site, positions, sums};

/// How a state compares with its mirror image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// Alike so far.
    #[default]
    Both,
    /// Stands for its mirror image too.
    Kept,
    Dropped,
}

/// By the state of a site.
const EDGES_USED: [u8; 4] = [0, 1, 1, 2];

impl Side {
    /// Takes the states of one more pair into account.
    pub fn then(self, [left, right]: [usize; 2]) -> Side {
        match (self, EDGES_USED[left].cmp(&EDGES_USED[right])) {
            (Side::Both, std::cmp::Ordering::Less) => Side::Kept,
            (Side::Both, std::cmp::Ordering::Greater) => Side::Dropped,
            _ => self,
        }
    }
}

/// Those of `pairs` that lie within `sites`.
pub fn within(pairs: &[[Site; 2]], sites: &[Site]) -> Vec<[Site; 2]> {
    pairs.iter().filter(|pair| pair.iter().all(|site| sites.contains(site))).copied().collect()
}

/// The side of each state of `sites`, by some pairs among them.
pub fn sides(sites: &[Site], pairs: &[[Site; 2]]) -> Vec<Side> {
    let mut paired = vec![Side::Both];
    for pair in pairs {
        let states = sums(pair, |site, digit| if site == pair[0] { 4 * digit } else { digit });
        paired = paired
            .iter()
            .flat_map(|side| states.iter().map(|both| side.then([both / 4, both % 4])))
            .collect();
    }
    positions(sites, pairs.as_flattened()).into_iter().map(|state| paired[state]).collect()
}

/// Roughly the share of the states that are not dropped.
pub fn share(pairs: &[[Site; 2]]) -> f64 {
    let alike = |pair: &[Site; 2]| {
        let states = pair[0].kind.states() as f64;
        (states + 2.0) / (states * states)
    };
    0.5 + 0.5 * pairs.iter().map(alike).product::<f64>()
}
