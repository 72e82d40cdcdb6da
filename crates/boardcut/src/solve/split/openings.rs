//! Where a further copy could lie: for one isometry, the cells of the piece that it could carry
//! onto free cells of the board.
//!
//! The free cells are kept in every orientation, so that any isometry is a slide of one of
//! them over the piece, a row at a time.

use std::array::from_fn;
use std::ops::Range;

use super::bits::{Row, flood, ones};
use super::piece::Piece;
use super::problem::Problem;
use crate::grid::Turn;
use crate::grid::{Isometry, Point};

/// The board, turned by the inverse of one turn.
struct Frame {
    from_board: Isometry,
    rows: usize,
    columns: usize,
    /// The words of a row, with room on both sides for a window to overhang.
    stride: usize,
    /// The cells that no copy covers yet, and those among them that no known copy could.
    free: Vec<u64>,
    needy: Vec<u64>,
    /// Along each row, the change in the number of regions that hold a cell.
    steps: Vec<i32>,
}

pub struct Openings<const N: usize> {
    frames: Vec<Frame>,
    /// The frame of each turn.
    places: [usize; Turn::KINDS],
    /// The rows in which the piece has possible cells, and the region of the last isometry there.
    rows: Range<usize>,
    region: Vec<Row<N>>,
    open: Vec<Row<N>>,
}

impl Frame {
    fn set<const N: usize>(words: &mut [u64], stride: usize, (row, column): Point) {
        words[row as usize * stride + N + column as usize / 64] |= 1 << (column & 63);
    }

    /// The slide from the piece to this frame, for an isometry of its orientation.
    #[inline]
    fn slide(&self, copy: Isometry) -> Point {
        self.from_board.apply(copy.apply((0, 0)))
    }

    /// The bits of a row, from a column that may lie to the left of the frame.
    #[inline]
    fn window<const N: usize>(&self, words: &[u64], (row, column): Point) -> Row<N> {
        if row as usize >= self.rows {
            return Row::EMPTY;
        }
        let bit = (column + 64 * N as i32) as usize;
        let words = &words[row as usize * self.stride + bit / 64..][..=N];
        Row(from_fn(|k| {
            ((u128::from(words[k + 1]) << 64 | u128::from(words[k])) >> (bit % 64)) as u64
        }))
    }
}

impl<const N: usize> Openings<N> {
    pub fn new(problem: &Problem) -> Self {
        let frame = |&turn: &Turn| {
            let from_board = Isometry::into_corner(turn.inverse(), &problem.cells);
            let (rows, columns) = from_board.extent(&problem.cells);
            let stride = columns.div_ceil(64) + 2 * N + 1;
            let (free, needy, steps) =
                (vec![0; rows * stride], vec![0; rows * stride], vec![0; rows * (columns + 1)]);
            Frame { from_board, rows, columns, stride, free, needy, steps }
        };
        Openings {
            frames: problem.turns.iter().map(frame).collect(),
            places: from_fn(|kind| {
                problem.turns.iter().position(|it| it.place() == kind).unwrap_or(0)
            }),
            rows: 0..0,
            region: Vec::new(),
            open: Vec::new(),
        }
    }

    /// Starts afresh with these free cells, each with whether it is needy.
    pub fn reset(&mut self, piece: &Piece<N>, free: &[(Point, bool)]) {
        for frame in &mut self.frames {
            frame.free.fill(0);
            frame.needy.fill(0);
            frame.steps.fill(0);
            for &(cell, is_needy) in free {
                let cell = frame.from_board.apply(cell);
                Frame::set::<N>(&mut frame.free, frame.stride, cell);
                if is_needy {
                    Frame::set::<N>(&mut frame.needy, frame.stride, cell);
                }
            }
        }
        let is_used = |row: &Row<N>| !row.is_empty();
        let rows = &piece.possible.0;
        self.rows = rows.iter().position(is_used).unwrap_or(0)
            ..rows.iter().rposition(is_used).map_or(0, |last| last + 1);
        self.region.resize(self.rows.len(), Row::EMPTY);
        self.open.resize(self.rows.len(), Row::EMPTY);
    }

    /// Finds the region of `copy`, and returns its size, unless the copy is impossible: if the
    /// region misses a certain cell, is too small, or holds fewer than `needy` needy cells.
    pub fn survey(&mut self, piece: &Piece<N>, copy: Isometry, needy: usize) -> Option<usize> {
        let frame = &self.frames[self.places[copy.turn.place()]];
        let (down, across) = frame.slide(copy);
        let (possible, certain) =
            (&piece.possible.0[self.rows.clone()], &piece.certain.0[self.rows.clone()]);
        let rows = || (self.rows.start as i32 + down..).map(|row| (row, across));
        for (((open, &possible), &certain), at) in
            self.open.iter_mut().zip(possible).zip(certain).zip(rows())
        {
            *open = frame.window(&frame.free, at) & possible;
            (certain - *open).is_empty().then_some(())?;
        }
        let size = |rows: &[Row<N>]| rows.iter().map(|row| row.len()).sum::<usize>();
        let serves = |region: &[Row<N>]| {
            let served = region
                .iter()
                .zip(rows())
                .map(|(&row, at)| (row & frame.window(&frame.needy, at)).len());
            size(region) >= piece.problem.size && (needy == 0 || served.sum::<usize>() >= needy)
        };
        serves(&self.open).then_some(())?;

        let anchor = piece.problem.anchor;
        self.region.fill(Row::EMPTY);
        self.region[anchor.0 as usize - self.rows.start] = Row::single(anchor.1);
        flood(&mut self.region, &self.open, piece.possible.1);
        let is_whole = self.region == self.open
            || (certain.iter().zip(&self.region).all(|(&c, &r)| (c - r).is_empty())
                && serves(&self.region));
        is_whole.then(|| size(&self.region))
    }

    /// Whether the region just surveyed holds a cell of the piece.
    pub fn holds(&self, (row, column): Point) -> bool {
        let row = self.region.get((row as usize).wrapping_sub(self.rows.start));
        row.is_some_and(|&row| {
            (0..64 * N as i32).contains(&column) && !(row & Row::single(column)).is_empty()
        })
    }

    /// Counts the region just surveyed towards [`Openings::add_counts`].
    pub fn record(&mut self, copy: Isometry) {
        let frame = &mut self.frames[self.places[copy.turn.place()]];
        let (down, across) = frame.slide(copy);
        for (row, bits) in (self.rows.start as i32 + down..).zip(&self.region) {
            for (left, &word) in
                (row * (frame.columns as i32 + 1) + across..).step_by(64).zip(&bits.0)
            {
                ones(word & !(word << 1))
                    .for_each(|first| frame.steps[(left + first) as usize] += 1);
                ones(word & !(word >> 1))
                    .for_each(|last| frame.steps[(left + last + 1) as usize] -= 1);
            }
        }
    }

    /// Adds to each free cell's count the recorded regions whose images hold it.
    pub fn add_counts(&mut self, free: &[(Point, bool)], counts: &mut [u32]) {
        for frame in &mut self.frames {
            let mut sum = 0;
            for step in &mut frame.steps {
                sum += *step;
                *step = sum;
            }
            for (&(cell, _), count) in free.iter().zip(&mut *counts) {
                let (row, column) = frame.from_board.apply(cell);
                *count += frame.steps[row as usize * (frame.columns + 1) + column as usize] as u32;
            }
        }
    }
}
