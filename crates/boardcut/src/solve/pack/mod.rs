//! Fits given pieces into a board.
//!
//! `model` lists where each piece may lie, `group` finds the symmetries, `search` meets or counts
//! the packings, and `solver` chooses how, and sorts them into classes. `densest` and `empties` put
//! further questions to that.

mod burnside;
mod densest;
mod empties;
mod group;
mod model;
mod obstacle;
mod packing;
mod scouting;
mod search;
mod solver;
mod stock;
mod symmetric;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;
use std::sync::Mutex;

use num_bigint::BigUint;

use super::asking::{self, Solve};
use crate::error::{Error, Message, Remedy, Result};
use crate::grid::{Convention, Piece, Puzzle, Turning};
use crate::search::parallel::lock;
use crate::search::{Control, Outcome};
pub(crate) use densest::Densest;
pub(crate) use empties::Row;
use model::Model;
pub use packing::Packing;
use solver::Solver;

/// A count meets packings one by one until they have this many cells in all.
const FEW_CELLS: usize = 1 << 20;
/// The pauses of a search, a few thousand steps apart, before the scout sets out.
const PATIENCE: u64 = 256;
/// The most squares of the board times cells of the pieces, which bounds the tables.
const MAX_WORK: u64 = 20_000_000;

/// The search for the packings of a [`Puzzle`].
///
/// Pieces that can lie in just the same places are alike, and swapping them makes nothing new.
///
/// ```
/// use boardcut::grid::{Board, PieceSet, Puzzle};
/// use boardcut::search::Control;
/// use boardcut::solve::Pack;
///
/// let puzzle = Puzzle::new(Board::rectangle("3x20".parse()?)).with_set(PieceSet::Pentominoes)?;
/// let outcome = Pack::new(&puzzle)?.count(&Control::new())?;
/// assert_eq!(outcome.distinct().unwrap().to_string(), "2");
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pack<'a> {
    puzzle: &'a Puzzle,
    turning: Turning,
}

impl<'a> Pack<'a> {
    /// # Errors
    /// If the puzzle has no pieces, or is past the limit: the squares round the board times the
    /// cells of the different pieces may be 20 million.
    pub fn new(puzzle: &'a Puzzle) -> Result<Self> {
        let cells: usize = puzzle.pieces.iter().map(|piece| piece.shape.area()).sum();
        let squares = puzzle.board.rows() * puzzle.board.columns();
        if cells == 0 {
            return Err(Error::invalid(
                Remedy::NameSet.after("the puzzle has no pieces; add 'piece NAME' sections, or "),
            ));
        }
        if cells as u64 * squares as u64 > MAX_WORK {
            return Err(Error::too_large(format!(
                "the board spans {squares} squares and the pieces have {cells} cells; the limit on the product is {MAX_WORK}"
            )));
        }
        Ok(Pack { puzzle, turning: Turning::default() })
    }

    /// Says whether pieces may be turned, and turned over. By default they may, unless their set is one-sided.
    #[must_use]
    pub fn turning(self, turning: Turning) -> Self {
        Pack { turning, ..self }
    }

    /// Counts the packings; where pieces repeat or the board is narrow, without meeting each.
    /// If it is stopped, the outcome is incomplete.
    ///
    /// # Errors
    /// If the tables outgrow the memory allowed, or a self-check fails.
    pub fn count(&self, control: &Control) -> Result<Outcome> {
        self.count_past(FEW_CELLS, control)
    }

    pub(super) fn count_past(&self, cells: usize, control: &Control) -> Result<Outcome> {
        self.run(control, |model, solver| solver.count(control, (cells / model.area.max(1)) as u64))
    }

    /// Every distinct solution, always in the same order.
    ///
    /// # Errors
    /// If it is stopped, if the solutions outgrow the memory allowed, and as [`Self::count`].
    pub fn solutions(&self, control: &Control) -> Result<Vec<Packing>> {
        asking::all(
            control,
            &|control, visit| self.solve(Convention::Distinct, control, visit),
            Packing::dissection,
        )
    }

    /// Any one solution, if there is one. On one thread it is always the same.
    ///
    /// # Errors
    /// If it is stopped, and as [`Self::count`].
    pub fn first_solution(&self, control: &Control) -> Result<Option<Packing>> {
        asking::first(control, &|control, visit| self.solve(Convention::Distinct, control, visit))
    }

