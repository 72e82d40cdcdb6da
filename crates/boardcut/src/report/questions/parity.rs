//! Windows with an even number of open lights on every line.

use serde::{Deserialize, Serialize};

use crate::error::{ErrorKind, Result};
use crate::grid::{Convention, Header, Lights, Problem, Turning};
use crate::read::Source;
use crate::report::event::{Event, Listener, Setting, Subject};
use crate::report::finding::{Fact, Sought, Task};
use crate::report::reply::Report;
use crate::report::rules::{Options, Rules, positive};
use crate::report::search::{Search, Want};
use crate::search::{Control, Halt, Outcome, Stopped};
use crate::solve::Parity;

/// The options of [`parity`].
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ParityRequest {
    /// Whether a corner light alone is a diagonal too.
    pub corner_diagonals: Option<bool>,
    /// Which solutions are the same.
    pub convention: Convention,
    /// Whether to count the solutions, and send none.
    pub count: bool,
    /// The most solutions to send.
    pub limit: Option<u64>,
    /// Whether to count the solutions past the limit.
    pub count_rest: bool,
}

/// The ways to close the fewest lights.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ParityReply {
    /// Their number.
    #[serde(flatten)]
    pub search: Search,
    /// The fewest, unless it was stopped before that was known.
    pub minimum: Option<usize>,
    /// As [`Parity::free_choices`].
    pub free_choices: usize,
    /// Whether a second method gave the same minimum and count.
    pub confirmed: bool,
}

/// Closes the fewest lights, and confirms that by a second method.
///
/// ```
/// use boardcut::read::{ReadOptions, Source};
/// use boardcut::report::{self, ParityRequest};
/// use boardcut::search::Control;
///
/// let source = Source::typed("8x8", &ReadOptions::new())?;
/// let reply = report::parity(&source, &ParityRequest::default(), &Control::new(), &mut ())?.data;
/// assert_eq!((reply.minimum, reply.confirmed), (Some(12), true));
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// As [`Source::board`] and [`Parity::new`], and if a self-check fails.
pub fn parity(
    source: &Source,
    request: &ParityRequest,
    control: &Control,
    listener: &mut dyn Listener,
) -> Result<Report<ParityReply>> {
    let &ParityRequest { corner_diagonals, convention, count, limit, count_rest } = request;
    let want = Want { convention, count, limit: positive("limit", limit)?, count_rest };
    let options = Options { corner_diagonals, ..Options::default() };
    let rules = Rules::of(Problem::Parity, Some(source), options, listener)?;
    let (board, has_corner_diagonals) = (source.board()?, rules.header.has_corner_diagonals);
    let parity = Parity::new(board)?.corner_diagonals(has_corner_diagonals);
    let header = Header { turning: Turning::default(), needs_board: false, ..rules.header };
    listener.open(source.title.as_deref(), Subject::Windows(board), Some(header))?;
    listener.hear(Event::Posed(Task::new(board, header)))?;
    let free_choices = parity.free_choices();
    listener.tell(Fact::FreeChoices(free_choices))?;

    control.begin("seeking the minimum");
    let mut confirmed = false;
    let (tally, minimum) = match parity.minimum(control) {
        Err(error) if error.is_stopped() => (Outcome::halted(0u8, Halt::Cancelled)?.into(), None),
        minimum => {
            let minimum = minimum?;
            let tally = want.run(
                (control, ""),
                &|| minimum.count(control),
                &|visit| minimum.solve(convention, control, visit),
                &mut |lights: Lights, _| listener.show(&lights, Setting::Window(&lights)),
            )?;
            if tally.outcome.is_complete() {
                control.begin("counting again");
                let failure = match minimum.confirm(&tally.outcome, control) {
                    Err(error) if error.kind() == ErrorKind::Machine => return Err(error),
                    second => second.err(),
                };
                confirmed = failure.is_none();
                listener.tell(Fact::Recounted(failure.as_ref()))?;
            }
            (tally, Some(minimum.closed()))
        }
    };
    listener.tell(Fact::Searched { sought: Sought::Windows(minimum), tally: &tally, want })?;
    let (status, search) = want.sum_up(&[tally]);
    Ok(status.with(ParityReply { search, minimum, free_choices, confirmed }))
}
