//! Meets the covers that a walk would, in a way that suits the processor better.
//!
//! A plain backtrack spends its time on branches that no processor can predict: does this move
//! fit, was that the last? Here a batch of states is turned into a batch of their children by
//! loops without such branches. Every child is written down, and a dead one is then overwritten.
//!
//! A front has `N` words, and a set of moves has `G`.

use std::array::from_fn;

use boardcut_kernel::with_bit_instructions;

use super::front::{Front, Walls};
use super::pockets::Horizon;
use super::tables::Sieve;
use super::{Cover, Placement, Receiver, Stock, Walk};
use crate::search::{Budget, Flow};
use crate::solve::base::{Bits, Set};

/// So that a byte is an index that needs no check.
const BATCH: usize = 256;
/// Room for each word of moves of each state of a batch.
const QUEUE: usize = 4 * BATCH;
/// Each piece that is laid takes a batch, of some tens of kilobytes on each thread.
const MOST_LAID: usize = 400;
/// About so many moves are tried in a step.
const TRIES_PER_STEP: usize = 2;

pub trait Batches: Sync {
    /// With room for one thread's batches.
    fn runner(&self) -> Box<dyn Runner + '_>;
}

pub trait Runner: Send {
    /// Counts the covers that follow from a walk, and hands each to `found`, if there is one.
    fn run(
        &mut self,
        walk: &Walk,
        budget: &Budget,
        found: Option<Receiver>,
        count: &mut u64,
    ) -> Flow;
}

/// `None` if the cover has too many moves or too long ones, or takes too many pieces.
pub fn new<'a>(cover: &'a Cover, stock: &Stock) -> Option<Box<dyn Batches + 'a>> {
    let copies = stock.rations.iter().map(|it| it.copies.most.min(cover.area / it.size));
    let is_shallow = copies.sum::<usize>().min(cover.area) <= MOST_LAID;
    let is_short = cover.length < 1 << 15 && stock.code_bits <= u64::BITS;
    (!cover.kinds.is_empty() && is_shallow && is_short).then_some(())?;
    Some(match (cover.span(), cover.moves.len()) {
        (..=64, ..=64) => Box::new(BatchTables::<1, 1>::new(cover, stock)),
        (..=64, ..=128) => Box::new(BatchTables::<1, 2>::new(cover, stock)),
        (..=128, ..=128) => Box::new(BatchTables::<2, 2>::new(cover, stock)),
        (..=128, ..=256) => Box::new(BatchTables::<2, 4>::new(cover, stock)),
        (..=256, ..=256) => Box::new(BatchTables::<4, 4>::new(cover, stock)),
        _ => return None,
    })
}

struct BatchTables<'a, const N: usize, const G: usize> {
    cover: &'a Cover,
    shapes: [Set<N>; 256],
    prices: [Price<G>; 256],
    sieves: Vec<Sieve<G>>,
    /// As that of the stock.
    exact: Vec<u64>,
}

/// One thread's batches.
struct Lane<'a, const N: usize, const G: usize> {
    tables: &'a BatchTables<'a, N, G>,
    stations: Vec<Station<N, G>>,
    levels: Vec<Batch<N, G>>,
}

/// What a move takes from the stock. The numbers of copies are shifted to its field of the code.
#[derive(Clone, Copy)]
struct Price<const G: usize> {
    /// The moves of its kind.
    moves: Set<G>,
    field: u64,
    one: u64,
    least: u64,
    telling: u64,
    /// With so many used, this copy is the last.
    last: u64,
    size: u16,
}

/// What the board is like at one position.
struct Station<const N: usize, const G: usize> {
    walls: Set<N>,
    allowed: Set<G>,
    /// The moves of the pieces that must be gone by now.
    due: Set<G>,
    horizon: Horizon<N>,
}

#[derive(Clone, Copy)]
struct Partial<const N: usize, const G: usize> {
    full: Set<N>,
    /// As those of a [`Stock`].
    moves: Set<G>,
    code: u64,
    slack: u16,
    singles: u16,
    position: u16,
    parent: u8,
    last_move: u8,
}

/// The states with the same number of pieces laid.
struct Batch<const N: usize, const G: usize> {
    partials: [Partial<N, G>; BATCH],
    /// A ring, from `head` to `tail`, of words of moves that are yet to be tried; and for each, its
    /// partial and its first move.
    untried: [u64; QUEUE],
    owners: [[u8; 2]; QUEUE],
    head: usize,
    tail: usize,
}

/// A parent with one more piece laid, and no pocket.
#[derive(Clone, Copy)]
struct Try<const N: usize> {
    full: Set<N>,
    parent: u8,
    number: u8,
}

