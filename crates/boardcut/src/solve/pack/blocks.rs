//! Seeks one packing of a large board with few corners, by building it from small rectangles that the pieces fill.
//!
//! Some pieces fill a rectangle only in a few, intricate ways, which no search of the whole board
//! would come upon. Here each small rectangle is a puzzle of its own, with its share of each piece.
//! They take turns, with ever more patience, until straight cuts divide the board into solved ones.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::sync::OnceLock;

use super::job::{Engine, Job};
use super::listing::Met;
use super::model::Model;
use super::obstacle;
use crate::grid::{Board, Convention, Copies, Puzzle, Square, Squares};
use crate::search::{Budget, Flow, Halt, MILLISECOND};
use crate::solve::base::{Chance, Heading};
use crate::solve::cover::{Finder, Placement, Receiver};

/// The longest side of a block, and so the furthest that a cut need lie from an edge.
const LONGEST_SIDE: usize = 60;
/// The steps of a block's first turn. Each later turn is four times as long.
const FIRST_STEPS: u64 = MILLISECOND / 4;
/// A block that does not divide a slab is of use only with others, so it waits so much longer.
const DETOUR: u64 = 8;
/// A board that takes more rectangles is too ragged.
const MOST_SLABS: usize = 32;
/// The packings that it offers, of which some may be the same.
const MOST_PACKINGS: usize = 1000;

/// Rows and columns.
type Sides = (usize, usize);

/// A rectangle of the board: its top left cell, and its sides.
type Slab = (Square, Sides);

/// The cells of each piece or gap of a block, and its kind on the whole board.
type Filling = Vec<(usize, Vec<Square>)>;

pub struct Builder<'a> {
    model: &'a Model<'a>,
    /// The ways to divide the board into rectangles.
    plans: Vec<Vec<Slab>>,
    /// The blocks that are still in doubt: when each is due, and the steps of its next turn.
    queue: BinaryHeap<Reverse<(u64, Sides, u64)>>,
    /// Each with a filling and its images.
    solved: BTreeMap<Sides, Vec<Filling>>,
    /// For each rectangle that can be filled, the block or the first part that a cut leaves.
    cuts: Squares<Sides>,
    /// Once the board can be filled, each turn chooses among the fillings anew.
    chance: Chance,
    packings: usize,
}

impl<'a> Builder<'a> {
    /// `None` unless every part of the board is like every other.
    pub fn new(model: &'a Model) -> Option<Self> {
        let Puzzle { board, gaps, placed, .. } = model.puzzle;
        let is_plain =
            !board.has_labels() && placed.is_empty() && gaps.iter().all(|gap| gap.zone.is_none());
        (is_plain && model.has_squares()).then_some(())?;
        let plans = Vec::from_iter(
            [false, true].into_iter().filter_map(|is_upright| slabs(board, is_upright)),
        );
        let sides = plans.iter().flatten().map(|&(_, sides)| sides);
        let board =
            sides.reduce(|most, (rows, columns)| (most.0.max(rows), most.1.max(columns)))?;
        let cuts = Squares::from_fn(board.0 + 1, board.1 + 1, |_| None);
        let mut builder = Builder {
            model,
            plans,
            queue: BinaryHeap::new(),
            solved: BTreeMap::new(),
            cuts,
            chance: Chance::new(0, 0),
            packings: 0,
        };
        for rows in 1..=board.0.min(LONGEST_SIDE) {
            let small = (1..=board.1.min(LONGEST_SIDE))
                .filter(|columns| 2 * rows * columns <= model.cover.area);
            small.for_each(|columns| builder.put_off((rows, columns), FIRST_STEPS));
        }
        Some(builder)
    }

    fn put_off(&mut self, sides @ (rows, columns): Sides, steps: u64) {
        let divides = self
            .plans
            .iter()
            .flatten()
            .any(|(_, slab)| slab.0.is_multiple_of(rows) && slab.1.is_multiple_of(columns));
        let due = steps.saturating_mul((rows * columns) as u64 * if divides { 1 } else { DETOUR });
        self.queue.push(Reverse((due, sides, steps)));
    }

    /// If each block keeps within its share of each limit, they all keep within the whole.
    fn puzzle(&self, (rows, columns): Sides) -> Option<Puzzle> {
        let (part, whole) = (rows * columns, self.model.cover.area);
        let share = |Copies { least, most }: Copies| {
            let (least, most) = ((least * part).div_ceil(whole), most.min(whole) * part / whole);
            (least <= most).then_some(Copies { least, most })
        };
        let mut puzzle = self.model.puzzle.clone();
        puzzle.board = Board::labelled(&Squares::from_fn(rows, columns, |_| Some(None)));
        let copies = puzzle
            .pieces
            .iter_mut()
            .map(|it| &mut it.copies)
            .chain(puzzle.gaps.iter_mut().map(|it| &mut it.copies));
        copies.map(|copies| share(*copies).map(|share| *copies = share)).collect::<Option<()>>()?;
        Some(puzzle)
    }

