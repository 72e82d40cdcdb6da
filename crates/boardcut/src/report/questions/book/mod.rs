//! The puzzles of a book: each proved, graded and put in its place.

mod designing;

use serde::{Deserialize, Serialize, Serializer};

use super::design::untitled;
use super::review::{Case, ReviewRequest};
use crate::draw::{Binding, Book};
use crate::error::{Error, Message, Remedy, Result};
use crate::grid::{Board, Dissection, Turning};
use crate::read::{Source, write_board};
use crate::report::event::Listener;
use crate::report::finding::{Fact, Stage};
use crate::report::reply::{Report, Status};
use crate::report::rules::positive;
use crate::search::{Control, Stopped, fresh_seed};
use crate::solve::Difficulty;
use crate::words::spelled;

/// The options of [`book`]. One request serves all the puzzles, so its rules are only for those
/// whose header gives no number of pieces.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct BookRequest {
    /// The number of pieces.
    pub pieces: Option<usize>,
    /// How pieces may move.
    pub turning: Option<Turning>,
    /// Whether a puzzle may have several answers.
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub allow_several: bool,
    /// In place of given puzzles, how many to design, from easy to hard.
    pub puzzles: Option<usize>,
    /// The same seed gives the same puzzles. Without one, a new one is drawn.
    pub seed: Option<u64>,
    /// The name on the title page.
    pub author: Option<String>,
    /// The puzzles on a page: 1, 2, 4, 6 or 9. By default there are four, unless they are large.
    pub per_page: Option<usize>,
    /// The millimetres that are added to the inner margin, for the binding: at most 25.
    pub gutter: Option<f64>,
}

/// The puzzles of a book. [`BookReply::book`] gives its pages.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct BookReply {
    /// In the order of the book.
    pub puzzles: Vec<BookEntry>,
    /// Whether every puzzle was searched.
    pub complete: bool,
    /// If the puzzles were designed, their seed, in decimal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<String>,
    #[serde(skip)]
    pub(crate) author: String,
    #[serde(skip)]
    pub(crate) binding: Binding,
    /// Whether every puzzle may be printed.
    #[serde(skip)]
    pub(crate) is_fit: bool,
}

/// What a book says of one puzzle.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct BookEntry {
    /// As it was given.
    pub name: String,
    /// Its own title, if it has one.
    pub title: Option<String>,
    /// The number of pieces.
    pub pieces: usize,
    /// Its grade, unless it has none.
    pub difficulty: Option<Difficulty>,
    /// The work of its solution, which orders the puzzles of a grade.
    pub effort: usize,
    /// The sentence about the motion that it is set with.
    pub clue: Option<String>,
    /// The answer that is printed.
    #[cfg_attr(feature = "typescript", ts(type = "(number | null)[][] | null"))]
    pub solution: Option<Dissection>,
    /// Why it has not just one answer as it lies on the page.
    pub fault: Option<Message>,
    /// The puzzle. In JSON it is text.
    #[serde(serialize_with = "as_text")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub board: Board,
    #[serde(skip)]
    pub(crate) turning: Turning,
}

fn as_text<S: Serializer>(board: &Board, to: S) -> std::result::Result<S::Ok, S::Error> {
    to.serialize_str(&write_board(board))
}

/// Solves and grades puzzles of congruent pieces, each given with the name by which notices call it.
/// If the request has a number of `puzzles`, give none, and it designs them.
///
/// ```
/// use boardcut::draw::Paper;
/// use boardcut::read::{ReadOptions, Source};
/// use boardcut::report::{self, BookRequest};
/// use boardcut::search::Control;
///
/// let text = "// boardcut: congruent, 4 pieces\n##\n##\n####\n####";
/// let puzzles = Source::read_all("mine", text.as_bytes(), &ReadOptions::new())?;
/// let reply = report::book(&puzzles, &BookRequest::default(), &Control::new(), &mut ())?.data;
/// let pages = reply.book().unwrap().title("For Friday").paper(Paper::A5).svg();
/// assert!(pages[0].contains("For Friday"));
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// If there are no puzzles or too many, if one is too large or has no number of pieces, if an
/// option is out of range or does not go with the others, and as [`split`](super::split()).
pub fn book(
    puzzles: &[(String, Source)],
    request: &BookRequest,
    control: &Control,
    listener: &mut dyn Listener,
) -> Result<Report<BookReply>> {
    let binding = Binding::new(request.per_page, request.gutter)?;
    let author = request.author.clone().unwrap_or_default();
    let mut blank = BookReply { author, binding, ..BookReply::default() };
    let Some(wanted) = request.to_design(!puzzles.is_empty())? else {
        return review(puzzles, request, blank, control, listener);
    };
    let seed = request.seed.unwrap_or_else(fresh_seed);
    blank.seed = Some(seed.to_string());
    let designed = match designing::puzzles(wanted, binding.per_page(), seed, control) {
        Err(error) if error.is_stopped() => {
            listener.tell(Fact::Stopped(Stage::Book("the design of its puzzles")))?;
            return Ok(Status::Stopped.with(blank));
        }
        designed => designed?,
    };
    let made = designed.len();
    let shortfall = (made < wanted).then(|| "no more were found; ask for fewer".into());
    listener.tell(Fact::Designed { made, puzzles: wanted, seed, shortfall: shortfall.as_ref() })?;
    match shortfall {
        Some(_) => Ok(Status::No.with(blank)),
        None => review(&designed, request, blank, control, listener),
    }
}

