//! Seeks a packing that the depth-first search would be slow to reach, by sweeping a beam.
//!
//! A depth-first search spends the easy pieces, or its empty cells, at the start, and never gets
//! back to mend that. The scout keeps only the best few states with each number of cells covered:
//! those with the least waste, the smoothest edge and the most awkward pieces laid. Each round is
//! wider, and has learnt from the last which pieces are awkward.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::tables::{self, Front, Tables};
use super::window::{Long, Window};
use crate::error::Result;
use crate::search::Control;
use crate::solve::pack::model::{Model, Placement};
use crate::solve::pack::stock::Stock;

/// So that sorting a layer does not delay a stop.
const MOST_WIDTH: usize = 1 << 20;
/// What a state's rank gains for an empty cell, for a side of its edge, and for each factor of e by
/// which a piece that it has laid is the rarer fit.
const WASTE: i64 = 1024;
const SIDE: i64 = 16;
const RARITY: f64 = 64.0;
/// A fit counts e to this power less for each side that it adds to the edge.
const EASE: f64 = 0.8;

/// Takes a packing, and gives the most empty cells that another may have, if another is wanted.
pub type Finder<'f> = &'f mut dyn FnMut(&[Placement]) -> Option<usize>;

pub trait Scout: Send {
    /// Seeks packings with at most `waste` empty cells. Gives a number of empty cells below which
    /// it has missed none that matter: it finds one packing for each state that it keeps.
    fn round(&mut self, waste: usize, found: Finder) -> Result<usize>;
    /// Whether another round is of use, and there is room for it.
    fn widen(&mut self) -> bool;
    /// The moves that it has tried.
    fn steps(&self) -> u64;
}

#[derive(Clone)]
struct Node<W> {
    front: Front<W>,
    /// A counter for each kind.
    used: u128,
    /// As [`Stock::slack`].
    slack: u32,
    /// The cells left empty, and those with the cells that no piece can cover any more.
    waste: u32,
    doomed: u32,
    /// Its place in the trail, and the piece laid since.
    parent: u32,
    laid: Placement,
    score: i64,
    /// The least are kept. Like states have the same.
    rank: (i64, u32),
}

struct Layer<W> {
    nodes: Vec<Node<W>>,
    /// The last rank and the most waste that were kept, once some were dropped.
    cut: (i64, u32),
    most_doomed: u32,
}

/// Where a kind's counter lies in `used`.
struct Counter {
    shift: u32,
    mask: u128,
}

struct Beam<'a, W> {
    model: &'a Model<'a>,
    control: &'a Control<'a>,
    stock: Stock,
    tables: Tables<W>,
    walls: Vec<u64>,
    /// Kinds past the end are not used.
    counters: Vec<Option<Counter>>,
    /// For each move: its sides, less twice those that face backwards; and the cells that it touches
    /// once, twice and so on.
    halos: Vec<(i64, Vec<W>)>,
    /// For each kind, how often it was on offer, and how well it fitted.
    offers: Vec<[f64; 2]>,
    width: usize,
    steps: u64,
    /// Of the last round.
    dropped: usize,
    bytes: usize,
    most_bytes: usize,
}

/// `None` if the compulsory pieces are too many, for the board or for its counters.
pub fn new<'a>(
    model: &'a Model,
    control: &'a Control,
    bytes: usize,
) -> Option<Box<dyn Scout + 'a>> {
    Some(match tables::span(model) + model.stride + 1 {
        span @ ..=64 => Box::new(Beam::<u64>::new(model, control, span, bytes)?),
        span @ 65..=128 => Box::new(Beam::<u128>::new(model, control, span, bytes)?),
        span => Box::new(Beam::<Long>::new(model, control, span, bytes)?),
    })
}

fn counters(model: &Model, stock: &Stock) -> Option<Vec<Option<Counter>>> {
    let mut kinds = Vec::from_iter(0..model.kinds.len());
    kinds.sort_by_key(|&kind| stock.copies(kind).least == 0);
    let (mut counters, mut shift) = (Vec::from_iter(kinds.iter().map(|_| None)), 0);
    for kind in kinds {
        let bits = usize::BITS - stock.telling(kind).leading_zeros();
        if shift + bits <= u128::BITS {
            counters[kind] = Some(Counter { shift: shift % u128::BITS, mask: (1 << bits) - 1 });
            shift += bits;
        } else if stock.copies(kind).least > 0 {
            return None;
        }
    }
    Some(counters)
}

