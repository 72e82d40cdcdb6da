//! Sets of points, as one row of bits for each row of the board, so that a flood fills a whole row at once.

use std::array::from_fn;

use super::bits::{Bits, Set};
use crate::grid::{Grid, Point};

/// The columns that a set has in one row, of at most `64 * N`.
pub type Row<const N: usize> = Set<N>;

/// Calls a function for the words that a row of so many columns takes, which are at most 1,000.
macro_rules! by_width {
    ($columns:expr, $($function:ident)::+ ($($argument:expr),*)) => {
        match $columns {
            ..=64 => $($function)::+::<1>($($argument),*),
            65..=128 => $($function)::+::<2>($($argument),*),
            _ => $($function)::+::<16>($($argument),*),
        }
    };
}
pub(crate) use by_width;

/// Whether a point touches those to the left and to the right of the one below it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Slants([bool; 2]);

impl Slants {
    pub fn of(grid: Grid) -> Self {
        Slants([(1, -1), (1, 1)].map(|step| grid.steps().contains(&step)))
    }

    /// What a set has in a row, or touches there, from its rows above that, at it, and below it.
    #[inline(always)]
    pub fn near<const N: usize>(self, [above, own, below]: [Row<N>; 3]) -> Row<N> {
        self.across(above, true) | widened(own) | self.across(below, false)
    }

    /// What a row touches in the row below, or above.
    #[inline(always)]
    fn across<const N: usize>(self, row: Row<N>, is_down: bool) -> Row<N> {
        match self.0 {
            [false, false] => row,
            [true, true] => widened(row),
            [left, _] if left == is_down => row | row >> 1,
            _ => row | row << 1,
        }
    }
}

/// A row and the columns on either side.
#[inline(always)]
fn widened<const N: usize>(row: Row<N>) -> Row<N> {
    row | row << 1 | row >> 1
}

/// The runs of `within` that hold a column of `row`, which must all be in `within`.
#[inline(always)]
fn spread<const N: usize>(mut row: Row<N>, within: Row<N>) -> Row<N> {
    loop {
        let wider = widened(row) & within;
        if wider == row || wider == within {
            return wider;
        }
        row = Bits(from_fn(|k| {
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
            return row;
        }
    }
}

/// Grows `region`, a part of `within`, until it holds all that is joined to it there.
#[inline(always)]
pub fn flood<const N: usize>(region: &mut [Row<N>], within: &[Row<N>], slants: Slants) {
    let mut previous = Row::<N>::EMPTY;
    for (row, &open) in region.iter_mut().zip(within) {
        *row = spread(*row | slants.across(previous, true) & open, open);
        previous = *row;
    }
    while seep(region.iter_mut().zip(within).rev(), slants, false)
        && seep(region.iter_mut().zip(within), slants, true)
    {}
}

/// Lets each row of a region run into the next. Returns whether it grew.
#[inline(always)]
fn seep<'a, const N: usize>(
    rows: impl Iterator<Item = (&'a mut Row<N>, &'a Row<N>)>,
    slants: Slants,
    is_down: bool,
) -> bool {
    let (mut previous, mut has_grown) = (Row::<N>::EMPTY, false);
    for (row, &open) in rows {
        let fresh = (slants.across(previous, is_down) & open) - *row;
        if !fresh.is_empty() {
            (*row, has_grown) = (spread(*row | fresh, open), true);
        }
        previous = *row;
    }
    has_grown
}

#[derive(Clone, PartialEq, Eq)]
pub struct Rows<const N: usize>(pub Vec<Row<N>>, pub Slants);

impl<const N: usize> Rows<N> {
    pub fn empty(rows: usize, grid: Grid) -> Self {
        Rows(vec![Row::EMPTY; rows], Slants::of(grid))
    }

    /// False anywhere off the board.
    #[inline]
    pub fn contains(&self, (row, column): Point) -> bool {
        self.0.get(row as usize).is_some_and(|row| row.contains(column as usize))
    }

    #[inline]
    pub fn toggle(&mut self, (row, column): Point) {
        self.0[row as usize].toggle(column as usize);
    }

    /// In reading order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Point> {
        (0..).zip(&self.0).flat_map(|(r, row)| row.iter().map(move |c| (r, c as i32)))
    }

    /// The points of `within` that are in a row of this set, or beside it.
    #[inline]
    pub fn near(&self, row: usize, within: Row<N>) -> Row<N> {
        let at = |row: usize| self.0.get(row).copied().unwrap_or(Row::EMPTY);
        self.1.near([at(row.wrapping_sub(1)), at(row), at(row + 1)]) & within
    }

    /// Makes this set the part of `within` that is joined to `seed`.
    pub fn flood_from(&mut self, seed: Point, within: &Rows<N>) {
        self.0.fill(Row::EMPTY);
        self.toggle(seed);
        flood(&mut self.0, &within.0, self.1);
    }
}
