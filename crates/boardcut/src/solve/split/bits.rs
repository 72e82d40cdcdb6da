//! Sets of cells, as one row of bits for each row of the board.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Sub};

use super::problem::Problem;
use crate::grid::Point;

/// A row of up to `64 * N` columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Row<const N: usize>(pub [u64; N]);

macro_rules! operator {
    ($name:ident, $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const N: usize> $name for Row<N> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Row(from_fn(|k| {
                    let ($a, $b) = (self.0[k], other.0[k]);
                    $word
                }))
            }
        }
    };
}

operator!(BitAnd, bitand, |a, b| a & b);
operator!(BitOr, bitor, |a, b| a | b);
operator!(Sub, sub, |a, b| a & !b);

impl<const N: usize> Row<N> {
    pub const EMPTY: Self = Row([0; N]);

    pub fn single(column: i32) -> Self {
        Row(from_fn(|k| u64::from(k == column as usize / 64) << (column % 64)))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Row::EMPTY
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Itself and the columns on either side.
    #[inline]
    pub fn widened(self) -> Self {
        Row(from_fn(|k| {
            let from_left = if k > 0 { self.0[k - 1] >> 63 } else { 0 };
            let from_right = if k + 1 < N { self.0[k + 1] << 63 } else { 0 };
            self.0[k] | self.0[k] << 1 | self.0[k] >> 1 | from_left | from_right
        }))
    }

    /// What it touches in the row below, or above, if each point has so many `steps` to others.
    #[inline]
    fn across(self, steps: usize, is_down: bool) -> Self {
        match steps {
            4 => self,
            6 if is_down => {
                self | Row(from_fn(|k| self.0[k] >> 1 | self.0.get(k + 1).map_or(0, |it| it << 63)))
            }
            6 => {
                self | Row(from_fn(|k| {
                    self.0[k] << 1 | self.0.get(k.wrapping_sub(1)).map_or(0, |it| it >> 63)
                }))
            }
            _ => self.widened(),
        }
    }

    /// The runs of `within` that hold one of its columns, which must all be in `within`.
    #[inline]
    fn spread(mut self, within: Self) -> Self {
        loop {
            let wider = self.widened() & within;
            if wider == self || wider == within {
                return wider;
            }
            self = Row(from_fn(|k| {
                let mut open = within.0[k];
                // A carry runs upwards; doubling steps do the same downwards.
                let mut bits = wider.0[k] | (open.wrapping_add(wider.0[k]) ^ open) & open;
                for step in [1, 2, 4, 8, 16, 32] {
                    bits |= open & bits >> step;
                    open &= open >> step;
                }
                bits
            }));
            if N == 1 {
                return self;
            }
        }
    }

    #[inline]
    pub fn columns(self) -> impl Iterator<Item = i32> {
        (0..N).flat_map(move |k| ones(self.0[k]).map(move |bit| 64 * k as i32 + bit))
    }
}

#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as i32);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// The cells of some rows. Counting bits is dear on a plain processor, so narrow rows share a word.
#[inline]
pub fn count<const N: usize>(rows: &[Row<N>], columns: usize) -> usize {
    let (fours, rest) = if columns <= 16 { rows.as_chunks::<4>() } else { (&[][..], rows) };
    let packed = fours.iter().map(|four| four.iter().fold(0, |word, row| word << 16 | row.0[0]));
    packed.map(|word| word.count_ones() as usize).chain(rest.iter().map(|row| row.len())).sum()
}

/// Grows `region`, a part of `within`, until it holds all that is joined to it there.
pub fn flood<const N: usize>(region: &mut [Row<N>], within: &[Row<N>], steps: usize) {
    let mut previous = Row::<N>::EMPTY;
    for (row, &open) in region.iter_mut().zip(within) {
        *row = (*row | previous.across(steps, true) & open).spread(open);
        previous = *row;
    }
    while seep(region.iter_mut().zip(within).rev(), steps, false)
        && seep(region.iter_mut().zip(within), steps, true)
    {}
}

/// Lets each row of a region run into the next. Returns whether it grew.
#[inline]
fn seep<'a, const N: usize>(
    rows: impl Iterator<Item = (&'a mut Row<N>, &'a Row<N>)>,
    steps: usize,
    is_down: bool,
) -> bool {
    let (mut previous, mut has_grown) = (Row::<N>::EMPTY, false);
    for (row, &open) in rows {
        let fresh = (previous.across(steps, is_down) & open) - *row;
        if !fresh.is_empty() {
            (*row, has_grown) = ((*row | fresh).spread(open), true);
        }
        previous = *row;
    }
    has_grown
}

/// Its rows, and the steps that each point has.
#[derive(Clone, PartialEq, Eq)]
pub struct Cells<const N: usize>(pub Vec<Row<N>>, pub usize);

impl<const N: usize> Cells<N> {
    pub fn empty(problem: &Problem) -> Self {
        Cells(vec![Row::EMPTY; problem.rows], problem.frame.grid.steps().len())
    }

    /// False anywhere off the board.
    #[inline]
    pub fn contains(&self, (row, column): Point) -> bool {
        let word = self.0.get(row as usize).and_then(|row| row.0.get(column as usize / 64));
        word.is_some_and(|word| word >> (column & 63) & 1 == 1)
    }

    #[inline]
    pub fn toggle(&mut self, (row, column): Point) {
        self.0[row as usize].0[column as usize / 64] ^= 1 << (column & 63);
    }

    /// In reading order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Point> {
        (0..).zip(&self.0).flat_map(|(r, row)| row.columns().map(move |c| (r, c)))
    }

    /// The cells of `within` that are in a row of this set, or beside it.
    #[inline]
    pub fn near(&self, row: usize, within: Row<N>) -> Row<N> {
        let at = |row: usize| self.0.get(row).copied().unwrap_or(Row::EMPTY);
        (at(row.wrapping_sub(1)).across(self.1, true)
            | at(row).widened()
            | at(row + 1).across(self.1, false))
            & within
    }

    /// Makes this set the part of `within` that is joined to `seed`.
    pub fn flood_from(&mut self, seed: Point, within: &Cells<N>) {
        self.0.fill(Row::EMPTY);
        self.toggle(seed);
        flood(&mut self.0, &within.0, self.1);
    }
}
