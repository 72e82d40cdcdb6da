//! Cuts any board into congruent pieces.
//!
//! A dissection is one piece, which holds a chosen anchor cell, and an isometry for each copy of
//! it. The search (`node`) narrows both down at once. It ends in one of two ways: the piece is
//! whole and the rest must be tiled with it (`tiling`), or every isometry is chosen and the
//! piece must be found (`sharing`). Both can count without listing.
//!
//! Where a piece can have few shapes, `growth` tries each instead, and `paving` counts its tilings.
//!
//! Where the motions turn a region onto itself, `conical` hands its cuts to the cones of `count`.
//!
//! Quarter squares that make whole diamonds can move in more ways than the cells. So a board of
//! diamonds is two problems: one with a cell for each diamond, and one for the pieces that part some.

mod bits;
mod conical;
mod corners;
mod growth;
mod head_start;
mod motions;
mod node;
mod obstacle;
mod openings;
mod paving;
mod piece;
mod problem;
mod search;
mod sharing;
mod tally;
mod tiling;
mod uniqueness;

use std::ops::ControlFlow;
use std::sync::Mutex;

use rustc_hash::FxHashSet;

use super::asking::{self, Solve};
use crate::error::{Error, ErrorKind, Message, Remedy, Result};
use crate::grid::{Board, Convention, Dissection, Frame, Grid, Lattice, Turning};
use crate::search::parallel::lock;
use crate::search::{Control, Outcome};
use problem::Problem;
pub(super) use search::Engine;
pub use uniqueness::Uniqueness;

/// The most bytes of solutions that a listing of distinct ones remembers.
const REMEMBERED_BYTES: usize = 64 << 20;

const NONE_FOUND: &str = "a complete search finds none";

/// The puzzle of cutting a board into congruent pieces that share its marks equally.
///
/// ```
/// use boardcut::read::{ReadOptions, read_board};
/// use boardcut::search::Control;
/// use boardcut::solve::Split;
///
/// let board = read_board(b"##\n##\n####\n####", &ReadOptions::new())?.board;
/// let outcome = Split::new(&board, 4)?.count(&Control::new())?;
/// assert_eq!(outcome.distinct().unwrap().to_string(), "1");
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Split<'a> {
    pub(super) board: &'a Board,
    pub(super) pieces: usize,
    pub(super) turning: Turning,
}

impl<'a> Split<'a> {
    /// # Errors
    /// If `pieces` is 0, or the board is past a limit.
    pub fn new(board: &'a Board, pieces: usize) -> Result<Self> {
        if pieces == 0 {
            return Err(Error::invalid("a board cannot be cut into 0 pieces"));
        }
        let is_wide = |lattice| Frame::within(lattice, board).columns > 1000;
        if (board.grid() != Grid::Square && is_wide(Lattice::Cells(board.grid())))
            || (Problem::has_diamonds(board, pieces) && is_wide(Lattice::Diamonds))
        {
            return Err(Error::too_large(
                "the board reaches too far to split on this grid; choose a shorter one",
            ));
        }
        Ok(Split { board, pieces, turning: Turning::default() })
    }

    /// Says whether pieces may be turned over. By default they may.
    #[must_use]
    pub fn turning(self, turning: Turning) -> Self {
        Split { turning, ..self }
    }

    /// Counts the solutions, mostly without meeting them one by one. If it is stopped, the
    /// outcome is incomplete.
    ///
    /// # Errors
    /// If the search outgrows the memory allowed, or a self-check fails.
    pub fn count(&self, control: &Control) -> Result<Outcome> {
        self.count_by(Engine::for_count, control)
    }

    pub(super) fn count_by(
        &self,
        engine: fn(&Problem) -> Engine,
        control: &Control,
    ) -> Result<Outcome> {
        Ok(self.sum(|problem| search::run(problem, engine(problem), control, None))?.0)
    }

    /// Every distinct solution, always in the same order.
    ///
    /// # Errors
    /// If it is stopped, if the solutions outgrow the memory allowed, and as [`Self::count`].
    pub fn solutions(&self, control: &Control) -> Result<Vec<Dissection>> {
        asking::all(
            control,
            &|control, visit| self.solve(Convention::Distinct, control, visit),
            |cut| cut,
        )
    }

    /// Any one solution, if there is one. On one thread it is always the same.
    ///
    /// # Errors
    /// If it is stopped, and as [`Self::count`].
    pub fn first_solution(&self, control: &Control) -> Result<Option<Dissection>> {
        asking::first(control, &|control, visit| self.solve(Convention::Distinct, control, visit))
    }

    /// Hands each solution to `visit` as it is found, until that breaks or the search is stopped.
    /// With more than one thread, their order may vary.
    ///
    /// # Errors
    /// As [`Split::count`].
    pub fn solve(
        &self,
        convention: Convention,
        control: &Control,
        visit: impl FnMut(Dissection) -> ControlFlow<()> + Send,
    ) -> Result<Outcome> {
        Ok(self.list(convention, Engine::for_listing, control, visit)?.0)
    }

    /// As `solve`, by the main search, and says how many steps that took.
    pub(crate) fn solve_in_steps(
        &self,
        convention: Convention,
        control: &Control,
        visit: impl FnMut(Dissection) -> ControlFlow<()> + Send,
    ) -> Result<(Outcome, u64)> {
        self.list(convention, |_| Engine::Narrowing, control, visit)
    }

