//! Where the cells of a board lie, for a front end that lets them be touched.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::grid::{Board, Corner, Dissection, Grid, Square, Squares};

/// A board as polygons, on any grid. Points are (x, y), in units that give a cell about the area 1.
///
/// ```
/// use boardcut::grid::Board;
/// use boardcut::report::play::Layout;
///
/// let layout = Layout::new(&Board::rectangle("1x2".parse()?));
/// assert_eq!(layout.sides[0].tiles, (0, 1));
/// assert_eq!(layout.sides[0].ends, [(1.0, 0.0), (1.0, 1.0)]);
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Layout {
    /// The cells, in reading order.
    pub tiles: Vec<Tile>,
    /// The sides between two cells, in the order of their `tiles`, which later releases keep.
    pub sides: Vec<Side>,
    /// The other sides. Each names its one cell twice.
    pub rim: Vec<Side>,
}

/// One cell of a [`Layout`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Tile {
    /// Its row and column, from 0.
    pub cell: (usize, usize),
    /// Its mark, colour or name.
    pub label: Option<String>,
    /// Clockwise.
    pub corners: Vec<(f64, f64)>,
}

/// One side of a cell of a [`Layout`].
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Side {
    /// The places of the cells that it parts, the lesser first.
    pub tiles: (usize, usize),
    /// Its two corners.
    pub ends: [(f64, f64); 2],
    /// The same, as a [`Hint`](crate::grid::Hint) has them.
    #[serde(skip)]
    pub(super) wall: [Corner; 2],
}

impl Layout {
    /// The cells of a board.
    pub fn new(board: &Board) -> Self {
        let (grid, (down, across)) = (board.grid(), board.grid().unit());
        let point = |(r, c): Corner| (c as f64 * across, r as f64 * down);
        let places: BTreeMap<Square, usize> = board.cells().zip(0..).collect();
        let mut layout = Layout { tiles: Vec::new(), sides: Vec::new(), rim: Vec::new() };
        for (&cell, &place) in &places {
            let label = board.label(cell.0, cell.1).map(String::from);
            let corners = grid.sides(cell).map(|(_, ends)| point(ends[0])).collect();
            layout.tiles.push(Tile { cell, label, corners });
            for (near, [a, b]) in BTreeMap::from_iter(grid.sides(cell)) {
                let wall = [a.min(b), a.max(b)];
                let side = |other| Side { tiles: (place, other), ends: wall.map(point), wall };
                match places.get(&near) {
                    None => layout.rim.push(side(place)),
                    Some(&other) if other > place => layout.sides.push(side(other)),
                    Some(_) => {}
                }
            }
        }
        layout
    }

    /// Every place where a grid can have a cell, in so many rows and columns.
    pub fn frame(grid: Grid, rows: usize, columns: usize) -> Self {
        let cells = Squares::filled(grid, rows, columns).map(|_, ()| Some(None));
        Layout::new(&Board::new(cells, Vec::new()))
    }

    pub(super) fn place(&self, cell: Square) -> Option<usize> {
        self.tiles.binary_search_by_key(&cell, |tile| tile.cell).ok()
    }

    pub(super) fn centre(&self, cell: Square) -> (f64, f64) {
        let corners = self.place(cell).map_or(&[][..], |it| &self.tiles[it].corners);
        let share = 1.0 / corners.len() as f64;
        corners.iter().fold((0.0, 0.0), |sum, it| (sum.0 + share * it.0, sum.1 + share * it.1))
    }

    pub(super) fn far_corner(&self) -> (f64, f64) {
        let corners = self.tiles.iter().flat_map(|tile| &tile.corners);
        corners.fold((0.0, 0.0), |far, it| (it.0.max(far.0), it.1.max(far.1)))
    }

    /// The side between two cells, if they are neighbours.
    pub(super) fn side(&self, a: Square, b: Square) -> Option<usize> {
        let tiles = (self.place(a.min(b))?, self.place(a.max(b))?);
        self.sides.binary_search_by_key(&tiles, |side| side.tiles).ok()
    }

    pub(super) fn cells_beside(&self, side: usize) -> [Square; 2] {
        let (a, b) = self.sides[side].tiles;
        [a, b].map(|place| self.tiles[place].cell)
    }

    /// The sides that lie between two of its pieces.
    pub(super) fn cuts(&self, dissection: &Dissection) -> Vec<usize> {
        let is_cut = |&side: &usize| {
            let [a, b] = self.cells_beside(side).map(|cell| dissection.squares.get(cell));
            a != b
        };
        (0..self.sides.len()).filter(is_cut).collect()
    }
}
