//! Finds all the moves that fit at the first open cell with a few look-ups, and tests none singly.

use std::collections::BTreeSet;

use super::window::Window;
use crate::grid::Grid;
use crate::solve::pack::model::{Model, Placement};

/// With more shapes than this, seeking a cell that none covers costs more than it saves.
const FEW_SHAPES: usize = 16;

/// For each pattern of eight bits of the window, the moves that it leaves room for.
pub struct Sieve {
    from: u32,
    spared: [u64; 256],
}

impl Sieve {
    #[inline]
    pub fn spared(&self, full: &impl Window) -> u64 {
        self.spared[usize::from(full.bits(self.from) as u8)]
    }
}

/// The board from its first open cell on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Front<W> {
    pub full: W,
    pub position: u32,
}

/// Moves come in groups of 64.
pub struct Tables<W> {
    pub groups: usize,
    /// The cells of each move.
    pub shapes: Vec<W>,
    pub sieves: Vec<Vec<Sieve>>,
    /// For each position and group, the moves that suit the empty board.
    pub allowed: Vec<u64>,
    pub stride: u32,
    /// The most cells of a pocket that no piece can fill, and that is cheap to see: 0, 1 or 2.
    pub pocket: usize,
    /// Every shape of a piece, if they are few and may leave a cell that none can cover.
    pub few_shapes: Option<Vec<Vec<u32>>>,
    pub span: usize,
    end: u32,
}

/// The bits that a window needs.
pub fn span(model: &Model) -> usize {
    let reach = model.moves.iter().filter_map(|laid| laid.offsets.last()).max();
    reach.map_or(0, |&reach| reach as usize).max(2 * model.stride) + 1
}

/// The moves of a group that some bits stand for.
pub fn bits(group: usize, mut moves: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (moves != 0).then(|| 64 * group + moves.trailing_zeros() as usize);
        moves &= moves.wrapping_sub(1);
        lowest
    })
}

fn sieves(model: &Model, group: usize) -> Vec<Sieve> {
    let moves = || model.moves.iter().skip(64 * group).take(64).zip(0..);
    let mut blocked = std::collections::BTreeMap::<u32, u64>::new();
    for (laid, bit) in moves() {
        laid.offsets.iter().skip(1).for_each(|&at| *blocked.entry(at).or_default() |= 1 << bit);
    }
    let mut sieves: Vec<Sieve> = Vec::new();
    for &from in blocked.keys() {
        if sieves.last().is_none_or(|last| from >= last.from + 8) {
            let mut spared = [u64::MAX; 256];
            for pattern in 1..256usize {
                let lowest = blocked.get(&(from + pattern.trailing_zeros())).unwrap_or(&0);
                spared[pattern] = spared[pattern & (pattern - 1)] & !lowest;
            }
            sieves.push(Sieve { from, spared });
        }
    }
    sieves
}

impl<W: Window> Tables<W> {
    pub fn new(model: &Model, span: usize) -> Self {
        let groups = model.moves.len().div_ceil(64).max(1);
        let mut allowed = vec![0; groups * model.is_open.len()];
        for (number, laid) in model.moves.iter().enumerate() {
            for &start in &laid.starts {
                allowed[groups * start as usize + number / 64] |= 1 << (number % 64);
            }
        }
        let smallest = model.kinds.iter().map(|kind| kind.size).min().unwrap_or(1);
        let pieces = model.kinds.iter().filter(|kind| !kind.is_gap());
        let shapes = pieces.flat_map(|kind| &model.moves[kind.moves.clone()]);
        let shapes: BTreeSet<Vec<u32>> = shapes.map(|laid| laid.offsets.clone()).collect();
        Tables {
            groups,
            shapes: model.moves.iter().map(|laid| W::new(&laid.offsets, span)).collect(),
            sieves: (0..groups).map(|group| sieves(model, group)).collect(),
            allowed,
            stride: model.stride as u32,
            pocket: if 2 * model.stride < 128 && model.puzzle.board.grid() == Grid::Square {
                (smallest - 1).min(2)
            } else {
                0
            },
            few_shapes: (shapes.len() <= FEW_SHAPES && shapes.iter().all(|it| it.len() > 2))
                .then(|| Vec::from_iter(shapes)),
            span,
            end: model.is_open.len() as u32,
        }
    }

    /// A bit for each position that is not to be covered, once `opening` is laid.
    pub fn walls(&self, model: &Model, opening: Option<Placement>) -> Vec<u64> {
        let mut walls = vec![u64::MAX; (self.end as usize + self.span) / 64 + 6];
        let laid = opening.into_iter().flat_map(|placement| model.cells(placement));
        model.open().chain(laid).for_each(|at| walls[at / 64] ^= 1 << (at % 64));
        walls
    }

    pub fn walls_at(&self, walls: &[u64], position: usize) -> W {
        W::new(&[], self.span).walled(walls, position)
    }

    /// `None` if there is nothing to cover.
    pub fn start(&self, walls: &[u64]) -> Option<Front<W>> {
        self.advance(self.walls_at(walls, 0), 0, walls)
    }

    /// Slides on to the next open cell, if there is one.
    #[inline]
    pub fn advance(&self, mut full: W, mut position: u32, walls: &[u64]) -> Option<Front<W>> {
        loop {
            let by = (!full.bits(0) | 1 << 63).trailing_zeros();
            position += by;
            full = full.shifted(by).walled(walls, position as usize);
            if full.bits(0) & 1 == 0 {
                return Some(Front { full, position });
            } else if position >= self.end {
                return None;
            }
        }
    }

    /// What is left after a move, or `None` if the board is full.
    #[inline]
    pub fn after(&self, front: &Front<W>, number: usize, walls: &[u64]) -> Option<Front<W>> {
        self.advance(front.full.with(&self.shapes[number]), front.position, walls)
    }

    #[inline]
    pub fn fitting(&self, front: &Front<W>, group: usize) -> u64 {
        let allowed = self.allowed[self.groups * front.position as usize + group];
        self.sieves[group].iter().fold(allowed, |moves, sieve| moves & sieve.spared(&front.full))
    }

    #[inline]
    pub fn has_pocket(&self, front: &Front<W>) -> bool {
        self.pocket > 0 && front.full.has_pocket(self.stride, self.pocket > 1)
    }
}
