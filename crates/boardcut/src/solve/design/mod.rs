//! Designs puzzles: places marks on a board so that it has one way to be split.

mod placement;
mod pool;
mod rating;
mod search;

use std::fmt;

use crate::error::{Error, Result};
use crate::grid::{Board, Dissection, Turning};
use crate::search::{Control, Stopped};
use crate::solve::check::check_congruent;
use crate::solve::split::Split;
use crate::words::counted;
pub use rating::Difficulty;
use search::Search;

/// The marks that are used when none are named. The first letters name pieces, so they come last.
const LETTERS: &str = "PQRSTUVWYZNMLKJHGFEDCBA";

/// A source of different puzzles on one board, each proved to have one distinct answer.
///
/// ```
/// use boardcut::grid::Board;
/// use boardcut::search::Control;
/// use boardcut::solve::{Attempt, Designer, Split};
///
/// let mut designer = Designer::new(&Board::rectangle("6x6".parse()?), 4)?.marks("LC")?.seed(1);
/// let Attempt::Found(design) = designer.attempt(&Control::new())? else { panic!() };
/// let outcome = Split::new(design.board(), 4)?.count(&Control::new())?;
/// assert_eq!(outcome.distinct().unwrap().to_string(), "1");
/// # Ok::<(), boardcut::Error>(())
/// ```
pub struct Designer {
    board: Board,
    pub(crate) pieces: usize,
    pub(crate) turning: Turning,
    /// Those of one piece. Empty while their number is open.
    marks: Vec<char>,
    pub(crate) seed: u64,
    answer: Option<Dissection>,
    search: Option<Search>,
}

/// How an attempt at a puzzle ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Attempt {
    /// A proved puzzle.
    Found(Design),
    /// No new placement was found that leaves one answer. The search is not exhaustive.
    NotUnique {
        /// The marks with one more, if the pieces have room for it.
        suggestion: Option<String>,
    },
    /// The board cannot be split at all.
    NoDissection {
        /// Why not, in words.
        reason: String,
    },
}

