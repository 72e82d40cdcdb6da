//! Moves the marks about until only one member of the pool shares them equally.
//!
//! A move lifts one mark, and counts for every cell how many members would be answers with the
//! mark there. It then picks a cell at random, much preferring those that leave few, but never
//! none. So the answer is not chosen first: it is whichever dissection the marks can corner, and
//! those tend to wind.
//!
//! Each member has a balance, a hash of its surplus of marks that is 0 when it shares them equally.
//! A collision could only mislead this search; `Split` alone says what is unique.

use std::ops::Range;

use super::pool::Pool;
use crate::solve::base::Chance;

/// A cell that leaves twice the answers is picked 2 to this power times more seldom.
const GREED: usize = 5;

#[derive(Clone, Copy)]
pub struct Mark {
    pub kind: usize,
    pub cell: usize,
}

pub struct Placement {
    pub marks: Vec<Mark>,
    /// Some members, one of which must remain an answer.
    wanted: Range<usize>,
    /// Whether each cell bears a mark, of the board's own or of ours.
    is_taken: Vec<bool>,
    /// For each kind and piece. The low 16 bits are the piece.
    keys: Vec<Vec<u64>>,
    balances: Vec<u64>,
}

impl Placement {
    /// Scatters the marks, which are `kinds` in each piece, over the free cells of a wanted member.
    pub fn new(
        pool: &Pool,
        wanted: Range<usize>,
        kinds: &[usize],
        mut is_taken: Vec<bool>,
        chance: &mut Chance,
    ) -> Self {
        let member = wanted.start + chance.below(wanted.end.min(pool.len()) - wanted.start);
        let mut free = vec![Vec::new(); pool.pieces];
        for cell in (0..pool.cells.len()).filter(|&cell| !is_taken[cell]) {
            free[usize::from(pool.piece_at[cell][member])].push(cell);
        }
        let mut marks = Vec::new();
        for cells in &mut free {
            for &kind in kinds {
                let cell = cells.swap_remove(chance.below(cells.len()));
                is_taken[cell] = true;
                marks.push(Mark { kind, cell });
            }
        }
        let keys = |_| (0..pool.pieces as u64).map(|piece| chance.bits() << 16 | piece).collect();
        let keys = kinds.iter().map(keys).collect();
        let mut placement = Placement { marks, wanted, is_taken, keys, balances: Vec::new() };
        placement.admit(pool);
        placement
    }

    /// Takes in the members that are new to the pool.
    pub fn admit(&mut self, pool: &Pool) {
        // The marks were made piece by piece.
        let each = self.marks.len() / pool.pieces;
        let due = self.marks.iter().enumerate().map(|(k, mark)| self.keys[mark.kind][k / each]);
        let known = self.balances.len();
        self.balances.resize(pool.len(), due.fold(0, u64::wrapping_add));
        for mark in &self.marks {
            let (pieces, keys) = (&pool.piece_at[mark.cell][known..], &self.keys[mark.kind]);
            for (balance, &piece) in self.balances[known..].iter_mut().zip(pieces) {
                *balance = balance.wrapping_sub(keys[usize::from(piece)]);
            }
        }
    }

    /// Moves one mark. Returns how many answers there are now, and the work that it took.
    pub fn step(&mut self, pool: &Pool, chance: &mut Chance) -> (usize, usize) {
        let place = chance.below(self.marks.len());
        let Mark { kind, cell: from } = self.marks[place];
        let keys = &self.keys[kind];
        self.is_taken[from] = false;

        // The members that lack this mark alone, and the piece that lacks it.
        let mut lacking: Vec<(u32, u16)> = Vec::new();
        for ((member, balance), &piece) in (0..).zip(&mut self.balances).zip(&pool.piece_at[from]) {
            *balance = balance.wrapping_add(keys[usize::from(piece)]);
            if keys.get(usize::from(*balance as u16)) == Some(balance) {
                lacking.push((member, *balance as u16));
            }
        }
        let [first, last] = [self.wanted.start, self.wanted.end]
            .map(|end| lacking.partition_point(|&(member, _)| (member as usize) < end));
        let answers_with = |(cell, pieces): (usize, &Vec<u16>)| {
            let is_answer = |&&(member, piece): &&(u32, u16)| pieces[member as usize] == piece;
            let is_open =
                !self.is_taken[cell] && lacking[first..last].iter().any(|it| is_answer(&it));
            if is_open { lacking.iter().filter(is_answer).count() } else { 0 }
        };
        let answers: Vec<usize> = pool.piece_at.iter().enumerate().map(answers_with).collect();
        let to = pick(&answers, chance).unwrap_or(from);

        for (balance, &piece) in self.balances.iter_mut().zip(&pool.piece_at[to]) {
            *balance = balance.wrapping_sub(keys[usize::from(piece)]);
        }
        (self.marks[place].cell, self.is_taken[to]) = (to, true);
        (answers[to], 2 * pool.len() + (lacking.len() + 20) * pool.cells.len())
    }

    /// The members that share the marks equally.
    pub fn answers(&self) -> impl Iterator<Item = usize> {
        (0..self.balances.len()).filter(|&member| self.balances[member] == 0)
    }
}

/// A cell that leaves some answers. Sums and quotients of floats are the same on every machine.
fn pick(answers: &[usize], chance: &mut Chance) -> Option<usize> {
    let weight = |&n: &usize| if n == 0 { 0.0 } else { (0..GREED).fold(1.0, |w, _| w / n as f64) };
    let weights: Vec<f64> = answers.iter().map(weight).collect();
    let mut rest =
        weights.iter().sum::<f64>() * f64::from(chance.bits() as u32) / (1u64 << 32) as f64;
    weights.iter().position(|&weight| {
        rest -= weight;
        rest < 0.0
    })
}
