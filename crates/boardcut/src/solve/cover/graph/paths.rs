//! Counts the paths through the graph that the stock can pay for.
//!
//! Rows grow with each piece laid. If the number of each counted kind is fixed, what one half of a
//! path uses says what the other must. So rows are swept from both ends, and joined where they meet.

use boardcut_kernel::with_bit_instructions;
use num_bigint::BigUint;

use super::links::{BLOCKS, Block, Graph, Link, WORTH_THREADS};
use super::menu::Purchase;
use super::rows::{Adder, BlockRows, Charge, EMPTY_PATH, entries};
use crate::search::{Budget, Flow, Halt, Meter};
use crate::solve::base::Bits;
use crate::solve::cover::Stock;

const WORDS_PER_STEP: usize = 10;

/// One thread's tables, and its part of the result.
struct Clerk {
    adder: Adder,
    rows: BlockRows,
    total: BigUint,
}

/// The rows that have been swept from one end. Its blocks are numbered from that end.
struct HalfSweep<'a> {
    graph: &'a Graph,
    /// Which fronts lie on some whole path.
    live: Option<&'a [Bits]>,
    charges: &'a [Charge],
    /// The rows of the blocks so far. Those that no link can still reach are dropped.
    rows: Vec<Option<Box<BlockRows>>>,
    reach: usize,
    bytes: usize,
}

pub fn count(
    graph: Graph,
    purchases: &[Purchase],
    stock: &Stock,
    most_bytes: usize,
    budget: &Budget,
) -> Flow<BigUint> {
    let charges = Vec::from_iter(purchases.iter().map(|&it| Charge::new(it, stock)));
    let live = live_fronts(&graph, budget)?;
    let can_meet =
        stock.rations.iter().all(|it| it.telling == 0 || it.copies.least == it.copies.most);
    let is_long = stock.code_bits > 0 && graph.len() > BLOCKS;
    let has_room = 2 * graph.iter().flatten().map(|it| it.bytes()).sum::<usize>() < most_bytes;
    let reverse = if can_meet && is_long && has_room {
        reversed(&graph, &live, budget)?
    } else {
        Graph::new()
    };
    let clerk = |_| Clerk {
        adder: Adder::new(stock.code_bits),
        rows: BlockRows::default(),
        total: BigUint::ZERO,
    };
    let clerks = &mut Vec::from_iter((0..budget.control.threads.min(BLOCKS)).map(clerk));
    let fixed_bytes = graph.iter().chain(&reverse).flatten().map(|it| it.bytes()).sum::<usize>();

    let (mut forward, mut backward) =
        (HalfSweep::new(&graph, Some(&live), &charges), HalfSweep::new(&reverse, None, &charges));
    let meter = Meter::new(&budget.control, 2.0 * graph.len() as f64);
    meter.advance(graph.len() as f64)?;
    while forward.rows.len() + backward.rows.len() < graph.len() {
        let goes_back = !reverse.is_empty() && backward.bytes < forward.bytes;
        let is_last = forward.rows.len() + BLOCKS == graph.len() && !reverse.is_empty();
        if goes_back || is_last { &mut backward } else { &mut forward }.advance(clerks, budget)?;
        let adders: usize = clerks.iter().map(|clerk| clerk.adder.bytes()).sum();
        if fixed_bytes + adders + forward.bytes + backward.bytes > most_bytes {
            return Err(Halt::Spent);
        }
        meter.advance(BLOCKS as f64)?;
    }
    let least =
        |kind: usize| (stock.copies(kind).least as u32) << stock.rations[kind].shift.unwrap_or(0);
    if !reverse.is_empty() {
        return forward.join(&backward, (0..stock.rations.len()).map(least).sum(), clerks, budget);
    }
    let has_least = |code: u32| {
        stock.rations.iter().all(|it| {
            (code >> it.shift.unwrap_or(0)) as usize % (1 << it.bits()) >= it.copies.least
        })
    };
    let last =
        forward.rows[graph.len() - BLOCKS..].iter().flatten().flat_map(|rows| entries(rows.row(0)));
    Ok(last
        .filter(|&(code, _)| has_least(code))
        .map(|(_, digits)| BigUint::from_slice(digits))
        .sum())
}

/// For each block, the fronts from which the full board can be reached.
fn live_fronts(graph: &Graph, budget: &Budget) -> Flow<Vec<Bits>> {
    let none = |block: &Option<Box<Block>>| {
        block.as_ref().map_or(Bits(Vec::new()), |it| Bits::empty(it.fronts()))
    };
    let mut live = Vec::from_iter(graph.iter().map(none));
    for (number, block) in graph.iter().enumerate().rev() {
        let Some(block) = block else { continue };
        let (before, [own, ..]) = live.split_at_mut(number) else { continue };
        if number + BLOCKS >= graph.len() {
            own.insert(0);
        }
        for link in own.iter().flat_map(|front| block.links_of(front)).filter(|_| number > 0) {
            before[number - usize::from(link.distance)].insert(link.front as usize);
        }
        budget.spend(block.links.len() as u64 / 8)?;
    }
    Ok(live)
}

