//! Seeks a dissection into a given number of unlike pieces, by many short searches.
//!
//! Each covers the first open cell, large and snug pieces first, so that the small ones are left
//! for the end. A piece that was still in the box when a search gave up is tried sooner in the
//! next. The last piece may be whatever remains, if that is larger than any in the catalogue.
//! A search that ends by itself, with every possible size in the catalogue, is a proof.

use std::collections::VecDeque;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::catalogue::{Catalogue, NONE};
use super::rest::Rest;
use crate::error::Result;
use crate::grid::{Dissection, Squares};
use crate::search::Control;

/// What a piece's size, its snugness and each time that it was left over count in its favour.
const SIZE_WEIGHT: i32 = 64;
const SNUGNESS_WEIGHT: i32 = 24;
const LEFT_OVER_WEIGHT: i32 = 16;
const NOISE: u32 = 48;
const GLANCE_STEPS_PER_PIECE: u64 = 500;
const EARNEST_STEPS: u64 = 300_000;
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

#[derive(PartialEq)]
enum Ending {
    Found,
    Exhausted,
    GaveUp,
}

struct Search<'a> {
    catalogue: &'a Catalogue<'a>,
    control: &'a Control<'a>,
    most: usize,
    random: ChaCha8Rng,
    is_open: Vec<bool>,
    is_used: Vec<bool>,
    /// The unused classes of 1, 2, 3 ... cells.
    unused: Vec<usize>,
    favour: Vec<i32>,
    /// The position and the shape of each piece.
    laid: Vec<(usize, usize)>,
    /// The classes used by the search that came nearest, and the area that it left.
    nearest: (usize, Vec<bool>),
    steps_left: u64,
}

pub fn find(
    catalogue: &mut Catalogue,
    goal: Goal,
    effort: Effort,
    control: &Control,
) -> Result<Finding> {
    let area = catalogue.board.area();
    let rest = Rest { pieces: goal.pieces, area, large: goal.largest.0 };
    let (steps, mut rounds) = match effort {
        Effort::Glance => (GLANCE_STEPS_PER_PIECE * goal.pieces as u64, 1),
        Effort::Earnest(times) => (EARNEST_STEPS * times, 2),
    };
    loop {
        let most = goal.largest.1.min(area.saturating_sub(catalogue.least_area(goal.pieces - 1)));
        let mut search = Search::new(catalogue, most, control);
        let ending = search.restart(rest, steps)?;
        rounds -= u32::from(ending == Ending::GaveUp);
        match ending {
            Ending::Found => return Ok(Finding::Found(search.dissection())),
            Ending::Exhausted if most <= catalogue.depth() => return Ok(Finding::Impossible),
            _ if rounds == 0 || most <= catalogue.depth() || !catalogue.deepen(control)? => {
                return Ok(Finding::Unknown);
            }
            _ => {}
        }
    }
}

impl<'a> Search<'a> {
    fn new(catalogue: &'a Catalogue, most: usize, control: &'a Control) -> Self {
        let classes = catalogue.census.iter().sum();
        Search {
            catalogue,
            control,
            most,
            random: ChaCha8Rng::seed_from_u64(0),
            is_open: catalogue.cells.iter().map(Option::is_some).collect(),
            is_used: vec![false; classes],
            unused: catalogue.census.iter().copied().take(most).collect(),
            favour: vec![0; classes],
            laid: Vec::new(),
            nearest: (usize::MAX, Vec::new()),
            steps_left: 0,
        }
    }

