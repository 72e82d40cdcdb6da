//! Finds every front that can be reached, and the moves between them.
//!
//! The fronts at one position make a layer. A layer is cut into blocks by a hash, so that threads
//! can work on it at once, and each block's table fits in a cache.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use boardcut_kernel::with_bit_instructions;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::menu::{Menus, Used};
use crate::search::{Budget, Flow, Halt, Meter};
use crate::solve::base::{Bits, Set, ones};
use crate::solve::cover::front::{Front, Walls};
use crate::solve::cover::pockets::Pockets;

/// The blocks of a layer.
pub const BLOCKS: usize = 16;
/// Threads are not worth starting for fewer steps.
pub const WORTH_THREADS: usize = 20_000;
const STEPS_PER_LINK: usize = 3;

/// A move from or to a front in another block.
#[derive(Clone, Copy, Default)]
pub struct Link {
    /// How many blocks away the front is, and its number there.
    pub distance: u16,
    pub front: u32,
    pub purchase: u16,
}

/// Some fronts, and the links of each.
#[derive(Default)]
pub struct Block {
    /// Where each front's links start, and where the last end.
    pub starts: Vec<u32>,
    pub links: Vec<Link>,
}

/// The blocks of each layer, with the links that lead into them. The first layer has the empty
/// board, with no link, and the last has the full board.
pub type Graph = Vec<Option<Box<Block>>>;

/// A move that has been made, whose front is yet to be looked up.
type Arrival<const N: usize> = (Set<N>, Link, Used);

/// One thread's tables.
struct Linker<const N: usize> {
    /// For the blocks of the next few layers, in a ring.
    arrivals: Vec<Vec<Arrival<N>>>,
    numbers: FxHashMap<Set<N>, u32>,
    fronts: Vec<(Set<N>, Used)>,
    targets: Vec<u32>,
    children: Vec<(Set<N>, u16)>,
}

/// What all the blocks of a layer share.
struct LayerWork<'a, const N: usize> {
    /// `None` for the last.
    position: Option<usize>,
    /// The cells of each move there, and the guard of its toll.
    shapes: Vec<(Set<N>, Used)>,
    menus: &'a Menus,
    /// The layer of each position, and of the end.
    layers: &'a [u32],
    pockets: Option<&'a Pockets>,
}

impl Block {
    pub fn fronts(&self) -> usize {
        self.starts.len().saturating_sub(1)
    }

    #[inline]
    pub fn links_of(&self, front: usize) -> &[Link] {
        &self.links[self.starts[front] as usize..self.starts[front + 1] as usize]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.links[..])
    }

    /// With room for so many links of each front. Until each is given them all, by `push`, a
    /// front's start is the end of the room that it has left.
    pub fn with_room(mut counts: Vec<u32>) -> Self {
        counts.push(0);
        let total = counts.iter_mut().fold(0, |sum, count| {
            *count += sum;
            *count
        });
        Block { starts: counts, links: vec![Link::default(); total as usize] }
    }

    #[inline]
    pub fn push(&mut self, front: usize, link: Link) {
        self.starts[front] -= 1;
        self.links[self.starts[front] as usize] = link;
    }
}

pub fn find<const N: usize>(
    menus: &Menus,
    pockets: Option<&Pockets>,
    most_bytes: usize,
    budget: &Budget,
) -> Flow<Graph> {
    let positions = Vec::from_iter((0..menus.length).filter(|&at| !menus.walls.contains(at)));
    let mut layers = vec![positions.len() as u32; menus.length + 1];
    (0..).zip(&positions).for_each(|(layer, &at)| layers[at] = layer);
    // A move ends no more layers on than a front has bits.
    let ring = 128 * N * BLOCKS;
    let linker = |_| {
        let (numbers, fronts, targets, children) = Default::default();
        Linker::<N> { arrivals: vec![Vec::new(); ring], numbers, fronts, targets, children }
    };
    let mut linkers = Vec::from_iter((0..budget.control.threads.min(BLOCKS)).map(linker));
    let start = Walls { bits: &menus.walls, length: menus.length }.start(0);
    linkers[0].arrivals[0].push((start.map_or(Set::EMPTY, |it| it.full), Link::default(), 0));

    let (mut graph, bytes) = (Graph::new(), AtomicUsize::new(2 * size_of::<Arrival<N>>()));
    let meter = Meter::new(&budget.control, 2.0 * positions.len() as f64);
    for position in positions.iter().copied().map(Some).chain([None]) {
        let shapes = position
            .iter()
            .flat_map(|&at| &menus.moves[at])
            .map(|it| (it.0.head(), menus.tolls[usize::from(it.1)].guard));
        let layer =
            LayerWork { position, shapes: shapes.collect(), menus, layers: &layers, pockets };
        let first = graph.len();
        graph.resize_with(first + BLOCKS, || None);
        let (mut tasks, mut arrived) = (Vec::new(), 0);
        for (number, block) in (first..).zip(&mut graph[first..]) {
            let lists =
                linkers.iter_mut().map(|it| std::mem::take(&mut it.arrivals[number % ring]));
            let lists = Vec::from_iter(lists.filter(|list| !list.is_empty()));
            arrived += lists.iter().map(Vec::len).sum::<usize>();
            tasks.extend((!lists.is_empty()).then_some((number, lists, block)));
        }
        let threads = if STEPS_PER_LINK * arrived < WORTH_THREADS { 1 } else { linkers.len() };
        budget.for_each(
            &mut linkers[..threads],
            tasks.into_iter(),
            |linker, (number, lists, block)| {
                let (own, sent) = linker.block(&layer, number, &lists);
                // A list may be half empty.
                let [gone, come] =
                    [linker.targets.len(), sent].map(|it| 2 * it * size_of::<Arrival<N>>());
                let held = bytes.fetch_add(own.bytes() + come, Relaxed);
                bytes.fetch_sub(gone, Relaxed);
                *block = Some(Box::new(own));
                if held > most_bytes {
                    Err(Halt::Spent)
                } else {
                    budget.spend((STEPS_PER_LINK * sent) as u64)
                }
            },
        )?;
        meter.advance(1.0)?;
    }
    Ok(graph)
}

