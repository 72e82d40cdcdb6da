//! Seeks a dissection into a given number of unlike pieces, by many short searches.
//!
//! Each covers the first open cell, large and snug pieces first, so that the small ones are left
//! for the end. A piece that was still in the box when a search gave up is tried sooner in the
//! next. The last piece may be whatever remains, if that is larger than any in the catalogue.
//! A search that ends by itself, with every possible size in the catalogue, is a proof.

use std::collections::VecDeque;

use super::catalogue::{Catalogue, NONE};
use super::rest::Rest;
use crate::grid::{Dissection, flood};
use crate::search::explore::{Backtrack, explore};
use crate::search::{Budget, Flow, Halt};
use crate::solve::base::{Bits, Chance};

/// What a piece's size, its snugness and each time that it was left over count in its favour.
const SIZE_WEIGHT: i32 = 64;
const SNUGNESS_WEIGHT: i32 = 24;
const LEFT_OVER_WEIGHT: i32 = 16;
const NOISE: usize = 48;
const GLANCE_STATES_PER_PIECE: u64 = 500;
const EARNEST_STATES: u64 = 300_000;
/// With so few pieces left, pockets are welcome.
const ENDGAME: usize = 8;

#[derive(Clone, Copy)]
pub struct Goal {
    pub pieces: usize,
    /// The least and the most cells of the largest piece.
    pub largest: (usize, usize),
}

#[derive(Clone, Copy)]
pub enum Effort {
    Glance,
    /// So many times the usual. If that fails, it tries once more with larger pieces.
    Earnest(u64),
}

pub enum Finding {
    Found(Dissection),
    Impossible,
    Unknown,
}

struct Cutter<'a> {
    catalogue: &'a Catalogue,
    most: usize,
    chance: Chance,
    open: Bits,
    rest: Rest,
    is_used: Vec<bool>,
    /// The unused classes of 1, 2, 3 ... cells.
    unused: Vec<usize>,
    favour: Vec<i32>,
    /// The position and the shape of each piece.
    laid: Vec<(usize, usize)>,
    /// The classes used by the search that came nearest, and the area that it left.
    nearest: (usize, Vec<bool>),
}

/// The shapes that are yet to be tried on the first open cell, each with whether it has been put off.
struct Shortlist {
    first: usize,
    rest: Rest,
    shapes: VecDeque<(usize, bool)>,
}

pub fn find(
    catalogue: &mut Catalogue,
    goal: Goal,
    effort: Effort,
    budget: &Budget,
) -> Flow<Finding> {
    let area = catalogue.site.area();
    let rest = Rest { pieces: goal.pieces, area, large: goal.largest.0 };
    let (states, mut rounds) = match effort {
        Effort::Glance => (GLANCE_STATES_PER_PIECE * goal.pieces as u64, 1),
        Effort::Earnest(times) => (EARNEST_STATES * times, 2),
    };
    loop {
        let most = goal.largest.1.min(area.saturating_sub(catalogue.least_area(goal.pieces - 1)));
        match Cutter::new(catalogue, rest, most).restart(states, budget)? {
            Finding::Unknown => rounds -= 1,
            Finding::Impossible if most > catalogue.depth() => {}
            finding => return Ok(finding),
        }
        if rounds == 0 || most <= catalogue.depth() || !catalogue.deepen(budget)? {
            return Ok(Finding::Unknown);
        }
    }
}

impl Backtrack for Cutter<'_> {
    type Options = Shortlist;
    const STEPS: u64 = 500;

    fn options(&mut self) -> Option<Shortlist> {
        let (first, rest, Catalogue { site, line, .. }) =
            (self.open.first()?, self.rest, self.catalogue);
        if rest.pieces == 1 && rest.area > self.catalogue.depth() {
            let joined =
                site.flood(line.cell(first)?, |_, cell| self.open.contains(line.positions[cell]));
            return (joined.len() < rest.area).then_some(Shortlist {
                first,
                rest,
                shapes: VecDeque::new(),
            });
        }
        if rest.area < self.nearest.0 {
            self.nearest.0 = rest.area;
            self.nearest.1.clone_from(&self.is_used);
        }
        let shapes = self.choices(first, rest).into_iter().map(|(_, shape)| (shape, false));
        Some(Shortlist { first, rest, shapes: shapes.collect() })
    }

    fn advance(&mut self, &mut Shortlist { first, rest, ref mut shapes }: &mut Shortlist) -> bool {
        while let Some((shape, is_put_off)) = shapes.pop_front() {
            let size = self.toggle(first, shape);
            // A pocket would use up a small piece too soon.
            if is_put_off || rest.pieces <= ENDGAME || !self.leaves_pocket(first, shape) {
                self.laid.push((first, shape));
                self.rest = rest.less(size);
                return true;
            }
            self.toggle(first, shape);
            shapes.push_back((shape, true));
        }
        false
    }

    fn retreat(&mut self, shortlist: &Shortlist) {
        if let Some((first, shape)) = self.laid.pop() {
            self.toggle(first, shape);
        }
        self.rest = shortlist.rest;
    }
}

impl<'a> Cutter<'a> {
    fn new(catalogue: &'a Catalogue, rest: Rest, most: usize) -> Self {
        let (classes, line) = (catalogue.census.iter().sum(), &catalogue.line);
        Cutter {
            catalogue,
            most,
            chance: Chance::new(0, 0),
            open: Bits::of(line.positions.iter().copied(), line.len()),
            rest,
            is_used: vec![false; classes],
            unused: catalogue.census.iter().copied().take(most).collect(),
            favour: vec![0; classes],
            laid: Vec::new(),
            nearest: (usize::MAX, Vec::new()),
        }
    }

