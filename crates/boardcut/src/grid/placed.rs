//! Pieces that lie on the board from the start.

use std::collections::BTreeSet;

use super::board::Board;
use super::isometry::{Isometry, Turn};
use super::lattice::{Lattice, other_half};
use super::piece::Piece;
use super::puzzle::Puzzle;
use super::rules::Turning;
use super::squares::{Square, Squares};
use crate::error::{Error, Result};
use crate::words::square;

/// A cell that a piece covers, and those cells of its drawing that lie there, whole or in part.
pub(crate) struct Spot {
    pub cell: Square,
    own: [Square; 2],
}

impl Puzzle {
    /// The notice that `place_labels` calls for.
    pub(crate) const LAID_ALREADY: &str =
        "The board's letters name pieces, so those were taken to be laid already.";

    /// Lays a copy on each patch of a piece's name. A fault comes with the cell where it shows.
    pub(crate) fn place(
        &mut self,
        names: &Squares<&str>,
    ) -> std::result::Result<(), (Square, String)> {
        let (parts, count) = names.parts(|a, b| names.get(a) == names.get(b));
        let mut copies = vec![Vec::new(); count];
        parts.iter().for_each(|(cell, part)| copies[part as usize].push(cell));
        let mut taken = BTreeSet::from_iter(self.placed.iter().flat_map(|it| it.1.clone()));
        let mut used = vec![0; self.pieces.len()];
        self.placed.iter().for_each(|placed| used[placed.0] += 1);
        for cells in copies {
            let name = names.get(cells[0]).unwrap_or_default();
            let fault = |message: String| Err((cells[0], message));
            let Some(number) = self.pieces.iter().position(|piece| piece.name == name) else {
                return fault(format!(
                    "no piece is named '{name}'; if names are longer than a letter, put spaces between the cells, and name a set in the file with 'pieces SET'"
                ));
            };
            let is_taken = |&&(r, c): &&Square| !self.board.contains(r, c) || !taken.insert((r, c));
            if let Some(&cell) = cells.iter().find(is_taken) {
                return Err((cell, format!("the board has no free cell at {}", square(cell))));
            }
            let piece = &self.pieces[number];
            if !piece.can_lie_on(&self.board, &cells, Turning::Flip) {
                return fault(format!(
                    "piece {name} does not have the shape and colours of these cells; copies that touch need a 'placed' section each"
                ));
            }
            used[number] += 1;
            if used[number] > piece.copies.most {
                return fault(format!("piece {name} is placed more often than it has copies"));
            }
            self.placed.push((number, cells));
        }
        Ok(())
    }

    /// Where some cells are plain, the others bear the names of pieces, and no piece has colours,
    /// those pieces are laid already, if they fit. Returns whether they were.
    pub(crate) fn place_labels(&mut self) -> Result<bool> {
        let is_name = |label: &String| self.pieces.iter().any(|piece| piece.name == *label);
        let is_plain = |piece: &Piece| {
            let is_own = |(r, c)| piece.shape.label(r, c) == Some(&piece.name);
            !piece.shape.has_labels() || piece.shape.cells().all(is_own)
        };
        if !(self.board.has_labels()
            && self.board.cells.iter().any(|(_, label)| label.is_none())
            && self.board.labels.iter().all(is_name)
            && self.pieces.iter().all(is_plain))
        {
            return Ok(false);
        }
        let (mut started, board) = (self.clone(), &self.board);
        started.board = board.plain();
        started.pieces.iter_mut().for_each(|piece| piece.shape = piece.shape.plain());
        match started.place(&board.cells.map(|(r, c), _| board.label(r, c))) {
            Ok(()) => *self = started,
            Err(_) if self.pieces.iter().any(|piece| piece.shape.has_labels()) => return Ok(false),
            Err((cell, fault)) => {
                return Err(Error::invalid(format!(
                    "the board's letters name pieces, so they were taken to be laid already; but at {}, {fault}",
                    square(cell)
                )));
            }
        }
        Ok(true)
    }

    /// Refuses a label that no piece has as a colour, if it looks like a piece that is laid already.
    pub(crate) fn check_labels(&self) -> Result<()> {
        if self.pieces.iter().any(|piece| piece.shape.has_labels()) {
            return Ok(());
        }
        for (label, tally) in
            self.board.labels.iter().zip(self.board.tallies()).filter(|it| it.1 > 1)
        {
            let is_like = |piece: &&Piece| {
                piece.shape.area() == tally
                    && piece.name.to_lowercase().starts_with(&label.to_lowercase())
            };
            if let Some(Piece { name, .. }) = self.pieces.iter().find(is_like) {
                return Err(Error::invalid(format!(
                    "the cells '{label}' may be piece {name}, laid already; if so, give them just its name, and type '#' for each open cell. If not, give them another letter"
                )));
            }
        }
        Ok(())
    }
}

impl Piece {
    pub(crate) fn turning(&self, turning: Turning) -> Turning {
        if self.is_one_sided { turning.and(Turning::NoFlip) } else { turning }
    }

    /// The piece as it was drawn; and if it is made of diamonds, moved by half a square too.
    pub(crate) fn guises(&self) -> Vec<Vec<Spot>> {
        let cells = || self.shape.cells();
        let mut guises = vec![Vec::from_iter(cells().map(|cell| Spot { cell, own: [cell; 2] }))];
        if self.shape.is_of_diamonds() {
            let shift = Isometry::carrying(Turn::IDENTITY, (0, 0), (1, 0));
            let shifted = |own: Square| {
                Some(Spot {
                    cell: Lattice::Diamonds.carry(own, shift)?,
                    own: [own, other_half(own)],
                })
            };
            guises.push(cells().filter_map(shifted).collect());
        }
        guises
    }

    /// Whether its colours let one of its spots lie on a cell of the board.
    pub(crate) fn suits(&self, spot: &Spot, board: &Board, at: Square) -> bool {
        let mut colours =
            spot.own.iter().filter_map(|&(row, column)| self.shape.label(row, column));
        board.label(at.0, at.1).is_none_or(|below| colours.all(|own| own == below))
    }

    /// Whether it can cover just these cells of the board, which are in reading order.
    pub(crate) fn can_lie_on(&self, board: &Board, cells: &[Square], turning: Turning) -> bool {
        let grid = board.grid();
        let first = cells.iter().map(|&cell| grid.point(cell)).min().unwrap_or_default();
        let fits = |guise: &[Spot], turn: Turn| {
            let leader =
                guise.iter().map(|it| grid.point(it.cell)).min_by_key(|&it| turn.apply(it));
            let motion = Isometry::carrying(turn, leader.unwrap_or_default(), first);
            guise.iter().all(|spot| {
                board.cell_at(motion.apply(grid.point(spot.cell))).is_some_and(|at| {
                    cells.binary_search(&at).is_ok()
                        && self.suits(spot, board, at)
                        && grid.turns_onto(turn, spot.cell, at)
                })
            })
        };
        let turns = grid.turns(self.turning(turning));
        self.shape.area() == cells.len()
            && self.guises().iter().any(|guise| turns.iter().any(|&turn| fits(guise, turn)))
    }
}