    /// Hands each packing to `visit` as it is found, until that breaks or the search is stopped.
    /// With more than one thread, their order may vary.
    ///
    /// # Errors
    /// As [`Pack::count`].
    pub fn solve(
        &self,
        convention: Convention,
        control: &Control,
        visit: impl FnMut(Packing) -> ControlFlow<()> + Send,
    ) -> Result<Outcome> {
        let visitor = Mutex::new(Some(visit));
        let outcome = self.run(control, |model, solver| {
            solver.solve(convention, control, PATIENCE, &|placements| {
                let packing = Packing::new(model, placements);
                let mut visitor = lock(&visitor);
                visitor.take_if(|visit| visit(packing).is_break());
                visitor.is_some()
            })
        })?;
        Ok(outcome.dismissed(lock(&visitor).is_none()))
    }

    /// Why there is no packing, if that can be told at a glance: the areas, a piece that fits
    /// nowhere, a cell that no piece covers, or the balance of the colours.
    pub fn obstacle(&self) -> Option<String> {
        self.obstacle_within(&Control::new()).ok()?
    }

    fn obstacle_within(&self, control: &Control) -> Result<Option<String>> {
        obstacle::find(&Model::new(self.puzzle, self.turning, control)?, self.turning, control)
    }

    /// Why a complete search found nothing, and what would help. That may take another search,
    /// which `control` may stop.
    ///
    /// # Errors
    /// As [`Pack::count`].
    pub fn reason(&self, control: &Control) -> Result<Message> {
        let obstacle = self.obstacle_within(control).unwrap_or_default();
        let reason = obstacle.unwrap_or_else(|| "a complete search finds none".into());
        let free = self.clone().turning(Turning::Flip);
        let solve: Solve<_> = &|control, visit| free.solve(Convention::Fixed, control, visit);
        if let Some(advice) = asking::turning_helps(self.turning, control, solve)? {
            return Ok(advice.before(&format!("{reason}; ")));
        }
        Ok(match self.fits_loosely(control)? {
            Some(false) => reason.into(),
            Some(true) => Remedy::AllowEmpty.after(reason + "; they fit with room to spare, so "),
            None => Remedy::AllowEmpty.after(reason + "; to see if they fit with room to spare, "),
        })
    }

    /// Whether there is a packing if cells may stay empty, where the pieces are too few to fill the
    /// board. `None` if a short search does not tell.
    fn fits_loosely(&self, control: &Control) -> Result<Option<bool>> {
        const LOOKS: usize = 500;
        let most = |piece: &Piece| piece.copies.most.saturating_mul(piece.shape.area());
        let cover = self.puzzle.pieces.iter().map(most).fold(0, usize::saturating_add);
        if self.puzzle.may_leave_cells() || cover >= self.puzzle.board.area() {
            return Ok(Some(false));
        }
        let loose = Pack { puzzle: &self.puzzle.clone().allow_empty(), ..*self };
        asking::glance(LOOKS, control, &|control, visit| {
            loose.solve(Convention::Fixed, control, visit)
        })
    }

    fn run(
        &self,
        control: &Control,
        work: impl FnOnce(&Model, &Solver) -> Result<Outcome>,
    ) -> Result<Outcome> {
        let outcome = Model::new(self.puzzle, self.turning, control).and_then(|model| {
            if obstacle::find(&model, self.turning, control)?.is_some() {
                return Ok(Outcome::NONE);
            }
            Solver::new(&model, control)?.map_or(Ok(Outcome::NONE), |solver| work(&model, &solver))
        });
        outcome.or_else(|error| Outcome::new(BigUint::ZERO, Err(error)))
    }
}

impl Puzzle {
    /// The pieces that are placed in advance, as a packing with the other cells empty.
    pub fn start(&self) -> Packing {
        Packing::of(self, self.placed.clone())
    }

    /// The pieces of which not every copy is placed in advance.
    pub(crate) fn pieces_left(&self) -> impl Iterator<Item = &Piece> {
        let placed = |number| self.placed.iter().filter(|(piece, _)| *piece == number).count();
        let is_left =
            move |&(number, piece): &(usize, &Piece)| piece.copies().1 != Some(placed(number));
        self.pieces.iter().enumerate().filter(is_left).map(|(_, piece)| piece)
    }
}
