//! The rounds of the scout.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::edge::Halo;
use super::layer::{Layer, Node};
use super::ration::{Ration, Taken, rations};
use super::{Finder, Scout};
use crate::error::Result;
use crate::search::Control;
use crate::solve::pack::model::{Model, Placement};
use crate::solve::pack::search::tables::{self, Front, Tables};
use crate::solve::pack::search::window::Window;
use crate::solve::pack::stock::Stock;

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
    model: &'a Model<'a>,
    control: &'a Control<'a>,
    stock: Stock,
    tables: Tables<W>,
    walls: Vec<u64>,
    rations: Vec<Option<Ration>>,
    halos: Vec<Halo<W>>,
    /// What a fit counts for, by the sides that it adds, from -16 on.
    ease: [f64; 32],
    /// For each kind, how often it was on offer, and how well it fitted.
    offers: Vec<[f64; 2]>,
    width: usize,
    steps: u64,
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
    next_check: u64,
    found: Finder<'f>,
}

impl<'a, W: Window> Beam<'a, W> {
    pub fn new(
        model: &'a Model,
        control: &'a Control,
        span: usize,
        most_bytes: usize,
    ) -> Option<Self> {
        let (stock, steps) = (Stock::new(model, &model.copies)?, model.steps());
        let (rations, tables) = (rations(model, &stock)?, Tables::new(model, span));
        let halo = |offsets| control.check().ok().map(|()| Halo::new(offsets, &steps, span));
        Some(Beam {
            halos: model.moves.iter().map(|laid| halo(&laid.offsets)).collect::<Option<_>>()?,
            ease: std::array::from_fn(|sides| (-EASE * (sides as f64 - 16.0)).exp()),
            offers: vec![[1.0; 2]; model.kinds.len()],
            walls: tables.walls(model, None),
            model,
            control,
            stock,
            tables,
            rations,
            width: 1,
            steps: 0,
            is_exhausted: false,
            bytes: 0,
            most_bytes,
        })
    }

    fn check(&mut self, round: &mut Round<W>) -> Result<()> {
        round.next_check = self.steps + (1 << 12);
        let nodes: usize = round.layers.iter().map(|layer| layer.nodes.capacity()).sum();
        let bytes = (nodes + 2 * self.width) * (size_of::<Node<W>>() + self.tables.span / 8)
            + round.trail.capacity() * size_of::<(u32, Placement)>();
        self.bytes = self.bytes.max(bytes);
        round.most_waste.take_if(|_| bytes > self.most_bytes);
        self.control.check()
    }

    /// Finds the moves of the kinds that are left. Says whether their layers might keep a state
    /// with this much waste; if not, it is no use to leave more cells empty either.
    fn offer(&mut self, node: &Node<W>, round: &mut Round<W>) -> bool {
        round.moves.fill(0);
        let mut most_doomed = None;
        for (number, (kind, ration)) in self.model.kinds.iter().zip(&self.rations).enumerate() {
            if !kind.moves.is_empty()
                && ration.as_ref().is_some_and(|it| it.take(node.taken).is_some())
            {
                let (group, own) = self.stock.moves_of(number);
                round.moves[group] |= own;
                self.offers[number][0] += 1.0;
                let kept = (!kind.is_gap()).then(|| round.layers[kind.size].most_doomed);
                most_doomed = most_doomed.max(kept);
            }
        }
        most_doomed.is_none_or(|most| node.doomed <= most.saturating_add(1))
    }