    /// Short searches for half of the steps, and then one long one, which may be a proof.
    fn restart(&mut self, rest: Rest, steps: u64) -> Result<Ending> {
        let short = 200 + 8 * rest.pieces as u64;
        for budget in std::iter::repeat_n(short, (steps / 2 / short) as usize).chain([steps / 2]) {
            (self.steps_left, self.nearest.0) = (budget, usize::MAX);
            let ending = if rest.is_feasible(&self.unused, self.most) {
                self.fill(0, rest)?
            } else {
                Ending::Exhausted
            };
            if ending != Ending::GaveUp {
                return Ok(ending);
            }
            // Only the smaller pieces are needed; of the largest, any will do.
            let needed = self.needed_classes(rest.pieces);
            for (favour, &is_used) in self.favour.iter_mut().zip(&self.nearest.1).take(needed) {
                *favour += if is_used { -i32::from(*favour > 0) } else { LEFT_OVER_WEIGHT };
            }
        }
        Ok(Ending::GaveUp)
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

    fn fill(&mut self, from: usize, rest: Rest) -> Result<Ending> {
        let Some(first) = (from..self.is_open.len()).find(|&at| self.is_open[at]) else {
            return Ok(Ending::Found);
        };
        if rest.pieces == 1 && rest.area > self.catalogue.depth() {
            let is_whole = self.squares(|at| self.is_open[at].then_some(0)).is_connected();
            return Ok(if is_whole { Ending::Found } else { Ending::Exhausted });
        }
        if rest.area < self.nearest.0 {
            self.nearest.0 = rest.area;
            self.nearest.1.clone_from(&self.is_used);
        }
        let Some(steps_left) = self.steps_left.checked_sub(1) else { return Ok(Ending::GaveUp) };
        self.steps_left = steps_left;
        if steps_left % 128 == 0 {
            self.control.check()?;
        }
        let mut choices: VecDeque<_> =
            self.choices(first, rest).into_iter().map(|(_, shape)| (shape, false)).collect();
        while let Some((shape, is_put_off)) = choices.pop_front() {
            let size = self.toggle(first, shape);
            // A pocket would use up a small piece too soon.
            if !is_put_off && rest.pieces > ENDGAME && self.leaves_pocket(first, shape) {
                self.toggle(first, shape);
                choices.push_back((shape, true));
                continue;
            }
            self.laid.push((first, shape));
            let ending = self.fill(first, rest.less(size))?;
            if ending == Ending::Found {
                return Ok(ending);
            }
            self.laid.pop();
            self.toggle(first, shape);
            if ending == Ending::GaveUp {
                return Ok(ending);
            }
        }
        Ok(Ending::Exhausted)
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
        let is_open = &self.is_open;
        let open_sides = |at: usize| {
            self.catalogue
                .beside(at)
                .into_iter()
                .filter(|&side| is_open.get(side) == Some(&true))
                .count() as i32
        };
        let (mut choices, mut pending) = (Vec::new(), vec![(0, 0)]);
        while let Some((number, sides)) = pending.pop() {
            let shape = &self.catalogue.shapes[number];
            let (class, size) = (shape.classes[first], shape.offsets.len());
            let last = first + shape.offsets[size - 1];
            if size > deepest || class == NONE || !is_open[last] {
                continue;
            }
            let sides = sides + open_sides(last);
            pending.extend(shape.children.iter().map(|&child| (child, sides)));
            if is_allowed[size] && !self.is_used[class as usize] {
                let closed_sides = 4 * size as i32 - sides;
                let merit = SIZE_WEIGHT * size as i32
                    + SNUGNESS_WEIGHT * closed_sides
                    + self.favour[class as usize];
                choices.push((-merit - (self.random.next_u32() % NOISE) as i32, number));
            }
        }
        choices.sort_unstable();
        choices
    }

    /// Whether a piece that has been laid shuts in fewer cells than the largest pieces have.
    fn leaves_pocket(&self, first: usize, shape: usize) -> bool {
        let open_beside = |at: usize| {
            self.catalogue
                .beside(at)
                .into_iter()
                .filter(|&near| self.is_open.get(near) == Some(&true))
        };
        let (mut region, most) = (Vec::new(), self.catalogue.depth() - 1);
        self.catalogue.shapes[shape]
            .offsets
            .iter()
            .flat_map(|offset| open_beside(first + offset))
            .any(|seed| {
                region.clear();
                region.push(seed);
                for place in 0..most {
                    let Some(&at) = region.get(place) else { break };
                    for near in open_beside(at) {
                        region.extend((!region.contains(&near)).then_some(near));
                    }
                }
                region.len() <= most
            })
    }

    /// Lays a piece or lifts it, and gives its size.
    fn toggle(&mut self, first: usize, shape: usize) -> usize {
        let shape = &self.catalogue.shapes[shape];
        let (class, size) = (shape.classes[first] as usize, shape.offsets.len());
        shape.offsets.iter().for_each(|offset| self.is_open[first + offset] ^= true);
        self.is_used[class] ^= true;
        let unused = &mut self.unused[size - 1];
        *unused = if self.is_used[class] { *unused - 1 } else { *unused + 1 };
        size
    }

    fn squares(&self, value: impl Fn(usize) -> Option<u32>) -> Squares<u32> {
        let board = self.catalogue.board;
        let mut squares = Squares::from_fn(board.rows(), board.columns(), |_| None);
        for at in (0..self.is_open.len()).filter(|&at| self.catalogue.cells[at].is_some()) {
            let (r, c) = self.catalogue.square(at);
            squares.values[r * board.columns() + c] = value(at);
        }
        squares
    }

    fn dissection(&self) -> Dissection {
        let mut pieces = vec![0; self.is_open.len()];
        for (piece, &(first, shape)) in (1..).zip(&self.laid) {
            self.catalogue.shapes[shape]
                .offsets
                .iter()
                .for_each(|offset| pieces[first + offset] = piece);
        }
        Dissection::unnamed(self.squares(|at| Some(pieces[at])), self.laid.len() + 1)
    }
}
