//! Straight-line programs on the rows of a tile.

use crate::Row;

/// `tile[target] = tile[left] + i^turns * tile[right]`, plus `tile[extra]` unless that is row 0.
///
/// The third term saves a store and a load, which are what a program's time goes on. Rows are
/// kept as offsets in bytes, which the loop can use as they are. The turns ride in the low bits
/// of `right`, and are mostly zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Op {
    pub(crate) target: u32,
    pub(crate) left: u32,
    pub(crate) right: u32,
    pub(crate) extra: u32,
}

impl Op {
    /// The most rows that a program can address.
    pub const MAX_ROWS: usize = u32::MAX as usize / size_of::<Row>() + 1;
    pub(crate) const TURNS: u32 = 0b11;

    /// # Panics
    /// If a row is past [`Op::MAX_ROWS`], or `turns` is above 3.
    #[inline]
    pub fn new(target: u32, [left, right, extra]: [u32; 3], turns: u8) -> Self {
        assert!(((target | left | right | extra) as usize) < Op::MAX_ROWS);
        assert!(u32::from(turns) <= Op::TURNS);
        let [target, left, right, extra] =
            [target, left, right, extra].map(|row| row * size_of::<Row>() as u32);
        Op { target, left, right: right | u32::from(turns), extra }
    }

    /// The arguments of [`Op::new`].
    pub fn parts(self) -> (u32, [u32; 3], u8) {
        let row = |offset| offset / size_of::<Row>() as u32;
        let terms = [self.left, self.right, self.extra].map(row);
        (row(self.target), terms, (self.right & Op::TURNS) as u8)
    }

    fn last_row(&self) -> usize {
        self.target.max(self.left).max(self.right).max(self.extra) as usize / size_of::<Row>()
    }
}

/// A list of [`Op`]s. It knows the highest row that they touch, so one check covers a whole run.
#[derive(PartialEq, Eq, Hash)]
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
}

/// A linear map, as a program. Row 0 of the tile is zero, and the inputs follow in order.
pub struct Routine {
    /// What it does to the tile.
    pub program: Program,
    /// The row where each output ends up.
    pub outputs: Vec<u32>,
    /// The rows that the tile needs.
    pub rows: usize,
}
