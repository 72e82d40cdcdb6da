//! Pieces that take equal shares of a board.

use serde::{Deserialize, Serialize};

use super::count::Class;
use super::divisors::Divisors;
use crate::error::Result;
use crate::grid::{Convention, Problem, Turning};
use crate::read::{ReadOptions, Source};
use crate::report::event::{Event, Listener, Subject};
use crate::report::finding::{Fact, Task};
use crate::report::reply::Report;
use crate::report::rules::{Options, Rules, positive};
use crate::report::search::{Search, Tally, Want};
use crate::search::Control;
use crate::solve::ShapeRow;

/// The options of [`split`].
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct SplitRequest {
    /// The number of pieces. If no header gives one either, each divisor of the area is tried.
    pub pieces: Option<usize>,
    /// How pieces may move.
    pub turning: Option<Turning>,
    /// Whether the pieces need only be connected and equal in area.
    pub any_shape: Option<bool>,
    /// Whether the labels are numbers, which add up to the same in every piece.
    pub sums: Option<bool>,
    /// Whether to send no solution, and count those for each shape of piece.
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub by_shape: bool,
    /// Which solutions are the same.
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub convention: Convention,
    /// Whether to count the solutions, and send none.
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub count: bool,
    /// The most solutions to send.
    pub limit: Option<u64>,
    /// Whether to count the solutions past the limit.
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub count_rest: bool,
}

/// What [`split`] found.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct SplitReply {
    /// The counts, or why there is no solution.
    #[serde(flatten)]
    pub search: Search,
    /// The number of pieces, if only one was tried.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pieces: Option<usize>,
    /// If every number of pieces was tried, the search for each. The counts above are their totals.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub by_pieces: Vec<SplitReply>,
    /// The solutions by the shape of their piece, if that was asked and the search was complete. A
    /// class is the picture of its piece, with `/` between the rows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub classes: Option<Vec<Class>>,
}

impl SplitRequest {
    /// Adds to the user's options what this request says about how to read its board.
    pub fn reading(&self, options: ReadOptions) -> ReadOptions {
        options.sums(self.sums == Some(true))
    }
}

/// Cuts a board into pieces that take equal shares of it, or says why it cannot be done.
///
/// # Errors
/// As [`Source::board`] and [`Split::count`](crate::solve::Split::count).
pub fn split(
    source: &Source,
    request: &SplitRequest,
    control: &Control,
    listener: &mut dyn Listener,
) -> Result<Report<SplitReply>> {
    let &SplitRequest { pieces, turning, any_shape, sums, convention, count, count_rest, .. } =
        request;
    let want = Want { convention, count, limit: positive("limit", request.limit)?, count_rest };
    let options = Options {
        pieces: positive("pieces", pieces)?,
        turning,
        any_shape,
        sums,
        ..Options::default()
    };
    let rules = &Rules::of(Problem::Congruent, Some(source), options, listener)?;
    let pieces = if request.by_shape { Some(rules.pieces()?) } else { rules.header.pieces };
    let (board, is_one_of_many) = (rules.board_of(source)?, pieces.is_none());
    let whole = rules.split(board, 1)?;
    let mut numbers = Vec::from_iter((2..=board.area()).filter(|&it| whole.could_have(it)));
    if pieces.is_some() || numbers.is_empty() {
        numbers = vec![pieces.unwrap_or(board.area().min(2))];
    }
    listener.open(source.title.as_deref(), Subject::Splits(convention), rules.replacement())?;
    listener.hear(Event::Posed(Task::new(board, rules.header)))?;

    let mut divisors = Divisors {
        board,
        rules,
        want,
        is_one_of_many,
        is_tabulated: false,
        control,
        listener,
        done: Vec::new(),
    };
    let classes = match request.by_shape {
        true => by_shape(&mut divisors, numbers[0])?,
        false => divisors.quickest_first(numbers).map(|()| None)?,
    };
    divisors.done.sort_by_key(|&(pieces, _)| pieces);
    let (numbers, tallies): (Vec<usize>, Vec<Tally>) = divisors.done.into_iter().unzip();
    let part = |(&pieces, own)| SplitReply {
        search: want.sum_up(own).1,
        pieces: Some(pieces),
        ..SplitReply::default()
    };
    let parts = Vec::from_iter(numbers.iter().zip(tallies.chunks(1)).map(part));
    let (status, search) = want.sum_up(&tallies);
    let pieces = parts[0].pieces.filter(|_| parts.len() == 1);
    let by_pieces = if is_one_of_many { parts } else { Vec::new() };
    Ok(status.with(SplitReply { search, pieces, by_pieces, classes }))
}

/// The table of shapes, unless the search is stopped.
fn by_shape(divisors: &mut Divisors, pieces: usize) -> Result<Option<Vec<Class>>> {
    let Divisors { board, rules, want, control, .. } = *divisors;
    control.begin("counting");
    let (outcome, rows) = rules.split(board, pieces)?.by_shape(want.convention, control)?;
    let class = |(shape, count): &ShapeRow| Class {
        class: shape.line(),
        count: count.into(),
        parts: Vec::new(),
    };
    let classes = outcome.is_complete().then(|| rows.iter().map(class).collect());
    let shown = &rows[..want.limit.map_or(rows.len(), |most| most.min(rows.len() as u64) as usize)];
    divisors.listener.tell(Fact::Shapes { rows: shown, all: rows.len(), is_drawn: !want.count })?;
    divisors.is_tabulated = true;
    divisors.tell(pieces, outcome.into()).map(|()| classes)
}
