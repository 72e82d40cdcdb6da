//! Which cells of the frontier share a piece, and the ways to go on from there by one stage.

use super::Partition;
use super::scales::Scales;
use super::sweep::{Reach, Stage, Sweep};

/// A slot whose piece is finished.
const WALL: Slot = Slot { piece: NONE, part: NONE };
const NONE: u16 = u16::MAX;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Slot {
    piece: u16,
    part: u16,
}

/// Pieces and parts are numbered in the order of their first slots.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Pattern {
    slots: Box<[Slot]>,
    pub open: u16,
    pub finished: u32,
}

/// What becomes of one piece in a passage.
#[derive(Clone, Copy)]
pub struct Fate {
    /// The load of the cells that it gains, and the least that it must then have left.
    load: u64,
    need: u64,
    /// Its number in the next pattern, unless it is finished.
    pub heir: Option<u16>,
}

pub struct Passage {
    /// Those of the open pieces, and then those of any new ones.
    pub fates: Box<[Fate]>,
    open: usize,
    /// The piece that takes the stage's first cell.
    pub taker: u16,
}

impl Pattern {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.slots) + 16
    }
}

impl Passage {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.fates) + 16
    }

    /// Fills in the allowances after it, which must be zeros. `None` if those before do not allow it.
    #[inline]
    pub fn follow(&self, scales: &Scales, before: &[u64], after: &mut [u64]) -> Option<()> {
        for (piece, fate) in self.fates.iter().enumerate() {
            let allowance = if piece < self.open { scales.get(before, piece) } else { scales.full };
            let left = scales.take(allowance, fate.load)?;
            match fate.heir {
                Some(heir) => {
                    scales.take(left, fate.need).map(|_| scales.put(after, heir.into(), left))?
                }
                None => (left == 0).then_some(())?,
            }
        }
        Some(())
    }
}

/// Finds the passages from one pattern after another, and keeps its tables between them.
pub struct Ferry<'a> {
    partition: &'a Partition<'a>,
    sweep: &'a Sweep,
    stage: &'a Stage,
    /// Those of the pattern, and then one for each cell that has been given out.
    slots: Vec<Slot>,
    /// For each part, the one that it has been joined to, what it can reach, and its piece if it
    /// has been joined to none.
    joins: Vec<u16>,
    reaches: Vec<Reach>,
    owners: Vec<u16>,
    own_reaches: Vec<Reach>,
    prospects: Vec<Prospect>,
    numbers: Vec<u16>,
}

/// How a piece stands once the cells of a stage are given out.
#[derive(Clone, Copy, Default)]
struct Prospect {
    load: u64,
    /// Its cells in the slots, and whether it has just gained one.
    cells: u32,
    has_grown: bool,
    /// The least load that it still needs, unless it cannot go on.
    need: Option<u64>,
    can_finish: bool,
    finishes: bool,
}

type Found<'f> = &'f mut dyn FnMut(Pattern, Passage);

impl<'a> Ferry<'a> {
    pub fn new(partition: &'a Partition, sweep: &'a Sweep) -> Self {
        let (slots, joins, reaches, owners, own_reaches, prospects, numbers) = Default::default();
        let stage = &sweep.stages[0];
        Ferry {
            partition,
            sweep,
            stage,
            slots,
            joins,
            reaches,
            owners,
            own_reaches,
            prospects,
            numbers,
        }
    }

    /// Those in which a cell joins a neighbour come first, since they most often lead to a cut.
    pub fn each_passage(&mut self, stage: usize, pattern: &Pattern, found: Found) {
        self.stage = &self.sweep.stages[stage];
        self.slots.clear();
        self.slots.extend_from_slice(&pattern.slots);
        self.give_out(pattern, pattern.open, found);
    }

    /// Gives the next cell of the stage to each of so many pieces in turn, and to a new one.
    fn give_out(&mut self, pattern: &Pattern, pieces: u16, found: Found) {
        let slot = self.slots.len();
        let Some(sides) = self.stage.sides.get(slot - pattern.slots.len()) else {
            if self.survey(pattern, pieces).is_some() {
                self.finish_from(0, pattern, found);
            }
            return;
        };
        let has_room = pattern.finished as usize + usize::from(pieces) < self.partition.pieces;
        for is_beside in [true, false] {
            for piece in 0..pieces + u16::from(has_room) {
                let mut own =
                    sides.iter().filter(|side| self.slots[side.0].piece == piece).peekable();
                if own.peek().is_some() == is_beside && own.all(|&(_, is_cut)| !is_cut) {
                    self.slots.push(Slot { piece, part: slot as u16 });
                    if self.is_symmetric(pattern.slots.len()) {
                        self.give_out(pattern, pieces.max(piece + 1), found);
                    }
                    self.slots.pop();
                }
            }
        }
    }

