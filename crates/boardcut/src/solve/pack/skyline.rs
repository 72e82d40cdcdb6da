//! Packs rectangles into a rectangle, always into the narrowest valley of those laid so far.
//!
//! With large pieces, the first open cell is a poor place to go on from: a slot that nothing fits
//! may be left rows earlier, and be met only after all beside it is filled in every way. Here the
//! state is a skyline, and it is dropped as soon as the pieces left cannot span some valley or
//! column, or the thin ones cannot fill its tight places.

use super::job::Job;
use crate::search::{Budget, Flow, Meter};
use crate::solve::cover::crew::Sink;
use crate::solve::cover::{Cover, Move, Placement, Stock};

/// With more pieces, states recur so often that remembering them is better.
const MOST_PIECES: usize = 64;
/// The budget's steps for each state.
const STEPS: u64 = 5;
const BRANCHES: usize = 2000;

/// Columns that are filled to one depth, as far as `end`.
#[derive(Clone, Copy, Default)]
struct Run {
    end: u32,
    depth: u32,
}

/// It stands at each end of a skyline.
const WALL: Run = Run { end: 0, depth: u32::MAX };

struct Brick {
    number: u32,
    kind: usize,
    rows: u32,
    columns: u32,
}

pub struct Skyline<'a> {
    job: &'a Job<'a>,
    cover: &'a Cover,
    rows: u32,
    columns: u32,
    bricks: Vec<Brick>,
    /// Each kind and its two sides, the thinnest first.
    sides: Vec<(usize, u32, u32)>,
    /// For each length, how many of those are no thicker.
    thinner: Vec<u8>,
    /// Whether the mirror images of a packing are packings too, which colours may prevent.
    has_mirrors: bool,
}

struct Stacking<'b> {
    budget: &'b Budget<'b>,
    stock: Stock,
    path: Vec<Placement>,
    /// The skyline after each piece, between walls.
    skylines: Vec<Vec<Run>>,
    /// For each number of the thinnest kinds, the cells that only those can cover.
    needs: Vec<u64>,
    steps: u64,
}

type Leaf<'l> = &'l mut dyn FnMut(&[Placement]) -> Flow;

/// Its rows and columns, if it is a rectangle that may lie anywhere on a full board of this size.
fn extent(laid: &Move, board: (u32, u32)) -> Option<(u32, u32)> {
    let (stride, last) = (board.1 + 1, *laid.offsets.last()?);
    let (rows, columns) = (last / stride + 1, last % stride + 1);
    let brick = (0..rows).flat_map(|row| (0..columns).map(move |it| row * stride + it));
    let places = (board.0 + 1 - rows) * (stride - columns);
    (laid.offsets.iter().copied().eq(brick) && laid.starts.len() == places as usize)
        .then_some((rows, columns))
}

impl<'a> Skyline<'a> {
    /// `None` unless it can do the job.
    pub fn new(job: &'a Job) -> Option<Self> {
        let (cover, (rows, columns)) = (&job.model.cover, job.model.rectangle()?);
        let (rows, columns) = (rows as u32, columns as u32);
        let pieces: usize = job.stock.rations.iter().map(|it| it.copies.most).sum();
        let are_pieces = cover.kinds.iter().all(|kind| !kind.is_gap && !kind.moves.is_empty());
        (are_pieces && pieces.max(cover.kinds.len()) <= MOST_PIECES).then_some(())?;
        let brick = |number: usize| {
            let (laid, number) = (&cover.moves[number], number as u32);
            let (rows, columns) = extent(laid, (rows, columns))?;
            Some(Brick { number, kind: laid.kind, rows, columns })
        };
        let bricks = cover.kinds.iter().flat_map(|kind| kind.moves.clone()).map(brick);
        let bricks = bricks.collect::<Option<Vec<_>>>()?;
        let sides = |it: &Brick| (it.kind, it.rows.min(it.columns), it.rows.max(it.columns));
        let mut sides = Vec::from_iter(bricks.iter().map(sides));
        sides.dedup();
        sides.sort_by_key(|&(_, short, _)| short);
        let thinner = (0..=rows).map(|length| sides.partition_point(|it| it.1 <= length) as u8);
        let thinner = thinner.collect();
        let has_mirrors = job.has_plain_symmetry();
        Some(Skyline { job, cover, rows, columns, bricks, sides, thinner, has_mirrors })
    }

