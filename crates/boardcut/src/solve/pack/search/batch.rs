//! The search for pieces that are all different, with at most 64 moves among them.
//!
//! A plain backtrack spends its time on branches that no processor can predict: does this move
//! fit, was that the last? Here a batch of states is turned into a batch of their children by
//! loops without such branches. Every child is written down, and a dead one is then overwritten.

use super::tables::{Front, Sieve};
use super::window::Window;
use super::{Branch, Search, Sink};
use crate::error::Result;
use crate::solve::pack::model::{Model, Placement};
use crate::solve::pack::stock::Stock;

/// So that a byte is an index that needs no check.
const BATCH: usize = 256;

#[derive(Clone)]
struct Node<W> {
    full: W,
    /// The moves of the pieces that are still in the box, and those that are yet to be tried here.
    stock: u64,
    untried: u64,
    position: u16,
    slack: u16,
    parent: u8,
    last_move: u8,
}

/// The states with the same number of pieces laid.
struct Level<W> {
    nodes: Vec<Node<W>>,
    /// A ring, from `head` to `tail`, of those that have moves left to try.
    queue: [u8; BATCH],
    head: usize,
    tail: usize,
}

/// A parent with one more piece laid, and no pocket.
#[derive(Clone)]
struct Try<W> {
    full: W,
    parent: u8,
    number: u8,
}

/// Slides a try on from a position the slow way, past any gap. `None` if the board is full.
type Leap<'a, W> = &'a mut dyn FnMut(&Try<W>, u16) -> Option<Front<W>>;

/// The tables, laid out for this search.
pub struct Plan<W> {
    shapes: [W; 64],
    /// For each move: the moves that it leaves in the box, and the slack that it takes.
    costs: [(u64, u16); 64],
}

impl<W: Window> Plan<W> {
    /// `None` if this search does not suit the puzzle.
    pub fn new(model: &Model, stock: &Stock, shapes: &[W]) -> Option<Self> {
        let first = shapes.first().filter(|_| model.is_open.len() < 1 << 15)?;
        let mut costs = [(0, 0); 64];
        for (number, kind) in model.kinds.iter().enumerate() {
            let copies = Some(stock.copies(number)).filter(|copies| copies.most <= 1)?;
            let own = costs.get_mut(kind.moves.clone())?;
            let others = !kind.moves.clone().map(|bit| 1 << bit).sum::<u64>();
            own.fill((others, if copies.least == 0 { kind.size as u16 } else { 0 }));
        }
        Some(Plan {
            shapes: std::array::from_fn(|number| shapes.get(number).unwrap_or(first).clone()),
            costs,
        })
    }
}

impl<W: Window> Search<'_, W> {
    pub(super) fn batches(&self, branch: Branch<W>, plan: &Plan<W>, sink: Sink) -> Result<()> {
        let Branch { opening, front, stock, path } = branch;
        let Some(front) = front else { return sink(opening, &path) };
        let (tables, walls) = (&self.tables, self.walls(opening));
        let spot = |(at, &allowed): (usize, &u64)| (tables.walls_at(&walls, at), allowed);
        let spots: Vec<(W, u64)> = tables.allowed.iter().enumerate().map(spot).collect();
        let root = Node {
            untried: tables.fitting(&front, 0) & stock.moves[0],
            position: front.position as u16,
            full: front.full,
            stock: stock.moves[0],
            slack: stock.slack as u16,
            parent: 0,
            last_move: 0,
        };
        let level =
            |tail| Level { nodes: vec![root.clone(); BATCH], queue: [0; BATCH], head: 0, tail };
        let mut levels = Vec::with_capacity(self.model.kinds.len() + 1);
        levels.push(level(usize::from(root.untried != 0)));
        let mut tries =
            std::array::from_fn(|_| Try { full: root.full.clone(), parent: 0, number: 0 });
        let (mut depth, mut full_boards) = (0, Vec::new());
        for round in 1u64.. {
            while levels[depth].head == levels[depth].tail {
                let Some(above) = depth.checked_sub(1) else { return Ok(()) };
                depth = above;
            }
            if round.is_multiple_of(64) {
                self.control.check()?;
            }
            if levels.len() == depth + 1 {
                levels.push(level(0));
            }
            let (above, below) = levels.split_at_mut(depth + 1);
            let count = match tables.pocket {
                0 => lay(&mut above[depth], plan, &mut tries, |_| false),
                1 => lay(&mut above[depth], plan, &mut tries, |full| {
                    full.has_pocket(tables.stride, false)
                }),
                _ => lay(&mut above[depth], plan, &mut tries, |full| {
                    full.has_pocket(tables.stride, true)
                }),
            };
            // Rare: a gap of 63 cells, or the end of the board.
            let mut leap = |laid: &Try<W>, position: u16| {
                let front = tables.advance(laid.full.clone(), position.into(), &walls);
                full_boards.extend(front.is_none().then_some((laid.parent, laid.number)));
                front
            };
            let (parents, tries, children) = (&above[depth], &tries[..count], &mut below[0]);
            match <&[Sieve; 4]>::try_from(&tables.sieves[0][..]) {
                Ok(four) => sift(parents, tries, children, plan, &spots, four, &mut leap),
                Err(_) => {
                    sift(parents, tries, children, plan, &spots, &tables.sieves[0], &mut leap)
                }
            }
            for (mut place, mut number) in full_boards.drain(..) {
                let mut packing: Vec<Placement> = path.clone();
                for level in above.iter().rev() {
                    let node = &level.nodes[usize::from(place)];
                    packing.push((node.position.into(), number.into()));
                    (place, number) = (node.parent, node.last_move);
                }
                sink(opening, &packing)?;
            }
            depth += 1;
        }
        Ok(())
    }
}

