//! A board whose cells are numbered.

use arrayvec::ArrayVec;

use super::bits::Bits;
use crate::grid::{
    Board, Dissection, Grid, Isometry, Lattice, Point, Square, Squares, View, flood,
};

/// The number of a cell.
pub type Cell = usize;

#[derive(Clone)]
pub struct Site {
    pub lattice: Lattice,
    /// The grid whose turns and steps the lattice has.
    pub grid: Grid,
    /// Carries the lattice of the board as it was typed onto that of `points`.
    pub view: Isometry,
    pub points: Vec<Point>,
    /// Where each cell was typed. A diamond gives one of its halves.
    pub squares: Vec<Square>,
    pub neighbours: Vec<ArrayVec<Cell, 6>>,
    /// The cell at each place of the picture.
    typed: Squares<u32>,
}

impl Site {
    /// In the order in which a person reads the picture, with neighbours clockwise.
    pub fn as_typed(board: &Board) -> Self {
        let cells = board.points().into_iter().zip(board.cells()).collect();
        Site::numbered(board, Lattice::Cells(board.grid()), Isometry::IDENTITY, cells)
    }

    /// In the reading order of a view, with neighbours in the order of the lattice's steps.
    pub fn seen(board: &Board, view: View) -> Self {
        let mut cells = Vec::from_iter(board.cells().map(|cell| (view.point(cell), cell)));
        cells.sort_unstable();
        let mut site = Site::numbered(board, view.lattice, view.isometry, cells);
        let Site { grid, points, neighbours, .. } = &mut site;
        for (own, neighbours) in points.iter().zip(neighbours) {
            neighbours.sort_unstable_by_key(|&near| {
                let step = (points[near].0 - own.0, points[near].1 - own.1);
                grid.steps().iter().position(|&it| it == step)
            });
        }
        site
    }

    /// The halves of a diamond come together, and make one cell.
    fn numbered(
        board: &Board,
        lattice: Lattice,
        view: Isometry,
        cells: Vec<(Point, Square)>,
    ) -> Self {
        let (mut typed, mut points, mut squares) = (board.cells.map(|_, _| None), vec![], vec![]);
        for &(point, square @ (row, column)) in &cells {
            if points.last() != Some(&point) {
                points.push(point);
                squares.push(square);
            }
            typed.values[row * typed.columns + column] = Some(points.len() as u32 - 1);
        }
        let mut neighbours = vec![ArrayVec::new(); points.len()];
        for (square, cell) in typed.iter() {
            let beside = board.grid().neighbours(square).filter_map(|near| typed.get(near));
            neighbours[cell as Cell].extend(beside.filter(|&it| it != cell).map(|it| it as Cell));
        }
        Site { lattice, grid: lattice.grid(), view, points, squares, neighbours, typed }
    }

    pub fn area(&self) -> usize {
        self.points.len()
    }

    pub fn cell(&self, square: Square) -> Option<Cell> {
        Some(self.typed.get(square)? as Cell)
    }

    /// The cells that can be reached from `seed`, the nearest first.
    pub fn flood(&self, seed: Cell, are_linked: impl Fn(Cell, Cell) -> bool) -> Vec<Cell> {
        let mut reached = Vec::with_capacity(self.area());
        self.flood_on(seed, &mut Bits::empty(self.area()), &mut reached, are_linked);
        reached
    }

    /// For each cell, the first that it is linked to by a chain of neighbours.
    pub fn parts(&self, are_linked: impl Fn(Cell, Cell) -> bool) -> Vec<Cell> {
        let (mut parts, mut seen) = (vec![0; self.area()], Bits::empty(self.area()));
        let mut reached = Vec::with_capacity(self.area());
        for first in 0..self.area() {
            if !seen.contains(first) {
                self.flood_on(first, &mut seen, &mut reached, &are_linked);
                reached.iter().for_each(|&cell| parts[cell] = first);
            }
        }
        parts
    }

    #[inline]
    fn flood_on(
        &self,
        seed: Cell,
        seen: &mut Bits,
        reached: &mut Vec<Cell>,
        are_linked: impl Fn(Cell, Cell) -> bool,
    ) {
        seen.insert(seed);
        let enters = |from, to| {
            let enters = !seen.contains(to) && are_linked(from, to);
            if enters {
                seen.insert(to);
            }
            enters
        };
        flood(seed, reached, |cell| self.neighbours[cell].iter().copied(), enters);
    }

    /// The picture of the board as it was typed, with a value for any of its cells.
    pub fn picture<T: Copy>(&self, value: impl Fn(Cell) -> Option<T>) -> Squares<T> {
        self.typed.map(|_, cell| value(cell as Cell))
    }

    /// From the piece of each cell, numbered in any way below the area.
    pub fn dissection(&self, pieces: &[usize]) -> Dissection {
        Dissection::unnamed(self.picture(|cell| Some(pieces[cell] as u32)), self.area())
    }
}
