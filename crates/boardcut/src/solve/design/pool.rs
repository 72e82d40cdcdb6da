//! The known dissections of the board, among which the marks must pick out one.

use crate::grid::{Board, Dissection, Square, Squares};

/// Stored cell by cell, since a mark's move looks at one cell of every member.
pub struct Pool {
    board: Squares<Option<u32>>,
    pub pieces: usize,
    pub cells: Vec<Square>,
    /// For each cell, its piece in each member.
    pub piece_at: Vec<Vec<u16>>,
    /// For each symmetry of the board but the identity, where each cell goes.
    pub symmetries: Vec<Vec<usize>>,
}

impl Pool {
    pub fn new(board: &Board, pieces: usize) -> Self {
        let cells: Vec<Square> = board.cells.iter().map(|(at, _)| at).collect();
        let images = |symmetry| {
            let place = |&at: &Square| cells.binary_search(&board.carry(at, symmetry)).ok();
            cells.iter().filter_map(place).collect()
        };
        Pool {
            board: board.cells.clone(),
            pieces,
            piece_at: vec![Vec::new(); cells.len()],
            symmetries: board.isometries().into_iter().skip(1).map(images).collect(),
            cells,
        }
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

    /// The same for two dissections just when a symmetry of the board carries one onto the other.
    pub fn class_of(&self, dissection: &Dissection) -> Vec<u32> {
        let own: Vec<u32> = dissection.squares.iter().map(|(_, piece)| piece).collect();
        let image = |places: &Vec<usize>| {
            let values = places.iter().map(|&place| Some(own[place])).collect();
            let renumbered = Dissection::unnamed(
                Squares { grid: self.board.grid, rows: 1, columns: own.len(), values },
                self.pieces,
            );
            renumbered.squares.values.into_iter().flatten().collect()
        };
        self.symmetries.iter().map(image).fold(own.clone(), Vec::min)
    }
}
