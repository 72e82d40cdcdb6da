//! Where a further copy could lie: for one isometry, the cells of the piece that it could carry
//! onto free cells of the board.
//!
//! The free cells are kept in every orientation, so that any isometry is a slide of one of
//! them over the piece, a row at a time.

use std::array::from_fn;
use std::ops::Range;

use boardcut_kernel::with_bit_instructions;

use super::piece::Piece;
use super::problem::Problem;
use crate::grid::{Isometry, Point, Size, Turn};
use crate::solve::base::Bits;
use crate::solve::base::rows::{Row, flood};

/// For each byte, its bits as numbers, so that eight counts can grow at once.
static LANES: [[u16; 8]; 256] = {
    let (mut lanes, mut place) = ([[0; 8]; 256], 0);
    while place < 8 * 256 {
        lanes[place / 8][place % 8] = (place as u16 / 8) >> (place % 8) & 1;
        place += 1;
    }
    lanes
};

/// The board, turned by the inverse of one turn.
struct Facing {
    from_board: Isometry,
    rows: usize,
    /// The bits of a row, with room on both sides for a window to overhang.
    stride: usize,
    /// All the cells; those that no copy covers yet; and those that no known copy could.
    cells: Bits,
    free: Bits,
    needy: Bits,
    /// Whether `needy` is up to date.
    knows_needy: bool,
    /// The number of recorded regions that hold each cell, unless none is recorded. Its rows are shorter.
    counts: Vec<u16>,
    has_counts: bool,
    width: usize,
    /// By the position of a cell: its bit, and its count.
    bits: Vec<u32>,
    tallies: Vec<u32>,
}

pub struct Openings<const N: usize> {
    facings: Vec<Facing>,
    /// The facing of each turn.
    places: [usize; Turn::KINDS],
    /// The positions of the cells that the known copies could cover.
    reachable: Vec<u32>,
    /// The rows in which the piece has possible cells, and the region of the last isometry there.
    rows: Range<usize>,
    region: Vec<Row<N>>,
    open: Vec<Row<N>>,
    /// The bytes of a row in which it has possible cells.
    bytes: Range<usize>,
    /// The rows in which it has certain cells.
    certain: Vec<(i32, Row<N>)>,
}

// A cell lies in at most one region of a facing for each slide, and so for each cell.
const _: () = assert!(Size::MAX_AREA <= u16::MAX as usize);

/// The counts lie so far from the start of their table, since a byte may overhang the board.
const MARGIN: usize = 1024;

impl Facing {
    fn new<const N: usize>(problem: &Problem, turn: Turn) -> Self {
        let (points, line) = (&problem.site.points, &problem.line);
        let from_board = Isometry::into_corner(turn.inverse(), points);
        let (rows, width) = from_board.extent(points);
        let stride = 64 * (width.div_ceil(64) + 2 * N + 1);
        let (mut bits, mut tallies) = (vec![0; line.len()], vec![0; line.len()]);
        let mut cells = Bits::empty(rows * stride);
        for (&point, &position) in points.iter().zip(&line.positions) {
            let (row, column) = from_board.apply(point);
            let bit = row as usize * stride + 64 * N + column as usize;
            cells.insert(bit);
            bits[position] = bit as u32;
            tallies[position] = (MARGIN + row as usize * width + column as usize) as u32;
        }
        let (free, needy, counts) =
            (cells.clone(), cells.clone(), vec![0; rows * width + 2 * MARGIN]);
        Facing {
            from_board,
            rows,
            stride,
            cells,
            free,
            needy,
            knows_needy: false,
            counts,
            has_counts: false,
            width,
            bits,
            tallies,
        }
    }

    /// The slide from the piece to this facing, for an isometry of its orientation.
    #[inline(always)]
    fn slide(&self, copy: Isometry) -> Point {
        self.from_board.apply(copy.apply((0, 0)))
    }

    /// The bits of a row, from a column that may lie to the left of the facing.
    #[inline(always)]
    fn window<const N: usize>(&self, set: &Bits, (row, column): Point) -> Row<N> {
        if row as usize >= self.rows {
            return Row::EMPTY;
        }
        set.window(row as usize * self.stride + (column + 64 * N as i32) as usize, 0)
    }

    /// The size of a region that lies from some point on, if it has so many cells, and so many needy ones.
    #[inline(always)]
    fn serves<const N: usize>(
        &self,
        (region, (top, left)): (&[Row<N>], Point),
        size: usize,
        needy: usize,
    ) -> Option<usize> {
        let (mut cells, mut served) = (0, 0);
        for (&row, place) in region.iter().zip(top..) {
            cells += row.len();
            if needy > 0 {
                served += (row & self.window(&self.needy, (place, left))).len();
            }
        }
        (cells >= size && served >= needy).then_some(cells)
    }
}

/// Makes `set` all the cells but those at some positions.
#[inline]
fn all_but(set: &mut Bits, cells: &Bits, positions: &[u32], bits: &[u32]) {
    set.0.copy_from_slice(&cells.0);
    positions.iter().for_each(|&at| set.toggle(bits[at as usize] as usize));
}

impl<const N: usize> Openings<N> {
    pub fn new(problem: &Problem) -> Self {
        Openings {
            facings: problem.turns.iter().map(|&turn| Facing::new::<N>(problem, turn)).collect(),
            places: from_fn(|kind| {
                problem.turns.iter().position(|it| it.place() == kind).unwrap_or(0)
            }),
            reachable: Vec::new(),
            rows: 0..0,
            region: Vec::new(),
            open: Vec::new(),
            bytes: 0..0,
            certain: Vec::new(),
        }
    }

