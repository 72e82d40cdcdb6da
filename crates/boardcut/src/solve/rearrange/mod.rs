//! Cuts one shape into pieces that can be moved to fill another.
//!
//! A piece is a motion from the board to the target, with the cells that it is certain to hold and
//! those that it may. The search chooses one motion after another, each for a cell that no motion
//! so far could cover. Once it has them all, most cells have only one piece that could take them.
//!
//! # An example
//!
//! A board of 2x3 is to fill the target on the right, in two pieces:
//!
//! ```text
//! # # #      # # . .      The first motion lays the board's top left corner on the target's. Its
//! # # #      # # # #      piece may hold any cell but the top right one, which would fall outside.
//! ```
//!
//! That cell is now needy, and so is the last cell of the target, which the first piece cannot
//! reach. The second piece must cover both. Among the few motions that do so is the slide down and
//! to the right, and then the only choice left is how far along its row the second piece goes.
//!
//! # Glossary
//!
//! | Term | Meaning | Module |
//! |---|---|---|
//! | Spot | A cell of either shape. The rows of the target follow those of the board. | `shapes` |
//! | Facing | The target, turned one way. A motion is a facing and a slide. | `shapes` |
//! | Anchor | The cell for which a piece was chosen. The piece is certain of it. | `state` |
//! | Possible, taken | The spots that a piece may cover, and those that some piece is certain of | `state` |
//! | Needy spot | One that no piece so far could cover | `choices` |
//! | Witness | A needy spot that is tried before the others, since it lies far out | `witnesses` |
//! | Filling | The piece at each cell of the target. A cut counts once, however many it has. | `register` |
//!
//! `search` runs the complete search on all threads, which take its `branches` from an `agenda`.
//! `hunches` seeks good answers by chance. `packing` is a second engine, for congruent or tiny pieces,
//! and `quest` chooses between the two.

mod agenda;
mod branches;
mod choices;
mod hunches;
mod packing;
mod quest;
mod register;
mod search;
mod shapes;
mod state;
mod witnesses;

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::asking::{self, Solve};
use crate::error::{Error, Result};
use crate::grid::{Board, Convention, Dissection, Turn, Turning, View};
use crate::search::{Budget, Control, MILLISECOND, Outcome, Stopped};
use crate::words::counted;
pub(crate) use quest::Quest;

/// The puzzle of cutting a board into connected pieces that can be moved to fill a target.
///
/// If both shapes have labels, each cell must land on one with the same label, or like itself with
/// none. A solution is a cut of the board, which counts once however many ways its pieces fill the target.
///
/// ```
/// use boardcut::{Board, search::Control, solve::Rearrange};
///
/// let (board, target): (Board, Board) = ("4x9".parse()?, "6x6".parse()?);
/// let (puzzle, control) = (Rearrange::new(&board, &target)?, Control::new());
/// assert_eq!(puzzle.fewest(&control)?.best.unwrap().cut.pieces(), 2);
/// assert_eq!(puzzle.count(2, &control)?.fixed().unwrap().to_string(), "2");
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Rearrange<'a> {
    board: &'a Board,
    target: &'a Board,
    turning: Turning,
    is_congruent: bool,
}

/// A cut of the board, and one way in which its pieces fill the target.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rearrangement {
    /// The pieces on the board.
    pub cut: Dissection,
    /// The pieces on the target, with the same numbers.
    pub target: Dissection,
}

/// The answer with the fewest pieces that a search has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fewest {
    /// There is none if no number of pieces will do, or if none was found in time.
    pub best: Option<Rearrangement>,
    /// Whether a complete search has ruled out fewer pieces; or with no answer, every number.
    pub is_proved: bool,
}

impl Stopped for Fewest {
    fn is_stopped(&self) -> bool {
        !self.is_proved
    }
}

impl<'a> Rearrange<'a> {
    /// The most cells of either shape.
    pub const MAX_AREA: usize = 5000;

    /// # Errors
    /// If the shapes are on different grids, if one has given cuts, or if one is past a limit.
    pub fn new(board: &'a Board, target: &'a Board) -> Result<Self> {
        if board.grid() != target.grid() {
            let [own, theirs] = [board, target].map(|it| it.grid().noun());
            return Err(Error::invalid(format!(
                "the board is of {own}s, and the target is of {theirs}s; give both on one grid"
            )));
        }
        for shape in [board, target] {
            shape.require_uncut("a rearrangement")?;
            if shape.area() > Self::MAX_AREA || View::of(shape).columns > 1000 {
                return Err(Error::too_large(format!(
                    "a shape to rearrange may have at most {} cells, and be 1000 across; choose a smaller one",
                    Self::MAX_AREA
                )));
            }
        }
        Ok(Rearrange { board, target, turning: Turning::default(), is_congruent: false })
    }

