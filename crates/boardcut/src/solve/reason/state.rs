//! What a solver knows: which cells share a piece, and which do not.

use arrayvec::ArrayVec;

use super::finding::Fault;
use super::layout::{Layout, Pieces};
use super::marked::{Cell, Marked};
use crate::solve::base::ones;

/// A patch is a set of cells that are known to share a piece. It need not hang together yet, and
/// it goes by its first cell.
#[derive(Clone, PartialEq, Eq)]
pub struct State {
    pub patch: Vec<Cell>,
    /// A row of bits for each patch: those that lie in other pieces.
    apart: Vec<u64>,
    words: usize,
}

impl State {
    pub fn new(site: &Marked) -> Self {
        let words = site.area().div_ceil(64);
        State { patch: (0..site.area()).collect(), apart: vec![0; words * site.area()], words }
    }

    pub fn patches(&self) -> impl Iterator<Item = Cell> {
        (0..self.patch.len()).filter(|&cell| self.patch[cell] == cell)
    }

    /// With its size.
    pub fn largest_patch(&self) -> (Cell, usize) {
        let mut sizes = vec![0; self.patch.len()];
        self.patch.iter().for_each(|&patch| sizes[patch] += 1);
        sizes.into_iter().enumerate().rev().max_by_key(|it| it.1).unwrap_or_default()
    }

    pub fn are_joined(&self, a: Cell, b: Cell) -> bool {
        self.patch[a] == self.patch[b]
    }

    pub fn are_parted(&self, a: Cell, b: Cell) -> bool {
        let (a, b) = (self.patch[a], self.patch[b]);
        self.apart[a * self.words + b / 64] >> (b % 64) & 1 == 1
    }

    pub fn is_open(&self, a: Cell, b: Cell) -> bool {
        !self.are_joined(a, b) && !self.are_parted(a, b)
    }

    /// The sides that are not yet known to be cut or uncut.
    pub fn open_edges<'a>(&'a self, site: &'a Marked) -> impl Iterator<Item = [Cell; 2]> {
        site.edges.iter().copied().filter(|&[a, b]| self.is_open(a, b))
    }

    /// The patches that are known to lie in other pieces than this one, and some former patches.
    pub fn parted_from(&self, patch: Cell) -> impl Iterator<Item = Cell> {
        let row = self.apart[patch * self.words..][..self.words].iter().enumerate();
        row.flat_map(|(word, &bits)| ones(bits).map(move |bit| 64 * word + bit))
    }

    /// Returns whether that is new. It seldom is, so that much is inlined.
    #[inline(always)]
    pub fn learn(&mut self, [a, b]: [Cell; 2], are_joined: bool) -> Result<bool, Fault> {
        if !self.is_open(a, b) {
            let holds = self.are_joined(a, b) == are_joined;
            return if holds { Ok(false) } else { Err(Fault::Torn(a, b)) };
        }
        let (first, second) = (self.patch[a].min(self.patch[b]), self.patch[a].max(self.patch[b]));
        if are_joined {
            self.join(first, second)
        } else {
            self.part(first, second)
        }
        Ok(true)
    }

    fn join(&mut self, first: Cell, second: Cell) {
        for word in 0..self.words {
            for bit in ones(self.apart[second * self.words + word]) {
                self.part(first, 64 * word + bit);
            }
        }
        self.patch[second..]
            .iter_mut()
            .for_each(|it| *it = if *it == second { first } else { *it });
    }

    fn part(&mut self, a: Cell, b: Cell) {
        self.apart[a * self.words + b / 64] |= 1 << (b % 64);
        self.apart[b * self.words + a / 64] |= 1 << (a % 64);
    }

    /// Takes the pieces to lie so.
    pub fn adopt(&mut self, site: &Marked, layout: &Layout) -> Result<(), Fault> {
        let mut halves = (0..site.area()).map_while(|it| Some([it, layout.half(site, it)?]));
        halves.try_for_each(|cells| self.learn(cells, true).map(drop))?;
        for (place, &seed) in layout.seeds.iter().enumerate() {
            for &other in &layout.seeds[..place] {
                self.learn([other, seed], false).map_err(|_| Fault::Twins(other, seed))?;
            }
        }
        Ok(())
    }

    /// For each patch, the pieces that all its cells could lie in.
    pub fn homes(&self, layout: &Layout) -> Vec<Pieces> {
        let mut homes = layout.homes.clone();
        self.patch.iter().zip(&layout.homes).for_each(|(&patch, home)| homes[patch] &= home);
        homes
    }

    /// Copies every cut and join to the other pieces, as far as the motions are known to apply.
    pub fn carry(&mut self, site: &Marked, layout: &Layout) -> Result<(), Fault> {
        loop {
            let (mut has_learnt, patches, homes) = (false, self.patch.clone(), self.homes(layout));
            for (cell, &patch) in patches.iter().enumerate().filter(|it| homes[*it.1] != 0) {
                let mut parted = ArrayVec::<_, 6>::new();
                for &near in site.neighbours[cell].iter().filter(|&&it| self.are_parted(cell, it)) {
                    parted.push(near);
                }
                if cell == patch && parted.is_empty() {
                    continue;
                }
                for images in layout.carriers_of(homes[patch]).map(|it| &it.images) {
                    let Some((image, first)) = images[cell].zip(images[patch]) else { continue };
                    has_learnt |= self.learn([first, image], true)?;
                    for other in parted.iter().filter_map(|&near| images[near]) {
                        has_learnt |= self.learn([image, other], false)?;
                    }
                }
            }
            // In a group, all copies are made at once.
            if !has_learnt || layout.is_group() {
                return Ok(());
            }
        }
    }
}
