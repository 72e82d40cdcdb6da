//! Every piece up to some size that the board has room for, and which of them are alike.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::{Board, Isometry, Point, Turning, View};
use crate::search::{Budget, Flow};
use crate::solve::base::{Heading, Line, Site};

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

type Pattern = Vec<(Point, Option<u32>)>;

pub struct Catalogue {
    pub site: Site,
    pub line: Line,
    turning: Turning,
    /// The label of the cell at each position.
    cells: Vec<Option<Option<u32>>>,
    /// The single cell is first.
    pub shapes: Vec<Shape>,
    /// How many classes there are of 1, 2, 3 ... cells.
    pub census: Vec<usize>,
    classes: FxHashMap<Pattern, u32>,
    is_full: bool,
}

impl Catalogue {
    pub fn new(board: &Board, turning: Turning) -> Self {
        let site = Site::seen(board, View::of(board));
        let line = Line::new(&site, Heading::PLAIN);
        let cells =
            (0..line.len()).map(|at| board.cells.get(site.squares[line.cell(at)?])).collect();
        let (shapes, census, classes) = Default::default();
        let mut catalogue =
            Catalogue { site, line, turning, cells, shapes, census, classes, is_full: false };
        let single = catalogue.shape(vec![0], |_| true);
        catalogue.shapes.extend(single);
        catalogue.census.push(catalogue.classes.len());
        catalogue
    }

    /// The size of its largest pieces.
    pub fn depth(&self) -> usize {
        self.census.len()
    }

    /// Adds the pieces of the next size, unless they are too many.
    pub fn deepen(&mut self, budget: &Budget) -> Flow<bool> {
        let (old_shapes, old_classes) = (self.shapes.len(), self.classes.len());
        let entries =
            MAX_ENTRIES.min(usize::try_from(budget.control.memory / 8).unwrap_or(usize::MAX));
        let room = MAX_SHAPES.min(entries / (self.cells.len() + 200));
        let (mut seen, mut births) = (FxHashSet::default(), Vec::new());
        for parent in
            self.shapes.partition_point(|shape| shape.offsets.len() < self.depth())..old_shapes
        {
            budget.spend(self.cells.len() as u64)?;
            let offsets = self.shapes[parent].offsets.clone();
            let beside =
                Vec::from_iter(offsets.iter().flat_map(|&offset| self.line.beside(offset)));
            let fits: Vec<bool> =
                self.shapes[parent].classes.iter().map(|&class| class != NONE).collect();
            for extra in beside.into_iter().filter(|extra| !offsets.contains(extra)) {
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
                    let cells = offsets.iter().filter_map(|offset| self.line.cell(at + offset));
                    let cells = Vec::from_iter(cells.map(|cell| self.site.points[cell]));
                    by_labels.insert(labels.clone(), self.class(&cells, &labels));
                }
                *class = by_labels[&labels];
            }
        }
        (!by_labels.is_empty()).then_some(Shape { offsets, children: Vec::new(), classes })
    }

    fn class(&mut self, cells: &[Point], labels: &[Option<u32>]) -> u32 {
        let patterns = self.site.grid.turns(self.turning).iter().map(|&turn| {
            let motion = Isometry::into_corner(turn, cells);
            let mut pattern: Pattern =
                cells.iter().map(|&it| motion.apply(it)).zip(labels.iter().copied()).collect();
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
