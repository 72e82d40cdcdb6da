//! The rows and columns of a picture, some places of which are cells that hold a value.

use super::flood::flood;
use super::isometry::Point;
use super::size::Size;
use super::tiles::Grid;
pub(crate) use super::tiles::Square;
use crate::error::{Error, Result};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Squares<T> {
    pub grid: Grid,
    pub rows: usize,
    pub columns: usize,
    pub values: Vec<Option<T>>,
}

impl<T: Copy> Squares<T> {
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut value: impl FnMut(Square) -> Option<T>,
    ) -> Self {
        let mut values = Vec::with_capacity(rows * columns);
        for row in 0..rows {
            values.extend((0..columns).map(|column| value((row, column))));
        }
        Squares { grid: Grid::Square, rows, columns, values }
    }

    pub fn on(self, grid: Grid) -> Self {
        Squares { grid, ..self }
    }

    /// With the same grid, rows and columns, and a value for any of its cells.
    pub fn map<U: Copy>(&self, mut value: impl FnMut(Square, T) -> Option<U>) -> Squares<U> {
        Squares::from_fn(self.rows, self.columns, |at| value(at, self.get(at)?)).on(self.grid)
    }

    /// The most squares in the rectangle round a board.
    pub const MAX_SPAN: usize = 1_000_000;

    /// From values at any (row, column), moved to the top left corner.
    pub fn from_cells(
        grid: Grid,
        cells: impl IntoIterator<Item = ((i32, i32), T)>,
    ) -> Result<Self> {
        let cells: Vec<_> = cells.into_iter().take(Size::MAX_AREA + 1).collect();
        let extent = |side: fn((i32, i32)) -> i32| {
            let places = || cells.iter().map(|&(cell, _)| side(cell));
            let (first, last) = places().min().zip(places().max())?;
            Some((first, last))
        };
        let Some(((top, bottom), (left, right))) = extent(|at| at.0).zip(extent(|at| at.1)) else {
            return Err(Error::invalid("there are no cells; give at least one"));
        };
        let (top, left) = grid.origin((top.max(i32::MIN + 2), left.max(i32::MIN + 2)));
        let [rows, columns] = [(top, bottom), (left, right)]
            .map(|(first, last)| whole(grid, last.abs_diff(first) as usize + 1));
        let (area, span) = (Size::MAX_AREA, Self::MAX_SPAN);
        if cells.len() > area || rows.saturating_mul(columns) > span {
            return Err(Error::too_large(format!(
                "a board may have at most {area} cells, in a rectangle of {span} squares"
            )));
        }
        let mut values = vec![None; rows * columns];
        for ((row, column), value) in cells {
            let at = (row.abs_diff(top) as usize, column.abs_diff(left) as usize);
            if row < top || column < left || !grid.has_cell(at) {
                return Err(Error::invalid(format!(
                    "no {} can lie at ({row}, {column}); {}",
                    grid.noun(),
                    grid.places()
                )));
            } else if values[at.0 * columns + at.1].replace(value).is_some() {
                return Err(Error::invalid(format!(
                    "({row}, {column}) comes twice; give each cell once"
                )));
            }
        }
        Ok(Squares { grid, rows, columns, values })
    }

    /// `None` off the edge too, so that a wrapping step from row 0 needs no check.
    pub fn get(&self, (row, column): Square) -> Option<T> {
        if row < self.rows && column < self.columns {
            self.values[row * self.columns + column]
        } else {
            None
        }
    }

    /// In reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Square, T)> + '_ {
        let rows = self.values.chunks(self.columns.max(1)).enumerate();
        rows.flat_map(|(r, row)| {
            row.iter().enumerate().filter_map(move |(c, value)| Some(((r, c), (*value)?)))
        })
    }

    /// Where it would start without its empty margins, but for what its grid needs of them.
    pub fn corner(&self) -> Point {
        let top = self.iter().next().map_or(0, |((row, _), _)| row);
        let left = self.iter().map(|((_, column), _)| column).min().unwrap_or(0);
        self.grid.origin((top as i32, left as i32))
    }

    /// From its corner on.
    pub fn cropped(&self) -> Self {
        let (top, left) = self.corner();
        let ends = self.iter().map(|((r, c), _)| (r as i32 + 1 - top, c as i32 + 1 - left));
        let (rows, columns) = ends.fold((0, 0), |far, end| (end.0.max(far.0), end.1.max(far.1)));
        let value =
            |(r, c): Square| self.get(((r as i32 + top) as usize, (c as i32 + left) as usize));
        Squares::from_fn(whole(self.grid, rows as usize), whole(self.grid, columns as usize), value)
            .on(self.grid)
    }

    /// Numbers the parts that hang together, in reading order, and says how many there are.
    pub fn parts(&self, joined: impl Fn(Square, Square) -> bool) -> (Squares<u32>, usize) {
        let mut parts = Squares {
            grid: self.grid,
            rows: self.rows,
            columns: self.columns,
            values: vec![None; self.values.len()],
        };
        let (mut count, mut reached) = (0, Vec::with_capacity(32));
        for (seed, _) in self.iter() {
            if parts.get(seed).is_some() {
                continue;
            }
            parts.values[seed.0 * self.columns + seed.1] = Some(count);
            let enters = |from: Square, to: Square| {
                let enters = self.get(to).is_some() && parts.get(to).is_none() && joined(from, to);
                if enters {
                    parts.values[to.0 * self.columns + to.1] = Some(count);
                }
                enters
            };
            flood(seed, &mut reached, |square| self.grid.neighbours(square), enters);
            count += 1;
        }
        (parts, count as usize)
    }

    pub fn is_connected(&self) -> bool {
        self.parts(|_, _| true).1 == 1
    }

    /// The central square, if both sides are odd; on another grid, the cell at the centre of mass.
    pub fn centre(&self) -> Option<Square> {
        if self.grid == Grid::Square {
            return (self.rows % 2 == 1 && self.columns % 2 == 1)
                .then_some((self.rows / 2, self.columns / 2));
        }
        let points = || self.iter().map(|(at, _)| (at, self.grid.point(at)));
        let sum = points()
            .fold([0; 3], |[r, c, n], (_, it)| [r + i64::from(it.0), c + i64::from(it.1), n + 1]);
        points()
            .find(|(_, it)| [it.0, it.1, 1].map(|it| i64::from(it) * sum[2]) == sum)
            .map(|it| it.0)
    }

    /// Lines of text with a word for each cell, and `.` for none: close together if all are one
    /// letter, else spaced.
    pub fn picture<'a>(&self, is_spaced: bool, word: impl Fn(T) -> &'a str) -> String {
        use unicode_width::UnicodeWidthStr;

        let mut text = String::with_capacity(self.rows * (self.columns + 1));
        let widths = self.iter().filter(|_| is_spaced).map(|(_, value)| word(value).width());
        let width = widths.max().unwrap_or(0).max(1);
        for row in 0..self.rows {
            for column in 0..self.columns {
                let blank = if self.grid.has_cell((row, column)) { "." } else { " " };
                let word = self.get((row, column)).map_or(blank, &word);
                if is_spaced {
                    text.extend(std::iter::repeat_n(
                        ' ',
                        width - word.width() + usize::from(column > 0),
                    ));
                }
                text += word;
            }
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
        text
    }
}

impl Squares<()> {
    /// Every cell that the grid has there.
    pub fn filled(grid: Grid, rows: usize, columns: usize) -> Self {
        Squares::from_fn(rows, columns, |at| grid.has_cell(at).then_some(())).on(grid)
    }
}

/// Quarter squares take whole squares.
fn whole(grid: Grid, length: usize) -> usize {
    length.next_multiple_of(if grid == Grid::Quarter { 3 } else { 1 })
}

/// Of a square.
pub(crate) fn neighbours((row, column): Square) -> [Square; 4] {
    [
        (row.wrapping_sub(1), column),
        (row, column.wrapping_sub(1)),
        (row, column + 1),
        (row + 1, column),
    ]
}
