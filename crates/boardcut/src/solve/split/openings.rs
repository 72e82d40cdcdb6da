//! Where a further copy could lie: for one isometry, the cells of the piece that it could carry
//! onto free cells of the board.
//!
//! The free cells are kept in every orientation, so that any isometry is a slide of one of
//! them over the piece, a row at a time.

use std::array::from_fn;
use std::ops::Range;

use super::bits::{Row, count, flood, ones};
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
    /// By the place of a cell: its bit, and its step.
    spots: Vec<[u32; 2]>,
}

pub struct Openings<const N: usize> {
    frames: Vec<Frame>,
    /// The frame of each turn.
    places: [usize; Turn::KINDS],
    /// The rows in which the piece has possible cells, and the region of the last isometry there.
    rows: Range<usize>,
    region: Vec<Row<N>>,
    open: Vec<Row<N>>,
    /// The rows in which it has certain cells.
    certain: Vec<(i32, Row<N>)>,
}

impl Frame {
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
            let spot = |&cell: &Point| {
                let (row, column) = from_board.apply(cell);
                let (row, column) = (row as usize, column as usize);
                [64 * (row * stride + N) + column, row * (columns + 1) + column].map(|it| it as u32)
            };
            let spots = problem.cells.iter().map(spot).collect();
            Frame { spots, from_board, rows, columns, stride, free, needy, steps }
        };
        Openings {
            frames: problem.turns.iter().map(frame).collect(),
            places: from_fn(|kind| {
                problem.turns.iter().position(|it| it.place() == kind).unwrap_or(0)
            }),
            rows: 0..0,
            region: Vec::new(),
            open: Vec::new(),
            certain: Vec::new(),
        }
    }

    /// Starts afresh with the free cells at these places, each with whether it is needy.
    pub fn reset(&mut self, piece: &Piece<N>, free: &[(usize, bool)]) {
        for frame in &mut self.frames {
            frame.free.fill(0);
            for &(place, _) in free {
                let bit = frame.spots[place][0] as usize;
                frame.free[bit / 64] |= 1 << (bit % 64);
            }
        }
        let is_used = |row: &Row<N>| !row.is_empty();
        let rows = &piece.possible.0;
        self.rows = rows.iter().position(is_used).unwrap_or(0)
            ..rows.iter().rposition(is_used).map_or(0, |last| last + 1);
        self.certain.clear();
        self.certain.extend((0..).zip(piece.certain.0.iter().copied()).filter(|it| is_used(&it.1)));
        self.region.resize(self.rows.len(), Row::EMPTY);
        self.open.resize(self.rows.len(), Row::EMPTY);
    }

    /// Readies it to count, with the same free cells.
    pub fn begin_counts(&mut self, free: &[(usize, bool)], minds_needy: bool) {
        for frame in &mut self.frames {
            frame.steps.fill(0);
            frame.needy.fill(0);
            for &(place, is_needy) in if minds_needy { free } else { &[] } {
                let bit = frame.spots[place][0] as usize;
                frame.needy[bit / 64] |= u64::from(is_needy) << (bit % 64);
            }
        }
    }

    /// Finds the region of `copy`, and returns its size, unless the copy is impossible: if the
    /// region misses a certain cell, is too small, or holds fewer than `needy` needy cells.
    pub fn survey(&mut self, piece: &Piece<N>, copy: Isometry, needy: usize) -> Option<usize> {
        let frame = &self.frames[self.places[copy.turn.place()]];
        let (down, across) = frame.slide(copy);
        let (possible, certain) =
            (&piece.possible.0[self.rows.clone()], &piece.certain.0[self.rows.clone()]);
        // Most isometries fail on a certain cell, and those are few.
        let is_free = |&(row, cells): &(i32, Row<N>)| {
            (cells - frame.window(&frame.free, (row + down, across))).is_empty()
        };
        self.certain.iter().all(is_free).then_some(())?;
        let rows = || (self.rows.start as i32 + down..).map(|row| (row, across));
        for ((open, &possible), at) in self.open.iter_mut().zip(possible).zip(rows()) {
            *open = frame.window(&frame.free, at) & possible;
        }
        let size = |rows: &[Row<N>]| count(rows, piece.problem.columns);
        let serves = |region: &[Row<N>]| {
            let served = region
                .iter()
                .zip(rows())
                .map(|(&row, at)| (row & frame.window(&frame.needy, at)).len());
            Some(size(region)).filter(|&it| {
                it >= piece.problem.size && (needy == 0 || served.sum::<usize>() >= needy)
            })
        };
        let all = serves(&self.open)?;

        let anchor = piece.problem.anchor;
        self.region.fill(Row::EMPTY);
        self.region[anchor.0 as usize - self.rows.start] = Row::single(anchor.1);
        flood(&mut self.region, &self.open, piece.possible.1);
        if self.region.iter().zip(&self.open).all(|(region, open)| region == open) {
            return Some(all);
        }
        certain
            .iter()
            .zip(&self.region)
            .all(|(&c, &r)| (c - r).is_empty())
            .then(|| serves(&self.region))?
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
    pub fn add_counts(&mut self, free: &[(usize, bool)], counts: &mut [u32]) {
        for frame in &mut self.frames {
            let mut sum = 0;
            for step in &mut frame.steps {
                sum += *step;
                *step = sum;
            }
            for (&(place, _), count) in free.iter().zip(&mut *counts) {
                *count += frame.steps[frame.spots[place][1] as usize] as u32;
            }
        }
    }
}
