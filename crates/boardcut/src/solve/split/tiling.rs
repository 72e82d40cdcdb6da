//! With the piece whole, covers the board with its copies: always the first bare cell next.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::problem::Problem;
use crate::grid::Isometry;
use crate::search::explore::Backtrack;

/// The places of some cells, in order.
pub type Tile = Vec<usize>;

pub struct Tiling {
    /// In order.
    tiles: Vec<Tile>,
    /// The place of each among those that were given.
    given: Vec<usize>,
    /// Each tile as words of `bare`, with their places.
    masks: Vec<Vec<(usize, u64)>>,
    /// For each cell, the first tile that starts there or later.
    starts: Vec<usize>,
    bare: Vec<u64>,
    /// No cell past these words can have been covered, unless the first bare cell has moved on.
    span: usize,
    laid: Vec<usize>,
}

impl Tiling {
    pub fn new(area: usize, mut tiles: Vec<Tile>) -> Self {
        tiles.iter_mut().for_each(|tile| tile.sort_unstable());
        let mut tiles = Vec::from_iter(tiles.into_iter().zip(0..));
        tiles.sort_unstable();
        let (tiles, given): (Vec<Tile>, _) = tiles.into_iter().unzip();
        let words = |cells: &[usize]| -> Vec<(usize, u64)> {
            let word =
                |cells: &[usize]| (cells[0] / 64, cells.iter().map(|cell| 1 << (cell % 64)).sum());
            cells.chunk_by(|a, b| a / 64 == b / 64).map(word).collect()
        };
        Tiling {
            masks: tiles.iter().map(|tile| words(tile)).collect(),
            starts: (0..=area).map(|cell| tiles.partition_point(|tile| tile[0] < cell)).collect(),
            bare: words(&Vec::from_iter(0..area)).into_iter().map(|(_, word)| word).collect(),
            span: tiles
                .iter()
                .map(|tile| (tile[tile.len() - 1] - tile[0]) / 64 + 2)
                .max()
                .unwrap_or(1),
            laid: Vec::new(),
            tiles,
            given,
        }
    }

    /// The tilings that a symmetry of the board leaves unchanged: those by whole orbits of tiles.
    pub fn unchanged_by(&self, symmetry: Isometry, problem: &Problem) -> Tiling {
        let known: FxHashSet<&Tile> = self.tiles.iter().collect();
        let image = |tile: &Tile| {
            let mut image: Tile = tile
                .iter()
                .filter_map(|&place| problem.place(symmetry.apply(problem.cells[place])))
                .collect();
            image.sort_unstable();
            image
        };
        let orbit = |tile: &Tile| {
            let (mut union, mut next) = (tile.clone(), image(tile));
            while next != *tile {
                (next > *tile && known.contains(&next)).then_some(())?;
                union.extend(&next);
                next = image(&next);
            }
            union.sort_unstable();
            union.is_sorted_by(|a, b| a < b).then_some(union)
        };
        Tiling::new(problem.cells.len(), self.tiles.iter().filter_map(orbit).collect())
    }

    /// The tiles that are laid, by their places among those that were given.
    pub fn chosen(&self) -> impl Iterator<Item = usize> {
        self.laid.iter().map(|&tile| self.given[tile])
    }

    pub fn laid(&self) -> impl Iterator<Item = impl Iterator<Item = usize>> {
        self.laid.iter().map(|&tile| self.tiles[tile].iter().copied())
    }

    fn toggle(&mut self, tile: usize) {
        self.masks[tile].iter().for_each(|&(word, mask)| self.bare[word] ^= mask);
    }

    fn first_word(&self) -> Option<usize> {
        let from = self.laid.last().map_or(0, |&tile| self.masks[tile][0].0);
        (from..self.bare.len()).find(|&word| self.bare[word] != 0)
    }
}

impl Backtrack for Tiling {
    fn options(&self) -> Option<Range<usize>> {
        let word = self.first_word()?;
        let cell = 64 * word + self.bare[word].trailing_zeros() as usize;
        Some(self.starts[cell]..self.starts[cell + 1])
    }

    fn choose(&mut self, tile: usize) -> bool {
        let fits = self.masks[tile].iter().all(|&(word, mask)| self.bare[word] & mask == mask);
        if fits {
            self.toggle(tile);
            self.laid.push(tile);
        }
        fits
    }

    fn mark(&self) -> usize {
        self.laid.len()
    }

    fn undo(&mut self, mark: usize) {
        while let Some(tile) = (self.laid.len() > mark).then(|| self.laid.pop()).flatten() {
            self.toggle(tile);
        }
    }

    fn key(&mut self, key: &mut Vec<u64>) {
        let first = self.first_word().unwrap_or(0);
        key.push(first as u64);
        key.extend(self.bare[first..].iter().take(self.span));
    }
}