    /// The state after a move, unless it is hopeless or the board is full.
    #[inline]
    fn child(&mut self, node: &Node<W>, number: usize, round: &mut Round<W>) -> Option<Node<W>> {
        let (kind, laid) = (self.model.moves[number].kind, (node.front.position, number as u32));
        let (taken, is_gap) =
            (self.rations[kind].as_ref()?.take(node.taken)?, self.model.kinds[kind].is_gap());
        let (waste, most_waste) = (node.waste + u32::from(is_gap), round.most_waste?);
        let Some(front) = self.tables.after(&node.front, number, &self.walls) else {
            if waste as usize <= most_waste {
                let most = (round.found)(&self.packing(&round.trail, laid));
                round.most_waste = most.map(|most| most.min(most_waste));
            }
            return None;
        };
        let doomed =
            waste + self.tables.few_shapes.as_ref().map_or(0, |it| front.full.stranded(it));
        if doomed as usize > most_waste || self.tables.has_pocket(&front) {
            return None;
        }
        let sides = self.halos[number].roughening(&node.front.full);
        self.offers[kind][1] += self.ease[(sides + 16).clamp(0, 31) as usize];
        let is_compulsory = taken.slack == node.taken.slack && !is_gap;
        let score = node.score + SIDE * sides - i64::from(is_compulsory) * round.rarities[kind];
        let tie = FxBuildHasher.hash_one((&front, taken.used, self.width)) as u32;
        let (rank, parent) =
            ((score + WASTE * i64::from(doomed), tie), round.trail.len() as u32 - 1);
        Some(Node { front, taken, waste, doomed, parent, laid, score, rank })
    }

    /// Lays each piece on the first open cell; then leaves that empty, and goes on to the next.
    fn expand(&mut self, node: Node<W>, round: &mut Round<W>) -> Result<()> {
        round.trail.push((node.parent, node.laid));
        let mut next = Some(node);
        while let Some(node) = next.take().filter(|it| Some(it.doomed as usize) <= round.most_waste)
        {
            self.steps += 1;
            if self.steps >= round.next_check {
                self.check(round)?;
            }
            if !self.offer(&node, round) {
                round.dropped = round.dropped.min(node.doomed);
                break;
            }
            for group in 0..self.tables.groups {
                let moves = round.moves[group] & self.tables.fitting(&node.front, group);
                for number in tables::bits(group, moves) {
                    self.steps += 1;
                    let kind = &self.model.kinds[self.model.moves[number].kind];
                    match self.child(&node, number, round) {
                        Some(child) if kind.is_gap() => next = Some(child),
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
        let (model, mut packing, mut place) = (self.model, vec![last], trail.len() as u32 - 1);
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
        let rarity = |[offered, fitted]: &[f64; 2]| (RARITY * (offered / fitted).ln()) as i64;
        let largest = self.model.kinds.iter().map(|kind| kind.size).max().unwrap_or(0);
        let mut round = Round {
            layers: (0..=largest).map(|_| Layer::new()).collect(),
            trail: Vec::new(),
            rarities: self.offers.iter().map(rarity).collect(),
            moves: vec![0; self.tables.groups],
            most_waste: Some(waste.min(self.stock.most_waste(self.model))),
            dropped: u32::MAX,
            next_check: 0,
            found,
        };
        self.offers.fill([1.0; 2]);
        let taken = Taken { used: [0; 2], slack: self.stock.slack as u32 };
        let root = |front: Front<W>| Node {
            front,
            taken,
            waste: 0,
            doomed: 0,
            parent: 0,
            laid: (0, 0),
            score: 0,
            rank: (0, 0),
        };
        match self.tables.start(&self.walls) {
            Some(front) => round.layers[0].nodes.push(root(front)),
            None => _ = (round.found)(&[]),
        }
        for _ in 0..=self.model.area {
            let mut layer = std::mem::replace(&mut round.layers[0], Layer::new());
            layer.trim(self.width);
            round.dropped = round.dropped.min(layer.dropped);
            layer.nodes.into_iter().try_for_each(|node| self.expand(node, &mut round))?;
            round.layers.rotate_left(1);
        }
        self.is_exhausted = round.dropped == u32::MAX;
        let is_whole = round.most_waste.is_some() && self.rations.iter().all(Option::is_some);
        Ok(if is_whole { round.dropped as usize } else { 0 })
    }

    fn widen(&mut self) -> bool {
        self.width *= 2;
        !self.is_exhausted && self.width <= MOST_WIDTH && self.bytes <= self.most_bytes / 2
    }

    fn steps(&self) -> u64 {
        self.steps
    }
}
