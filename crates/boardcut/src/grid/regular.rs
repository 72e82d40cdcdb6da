//! Boards that are made by rule: from a size, or by cutting the cells of another.

use super::board::Board;
use super::isometry::Point;
use super::size::{Outline, Size};
use super::squares::Squares;
use super::tiles::Grid;
use crate::error::{Error, Result};

impl Outline {
    /// The grid of its cells, unless another is asked for.
    pub(crate) fn usual_grid(self) -> Grid {
        if matches!(self, Outline::Rectangle | Outline::Aztec) {
            Grid::Square
        } else {
            Grid::Triangle
        }
    }
}

impl Board {
    /// A regular board. By default a rectangle or an Aztec diamond is of squares, and the others of triangles. The side
    /// of a board of hexagons is counted in cells.
    ///
    /// ```
    /// use boardcut::grid::{Board, Grid};
    ///
    /// assert_eq!(Board::of("triangle:2".parse()?, None)?.to_string(), "..#.\n.###\n");
    /// assert_eq!(Board::of("hexagon:2".parse()?, Some(Grid::Hexagon))?.area(), 7);
    /// # Ok::<(), boardcut::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the cells cannot make that outline, or are past a limit.
    pub fn of(size: Size, grid: Option<Grid>) -> Result<Self> {
        let (outline, rows, n) = (size.outline(), size.rows() as i32, size.columns() as i32);
        let grid = grid.unwrap_or(outline.usual_grid());
        let (height, columns): (i32, &dyn Fn(i32) -> (i32, i32)) = match (grid, outline) {
            (Grid::Quarter, Outline::Rectangle | Outline::Aztec) => {
                return Board::of(size, None)?.with_diagonals();
            }
            (Grid::Square | Grid::Triangle, Outline::Rectangle) => (rows, &|_| (0, n - 1)),
            (Grid::Hexagon, Outline::Rectangle) => (rows, &|r| (r % 2, r % 2 + 2 * n - 2)),
            (Grid::Square, Outline::Aztec) => {
                (2 * n, &|r| (-r.min(2 * n - 1 - r), 1 + r.min(2 * n - 1 - r)))
            }
            (_, Outline::Aztec) => {
                return Err(Error::invalid("an Aztec diamond is made of squares"));
            }
            (Grid::Square | Grid::Quarter, _) => {
                return Err(Error::invalid(format!(
                    "a {outline} is made of triangles or hexagons, not of squares"
                )));
            }
            (_, Outline::Triangle) => (n, &|r| (-r, r)),
            (Grid::Triangle, Outline::Rhombus) => (rows, &|r| (-r, 2 * n - 1 - r)),
            (Grid::Hexagon, Outline::Rhombus) => (rows, &|r| (-r, 2 * n - 2 - r)),
            (Grid::Triangle, Outline::Hexagon) => {
                (2 * n, &|r| (-r.min(2 * n - 1 - r), 2 * n + r.min(2 * n - 1 - r)))
            }
            (Grid::Hexagon, Outline::Hexagon) => {
                (2 * n - 1, &|r| (-r.min(2 * n - 2 - r), 2 * n - 2 + r.min(2 * n - 2 - r)))
            }
        };
        let step = if grid == Grid::Hexagon { 2 } else { 1 };
        let row = |r| (columns(r).0..=columns(r).1).step_by(step).map(move |c| ((r, c), None));
        Ok(Board::new(Squares::from_cells(grid, (0..height).flat_map(row))?, Vec::new()))
    }

    /// With each square or triangle cut into `n` by `n` like it, which all have its label.
    ///
    /// # Errors
    /// On another grid, if `n` is 0, or past a limit.
    pub fn subdivided(&self, n: u16) -> Result<Self> {
        let (grid, n) = (self.grid(), i32::from(n));
        if n == 0 || !matches!(grid, Grid::Square | Grid::Triangle) {
            return Err(Error::invalid(
                "only squares and triangles can be cut into smaller ones, 1 or more to a side",
            ));
        }
        self.cut(grid, |(r, c)| {
            (0..n).flat_map(move |row| {
                let reach = if (r + c) % 2 == 0 { row } else { n - 1 - row };
                let (first, last) = match grid {
                    Grid::Square => (n * c, n * c + n - 1),
                    _ => (n * c - reach, n * c + reach),
                };
                (first..=last).map(move |column| (n * r + row, column))
            })
        })
    }

    /// With each square cut along both diagonals, into four cells that have its label.
    ///
    /// # Errors
    /// If it is not of squares, or past a limit.
    pub fn with_diagonals(&self) -> Result<Self> {
        if self.grid() != Grid::Square {
            return Err(Error::invalid("only squares have diagonals to cut along"));
        }
        let quarters = [(0, 1), (1, 0), (1, 2), (2, 1)];
        self.cut(Grid::Quarter, |(r, c)| {
            quarters.map(|(down, across)| (3 * r + down, 3 * c + across))
        })
    }

    fn cut<P: IntoIterator<Item = Point>>(
        &self,
        grid: Grid,
        parts: impl Fn(Point) -> P,
    ) -> Result<Self> {
        let cells = self.cells().flat_map(|whole @ (r, c)| {
            parts((r as i32, c as i32)).into_iter().map(move |part| (part, whole))
        });
        Ok(self.made_of(&Squares::from_cells(grid, cells)?))
    }
}
