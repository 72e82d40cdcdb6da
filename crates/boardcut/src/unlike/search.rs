//! Seeks a dissection into a given number of unlike pieces, by many short searches.
//!
//! Each covers the first open cell, large and snug pieces first, so that the small ones are left
//! for the end. A piece that was still in the box when a search gave up is tried sooner in the
//! next. The last piece may be whatever remains, if that is larger than any in the catalogue.
//! A search that ends by itself, with every possible size in the catalogue, is a proof.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::catalogue::{Catalogue, NONE};
use crate::error::Result;
use crate::grid::Squares;
use crate::{Control, Dissection};

/// What a piece's size, its snugness and each time that it was left over count in its favour.
const SIZE_WEIGHT: i32 = 64;
const SNUGNESS_WEIGHT: i32 = 24;
const LEFT_OVER_WEIGHT: i32 = 16;
const NOISE: u32 = 48;

#[derive(Clone, Copy)]
pub struct Goal {
    pub pieces: usize,
    /// The least and the most cells of the largest piece.
    pub largest: (usize, usize),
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

/// What is left to do.
#[derive(Clone, Copy)]
struct Rest {
    pieces: usize,
    area: usize,
    /// The least size of the largest of those pieces.
    large: usize,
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

/// Takes about `steps` steps at most.
pub fn find(
    catalogue: &mut Catalogue,
    goal: Goal,
    steps: u64,
    control: &Control,
) -> Result<Finding> {
    let area = catalogue.board.area();
    let rest = Rest { pieces: goal.pieces, area, large: goal.largest.0 };
    let mut rounds = 0;
    loop {
        let most = goal.largest.1.min(area.saturating_sub(catalogue.least_area(goal.pieces - 1)));
        let mut search = Search::new(catalogue, most, control);
        let ending = search.restart(rest, steps / 2)?;
        rounds += u32::from(ending == Ending::GaveUp);
        match ending {
            Ending::Found => return Ok(Finding::Found(search.dissection())),
            Ending::Exhausted if most <= catalogue.depth() => return Ok(Finding::Impossible),
            _ if rounds == 2 || most <= catalogue.depth() || !catalogue.deepen(control)? => {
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
            let ending =
                if self.is_feasible(rest) { self.fill(0, rest)? } else { Ending::Exhausted };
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

    /// Whether the sizes that are left can add up to the area.
    fn is_feasible(&self, Rest { pieces, area, large }: Rest) -> bool {
        let Some(others) = pieces.checked_sub(1) else { return area == 0 && large == 0 };
        let sizes = || (1..self.unused.len() + 1).zip(self.unused.iter().copied());
        let remainder = (self.most > self.unused.len()).then_some(1);
        let smallest = sizes().chain(remainder.map(|one| (self.unused.len() + 1, one)));
        let largest = remainder.map(|one| (self.most, one)).into_iter().chain(sizes().rev());
        let (Some(least), Some(most)) = (total(smallest.clone(), pieces), total(largest, pieces))
        else {
            return false;
        };
        let with_large = total(smallest, others).unwrap_or(0) + large;
        large <= self.most && (least.max(with_large)..=most).contains(&area)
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
        for (_, shape) in self.choices(first, rest) {
            let size = self.toggle(first, shape);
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
                *is_allowed = self.is_feasible(rest.less(size));
                self.unused[size - 1] += 1;
            }
        }
        let deepest = is_allowed.iter().rposition(|&is_allowed| is_allowed).unwrap_or(0);
        let (stride, is_open) = (self.catalogue.stride, &self.is_open);
        let open_sides = |at: usize| {
            let sides = [at + 1, at + stride, at.wrapping_sub(1), at.wrapping_sub(stride)];
            sides.into_iter().filter(|&side| is_open.get(side) == Some(&true)).count() as i32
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

impl Rest {
    fn less(self, size: usize) -> Rest {
        let large = if size >= self.large { 0 } else { self.large };
        Rest { pieces: self.pieces - 1, area: self.area - size, large }
    }
}

/// The area of the first `pieces` pieces, given so many of each size, if there are enough.
fn total(sizes: impl Iterator<Item = (usize, usize)>, mut pieces: usize) -> Option<usize> {
    let mut area = 0;
    for (size, count) in sizes {
        area += size * count.min(pieces);
        pieces -= count.min(pieces);
    }
    (pieces == 0).then_some(area)
}