impl<const N: usize> Linker<N> {
    /// Numbers the fronts of a block, and sends on their moves. Gives the block, and how many those were.
    fn block(
        &mut self,
        layer: &LayerWork<N>,
        block: usize,
        lists: &[Vec<Arrival<N>>],
    ) -> (Block, usize) {
        self.numbers.clear();
        self.fronts.clear();
        self.targets.clear();
        let mut counts = Vec::new();
        for &(full, _, used) in lists.iter().flatten() {
            let number = *self.numbers.entry(full).or_insert_with(|| {
                self.fronts.push((full, used));
                counts.push(0);
                counts.len() as u32 - 1
            });
            counts[number as usize] += 1;
            self.fronts[number as usize].1 &= used;
            self.targets.push(number);
        }
        // The fronts that have no move are dropped at once, since they are many.
        let (mut kept, mut sent) = (Vec::new(), 0);
        with_bit_instructions(
            #[inline(always)]
            || {
                for (place, count) in counts.iter_mut().enumerate() {
                    let moves = self.send_moves(layer, (block, kept.len()), self.fronts[place]);
                    sent += moves;
                    if moves > 0 || layer.position.is_none() {
                        kept.push(std::mem::replace(count, kept.len() as u32));
                    } else {
                        *count = u32::MAX;
                    }
                }
            },
        );
        let (mut own, numbers) = (Block::with_room(kept), counts);
        for (&(_, link, _), &target) in lists.iter().flatten().zip(&self.targets) {
            if numbers[target as usize] != u32::MAX {
                own.push(numbers[target as usize] as usize, link);
            }
        }
        (own, sent)
    }

    #[inline(always)]
    fn send_moves(
        &mut self,
        layer: &LayerWork<N>,
        (block, front): (usize, usize),
        (full, used): (Set<N>, Used),
    ) -> usize {
        let Some(position) = layer.position else { return 0 };
        let singles = layer.menus.singles_left(used);
        if layer.pockets.is_some_and(|pockets| pockets.stranded(&full) > singles) {
            return 0;
        }
        let (menus, mut count) = (layer.menus, 0);
        self.children.resize(layer.shapes.len(), (full, 0));
        for (shapes, moves) in layer.shapes.chunks(64).zip(menus.moves[position].chunks(64)) {
            let fits = |(bit, &(shape, guard)): (usize, &(Set<N>, Used))| {
                u64::from((shape & full).is_empty() & (guard & used == 0)) << bit
            };
            for place in ones(shapes.iter().enumerate().map(fits).fold(0, |all, bit| all | bit)) {
                let child = full | shapes[place].0;
                self.children[count] = (child, moves[place].1);
                count += usize::from(layer.pockets.is_none_or(|it| it.shut_in(&child) <= singles));
            }
        }
        let (walls, ring) =
            (Walls { bits: &menus.walls, length: menus.length }, self.arrivals.len());
        for &(child, purchase) in &self.children[..count] {
            let next = walls.slide(child, position as u32);
            let Front { full, position } =
                next.unwrap_or(Front { full: Bits([0; N]), position: menus.length as u32 });
            let share = (FxBuildHasher.hash_one(full) >> 40) as usize % BLOCKS;
            let target = layer.layers[position as usize] as usize * BLOCKS + share;
            let link = Link { distance: (target - block) as u16, front: front as u32, purchase };
            self.arrivals[target & (ring - 1)].push((
                full,
                link,
                menus.tolls[usize::from(purchase)].after(used),
            ));
        }
        count
    }
}
