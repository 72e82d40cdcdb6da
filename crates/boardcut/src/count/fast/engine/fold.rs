//! Halves the work on a square board by its diagonal mirror.
//!
//! The mirror does not keep the weight of a state, since it swaps i and -i. But summed over the
//! directions of the arrows, the loops have cancelled, and what is left is a number of paths. So
//! states are compared only by how many edges each site uses. At the first pair of mirrored sites
//! that differ, one way round counts twice and the other is dropped.

use std::ops::Range;

use boardcut_kernel::sites::{Site, positions, sums};

use crate::count::fast::lattice::gate::Gate;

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

    /// The states that it stands for.
    pub fn weight(self) -> u16 {
        [1, 2, 0][self as usize]
    }

    /// The side by some pairs, and then by later ones.
    pub fn or(self, later: Side) -> Side {
        if self == Side::Both { later } else { self }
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

/// The pairs that a sweep is folded by. A pass skips the columns that the first few pairs drop, as
/// many as it leaves alone.
#[derive(Clone, Default)]
pub struct Folding {
    pub pairs: Vec<[Site; 2]>,
    /// The gates that leave each pair, and all pairs before it, alone; and the share that they keep.
    spans: Vec<(Range<usize>, f64)>,
}

impl Folding {
    /// Takes the pairs that outlive the peak of `sizes`, those that outlive the most work first.
    pub fn new(mirrored: &[[Site; 2]], gates: &[Gate], sizes: &[f64]) -> Self {
        let peak = (0..sizes.len()).max_by(|&a, &b| sizes[a].total_cmp(&sizes[b])).unwrap_or(0);
        let life = |pair: &[Site; 2]| {
            let made = gates.iter().rposition(|gate| pair.iter().any(|s| gate.outputs.contains(s)));
            let used = gates.iter().position(|gate| pair.iter().any(|s| gate.inputs.contains(s)));
            Some((made? + 1..used?, *pair)).filter(|(life, _)| life.contains(&peak))
        };
        let mut lives: Vec<_> = mirrored.iter().filter_map(life).collect();
        let work = |life: &Range<usize>| sizes[life.clone()].iter().sum::<f64>();
        lives.sort_by(|a, b| work(&b.0).total_cmp(&work(&a.0)));
        let (mut folding, mut common) = (Folding::default(), 0..gates.len());
        for (life, pair) in lives {
            common = common.start.max(life.start)..common.end.min(life.end);
            folding.pairs.push(pair);
            folding.spans.push((common.clone(), share(&folding.pairs)));
        }
        folding
    }

    /// How many pairs a pass of these gates folds by.
    pub fn depth(&self, gates: &Range<usize>) -> usize {
        self.spans.partition_point(|(span, _)| span.start <= gates.start && gates.end <= span.end)
    }

    /// The share of its columns that the pass keeps.
    pub fn share(&self, gates: &Range<usize>) -> f64 {
        self.depth(gates).checked_sub(1).map_or(1.0, |last| self.spans[last].1)
    }
}
