//! Straight-line programs on the rows of a tile.

use crate::{InstructionSet, Moduli, Row, vector};

const SLOT_BITS: u32 = 20;

/// `tile[target] = tile[left] + i^turns * tile[right]`, packed into one word.
#[derive(Clone, Copy)]
pub struct Op(u64);

impl Op {
    /// The most rows that a program can address.
    pub const MAX_ROWS: usize = 1 << SLOT_BITS;

    /// # Panics
    /// If a row is past [`Op::MAX_ROWS`], or `turns` is above 3.
    #[inline]
    pub fn new(target: u32, left: u32, right: u32, turns: u8) -> Self {
        assert!((target | left | right) >> SLOT_BITS == 0 && turns < 4);
        let field = |row: u32, place: u32| u64::from(row) << (4 + place * SLOT_BITS);
        Op(field(target, 0) | field(left, 1) | field(right, 2) | u64::from(turns))
    }

    /// The target, left and right rows.
    #[inline(always)]
    pub(crate) fn rows(self) -> [usize; 3] {
        [0, 1, 2].map(|place| (self.0 >> (4 + place * SLOT_BITS)) as usize % Op::MAX_ROWS)
    }

    #[inline(always)]
    pub(crate) fn turns(self) -> usize {
        (self.0 & 3) as usize
    }
}

/// A list of [`Op`]s. It knows the highest row that they touch, so one check covers a whole run.
pub struct Program {
    ops: Box<[Op]>,
    rows: usize,
}

impl Program {
    /// Wraps `ops`, which will run in order.
    pub fn new(ops: Vec<Op>) -> Self {
        let rows = ops.iter().flat_map(|op| op.rows()).max().map_or(0, |last| last + 1);
        Program { ops: ops.into(), rows }
    }

    /// The rows that a tile needs.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The ops, in order.
    pub fn ops(&self) -> &[Op] {
        &self.ops
    }

    /// Runs the program in place. Every residue must be below its prime, and stays so.
    ///
    /// # Panics
    /// If the tile is too short.
    pub fn run(&self, set: InstructionSet, moduli: &Moduli, tile: &mut [Row]) {
        vector::run(set, self, moduli, tile);
    }
}