impl<'a, const N: usize, const G: usize> BatchTables<'a, N, G> {
    fn new(cover: &'a Cover, stock: &Stock) -> Self {
        let cells = |number: usize| cover.moves.get(number).into_iter().flat_map(|it| &it.offsets);
        let price = |number: usize| {
            let ration = &stock.rations[cover.moves.get(number).map_or(0, |laid| laid.kind)];
            let shifted = |copies: usize| (copies as u64) << ration.shift.unwrap_or(0);
            let last = ration.copies.most.wrapping_sub(1);
            Price {
                moves: Bits(from_fn(|group| if group == ration.group { ration.moves } else { 0 })),
                field: shifted((1 << ration.bits()) - 1),
                one: shifted(1),
                least: shifted(ration.copies.least),
                telling: shifted(ration.telling),
                last: if last <= ration.telling { shifted(last) } else { u64::MAX },
                size: ration.size as u16,
            }
        };
        BatchTables {
            cover,
            shapes: from_fn(|number| Bits::of(cells(number).map(|&it| it as usize), 0)),
            prices: from_fn(price),
            sieves: Sieve::all(&cover.moves),
            exact: stock.exact.to_vec(),
        }
    }

    fn stations(&self) -> Vec<Station<N, G>> {
        let tables = &self.cover.tables;
        let words = |word: &dyn Fn(usize) -> u64| {
            Bits(from_fn(|group| if group < tables.groups { word(group) } else { 0 }))
        };
        let station = |at| Station {
            walls: Set::EMPTY,
            allowed: words(&|group| tables.prospect(at, group).allowed),
            due: words(&|group| tables.prospect(at, group).expired & self.exact[group]),
            horizon: Horizon { near: Set::EMPTY, singles_beyond: 0 },
        };
        (0..self.cover.length).map(station).collect()
    }

    /// Tries one move of each parent in turn, until there is a batch of tries. Gives their number.
    #[inline(always)]
    fn lay(
        &self,
        parents: &mut Batch<N, G>,
        tries: &mut [Try<N>; BATCH],
        is_live: impl Fn(&Partial<N, G>, Set<N>) -> bool,
    ) -> usize {
        let (mut head, mut tail, mut count) = (parents.head, parents.tail, 0);
        while head < tail && count < BATCH {
            let (untried, owner @ [parent, first]) =
                (parents.untried[head % QUEUE], parents.owners[head % QUEUE]);
            let (number, rest) =
                (first.wrapping_add(untried.trailing_zeros() as u8), untried & (untried - 1));
            (parents.untried[tail % QUEUE], parents.owners[tail % QUEUE]) = (rest, owner);
            (head, tail) = (head + 1, tail + usize::from(rest != 0));
            let partial = &parents.partials[usize::from(parent)];
            let full = partial.full | self.shapes[usize::from(number)];
            tries[count] = Try { full, parent, number };
            count += usize::from(is_live(partial, full));
        }
        (parents.head, parents.tail) = (head, tail);
        count
    }

    /// Slides each try on to its first open cell, and keeps those where some move fits. Lists the
    /// tries that fill the board.
    #[inline(always)]
    fn sift(
        &self,
        (parents, tries): (&Batch<N, G>, &[Try<N>]),
        (stations, walls): (&[Station<N, G>], Walls),
        children: &mut Batch<N, G>,
        covers: &mut Vec<Try<N>>,
    ) {
        let (mut count, mut tail) = (0, 0);
        for laid in tries {
            let partial = &parents.partials[usize::from(laid.parent)];
            let price = &self.prices[usize::from(laid.number)];
            let used = partial.code & price.field;
            let Some(slack) =
                partial.slack.checked_sub(price.size * u16::from(used >= price.least))
            else {
                continue;
            };
            let by = (!laid.full.0[0] | 1 << 63).trailing_zeros() as usize;
            let near = usize::from(partial.position) + by;
            let slid = stations
                .get(near)
                .map(|station| (laid.full.slid(by) | station.walls, near, station));
            let (full, position, station) = match slid.filter(|(full, ..)| !full.contains(0)) {
                Some(slid) => slid,
                // This is rare: a long gap, or the end of the board.
                None => match leap(walls, laid.full, partial.position) {
                    Some(Front { full, position }) => {
                        (full, position as usize, &stations[position as usize])
                    }
                    None => {
                        covers.push(*laid);
                        continue;
                    }
                },
            };
            let is_last = u64::from(used == price.last).wrapping_neg();
            let moves = partial.moves - (price.moves & Bits([is_last; G]));
            let is_in_time = u64::from((moves & station.due).is_empty()).wrapping_neg();
            let mut untried = moves & station.allowed & Bits([is_in_time; G]);
            for sieve in &self.sieves {
                untried = untried & sieve.spared(&full, 0);
            }
            children.partials[count % BATCH] = Partial {
                full,
                moves,
                code: partial.code + (price.one & u64::from(used < price.telling).wrapping_neg()),
                slack,
                singles: partial.singles - u16::from(price.size == 1),
                position: position as u16,
                parent: laid.parent,
                last_move: laid.number,
            };
            tail = children.enqueue(tail, count, untried);
            count += usize::from(!untried.is_empty());
        }
        (children.head, children.tail) = (0, tail);
    }
}

