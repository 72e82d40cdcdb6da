//! The search for pieces that are all different, with at most 64 moves among them.
//!
//! A plain backtrack spends its time on branches that no processor can predict: does this move
//! fit, was that the last? Here a batch of states is turned into a batch of their children by a
//! loop without such branches. Every child is written down, and a dead one is then overwritten.

use super::tables::Front;
use super::window::Window;
use super::{Branch, Search, Sink};
use crate::error::Result;
use crate::pack::model::{Model, Placement};
use crate::pack::stock::Stock;

const BATCH: usize = 256;

#[derive(Clone)]
struct Node<W> {
    front: Front<W>,
    /// The moves of the pieces that are still in the box, and those that are yet to be tried here.
    stock: u64,
    untried: u64,
    slack: i32,
    parent: u8,
    last_move: u8,
}

/// The states with the same number of pieces laid.
struct Level<W> {
    nodes: Box<[Node<W>; BATCH]>,
    next: usize,
    len: usize,
}

/// For each move: the moves that it leaves in the box, and the slack that it takes.
pub struct Costs([(u64, i32); 64]);

impl Costs {
    /// `None` if this search does not suit the puzzle.
    pub fn new(model: &Model, stock: &Stock) -> Option<Self> {
        let mut costs = [(0, 0); 64];
        for (number, kind) in model.kinds.iter().enumerate() {
            let copies = Some(stock.copies(number)).filter(|copies| copies.most <= 1)?;
            let own = costs.get_mut(kind.moves.clone())?;
            let others = !kind.moves.clone().map(|bit| 1 << bit).sum::<u64>();
            own.fill((others, if copies.least == 0 { kind.size as i32 } else { 0 }));
        }
        Some(Costs(costs))
    }
}

impl<W: Window> Search<'_, W> {
    pub(super) fn batches(&self, branch: Branch<W>, costs: &Costs, sink: Sink) -> Result<()> {
        let Branch { opening, front, stock, path } = branch;
        let Some(front) = front else { return sink(opening, &path) };
        let walls = self.walls(opening);
        let root = Node {
            untried: self.tables.fitting(&front, 0) & stock.moves[0],
            front,
            stock: stock.moves[0],
            slack: stock.slack as i32,
            parent: 0,
            last_move: 0,
        };
        let level =
            |len| Level { nodes: Box::new(std::array::from_fn(|_| root.clone())), next: 0, len };
        let mut levels = vec![level(usize::from(root.untried != 0))];
        let (mut depth, mut full_boards) = (0, Vec::new());
        for round in 1u64.. {
            while levels[depth].next == levels[depth].len {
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
            self.expand(&mut above[depth], &mut below[0], costs, &walls, &mut full_boards);
            for (mut place, mut number) in full_boards.drain(..) {
                let mut packing: Vec<Placement> = path.clone();
                for level in above.iter().rev() {
                    let node = &level.nodes[usize::from(place)];
                    packing.push((node.front.position, number.into()));
                    (place, number) = (node.parent, node.last_move);
                }
                sink(opening, &packing)?;
            }
            depth += 1;
        }
        Ok(())
    }

    /// Fills `children` with the live children of the next parents, and notes the moves that
    /// fill the board.
    fn expand(
        &self,
        parents: &mut Level<W>,
        children: &mut Level<W>,
        costs: &Costs,
        walls: &[u64],
        full_boards: &mut Vec<(u8, u8)>,
    ) {
        // Listing the moves first keeps the steps below independent of each other.
        let (mut tries, mut count, mut next) = ([(0u8, 0u8); BATCH], 0, parents.next);
        while count < BATCH && next < parents.len {
            let untried = &mut parents.nodes[next % BATCH].untried;
            tries[count] = (next as u8, untried.trailing_zeros() as u8);
            *untried &= *untried - 1;
            next += usize::from(*untried == 0);
            count += 1;
        }
        parents.next = next;

        let (tables, mut len) = (&self.tables, 0);
        for &(parent, last_move) in &tries[..count] {
            let (node, number) = (&parents.nodes[usize::from(parent)], usize::from(last_move) % 64);
            let (stock, slack) = (node.stock & costs.0[number].0, node.slack - costs.0[number].1);
            let Some(front) = tables.after(&node.front, number, walls) else {
                full_boards.extend((slack >= 0).then_some((parent, last_move)));
                continue;
            };
            let untried = tables.fitting(&front, 0) & stock;
            let is_live = (untried != 0) & (slack >= 0) & !tables.has_pocket(&front);
            children.nodes[len % BATCH] = Node { front, stock, untried, slack, parent, last_move };
            len += usize::from(is_live);
        }
        (children.next, children.len) = (0, len);
    }
}
