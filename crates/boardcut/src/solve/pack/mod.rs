//! Fits given pieces into a board.
//!
//! # An example
//!
//! Two L trominoes are to fill a board of 2x3. `model` turns that into an exact cover with one
//! kind of piece, which has two copies and four moves, and `cover` finds its two packings:
//!
//! ```text
//! AAB    ABB
//! ABB    AAB
//! ```
//!
//! `group` finds the four symmetries of the board. The identity and the half turn leave both
//! packings unchanged, and the two mirrors leave neither. By Burnside's lemma there is
//! (2 + 2 + 0 + 0) / 4 = 1 distinct packing. `counting` works that out without meeting them, and
//! `listing` meets both, and shows the one that comes first among its images.
//!
//! # Glossary
//!
//! The words for the search itself, such as kind, move and stock, are explained in `cover`.
//!
//! | Term | Meaning |
//! |---|---|
//! | Model | The puzzle as an exact cover, and the way back to its pieces and cells |
//! | Heading | The way in which the search crosses the board. It can change the work tenfold. |
//! | Job | A model along one heading, with its stock and its symmetries |
//! | Action | What one symmetry does to packings |
//! | Opening | A place for one piece that is laid first, and stands for its symmetric places |
//! | Engine | A way to search for every packing. `strategy` chooses it. |
//! | Finder | A way to seek just one packing. The finders take `turns` with the engine. |
//!
//! `densest` and `empties` put further questions to the same searches.

mod blocks;
mod counting;
mod densest;
mod empties;
mod group;
mod job;
mod listing;
mod model;
mod obstacle;
mod packing;
mod skyline;
mod strategy;
#[cfg(test)]
mod tests;
mod turns;

use std::ops::ControlFlow;
use std::sync::Mutex;

use super::asking::{self, Solve, Visitor};
use super::base::Heading;
use crate::error::{Error, Message, Remedy, Result};
use crate::grid::{Convention, Piece, Puzzle, Turning};
use crate::search::parallel::lock;
use crate::search::{Budget, Control, Flow, MILLISECOND, Outcome};
pub(crate) use densest::Densest;
pub(crate) use empties::Row;
#[cfg(test)]
pub(super) use job::Engine;
use job::Job;
use model::Model;
pub use packing::Packing;
use strategy::Orders;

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
    orders: Orders,
}

impl<'a> Pack<'a> {
    /// # Errors
    /// If the puzzle has no pieces, or is past the limit: the squares round the board times the
    /// cells of the different pieces may be 20 million.
    pub fn new(puzzle: &'a Puzzle) -> Result<Self> {
        puzzle.board.require_uncut("a packing")?;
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
        Ok(Pack { puzzle, turning: Turning::default(), orders: Orders::default() })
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
        let budget = &Budget::unlimited(control);
        self.run(budget, |job| strategy::count(job, self.orders, budget))
    }

    /// Every distinct solution, always in the same order.
    ///
    /// # Errors
    /// If it is stopped, if the solutions outgrow the memory allowed, and as [`Self::count`].
    pub fn solutions(&self, control: &Control) -> Result<Vec<Packing>> {
        asking::all(
            control,
            &|budget, visit| self.solve_within(Convention::Distinct, budget, visit),
            Packing::dissection,
        )
    }

    /// Any one solution, if there is one. On one thread it is always the same.
    ///
    /// # Errors
    /// If it is stopped, and as [`Self::count`].
    pub fn first_solution(&self, control: &Control) -> Result<Option<Packing>> {
        let solve: Solve<_> =
            &|budget, visit| self.solve_within(Convention::Distinct, budget, visit);
        Ok(asking::first(&Budget::unlimited(control), solve)?)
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
        mut visit: impl FnMut(Packing) -> ControlFlow<()> + Send,
    ) -> Result<Outcome> {
        self.solve_within(convention, &Budget::unlimited(control), &mut visit)
    }

    pub(super) fn solve_within(
        &self,
        convention: Convention,
        budget: &Budget,
        visit: Visitor<Packing>,
    ) -> Result<Outcome> {
        let visitor = Mutex::new(Some(visit));
        let show = |model: &Model, placements: &[_]| {
            let packing = Packing::new(model, placements);
            asking::hand_over(packing, &mut lock(&visitor))
        };
        self.run(budget, |job| strategy::list(job, self.orders, (convention, &show), budget))
    }

    /// Why there is no packing, if that can be told at a glance: the areas, a piece that fits
    /// nowhere, a cell that no piece covers, or the balance of the colours.
    pub fn obstacle(&self) -> Option<String> {
        self.obstacle_within(&Control::new())
    }

    fn obstacle_within(&self, control: &Control) -> Option<String> {
        let budget = &Budget::unlimited(control);
        obstacle::find(&self.model(budget).ok()?, budget).ok()?
    }

    /// Why a complete search found nothing, and what would help. That may take another search,
    /// which `control` may stop.
    ///
    /// # Errors
    /// As [`Pack::count`].
    pub fn reason(&self, control: &Control) -> Result<Message> {
        let obstacle = self.obstacle_within(control);
        let reason = obstacle.unwrap_or_else(|| "a complete search finds none".into());
        let free = self.clone().turning(Turning::Flip);
        let solve: Solve<_> = &|budget, visit| free.solve_within(Convention::Fixed, budget, visit);
        if let Some(advice) = asking::turning_helps((self.turning, u64::MAX), control, solve)? {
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
        let most = |piece: &Piece| piece.copies.most.saturating_mul(piece.shape.area());
        let cover = self.puzzle.pieces.iter().map(most).fold(0, usize::saturating_add);
        if self.puzzle.may_leave_cells() || cover >= self.puzzle.board.area() {
            return Ok(Some(false));
        }
        let loose = Pack { puzzle: &self.puzzle.clone().allow_empty(), ..*self };
        asking::glance(50 * MILLISECOND, control, &|budget, visit| {
            loose.solve_within(Convention::Fixed, budget, visit)
        })
    }

    fn model(&self, budget: &Budget) -> Flow<Model<'a>> {
        Model::new(self.puzzle, self.turning, self.orders.heading.unwrap_or(Heading::PLAIN), budget)
    }

    /// `None` if it is plain that there is no packing.
    fn job(&self, budget: &Budget) -> Flow<Option<Job<'a>>> {
        let model = self.model(budget)?;
        if obstacle::find(&model, budget)?.is_some() { Ok(None) } else { Job::new(model, budget) }
    }

    fn run(&self, budget: &Budget, work: impl FnOnce(&Job) -> Result<Outcome>) -> Result<Outcome> {
        match self.job(budget) {
            Ok(job) => job.as_ref().map_or(Ok(Outcome::NONE), work),
            Err(halt) => Outcome::halted(0u8, halt),
        }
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
