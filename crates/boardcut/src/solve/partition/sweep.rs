//! The stages of a sweep: which cells each gives out, and which stay in the frontier after it.
//!
//! To count the cuts that a symmetry leaves unchanged, a stage takes a cell with all of its images.
//! The frontier is then symmetric too, and so must be the pieces in it.

use super::Partition;
use crate::grid::Point;
use crate::solve::base::{Cell, Permutation};

/// The directions in which distances are measured.
const AXES: [Point; 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

/// How far the neighbours to come of some cells lie along each axis, from the least to the most.
#[derive(Clone, Copy)]
pub struct Reach([[i32; 2]; AXES.len()]);

pub struct Sweep {
    pub stages: Vec<Stage>,
    /// The most that one step of the grid moves along each axis.
    strides: [i32; AXES.len()],
}

pub struct Stage {
    /// They take the slots after those of the frontier so far.
    pub cells: Vec<Cell>,
    /// For each of those, the earlier slots beside it, and whether a given cut lies between.
    pub sides: Vec<Vec<(usize, bool)>>,
    /// Where the symmetry carries each slot. It is empty if there is no symmetry.
    pub images: Vec<usize>,
    /// The slots that make the next frontier.
    pub kept: Vec<(usize, Reach)>,
}

impl Reach {
    pub const NONE: Reach = Reach([[i32::MAX, i32::MIN]; AXES.len()]);

    fn of((row, column): Point) -> Self {
        Reach(AXES.map(|(down, across)| [down * row + across * column; 2]))
    }

    pub fn is_empty(&self) -> bool {
        self.0[0][0] > self.0[0][1]
    }

    pub fn with(mut self, other: &Reach) -> Self {
        for (own, other) in self.0.iter_mut().zip(other.0) {
            *own = [own[0].min(other[0]), own[1].max(other[1])];
        }
        self
    }
}

impl Sweep {
    pub fn new(partition: &Partition, symmetry: &Permutation) -> Self {
        let (site, images) = (&partition.site, &symmetry.images);
        let is_symmetric = images.iter().enumerate().any(|(cell, &image)| cell != image);
        let (mut slots, mut is_given) = (vec![0; site.area()], vec![false; site.area()]);
        let (mut frontier, mut stages) = (Vec::<Cell>::new(), Vec::new());
        for first in 0..site.area() {
            let (mut cells, mut sides, mut cell) = (Vec::new(), Vec::new(), first);
            while !is_given[cell] {
                let earlier = site.neighbours[cell].iter().filter(|&&near| is_given[near]);
                sides.push(
                    earlier.map(|&near| (slots[near], partition.is_cut(cell, near))).collect(),
                );
                (slots[cell], is_given[cell]) = (frontier.len(), true);
                frontier.push(cell);
                cells.push(cell);
                cell = images[cell];
            }
            if cells.is_empty() {
                continue;
            }
            let images =
                frontier.iter().filter(|_| is_symmetric).map(|&it| slots[images[it]]).collect();
            let to_come =
                |cell: Cell| site.neighbours[cell].iter().filter(|&&near| !is_given[near]);
            frontier.retain(|&cell| to_come(cell).next().is_some());
            let keep = |(slot, &cell): (usize, &Cell)| {
                let open = to_come(cell).filter(|&&near| !partition.is_cut(cell, near));
                let reach =
                    open.fold(Reach::NONE, |all, &it| all.with(&Reach::of(site.points[it])));
                (std::mem::replace(&mut slots[cell], slot), reach)
            };
            stages.push(Stage {
                cells,
                sides,
                images,
                kept: frontier.iter().enumerate().map(keep).collect(),
            });
        }
        let steps = site.grid.steps().iter().fold(Reach::NONE, |all, &it| all.with(&Reach::of(it)));
        Sweep { stages, strides: steps.0.map(|[_, most]| most) }
    }

    /// The fewest cells that could join some parts. They must span every gap between the parts.
    pub fn cells_to_join(&self, parts: &mut [Reach]) -> u32 {
        let along = |axis: usize| {
            parts.sort_unstable_by_key(|part| part.0[axis]);
            let (mut gaps, mut end) = (0, parts[0].0[axis][1]);
            for [least, most] in parts[1..].iter().map(|part| part.0[axis]) {
                gaps += (least - end).max(0);
                end = end.max(most);
            }
            (gaps as u32).div_ceil(self.strides[axis] as u32)
        };
        1 + (0..AXES.len()).map(along).max().unwrap_or(0)
    }
}
