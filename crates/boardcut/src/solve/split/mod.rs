//! Cuts any board into congruent pieces.
//!
//! A dissection is one piece, which holds a chosen anchor cell, and an isometry for each copy of
//! it. The main search narrows both down at once. It ends in one of two ways: the piece is whole
//! and the rest must be paved with it, or every isometry is chosen and the piece must be found.
//! Both can count without listing.
//!
//! # An example
//!
//! A board of 2x3 is to be cut in two. At first the piece is certain of the anchor alone, at the top
//! left, and every cell is possible. Some copy must cover the opposite corner, so the search
//! branches on the isometries that could carry part of the piece there. Take the half turn. Now
//! every copy is known, so `sharing` goes outwards from the anchor, and gives each cell to one of
//! them. Each choice also settles the cell opposite, and three dissections are left:
//!
//! ```text
//! AAA    AAB    ABB
//! BBB    ABB    AAB
//! ```
//!
//! A slide down and a mirror give the first of these again, because its piece has symmetries. So a
//! symmetric piece counts only with the least of the isometries that give its copies.
//!
//! # Glossary
//!
//! | Term | Meaning | Module |
//! |---|---|---|
//! | Anchor | The cell that the first piece holds. Few pieces can pass through it. | `problem` |
//! | Copy | An isometry that carries the first piece onto another | `piece` |
//! | Certain, possible | The cells that the piece holds, and those that it may | `piece` |
//! | Open isometry | One that could still be a copy. Its region is the part of the piece that it has room for. | `openings` |
//! | Needy cell | One that no known copy could cover | `node` |
//! | Narrowing | The main search. It branches on the ways to cover the cell that has fewest. | `node`, `search` |
//! | Sharing, or a sweep | Finds the pieces, once every copy is known | `sharing` |
//! | Paving | Finds the copies, once the piece is whole. It is an exact cover. | `paving` |
//! | Growth | The other engine, for small pieces. It grows every piece, and paves with each. | `growth` |
//! | Lopsided | With no symmetry, so that the piece fixes its isometries | `tally` |
//! | Corners | The images of the anchor. They let a count search one solution of each class. | `corners` |
//! | Cone | A region that the motions turn onto itself. `count` finds its cuts far faster. | `conical` |
//!
//! `strategy` chooses the engine. Marks, sums and given cuts are all [weights](super::base::weights)
//! to it. Pieces of any shape have no isometries, so [`partition`](super::partition) finds those.
//!
//! Quarter squares that make whole diamonds can move in more ways than the cells. So a board of
//! diamonds is two problems: one with a cell for each diamond, and one for the pieces that part some.

mod census;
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
mod shapes;
mod sharing;
mod strategy;
mod sums;
mod tally;
mod uniqueness;

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use super::asking::{self, Solve, Visitor};
use super::base::{Showcase, weights};
use super::partition::Partition;
use crate::error::{Error, Message, Remedy, Result};
use crate::grid::{Board, Convention, Dissection, Lattice, Turning, View};
use crate::search::parallel::lock;
use crate::search::{Budget, Control, MILLISECOND, Outcome};
use problem::Problem;
pub(super) use search::Engine;
pub(crate) use shapes::ShapeRow;
pub use uniqueness::Uniqueness;

const NONE_FOUND: &str = "a complete search finds none";

/// The puzzle of cutting a board into congruent pieces that share its marks equally, and that keep
/// its given cuts.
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
    pub(super) has_any_shape: bool,
    /// What each label stands for, if the pieces have equal sums.
    pub(super) numbers: Option<Arc<[u32]>>,
    /// Tests name the engine, and so does the designer, which must not depend on a choice.
    pub(super) engine: Option<Engine>,
}

impl<'a> Split<'a> {
    /// # Errors
    /// If `pieces` is 0, or the board is past a limit.
    pub fn new(board: &'a Board, pieces: usize) -> Result<Self> {
        if pieces == 0 {
            return Err(Error::invalid("a board cannot be cut into 0 pieces"));
        }
        let is_wide = |lattice| View::within(lattice, board).columns > 1000;
        if is_wide(Lattice::Cells(board.grid()))
            || (Problem::has_diamonds(board, pieces) && is_wide(Lattice::Diamonds))
        {
            return Err(Error::too_large(
                "the board reaches too far to split on this grid; choose a shorter one",
            ));
        }
        let (turning, has_any_shape, numbers, engine) = Default::default();
        Ok(Split { board, pieces, turning, has_any_shape, numbers, engine })
    }