/// A marked board, and its one distinct answer.
#[derive(Clone, Debug)]
pub struct Design {
    board: Board,
    answer: Dissection,
    fixed: usize,
    steps: u64,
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
        if board.area() > Self::MAX_AREA {
            let (area, limit) = (board.area(), Self::MAX_AREA);
            return Err(Error::too_large(format!(
                "the board has {area} cells, and a design may have {limit}"
            )));
        }
        let (board, turning) = (board.clone(), Turning::default());
        Ok(Designer {
            board,
            pieces,
            turning,
            marks: Vec::new(),
            seed: 0,
            answer: None,
            search: None,
        })
    }

    /// Names the marks that each piece must hold: `"LLC"` is two of L and one of C. Spaces and
    /// commas are skipped. Without this, it uses as few different letters as it can.
    ///
    /// # Errors
    /// If a mark could not be read back, is on the board already, or has no room in a piece.
    pub fn marks(self, marks: &str) -> Result<Self> {
        let one = |mark: &String| {
            let fault = format!("'{mark}' is several characters joined; choose a simpler symbol");
            mark.parse().map_err(|_| Error::invalid(fault))
        };
        let marks =
            crate::grid::split_marks(marks)?.iter().map(one).collect::<Result<Vec<char>>>()?;
        let is_old = |mark: &&char| self.board.labels.contains(&mark.to_string());
        let fault = if let Some(mark) = marks.iter().find(is_old) {
            format!(
                "the board has the mark {mark} already; choose another letter, or clear the board"
            )
        } else if marks.iter().all(|mark| "wb".contains(*mark))
            && marks.iter().any(|&mark| mark != marks[0])
        {
            "w and b alone are drawn as colours; use W and B".into()
        } else if self.room().is_some_and(|room| marks.len() > room) {
            let room = counted(self.room().unwrap_or_default(), "unmarked cell");
            format!("a piece has {room}, too few for {}; name fewer", counted(marks.len(), "mark"))
        } else {
            return Ok(Designer { marks, search: None, ..self });
        };
        Err(Error::invalid(fault))
    }

    /// Says whether pieces may be turned over. By default they may.
    #[must_use]
    pub fn turning(self, turning: Turning) -> Self {
        Designer { turning, search: None, ..self }
    }

    /// The same seed gives the same puzzles, on any machine. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Designer { seed, search: None, ..self }
    }

    /// Makes this dissection the answer.
    #[must_use]
    pub fn answer(self, answer: Dissection) -> Self {
        Designer { answer: Some(answer), search: None, ..self }
    }

    /// Looks for a puzzle that is no rotation or reflection of an earlier one, and if it can, with
    /// another answer too. It uses one thread, and reports no progress.
    ///
    /// # Errors
    /// If the given answer does not split the board; if stopped; or if memory runs out.
    pub fn attempt(&mut self, control: &Control) -> Result<Attempt> {
        let control = &control.threads(1).on_progress(&|_| ());
        let mut search = match self.search.take() {
            Some(search) => search,
            None => self.check_answer().and_then(|()| Search::new(self, control))?,
        };
        let attempt = self.hunt(&mut search, control);
        self.search = Some(search);
        attempt
    }

    fn hunt(&mut self, search: &mut Search, control: &Control) -> Result<Attempt> {
        if search.pool.len() == 0 {
            let obstacle = self.split(&self.board)?.obstacle();
            let reason =
                obstacle.unwrap_or_else(|| "a complete search finds no way to split it".into());
            return Ok(Attempt::NoDissection { reason });
        }
        if !self.marks.is_empty() {
            let suggestion = self.with_another(&self.marks).map(String::from_iter);
            let design = search.hunt(self, &self.marks, false, control)?;
            return Ok(design.map_or(Attempt::NotUnique { suggestion }, Attempt::Found));
        }
        let mut marks = Vec::new();
        while let Some(more) = self.with_another(&marks) {
            marks = more;
            // A board with too many dissections to list needs many marks, and each try is slow.
            for _ in 0..if search.is_whole { 0 } else { marks.len() + 1 } {
                marks = self.with_another(&marks).unwrap_or(marks);
            }
            if let Some(design) = search.hunt(self, &marks, true, control)? {
                self.marks = marks;
                return Ok(Attempt::Found(design));
            }
        }
        Ok(Attempt::NotUnique { suggestion: None })
    }

    fn with_another(&self, marks: &[char]) -> Option<Vec<char>> {
        let is_free = |letter: &char| {
            !marks.contains(letter) && !self.board.labels.contains(&letter.to_string())
        };
        let letter = LETTERS.chars().find(is_free).filter(|_| Some(marks.len()) < self.room())?;
        Some([marks, &[letter]].concat())
    }

    /// The unmarked cells of a piece, if they can be shared equally.
    fn room(&self) -> Option<usize> {
        let unmarked = self.board.cells.iter().filter(|(_, mark)| mark.is_none()).count();
        unmarked.is_multiple_of(self.pieces).then_some(unmarked / self.pieces)
    }

    fn split<'a>(&self, board: &'a Board) -> Result<Split<'a>> {
        Ok(Split::new(board, self.pieces)?.turning(self.turning))
    }

    fn check_answer(&self) -> Result<()> {
        let Some(answer) = &self.answer else { return Ok(()) };
        let fault = match check_congruent(answer, Some(&self.board), self.turning)
            .faults
            .into_iter()
            .next()
        {
            Some(fault) => fault.message,
            None if answer.pieces() == self.pieces => return Ok(()),
            None => {
                format!("it has {}, and not {}", counted(answer.pieces(), "piece"), self.pieces)
            }
        };
        Err(Error::invalid(format!("the given answer does not split the board: {fault}")))
    }
}

impl fmt::Debug for Designer {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Designer");
        fields.field("board", &self.board).field("pieces", &self.pieces);
        fields.field("marks", &self.marks).field("seed", &self.seed).finish_non_exhaustive()
    }
}

impl Design {
    /// The puzzle.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Its answer.
    pub fn answer(&self) -> &Dissection {
        &self.answer
    }

    /// The answers as the board lies: 1, unless the marks have a symmetry that the answer lacks.
    pub fn fixed(&self) -> usize {
        self.fixed
    }

    /// The corners of each piece's outline. A rectangle has 4.
    pub fn corners(&self) -> usize {
        rating::corners(&self.answer)
    }

    /// The partial answers that [`Split`] tries as it solves the puzzle and rules out all else: a
    /// proxy for difficulty, which a better solver may change.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// The band of its steps.
    pub fn difficulty(&self) -> Difficulty {
        Difficulty::of(self.steps)
    }
}

impl Stopped for Attempt {}
