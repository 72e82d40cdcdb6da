//! Designs puzzles with one answer: by marks on a board, or by the outline alone.
//!
//! Everything runs on one thread and is budgeted in work, not in time, so a seed means one puzzle.
//! A complete search by `Split` proves each.

mod arrangement;
mod brief;
mod climbing;
mod cornering;
mod desk;
mod marking;
mod outlining;
mod product;
mod series;
mod shape;
mod variety;

use std::fmt;

use crate::error::{Error, Result};
use crate::grid::{Board, Dissection, Grid, Turning, split_marks};
use crate::search::Control;
use crate::solve::base::Chance;
use crate::solve::check::check_congruent;
use crate::solve::reason::{Difficulty, Marked};
use crate::words::counted;
pub use arrangement::Arrangement;
use brief::{Brief, Outline};
use desk::Desk;
use marking::Marking;
pub use product::{Attempt, Design};
pub use series::Series;
use variety::Variety;

/// A source of different puzzles, each proved to have one answer as it lies.
///
/// ```
/// use boardcut::grid::Board;
/// use boardcut::search::Control;
/// use boardcut::solve::{Attempt, Designer, Difficulty, Split};
///
/// let designer = Designer::new(&Board::rectangle("6x6".parse()?), 4)?;
/// let mut designer = designer.difficulty(Difficulty::Medium).marks("LC")?.seed(1);
/// let Attempt::Found(design) = designer.attempt(&Control::new())? else { panic!() };
/// let outcome = Split::new(design.board(), 4)?.count(&Control::new())?;
/// assert_eq!(outcome.fixed().unwrap().to_string(), "1");
/// # Ok::<(), boardcut::Error>(())
/// ```
pub struct Designer {
    brief: Brief,
    seed: u64,
    has_symbols: bool,
    work: Option<Work>,
}

/// What lasts from one attempt to the next.
struct Work {
    chance: Chance,
    variety: Variety,
    marking: Option<Marking>,
}

impl Designer {
    /// The most cells of a board.
    pub const MAX_AREA: usize = 2_500;

    /// Any marks that the board has already stay where they are.
    ///
    /// # Errors
    /// If there are fewer than two pieces, or the board is too large.
    pub fn new(board: &Board, pieces: usize) -> Result<Self> {
        if pieces < 2 {
            return Err(Error::invalid("a puzzle needs at least 2 pieces"));
        }
        refuse_past(Self::MAX_AREA, board.area(), "a design")?;
        board.require_uncut("a design")?;
        let (board, turning, marks) = (board.clone(), Turning::default(), Vec::new());
        let outline = Outline::Given;
        let brief =
            Brief { board, pieces, turning, marks, answer: None, difficulty: None, outline };
        Ok(Designer { brief, seed: 0, has_symbols: false, work: None })
    }

    /// Invents the outline too: a compact one of so many cells, which needs no marks. If
    /// [marks](Self::marks) are named, it is one that a turn carries onto itself.
    ///
    /// # Errors
    /// If the pieces cannot share the cells, or there are more than 120 cells or 8 pieces.
    pub fn outline(grid: Grid, cells: usize, pieces: usize) -> Result<Self> {
        refuse_past(outlining::MAX_AREA, cells, "an invented outline")?;
        let least = 3 * pieces.max(1);
        if cells < least || !cells.is_multiple_of(pieces.max(1)) {
            let (fit, pieces) =
                (cells.max(least).next_multiple_of(pieces.max(1)), counted(pieces, "piece"));
            return Err(Error::invalid(format!(
                "{pieces} cannot share {} equally, with three or more each; try {fit}",
                counted(cells, "cell")
            )));
        }
        let board = outlining::blob(grid, cells, &mut Chance::new(0, 0));
        Designer::new(&board, pieces)?.reshaping(Outline::Invented)
    }

    /// Adds no marks, but adds or removes as few cells as it can, and at most so many.
    ///
    /// # Errors
    /// If there are more than 120 cells or 8 pieces.
    pub fn adjust(self, cells: usize) -> Result<Self> {
        refuse_past(outlining::MAX_AREA, self.brief.board.area(), "an outline to adjust")?;
        self.reshaping(Outline::Adjusted(cells))
    }

    fn reshaping(self, outline: Outline) -> Result<Self> {
        if self.brief.pieces > outlining::MAX_PIECES {
            let limit = outlining::MAX_PIECES;
            return Err(Error::too_large(format!(
                "an outline can be made for at most {limit} pieces"
            )));
        }
        Ok(self.with(|brief| brief.outline = outline))
    }

    fn with(mut self, change: impl FnOnce(&mut Brief)) -> Self {
        change(&mut self.brief);
        Designer { work: None, ..self }
    }