#[cold]
fn leap<const N: usize>(walls: Walls, full: Set<N>, position: u16) -> Option<Front<[u64; N]>> {
    walls.slide(full, position.into())
}

impl<const N: usize, const G: usize> Batch<N, G> {
    /// Gives the new tail.
    #[inline(always)]
    fn enqueue(&mut self, mut tail: usize, partial: usize, untried: Set<G>) -> usize {
        for (group, word) in untried.0.into_iter().enumerate() {
            (self.untried[tail % QUEUE], self.owners[tail % QUEUE]) =
                (word, [partial as u8, 64 * group as u8]);
            tail += usize::from(word != 0);
        }
        tail
    }
}

impl<const N: usize, const G: usize> Batches for BatchTables<'_, N, G> {
    fn runner(&self) -> Box<dyn Runner + '_> {
        Box::new(Lane { tables: self, stations: self.stations(), levels: Vec::with_capacity(32) })
    }
}

impl<const N: usize, const G: usize> Runner for Lane<'_, N, G> {
    fn run(
        &mut self,
        walk: &Walk,
        budget: &Budget,
        mut found: Option<Receiver>,
        count: &mut u64,
    ) -> Flow {
        let (Lane { tables, stations, levels }, stock) = (self, &walk.stock);
        let (cover, walls) = (tables.cover, Walls { bits: &walk.full, length: stations.len() });
        let Some(Front { full, position }) = walls.start::<[u64; N]>(0) else {
            *count += 1;
            return found.map_or(Ok(()), |found| found(&walk.laid));
        };
        for (at, station) in stations.iter_mut().enumerate().skip(position as usize) {
            (station.walls, station.horizon) =
                (walk.full.window(at, 0), cover.tables.horizon(at, stock));
        }
        let (stations, pockets) = (&stations[..], &cover.tables.pockets);
        let root = Partial {
            full,
            moves: Bits(from_fn(|group| stock.moves.get(group).copied().unwrap_or(0))),
            code: stock.code as u64,
            slack: stock.slack as u16,
            singles: stock.singles.min(u16::MAX.into()) as u16,
            position: position as u16,
            parent: 0,
            last_move: 0,
        };
        let level = || {
            let (untried, owners) = ([0; QUEUE], [[0; 2]; QUEUE]);
            Batch { partials: [root; BATCH], untried, owners, head: 0, tail: 0 }
        };
        let allowed = root.moves & stations[position as usize].allowed;
        levels.resize_with(levels.len().max(1), level);
        (levels[0].partials[0], levels[0].head) = (root, 0);
        levels[0].tail = levels[0].enqueue(
            0,
            0,
            tables.sieves.iter().fold(allowed, |all, it| all & it.spared(&full, 0)),
        );
        let mut tries = [Try { full, parent: 0, number: 0 }; BATCH];
        let (mut depth, mut tried, mut covers, mut path) = (0, 0, Vec::new(), Vec::new());
        loop {
            while levels[depth].head == levels[depth].tail {
                if depth == 0 {
                    budget.charge((tried / TRIES_PER_STEP) as u64);
                    return Ok(());
                }
                depth -= 1;
            }
            if levels.len() == depth + 1 {
                levels.push(level());
            }
            let (above, below) = levels.split_at_mut(depth + 1);
            let (head, parents) = (above[depth].head, &mut above[depth]);
            with_bit_instructions(
                #[inline(always)]
                || {
                    let count = match stock.singles {
                        0 => tables.lay(
                            parents,
                            &mut tries,
                            #[inline(always)]
                            |_, full| pockets.shut_in(&full) == 0,
                        ),
                        _ => tables.lay(
                            parents,
                            &mut tries,
                            #[inline(always)]
                            |partial, full| {
                                pockets.can_fill(
                                    full,
                                    partial.singles.into(),
                                    &stations[usize::from(partial.position)].horizon,
                                )
                            },
                        ),
                    };
                    tables.sift(
                        (parents, &tries[..count]),
                        (stations, walls),
                        &mut below[0],
                        &mut covers,
                    );
                },
            );
            tried += parents.head - head;
            for Try { parent, number, .. } in covers.drain(..) {
                *count += 1;
                if let Some(found) = &mut found {
                    path.clone_from(&walk.laid);
                    trace(above, parent, number, &mut path);
                    found(&path)?;
                }
            }
            if tried > 1 << 13 {
                budget.spend((std::mem::take(&mut tried) / TRIES_PER_STEP) as u64)?;
            }
            depth += 1;
        }
    }
}

/// Appends the placements that led to a move of a partial of the last level.
fn trace<const N: usize, const G: usize>(
    levels: &[Batch<N, G>],
    mut place: u8,
    mut number: u8,
    path: &mut Vec<Placement>,
) {
    let start = path.len();
    for level in levels.iter().rev() {
        let partial = &level.partials[usize::from(place)];
        path.push((partial.position.into(), number.into()));
        (place, number) = (partial.parent, partial.last_move);
    }
    path[start..].reverse();
}