    fn stacking<'b>(&self, budget: &'b Budget) -> Stacking<'b> {
        let mut skylines = vec![Vec::new(); MOST_PIECES + 2];
        skylines[0] = vec![WALL, Run { end: self.columns, depth: 0 }, WALL];
        let needs = vec![0; self.sides.len() + 1];
        Stacking {
            budget,
            stock: self.job.stock.clone(),
            path: Vec::new(),
            skylines,
            needs,
            steps: 0,
        }
    }

    /// The narrowest valley, and of those the shallowest filled. 0 if the board is full, and `None`
    /// if it is hopeless.
    #[inline]
    fn valley(&self, stacking: &mut Stacking) -> Option<usize> {
        // The lengths below 64 that some pieces add up to.
        let mut sums = 1u64;
        for &(kind, short, long) in &self.sides {
            for _ in 0..stacking.stock.left(kind) {
                sums |= sums.unbounded_shl(short) | sums.unbounded_shl(long);
            }
        }
        let is_no_sum = |length: u32| (!sums).unbounded_shr(length) & 1 == 1;
        let (skyline, needs) = (&stacking.skylines[stacking.path.len()], &mut stacking.needs[..]);
        needs.fill(0);
        let (mut best, mut is_hopeless) = ((u64::MAX, 0), false);
        for (place, runs) in skyline.windows(3).enumerate() {
            let (width, room) = (runs[1].end - runs[0].end, self.rows - runs[1].depth);
            let rim = runs[0].depth.min(runs[2].depth).min(self.rows);
            let sunk = rim.saturating_sub(runs[1].depth);
            is_hopeless |= is_no_sum(room) | (is_no_sum(width) & (sunk > 0));
            needs[usize::from(self.thinner[width.min(room) as usize])] += u64::from(width * sunk);
            needs[usize::from(self.thinner[room as usize])] += u64::from(width * (room - sunk));
            let rank =
                if sunk > 0 { u64::from(width) << 32 | u64::from(runs[1].depth) } else { u64::MAX };
            best = if rank < best.0 { (rank, place + 1) } else { best };
        }
        let mut spare = -(needs[0] as i64);
        for (&(kind, short, long), &need) in self.sides.iter().zip(&needs[1..]) {
            is_hopeless |= spare < 0;
            spare += stacking.stock.left(kind) as i64 * i64::from(short * long) - need as i64;
        }
        (!is_hopeless && spare >= 0).then_some(best.1)
    }

    /// Follows `forced`, and then tries every brick, until `most` are laid or the board is full.
    fn descend(
        &self,
        stacking: &mut Stacking,
        forced: &[Placement],
        most: usize,
        leaf: Leaf,
    ) -> Flow {
        let laid = stacking.path.len();
        stacking.steps += 1;
        if stacking.steps.is_multiple_of(1 << 12) {
            stacking.budget.spend(STEPS << 12)?;
        }
        let Some(place) = self.valley(stacking) else { return Ok(()) };
        if place == 0 || laid == most {
            return leaf(&stacking.path);
        }
        let (start, Run { end, depth }) =
            (stacking.skylines[laid][place - 1].end, stacking.skylines[laid][place]);
        for brick in &self.bricks {
            let own = Run { end: start + brick.columns, depth: depth + brick.rows };
            let placement = (depth * (self.columns + 1) + start, brick.number);
            if own.end > end
                || own.depth > self.rows
                || forced.get(laid).is_some_and(|&forced| forced != placement)
                || stacking
                    .path
                    .first()
                    .is_some_and(|&first| self.outranks(brick, (depth, start), first))
                || !stacking.stock.take(brick.kind)
            {
                continue;
            }
            let (before, after) = stacking.skylines.split_at_mut(laid + 1);
            let (old, new) = (&before[laid], &mut after[0]);
            new.clear();
            new.extend_from_slice(&old[..place - usize::from(old[place - 1].depth == own.depth)]);
            if own.end < end {
                new.extend([own, old[place]]);
            } else if old[place + 1].depth != own.depth {
                new.push(own);
            }
            new.extend_from_slice(&old[place + 1..]);
            stacking.path.push(placement);
            self.descend(stacking, forced, most, leaf)?;
            stacking.path.pop();
            stacking.stock.put_back(brick.kind);
        }
        Ok(())
    }

    /// Whether it lies in a corner, and is smaller than the piece in the first. Some mirror image
    /// of every packing has no such piece, so only those are sought.
    #[inline]
    fn outranks(&self, brick: &Brick, (row, column): (u32, u32), first: Placement) -> bool {
        let size = |kind: usize| self.cover.kinds[kind].size;
        self.has_mirrors
            && (row == 0 || row + brick.rows == self.rows)
            && (column == 0 || column + brick.columns == self.columns)
            && size(brick.kind) < size(self.cover.kind_of(first))
    }

    /// Hands on every image of a packing, if it is the least of those that are sought.
    fn spread(&self, path: &[Placement], sink: Sink) -> Flow {
        let (mut packing, mut images) = (path.to_vec(), Vec::new());
        packing.sort_unstable();
        self.job.group.each_image(self.cover, &packing, |_, image| images.push(image.to_vec()));
        images.sort_unstable();
        images.dedup();
        let is_sought = |image: &&Vec<Placement>| {
            !image.iter().any(|&(at, number)| {
                let brick = &self.bricks[self.bricks.partition_point(|it| it.number < number)];
                self.outranks(brick, (at / (self.columns + 1), at % (self.columns + 1)), image[0])
            })
        };
        if images.iter().find(is_sought) != Some(&packing) {
            return Ok(());
        }
        images.iter().try_for_each(|image| sink(0, image))
    }

    pub fn list(&self, budget: &Budget, sink: Sink) -> Flow {
        let (budget, mut branches) = (&budget.rest(), Vec::new());
        for most in 0..=MOST_PIECES {
            branches.clear();
            self.descend(&mut self.stacking(budget), &[], most, &mut |path| {
                branches.push(path.to_vec());
                Ok(())
            })?;
            if !(1..BRANCHES).contains(&branches.len()) {
                break;
            }
        }
        let meter = Meter::new(&budget.control, branches.len() as f64);
        let mut workers = vec![(); budget.control.threads.min(branches.len()).max(1)];
        budget.for_each(&mut workers, branches.iter(), |(), branch| {
            self.descend(&mut self.stacking(budget), branch, usize::MAX, &mut |path| {
                self.spread(path, sink)
            })?;
            Ok(meter.advance(1.0)?)
        })
    }
}
