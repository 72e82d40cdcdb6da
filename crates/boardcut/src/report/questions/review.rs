//! Whether a puzzle has one answer, and its grade. Hints and steps start from the same search.

use serde::{Deserialize, Serialize};

use crate::error::{Message, Result};
use crate::grid::{Board, Convention, Hint, Problem, Turning};
use crate::read::Source;
use crate::report::event::{Event, Listener, Setting, Subject};
use crate::report::finding::{Fact, Stage, Task};
use crate::report::reply::{Decimal, Report, Status};
use crate::report::rules::{Options, Rules, positive};
use crate::report::search::Search;
use crate::search::{Control, Stopped};
use crate::solve::{Difficulty, Rating, Split, Step, Uniqueness};

/// The options of [`unique`], [`explain`](super::explain()) and [`next_step`](super::next_step).
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ReviewRequest {
    /// The number of pieces.
    pub pieces: Option<usize>,
    /// How pieces may move.
    pub turning: Option<Turning>,
    /// Whether the pieces need only be connected and equal in area.
    pub any_shape: Option<bool>,
    /// Whether the labels are numbers, which add up to the same in every piece.
    pub sums: Option<bool>,
}

/// A search as far as the second distinct answer.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ReviewReply {
    /// The counts, or why there is no answer.
    #[serde(flatten)]
    pub search: Search,
    /// Whether there is just one, unless it was stopped.
    pub unique: Option<bool>,
    /// The cells in which two answers differ.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub differences: Vec<(usize, usize)>,
    /// The cuts or pieces that were asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hints: Option<Vec<Hint>>,
    /// The grade, if there is one answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<Difficulty>,
    /// The sentence that an easy puzzle must be set with, if it needs one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clue: Option<String>,
    /// The work of its solution, where one glance at the board is 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub effort: Option<usize>,
    /// The steps that were asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reasoning: Option<Vec<Step>>,
}

/// Sends the one answer and its grade, or two answers and where they differ.
///
/// ```
/// use boardcut::read::{ReadOptions, Source};
/// use boardcut::report::{self, ReviewRequest};
/// use boardcut::search::Control;
///
/// let source = Source::typed("4x4", &ReadOptions::new())?;
/// let mut request = ReviewRequest::default();
/// request.pieces = Some(2);
/// assert_eq!(report::unique(&source, &request, &Control::new(), &mut ())?.data.unique, Some(false));
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// If the number of pieces is not known, and as [`split`](super::split()).
pub fn unique(
    source: &Source,
    request: &ReviewRequest,
    control: &Control,
    listener: &mut dyn Listener,
) -> Result<Report<ReviewReply>> {
    let case = Case::open(source, request, listener)?;
    let Some(found) = case.answers(control)? else {
        return ReviewReply::stopped(Stage::SecondAnswer, listener);
    };
    let mut reply = case.review(&found, control, listener)?;
    if let [answer] = &found.answers[..] {
        control.begin("grading");
        let Rating { difficulty, clue, effort } = match case.split.rate(answer, control) {
            Err(error) if error.is_stopped() => Rating::default(),
            rating => rating?,
        };
        (reply.difficulty, reply.clue, reply.effort) =
            (difficulty, clue, difficulty.map(|_| effort));
    }
    listener.hear(Event::Posed(case.task(reply.clue.as_deref())))?;
    let (board, differences) = (case.board, &found.differences[..]);
    for answer in &found.answers {
        listener.show(answer, Setting::Answer { board, differences })?;
    }
    match found.answers.len() {
        0 => {}
        1 => listener.tell(reply.grade(&case))?,
        _ => listener.tell(Fact::SecondAnswer { board, differences })?,
    }
    Ok(Status::of(false, !found.answers.is_empty()).with(reply))
}

/// A puzzle with a known number of pieces.
pub struct Case<'a> {
    pub board: &'a Board,
    pub split: Split<'a>,
    pub rules: Rules,
}

impl<'a> Case<'a> {
    pub fn new(
        source: &'a Source,
        request: &ReviewRequest,
        listener: &mut dyn Listener,
    ) -> Result<Self> {
        let &ReviewRequest { pieces, turning, any_shape, sums } = request;
        let options = Options {
            pieces: positive("pieces", pieces)?,
            turning,
            any_shape,
            sums,
            ..Options::default()
        };
        let rules = Rules::of(Problem::Congruent, Some(source), options, listener)?;
        let board = rules.board_of(source)?;
        let split = rules.split(board, rules.pieces()?)?;
        Ok(Case { board, split, rules })
    }

    pub fn open(
        source: &'a Source,
        request: &ReviewRequest,
        listener: &mut dyn Listener,
    ) -> Result<Self> {
        let case = Case::new(source, request, listener)?;
        listener.open(
            source.title.as_deref(),
            Subject::Splits(Convention::Distinct),
            case.rules.replacement(),
        )?;
        Ok(case)
    }

    /// Its first two answers, unless the search is stopped.
    pub fn answers(&self, control: &Control) -> Result<Option<Uniqueness>> {
        control.begin("searching");
        let found = self.split.uniqueness(control);
        if found.is_stopped() { Ok(None) } else { found.map(Some) }
    }

    pub fn task(&self, clue: Option<&'a str>) -> Task<'a> {
        Task { clue, ..Task::new(self.board, self.rules.header) }
    }

    /// Why it has no answer.
    pub fn reason(&self, control: &Control) -> Result<Message> {
        Ok(self.rules.blame(self.split.reason(control)?))
    }

    /// Says why there is no answer, if there is none.
    pub fn review(
        &self,
        Uniqueness { answers, differences, outcome }: &Uniqueness,
        control: &Control,
        listener: &mut dyn Listener,
    ) -> Result<ReviewReply> {
        let reason = answers.is_empty().then(|| self.reason(control)).transpose()?;
        reason.iter().try_for_each(|reason| listener.tell(Fact::NoAnswer(reason)))?;
        let search = Search {
            distinct: outcome.distinct().map(Decimal::from),
            fixed: outcome.fixed().map(Decimal::from),
            count: None,
            complete: outcome.is_complete(),
            convention: Some(Convention::Distinct),
            found: (answers.len() > 1).then(|| 2.into()),
            reason,
        };
        let (unique, differences) = (Some(answers.len() == 1), differences.clone());
        Ok(ReviewReply { search, unique, differences, ..ReviewReply::default() })
    }
}

impl ReviewReply {
    pub(super) fn stopped(stage: Stage, listener: &mut dyn Listener) -> Result<Report<Self>> {
        listener.tell(Fact::Stopped(stage))?;
        let search = Search { found: Some(0.into()), ..Search::default() };
        Ok(Status::Stopped.with(ReviewReply { search, ..ReviewReply::default() }))
    }

    pub(super) fn grade(&self, case: &Case) -> Fact<'_> {
        let fixed = self.search.fixed.as_ref().map(|fixed| &fixed.0);
        Fact::Graded {
            fixed,
            difficulty: self.difficulty,
            clue: self.clue.as_deref(),
            further_rule: case.split.further_rule(),
        }
    }
}
