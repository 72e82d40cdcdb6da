//! The search that can do every job: a board as bits, on which pieces are laid and lifted.

use super::{Carrying, Cover, Placement, Stock};
use crate::search::explore::Backtrack;
use crate::solve::base::{Bits, Set};

/// Says whether a placement that fits is allowed.
pub type Condition<'a> = &'a (dyn Fn(Placement) -> bool + Sync);

#[derive(Clone)]
pub struct Walk<'a> {
    cover: &'a Cover,
    /// The walls, and the cells that are covered.
    pub(super) full: Bits,
    pub(super) stock: Stock,
    pub laid: Vec<Placement>,
    /// No cell before this is open.
    from: usize,
    condition: Option<Condition<'a>>,
    symmetry: Option<&'a Carrying>,
}

/// The moves that are yet to be tried at the first open cell.
#[derive(Clone)]
pub struct Untried {
    position: usize,
    group: usize,
    moves: u64,
    /// How many pieces were laid before.
    laid: usize,
    /// A forced move leads on to a choice, and that is what is remembered.
    is_choice: bool,
}

impl<'a> Walk<'a> {
    pub fn new(cover: &'a Cover, stock: Stock) -> Self {
        let (full, laid) = (cover.tables.walls.clone(), Vec::new());
        Walk { cover, full, stock, laid, from: 0, condition: None, symmetry: None }
    }

    pub fn on_condition(self, condition: Condition<'a>) -> Self {
        Walk { condition: Some(condition), ..self }
    }

    /// Seeks only the covers that a symmetry leaves unchanged, by laying a piece and its images at once.
    pub fn keeping(self, symmetry: &'a Carrying) -> Self {
        Walk { symmetry: Some(symmetry), ..self }
    }

    /// Lays a piece anywhere, with its images. If that fails, some of them may stay laid.
    pub fn lay(&mut self, first: Placement) -> bool {
        let symmetry = self.symmetry;
        let mut lay = |placement| self.fits(placement) && self.put(placement);
        match symmetry {
            Some(symmetry) => symmetry.each_in_orbit(first, lay),
            None => lay(first),
        }
    }

    #[inline]
    fn fits(&self, (start, number): Placement) -> bool {
        let is_open =
            |&(offset, word): &(usize, u64)| self.full.word_at(start as usize + offset) & word == 0;
        self.cover.tables.shapes[number as usize].iter().all(is_open)
    }

    #[inline]
    fn put(&mut self, placement: Placement) -> bool {
        let is_allowed = self.condition.is_none_or(|condition| condition(placement))
            && self.stock.take(self.cover.kind_of(placement));
        if is_allowed {
            self.toggle(placement);
            self.laid.push(placement);
        }
        is_allowed
    }

    #[inline]
    fn toggle(&mut self, (start, number): Placement) {
        for &(offset, word) in &self.cover.tables.shapes[number as usize] {
            self.full.toggle_word(start as usize + offset, word);
        }
    }

    #[inline]
    fn fitting(&self, position: usize, group: usize) -> u64 {
        self.cover.tables.fitting((&self.full, position), position, group, self.stock.moves[group])
    }

    /// Whether a piece that must be used has no place left.
    #[inline]
    fn is_too_late(&self, position: usize) -> bool {
        let owed =
            self.stock.moves.iter().zip(&*self.stock.exact).map(|(left, exact)| left & exact);
        owed.enumerate()
            .any(|(group, owed)| owed & self.cover.tables.prospect(position, group).expired != 0)
    }
}

impl Backtrack for Walk<'_> {
    type Options = Untried;
    const STEPS: u64 = 4;

    #[inline]
    fn options(&mut self) -> Option<Untried> {
        let (tables, position) = (&self.cover.tables, self.full.first_gap(self.from)?);
        let (moves, laid) = (self.fitting(position, 0), self.laid.len());
        let is_choice = moves & moves.wrapping_sub(1) != 0 || tables.groups > 1;
        let (front, singles): (Set<2>, _) = (self.full.window(position, 128), self.stock.singles);
        let is_hopeless = (moves == 0 && !is_choice)
            || self.is_too_late(position)
            || (is_choice && tables.pockets.stranded(&front) > singles);
        Some(match is_hopeless {
            true => Untried { position, group: tables.groups, moves: 0, laid, is_choice: false },
            false => Untried { position, group: 0, moves, laid, is_choice },
        })
    }

    #[inline]
    fn advance(&mut self, untried: &mut Untried) -> bool {
        let (tables, position) = (&self.cover.tables, untried.position);
        let (front, horizon): (Set<2>, _) =
            (self.full.window(position, 128), tables.horizon(position, &self.stock));
        loop {
            while untried.moves == 0 {
                untried.group += 1;
                if untried.group >= tables.groups {
                    return false;
                }
                untried.moves = self.fitting(position, untried.group);
            }
            let number = 64 * untried.group + untried.moves.trailing_zeros() as usize;
            untried.moves &= untried.moves - 1;
            if !tables.pockets.can_fill(front | tables.heads[number], self.stock.singles, &horizon)
            {
                continue;
            }
            let placement = (position as u32, number as u32);
            if if self.symmetry.is_none() { self.put(placement) } else { self.lay(placement) } {
                self.from = position;
                return true;
            }
            self.retreat(untried);
        }
    }

    #[inline]
    fn retreat(&mut self, untried: &Untried) {
        while self.laid.len() > untried.laid
            && let Some(placement) = self.laid.pop()
        {
            self.toggle(placement);
            self.stock.put_back(self.cover.kind_of(placement));
        }
        self.from = untried.position;
    }

    /// Whatever is covered beyond the front was there from the start, or is the image of something before.
    #[inline]
    fn key(&mut self, &Untried { position, is_choice, .. }: &Untried, key: &mut Vec<u64>) {
        if is_choice && self.stock.has_code() {
            let code = self.stock.code;
            key.push(position as u64 | (code as u64) << 32);
            let rest = (32..self.stock.code_bits).step_by(64).map(|from| (code >> from) as u64);
            let front =
                (0..self.cover.span()).step_by(64).map(|it| self.full.word_at(position + it));
            key.extend(rest.chain(front));
        }
    }
}