    /// Says whether pieces may be turned, and turned over. By default they may.
    #[must_use]
    pub fn turning(self, turning: Turning) -> Self {
        Rearrange { turning, ..self }
    }

    /// Says whether the pieces must have one size and shape, by the same motions.
    #[must_use]
    pub fn congruent(self, is_congruent: bool) -> Self {
        Rearrange { is_congruent, ..self }
    }

    /// Finds an answer with the fewest pieces. If it is stopped, it gives the best so far.
    ///
    /// # Errors
    /// If the search outgrows the memory allowed.
    pub fn fewest(&self, control: &Control) -> Result<Fewest> {
        let quest = Quest::new(*self, None);
        for pieces in quest.numbers() {
            let mut best = None;
            let outcome = quest.solve(pieces, Convention::Fixed, control, &mut |answer| {
                best = Some(answer);
                ControlFlow::Break(())
            })?;
            if !outcome.is_none() {
                let best = best.or_else(|| quest.best_so_far());
                let is_proved = best.as_ref().is_some_and(|it| it.cut.pieces() == pieces);
                return Ok(Fewest { best, is_proved });
            }
        }
        Ok(Fewest { best: None, is_proved: true })
    }

    /// Counts the cuts into just so many pieces. If it is stopped, the outcome is incomplete.
    ///
    /// # Errors
    /// If the cuts, which it must remember, outgrow the memory allowed.
    pub fn count(&self, pieces: usize, control: &Control) -> Result<Outcome> {
        Quest::new(*self, Some(pieces)).count(pieces, control)
    }

    /// Hands each cut into just so many pieces to `visit`, until that breaks or the search is
    /// stopped. With more than one thread, their order may vary.
    ///
    /// # Errors
    /// As [`Rearrange::count`].
    pub fn solve(
        &self,
        pieces: usize,
        convention: Convention,
        control: &Control,
        mut visit: impl FnMut(Rearrangement) -> ControlFlow<()> + Send,
    ) -> Result<Outcome> {
        Quest::new(*self, Some(pieces)).solve(pieces, convention, control, &mut visit)
    }

    /// Whether a short search finds an answer once the pieces may move freely.
    pub(crate) fn helps_to_turn(&self, pieces: usize, control: &Control) -> bool {
        let (free, budget) = (
            Quest::new(self.turning(Turning::Flip), Some(pieces)),
            Budget::of(200 * MILLISECOND, control),
        );
        let solve: Solve<_> =
            &|budget, visit| free.solve_within(pieces, Convention::Fixed, budget, Some(visit));
        self.turning != Turning::Flip && matches!(asking::first(&budget, solve), Ok(Some(_)))
    }

    /// Whether labels must match. A shape with none takes any.
    pub(crate) fn has_colours(&self) -> bool {
        self.board.has_labels() && self.target.has_labels()
    }

    /// Why no number of pieces will do, if that can be told at a glance.
    pub fn obstacle(&self) -> Option<String> {
        let [own, theirs] = [self.board, self.target].map(Board::area);
        if own != theirs {
            let cells = counted(own, "cell");
            return Some(format!(
                "the areas differ: the board has {cells}, and the target has {theirs}"
            ));
        }
        let colour = |shape: &'a Board, (r, c)| shape.label(r, c).filter(|_| self.has_colours());
        if let Some((colour, [own, theirs])) = self.unequal(colour) {
            let cells = counted(own, "cell");
            let colour = colour.map_or("with no label".into(), |colour| format!("of '{colour}'"));
            return Some(format!("the board has {cells} {colour}, and the target has {theirs}"));
        }
        // A slide by half a square each way changes how quarter squares point.
        let grid = self.board.grid();
        let keeps_bearings = self.turning == Turning::NoTurn && !grid.facts().has_diamonds;
        let bearing = |shape, cell| (colour(shape, cell), grid.profile(cell, Turn::IDENTITY));
        let (_, [own, theirs]) = self.unequal(bearing).filter(|_| keeps_bearings)?;
        Some(format!(
            "pieces that only slide keep the way that each cell points, and the board has {own} of a kind of which the target has {theirs}"
        ))
    }

    /// A kind of cell that the two shapes have in different numbers, and those numbers.
    fn unequal<K: Ord>(
        &self,
        kind: impl Fn(&'a Board, (usize, usize)) -> K,
    ) -> Option<(K, [usize; 2])> {
        let mut tallies = BTreeMap::<K, [usize; 2]>::new();
        for (side, shape) in [self.board, self.target].into_iter().enumerate() {
            shape.cells().for_each(|cell| tallies.entry(kind(shape, cell)).or_default()[side] += 1);
        }
        tallies.into_iter().rfind(|(_, [own, theirs])| own != theirs)
    }

    /// No piece lies in two parts of either shape.
    pub(crate) fn parts(&self) -> usize {
        let [own, theirs] = [self.board, self.target].map(|it| it.cells.parts(|_, _| true).1);
        own.max(theirs)
    }
}
