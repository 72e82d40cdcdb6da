//! What a batch has used so far, so that the next puzzle can differ.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::{Board, Dissection, Form, Turning};
use crate::solve::reason::Kind;

#[derive(Default)]
pub struct Variety {
    puzzles: FxHashSet<Form>,
    pieces: FxHashSet<Form>,
    kinds: FxHashMap<Kind, usize>,
}

impl Variety {
    pub fn add(&mut self, board: &Board, answer: &Dissection, kind: Option<Kind>) {
        self.puzzles.insert(puzzle(board));
        self.pieces.insert(piece(answer));
        kind.into_iter().for_each(|kind| *self.kinds.entry(kind).or_default() += 1);
    }

    pub fn has_puzzle(&self, board: &Board) -> bool {
        !self.puzzles.is_empty() && self.puzzles.contains(&puzzle(board))
    }

    pub fn has_piece(&self, answer: &Dissection) -> bool {
        !self.pieces.is_empty() && self.pieces.contains(&piece(answer))
    }

    /// The puzzles whose pieces lie in this kind of way.
    pub fn uses(&self, kind: &Kind) -> usize {
        self.kinds.get(kind).copied().unwrap_or(0)
    }
}

fn puzzle(board: &Board) -> Form {
    Form::of(board, Turning::Flip)
}

fn piece(answer: &Dissection) -> Form {
    Form::of(&answer.shape(0), Turning::Flip)
}