    /// Says whether pieces may be turned over. By default they may.
    #[must_use]
    pub fn turning(self, turning: Turning) -> Self {
        Split { turning, ..self }
    }

    /// Says whether the pieces need only be connected and equal in area. With [`Split::sums`], even
    /// their areas may differ.
    ///
    /// ```
    /// use boardcut::{Board, search::Control, solve::Split};
    ///
    /// let board: Board = "4x4".parse()?;
    /// let outcome = Split::new(&board, 4)?.any_shape(true).count(&Control::new())?;
    /// assert_eq!(outcome.fixed().unwrap().to_string(), "117");
    /// # Ok::<(), boardcut::Error>(())
    /// ```
    #[must_use]
    pub fn any_shape(self, has_any_shape: bool) -> Self {
        Split { has_any_shape, ..self }
    }

    /// Says whether the labels are numbers, which add up to the same in every piece. A cell with no
    /// label counts as 0.
    ///
    /// # Errors
    /// If a label is no whole number, if there is none, or if they add up to more than 10^9.
    pub fn sums(self, has_sums: bool) -> Result<Self> {
        let numbers = has_sums.then(|| weights::numbers(self.board)).transpose()?;
        Ok(Split { numbers: numbers.map(Arc::from), ..self })
    }

    fn has_equal_areas(&self) -> bool {
        !self.has_any_shape || self.numbers.is_none()
    }

    /// Whether so many pieces could share the area; or the sum, if their areas may differ.
    pub(crate) fn could_have(&self, pieces: usize) -> bool {
        let numbers = self.numbers.as_ref().filter(|_| self.has_any_shape);
        let whole = numbers.map_or(self.board.area(), |numbers| {
            numbers.iter().zip(self.board.tallies()).map(|(&it, tally)| it as usize * tally).sum()
        });
        whole.is_multiple_of(pieces)
    }

