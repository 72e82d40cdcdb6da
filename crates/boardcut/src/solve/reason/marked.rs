//! A board as the rules see it: its numbered cells, with their marks and the sides between them.

use std::ops::Deref;

use crate::grid::{Board, Dissection, Isometry, Lattice};
pub use crate::solve::base::Cell;
use crate::solve::base::Site;

#[derive(Clone)]
pub struct Marked {
    site: Site,
    /// Each two neighbours, the lesser first.
    pub edges: Vec<[Cell; 2]>,
    /// The kind of mark on each cell; and for each kind, its name and how many a piece holds.
    pub marks: Vec<Option<usize>>,
    pub names: Vec<String>,
    pub shares: Vec<usize>,
    pub pieces: usize,
    /// The cells of one piece.
    pub size: usize,
}

impl Deref for Marked {
    type Target = Site;

    fn deref(&self) -> &Site {
        &self.site
    }
}

impl Marked {
    /// The most cells of a board that the rules take on.
    pub const MAX_AREA: usize = 400;

    /// The cells and the marks must divide by `pieces`.
    pub fn new(board: &Board, pieces: usize) -> Self {
        let site = Site::as_typed(board);
        let pairs =
            (0..).zip(&site.neighbours).flat_map(|(a, all)| all.iter().map(move |&b| [a, b]));
        Marked {
            edges: pairs.filter(|[a, b]| a < b).collect(),
            marks: board.cells.iter().map(|(_, mark)| Some(mark? as usize)).collect(),
            names: board.labels.clone(),
            shares: board.tallies().iter().map(|tally| tally / pieces).collect(),
            pieces,
            size: site.area() / pieces,
            site,
        }
    }

    /// Where a motion takes a cell, unless that is off the board.
    pub fn image(&self, cell: Cell, motion: Isometry) -> Option<Cell> {
        let (row, column) = self.grid.cell_at(motion.apply(self.points[cell]))?;
        self.cell((row as usize, column as usize))
    }

    /// As `image`, for a motion of any lattice.
    pub fn image_in(&self, lattice: Lattice, cell: Cell, motion: Isometry) -> Option<Cell> {
        match lattice {
            Lattice::Cells(_) => self.image(cell, motion),
            Lattice::Diamonds => self.cell(lattice.carry(self.squares[cell], motion)?),
        }
    }

    /// Some motions take the centre of a cell to that of another, but not the whole cell.
    pub fn keeps_grid(&self, cell: Cell, motion: Isometry) -> bool {
        let is_whole =
            |to: Cell| self.grid.turns_onto(motion.turn, self.squares[cell], self.squares[to]);
        self.image(cell, motion).is_some_and(is_whole)
    }

    /// Whether the side between one pair of neighbours lies on the same straight line as another's.
    pub fn are_in_line(&self, first: [Cell; 2], second: [Cell; 2]) -> bool {
        let ends = |[own, near]: [Cell; 2]| {
            let side = self.grid.sides(self.squares[own]).find(|it| it.0 == self.squares[near])?;
            Some(side.1.map(|(down, across)| (down as i64, across as i64)))
        };
        ends(first).zip(ends(second)).is_some_and(|([a, b], others)| {
            others.iter().all(|c| (b.0 - a.0) * (c.1 - a.1) == (b.1 - a.1) * (c.0 - a.0))
        })
    }

    /// The board with the marks as they lie now.
    pub fn board(&self) -> Board {
        let name = |cell: Cell| self.marks[cell].map(|kind| self.names[kind].as_str());
        Board::labelled(&self.picture(|cell| Some(name(cell))))
    }
}

/// The piece of each cell.
pub fn pieces_of(dissection: &Dissection) -> Vec<usize> {
    dissection.squares.iter().map(|(_, piece)| piece as usize).collect()
}
