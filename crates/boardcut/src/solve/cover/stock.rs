//! The pieces that are still in the box.

use std::sync::Arc;

use super::Cover;
use crate::grid::Copies;

/// How many copies of each kind are used, as far as that matters, with a field of bits for each.
pub type Code = u128;

/// What is allowed of one kind.
#[derive(Clone)]
pub struct Ration {
    /// Cut down to what there is room for.
    pub copies: Copies,
    pub size: usize,
    /// Past this many copies, it makes no odds how many are used.
    pub telling: usize,
    /// Where its field starts in the code, unless there were no bits left for it.
    pub shift: Option<u32>,
    /// The word that its moves are in, and their bits.
    pub group: usize,
    pub moves: u64,
}

#[derive(Clone)]
pub struct Stock {
    pub rations: Arc<[Ration]>,
    used: Vec<usize>,
    /// A bit for each move whose kind is not used up.
    pub moves: Vec<u64>,
    /// A bit for each move whose kind must be used up.
    pub exact: Arc<[u64]>,
    /// The open cells beyond those that the compulsory pieces need. As it never falls below zero,
    /// a full board has all of those pieces.
    pub slack: usize,
    /// The pieces of one cell that are left, gaps included.
    pub singles: usize,
    pub code: Code,
    /// The bits that a code would need for all the kinds.
    pub code_bits: u32,
}

impl Ration {
    pub fn bits(&self) -> u32 {
        usize::BITS - self.telling.leading_zeros()
    }

    /// The code and the slack with one more copy, if there is one and there is room for it.
    #[inline]
    pub fn take(&self, code: Code, slack: u32) -> Option<(Code, u32)> {
        let shift = self.shift?;
        let used = (code >> shift) as usize & ((1 << self.bits()) - 1);
        let cost = if used < self.copies.least { 0 } else { self.size as u32 };
        let slack = slack.checked_sub(cost).filter(|_| used < self.copies.most)?;
        Some((code + (Code::from(used < self.telling) << shift), slack))
    }
}

impl Stock {
    /// `None` if the compulsory pieces are too many.
    pub fn new(cover: &Cover, copies: &[Copies]) -> Option<Self> {
        let needed = cover.kinds.iter().zip(copies).map(|(kind, copies)| kind.size * copies.least);
        let slack = cover.area.checked_sub(needed.fold(0, usize::saturating_add))?;
        let groups = cover.tables.groups;
        let (mut rations, mut moves, mut exact) = (Vec::new(), vec![0; groups], vec![0; groups]);
        for (kind, &Copies { least, most }) in cover.kinds.iter().zip(copies) {
            let room = least + slack / kind.size;
            let copies = Some(Copies { least, most: most.min(room) }).filter(|_| least <= most)?;
            let telling = if most >= room { least } else { most };
            let group = (kind.moves.start / 64).min(groups - 1);
            let own = kind.moves.clone().map(|number| 1 << (number % 64)).sum();
            moves[group] |= if copies.most > 0 { own } else { 0 };
            exact[group] |= if copies.most == least { own } else { 0 };
            rations.push(Ration {
                copies,
                size: kind.size,
                telling,
                shift: None,
                group,
                moves: own,
            });
        }
        // If the bits run out, the kinds that go without are those that could stay in the box.
        let (mut order, mut code_bits) = (Vec::from_iter(0..rations.len()), 0);
        order.sort_by_key(|&kind| (!cover.kinds[kind].is_gap, rations[kind].copies.least == 0));
        for kind in order {
            let (start, bits) = (code_bits, rations[kind].bits());
            code_bits += bits;
            rations[kind].shift =
                if bits == 0 { Some(0) } else { (code_bits <= Code::BITS).then_some(start) };
        }
        let singles = rations.iter().filter(|it| it.size == 1).map(|it| it.copies.most).sum();
        let (used, rations, exact) = (vec![0; rations.len()], rations.into(), exact.into());
        Some(Stock { rations, used, moves, exact, slack, singles, code: 0, code_bits })
    }

    /// Whether the code tells apart all the stocks that differ in what they allow.
    pub fn has_code(&self) -> bool {
        self.code_bits <= Code::BITS
    }

    pub fn copies(&self, kind: usize) -> Copies {
        self.rations[kind].copies
    }

    #[inline]
    pub fn left(&self, kind: usize) -> usize {
        self.rations[kind].copies.most - self.used[kind]
    }

    /// Takes a copy, if there is one and there is room for it.
    #[inline]
    pub fn take(&mut self, kind: usize) -> bool {
        let (ration, used) = (&self.rations[kind], &mut self.used[kind]);
        if *used >= ration.copies.least {
            if *used == ration.copies.most || ration.size > self.slack {
                return false;
            }
            self.slack -= ration.size;
        }
        self.code += ration.shift.map_or(0, |shift| Code::from(*used < ration.telling) << shift);
        *used += 1;
        self.singles -= usize::from(ration.size == 1);
        self.moves[ration.group] &= !(ration.moves * u64::from(*used == ration.copies.most));
        true
    }

    #[inline]
    pub fn put_back(&mut self, kind: usize) {
        let (ration, used) = (&self.rations[kind], &mut self.used[kind]);
        *used -= 1;
        self.code -= ration.shift.map_or(0, |shift| Code::from(*used < ration.telling) << shift);
        self.slack += ration.size * usize::from(*used >= ration.copies.least);
        self.singles += usize::from(ration.size == 1);
        self.moves[ration.group] |= ration.moves;
    }
}
