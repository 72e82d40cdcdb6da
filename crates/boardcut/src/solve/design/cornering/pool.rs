//! The known dissections of the board, among which the marks must pick out one.

use crate::grid::{Board, Dissection, Square, Squares};

/// Stored cell by cell, since a mark's move looks at one cell of every member.
pub struct Pool {
    board: Squares<Option<u32>>,
    pub pieces: usize,
    pub cells: Vec<Square>,
    /// For each cell, its piece in each member.
    pub piece_at: Vec<Vec<u16>>,
}

impl Pool {
    pub fn new(board: &Board, pieces: usize) -> Self {
        let cells: Vec<Square> = board.cells.iter().map(|(at, _)| at).collect();
        Pool { board: board.cells.clone(), pieces, piece_at: vec![Vec::new(); cells.len()], cells }
    }

    pub fn len(&self) -> usize {
        self.piece_at[0].len()
    }

    pub fn add(&mut self, dissection: &Dissection) {
        for (column, (_, piece)) in self.piece_at.iter_mut().zip(dissection.squares.iter()) {
            column.push(piece as u16);
        }
    }

    pub fn member(&self, member: usize) -> Dissection {
        let piece = |at, _| Some(self.piece_at[self.cells.binary_search(&at).ok()?][member].into());
        Dissection::unnamed(self.board.map(piece), self.pieces)
    }

    /// Keeps every so many members.
    pub fn thin(&mut self, step: usize) {
        for column in &mut self.piece_at {
            *column = column.iter().copied().step_by(step).collect();
        }
    }
}
