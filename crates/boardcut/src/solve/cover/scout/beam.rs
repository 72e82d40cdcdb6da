//! The rounds of the scout.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::edge::Halo;
use super::layer::{Candidate, Layer, Taken};
use super::{Appraiser, Scout};
use crate::search::{Budget, Flow};
use crate::solve::base::{Bits, Words, ones};
use crate::solve::cover::front::{Front, Walls};
use crate::solve::cover::{Cover, Move, Placement, Stock};

/// The budget's steps for each move that it tries.
const STEPS: u64 = 5;
/// So that sorting a layer does not delay a stop.
const MOST_WIDTH: usize = 1 << 20;
/// What a state's rank gains for an empty cell and for a side of its edge, and loses for each factor of e by
/// which a piece that it has laid is the rarer fit.
const WASTE: i64 = 1024;
const SIDE: i64 = 16;
const RARITY: f64 = 64.0;
/// A fit counts e to this power less for each side that it adds to the edge.
const EASE: f64 = 0.8;

pub struct Beam<'a, W> {
    cover: &'a Cover,
    stock: Stock,
    /// Whether some piece has one cell, so that a stranded cell need not stay empty.
    has_dots: bool,
    span: usize,
    shapes: Vec<Bits<W>>,
    halos: Vec<Halo<W>>,
    /// What a fit counts for, by the sides that it adds, from -16 on.
    ease: [f64; 32],
    /// For each kind, how often it was on offer, and how well it fitted.
    offers: Vec<[f64; 2]>,
    width: usize,
    /// Of the last round.
    is_exhausted: bool,
    bytes: usize,
    most_bytes: usize,
}

struct Round<'f, W> {
    /// By the cells covered beyond those of the states in hand.
    layers: VecDeque<Layer<W>>,
    /// The `parent` and `laid` of each state that was kept.
    trail: Vec<(u32, Placement)>,
    rarities: Vec<i64>,
    moves: Vec<u64>,
    /// `None` once no more packings are wanted, or there is no more memory.
    most_waste: Option<usize>,
    dropped: u32,
    /// The moves that have not been charged to the budget yet.
    tried: u64,
    budget: &'f Budget<'f>,
    found: Appraiser<'f>,
}

impl<'a, W: Words> Beam<'a, W> {
    pub fn new(cover: &'a Cover, stock: &Stock, span: usize, most_bytes: usize) -> Self {
        let shape = |laid: &Move| Bits::of(laid.offsets.iter().map(|&it| it as usize), span);
        Beam {
            cover,
            stock: stock.clone(),
            has_dots: cover.kinds.iter().any(|kind| kind.size == 1 && !kind.is_gap),
            span,
            shapes: cover.moves.iter().map(shape).collect(),
            halos: cover
                .moves
                .iter()
                .map(|laid| Halo::new(&laid.offsets, &cover.steps, span))
                .collect(),
            ease: std::array::from_fn(|sides| (-EASE * (sides as f64 - 16.0)).exp()),
            offers: vec![[1.0; 2]; cover.kinds.len()],
            width: 1,
            is_exhausted: false,
            bytes: 0,
            most_bytes,
        }
    }

