//! Lists every cut of the board, and puts each one's pieces to `pack`.
//!
//! This suits congruent pieces, of which there are few cuts. It also suits tiny pieces, which have so
//! many fillings that a search of their motions would meet each cut thousands of times.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;

use super::Rearrange;
use super::search::Sink;
use super::shapes::Shapes;
use crate::error::Result;
use crate::grid::{Board, Convention, Dissection, Form, Puzzle, Square};
use crate::search::{Budget, Flow, MILLISECOND};
use crate::solve::base::Site;
use crate::solve::{Pack, Split, asking};

/// The sets of pieces that are remembered, with their fillings.
const MOST_REMEMBERED: usize = 1 << 20;
const FORECAST_STEPS: u64 = 20 * MILLISECOND;

/// The cells of the target that the pieces of each form cover.
type Filling = Vec<Vec<Vec<Square>>>;

impl Rearrange<'_> {
    /// Whether the pieces of a cut have one shape.
    pub(super) fn are_alike(&self, site: &Site, cut: &[u32], pieces: usize) -> bool {
        let cut = Dissection::unnamed(site.picture(|cell| Some(cut[cell])), pieces);
        let form = |piece| Form::of(&cut.shape(piece), self.turning);
        let first = form(0);
        (1..pieces).all(|piece| form(piece) == first)
    }

    /// Works on the puzzle whose solutions are all the cuts that may do.
    fn with_cuts<T>(&self, pieces: usize, work: impl FnOnce(Split) -> Result<T>) -> Result<T> {
        if self.is_congruent {
            return work(Split::new(&self.board.plain(), pieces)?.turning(self.turning));
        }
        // Where every cell has a zero, all connected pieces have equal sums.
        let zeros = Board::labelled(&self.board.cells.map(|_, _| Some(Some("0"))));
        work(Split::new(&zeros, pieces)?.any_shape(true).sums(true)?)
    }

    /// The steps that [`Self::cut_and_pack`] would take, if the cuts can be counted in a moment.
    pub(super) fn packing_steps(&self, pieces: usize, budget: &Budget) -> Option<u64> {
        let quiet = budget.control.on_progress(&|_| ());
        let own = budget.part(FORECAST_STEPS);
        let cuts = self.with_cuts(pieces, |split| split.count_within(&own.under(&quiet))).ok()?;
        u64::try_from(cuts.fixed()?).ok()?.checked_mul(self.steps_of_cut(pieces))
    }

    fn steps_of_cut(&self, pieces: usize) -> u64 {
        (40 * self.board.area() + 400 * pieces) as u64
    }

    /// Hands on each cut of the board whose pieces fill the target.
    pub(super) fn cut_and_pack(
        &self,
        shapes: &Shapes,
        pieces: usize,
        budget: &Budget,
        sink: Sink,
    ) -> Flow {
        let (mut known, mut remembered, mut ending) = (FxHashMap::default(), 0, Ok(()));
        let mut visit = |cut: Dissection| -> Flow {
            budget.spend(self.steps_of_cut(pieces))?;
            let mut kinds = BTreeMap::<Form, (Board, Vec<u32>)>::new();
            for piece in 0..pieces as u32 {
                let shape = self.coloured(self.board, |at| cut.squares.get(at) == Some(piece));
                kinds
                    .entry(Form::of(&shape, self.turning))
                    .or_insert((shape, Vec::new()))
                    .1
                    .push(piece);
            }
            let key = Vec::from_iter(kinds.iter().map(|(form, kind)| (form.clone(), kind.1.len())));
            if remembered > MOST_REMEMBERED {
                (known, remembered) = (FxHashMap::default(), 0);
            }
            if !known.contains_key(&key) {
                known.insert(key.clone(), self.fill(kinds.values(), budget)?);
                remembered += self.board.area();
            }
            let Some(filling) = &known[&key] else { return Ok(()) };
            let [board, target] = &shapes.sites;
            let mut labels = vec![0; target.area()];
            for (cells, &piece) in filling.iter().flatten().zip(kinds.values().flat_map(|it| &it.1))
            {
                cells
                    .iter()
                    .filter_map(|&at| target.cell(at))
                    .for_each(|cell| labels[cell] = piece);
            }
            sink([
                &Vec::from_iter(board.squares.iter().filter_map(|&at| cut.squares.get(at))),
                &labels,
            ])
        };
        let outcome = self.with_cuts(pieces, |split| {
            split.solve_within(Convention::Fixed, budget, &mut |cut| {
                ending = visit(cut);
                if ending.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        })?;
        ending.and(outcome.halt().map_or(Ok(()), Err))
    }

    /// Some cells of a shape. If colours matter, each has one, since in a packing a plain cell matches any.
    fn coloured(&self, shape: &Board, has: impl Fn(Square) -> bool) -> Board {
        let is_coloured = self.has_colours();
        let colour = |(r, c): Square| is_coloured.then(|| shape.label(r, c).unwrap_or("#"));
        Board::labelled(&shape.cells.map(|at, _| has(at).then(|| colour(at))))
    }

    /// One packing of the target by so many pieces of each shape.
    fn fill<'k>(
        &self,
        kinds: impl Iterator<Item = &'k (Board, Vec<u32>)>,
        budget: &Budget,
    ) -> Flow<Option<Filling>> {
        let add =
            |puzzle: Puzzle, (name, (shape, own)): (usize, &(Board, Vec<u32>))| -> Result<Puzzle> {
                puzzle.with_piece(&name.to_string(), shape.clone(), own.len()..=own.len())
            };
        let puzzle =
            kinds.enumerate().try_fold(Puzzle::new(self.coloured(self.target, |_| true)), add)?;
        let pack = Pack::new(&puzzle)?.turning(self.turning);
        let solve: asking::Solve<_> =
            &|budget, visit| pack.solve_within(Convention::Fixed, budget, visit);
        let quiet = budget.control.threads(1).on_progress(&|_| ());
        Ok(asking::first(&budget.under(&quiet), solve)?.map(|packing| {
            let mut filling = vec![Vec::new(); puzzle.pieces().len()];
            let laid = packing.dissection().cells().into_iter().zip(packing.pieces());
            laid.for_each(|(cells, &kind)| filling[kind].push(cells));
            filling
        }))
    }
}