    /// Short searches for half of the states, and then one long one, which may be a proof.
    fn restart(&mut self, states: u64, budget: &Budget) -> Flow<Finding> {
        if !self.rest.is_feasible(&self.unused, self.most) {
            return Ok(Finding::Impossible);
        }
        let short = 200 + 8 * self.rest.pieces as u64;
        for states in std::iter::repeat_n(short, (states / 2 / short) as usize).chain([states / 2])
        {
            let mut found = Finding::Impossible;
            let mut keep = |cutter: &Cutter| {
                found = Finding::Found(cutter.dissection());
                Err(Halt::Enough)
            };
            self.nearest.0 = usize::MAX;
            match budget.attempt(states.saturating_mul(Self::STEPS), |it| {
                explore(self, None, it, Some(&mut keep)).ending
            }) {
                Ok(Some(())) | Err(Halt::Enough) => return Ok(found),
                ending => ending?,
            };
            // Only the smaller pieces are needed; of the largest, any will do.
            let needed = self.needed_classes(self.rest.pieces);
            for (favour, &is_used) in self.favour.iter_mut().zip(&self.nearest.1).take(needed) {
                *favour += if is_used { -i32::from(*favour > 0) } else { LEFT_OVER_WEIGHT };
            }
        }
        Ok(Finding::Unknown)
    }

    /// The classes of the sizes that the least `pieces` pieces mostly use up.
    fn needed_classes(&self, pieces: usize) -> usize {
        let mut needed = 0;
        for &classes in &self.catalogue.census {
            if 4 * pieces.saturating_sub(needed) < 3 * classes {
                break;
            }
            needed += classes;
        }
        needed
    }

    /// The shapes that may cover the first open cell, the most promising first.
    fn choices(&mut self, first: usize, rest: Rest) -> Vec<(i32, usize)> {
        let mut is_allowed = vec![false; self.unused.len().min(rest.area) + 1];
        for (size, is_allowed) in is_allowed.iter_mut().enumerate().skip(1) {
            if self.unused[size - 1] > 0 {
                self.unused[size - 1] -= 1;
                *is_allowed = rest.less(size).is_feasible(&self.unused, self.most);
                self.unused[size - 1] += 1;
            }
        }
        let deepest = is_allowed.iter().rposition(|&is_allowed| is_allowed).unwrap_or(0);
        let (open, line) = (&self.open, &self.catalogue.line);
        let open_sides =
            |at: usize| line.beside(at).filter(|&side| open.contains(side)).count() as i32;
        let (mut choices, mut pending) = (Vec::new(), vec![(0, 0)]);
        while let Some((number, sides)) = pending.pop() {
            let shape = &self.catalogue.shapes[number];
            let (class, size) = (shape.classes[first], shape.offsets.len());
            let last = first + shape.offsets[size - 1];
            if size > deepest || class == NONE || !open.contains(last) {
                continue;
            }
            let sides = sides + open_sides(last);
            pending.extend(shape.children.iter().map(|&child| (child, sides)));
            if is_allowed[size] && !self.is_used[class as usize] {
                let closed_sides = (2 * line.steps.len() * size) as i32 - sides;
                let merit = SIZE_WEIGHT * size as i32
                    + SNUGNESS_WEIGHT * closed_sides
                    + self.favour[class as usize];
                choices.push((-merit - self.chance.below(NOISE) as i32, number));
            }
        }
        choices.sort_unstable();
        choices
    }

    /// Whether a piece that has been laid shuts in fewer cells than the largest pieces have.
    fn leaves_pocket(&self, first: usize, shape: usize) -> bool {
        let beside =
            |at: usize| self.catalogue.line.beside(at).filter(|&near| self.open.contains(near));
        let (mut seen, mut reached, most) = (Vec::new(), Vec::new(), self.catalogue.depth() - 1);
        let mut seeds =
            self.catalogue.shapes[shape].offsets.iter().flat_map(|offset| beside(first + offset));
        seeds.any(|seed| {
            seen.clear();
            seen.push(seed);
            let enters = |_, near| {
                let enters = seen.len() <= most && !seen.contains(&near);
                seen.extend(enters.then_some(near));
                enters
            };
            flood(seed, &mut reached, beside, enters);
            reached.len() <= most
        })
    }

    /// Lays a piece or lifts it, and gives its size.
    fn toggle(&mut self, first: usize, shape: usize) -> usize {
        let shape = &self.catalogue.shapes[shape];
        let (class, size) = (shape.classes[first] as usize, shape.offsets.len());
        shape.offsets.iter().for_each(|offset| self.open.toggle(first + offset));
        self.is_used[class] ^= true;
        let unused = &mut self.unused[size - 1];
        *unused = if self.is_used[class] { *unused - 1 } else { *unused + 1 };
        size
    }

    /// The cells that are still open make the last piece.
    fn dissection(&self) -> Dissection {
        let Catalogue { site, line, shapes, .. } = self.catalogue;
        let mut pieces = vec![0; line.len()];
        for (piece, &(first, shape)) in (1..).zip(&self.laid) {
            shapes[shape].offsets.iter().for_each(|offset| pieces[first + offset] = piece);
        }
        Dissection::unnamed(
            site.picture(|cell| Some(pieces[line.positions[cell]])),
            self.laid.len() + 1,
        )
    }
}
