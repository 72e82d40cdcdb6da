//! The most pieces, no two alike.

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::grid::{Header, Problem, Turning};
use crate::read::Source;
use crate::report::event::{Event, Listener, Setting, Subject};
use crate::report::finding::{Fact, Stage, Task};
use crate::report::reply::{Report, Status};
use crate::report::rules::{Options, Rules, positive};
use crate::search::Control;
use crate::solve::{Extreme, Most, Unlike};

/// The options of [`unlike`].
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct UnlikeRequest {
    /// How pieces may move.
    pub turning: Option<Turning>,
    /// Whether to colour the board like a chessboard, in place of any colours of its own.
    pub chequered: Option<bool>,
    /// The most cells of a piece.
    pub max_piece_size: Option<usize>,
    /// How many times as long as usual to search.
    pub effort: Option<u32>,
    /// With 1, it stops at the first dissection into the most pieces.
    pub limit: Option<u64>,
}

/// [`Most`], without its dissections. Its JSON also has the range of the `largest_piece`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct UnlikeReply {
    /// The most found.
    pub pieces: Option<usize>,
    /// Whether there can be no more.
    pub proved: bool,
    /// As [`Most::bound`].
    pub bound: usize,
    /// As [`Most::census`].
    pub census: Vec<usize>,
    largest_piece: LargestPiece,
    /// Whether all that was asked is proved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
}

#[derive(Clone, Debug, Serialize)]
struct LargestPiece {
    most: Option<Largest>,
    least: Option<Largest>,
}

#[derive(Clone, Debug, Serialize)]
struct Largest {
    cells: usize,
    proved: bool,
}

impl From<&Most> for UnlikeReply {
    fn from(most: &Most) -> Self {
        let end = |place: usize| {
            let extreme = &most.extremes.as_ref()?[place];
            Some(Largest { cells: extreme.size, proved: extreme.is_proved })
        };
        UnlikeReply {
            pieces: most.pieces(),
            proved: most.is_proved,
            bound: most.bound,
            census: most.census.clone(),
            largest_piece: LargestPiece { most: end(1), least: end(0) },
            complete: None,
        }
    }
}

/// Cuts a board into the most unlike pieces. It sends the dissections whose largest piece is
/// largest and smallest.
///
/// ```
/// use boardcut::read::{ReadOptions, Source};
/// use boardcut::report::{self, UnlikeRequest};
/// use boardcut::search::Control;
///
/// let source = Source::typed("2x3", &ReadOptions::new())?;
/// let reply = report::unlike(&source, &UnlikeRequest::default(), &Control::new(), &mut ())?.data;
/// assert_eq!((reply.pieces, reply.proved), (Some(3), true));
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// As [`Source::board`] and [`Unlike::new`].
pub fn unlike(
    source: &Source,
    request: &UnlikeRequest,
    control: &Control,
    listener: &mut dyn Listener,
) -> Result<Report<UnlikeReply>> {
    let &UnlikeRequest { turning, chequered, max_piece_size, effort, limit } = request;
    let max_piece_size = positive("max_piece_size", max_piece_size)?;
    let effort = positive("effort", effort)?.unwrap_or(1);
    let has_extremes = positive("limit", limit)? != Some(1);
    let options = Options { turning, chequered, ..Options::default() };
    let rules = Rules::of(Problem::Unlike, Some(source), options, listener)?;
    let (own, turning) = (source.board()?, rules.header.turning);
    let chequered = own.chequered();
    let board = if rules.header.is_chequered { &chequered } else { own };
    if own.has_labels() && board != own {
        let cause = rules.source_of("chequered").after("");
        listener.notice(cause.then(" takes the place of the board's own colours."))?;
    }
    let is_chequered = *board == chequered;
    let needs_board = board.has_labels() && !is_chequered;
    let header = Header { is_chequered, needs_board, ..rules.header };
    let unlike = Unlike::new(board)?.turning(turning).effort(effort).extremes(has_extremes);
    listener.open(source.title.as_deref(), Subject::Unlike(board), Some(header))?;
    listener.hear(Event::Posed(Task { max_piece_size, ..Task::new(board, header) }))?;

    control.begin("searching");
    let most = &unlike.max_piece_size(max_piece_size.unwrap_or(usize::MAX)).solve(control)?;
    let mut shown: Vec<&Extreme> = most.extremes.iter().flatten().rev().collect();
    shown.dedup_by_key(|extreme| extreme.size);
    for extreme in shown {
        listener.show(&extreme.dissection, Setting::Unlike { board, largest: extreme.size })?;
    }
    let are_extremes_proved =
        !has_extremes || most.extremes.iter().flatten().all(|it| it.is_proved);
    let is_settled = most.is_proved && are_extremes_proved;
    let too_little = (!is_settled && !most.is_stopped).then_some(effort);
    listener.tell(Fact::MostPieces { most, area: board.area(), has_extremes, too_little })?;
    if most.is_stopped {
        listener.tell(Fact::Stopped(Stage::Anywhere))?;
    }
    let is_found = most.pieces().is_some();
    let status = Status::of(most.is_stopped || !(is_found || most.is_proved), is_found);
    Ok(status.with(UnlikeReply { complete: Some(is_settled && !most.is_stopped), ..most.into() }))
}
