//! Closes the fewest lights of a window so that every line keeps an even number open.
//!
//! Each line is an equation modulo 2, and the answers are its solutions of least weight. `search`
//! lists them, and `sweep` counts them again in another way.

mod lines;
mod search;
mod sweep;

use std::ops::ControlFlow;
use std::sync::Mutex;

use rustc_hash::FxHashSet;

use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Board, Convention, Lights, Square, Squares, Symmetry};
use crate::search::parallel::lock;
use crate::search::{Budget, Control, Flow, Halt, Outcome, Stopped};
use lines::Lines;

/// The puzzle of the Abbot's Window, on any board. A line runs on across any gap.
///
/// ```
/// use boardcut::grid::Board;
/// use boardcut::search::Control;
/// use boardcut::solve::Parity;
///
/// let board = Board::rectangle("8x8".parse()?);
/// let minimum = Parity::new(&board)?.minimum(&Control::new())?;
/// assert_eq!(minimum.closed(), 12);
/// assert_eq!(minimum.count(&Control::new())?.distinct().unwrap().to_string(), "48");
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Parity<'a> {
    board: &'a Board,
    has_corner_diagonals: bool,
}

/// The fewest lights that will do, proved by a complete search of all smaller numbers.
#[derive(Clone, Copy, Debug)]
pub struct Minimum<'a> {
    parity: Parity<'a>,
    closed: usize,
}

impl<'a> Parity<'a> {
    /// The most rows and columns, added together.
    pub const MAX_SIDES: usize = 64;

    /// # Errors
    /// If the board is past [`Parity::MAX_SIDES`].
    pub fn new(board: &'a Board) -> Result<Self> {
        board.require_squares("the lines of a window")?;
        board.require_uncut("a window of lights")?;
        if board.rows() + board.columns() > Self::MAX_SIDES {
            let limit = Self::MAX_SIDES;
            return Err(Error::too_large(format!(
                "a window's rows and columns may add up to at most {limit}"
            )));
        }
        Ok(Parity { board, has_corner_diagonals: false })
    }

    /// Says whether a light that is alone on its diagonal, as a corner is, counts as a line. By
    /// default it does not.
    #[must_use]
    pub fn corner_diagonals(self, has_corner_diagonals: bool) -> Self {
        Parity { has_corner_diagonals, ..self }
    }

    /// The lights that can be chosen freely: with no limit on the number closed, there are 2 to
    /// this power solutions.
    pub fn free_choices(&self) -> usize {
        self.board.area() - Lines::new(self).rank()
    }

    /// # Errors
    /// If it is stopped.
    pub fn minimum(&self, control: &Control) -> Result<Minimum<'a>> {
        let lines = Lines::new(self);
        // Closing every light is a solution, so this ends.
        let mut closed = lines.needed(&lines.odd);
        while Halt::is_complete(search::run(&lines, closed, &Budget::unlimited(control), &|_| {
            Err(Halt::Enough)
        }))? {
            closed += 1;
        }
        Ok(Minimum { parity: *self, closed })
    }
}

impl Minimum<'_> {
    /// How many lights are closed.
    pub fn closed(&self) -> usize {
        self.closed
    }

    /// Counts the ways to close that many. If it is stopped, the outcome is incomplete.
    ///
    /// # Errors
    /// As [`Minimum::solve`].
    pub fn count(&self, control: &Control) -> Result<Outcome> {
        self.run(control, |_, _| Ok(()))
    }

    /// Hands each way to `visit` as it is found, until that breaks or the search is stopped. With
    /// more than one thread, their order may vary.
    ///
    /// # Errors
    /// If it outgrows the memory allowed, or a self-check fails.
    pub fn solve(
        &self,
        convention: Convention,
        control: &Control,
        mut visit: impl FnMut(Lights) -> ControlFlow<()> + Send,
    ) -> Result<Outcome> {
        if convention == Convention::Rotation {
            return Err(Error::invalid(
                "windows are listed fixed or distinct, not up to rotation alone",
            ));
        }
        let (board, mut seen) = (self.parity.board, FxHashSet::default());
        self.run(control, |images, symmetries| {
            let is_fixed = convention == Convention::Fixed;
            let shown = if is_fixed { images.first() } else { images.iter().min() };
            let Some(closed) = shown.filter(|&closed| is_fixed || seen.insert(closed.clone()))
            else {
                return Ok(());
            };
            control.require_memory_so_far((seen.len() * (64 + size_of_val(&closed[..]))) as f64)?;
            let keeps = |&symmetry: &Symmetry| {
                closed.iter().all(|&cell| closed.contains(&board.image(cell, symmetry)))
            };
            let squares = Squares::from_fn(board.rows(), board.columns(), |at| {
                board.cells.get(at).map(|_| closed.contains(&at))
            });
            let lights = Lights::new(&squares, symmetries.iter().copied().filter(keeps).collect());
            Halt::if_break(visit(lights))
        })
    }

    /// Finds the minimum and its count again by a second method, which shares no logic with the
    /// search, and compares them with a complete outcome.
    ///
    /// # Errors
    /// If they differ, or it is stopped or outgrows the memory allowed.
    pub fn confirm(&self, outcome: &Outcome, control: &Control) -> Result<()> {
        let (closed, ways) = sweep::lightest(&self.parity, self.closed, control)?;
        if closed != self.closed || outcome.fixed().is_some_and(|fixed| *fixed != ways.into()) {
            let message = format!(
                "a self-check failed: a second method closes {closed} lights in {ways} ways"
            );
            return Err(Error::new(ErrorKind::Machine, message));
        }
        Ok(())
    }

    /// `visit` takes the images of each solution, itself first, under the board's symmetries.
    fn run(
        &self,
        control: &Control,
        visit: impl FnMut(&[Vec<Square>], &[Symmetry]) -> Flow + Send,
    ) -> Result<Outcome> {
        let board = self.parity.board;
        let symmetries: Vec<Symmetry> = board.symmetries().collect();
        let state = Mutex::new((Some(visit), 0u64, 0u64));
        let ending = search::run(
            &Lines::new(&self.parity),
            self.closed,
            &Budget::unlimited(control),
            &|closed| {
                let image = |&symmetry: &Symmetry| {
                    let mut cells: Vec<Square> =
                        closed.iter().map(|&cell| board.image(cell, symmetry)).collect();
                    cells.sort_unstable();
                    cells
                };
                let images: Vec<Vec<Square>> = symmetries.iter().map(image).collect();
                let (visitor, fixed, kept) = &mut *lock(&state);
                let visit = visitor.as_mut().ok_or(Halt::Enough)?;
                *fixed += 1;
                *kept += images.iter().filter(|image| **image == images[0]).count() as u64;
                visit(&images, &symmetries).inspect_err(|_| *visitor = None)
            },
        );
        let (_, fixed, kept) = *lock(&state);
        let distinct = ending.map(|()| ((kept / symmetries.len() as u64).into(), None));
        Outcome::new(fixed.into(), distinct)
    }
}

impl Stopped for Minimum<'_> {}
