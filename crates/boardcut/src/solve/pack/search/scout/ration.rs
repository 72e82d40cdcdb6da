//! A [`Stock`] in two words, so that each of a million states can have its own.

use crate::grid::Copies;
use crate::solve::pack::model::Model;
use crate::solve::pack::stock::Stock;

#[derive(Clone, Copy)]
pub struct Taken {
    /// A counter for each kind.
    pub used: [u64; 2],
    /// As [`Stock::slack`].
    pub slack: u32,
}

/// A kind's counter, and its limits.
#[derive(Clone)]
pub struct Ration {
    shift: u32,
    mask: u64,
    copies: Copies,
    telling: usize,
    size: u32,
}

/// Optional kinds for which there are no bits left get none. `None` if compulsory ones would.
pub fn rations(model: &Model, stock: &Stock) -> Option<Vec<Option<Ration>>> {
    let mut kinds = Vec::from_iter(0..model.kinds.len());
    kinds.sort_by_key(|&kind| (!model.kinds[kind].is_gap(), stock.copies(kind).least == 0));
    let (mut rations, mut next) = (vec![None; kinds.len()], 0);
    for kind in kinds {
        let (copies, telling) = (stock.copies(kind), stock.telling(kind));
        let (bits, size) = (usize::BITS - telling.leading_zeros(), model.kinds[kind].size as u32);
        if next + bits <= u128::BITS {
            let (shift, mask) = (next % u128::BITS, (1 << bits) - 1);
            rations[kind] = Some(Ration { shift, mask, copies, telling, size });
            next += bits;
        } else if copies.least > 0 {
            return None;
        }
    }
    Some(rations)
}

impl Ration {
    /// With one more copy, if there is one and there is room for it.
    #[inline]
    pub fn take(&self, Taken { used: [low, high], slack }: Taken) -> Option<Taken> {
        let all = u128::from(high) << 64 | u128::from(low);
        let used = ((all >> self.shift) as u64 & self.mask) as usize;
        let cost = if used < self.copies.least { 0 } else { self.size };
        let slack = slack.checked_sub(cost).filter(|_| used < self.copies.most)?;
        let all = all + (u128::from(used < self.telling) << self.shift);
        Some(Taken { used: [all as u64, (all >> 64) as u64], slack })
    }
}