/// Tries one move of each parent in turn, until there is a batch of tries. Gives their number.
#[inline(never)]
fn lay<W: Window>(
    parents: &mut Level<W>,
    plan: &Plan<W>,
    tries: &mut [Try<W>; BATCH],
    has_pocket: impl Fn(&W) -> bool,
) -> usize {
    let (mut head, mut tail, mut count) = (parents.head, parents.tail, 0);
    let nodes = &mut parents.nodes[..BATCH];
    while head < tail && count < BATCH {
        let parent = parents.queue[head % BATCH];
        let node = &mut nodes[usize::from(parent)];
        let number = node.untried.trailing_zeros() as u8 % 64;
        node.untried &= node.untried - 1;
        parents.queue[tail % BATCH] = parent;
        (head, tail) = (head + 1, tail + usize::from(node.untried != 0));
        let full = node.full.with(&plan.shapes[usize::from(number)]);
        let is_live = !has_pocket(&full);
        tries[count] = Try { full, parent, number };
        count += usize::from(is_live);
    }
    (parents.head, parents.tail) = (head, tail);
    count
}

/// Slides each try on to its first open cell, and keeps those where some move fits. `spots` has the
/// walls and the allowed moves at each position.
#[inline(never)]
fn sift<W: Window>(
    parents: &Level<W>,
    tries: &[Try<W>],
    children: &mut Level<W>,
    plan: &Plan<W>,
    spots: &[(W, u64)],
    sieves: &impl AsRef<[Sieve]>,
    leap: Leap<W>,
) {
    let (parents, nodes, mut count) = (&parents.nodes[..BATCH], &mut children.nodes[..BATCH], 0);
    for laid in tries {
        let node = &parents[usize::from(laid.parent)];
        let (others, cost) = plan.costs[usize::from(laid.number) % 64];
        let Some(slack) = node.slack.checked_sub(cost) else { continue };
        let by = (!laid.full.bits(0) | 1 << 63).trailing_zeros();
        let near = u32::from(node.position) + by;
        let slid = spots
            .get(near as usize)
            .map(|(walls, allowed)| (laid.full.shifted(by).with(walls), *allowed));
        let (full, position, allowed) = match slid.filter(|(full, _)| full.bits(0) & 1 == 0) {
            Some((full, allowed)) => (full, near, allowed),
            None => match leap(laid, node.position) {
                Some(Front { full, position }) => (full, position, spots[position as usize].1),
                None => continue,
            },
        };
        let stock = node.stock & others;
        let untried = sieves
            .as_ref()
            .iter()
            .fold(allowed & stock, |moves, sieve| moves & sieve.spared(&full));
        let (position, parent, last_move) = (position as u16, laid.parent, laid.number);
        nodes[count % BATCH] = Node { full, stock, untried, position, slack, parent, last_move };
        count += usize::from(untried != 0);
    }
    (children.queue, children.head, children.tail) =
        (std::array::from_fn(|place| place as u8), 0, count);
}
