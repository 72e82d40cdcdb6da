//! Every way to cut a board, with the cuts that count as each, for a worksheet that asks for them.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::review::{Case, ReviewRequest};
use crate::draw::Book;
use crate::error::{Error, Result};
use crate::grid::{Board, Convention, Dissection, Header, Turning};
use crate::read::Source;
use crate::report::event::Listener;
use crate::report::finding::{Fact, Sought};
use crate::report::reply::Report;
use crate::report::search::{Search, Tally, Want};
use crate::search::Control;

/// The most ways that a pupil is asked to find.
const MAX_WAYS: usize = 200;

/// The options of [`lesson`].
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct LessonRequest {
    /// The number of pieces.
    pub pieces: Option<usize>,
    /// How pieces may move.
    pub turning: Option<Turning>,
    /// Whether the pieces need only be connected and equal in area.
    pub any_shape: Option<bool>,
    /// Whether the labels are numbers, which add up to the same in every piece.
    pub sums: Option<bool>,
    /// Which cuts are the same way.
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub convention: Convention,
}

impl LessonRequest {
    /// A board with more ways than this has no lesson.
    pub const MAX_WAYS: usize = MAX_WAYS;
}

/// Every way to cut a board. [`LessonReply::book`] gives the pages that ask for them.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LessonReply {
    /// The counts, or why there is no answer.
    #[serde(flatten)]
    pub search: Search,
    /// The number of pieces.
    pub pieces: usize,
    /// One cut for each way.
    #[cfg_attr(feature = "typescript", ts(type = "(number | null)[][][]"))]
    pub solutions: Vec<Dissection>,
    /// For each way, all the cuts that count as it.
    #[cfg_attr(feature = "typescript", ts(type = "(number | null)[][][][]"))]
    pub groups: Vec<Vec<Dissection>>,
    #[serde(skip)]
    pub(crate) title: Option<String>,
    #[serde(skip)]
    pub(crate) board: Board,
    #[serde(skip)]
    pub(crate) rules: Header,
}

/// Finds every way to cut a board into congruent pieces, if there are at most 200.
///
/// ```
/// use boardcut::read::{ReadOptions, Source};
/// use boardcut::report::{self, LessonRequest};
/// use boardcut::search::Control;
///
/// let source = Source::typed("4x4", &ReadOptions::new())?;
/// let mut request = LessonRequest::default();
/// request.pieces = Some(2);
/// let lesson = report::lesson(&source, &request, &Control::new(), &mut ())?.data;
/// assert_eq!((lesson.groups.len(), lesson.groups.concat().len()), (6, 22));
/// assert_eq!(lesson.book().unwrap().svg().len(), 2);
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// If the number of pieces is not known, if there are too many ways, and as
/// [`split`](super::split()).
pub fn lesson(
    source: &Source,
    &LessonRequest { pieces, turning, any_shape, sums, convention }: &LessonRequest,
    control: &Control,
    listener: &mut dyn Listener,
) -> Result<Report<LessonReply>> {
    let case = Case::new(source, &ReviewRequest { pieces, turning, any_shape, sums }, listener)?;
    let (board, pieces, rules) = (case.board, case.rules.pieces()?, case.rules.header);
    Book::require_room(&board.clone().into())?;
    control.begin("searching");
    let mut groups = Vec::new();
    let outcome = case.split.solve(convention, control, |cut| {
        groups.push(images(&cut, board, convention));
        if groups.len() > MAX_WAYS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })?;
    if groups.len() > MAX_WAYS {
        return Err(Error::too_large(format!(
            "there are more than {MAX_WAYS} ways, too many to find by hand; choose a smaller board, or put marks on it"
        )));
    }
    groups.sort_by_cached_key(|group| (length(&group[0]), group[0].squares.values.clone()));

    let reason = outcome.is_none().then(|| case.reason(control)).transpose()?;
    let tally = Tally { outcome, shown: groups.len() as u64, reason };
    let want = Want { convention, ..Want::default() };
    let sought = Sought::Pieces { pieces, rules, is_one_of_many: false, is_tabulated: false };
    listener.tell(Fact::Searched { sought, tally: &tally, want })?;
    let (status, search) = want.sum_up(&[tally]);
    let solutions = groups.iter().map(|group| group[0].clone()).collect();
    let (title, board) = (source.title.clone(), board.clone());
    Ok(status.with(LessonReply { search, pieces, solutions, groups, title, board, rules }))
}

/// The different cuts that count as this one.
fn images(cut: &Dissection, board: &Board, convention: Convention) -> Vec<Dissection> {
    let mut motions = board.isometries();
    match convention {
        Convention::Fixed => motions.truncate(1),
        Convention::Rotation => motions.retain(|motion| !motion.is_mirror()),
        _ => {}
    }
    let images = motions.into_iter().filter_map(|motion| motion.source(cut));
    let images = images.map(|image| (image.squares.values.clone(), image));
    BTreeMap::from_iter(images).into_values().collect()
}

/// The sides of cells along a cut, each counted twice. The key starts with the plainest.
fn length(Dissection { squares, .. }: &Dissection) -> usize {
    let others = |(at, own)| {
        squares
            .grid
            .neighbours(at)
            .filter(|&it| squares.get(it).is_some_and(|it| it != own))
            .count()
    };
    squares.iter().map(others).sum()
}
