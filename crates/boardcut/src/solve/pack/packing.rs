//! A solved puzzle, with its pieces named.

use super::model::Model;
use crate::grid::{Dissection, Puzzle, Square};
use crate::solve::cover::Placement;

/// One way to fit the pieces into the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packing {
    dissection: Dissection,
    pieces: Vec<usize>,
}

impl Packing {
    /// It has the rows and columns of the board, and no piece where a cell stays empty. A piece
    /// goes by the first letter of its name where that is free, and else by another letter.
    pub fn dissection(&self) -> &Dissection {
        &self.dissection
    }

    /// For each piece of the dissection, its place in [`Puzzle::pieces`].
    pub fn pieces(&self) -> &[usize] {
        &self.pieces
    }

    pub(crate) fn covered(&self) -> usize {
        self.dissection.squares.iter().count()
    }

    /// In reading order.
    pub(crate) fn empty_cells(&self, puzzle: &Puzzle) -> Vec<Square> {
        puzzle.board.cells().filter(|&cell| self.dissection.squares.get(cell).is_none()).collect()
    }

    pub(super) fn new(model: &Model, placements: &[Placement]) -> Self {
        let mut laid = model.puzzle.placed.clone();
        let mut used = vec![0; model.puzzle.pieces.len()];
        for &placement in placements {
            // Of pieces that are alike, the compulsory ones are used first.
            let alike = model.pieces[model.cover.kind_of(placement)].iter().copied();
            let need = |&piece: &usize| {
                let copies = model.unplaced[piece];
                (used[piece] >= copies.least, used[piece] >= copies.most)
            };
            if let Some(piece) = alike.min_by_key(need) {
                used[piece] += 1;
                laid.push((
                    piece,
                    model.cover.cells(placement).map(|at| model.square(at)).collect(),
                ));
            }
        }
        Packing::of(model.puzzle, laid)
    }

    pub(super) fn of(puzzle: &Puzzle, mut laid: Vec<(usize, Vec<Square>)>) -> Self {
        laid.sort_by_cached_key(|(_, cells)| cells.iter().min().copied());
        let mut squares = puzzle.board.cells.map(|_, _| None);
        for (number, (_, cells)) in laid.iter().enumerate() {
            cells
                .iter()
                .for_each(|(r, c)| squares.values[r * squares.columns + c] = Some(number as u32));
        }
        let pieces: Vec<usize> = laid.iter().map(|(piece, _)| *piece).collect();
        let letters = letters(puzzle, &pieces);
        let name = |piece: u32| Some(letters.as_ref()?[piece as usize].to_string());
        Packing { dissection: Dissection::new(squares, pieces.len(), name), pieces }
    }
}

/// A different letter for each piece, if there are enough.
fn letters(puzzle: &Puzzle, pieces: &[usize]) -> Option<Vec<char>> {
    let alphabet = || ('A'..='Z').chain('a'..='z');
    alphabet().nth(pieces.len().checked_sub(1)?)?;
    let (mut letters, mut taken) = (vec![None; pieces.len()], 0u128);
    let mut take = |letter: &char| {
        let is_free = letter.is_ascii_alphanumeric() && taken >> *letter as u32 & 1 == 0;
        taken |= if is_free { 1 << *letter as u32 } else { 0 };
        is_free
    };
    // A name of one letter has first claim on it.
    for longest in [1, usize::MAX] {
        for (letter, &piece) in letters.iter_mut().zip(pieces).filter(|entry| entry.0.is_none()) {
            let name = &puzzle.pieces[piece].name;
            *letter = name.chars().next().filter(|_| name.len() <= longest).filter(&mut take);
        }
    }
    // A spare letter is not another piece's name, if that can be helped.
    let is_name = |letter: &char| puzzle.pieces.iter().any(|piece| piece.name.starts_with(*letter));
    let mut spare = alphabet().filter(|letter| !is_name(letter)).chain(alphabet()).filter(take);
    letters.into_iter().map(|letter| letter.or_else(|| spare.next())).collect()
}