    /// Names the marks that each piece must hold: `"LLC"` is two of L and one of C. Spaces and
    /// commas are skipped. Without this, it uses as few different letters as it can.
    ///
    /// # Errors
    /// If a mark could not be read back, is on the board already, or has no room in a piece.
    pub fn marks(self, marks: &str) -> Result<Self> {
        let (marks, brief) = (split_marks(marks)?, &self.brief);
        let is_colour = |mark: &String| mark == "w" || mark == "b";
        let fault = if let Some(mark) = marks.iter().find(|it| brief.board.labels.contains(it)) {
            format!(
                "the board has the mark {mark} already; choose another letter, or clear the board"
            )
        } else if marks.iter().all(is_colour) && marks.iter().any(|mark| *mark != marks[0]) {
            "w and b alone are drawn as colours; use W and B".into()
        } else if let Some(room) = brief.room().filter(|&room| marks.len() > room) {
            let room = counted(room, "unmarked cell");
            format!("a piece has {room}, too few for {}; name fewer", counted(marks.len(), "mark"))
        } else {
            return Ok(self.with(|brief| brief.marks = marks));
        };
        Err(Error::invalid(fault))
    }

    /// Says whether the marks that it chooses itself are symbols, such as ★ and ●, or letters, as they
    /// are by default. The puzzles are otherwise the same.
    #[must_use]
    pub fn symbols(self, has_symbols: bool) -> Self {
        Designer { has_symbols, ..self }
    }

    /// Asks for puzzles that the rules of this grade solve, and those below do not.
    #[must_use]
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        self.with(|brief| brief.difficulty = Some(difficulty))
    }

    /// Says whether pieces may be turned over. By default they may.
    #[must_use]
    pub fn turning(self, turning: Turning) -> Self {
        self.with(|brief| brief.turning = turning)
    }

    /// The same seed gives the same puzzles, on any machine. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Designer { seed, work: None, ..self }
    }

    /// Makes this dissection the answer.
    #[must_use]
    pub fn answer(self, answer: Dissection) -> Self {
        self.with(|brief| brief.answer = Some(answer))
    }

    /// Looks for a puzzle that is no rotation or reflection of an earlier one, and if it can, with
    /// another piece and other motions too. It uses one thread, and reports no progress.
    ///
    /// # Errors
    /// If the given answer does not split the board; if what is asked does not go together; if
    /// stopped; or if memory runs out.
    pub fn attempt(&mut self, control: &Control) -> Result<Attempt> {
        self.check_brief().and_then(|()| self.check_answer())?;
        let (brief, control) = (&self.brief, &control.threads(1).on_progress(&|_| ()));
        // Or else one seed would give every grade the same answer.
        let stream = brief.difficulty.map_or(0, |grade| grade as u64 + 1);
        let (chance, variety) = (Chance::new(self.seed, stream), Variety::default());
        let work = self.work.get_or_insert(Work { chance, variety, marking: None });
        let desk = &mut Desk { brief, variety: &work.variety, chance: &mut work.chance, control };
        if brief.outline == Outline::Given && work.marking.is_none() {
            work.marking = Marking::new(desk)?;
        }
        let attempt = match &mut work.marking {
            Some(marking) => marking.attempt(desk)?,
            None if brief.outline != Outline::Given => outlining::attempt(desk)?,
            None => {
                let none = || "a complete search finds no way to split it".into();
                let reason = brief.split(&brief.board)?.obstacle().unwrap_or_else(none);
                Attempt::NoDissection { reason }
            }
        };
        let Attempt::Found(design) = attempt else { return Ok(attempt) };
        let kind = work.marking.as_ref().and_then(|it| it.kind_of(design.answer()));
        work.variety.add(design.board(), design.answer(), kind);
        Ok(Attempt::Found(match self.has_symbols {
            true => design.with_symbols(&[&brief.board.labels[..], &brief.marks].concat()),
            false => design,
        }))
    }

    fn check_brief(&self) -> Result<()> {
        let Brief { board, marks, answer, difficulty, outline, .. } = &self.brief;
        if *outline == Outline::Invented && !marks.is_empty() {
            outlining::require_turn(&self.brief)?;
        }
        if *outline != Outline::Given && answer.is_some() {
            return Err(Error::invalid("a new outline takes no given answer; leave that out"));
        } else if matches!(outline, Outline::Adjusted(_)) && !marks.is_empty() {
            return Err(Error::invalid("an adjusted outline takes no marks; leave those out"));
        } else if *difficulty == Some(Difficulty::Fiendish) {
            return Err(Error::invalid(
                "fiendish is what no rules solve; ask for easy, medium or hard",
            ));
        }
        difficulty
            .map_or(Ok(()), |_| refuse_past(Marked::MAX_AREA, board.area(), "a graded design"))
    }

    fn check_answer(&self) -> Result<()> {
        let Some(answer) = &self.brief.answer else { return Ok(()) };
        let fault = match check_congruent(answer, Some(&self.brief.board), self.brief.turning)
            .faults
            .into_iter()
            .next()
        {
            Some(fault) => fault.message,
            None if answer.pieces() == self.brief.pieces => return Ok(()),
            None => {
                format!(
                    "it has {}, and not {}",
                    counted(answer.pieces(), "piece"),
                    self.brief.pieces
                )
            }
        };
        Err(Error::invalid(format!("the given answer does not split the board: {fault}")))
    }
}

fn refuse_past(limit: usize, area: usize, what: &str) -> Result<()> {
    let fault = || format!("the board has {area} cells, and {what} may have {limit}");
    if area > limit { Err(Error::too_large(fault())) } else { Ok(()) }
}

impl fmt::Debug for Designer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Designer");
        fields.field("brief", &self.brief).field("seed", &self.seed).finish_non_exhaustive()
    }
}