/// The graph of the live links, from its other end.
fn reversed(graph: &Graph, live: &[Bits], budget: &Budget) -> Flow<Graph> {
    let each_link = |visit: &mut dyn FnMut(usize, usize, &[Link])| {
        graph.iter().enumerate().skip(1).try_for_each(|(number, block)| {
            let Some(block) = block else { return Ok(()) };
            live[number].iter().for_each(|front| visit(number, front, block.links_of(front)));
            budget.spend(block.links.len() as u64 / 4)
        })
    };
    let mut counts =
        Vec::from_iter(graph.iter().map(|it| vec![0; it.as_ref().map_or(0, |it| it.fronts())]));
    each_link(&mut |number, _, links| {
        links
            .iter()
            .for_each(|it| counts[number - usize::from(it.distance)][it.front as usize] += 1);
    })?;
    let block = |counts: Vec<u32>| (!counts.is_empty()).then(|| Box::new(Block::with_room(counts)));
    let mut reverse = Graph::from_iter(counts.into_iter().map(block));
    each_link(&mut |number, front, links| {
        for link in links {
            if let Some(block) = &mut reverse[number - usize::from(link.distance)] {
                block.push(link.front as usize, Link { front: front as u32, ..*link });
            }
        }
    })?;
    reverse.reverse();
    Ok(reverse)
}

impl<'a> HalfSweep<'a> {
    fn new(graph: &'a Graph, live: Option<&'a [Bits]>, charges: &'a [Charge]) -> Self {
        let distances = graph.iter().flatten().flat_map(|it| &it.links).map(|it| it.distance);
        let reach = usize::from(distances.max().unwrap_or(0)) + BLOCKS;
        HalfSweep { graph, live, charges, rows: Vec::new(), reach, bytes: 0 }
    }

    /// Adds up the rows that lead to a front, of those that are known. Gives the words that it read.
    #[inline]
    fn gather(&self, (number, block): (usize, &Block), front: usize, adder: &mut Adder) -> usize {
        if number < BLOCKS {
            return adder.add([(&EMPTY_PATH[..], Charge::NOTHING)].into_iter());
        }
        let is_live = self.live.is_none_or(|live| live[number].contains(front));
        let source = |link: &Link| {
            let rows = self.rows.get(number - usize::from(link.distance))?.as_ref()?;
            Some((rows.row(link.front as usize), self.charges[usize::from(link.purchase)]))
        };
        let links = if is_live { block.links_of(front) } else { &[] };
        with_bit_instructions(
            #[inline(always)]
            || adder.add(links.iter().filter_map(source)),
        )
    }

    /// The blocks of some numbers that have any fronts.
    fn blocks(
        &self,
        numbers: std::ops::Range<usize>,
    ) -> impl Iterator<Item = (usize, &'a Block)> + use<'a> {
        let graph = self.graph;
        numbers.filter_map(move |number| Some((number, &**graph.get(number)?.as_ref()?)))
    }

    /// Finds the rows of the next layer.
    fn advance(&mut self, clerks: &mut [Clerk], budget: &Budget) -> Flow {
        let (first, mut layer) = (self.rows.len(), [const { None }; BLOCKS]);
        let threads =
            if self.bytes < 4 * WORDS_PER_STEP * WORTH_THREADS { 1 } else { clerks.len() };
        let tasks = (first..)
            .zip(&mut layer)
            .filter_map(|(number, rows)| Some((self.blocks(number..number + 1).next()?, rows)));
        budget.for_each(&mut clerks[..threads], tasks, |clerk, (block, rows)| {
            let mut words = 0;
            for front in 0..block.1.fronts() {
                words += self.gather(block, front, &mut clerk.adder) + WORDS_PER_STEP;
                clerk.rows.push(&mut clerk.adder);
                pay(&mut words, budget)?;
            }
            *rows = Some(Box::new(clerk.rows.take()));
            budget.spend((words / WORDS_PER_STEP) as u64)
        })?;
        self.bytes += layer.iter().flatten().map(|rows| rows.bytes()).sum::<usize>();
        self.rows.extend(layer);
        let spent = first.saturating_sub(self.reach)..self.rows.len().saturating_sub(self.reach);
        self.bytes -= self.rows[spent]
            .iter_mut()
            .filter_map(Option::take)
            .map(|it| it.bytes())
            .sum::<usize>();
        Ok(())
    }

    /// Each path has one link that leaves the layers of this sweep, for those of the other.
    fn join(
        &self,
        other: &HalfSweep,
        whole: u32,
        clerks: &mut [Clerk],
        budget: &Budget,
    ) -> Flow<BigUint> {
        let threads = if self.bytes < WORDS_PER_STEP * WORTH_THREADS { 1 } else { clerks.len() };
        let blocks = self.blocks(self.rows.len()..self.rows.len() + self.reach - BLOCKS);
        budget.for_each(&mut clerks[..threads], blocks, |clerk, block| {
            let Some(rows) = &other.rows[self.graph.len() - 1 - block.0] else { return Ok(()) };
            let mut words = 0;
            for front in (0..block.1.fronts()).filter(|&front| !rows.row(front).is_empty()) {
                words += self.gather(block, front, &mut clerk.adder) + rows.row(front).len();
                clerk.adder.join(rows.row(front), whole, &mut clerk.total);
                pay(&mut words, budget)?;
            }
            budget.spend((words / WORDS_PER_STEP) as u64)
        })?;
        Ok(clerks.iter().map(|clerk| &clerk.total).sum())
    }
}

/// Charges the words that were read to the budget, once they are many.
#[inline]
fn pay(words: &mut usize, budget: &Budget) -> Flow {
    if *words < 1 << 16 {
        Ok(())
    } else {
        budget.spend((std::mem::take(words) / WORDS_PER_STEP) as u64)
    }
}
