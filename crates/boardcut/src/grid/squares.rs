//! A rectangle of squares, some of which hold a value.

use super::size::Size;
use crate::error::{Error, Result};

pub(crate) type Square = (usize, usize);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Squares<T> {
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
        Squares { rows, columns, values }
    }

    /// The most squares in the rectangle round a board.
    pub const MAX_SPAN: usize = 1_000_000;

    /// From values at any (row, column), moved to the top left corner.
    pub fn from_cells(cells: impl IntoIterator<Item = ((i32, i32), T)>) -> Result<Self> {
        let cells: Vec<_> = cells.into_iter().take(Size::MAX_AREA + 1).collect();
        let extent = |side: fn((i32, i32)) -> i32| {
            let places = || cells.iter().map(|&(cell, _)| side(cell));
            let (first, last) = places().min().zip(places().max())?;
            Some((first, (last.abs_diff(first) as usize).saturating_add(1)))
        };
        let Some(((top, rows), (left, columns))) = extent(|at| at.0).zip(extent(|at| at.1)) else {
            return Err(Error::invalid("there are no cells; give at least one"));
        };
        let (area, span) = (Size::MAX_AREA, Self::MAX_SPAN);
        if cells.len() > area || rows.saturating_mul(columns) > span {
            return Err(Error::too_large(format!(
                "a board may have at most {area} cells, in a rectangle of {span} squares"
            )));
        }
        let mut values = vec![None; rows * columns];
        for ((row, column), value) in cells {
            let place = (row - top) as usize * columns + (column - left) as usize;
            if values[place].replace(value).is_some() {
                return Err(Error::invalid(format!(
                    "({row}, {column}) comes twice; give each cell once"
                )));
            }
        }
        Ok(Squares { rows, columns, values })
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

    /// Without its empty margins.
    pub fn cropped(&self) -> Self {
        let range = |side: fn(Square) -> usize| {
            let places = || self.iter().map(|(square, _)| side(square));
            places().min().unwrap_or(0)..places().max().map_or(0, |last| last + 1)
        };
        let (rows, columns) = (range(|square| square.0), range(|square| square.1));
        Squares::from_fn(rows.len(), columns.len(), |(r, c)| {
            self.get((rows.start + r, columns.start + c))
        })
    }

    /// Numbers the parts that hang together, in reading order, and says how many there are.
    pub fn parts(&self, joined: impl Fn(Square, Square) -> bool) -> (Squares<u32>, usize) {
        let mut parts = Squares {
            rows: self.rows,
            columns: self.columns,
            values: vec![None; self.values.len()],
        };
        let (mut count, mut pending) = (0, Vec::with_capacity(32));
        for (seed, _) in self.iter() {
            if parts.get(seed).is_some() {
                continue;
            }
            parts.values[seed.0 * self.columns + seed.1] = Some(count);
            pending.push(seed);
            while let Some(square) = pending.pop() {
                for near in neighbours(square) {
                    if self.get(near).is_some() && parts.get(near).is_none() && joined(square, near)
                    {
                        parts.values[near.0 * self.columns + near.1] = Some(count);
                        pending.push(near);
                    }
                }
            }
            count += 1;
        }
        (parts, count as usize)
    }

    pub fn is_connected(&self) -> bool {
        self.parts(|_, _| true).1 == 1
    }

    /// The central square, if both sides are odd.
    pub fn centre(&self) -> Option<Square> {
        (self.rows % 2 == 1 && self.columns % 2 == 1).then_some((self.rows / 2, self.columns / 2))
    }
}

pub(crate) fn neighbours((row, column): Square) -> [Square; 4] {
    [
        (row.wrapping_sub(1), column),
        (row, column.wrapping_sub(1)),
        (row, column + 1),
        (row + 1, column),
    ]
}

/// Lines of text with a word for each square: close together if all are one letter, else spaced.
pub(crate) fn picture<'a>(
    rows: usize,
    columns: usize,
    is_spaced: bool,
    word: impl Fn(Square) -> &'a str,
) -> String {
    use unicode_width::UnicodeWidthStr;

    let mut text = String::with_capacity(rows * (columns + 1));
    let squares = || (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    let width =
        if is_spaced { squares().map(|square| word(square).width()).max().unwrap_or(0) } else { 0 };
    for (row, column) in squares() {
        let word = word((row, column));
        if is_spaced {
            text.extend(std::iter::repeat_n(' ', width - word.width() + usize::from(column > 0)));
        }
        text += word;
        if column + 1 == columns {
            text.push('\n');
        }
    }
    text
}
