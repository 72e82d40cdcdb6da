//! Solves a puzzle of congruent pieces as a person would, by a few rules, and so grades it.
//!
//! # An example
//!
//! This board is to be cut in two, with a mark in each piece:
//!
//! ```text
//! A A      At first each cell is a patch of its own. The two marks clash, since a piece may hold
//! # #      only one, so the side between them is cut. Each mark then has one way out, and is joined
//!          to the cell below it. Both patches are now whole pieces.
//! ```
//!
//! Those rules need only the marks, so the puzzle is easy. On a larger board they soon run out, and
//! the solver must know how the pieces lie. If they are a half turn apart, say, then every cut and
//! every join has a copy on the far side of the centre, and the rules can go on from those.
//!
//! # Glossary
//!
//! | Term | Meaning | Module |
//! |---|---|---|
//! | Patch | Cells that are known to share a piece | `state` |
//! | Layout | The motions that carry one piece onto the others, whatever its shape | `layout` |
//! | Twins | The copies of one cell in the other pieces | `survey` |
//! | Home | A piece in which a cell would have all its twins on the board | `layout` |
//! | Atlas | Every layout that the bare outline allows. An easy puzzle states its layout instead. | `atlas` |
//! | Finding | A side that some rule says is cut, or is not | `finding`, `survey`, `reach` |
//! | Fault | A contradiction, which refutes whatever was supposed | `finding` |
//! | Trial | A supposition about one side that soon ends in a fault | `solver` |
//! | Course | The findings in the order that a person would make them | `course` |
//! | Effort | The work of a solution, which gives the grade | `effort` |
//! | Upright | The standard way up in which a puzzle is graded | `upright` |
//! | Step | Part of a course, in words | `telling`, `wording` |

mod atlas;
mod course;
mod effort;
mod finding;
mod grade;
mod grader;
mod layout;
mod marked;
mod motions;
mod reach;
mod solver;
mod state;
mod step;
mod survey;
mod telling;
mod upright;
mod wording;

use std::ops::ControlFlow;

use super::split::{Split, Uniqueness};
use crate::error::{Error, Result};
use crate::grid::{Convention, Dissection};
use crate::search::{Control, Stopped};
use crate::words::square;
pub(super) use atlas::Atlas;
pub(super) use course::MAX_COPIES;
pub(crate) use grade::Rating;
pub use grade::{Difficulty, Rule};
pub(super) use grader::{Case, Grader};
pub(super) use layout::{Kind, Layout};
pub(super) use marked::{Cell, Marked, pieces_of};
pub(super) use solver::Solver;
pub(super) use state::State;
pub use step::{Progress, Step};

/// The steps that solve a puzzle, as far as rules can, and its grade.
///
/// ```
/// use boardcut::read::{ReadOptions, read_board};
/// use boardcut::search::Control;
/// use boardcut::solve::{Difficulty, Rule, Split};
///
/// let board = read_board(b"AA\n##", &ReadOptions::new())?.board;
/// let reasoning = Split::new(&board, 2)?.reasoning(&Control::new())?;
/// assert_eq!(reasoning.difficulty, Some(Difficulty::Easy));
/// assert_eq!(reasoning.steps[0].rule, Rule::Marks);
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reasoning {
    /// If there is one distinct answer, they lead to it. If there are more, they hold for all.
    pub steps: Vec<Step>,
    /// That of the whole puzzle, if it has one distinct answer.
    pub difficulty: Option<Difficulty>,
    /// The sentence that an easy puzzle must be set with, if its steps rely on it.
    pub clue: Option<String>,
    /// The work of its solution, if it has a grade. One glance at the board is 1.
    pub effort: Option<usize>,
    /// Its answers, as far as the second. A lone one lies as the steps have it.
    pub found: Uniqueness,
}

impl Stopped for Reasoning {}

