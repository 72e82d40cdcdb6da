//! All the weights of a piece in one number, and those of several pieces in a few words.
//!
//! Each kind has a field of bits, with a guard bit above it. To take a load from an allowance is
//! one subtraction, and a guard that is then gone shows that there was too little.

use crate::error::{Error, Result};
use crate::solve::base::Weights;

pub struct Scales {
    /// The allowance of a piece that has no cell yet.
    pub full: u64,
    guards: u64,
    /// That of each cell, unless it is more than a piece may take.
    loads: Vec<Option<u64>>,
    /// The load of one cell's area, and the cells of a piece. Both are 0 if the areas may differ.
    area: (u64, u32),
    /// The bits of an allowance in a word. It is a power of two.
    width: usize,
}

impl Scales {
    /// If there `is_area`, that is the last kind.
    pub fn new(weights: &Weights, cells: usize, is_area: bool) -> Result<Self> {
        let (mut shifts, mut width) = (Vec::new(), 0);
        for share in &weights.shares {
            shifts.push(width);
            width += u32::BITS - share.most.leading_zeros() + 1;
        }
        if width > u64::BITS {
            return Err(Error::too_large(
                "pieces of any shape can share about 26 kinds of mark if each has one of a kind, and fewer if it has more; use fewer kinds",
            ));
        }
        let fields = || weights.shares.iter().zip(&shifts);
        let load = |cell| {
            weights.on(cell).iter().try_fold(0, |sum, load| {
                let fits = load.amount <= weights.shares[load.kind].most;
                fits.then(|| sum | u64::from(load.amount) << shifts[load.kind])
            })
        };
        let area = fields().next_back().filter(|_| is_area);
        Ok(Scales {
            full: fields().map(|(share, shift)| u64::from(share.most) << shift).sum(),
            guards: shifts.iter().skip(1).chain([&width]).map(|end| 1 << (end - 1)).sum(),
            loads: (0..cells).map(load).collect(),
            area: area.map_or((0, 0), |(share, shift)| (1 << shift, share.most)),
            width: width.next_power_of_two() as usize,
        })
    }

    /// What is left of an allowance, unless the load is too much.
    #[inline]
    pub fn take(&self, allowance: u64, load: u64) -> Option<u64> {
        let left = (allowance | self.guards) - load;
        (left & self.guards == self.guards).then_some(left ^ self.guards)
    }

    /// A load with one more cell, unless no piece could take that.
    pub fn with_cell(&self, load: u64, cell: usize) -> Option<u64> {
        Some(self.full - self.take(self.full - load, self.loads[cell]?)?)
    }

    /// The least load of so many further cells, unless a piece that `has` some could not take them.
    pub fn of_cells(&self, cells: u32, has: u32) -> Option<u64> {
        let (unit, most) = self.area;
        (unit == 0 || cells + has <= most).then(|| unit * u64::from(cells))
    }

    /// The words that so many allowances take.
    #[inline]
    pub fn words(&self, pieces: usize) -> usize {
        (pieces * self.width).div_ceil(64)
    }

    #[inline]
    pub fn get(&self, words: &[u64], piece: usize) -> u64 {
        let bit = piece * self.width;
        words[bit / 64] >> (bit % 64) & u64::MAX >> (64 - self.width)
    }

    /// Its place must be empty.
    #[inline]
    pub fn put(&self, words: &mut [u64], piece: usize, allowance: u64) {
        let bit = piece * self.width;
        words[bit / 64] |= allowance << (bit % 64);
    }
}
