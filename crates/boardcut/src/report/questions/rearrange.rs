//! One shape, cut to make another.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::error::{Message, Remedy, Result};
use crate::grid::{Board, Convention, Header, Problem, Turning};
use crate::read::{ReadOptions, Source};
use crate::report::event::{Event, Listener, Setting, Subject};
use crate::report::finding::{Fact, Fewness, Sought, Task};
use crate::report::reply::Report;
use crate::report::rules::{Options, Rules, positive};
use crate::report::search::{Search, Tally, Want};
use crate::search::{Control, Outcome, Stopped};
use crate::solve::{Quest, Rearrange, Rearrangement};
use crate::words::counted;

/// The options of [`rearrange`].
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RearrangeRequest {
    /// The number of pieces. If no header gives one either, the fewest are found.
    pub pieces: Option<usize>,
    /// Whether the pieces must have one size and shape.
    pub congruent: Option<bool>,
    /// How pieces may move.
    pub turning: Option<Turning>,
    /// Which cuts are the same.
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub convention: Convention,
    /// Whether to count the cuts, and send none.
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub count: bool,
    /// The most cuts to send.
    pub limit: Option<u64>,
    /// Whether to count the cuts past the limit.
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub count_rest: bool,
}

/// What [`rearrange`] found.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RearrangeReply {
    /// The counts of the cuts, or why there is none.
    #[serde(flatten)]
    pub search: Search,
    /// The number of pieces that was asked for; or else the fewest that were found, if any were.
    pub pieces: Option<usize>,
    /// Whether there is an answer with so many pieces, and fewer are ruled out.
    pub proved: bool,
    /// No answer has fewer pieces than this.
    pub bound: usize,
    /// The most cells that one piece has in any of the cuts, if the search was complete.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub largest_piece: Option<usize>,
}

impl RearrangeRequest {
    /// Adds to the user's options that the board may well be in several parts. Those for the target
    /// come from [`ReadOptions::for_target_of`].
    pub fn reading(&self, options: ReadOptions) -> ReadOptions {
        options.parts(true)
    }
}

/// Cuts a board into pieces that fill a target, or says why it cannot be done. If it is stopped before
/// it has the fewest, it sends the best answer so far.
///
/// ```
/// use boardcut::read::{ReadOptions, Source};
/// use boardcut::report::{self, RearrangeRequest};
/// use boardcut::search::Control;
///
/// let [board, target] = ["9x16", "12x12"].map(|size| Source::typed(size, &ReadOptions::new()));
/// let request = RearrangeRequest::default();
/// let reply = report::rearrange(&board?, &target?, &request, &Control::new(), &mut ())?.data;
/// assert_eq!((reply.pieces, reply.proved), (Some(2), true));
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// As [`Source::board`], [`Rearrange::new`] and [`Rearrange::count`].
pub fn rearrange(
    source: &Source,
    target: &Source,
    request: &RearrangeRequest,
    control: &Control,
    listener: &mut dyn Listener,
) -> Result<Report<RearrangeReply>> {
    let &RearrangeRequest { pieces, congruent, turning, convention, count, limit, count_rest } =
        request;
    let want = Want { convention, count, limit: positive("limit", limit)?, count_rest };
    let options =
        Options { pieces: positive("pieces", pieces)?, congruent, turning, ..Options::default() };
    let rules = Rules::of_all(Problem::Rearrangement, &[source, target], options, listener)?;
    let shapes @ [board, goal] = [source.coloured_board()?, target.coloured_board()?];
    let Header { pieces, turning, is_congruent, .. } = rules.header;
    let puzzle = Rearrange::new(board, goal)?.turning(turning).congruent(is_congruent);
    if board.has_labels() != goal.has_labels() {
        let [plain, other] =
            if board.has_labels() { ["target", "board"] } else { ["board", "target"] };
        listener.notice(format!(
            "The {plain} has no colours, so those of the {other} may lie anywhere."
        ))?;
    }
    let header = Header { needs_board: puzzle.has_colours(), ..rules.header };
    listener.open(source.title.as_deref(), Subject::Rearrangements, Some(header))?;
    listener.hear(Event::Posed(Task { target: Some(goal), ..Task::new(board, header) }))?;

    let quest = &Quest::new(puzzle, pieces);
    let (mut tally, mut searched) = (Tally::from(Outcome::NONE), None);
    for pieces in quest.numbers() {
        if tally.outcome.is_none() {
            searched = Some(pieces);
            tally = want.run(
                (control, &format!(", in {}", counted(pieces, "piece"))),
                &|| quest.count(pieces, control),
                &|visit| quest.solve(pieces, convention, control, visit),
                &mut |answer, number| show(&answer, shapes, Some(number), listener),
            )?;
        }
    }
    let is_found = *tally.outcome.found() != BigUint::ZERO || tally.shown > 0;
    let best = (!is_found && tally.outcome.is_stopped()).then(|| quest.best_so_far()).flatten();
    if let Some(best) = best.as_ref().filter(|_| !count) {
        let has_fewest = Some(best.cut.pieces()) == searched;
        show(best, shapes, has_fewest.then_some(1), listener)?;
        tally.shown = 1;
    }
    if tally.outcome.is_none() {
        tally.reason = Some(rules.blame(reason(puzzle, header, control)));
    }

    let bound = searched.filter(|_| pieces.is_none()).unwrap_or(0).max(puzzle.parts());
    let fewest = searched.filter(|_| is_found).or(best.map(|it| it.cut.pieces()));
    let largest_piece = (is_found && tally.outcome.is_complete()).then(|| quest.largest_piece());
    if pieces.is_none() && !tally.outcome.is_none() {
        listener.tell(Fact::Fewest(Fewness { fewest, bound }))?;
    }
    let sought =
        Sought::Rearrangements { pieces: pieces.or(searched.filter(|_| is_found)), rules: header };
    listener.tell(Fact::Searched { sought, tally: &tally, want })?;
    if let Some(cells) = largest_piece.filter(|_| !is_congruent && searched > Some(1)) {
        listener.tell(Fact::LargestPiece(cells))?;
    }
    let (status, search) = want.sum_up(&[tally]);
    let proved = fewest == Some(bound);
    Ok(status.with(RearrangeReply {
        search,
        pieces: pieces.or(fewest),
        proved,
        bound,
        largest_piece,
    }))
}

fn show(
    answer: &Rearrangement,
    shapes: [&Board; 2],
    number: Option<u64>,
    listener: &mut dyn Listener,
) -> Result<()> {
    listener.show(&answer.cut, Setting::Rearranged { shapes, filling: &answer.target, number })
}

/// Why a complete search found nothing, and what would help.
fn reason(puzzle: Rearrange, rules: Header, control: &Control) -> Message {
    let parts = puzzle.parts();
    match (puzzle.obstacle(), rules.pieces) {
        (Some(obstacle), _) => obstacle.into(),
        (_, Some(pieces)) if pieces < parts => {
            format!("one of the shapes is in {parts} parts already").into()
        }
        (_, Some(pieces)) if puzzle.helps_to_turn(pieces, control) => {
            let moves = if rules.turning == Turning::NoTurn {
                "turned, and turned over"
            } else {
                "turned over"
            };
            Remedy::AllowFlip.after(format!("there is one if pieces may be {moves}, so "))
        }
        _ => "a complete search finds none".into(),
    }
}
