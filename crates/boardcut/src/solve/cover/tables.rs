//! Finds all the moves that fit at the first open cell with a few look-ups, and tests none singly.

use super::pockets::{Horizon, Pockets};
use super::{Kind, Move, Stock};
use crate::solve::base::{Bits, Line, Set, Words};

/// For each pattern of eight cells, from some offset on, the moves that it leaves room for.
pub struct Sieve<const G: usize> {
    from: usize,
    spared: [Set<G>; 256],
}

/// What the empty board says of the moves of one group, at one position.
#[derive(Clone, Copy, Default)]
pub struct Prospect {
    /// Those that may start here.
    pub allowed: u64,
    /// Those whose kind can start neither here nor later.
    pub expired: u64,
}

/// Moves come in groups of 64.
pub struct Tables {
    pub groups: usize,
    pub span: usize,
    /// The cells of each move, as words, each with its offset.
    pub shapes: Vec<Vec<(usize, u64)>>,
    /// Those within 128 positions of its start.
    pub heads: Vec<Set<2>>,
    pub sieves: Vec<Vec<Sieve<1>>>,
    /// By position, and then by group. Empty if a move may lie wherever it fits.
    prospects: Vec<Prospect>,
    /// A bit for each position that is not to be covered, and for enough past the end.
    pub walls: Bits,
    pub pockets: Pockets,
    /// Each kind of one cell, and the first position that it may cover.
    debuts: Vec<(usize, usize)>,
}

impl<const G: usize> Sieve<G> {
    /// Those that together see every cell of at most `64 * G` moves.
    pub fn all(moves: &[Move]) -> Vec<Self> {
        let cells = moves.iter().enumerate().flat_map(|(number, laid)| {
            laid.offsets.iter().skip(1).map(move |&offset| (offset as usize, number))
        });
        let mut cells = Vec::from_iter(cells);
        cells.sort_unstable();
        let (mut sieves, mut rest) = (Vec::new(), &cells[..]);
        while let Some(&(from, _)) = rest.first() {
            let own;
            (own, rest) = rest.split_at(rest.partition_point(|cell| cell.0 < from + 8));
            let mut blocked = [Set::<G>::EMPTY; 8];
            own.iter().for_each(|&(offset, number)| blocked[offset - from].insert(number));
            let mut spared = [!Set::EMPTY; 256];
            for (bit, blocked) in blocked.into_iter().enumerate() {
                (0..1 << bit).for_each(|lower| spared[1 << bit | lower] = spared[lower] - blocked);
            }
            sieves.push(Sieve { from, spared });
        }
        sieves
    }

    /// For a first open cell at bit `start` of `full`.
    #[inline(always)]
    pub fn spared<W: Words>(&self, full: &Bits<W>, start: usize) -> Set<G> {
        self.spared[usize::from(full.word_at(start + self.from) as u8)]
    }
}

impl Tables {
    pub fn new(line: &Line, open: &Bits, kinds: &[Kind], moves: &[Move]) -> Self {
        let reach = moves.iter().filter_map(|laid| laid.offsets.last()).max();
        let span = reach.map_or(0, |&reach| reach as usize).max(2 * line.stride) + 1;
        let mut walls = Bits(Vec::from_iter(open.0.iter().map(|word| !word)));
        walls.0.resize((line.len() + span + 2 * line.stride) / 64 + 8, u64::MAX);
        let words = |laid: &Move| {
            let word = |run: &[u32]| {
                (run[0] as usize / 64 * 64, run.iter().map(|it| 1 << (it % 64)).sum())
            };
            laid.offsets.chunk_by(|a, b| a / 64 == b / 64).map(word).collect()
        };
        let head = |laid: &Move| {
            Bits::of(laid.offsets.iter().map(|&it| it as usize).take_while(|&it| it < 128), 0)
        };
        let debut = |(number, kind): (usize, &Kind)| {
            let firsts = moves[kind.moves.clone()].iter().filter_map(|laid| laid.starts.first());
            (number, firsts.min().map_or(0, |&first| first as usize))
        };
        let groups = moves.len().div_ceil(64).max(1);
        let mut sieves = Vec::from_iter(moves.chunks(64).map(Sieve::all));
        sieves.resize_with(groups, Vec::new);
        Tables {
            groups,
            span,
            shapes: moves.iter().map(words).collect(),
            heads: moves.iter().map(head).collect(),
            sieves,
            prospects: prospects(line.len(), groups, kinds, moves),
            walls,
            debuts: kinds.iter().enumerate().filter(|it| it.1.size == 1).map(debut).collect(),
            pockets: Pockets::new(line, moves),
        }
    }

    #[inline]
    pub fn prospect(&self, position: usize, group: usize) -> Prospect {
        let anywhere = Prospect { allowed: u64::MAX, expired: 0 };
        self.prospects.get(self.groups * position + group).copied().unwrap_or(anywhere)
    }

    /// Where the next kind of one cell comes into play, after a position.
    #[inline]
    pub fn horizon<const N: usize>(&self, position: usize, stock: &Stock) -> Horizon<N> {
        let later = || self.debuts.iter().filter(|&&(_, debut)| debut > position);
        let near = later().map(|&(_, debut)| debut - position).min().unwrap_or(0);
        Horizon {
            near: Set::below(near),
            singles_beyond: later().map(|&(kind, _)| stock.left(kind)).sum(),
        }
    }

    /// Those of some moves of a group that fit at a position, which is bit `start` of `full`.
    #[inline]
    pub fn fitting<W: Words>(
        &self,
        (full, start): (&Bits<W>, usize),
        position: usize,
        group: usize,
        moves: u64,
    ) -> u64 {
        let allowed = moves & self.prospect(position, group).allowed;
        self.sieves[group]
            .iter()
            .fold(allowed, |moves, sieve| moves & sieve.spared(full, start).0[0])
    }
}

fn prospects(length: usize, groups: usize, kinds: &[Kind], moves: &[Move]) -> Vec<Prospect> {
    if moves.iter().all(|laid| laid.starts.is_empty()) {
        return Vec::new();
    }
    let mut prospects = vec![Prospect::default(); groups * (length + 1)];
    for kind in kinds {
        let lasts = moves[kind.moves.clone()].iter().filter_map(|laid| laid.starts.last());
        let end = lasts.max().map_or(0, |&last| last as usize + 1);
        for number in kind.moves.clone() {
            let (group, bit) = (number / 64, 1 << (number % 64));
            prospects[groups * end + group].expired |= bit;
            for &start in &moves[number].starts {
                prospects[groups * start as usize + group].allowed |= bit;
            }
        }
    }
    for place in groups..prospects.len() {
        prospects[place].expired |= prospects[place - groups].expired;
    }
    prospects
}