    pub(super) fn list(
        &self,
        convention: Convention,
        engine: fn(&Problem) -> Engine,
        control: &Control,
        mut visit: impl FnMut(Dissection) -> ControlFlow<()> + Send,
    ) -> Result<(Outcome, u64)> {
        self.sum(|problem| {
            Split::list_one(problem, convention, engine(problem), control, &mut visit)
        })
    }

    fn list_one(
        problem: &Problem,
        convention: Convention,
        engine: Engine,
        control: &Control,
        visit: impl FnMut(Dissection) -> ControlFlow<()> + Send,
    ) -> Result<(Outcome, u64)> {
        let state = Mutex::new((Some(visit), FxHashSet::default()));
        let capacity = REMEMBERED_BYTES
            .min(usize::try_from(control.memory / 4).unwrap_or(usize::MAX))
            / (4 * problem.cells.len() + 64);
        let sink = |labels: Vec<u32>| {
            let is_fixed = convention == Convention::Fixed;
            let least =
                if is_fixed { labels.clone() } else { problem.least_image(&labels, convention) };
            let (visitor, seen) = &mut *lock(&state);
            // Waiting for the least member of each class could take an age before the first
            // answer, so the early classes are shown on sight, and remembered.
            let is_new = match () {
                () if is_fixed => true,
                () if seen.len() < capacity => seen.insert(least.clone()),
                () => least == labels && !seen.contains(&least),
            };
            if is_new
                && visitor
                    .as_mut()
                    .is_some_and(|visit| visit(problem.dissection(&least)).is_break())
            {
                *visitor = None;
            }
            visitor.as_ref().map(drop).ok_or_else(|| Error::new(ErrorKind::Stopped, "enough"))
        };
        let (outcome, steps) = search::run(problem, engine, control, Some(&sink))?;
        Ok((outcome.dismissed(lock(&state).0.is_none()), steps))
    }

    /// Why there is no solution, if that can be told at a glance.
    pub fn obstacle(&self) -> Option<String> {
        obstacle::find(self.board, self.pieces, self.turning)
    }

    /// Why a complete search found nothing, with no further search.
    pub(crate) fn bare_reason(&self) -> Message {
        self.obstacle().as_deref().unwrap_or(NONE_FOUND).into()
    }

    /// Why a complete search found nothing, and what would help. That may take another search,
    /// which `control` may stop.
    ///
    /// # Errors
    /// As [`Split::count`].
    pub fn reason(&self, control: &Control) -> Result<Message> {
        let (board, obstacle) = (self.board, self.obstacle());
        let is_full =
            board.grid() != Grid::Square || board.area() == board.rows() * board.columns();
        if let Some(obstacle) = &obstacle
            && let Some(holed) = board.without_centre().ok().filter(|_| is_full)
            && obstacle::find(&holed, self.pieces, self.turning).is_none()
        {
            return Ok(Remedy::RemoveCentre
                .after(format!("{obstacle}; "))
                .then(", and then they can"));
        }
        let free = self.clone().turning(Turning::Flip);
        let solve: Solve<_> = &|control, visit| free.solve(Convention::Fixed, control, visit);
        Ok(match (obstacle, asking::turning_helps(self.turning, control, solve)?) {
            (Some(obstacle), Some(advice)) => advice.before(&format!("{obstacle}; ")),
            (None, Some(advice)) => advice,
            (obstacle, None) => obstacle.as_deref().unwrap_or(NONE_FOUND).into(),
        })
    }

    /// A way to cut the cells smaller that gives a solution, if a short search finds one.
    pub(crate) fn finer_cut(&self, control: &Control) -> Option<Message> {
        const LOOKS: usize = 300;
        let (board, mut finer) = (self.board, Vec::new());
        if board.area() <= 30 && !board.has_labels() {
            finer.extend([2, 3].map(|n| {
                (
                    board.subdivided(n),
                    Remedy::Subdivide(n),
                    format!("each cell is cut into {n}x{n}"),
                )
            }));
            finer.insert(
                1,
                (board.with_diagonals(), Remedy::Diagonals, "cuts may follow the diagonals".into()),
            );
        }
        finer.into_iter().find_map(|(board, remedy, words)| {
            let finer = Split { board: &board.ok()?, ..*self };
            let solve: Solve<_> = &|control, visit| finer.solve(Convention::Fixed, control, visit);
            asking::glance(LOOKS, control, solve)
                .ok()??
                .then(|| remedy.after(format!("There is one if {words}; ")).then("."))
        })
    }

    /// No two have a solution in common, even up to a symmetry of the board.
    fn problems(&self) -> Vec<Problem> {
        let &Split { board, pieces, turning } = self;
        if self.obstacle().is_some() {
            return Vec::new();
        }
        let cells = Problem::new(board, pieces, turning);
        let diamonds = cells.by_diamonds(board, turning);
        let is_futile =
            diamonds.is_some() && obstacle::unshared_bearing(board, pieces, turning).is_some();
        diamonds.into_iter().chain((!is_futile).then_some(cells)).collect()
    }

    /// Adds up the outcomes and the steps of the problems, until one is cut short.
    fn sum(
        &self,
        mut run: impl FnMut(&Problem) -> Result<(Outcome, u64)>,
    ) -> Result<(Outcome, u64)> {
        let mut sum = (Outcome::NONE, 0);
        for problem in self.problems() {
            if sum.0.is_complete() {
                let (outcome, steps) = run(&problem)?;
                sum = (sum.0.plus(outcome), sum.1 + steps);
            }
        }
        Ok(sum)
    }
}
