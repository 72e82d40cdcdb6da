//! Which cuts of a board count as the same, and which of those is shown.
//!
//! Here a cut is the piece of each cell, numbered in the order of the cells, so that equal cuts are
//! equal lists.

use std::sync::Mutex;

use rustc_hash::FxHashSet;

use super::site::{Cell, Site};
use crate::grid::{Board, Convention, Turn, other_half};
use crate::search::Control;
use crate::search::parallel::lock;

/// The most bytes of cuts that a [`Showcase`] remembers.
const REMEMBERED_BYTES: u64 = 64 << 20;

/// A symmetry of the board, as the image of each cell.
#[derive(Clone)]
pub struct Permutation {
    pub images: Vec<Cell>,
    pub turn: Turn,
    /// If so, it carries only those cuts that part no diamond.
    pub shifts_grid: bool,
}

#[derive(Default)]
pub struct Classes {
    /// The identity is first.
    pub symmetries: Vec<Permutation>,
    /// The other half of each cell's diamond, if some symmetry shifts the grid.
    halves: Vec<Cell>,
}

/// Numbers some pieces, which are all below `pieces`, in the order in which they come.
pub fn renumbered(labels: impl Iterator<Item = u32>, pieces: usize) -> Vec<u32> {
    let (mut numbers, mut count) = (vec![None; pieces], 0);
    let number = |label: u32| {
        *numbers[label as usize].get_or_insert_with(|| {
            count += 1;
            count - 1
        })
    };
    labels.map(number).collect()
}

impl Permutation {
    /// The cut that it carries onto this one.
    pub fn source(&self, cut: &[u32], pieces: usize) -> Vec<u32> {
        renumbered(self.images.iter().map(|&image| cut[image]), pieces)
    }
}

impl Classes {
    /// Of symmetries that keep the grid.
    pub fn new(symmetries: Vec<Permutation>) -> Self {
        Classes { symmetries, halves: Vec::new() }
    }

    /// With every symmetry of a board. A site of diamonds must be the board's own lattice.
    pub fn of(board: &Board, site: &Site) -> Self {
        let moved = |image: &dyn Fn(_) -> _| {
            Vec::from_iter(site.squares.iter().filter_map(|&square| site.cell(image(square))))
        };
        let symmetries = Vec::from_iter(board.isometries().into_iter().map(|it| Permutation {
            images: moved(&|square| it.carry(square)),
            turn: it.motion.turn,
            shifts_grid: it.shifts_grid(),
        }));
        let shifts = symmetries.iter().any(|it| it.shifts_grid);
        Classes { symmetries, halves: if shifts { moved(&other_half) } else { Vec::new() } }
    }

    /// The least cut that counts as this one, and a bit for each symmetry that joins the two.
    pub fn least(&self, cut: &[u32], pieces: usize, convention: Convention) -> (Vec<u32>, u16) {
        let (mut least, mut joins) = (cut.to_vec(), 1);
        let is_by_diamonds = self.halves.iter().zip(cut).all(|(&half, &own)| cut[half] == own);
        for (place, symmetry) in self.symmetries.iter().enumerate().skip(1) {
            let counts = match convention {
                Convention::Fixed => false,
                Convention::Rotation => !symmetry.turn.is_mirror(),
                _ => true,
            };
            if counts && (is_by_diamonds || !symmetry.shifts_grid) {
                let image = symmetry.source(cut, pieces);
                if image < least {
                    (least, joins) = (image, 0);
                    joins |= 1 << place;
                } else if image == least {
                    joins |= 1 << place;
                }
            }
        }
        (least, joins)
    }
}

/// Picks one cut of each class to show. To wait for the least of each could take an age before the
/// first answer, so the early classes are shown on sight, and remembered.
pub struct Showcase {
    shown: Mutex<FxHashSet<Vec<u32>>>,
    capacity: usize,
}

impl Showcase {
    pub fn new(cells: usize, control: &Control) -> Self {
        let bytes = REMEMBERED_BYTES.min(control.memory / 4) as usize;
        Showcase { shown: Mutex::default(), capacity: bytes / (4 * cells + 64) }
    }

    /// Whether to show the least cut of a class now. A complete search must ask for every cut, and
    /// says whether that is the least itself. Any other caller says that it is not.
    pub fn admits(&self, least: &[u32], is_least: bool) -> bool {
        let shown = &mut *lock(&self.shown);
        match shown.len() < self.capacity {
            true => shown.insert(least.to_vec()),
            false => is_least && !shown.contains(least),
        }
    }
}
