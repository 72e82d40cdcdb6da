//! A board on which pieces may be laid and lifted in any order. It knows how many placements could
//! still cover each cell.

use crate::solve::cover::{Cover, Placement, Stock};

pub struct Floor<'a> {
    pub cover: &'a Cover,
    pub stock: Stock,
    /// The cells that are covered.
    pub covered: usize,
    owners: Vec<Option<Placement>>,
    ways: Vec<u32>,
    /// For each placement, the number of its cells that are covered; and one more if it is never allowed.
    blocks: Vec<u16>,
    /// Each move, with each of its offsets.
    touches: Vec<(u32, u32)>,
    /// The placements that the last change has barred or freed.
    changed: Vec<Placement>,
}

impl<'a> Floor<'a> {
    pub fn new(cover: &'a Cover, stock: Stock) -> Self {
        let moves = (0..).zip(&cover.moves);
        let touches = Vec::from_iter(
            moves.flat_map(|(number, it)| it.offsets.iter().map(move |&at| (number, at))),
        );
        let largest = cover.kinds.iter().map(|kind| kind.size).max().unwrap_or(0);
        let mut floor = Floor {
            cover,
            stock,
            covered: 0,
            owners: vec![None; cover.length],
            ways: vec![0; cover.length],
            blocks: vec![1; (cover.length + cover.span()) * cover.moves.len()],
            changed: vec![(0, 0); touches.len() * largest + 1],
            touches,
        };
        for placement in (0..cover.kinds.len()).flat_map(|kind| cover.placements(kind)) {
            let place = floor.place(placement);
            floor.blocks[place] = 0;
            cover.cells(placement).for_each(|at| floor.ways[at] += 1);
        }
        floor
    }

    /// Its place in `blocks`. Its start may have wrapped round, to lie before the line.
    #[inline]
    fn place(&self, (start, number): Placement) -> usize {
        start.wrapping_add(self.cover.span() as u32) as usize * self.cover.moves.len()
            + number as usize
    }

    #[inline]
    pub fn owner(&self, at: usize) -> Option<Placement> {
        self.owners[at]
    }

    /// The number of placements that fit and would cover a cell, whatever the stock.
    #[inline]
    pub fn ways(&self, at: usize) -> u32 {
        self.ways[at]
    }

    /// Those placements.
    pub fn fitting(&self, at: usize) -> impl Iterator<Item = Placement> {
        let placements = self
            .touches
            .iter()
            .map(move |&(number, offset)| ((at as u32).wrapping_sub(offset), number));
        placements.filter(|&placement| self.blocks[self.place(placement)] == 0)
    }

    /// Those that are laid, in order.
    pub fn placements(&self) -> impl Iterator<Item = Placement> {
        (0..).zip(&self.owners).filter_map(|(at, owner)| owner.filter(|it| it.0 == at))
    }

    /// Lays a piece that fits, unless the stock has none.
    pub fn lay(&mut self, placement: Placement) -> bool {
        let is_allowed = self.stock.take(self.cover.kind_of(placement));
        if is_allowed {
            self.change(placement, true);
        }
        is_allowed
    }

    pub fn clear(&mut self) {
        Vec::from_iter(self.placements()).into_iter().for_each(|placement| self.lift(placement));
    }

    pub fn lift(&mut self, placement: Placement) {
        self.stock.put_back(self.cover.kind_of(placement));
        self.change(placement, false);
    }

    #[inline]
    fn change(&mut self, placement: Placement, is_laid: bool) {
        let (cover, step, mut count) = (self.cover, if is_laid { 1 } else { -1 }, 0);
        for at in cover.cells(placement) {
            self.owners[at] = is_laid.then_some(placement);
            self.covered = self.covered.wrapping_add_signed(step.into());
            for &(number, offset) in &self.touches {
                let other = ((at as u32).wrapping_sub(offset), number);
                let place = self.place(other);
                let (before, after) =
                    (self.blocks[place], self.blocks[place].wrapping_add_signed(step));
                (self.blocks[place], self.changed[count]) = (after, other);
                count += usize::from(before.min(after) == 0);
            }
        }
        for at in self.changed[..count].iter().flat_map(|&other| cover.cells(other)) {
            self.ways[at] = self.ways[at].wrapping_add_signed((-step).into());
        }
    }
}
