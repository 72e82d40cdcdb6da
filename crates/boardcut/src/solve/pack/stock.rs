//! The pieces that are still in the box.

use super::model::Model;
use crate::grid::Copies;

#[derive(Clone)]
struct Shelf {
    used: usize,
    copies: Copies,
    size: usize,
    /// Past this many, it makes no odds how many are used.
    telling: usize,
    /// What each of those adds to the code.
    weight: u64,
    group: usize,
    moves: u64,
}

#[derive(Clone)]
pub struct Stock {
    shelves: Vec<Shelf>,
    /// A bit for each move whose kind is not used up.
    pub moves: Vec<u64>,
    /// The open cells beyond those that the compulsory pieces need. As it never falls below zero,
    /// a full board has all of those pieces.
    pub slack: usize,
    /// Tells apart the stocks that differ in what they allow, if `has_code`.
    pub code: u64,
    pub has_code: bool,
}

impl Stock {
    /// `None` if the compulsory pieces are too many.
    pub fn new(model: &Model, copies: &[Copies]) -> Option<Self> {
        let needed = model.kinds.iter().zip(copies).map(|(kind, copies)| kind.size * copies.least);
        let slack = model.area.checked_sub(needed.fold(0, usize::saturating_add))?;
        let mut moves = vec![0; model.moves.len().div_ceil(64).max(1)];
        let (mut shelves, mut weight) = (Vec::new(), Some(1u64));
        for (kind, &Copies { least, most }) in model.kinds.iter().zip(copies) {
            let room = least + slack / kind.size;
            let copies = Some(Copies { least, most: most.min(room) }).filter(|_| least <= most)?;
            let telling = if most >= room { least } else { most };
            let group = (kind.moves.start / 64).min(moves.len() - 1);
            let own = kind.moves.clone().map(|number| 1 << (number % 64)).sum();
            moves[group] |= if copies.most > 0 { own } else { 0 };
            shelves.push(Shelf {
                used: 0,
                copies,
                size: kind.size,
                telling,
                weight: weight.unwrap_or(0),
                group,
                moves: own,
            });
            weight = weight.and_then(|weight| weight.checked_mul(telling as u64 + 1));
        }
        Some(Stock { shelves, moves, slack, code: 0, has_code: weight.is_some() })
    }

    /// The copies of a kind, cut down to what there is room for.
    pub fn copies(&self, kind: usize) -> Copies {
        self.shelves[kind].copies
    }

    #[inline]
    pub fn left(&self, kind: usize) -> usize {
        self.shelves[kind].copies.most - self.shelves[kind].used
    }

    /// Past this many copies of a kind, it makes no odds how many are used.
    pub fn telling(&self, kind: usize) -> usize {
        self.shelves[kind].telling
    }

    /// The group of a kind's moves, and their bits.
    pub fn moves_of(&self, kind: usize) -> (usize, u64) {
        (self.shelves[kind].group, self.shelves[kind].moves)
    }

    /// The most cells that may yet stay empty.
    pub fn most_waste(&self, model: &Model) -> usize {
        let shelves = self.shelves.iter().zip(&model.kinds).rev();
        let gaps = shelves.take_while(|(_, kind)| kind.is_gap());
        gaps.map(|(shelf, _)| shelf.copies.most - shelf.used).sum()
    }

    /// How many of each kind are used, as far as that matters.
    pub fn used(&self) -> impl Iterator<Item = usize> + '_ {
        self.shelves.iter().map(|shelf| shelf.used.min(shelf.telling))
    }

    /// Takes a copy, if there is one and there is room for it.
    #[inline]
    pub fn take(&mut self, kind: usize) -> bool {
        let shelf = &mut self.shelves[kind];
        if shelf.used >= shelf.copies.least {
            if shelf.used == shelf.copies.most || shelf.size > self.slack {
                return false;
            }
            self.slack -= shelf.size;
        }
        self.code = self.code.wrapping_add(shelf.weight * u64::from(shelf.used < shelf.telling));
        shelf.used += 1;
        self.moves[shelf.group] &= !(shelf.moves * u64::from(shelf.used == shelf.copies.most));
        true
    }

    #[inline]
    pub fn put_back(&mut self, kind: usize) {
        let shelf = &mut self.shelves[kind];
        shelf.used -= 1;
        self.code = self.code.wrapping_sub(shelf.weight * u64::from(shelf.used < shelf.telling));
        self.slack += shelf.size * usize::from(shelf.used >= shelf.copies.least);
        self.moves[shelf.group] |= shelf.moves;
    }
}