    /// `None` if there is no way to fill it.
    fn fill(&self, sides: Sides, budget: &Budget) -> Flow<Option<Vec<Filling>>> {
        let Some(puzzle) = self.puzzle(sides) else { return Ok(None) };
        let model = Model::new(&puzzle, self.model.turning, Heading::PLAIN, budget)?;
        let job =
            if obstacle::find(&model, budget)?.is_some() { None } else { Job::new(model, budget)? };
        let (Some(job), filling) = (job, OnceLock::new()) else { return Ok(None) };
        let Model { cover, pieces, .. } = &job.model;
        let entry = |&placement: &Placement| {
            let piece = pieces[cover.kind_of(placement)].first();
            let is_own =
                |own: &Vec<usize>| piece.map_or(own.is_empty(), |piece| own.contains(piece));
            let kind = self.model.pieces.iter().position(is_own).unwrap_or(0);
            (kind, cover.cells(placement).map(|at| job.model.square(at)).collect())
        };
        let keep = |packing: &[Placement]| {
            let mut images = Vec::new();
            job.group.each_image(cover, packing, |_, image| {
                images.push(image.iter().map(entry).collect())
            });
            filling.get_or_init(|| images);
            Err(Halt::Enough)
        };
        match job.list(Engine::Walk, (Convention::Fixed, &keep), &Met::default(), budget) {
            Ok(()) | Err(Halt::Enough) => Ok(filling.into_inner()),
            Err(halt) => Err(halt),
        }
    }

    /// Finds the rectangles that straight cuts divide into solved blocks.
    fn join(&mut self) {
        let width = self.cuts.columns;
        for (rows, columns) in (1..self.cuts.rows).flat_map(|r| (1..width).map(move |c| (r, c))) {
            let across =
                (1..rows.min(LONGEST_SIDE + 1)).map(|it| [(it, columns), (rows - it, columns)]);
            let down =
                (1..columns.min(LONGEST_SIDE + 1)).map(|it| [(rows, it), (rows, columns - it)]);
            let first = self.cuts.get((rows, columns)).or_else(|| {
                let own = self.solved.contains_key(&(rows, columns)).then_some((rows, columns));
                let are_filled =
                    |parts: &[Sides; 2]| parts.iter().all(|&it| self.cuts.get(it).is_some());
                own.or_else(|| Some(across.chain(down).find(are_filled)?[0]))
            });
            self.cuts.values[rows * width + columns] = first;
        }
    }

    /// The packing of the whole board, once there is one.
    fn packing(&mut self) -> Option<Vec<Placement>> {
        let plan = self
            .plans
            .iter()
            .find(|plan| plan.iter().all(|&(_, sides)| self.cuts.get(sides).is_some()))?;
        let (mut packing, mut parts) = (Vec::new(), plan.clone());
        while let Some((corner @ (top, left), sides @ (rows, columns))) = parts.pop() {
            match self.cuts.get(sides)? {
                first if first == sides => {
                    let fillings = &self.solved[&sides];
                    for (kind, cells) in &fillings[self.chance.below(fillings.len())] {
                        packing.push(
                            self.placement(*kind, cells.iter().map(|(r, c)| (top + r, left + c)))?,
                        );
                    }
                }
                first if first.0 < rows => parts
                    .extend([(corner, first), ((top + first.0, left), (rows - first.0, columns))]),
                first => parts
                    .extend([(corner, first), ((top, left + first.1), (rows, columns - first.1))]),
            }
        }
        Some(packing)
    }

    fn placement(&self, kind: usize, cells: impl Iterator<Item = Square>) -> Option<Placement> {
        let (cover, mut positions) =
            (&self.model.cover, Vec::from_iter(cells.map(|it| self.model.position(it) as u32)));
        positions.sort_unstable();
        let is_own = |&number: &usize| {
            positions
                .iter()
                .map(|at| at - positions[0])
                .eq(cover.moves[number].offsets.iter().copied())
        };
        Some((positions[0], cover.kinds[kind].moves.clone().find(is_own)? as u32))
    }
}

/// The board in rectangles that are as wide as they can be; or, if `is_upright`, as tall.
fn slabs(board: &Board, is_upright: bool) -> Option<Vec<Slab>> {
    let turned = |(a, b): (usize, usize)| if is_upright { (b, a) } else { (a, b) };
    let (mut cells, mut slabs) = (Vec::from_iter(board.cells().map(turned)), Vec::<Slab>::new());
    cells.sort_unstable();
    for run in cells.chunk_by(|a, b| (a.0, a.1 + 1) == *b) {
        let is_above = |((top, left), (rows, columns)): &&mut Slab| {
            ((top + rows, *left), *columns) == (run[0], run.len())
        };
        let is_full = slabs.len() == MOST_SLABS;
        match slabs.iter_mut().find(is_above) {
            Some((_, (rows, _))) => *rows += 1,
            None if !is_full => slabs.push((run[0], (1, run.len()))),
            None => return None,
        }
    }
    Some(slabs.into_iter().map(|(corner, sides)| (turned(corner), turned(sides))).collect())
}

impl Finder for Builder<'_> {
    fn turn(&mut self, budget: &Budget, found: Receiver) -> Flow<bool> {
        if let Some(packing) = self.packing() {
            self.packings += 1;
            budget.spend(10 * self.model.cover.area as u64)?;
            return found(&packing).map(|()| self.packings < MOST_PACKINGS);
        }
        let Some(Reverse((_, sides, steps))) = self.queue.pop() else { return Ok(false) };
        if self.cuts.get(sides).is_some() {
            return Ok(true);
        }
        // The block's own search has one thread, and no progress to tell.
        let control = budget.control.threads(1).on_progress(&|_| ());
        budget.spend(2000)?;
        match budget.under(&control).attempt(steps, |budget| self.fill(sides, budget))? {
            None => self.put_off(sides, 4 * steps),
            Some(None) => {}
            Some(Some(filling)) => {
                self.solved.insert(sides, filling);
                self.join();
                budget.spend(10 * self.model.cover.area as u64)?;
            }
        }
        Ok(true)
    }
}
