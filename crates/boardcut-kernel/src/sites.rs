//! The sites of a frontier, their states, and their charges.
//!
//! ```text
//!       visited       o       o       A site is a cut edge, with 3 states, or a visited point
//!     ----------------|------/-\---   with two edges to come, with 4 states where the edges
//!       to come       |     /   \     would take 9. A third kind, the flag, says whether the
//!                    Edge   Point     path has left the rim.
//! ```
//!
//! The charge of a state is the strands that cross inwards less those that cross outwards, plus 1
//! while the path is waiting. Every gate conserves it, so only states of one charge are stored.

/// No edge of the site is used.
pub const UNUSED: usize = 0;
/// A strand crosses towards the apex.
pub const IN: usize = 1;
/// A strand crosses away from the apex.
pub const OUT: usize = 2;
/// A point that both edges to come will pass through.
pub const UNTOUCHED: usize = 3;
/// The flag of a path that has not started.
pub const WAITING: usize = 1;

/// By the state of a site.
pub const CHARGES: [i32; 4] = [0, 1, -1, 0];

/// Its value is the number of its states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// Whether the path waits to start.
    Flag = 2,
    /// A cut edge.
    Edge = 3,
    /// A point with two edges to come.
    Point = 4,
}

impl Kind {
    /// How many it has.
    pub fn states(self) -> usize {
        self as usize
    }
}

/// Ids rise with the time of making.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Site {
    /// Unique within a plan.
    pub id: u32,
    /// Which states it has.
    pub kind: Kind,
}

/// States of several sites are numbered with the first site as the most significant digit.
pub fn index(kinds: &[Kind], digits: impl Iterator<Item = usize>) -> usize {
    kinds.iter().zip(digits).fold(0, |index, (kind, digit)| index * kind.states() + digit)
}

/// The inverse of [`index`].
pub fn digits(kinds: &[Kind], mut index: usize) -> Vec<usize> {
    let mut digits = vec![0; kinds.len()];
    for (digit, kind) in digits.iter_mut().zip(kinds).rev() {
        *digit = index % kind.states();
        index /= kind.states();
    }
    digits
}

/// The states of all charges together. A float, since plans are weighed that could never run.
pub fn volume(sites: &[Site]) -> f64 {
    sites.iter().map(|site| site.kind.states() as f64).product()
}

/// For each state of `sites` in order, the sum of `term(site, digit)`.
pub fn sums<T: Copy + Default + std::ops::Add<Output = T>>(
    sites: &[Site],
    term: impl Fn(Site, usize) -> T,
) -> Vec<T> {
    let mut sums = vec![T::default()];
    for &site in sites {
        let terms: Vec<T> = (0..site.kind.states()).map(|digit| term(site, digit)).collect();
        let mut longer = Vec::with_capacity(sums.len() * terms.len());
        for &sum in &sums {
            longer.extend(terms.iter().map(|&term| sum + term));
        }
        sums = longer;
    }
    sums
}

/// The charge of each state of `sites`.
pub fn charges(sites: &[Site]) -> Vec<i32> {
    sums(sites, |_, digit| CHARGES[digit])
}

/// What a step of `site` adds to an index over `order`; 0 if it is not there.
pub fn stride(order: &[Site], site: Site) -> usize {
    let place = order.iter().position(|&other| other == site);
    place.map_or(0, |place| order[place + 1..].iter().map(|site| site.kind.states()).product())
}

/// For each state of `sites`, its share of an index over `order`.
pub fn positions(sites: &[Site], order: &[Site]) -> Vec<usize> {
    sums(sites, |site, digit| digit * stride(order, site))
}

/// For each state of `edges`, the index of the same arrows as seen from the other side.
pub fn reversals(edges: &[Site]) -> Vec<usize> {
    sums(edges, |site, digit| [UNUSED, OUT, IN][digit] * stride(edges, site))
}

/// The number of states with each charge.
#[derive(Clone)]
pub struct Census {
    /// From the charge `-sites` upwards. Floats are exact for any array that fits in memory.
    counts: Vec<f64>,
}

impl Census {
    /// Counts the states of `sites`.
    pub fn of(sites: &[Site]) -> Self {
        let mut counts = vec![1.0];
        for site in sites {
            let mut wider = vec![0.0; counts.len() + 2];
            for (place, count) in counts.iter().enumerate() {
                for charge in &CHARGES[..site.kind.states()] {
                    wider[(place as i32 + 1 + charge) as usize] += count;
                }
            }
            counts = wider;
        }
        Census { counts }
    }

    /// The states of one charge, however many.
    pub fn weigh(&self, charge: i32) -> f64 {
        let place = usize::try_from(charge + self.counts.len() as i32 / 2).ok();
        place.and_then(|place| self.counts.get(place)).copied().unwrap_or(0.0)
    }

    /// The states of one charge, where they fit in memory.
    pub fn count(&self, charge: i32) -> usize {
        self.weigh(charge) as usize
    }

    /// The states of the charge that has the most.
    pub fn peak(&self) -> f64 {
        self.counts.iter().copied().fold(0.0, f64::max)
    }
}
