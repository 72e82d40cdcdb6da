//! Groups the cells whose fills look alike.

use std::collections::BTreeMap;

use super::{Cells, Regions, Side, inner_sides, only, share};
use crate::grid::{Square, Squares};
use crate::sight::picture::{chroma, contrast, lightness};
use crate::sight::survey::{Fill, Survey};

/// More are not told apart, which bounds the work on a picture that is no board.
const MOST: usize = 64;

pub struct Tints {
    of: Squares<u32>,
    /// A middling cell of each.
    all: Vec<Fill>,
}

impl Tints {
    /// Neighbours are compared first, since the light on them is nearly the same.
    pub fn new(survey: &Survey, bias: f32) -> Self {
        let (fills, tolerance) = (&survey.fills, bias * survey.tolerance);
        let patches = Regions::new(&only(fills, |_| true), |[a, b]| {
            fills.get(a).zip(fills.get(b)).is_some_and(|(a, b)| a.is_like(&b, tolerance))
        });
        let mut members = vec![Vec::new(); patches.sizes.len()];
        fills
            .iter()
            .zip(patches.of.iter())
            .for_each(|(it, patch)| members[patch.1 as usize].push(it.1));
        let mut largest_first = Vec::from_iter(0..members.len());
        largest_first.sort_by_key(|&patch| std::cmp::Reverse(members[patch].len()));
        let (mut all, mut tints) = (Vec::<Fill>::new(), vec![0; members.len()]);
        for patch in largest_first {
            let members = &mut members[patch];
            members.sort_by(|a, b| lightness(a.even).total_cmp(&lightness(b.even)));
            let own = members[members.len() / 2];
            let known = all.iter().position(|tint| tint.is_like(&own, 1.3 * tolerance));
            if known.is_none() && all.len() < MOST {
                all.push(own);
            }
            tints[patch] = known.unwrap_or(all.len() - 1) as u32;
        }
        Tints { of: patches.of.map(|_, patch| Some(tints[patch as usize])), all }
    }

    pub fn at(&self, cell: Square) -> Option<u32> {
        self.of.get(cell)
    }

    /// Whether the fills on the two sides are known, and are different.
    pub fn differ(&self, [a, b]: Side) -> bool {
        self.at(a).zip(self.at(b)).is_some_and(|(a, b)| a != b)
    }

    /// The tints of some cells, each with its number of them, the commonest first.
    pub fn census(&self, cells: impl Iterator<Item = Square>) -> Vec<(u32, usize)> {
        let mut tallies = BTreeMap::<u32, usize>::new();
        cells
            .filter_map(|cell| self.at(cell))
            .for_each(|tint| *tallies.entry(tint).or_default() += 1);
        let mut census = Vec::from_iter(tallies);
        census.sort_by_key(|it| std::cmp::Reverse(it.1));
        census
    }

    pub fn commonest(&self, cells: impl Iterator<Item = Square>) -> Option<u32> {
        self.census(cells).first().map(|it| it.0)
    }

    pub fn contrast(&self, a: u32, b: u32) -> f32 {
        contrast(self.all[a as usize].even, self.all[b as usize].even)
    }

    pub fn is_grey(&self, tint: u32) -> bool {
        chroma(self.all[tint as usize].even) < 30.0
    }

    pub fn is_pale_grey(&self, tint: u32) -> bool {
        self.is_grey(tint) && lightness(self.all[tint as usize].even) > 110.0
    }

    pub fn is_black(&self, tint: u32) -> bool {
        self.is_grey(tint) && lightness(self.all[tint as usize].even) < 70.0
    }
}

/// The dark cells, if some cells are chequered. They may be coloured besides.
pub fn chequering(survey: &Survey, cells: &Cells) -> Option<Cells> {
    let is_odd = |(row, column): Square| (row + column) % 2 == 1;
    let odd_first = |[a, b]: Side| if is_odd(a) { [a, b] } else { [b, a] };
    let pairs =
        || inner_sides(cells).map(odd_first).map(|it| it.map(|cell| survey.fills.get(cell)));
    let pairs = || pairs().filter_map(|[odd, even]| odd.zip(even));
    let is_darker = |own: Fill, other: Fill| match (own.is_hatched, other.is_hatched) {
        (true, false) => true,
        (false, false) => {
            contrast(own.even, other.even) > survey.tolerance
                && lightness(own.even) < lightness(other.even)
        }
        _ => false,
    };
    let is_bipartite = inner_sides(cells).all(|[a, b]| is_odd(a) != is_odd(b));
    let shares = [
        share(pairs(), |(odd, even)| is_darker(even, odd)),
        share(pairs(), |(odd, even)| is_darker(odd, even)),
    ];
    let dark =
        shares.iter().position(|&it| it > 0.85).filter(|_| is_bipartite && pairs().count() > 2)?;
    Some(only(cells, |cell| is_odd(cell) == (dark == 1)))
}