    /// Starts afresh, with the positions that the known copies cover.
    pub fn reset(&mut self, piece: &Piece<N>, covered: &[u32]) {
        for Facing { free, cells, bits, .. } in &mut self.facings {
            all_but(free, cells, covered, bits);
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

    /// Readies it to count, with the positions that the known copies could cover.
    pub fn begin_counts(&mut self, piece: &Piece<N>, reachable: impl Iterator<Item = u32>) {
        self.facings.iter_mut().for_each(|it| (it.knows_needy, it.has_counts) = (false, false));
        self.reachable.clear();
        self.reachable.extend(reachable);
        let columns =
            piece.possible.0[self.rows.clone()].iter().fold(Row::<N>::EMPTY, |all, &row| all | row);
        self.bytes =
            columns.first().unwrap_or(0) / 8..columns.last().map_or(0, |last| last / 8 + 1);
    }

    /// Finds the region of `copy`, and returns its size, unless the copy is impossible: if the
    /// region misses a certain cell, is too small, or holds fewer than `needy` needy cells.
    #[inline(always)]
    pub fn survey(&mut self, piece: &Piece<N>, copy: Isometry, needy: usize) -> Option<usize> {
        let place = self.places[copy.turn.place()];
        let facing = &self.facings[place];
        let slide @ (down, across) = facing.slide(copy);
        // Most isometries fail on a certain cell, and those are few.
        let is_free = |&(row, cells): &(i32, Row<N>)| {
            (cells - facing.window(&facing.free, (row + down, across))).is_empty()
        };
        self.certain.iter().all(is_free).then(|| self.survey_closely(piece, place, slide, needy))?
    }

    #[inline(never)]
    fn survey_closely(
        &mut self,
        piece: &Piece<N>,
        place: usize,
        (down, across): Point,
        needy: usize,
    ) -> Option<usize> {
        let Openings { facings, reachable, rows, region, open, .. } = self;
        let facing = &mut facings[place];
        if needy > 0 && !std::mem::replace(&mut facing.knows_needy, true) {
            all_but(&mut facing.needy, &facing.cells, reachable, &facing.bits);
        }
        let (facing, top) = (&*facing, rows.start as i32 + down);
        let (possible, certain) = (&piece.possible.0[rows.clone()], &piece.certain.0[rows.clone()]);
        with_bit_instructions(
            #[inline(always)]
            || {
                for ((open, &possible), row) in open.iter_mut().zip(possible).zip(top..) {
                    *open = facing.window(&facing.free, (row, across)) & possible;
                }
                let all = facing.serves((open, (top, across)), piece.problem.size, needy)?;
                let anchor = piece.problem.anchor;
                region.fill(Row::EMPTY);
                region[anchor.0 as usize - rows.start] = Row::single(anchor.1 as usize);
                flood(region, open, piece.possible.1);
                let (mut lost, mut lost_certain) = (Row::<N>::EMPTY, Row::<N>::EMPTY);
                for ((&region, &open), &certain) in region.iter().zip(&*open).zip(certain) {
                    (lost, lost_certain) =
                        (lost | (open - region), lost_certain | (certain - region));
                }
                match (lost.is_empty(), lost_certain.is_empty()) {
                    (true, _) => Some(all),
                    (_, true) => facing.serves((region, (top, across)), piece.problem.size, needy),
                    _ => None,
                }
            },
        )
    }

    /// Whether the region just surveyed holds a cell of the piece.
    #[inline]
    pub fn holds(&self, (row, column): Point) -> bool {
        let row = self.region.get((row as usize).wrapping_sub(self.rows.start));
        row.is_some_and(|row| row.contains(column as usize))
    }

    /// Counts the region just surveyed towards [`Openings::add_counts`].
    pub fn record(&mut self, copy: Isometry) {
        let facing = &mut self.facings[self.places[copy.turn.place()]];
        if !std::mem::replace(&mut facing.has_counts, true) {
            let end = facing.counts.len() - MARGIN;
            facing.counts[MARGIN..end].fill(0);
        }
        let (down, across) = facing.slide(copy);
        for (row, bits) in (self.rows.start as i32 + down..).zip(&self.region) {
            if (row as usize) < facing.rows {
                let left =
                    (MARGIN + row as usize * facing.width).wrapping_add_signed(across as isize);
                let counts = facing.counts[left..].as_chunks_mut::<8>().0;
                for (byte, counts) in self.bytes.clone().zip(&mut counts[self.bytes.clone()]) {
                    let lanes = &LANES[usize::from((bits.0[byte / 8 % N] >> (byte % 8 * 8)) as u8)];
                    *counts = from_fn(|lane| counts[lane].wrapping_add(lanes[lane]));
                }
            }
        }
    }

    /// Adds to the count of the cell at each position the recorded regions whose images hold it.
    pub fn add_counts(&self, positions: &[u32], counts: &mut [u32]) {
        for facing in self.facings.iter().filter(|facing| facing.has_counts) {
            for (&at, count) in positions.iter().zip(&mut *counts) {
                *count += u32::from(facing.counts[facing.tallies[at as usize] as usize]);
            }
        }
    }
}