impl Split<'_> {
    /// Reasons the puzzle out from the start.
    ///
    /// # Errors
    /// If the board has more than 400 cells or any given cuts, if the pieces have any shape or equal
    /// sums, or as [`Split::uniqueness`].
    pub fn reasoning(&self, control: &Control) -> Result<Reasoning> {
        self.reasoning_from(&Progress::default(), control)
    }

    /// Reasons on from what a player has. If no answer has all that, the one step is a
    /// [`Rule::Mistake`].
    ///
    /// # Errors
    /// If a cell is not on the board, or as [`Split::reasoning`].
    pub fn reasoning_from(&self, progress: &Progress, control: &Control) -> Result<Reasoning> {
        self.require_reasonable()?;
        // One thread meets the answers in one order, so that later hints follow on from earlier.
        self.reasoning_to(self.uniqueness(&control.threads(1))?, progress, control)
    }

    fn require_reasonable(&self) -> Result<()> {
        if let Some(rule) = self.further_rule() {
            return Err(Error::invalid(format!(
                "the steps know nothing of {rule}, so none can be given; ask for the answer, or for a cut or a piece of it"
            )));
        }
        let (area, limit) = (self.board.area(), Marked::MAX_AREA);
        let fault = format!(
            "the board has {area} cells, and steps are given for at most {limit}; ask for the answer instead"
        );
        if area > limit { Err(Error::too_large(fault)) } else { Ok(()) }
    }

    /// With the answers that a search has found.
    pub(crate) fn reasoning_to(
        &self,
        mut found: Uniqueness,
        progress: &Progress,
        control: &Control,
    ) -> Result<Reasoning> {
        self.require_reasonable()?;
        let (site, control) = (&Marked::new(self.board, self.pieces), &control.threads(1));
        let claims = claims(site, progress)?;
        let mut answers = match &found.answers[..] {
            [] => {
                return Ok(Reasoning {
                    steps: Vec::new(),
                    difficulty: None,
                    clue: None,
                    effort: None,
                    found,
                });
            }
            [only] => self.images(only),
            _ => Vec::new(),
        };
        let grader = Grader::new(site, self.turning)?;
        let Rating { difficulty, clue, effort } =
            grader.rate(Case { site, answers: &answers }, Difficulty::Hard, control)?;

        let mut start = State::new(site);
        let wrong = self.first_mistake(&claims, &mut answers, control)?;
        claims[..wrong.unwrap_or(claims.len())].iter().for_each(|it| _ = start.learn(it.0, it.1));
        // Hints follow one course from the blank board, so that what one has shown stays known. With
        // several answers, the player's own choices let the rules go further.
        let (case, blank) = (Case { site, answers: &answers }, State::new(site));
        let puzzle = (case, if answers.is_empty() { &start } else { &blank });
        let steps = match (wrong, grader.glance(puzzle, telling::steps)) {
            (Some(wrong), _) => vec![telling::mistake(site, claims[wrong], &start)],
            (_, Some((steps, _))) => steps,
            _ => grader.work(puzzle, Difficulty::Fiendish, control, telling::steps)?,
        };
        let is_under_way = wrong.is_none() && !claims.is_empty();
        let steps = if is_under_way { telling::remaining(site, steps, &start) } else { steps };
        if let Some(answer) = answers.first() {
            found.answers = vec![site.dissection(answer)];
        }
        Ok(Reasoning { steps, difficulty, clue, effort: difficulty.map(|_| effort), found })
    }

    /// Rates the puzzle whose one distinct answer this is.
    pub(crate) fn rate(&self, answer: &Dissection, control: &Control) -> Result<Rating> {
        if self.further_rule().is_some() {
            return Ok(Rating::default());
        }
        let (site, answers) = (&Marked::new(self.board, self.pieces), &self.images(answer));
        Grader::new(site, self.turning)?.rate(Case { site, answers }, Difficulty::Hard, control)
    }

    /// The ways that an answer can lie, in an order that does not depend on which was found.
    fn images(&self, answer: &Dissection) -> Vec<Vec<usize>> {
        let images = self.board.isometries().into_iter().filter_map(|it| it.source(answer));
        let mut images = Vec::from_iter(images.map(|image| pieces_of(&image)));
        images.sort();
        images.dedup();
        images
    }

    /// The first claim that the closest answer denies. Puts the closest of `answers` first.
    fn first_mistake(
        &self,
        claims: &[Claim],
        answers: &mut [Vec<usize>],
        control: &Control,
    ) -> Result<Option<usize>> {
        let denied = |answer: &[usize]| -> Vec<usize> {
            let is_denied =
                |&it: &usize| (answer[claims[it].0[0]] == answer[claims[it].0[1]]) != claims[it].1;
            (0..claims.len()).filter(is_denied).collect()
        };
        let mut fewest = answers.iter().map(|answer| denied(answer)).min_by_key(Vec::len);
        if fewest.is_none() && !claims.is_empty() {
            let outcome = self.solve(Convention::Fixed, control, |answer| {
                let own = denied(&pieces_of(&answer));
                let ending =
                    if own.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
                fewest = fewest.take().into_iter().chain([own]).min_by_key(Vec::len);
                ending
            })?;
            if outcome.is_stopped() {
                return Err(Error::stopped());
            }
        }
        let mistake = fewest.and_then(|denied| denied.first().copied());
        answers.sort_by_key(|answer| denied(answer).len());
        Ok(mistake)
    }
}

/// Two cells, and whether a player has them in one piece.
type Claim = ([Cell; 2], bool);

fn claims(site: &Marked, progress: &Progress) -> Result<Vec<Claim>> {
    let cell = |at| {
        let fault = || format!("the board has no {} at {}", site.grid.noun(), square(at));
        site.cell(at).ok_or_else(|| Error::invalid(fault()))
    };
    let all = progress.joins.iter().map(|it| (it, true));
    let all = all.chain(progress.cuts.iter().map(|it| (it, false)));
    all.map(|(&[a, b], is_join)| Ok(([cell(a)?, cell(b)?], is_join))).collect()
}