fn halo<W: Window>(offsets: &[u32], steps: &[u32], span: usize) -> (i64, Vec<W>) {
    let (mut sides, mut touched) = (0, Vec::new());
    for (&at, &step) in offsets.iter().flat_map(|at| steps.iter().map(move |step| (at, step))) {
        for beside in [Some(at + step), at.checked_sub(step)] {
            match beside {
                None => sides -= 1,
                Some(beside) if offsets.binary_search(&beside).is_ok() => {}
                Some(beside) => touched.push(beside),
            }
        }
    }
    touched.sort_unstable();
    let ring = |times: usize| {
        let cells = touched.chunk_by(|a, b| a == b).filter(|run| run.len() > times);
        Some(Vec::from_iter(cells.map(|run| run[0]))).filter(|cells| !cells.is_empty())
    };
    (sides + touched.len() as i64, (0..).map_while(ring).map(|it| W::new(&it, span)).collect())
}

impl<W: Window> Layer<W> {
    fn new() -> Self {
        Layer { nodes: Vec::new(), cut: (i64::MAX, 0), most_doomed: u32::MAX }
    }

    fn trim(&mut self, width: usize, dropped: &mut usize) {
        self.nodes.sort_unstable_by_key(|node| node.rank);
        self.nodes.dedup_by(|a, b| (&a.front, a.used) == (&b.front, b.used));
        if self.nodes.len() > width {
            *dropped =
                self.nodes.drain(width..).fold(*dropped, |it, node| it.min(node.doomed as usize));
            self.cut = self.nodes[width - 1].rank;
            self.most_doomed = self.nodes.iter().map(|node| node.doomed).max().unwrap_or(0);
        }
    }
}

impl<'a, W: Window> Beam<'a, W> {
    fn new(model: &'a Model, control: &'a Control, span: usize, most_bytes: usize) -> Option<Self> {
        let (stock, steps) = (Stock::new(model, &model.copies)?, model.steps());
        let (counters, tables) = (counters(model, &stock)?, Tables::new(model, span));
        let halo = |offsets| control.check().ok().map(|()| halo(offsets, &steps, span));
        Some(Beam {
            halos: model.moves.iter().map(|laid| halo(&laid.offsets)).collect::<Option<_>>()?,
            offers: vec![[1.0; 2]; model.kinds.len()],
            walls: tables.walls(model, None),
            model,
            control,
            stock,
            tables,
            counters,
            width: 1,
            steps: 0,
            dropped: 0,
            bytes: 0,
            most_bytes,
        })
    }

    /// The counters and the slack once a copy is taken, and whether it was compulsory.
    #[inline]
    fn take(&self, node: &Node<W>, kind: usize) -> Option<(u128, u32, bool)> {
        let (Counter { shift, mask }, copies) =
            (self.counters[kind].as_ref()?, self.stock.copies(kind));
        let used = (node.used >> shift & mask) as usize;
        let cost = if used < copies.least { 0 } else { self.model.kinds[kind].size as u32 };
        let slack = node.slack.checked_sub(cost).filter(|_| used < copies.most)?;
        Some((node.used + (u128::from(used < self.stock.telling(kind)) << shift), slack, cost == 0))
    }

    /// How much longer a move makes the edge of the open cells.
    #[inline]
    fn roughening(&self, full: &W, number: usize) -> i64 {
        let (sides, rings) = &self.halos[number];
        sides - 2 * rings.iter().map(|ring| i64::from(full.shared(ring))).sum::<i64>()
    }

    /// The pieces along a trail, and a gap's move for each cell that they leave.
    fn packing(
        &self,
        trail: &[(u32, Placement)],
        mut place: u32,
        last: Placement,
    ) -> Vec<Placement> {
        let (model, mut packing) = (self.model, vec![last]);
        while place != 0 {
            packing.push(trail[place as usize].1);
            place = trail[place as usize].0;
        }
        let is_gap = |kind: usize| model.kinds[kind].is_gap();
        packing.retain(|&it| !is_gap(model.kind_of(it)));
        let mut is_open = model.is_open.clone();
        packing.iter().flat_map(|&it| model.cells(it)).for_each(|at| is_open[at] = false);
        let gaps = (0..model.kinds.len()).filter(|&kind| is_gap(kind));
        packing
            .extend(gaps.flat_map(|it| model.placements(it)).filter(|it| is_open[it.0 as usize]));
        packing.sort_unstable();
        packing
    }
}

