//! Exact cover: lays pieces on a line of cells so that each cell is covered just once.
//!
//! `pack` is this problem, and so is `split` once its piece is whole. Every complete search here
//! covers the first open cell next, in each way that it can.
//!
//! # An example
//!
//! Three dominoes are to cover 3 rows of 2 cells. The line leaves a gap after each row:
//!
//! ```text
//! 0 1 .      The one kind has two moves: lying, with the offsets 0 and 1, and standing, with 0 and 3.
//! 3 4 .
//! 6 7        Lying at 0 leaves the front "at 3, and nothing later is covered".
//!            Standing at 0 leaves "at 1, and 3 is covered". Then only standing at 1 fits.
//! ```
//!
//! Two lying dominoes and two standing ones both lead to the front "at 6". What can follow depends
//! only on the front and the stock, so its one completion need be found only once. That gives two
//! covers, and a third has a lying domino on two standing ones.
//!
//! # Glossary
//!
//! | Term | Meaning |
//! |---|---|
//! | Position | A place on the [`Line`] |
//! | Kind | Pieces that cannot be told apart. A gap is a kind of one cell that stands for leaving it empty. |
//! | Move | A kind, turned one way, as offsets from its first cell |
//! | Placement | A move, and the position of its first cell |
//! | Stock | The pieces that are still in the box |
//! | Slack | The open cells beyond those that the compulsory pieces need |
//! | Front | The first open cell, and what is covered within a piece's reach of it |
//! | Pocket | One or two open cells that are shut in |
//!
//! # The engines
//!
//! | Module | What it does | Where it wins |
//! |---|---|---|
//! | `walk` | Goes depth first, and can remember each front's count | It can do every job. |
//! | `batch` | Meets the same covers, 256 states at a time | Few pieces repeat. |
//! | `graph` | Links the fronts once, and counts without meeting any cover | Many paths lead to one front. |
//! | `scout` | Seeks one cover, or a dense one, with a beam of the best fronts | Pieces differ, or cells may stay empty. |
//! | `patch` | Seeks one cover, by mending the worst bare spot again and again | A large board has many copies of a few kinds. |
//!
//! `forecast` estimates what a walk, batches or a graph would cost. `crew` shares a walk or batches
//! among threads.

mod batch;
pub mod crew;
pub mod forecast;
mod front;
pub mod graph;
pub mod patch;
mod pockets;
pub mod scout;
mod stock;
mod tables;
mod walk;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::base::{Bits, Line};
use crate::grid::Copies;
use crate::search::{Budget, Flow};
pub use pockets::Pockets;
pub use stock::Stock;
use tables::Tables;
pub use walk::Walk;

/// Where a move's first cell lies, and the number of the move.
pub type Placement = (u32, u32);

/// For each move of a kind, its rising offsets and the rising positions where it may start.
pub type Layings = BTreeMap<Vec<u32>, Vec<u32>>;

/// Takes a cover, as its placements.
pub type Receiver<'f> = &'f mut dyn FnMut(&[Placement]) -> Flow;

#[derive(Default)]
pub struct Move {
    pub kind: usize,
    pub offsets: Vec<u32>,
    pub starts: Vec<u32>,
}

pub struct Kind {
    pub size: usize,
    pub copies: Copies,
    pub is_gap: bool,
    /// Never across a multiple of 64, so that they are bits of one word.
    pub moves: Range<usize>,
}

/// The kinds of a cover and their moves, while they are collected. Gaps must come last.
#[derive(Default)]
pub struct Kit {
    kinds: Vec<Kind>,
    moves: Vec<Move>,
}

pub struct Cover {
    /// The positions that are to be covered, and how many they are.
    pub open: Bits,
    pub area: usize,
    /// As those of its line.
    pub length: usize,
    pub steps: Vec<usize>,
    pub kinds: Vec<Kind>,
    pub moves: Vec<Move>,
    tables: Tables,
}

/// A symmetry of a cover, as tables that carry a placement onto its image.
pub struct Carrying {
    /// Where each open position goes.
    pub positions: Arc<[u32]>,
    /// What each move becomes, if it has an image. A placement is known by its first cell, and that
    /// changes, so this also has the offset of the cell that will be first.
    pub moves: Vec<Option<(u32, u32)>>,
}

/// A search for any one cover, which takes turns with a complete search.
pub trait Finder: Send {
    /// Works for a while. Says whether another turn is of any use.
    fn turn(&mut self, budget: &Budget, found: Receiver) -> Flow<bool>;
}

impl Kit {
    pub fn add(&mut self, size: usize, copies: Copies, is_gap: bool, layings: Layings) {
        if self.moves.len() % 64 + layings.len() > 64 {
            self.moves.resize_with(self.moves.len().next_multiple_of(64), Move::default);
        }
        let (kind, first) = (self.kinds.len(), self.moves.len());
        let moves = layings.into_iter().map(|(offsets, starts)| Move { kind, offsets, starts });
        self.moves.extend(moves);
        self.kinds.push(Kind { size, copies, is_gap, moves: first..self.moves.len() });
    }
}

impl Cover {
    /// If no move has any starts, each may lie wherever it fits. Only a [`Walk`] can search that.
    pub fn new(line: &Line, open: Bits, Kit { kinds, moves }: Kit) -> Self {
        let tables = Tables::new(line, &open, &kinds, &moves);
        let (area, length, steps) = (open.len(), line.len(), line.steps.clone());
        Cover { open, area, length, steps, kinds, moves, tables }
    }

    /// The positions that a window needs, to hold any move and to show the pockets beside it.
    pub fn span(&self) -> usize {
        self.tables.span
    }

    pub fn copies(&self) -> Vec<Copies> {
        self.kinds.iter().map(|kind| kind.copies).collect()
    }

    #[inline]
    pub fn kind_of(&self, (_, number): Placement) -> usize {
        self.moves[number as usize].kind
    }

    #[inline]
    pub fn cells(&self, (start, number): Placement) -> impl Iterator<Item = usize> + '_ {
        self.moves[number as usize].offsets.iter().map(move |offset| (start + offset) as usize)
    }

    pub fn placements(&self, kind: usize) -> impl Iterator<Item = Placement> + '_ {
        self.kinds[kind].moves.clone().flat_map(|number| {
            self.moves[number].starts.iter().map(move |&start| (start, number as u32))
        })
    }

    /// As `placements`, for work that may be long.
    pub fn each_placement(
        &self,
        kind: usize,
        budget: &Budget,
        mut visit: impl FnMut(Placement),
    ) -> Flow {
        self.kinds[kind].moves.clone().try_for_each(|number| {
            let Move { offsets, starts, .. } = &self.moves[number];
            starts.iter().for_each(|&start| visit((start, number as u32)));
            budget.spend((starts.len() * offsets.len() / 8) as u64)
        })
    }
}

impl Carrying {
    #[inline]
    pub fn place(&self, (start, number): Placement) -> Option<Placement> {
        let (image, leader) = self.moves[number as usize]?;
        Some((self.positions[(start + leader) as usize], image))
    }

    /// A placement and its images, each once; or `false` if one of them has no image.
    #[inline]
    pub fn each_in_orbit(
        &self,
        first: Placement,
        mut visit: impl FnMut(Placement) -> bool,
    ) -> bool {
        let mut placement = first;
        while visit(placement) {
            match self.place(placement) {
                Some(image) if image != first => placement = image,
                image => return image.is_some(),
            }
        }
        false
    }
}