    /// A rule that it has besides congruence and marks, as a noun.
    pub(crate) fn further_rule(&self) -> Option<&'static str> {
        let rules = [
            (self.has_any_shape, "pieces of any shape"),
            (self.numbers.is_some(), "equal sums"),
            (!self.board.cuts().is_empty(), "given cuts"),
        ];
        rules.into_iter().find_map(|(is_on, rule)| is_on.then_some(rule))
    }

    /// The search for pieces of any shape, unless there are plainly none.
    fn partition(&self) -> Result<Option<Partition<'a>>> {
        let partition = || Partition::new(self.board, self.pieces, self.numbers.clone());
        self.obstacle().is_none().then(partition).transpose()
    }

    /// Counts the solutions, mostly without meeting them one by one. If it is stopped, the
    /// outcome is incomplete.
    ///
    /// # Errors
    /// If the search outgrows the memory allowed, or a self-check fails.
    pub fn count(&self, control: &Control) -> Result<Outcome> {
        self.count_within(&Budget::unlimited(control))
    }

    pub(crate) fn count_within(&self, budget: &Budget) -> Result<Outcome> {
        if self.has_any_shape {
            return self.partition()?.map_or(Ok(Outcome::NONE), |it| it.count(budget));
        }
        Ok(self.sum(|problem| strategy::run(problem, self.engine, budget, None))?.0)
    }

    /// Every distinct solution, always in the same order.
    ///
    /// # Errors
    /// If it is stopped, if the solutions outgrow the memory allowed, and as [`Self::count`].
    pub fn solutions(&self, control: &Control) -> Result<Vec<Dissection>> {
        asking::all(
            control,
            &|budget, visit| self.solve_within(Convention::Distinct, budget, visit),
            |cut| cut,
        )
    }

    /// Any one solution, if there is one. On one thread it is always the same.
    ///
    /// # Errors
    /// If it is stopped, and as [`Self::count`].
    pub fn first_solution(&self, control: &Control) -> Result<Option<Dissection>> {
        let solve: Solve<_> =
            &|budget, visit| self.solve_within(Convention::Distinct, budget, visit);
        Ok(asking::first(&Budget::unlimited(control), solve)?)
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
        mut visit: impl FnMut(Dissection) -> ControlFlow<()> + Send,
    ) -> Result<Outcome> {
        self.solve_within(convention, &Budget::unlimited(control), &mut visit)
    }

    pub(crate) fn solve_within(
        &self,
        convention: Convention,
        budget: &Budget,
        visit: Visitor<Dissection>,
    ) -> Result<Outcome> {
        if self.has_any_shape {
            let list = |it: Partition| it.list(convention, budget, visit);
            return self.partition()?.map_or(Ok(Outcome::NONE), list);
        }
        Ok(self.list(convention, budget, visit)?.0)
    }

    /// As `solve`, by narrowing, and says how many states that entered.
    pub(crate) fn solve_in_steps(
        &self,
        convention: Convention,
        control: &Control,
        mut visit: impl FnMut(Dissection) -> ControlFlow<()> + Send,
    ) -> Result<(Outcome, u64)> {
        Split { engine: Some(Engine::Narrowing), ..self.clone() }.list(
            convention,
            &Budget::unlimited(control),
            &mut visit,
        )
    }

    fn list(
        &self,
        convention: Convention,
        budget: &Budget,
        visit: Visitor<Dissection>,
    ) -> Result<(Outcome, u64)> {
        self.sum(|problem| self.list_one(problem, convention, budget, visit))
    }

    fn list_one(
        &self,
        problem: &Problem,
        convention: Convention,
        budget: &Budget,
        visit: Visitor<Dissection>,
    ) -> Result<(Outcome, u64)> {
        let visitor = Mutex::new(Some(visit));
        let showcase = Showcase::new(problem.site.area(), &budget.control);
        let sink = |labels: Vec<u32>| {
            let least = problem.classes.least(&labels, self.pieces, convention).0;
            if convention == Convention::Fixed || showcase.admits(&least, least == labels) {
                asking::hand_over(problem.dissection(&least), &mut lock(&visitor))?;
            }
            Ok(())
        };
        strategy::run(problem, self.engine, budget, Some(&sink))
    }

    /// Why a complete search found nothing, and what would help. That may take another search,
    /// which `control` may stop.
    ///
    /// # Errors
    /// As [`Split::count`].
    pub fn reason(&self, control: &Control) -> Result<Message> {
        self.reason_within(u64::MAX, control)
    }

    /// With at most so many steps for the other search.
    pub(crate) fn reason_within(&self, steps: u64, control: &Control) -> Result<Message> {
        let (board, obstacle) = (self.board, self.obstacle());
        if let Some(obstacle) = &obstacle
            && let Some(holed) = board.without_centre().ok().filter(|_| board.is_regular())
            && (Split { board: &holed, ..self.clone() }).obstacle().is_none()
        {
            return Ok(Remedy::RemoveCentre
                .after(format!("{obstacle}; "))
                .then(", and then they can"));
        }
        if board.has_only_numbers() && self.numbers.is_none() {
            let reason = obstacle.as_deref().unwrap_or(NONE_FOUND);
            return Ok(Remedy::Sums.after(format!("{reason}; if the numbers are to be added, ")));
        } else if self.has_any_shape {
            return Ok(obstacle.as_deref().unwrap_or(NONE_FOUND).into());
        }
        let free = self.clone().turning(Turning::Flip);
        let solve: Solve<_> = &|budget, visit| free.solve_within(Convention::Fixed, budget, visit);
        Ok(match (obstacle, asking::turning_helps((self.turning, steps), control, solve)?) {
            (Some(obstacle), Some(advice)) => advice.before(&format!("{obstacle}; ")),
            (None, Some(advice)) => advice,
            (obstacle, None) => obstacle.as_deref().unwrap_or(NONE_FOUND).into(),
        })
    }

    /// A way to cut the cells smaller that gives a solution, if a short search finds one.
    pub(crate) fn finer_cut(&self, control: &Control) -> Option<Message> {
        let (board, mut finer) = (self.board, Vec::new());
        if board.area() <= 30 && !board.has_labels() && self.further_rule().is_none() {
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
            let finer = Split { board: &board.ok()?, ..self.clone() };
            let solve: Solve<_> =
                &|budget, visit| finer.solve_within(Convention::Fixed, budget, visit);
            asking::glance(10 * MILLISECOND, control, solve)
                .ok()??
                .then(|| remedy.after(format!("There is one if {words}; ")).then("."))
        })
    }

    /// No two have a solution in common, even up to a symmetry of the board.
    fn problems(&self) -> Vec<Problem> {
        let &Split { board, pieces, turning, .. } = self;
        if self.obstacle().is_some() {
            return Vec::new();
        }
        let cells = Problem::new(self);
        let diamonds = cells.by_diamonds(self);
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