    fn walls(&self) -> Walls<'a> {
        Walls { bits: &self.cover.tables.walls, length: self.cover.length }
    }

    /// Pays for the work so far, and minds the memory.
    fn settle_up(&mut self, round: &mut Round<W>) -> Flow {
        let nodes: usize = round.layers.iter().map(|layer| layer.nodes.capacity()).sum();
        let bytes = (nodes + 2 * self.width) * (size_of::<Candidate<W>>() + self.span / 8)
            + round.trail.capacity() * size_of::<(u32, Placement)>();
        self.bytes = self.bytes.max(bytes);
        round.most_waste.take_if(|_| bytes > self.most_bytes);
        round.budget.spend(STEPS * std::mem::take(&mut round.tried))
    }

    /// Finds the moves of the kinds that are left. Says whether their layers might keep a state
    /// with this much waste; if not, it is no use to leave more cells empty either.
    fn offer(&mut self, node: &Candidate<W>, round: &mut Round<W>) -> bool {
        round.moves.fill(0);
        let mut most_doomed = None;
        for (number, (kind, ration)) in
            self.cover.kinds.iter().zip(&*self.stock.rations).enumerate()
        {
            if !kind.moves.is_empty() && node.taken.after(ration).is_some() {
                round.moves[ration.group] |= ration.moves;
                self.offers[number][0] += 1.0;
                let kept = (!kind.is_gap).then(|| round.layers[kind.size].most_doomed);
                most_doomed = most_doomed.max(kept);
            }
        }
        most_doomed.is_none_or(|most| node.doomed <= most.saturating_add(1))
    }

    /// The state after a move, unless it is hopeless or the board is full.
    #[inline]
    fn child(
        &mut self,
        node: &Candidate<W>,
        number: usize,
        round: &mut Round<W>,
    ) -> Flow<Option<Candidate<W>>> {
        let (kind, laid) = (self.cover.moves[number].kind, (node.front.position, number as u32));
        let (taken, is_gap) =
            (node.taken.after(&self.stock.rations[kind]), self.cover.kinds[kind].is_gap);
        let Some((taken, most_waste)) = taken.zip(round.most_waste) else { return Ok(None) };
        let (waste, full) =
            (node.waste + u32::from(is_gap), node.front.full.clone().with(&self.shapes[number]));
        let Some(front) = self.walls().slide(full, node.front.position) else {
            if waste as usize <= most_waste {
                let most = (round.found)(&self.packing(&round.trail, laid))?;
                round.most_waste = most.map(|most| most.min(most_waste));
            }
            return Ok(None);
        };
        let pockets = &self.cover.tables.pockets;
        let doomed = waste + if self.has_dots { 0 } else { pockets.stranded(&front.full) as u32 };
        if doomed as usize > most_waste || pockets.shut_in(&front.full) > self.stock.singles {
            return Ok(None);
        }
        let sides = self.halos[number].roughening(&node.front.full);
        self.offers[kind][1] += self.ease[(sides + 16).clamp(0, 31) as usize];
        let is_compulsory = taken.slack == node.taken.slack && !is_gap;
        let score = node.score + SIDE * sides - i64::from(is_compulsory) * round.rarities[kind];
        let tie = FxBuildHasher.hash_one((&front, taken.used, self.width)) as u32;
        let (rank, parent) =
            ((score + WASTE * i64::from(doomed), tie), round.trail.len() as u32 - 1);
        Ok(Some(Candidate { front, taken, waste, doomed, parent, laid, score, rank }))
    }

    /// Lays each piece on the first open cell; then leaves that empty, and goes on to the next.
    fn expand(&mut self, node: Candidate<W>, round: &mut Round<W>) -> Flow {
        round.trail.push((node.parent, node.laid));
        let mut next = Some(node);
        while let Some(node) = next.take().filter(|it| Some(it.doomed as usize) <= round.most_waste)
        {
            round.tried += 1;
            if round.tried >= 1 << 12 {
                self.settle_up(round)?;
            }
            if !self.offer(&node, round) {
                round.dropped = round.dropped.min(node.doomed);
                break;
            }
            let (tables, position) = (&self.cover.tables, node.front.position as usize);
            for group in 0..tables.groups {
                let moves =
                    tables.fitting((&node.front.full, 0), position, group, round.moves[group]);
                for number in ones(moves).map(|bit| 64 * group + bit) {
                    round.tried += 1;
                    let kind = &self.cover.kinds[self.cover.moves[number].kind];
                    match self.child(&node, number, round)? {
                        Some(child) if kind.is_gap => next = Some(child),
                        Some(child) => round.layers[kind.size].add(child, self.width),
                        None => {}
                    }
                }
            }
        }
        Ok(())
    }

    /// The pieces that led to the end of the trail, and a gap's move for each cell that they leave.
    fn packing(&self, trail: &[(u32, Placement)], last: Placement) -> Vec<Placement> {
        let (cover, mut packing, mut place) = (self.cover, vec![last], trail.len() as u32 - 1);
        while place != 0 {
            packing.push(trail[place as usize].1);
            place = trail[place as usize].0;
        }
        let is_gap = |kind: usize| cover.kinds[kind].is_gap;
        packing.retain(|&it| !is_gap(cover.kind_of(it)));
        let mut open = cover.open.clone();
        packing.iter().flat_map(|&it| cover.cells(it)).for_each(|at| open.toggle(at));
        let gaps = (0..cover.kinds.len()).filter(|&kind| is_gap(kind));
        packing.extend(
            gaps.flat_map(|it| cover.placements(it)).filter(|it| open.contains(it.0 as usize)),
        );
        packing.sort_unstable();
        packing
    }
}

impl<W: Words> Scout for Beam<'_, W> {
    fn round(&mut self, waste: usize, budget: &Budget, found: Appraiser) -> Flow<usize> {
        let gaps = (0..self.cover.kinds.len()).filter(|&kind| self.cover.kinds[kind].is_gap);
        let rarity = |[offered, fitted]: &[f64; 2]| (RARITY * (offered / fitted).ln()) as i64;
        let largest = self.cover.kinds.iter().map(|kind| kind.size).max().unwrap_or(0);
        let mut round = Round {
            layers: (0..=largest).map(|_| Layer::new()).collect(),
            trail: Vec::new(),
            rarities: self.offers.iter().map(rarity).collect(),
            moves: vec![0; self.cover.tables.groups],
            most_waste: Some(waste.min(gaps.map(|kind| self.stock.left(kind)).sum())),
            dropped: u32::MAX,
            tried: 0,
            budget,
            found,
        };
        self.offers.fill([1.0; 2]);
        let taken = Taken { used: [0; 2], slack: self.stock.slack as u32 };
        let root = |front: Front<W>| Candidate {
            front,
            taken,
            waste: 0,
            doomed: 0,
            parent: 0,
            laid: (0, 0),
            score: 0,
            rank: (0, 0),
        };
        match self.walls().start(self.span) {
            Some(front) => round.layers[0].nodes.push(root(front)),
            None => _ = (round.found)(&[])?,
        }
        for _ in 0..=self.cover.area {
            let mut layer = std::mem::replace(&mut round.layers[0], Layer::new());
            layer.trim(self.width);
            round.dropped = round.dropped.min(layer.dropped);
            layer.nodes.into_iter().try_for_each(|node| self.expand(node, &mut round))?;
            round.layers.rotate_left(1);
        }
        self.settle_up(&mut round)?;
        self.is_exhausted = round.dropped == u32::MAX;
        let is_whole = round.most_waste.is_some() && self.stock.has_code();
        Ok(if is_whole { round.dropped as usize } else { 0 })
    }

    fn widen(&mut self) -> bool {
        // With no cell to spare, luck and learning count for more than width, so more rounds are better.
        let has_gaps = self.cover.kinds.iter().any(|kind| kind.is_gap);
        self.width += if has_gaps { self.width } else { self.width.div_ceil(3) };
        !self.is_exhausted && self.width <= MOST_WIDTH && self.bytes <= self.most_bytes / 2
    }
}