impl<W: Window> Scout for Beam<'_, W> {
    fn round(&mut self, waste: usize, found: Finder) -> Result<usize> {
        let (model, width) = (self.model, self.width);
        let Some(front) = self.tables.start(&self.walls) else {
            found(&[]);
            self.dropped = usize::MAX;
            return Ok(usize::MAX);
        };
        let mut most_waste = waste.min(self.stock.most_waste(model));
        let rarity = |[offered, fitted]: &[f64; 2]| (RARITY * (offered / fitted).ln()) as i64;
        let rarities = Vec::from_iter(self.offers.iter().map(rarity));
        let ease: [f64; 32] = std::array::from_fn(|sides| (-EASE * (sides as f64 - 16.0)).exp());
        self.offers.fill([1.0; 2]);
        let largest = model.kinds.iter().map(|kind| kind.size).max().unwrap_or(0);
        let mut layers = Vec::from_iter((0..=largest).map(|_| Layer::new()));
        let slack = self.stock.slack as u32;
        let (parent, laid, rank) = (0, (0, 0), (0, 0));
        layers[0].nodes.push(Node {
            front,
            used: 0,
            slack,
            waste: 0,
            doomed: 0,
            parent,
            laid,
            score: 0,
            rank,
        });
        let node_bytes = size_of::<Node<W>>() + self.tables.span / 8;
        let (mut trail, mut moves) = (Vec::new(), vec![0; self.tables.groups]);
        let (mut dropped, mut next_check) = (usize::MAX, 0);
        (self.dropped, self.bytes) = (0, 0);

        for _ in 0..=model.area {
            let mut layer = std::mem::replace(&mut layers[0], Layer::new());
            layer.trim(width, &mut dropped);
            for mut node in layer.nodes {
                let parent = trail.len() as u32;
                trail.push((node.parent, node.laid));
                // Each time round, one more cell has been left empty.
                while node.doomed as usize <= most_waste {
                    if self.steps >= next_check {
                        next_check = self.steps + (1 << 12);
                        self.control.check()?;
                        let nodes: usize = layers.iter().map(|it| it.nodes.capacity()).sum();
                        let bytes = (nodes + 2 * width) * node_bytes + trail.capacity() * 12;
                        self.bytes = self.bytes.max(bytes);
                        if bytes > self.most_bytes {
                            return Ok(0);
                        }
                    }
                    self.steps += 1;
                    moves.fill(0);
                    let mut worst_kept = None;
                    for (number, kind) in model.kinds.iter().enumerate() {
                        if self.take(&node, number).is_some() {
                            let (group, own) = self.stock.moves_of(number);
                            moves[group] |= own;
                            self.offers[number][0] += 1.0;
                            worst_kept = worst_kept
                                .max((!kind.is_gap()).then(|| layers[kind.size].most_doomed));
                        }
                    }
                    if worst_kept.is_some_and(|worst| node.doomed > worst.saturating_add(1)) {
                        dropped = dropped.min(node.doomed as usize);
                        break;
                    }
                    let mut passed = None;
                    for (group, &offered) in moves.iter().enumerate() {
                        let mut untried = offered & self.tables.fitting(&node.front, group);
                        while untried != 0 {
                            let number = 64 * group + untried.trailing_zeros() as usize;
                            untried &= untried - 1;
                            self.steps += 1;
                            let (kind, laid) =
                                (model.moves[number].kind, (node.front.position, number as u32));
                            let Some((used, slack, is_due)) = self.take(&node, kind) else {
                                continue;
                            };
                            let is_gap = model.kinds[kind].is_gap();
                            let waste = node.waste + u32::from(is_gap);
                            let Some(front) = self.tables.after(&node.front, number, &self.walls)
                            else {
                                if waste as usize <= most_waste {
                                    let Some(most) = found(&self.packing(&trail, parent, laid))
                                    else {
                                        return Ok(0);
                                    };
                                    most_waste = most_waste.min(most);
                                }
                                continue;
                            };
                            let shapes = self.tables.few_shapes.as_ref();
                            let doomed =
                                waste + shapes.map_or(0, |shapes| front.full.stranded(shapes));
                            if doomed as usize > most_waste || self.tables.has_pocket(&front) {
                                continue;
                            }
                            let sides = self.roughening(&node.front.full, number);
                            self.offers[kind][1] += ease[(sides + 16).clamp(0, 31) as usize];
                            let score = node.score + SIDE * sides
                                - if is_due && !is_gap { rarities[kind] } else { 0 };
                            let tie = FxBuildHasher.hash_one((&front, used, width)) as u32;
                            let rank = (score + WASTE * i64::from(doomed), tie);
                            let child = Node {
                                front,
                                used,
                                slack,
                                waste,
                                doomed,
                                parent,
                                laid,
                                score,
                                rank,
                            };
                            let layer = &mut layers[model.kinds[kind].size];
                            if is_gap {
                                passed = Some(child);
                            } else if rank > layer.cut {
                                dropped = dropped.min(doomed as usize);
                            } else {
                                layer.nodes.push(child);
                                if layer.nodes.len() >= 2 * width {
                                    layer.trim(width, &mut dropped);
                                }
                            }
                        }
                    }
                    let Some(next) = passed else { break };
                    node = next;
                }
            }
            layers.rotate_left(1);
        }
        self.dropped = if self.counters.iter().all(Option::is_some) { dropped } else { 0 };
        Ok(self.dropped)
    }

    fn widen(&mut self) -> bool {
        self.width *= 2;
        self.dropped != usize::MAX && self.width <= MOST_WIDTH && self.bytes <= self.most_bytes / 2
    }

    fn steps(&self) -> u64 {
        self.steps
    }
}
