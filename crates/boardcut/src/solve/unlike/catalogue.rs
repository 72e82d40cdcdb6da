//! Every piece up to some size that the board has room for, and which of them are alike.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::Result;
use crate::grid::{Board, Square, Symmetry, Turning};
use crate::search::Control;

/// The most shapes, and the most shapes times positions.
const MAX_SHAPES: usize = 200_000;
const MAX_ENTRIES: usize = 24_000_000;

/// A shape, as it lies. The shapes are a tree, in which each is its parent and one more cell.
pub struct Shape {
    /// From its first cell; the one that its parent lacks is last.
    pub offsets: Vec<usize>,
    pub children: Vec<usize>,
    /// For each position of its first cell, its class, or `NONE` if it does not fit.
    pub classes: Vec<u32>,
}

pub const NONE: u32 = u32::MAX;

type Pattern = Vec<(Square, Option<u32>)>;

/// Positions run along the board's shorter side, with a gap after each row.
pub struct Catalogue<'a> {
    pub board: &'a Board,
    turning: Turning,
    pub stride: usize,
    /// The label of the cell at each position.
    pub cells: Vec<Option<Option<u32>>>,
    /// The single cell is first.
    pub shapes: Vec<Shape>,
    /// How many classes there are of 1, 2, 3 ... cells.
    pub census: Vec<usize>,
    classes: FxHashMap<Pattern, u32>,
    is_full: bool,
}

impl<'a> Catalogue<'a> {
    pub fn new(board: &'a Board, turning: Turning) -> Self {
        let stride = board.rows().min(board.columns()) + 1;
        let (cells, shapes, census, classes) = Default::default();
        let mut catalogue =
            Catalogue { board, turning, stride, cells, shapes, census, classes, is_full: false };
        let positions = 0..stride * board.rows().max(board.columns());
        catalogue.cells = positions.map(|at| board.cells.get(catalogue.square(at))).collect();
        let single = catalogue.shape(vec![0], |_| true);
        catalogue.shapes.extend(single);
        catalogue.census.push(catalogue.classes.len());
        catalogue
    }

    pub fn square(&self, position: usize) -> Square {
        let (line, along) = (position / self.stride, position % self.stride);
        if self.board.columns() > self.board.rows() { (along, line) } else { (line, along) }
    }

    /// The positions round one, which may lie off either end.
    pub fn beside(&self, at: usize) -> [usize; 4] {
        [at + 1, at + self.stride, at.wrapping_sub(1), at.wrapping_sub(self.stride)]
    }

    /// The size of its largest pieces.
    pub fn depth(&self) -> usize {
        self.census.len()
    }

    /// Adds the pieces of the next size, unless they are too many.
    pub fn deepen(&mut self, control: &Control) -> Result<bool> {
        let (old_shapes, old_classes) = (self.shapes.len(), self.classes.len());
        let entries = MAX_ENTRIES.min(usize::try_from(control.memory / 8).unwrap_or(usize::MAX));
        let room = MAX_SHAPES.min(entries / (self.cells.len() + 200));
        let (mut seen, mut births) = (FxHashSet::default(), Vec::new());
        for parent in
            self.shapes.partition_point(|shape| shape.offsets.len() < self.depth())..old_shapes
        {
            control.check()?;
            let offsets = self.shapes[parent].offsets.clone();
            let steps = [1, -1, self.stride as isize, -(self.stride as isize)];
            let beside =
                offsets.iter().flat_map(|offset| steps.map(|step| offset.checked_add_signed(step)));
            let fits: Vec<bool> =
                self.shapes[parent].classes.iter().map(|&class| class != NONE).collect();
            for extra in beside.flatten().filter(|extra| !offsets.contains(extra)) {
                let grown = [&offsets[..], &[extra]].concat();
                let mut sorted = grown.clone();
                sorted.sort_unstable();
                if !self.is_full && seen.insert(sorted) {
                    births.extend(self.shape(grown, |at| fits[at]).map(|shape| (parent, shape)));
                }
            }
            self.is_full |= old_shapes + births.len() > room || self.classes.len() > 4 * room;
            if self.is_full {
                return Ok(false);
            }
        }
        for (number, (parent, shape)) in (old_shapes..).zip(births) {
            self.shapes[parent].children.push(number);
            self.shapes.push(shape);
        }
        self.census.push(self.classes.len() - old_classes);
        Ok(true)
    }

    /// `None` if it fits nowhere. `rest_fits` says where all but its last cell do.
    fn shape(&mut self, offsets: Vec<usize>, rest_fits: impl Fn(usize) -> bool) -> Option<Shape> {
        let (mut by_labels, mut labels) = (FxHashMap::default(), Vec::new());
        let mut classes = vec![NONE; self.cells.len()];
        for (at, class) in classes.iter_mut().enumerate().filter(|&(at, _)| rest_fits(at)) {
            labels.clear();
            labels.extend(offsets.iter().map_while(|offset| *self.cells.get(at + offset)?));
            if labels.len() == offsets.len() {
                if !by_labels.contains_key(&labels) {
                    let cells: Vec<Square> =
                        offsets.iter().map(|offset| self.square(at + offset)).collect();
                    by_labels.insert(labels.clone(), self.class(&cells, &labels));
                }
                *class = by_labels[&labels];
            }
        }
        (!by_labels.is_empty()).then_some(Shape { offsets, children: Vec::new(), classes })
    }

    fn class(&mut self, cells: &[Square], labels: &[Option<u32>]) -> u32 {
        let patterns = self.turning.symmetries().iter().map(|&symmetry| {
            let mut pattern: Pattern =
                cornered(cells, symmetry).into_iter().zip(labels.iter().copied()).collect();
            pattern.sort_unstable();
            pattern
        });
        let next = self.classes.len() as u32;
        *self.classes.entry(patterns.min().unwrap_or_default()).or_insert(next)
    }

    pub fn least_area(&self, pieces: usize) -> usize {
        least_area(&self.census, pieces)
    }
}

/// The fewest cells that so many unlike pieces have, if those past the census were countless.
pub fn least_area(census: &[usize], pieces: usize) -> usize {
    let (mut left, mut area) = (pieces, 0);
    for (size, &classes) in (1..).zip(census) {
        area += size * classes.min(left);
        left -= classes.min(left);
    }
    area + left * (census.len() + 1)
}

/// The cells after a symmetry, pushed into the top left corner, in their old order.
fn cornered(cells: &[Square], symmetry: Symmetry) -> Vec<Square> {
    let moved = || cells.iter().map(|&(r, c)| symmetry.apply((r as i32, c as i32)));
    let (top, left) =
        moved().fold((i32::MAX, i32::MAX), |(top, left), (r, c)| (r.min(top), c.min(left)));
    moved().map(|(r, c)| ((r - top) as usize, (c - left) as usize)).collect()
}
