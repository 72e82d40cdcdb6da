//! Straight-line programs on the rows of a tile.

use crate::{InstructionSet, Moduli, Row, vector};

/// `tile[target] = tile[left] + i^turns * tile[right]`.
///
/// Rows are kept as offsets in bytes, which the loop can use as they are. The turns ride in the
/// low bits of `right`, and are mostly zero.
#[derive(Clone, Copy)]
pub struct Op {
    pub(crate) target: u32,
    pub(crate) left: u32,
    pub(crate) right: u32,
}

impl Op {
    /// The most rows that a program can address.
    pub const MAX_ROWS: usize = u32::MAX as usize / size_of::<Row>() + 1;
    pub(crate) const TURNS: u32 = 0b11;

    /// # Panics
    /// If a row is past [`Op::MAX_ROWS`], or `turns` is above 3.
    #[inline]
    pub fn new(target: u32, left: u32, right: u32, turns: u8) -> Self {
        assert!(((target | left | right) as usize) < Op::MAX_ROWS && u32::from(turns) <= Op::TURNS);
        let [target, left, right] = [target, left, right].map(|row| row * size_of::<Row>() as u32);
        Op { target, left, right: right | u32::from(turns) }
    }

    fn last_row(&self) -> usize {
        self.target.max(self.left).max(self.right) as usize / size_of::<Row>()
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
        let rows = ops.iter().map(Op::last_row).max().map_or(0, |last| last + 1);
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
