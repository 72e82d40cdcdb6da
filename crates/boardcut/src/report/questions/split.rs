//! Congruent pieces.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::grid::{Convention, Dissection, Problem, Turning};
use crate::read::Source;
use crate::report::event::{Event, Listener, Setting, Subject};
use crate::report::finding::{Fact, Sought, Task};
use crate::report::reply::Report;
use crate::report::rules::{Options, Rules, positive};
use crate::report::search::{Search, Want};
use crate::search::{Control, Stopped};
use crate::solve::Split;
use crate::words::counted;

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
}

/// Cuts a board into congruent pieces, or says why it cannot be done.
///
/// # Errors
/// As [`Source::board`] and [`Split::count`].
pub fn split(
    source: &Source,
    request: &SplitRequest,
    control: &Control,
    listener: &mut dyn Listener,
) -> Result<Report<SplitReply>> {
    let &SplitRequest { pieces, turning, convention, count, limit, count_rest } = request;
    let want = Want { convention, count, limit: positive("limit", limit)?, count_rest };
    let options = Options { pieces: positive("pieces", pieces)?, turning, ..Options::default() };
    let rules = Rules::of(Problem::Congruent, Some(source), options, listener)?;
    let (pieces, turning) = (rules.header.pieces, rules.header.turning);
    let (board, is_one_of_many) = (source.board_for(pieces)?, pieces.is_none());
    let area = board.area();
    let numbers: Vec<usize> = match pieces {
        Some(pieces) => vec![pieces],
        None => (area.min(2)..=area).filter(|pieces| area.is_multiple_of(*pieces)).collect(),
    };
    listener.open(source.title.as_deref(), Subject::Splits(convention), rules.replacement())?;
    listener.hear(Event::Posed(Task::new(board, rules.header)))?;

    let (mut tallies, mut parts) = (Vec::new(), Vec::new());
    for pieces in numbers {
        let split = Split::new(board, pieces)?.turning(turning);
        let mut tally = want.run(
            (control, &format!(", in {}", counted(pieces, "piece"))),
            &|| split.count(control),
            &|visit| split.solve(convention, control, visit),
            &mut |cut: Dissection, number| {
                listener
                    .show(&cut, Setting::Split { board, number: is_one_of_many.then_some(number) })
            },
        )?;
        if tally.outcome.is_none() {
            // Slides fail for most numbers, and advice on each would take longer than the search.
            tally.reason = Some(match is_one_of_many && turning == Turning::NoTurn {
                true => split.bare_reason(),
                false => rules.blame(split.reason(control)?),
            });
        }
        let sought = Sought::Pieces { pieces, turning, is_one_of_many };
        listener.tell(Fact::Searched { sought, tally: &tally, want })?;
        if !is_one_of_many && tally.outcome.is_none() {
            split.finer_cut(control).map_or(Ok(()), |advice| listener.notice(advice))?;
        }
        let (is_stopped, own) = (tally.outcome.is_stopped(), [tally]);
        let search = want.sum_up(&own).1;
        parts.push(SplitReply { search, pieces: Some(pieces), by_pieces: Vec::new() });
        tallies.extend(own);
        if is_stopped {
            break;
        }
    }
    let (status, search) = want.sum_up(&tallies);
    let pieces = parts[0].pieces.filter(|_| parts.len() == 1);
    let by_pieces = if is_one_of_many { parts } else { Vec::new() };
    Ok(status.with(SplitReply { search, pieces, by_pieces }))
}