    /// Whether each new slot shares a piece with another just when their images do, as far as is known.
    fn is_symmetric(&self, old: usize) -> bool {
        let pieces =
            |(slot, &image): (&Slot, &usize)| Some((slot.piece, self.slots.get(image)?.piece));
        let pairs =
            |from: usize| self.slots.iter().zip(&self.stage.images).skip(from).filter_map(pieces);
        pairs(old).all(|own| pairs(0).all(|other| (own.0 == other.0) == (own.1 == other.1)))
    }

    fn root(&self, mut part: u16) -> u16 {
        while self.joins[usize::from(part)] != part {
            part = self.joins[usize::from(part)];
        }
        part
    }

    /// Works out the prospects. `None` if some piece can neither finish nor go on.
    fn survey(&mut self, pattern: &Pattern, pieces: u16) -> Option<()> {
        let (stage, scales, parts) = (self.stage, &self.partition.scales, self.slots.len());
        self.prospects.clear();
        self.prospects.resize(pieces.into(), Prospect::default());
        self.joins.clear();
        self.joins.extend(0..parts as u16);
        for (slot, (&cell, sides)) in
            (pattern.slots.len()..).zip(stage.cells.iter().zip(&stage.sides))
        {
            let Slot { piece, part } = self.slots[slot];
            let prospect = &mut self.prospects[usize::from(piece)];
            (prospect.load, prospect.has_grown) = (scales.with_cell(prospect.load, cell)?, true);
            for near in sides.iter().map(|side| self.slots[side.0]).filter(|it| it.piece == piece) {
                let [own, theirs] = [part, near.part].map(|part| self.root(part));
                self.joins[usize::from(own)] = theirs;
            }
        }
        self.owners.clear();
        self.owners.resize(parts, NONE);
        for &Slot { piece, part } in self.slots.iter().filter(|&&slot| slot != WALL) {
            let root = usize::from(self.root(part));
            self.owners[root] = piece;
            self.prospects[usize::from(piece)].cells += 1;
        }
        self.reaches.clear();
        self.reaches.resize(parts, Reach::NONE);
        for (slot, reach) in stage.kept.iter().filter(|kept| self.slots[kept.0] != WALL) {
            let root = usize::from(self.root(self.slots[*slot].part));
            self.reaches[root] = self.reaches[root].with(reach);
        }
        for (piece, prospect) in (0..).zip(&mut self.prospects) {
            let own = self.owners.iter().zip(&self.reaches).filter(|it| *it.0 == piece);
            self.own_reaches.clear();
            self.own_reaches.extend(own.map(|it| *it.1));
            let is_whole = self.own_reaches.len() == 1;
            if !self.own_reaches.iter().any(Reach::is_empty) {
                let cells =
                    if is_whole { 1 } else { self.sweep.cells_to_join(&mut self.own_reaches) };
                prospect.need = scales.of_cells(cells, prospect.cells);
            }
            prospect.can_finish = prospect.has_grown && is_whole;
            (prospect.can_finish || prospect.need.is_some()).then_some(())?;
        }
        Some(())
    }

    /// Decides, for each piece from this one on, whether it has had its last cell.
    fn finish_from(&mut self, piece: usize, pattern: &Pattern, found: Found) {
        let Some(&Prospect { need, can_finish, .. }) = self.prospects.get(piece) else {
            return self.emit(pattern, found);
        };
        for (finishes, may) in [(true, can_finish), (false, need.is_some())] {
            if may {
                self.prospects[piece].finishes = finishes;
                self.finish_from(piece + 1, pattern, found);
            }
        }
    }

    fn emit(&mut self, pattern: &Pattern, found: Found) {
        let old = pattern.slots.len();
        let finishes = |slot: usize| self.prospects[usize::from(self.slots[slot].piece)].finishes;
        if (old..)
            .zip(self.stage.images.iter().skip(old))
            .any(|(it, &image)| finishes(it) != finishes(image))
        {
            return;
        }
        let fate = |it: &Prospect| Fate { load: it.load, need: it.need.unwrap_or(0), heir: None };
        let mut fates = Box::from_iter(self.prospects.iter().map(fate));
        let (mut numbers, mut open, mut parts) = (std::mem::take(&mut self.numbers), 0, 0);
        numbers.clear();
        numbers.resize(self.slots.len(), NONE);
        let renumber = |&(slot, _): &(usize, Reach)| {
            let Slot { piece, part } = self.slots[slot];
            if piece == NONE || finishes(slot) {
                return WALL;
            }
            let piece = *fates[usize::from(piece)].heir.get_or_insert(open);
            open = open.max(piece + 1);
            let number = &mut numbers[usize::from(self.root(part))];
            *number = parts.min(*number);
            parts = parts.max(*number + 1);
            Slot { piece, part: *number }
        };
        let slots = self.stage.kept.iter().map(renumber).collect();
        let finished = pattern.finished + (fates.len() - usize::from(open)) as u32;
        let passage = Passage { fates, open: pattern.open.into(), taker: self.slots[old].piece };
        self.numbers = numbers;
        found(Pattern { slots, open, finished }, passage);
    }
}