impl BookRequest {
    /// How many puzzles to design, if any.
    fn to_design(&self, are_given: bool) -> Result<Option<usize>> {
        let (wanted, most) = (positive("puzzles", self.puzzles)?, Source::MAX_PUZZLES);
        let (option, fault) = match wanted {
            None if self.seed.is_some() => {
                ("seed", "it is for a book that designs its own puzzles; leave it out".into())
            }
            Some(_) if are_given => {
                ("puzzles", "the book has its puzzles already; leave this out, or give none".into())
            }
            Some(_) if self.pieces.is_some() || self.turning.is_some() => (
                "puzzles",
                "the book chooses the pieces and their rules; leave those out, or design the puzzles first".into(),
            ),
            Some(wanted) if wanted > most => ("puzzles", format!("ask for at most {most}")),
            _ => return Ok(wanted),
        };
        Err(Error::invalid(fault).blaming(Remedy::Option(option)))
    }
}

/// Fills the `blank` reply with the puzzles.
fn review(
    puzzles: &[(String, Source)],
    &BookRequest { pieces, turning, allow_several, .. }: &BookRequest,
    blank: BookReply,
    control: &Control,
    listener: &mut dyn Listener,
) -> Result<Report<BookReply>> {
    let (all, most) = (puzzles.len(), Source::MAX_PUZZLES);
    if all == 0 {
        return Err(Error::invalid("a book needs at least one puzzle"));
    } else if all > most {
        return Err(Error::too_large(format!(
            "a book may have {most} puzzles, and here are {all}"
        )));
    }
    let mut cases = Vec::new();
    for (name, source) in puzzles {
        let request = if has_own_rules(source) {
            ReviewRequest::default()
        } else {
            ReviewRequest { pieces, turning, ..ReviewRequest::default() }
        };
        let case = Case::new(source, &request, listener).and_then(|case| {
            case.rules.require_usual(Some(case.board), "a book")?;
            Book::require_room(&case.board.clone().into()).map(|()| case)
        });
        cases.push(case.map_err(|error| error.about(name))?);
    }
    let mut entries = Vec::new();
    for (case, (name, source)) in cases.iter().zip(puzzles) {
        control.begin(&format!("solving puzzle {} of {all}", entries.len() + 1));
        let entry = match BookEntry::solve(name, source, case, control) {
            Err(error) if error.is_stopped() => {
                listener.tell(Fact::Stopped(Stage::Book(name)))?;
                return Ok(Status::Stopped.with(blank));
            }
            entry => entry.map_err(|error| error.about(name))?,
        };
        entry.fault.iter().try_for_each(|fault| listener.tell(Fact::Unfit { name, fault }))?;
        entries.push(entry);
    }
    entries.sort_by_key(|it| (it.difficulty.is_none(), it.difficulty, it.effort));

    let is_unfit =
        |it: &&BookEntry| it.solution.is_none() || (it.fault.is_some() && !allow_several);
    let unfit = Vec::from_iter(entries.iter().filter(is_unfit));
    let is_fit = unfit.is_empty();
    if !is_fit {
        let has_several = unfit.iter().any(|it| it.solution.is_some());
        listener.tell(Fact::NoBook { unfit: unfit.len(), puzzles: all, has_several })?;
    }
    Ok(Status::of(false, is_fit).with(BookReply {
        puzzles: entries,
        complete: true,
        is_fit,
        ..blank
    }))
}

fn has_own_rules(source: &Source) -> bool {
    source.header.is_some_and(|header| header.pieces.is_some())
}

impl BookEntry {
    fn solve(name: &str, source: &Source, case: &Case, control: &Control) -> Result<Self> {
        let (found, pieces) = (case.split.uniqueness(control)?, case.rules.pieces()?);
        let fault = match (&found.answers[..], found.outcome.fixed().map(usize::try_from)) {
            ([], _) => {
                let reason = case.reason(control)?.before("it has no answer: ");
                // No option can help such a puzzle, so no front end should name one.
                Some(if has_own_rules(source) { reason.to_string().into() } else { reason })
            }
            ([_], Some(Ok(1))) => None,
            ([_], Some(Ok(all))) => Some(Message::from(format!(
                "it has {} answers, which are turns or reflections of one another",
                spelled(all)
            ))),
            _ => Some("it has more than one answer".into()),
        };
        let rating = match &found.answers[..] {
            [answer] => case.split.rate(answer, control)?,
            _ => Default::default(),
        };
        Ok(BookEntry {
            name: name.into(),
            title: source.title.clone().filter(|title| *title != untitled(pieces)),
            pieces,
            difficulty: rating.difficulty,
            effort: rating.effort,
            clue: rating.clue,
            solution: found.answers.into_iter().next(),
            fault,
            board: case.board.clone(),
            turning: case.rules.header.turning,
        })
    }
}
