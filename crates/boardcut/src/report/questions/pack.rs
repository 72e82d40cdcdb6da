//! Packings.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::count::Class;
use crate::error::{Error, Remedy, Result};
use crate::grid::{Convention, Header, PieceSet, Problem, Puzzle, Turning};
use crate::read::{ReadOptions, Source};
use crate::report::event::{Event, Listener, Setting, Subject};
use crate::report::finding::{Fact, Sought, Task};
use crate::report::reply::Report;
use crate::report::rules::{self, Options, Rules, positive};
use crate::report::search::{Search, Tally, Want};
use crate::search::{Control, Halt, Outcome};
use crate::solve::{Densest, Pack, Packing, Row};

/// The options of [`pack`].
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct PackRequest {
    /// The built-in sets of pieces to add to the puzzle's own.
    pub piece_set: Option<Vec<PieceSet>>,
    /// Whether any cell may stay empty.
    pub allow_empty: Option<bool>,
    /// Whether to cover as many cells as possible, with only the upper numbers of the pieces.
    pub most: Option<bool>,
    /// The labelled cells that stay empty, as for [`Puzzle::leave`].
    pub leave: Option<String>,
    /// Whether to send no packing, and count those for each set of empty cells.
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub by_empty: bool,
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

/// What [`pack`] found.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PackReply {
    /// The counts, or why there is no packing.
    #[serde(flatten)]
    pub search: Search,
    /// If the most cells were to be covered, those that the best packing found covers.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub covered: Option<usize>,
    /// No packing covers more than this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bound: Option<usize>,
    /// Whether `covered` meets `bound`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub proved: Option<bool>,
    /// The packings by their empty cells, if that was asked and the search was complete.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub classes: Vec<Class>,
    /// The classes with the fewest packings, of those that have any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hardest: Vec<String>,
    /// The classes with the most.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub easiest: Vec<String>,
}

impl PackRequest {
    /// Adds to the user's options what this request says about how to read its puzzle.
    pub fn reading(&self, options: ReadOptions) -> ReadOptions {
        rules::for_packing(options, self.piece_set.as_deref())
    }
}

/// Fits a puzzle's pieces, and those of the rules, into its board, or says why it cannot be done.
///
/// ```
/// use boardcut::grid::PieceSet;
/// use boardcut::read::{ReadOptions, Source};
/// use boardcut::report::{self, PackRequest};
/// use boardcut::search::Control;
///
/// let mut request = PackRequest::default();
/// request.piece_set = Some(vec![PieceSet::Pentominoes]);
/// let source = Source::typed("3x20", &request.reading(ReadOptions::new()))?;
/// let reply = report::pack(&source, &request, &Control::new(), &mut ())?.data;
/// assert_eq!(reply.search.distinct, Some(2.into()));
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// As [`Pack::new`] and [`Pack::count`].
pub fn pack(
    source: &Source,
    request: &PackRequest,
    control: &Control,
    listener: &mut dyn Listener,
) -> Result<Report<PackReply>> {
    let &PackRequest { allow_empty, most, by_empty, turning, convention, count_rest, .. } = request;
    let (count, limit) = (request.count || by_empty, positive("limit", request.limit)?);
    let want = Want { convention, count, limit, count_rest };
    let piece_set = request.piece_set.as_deref();
    let options = Options { turning, allow_empty, most, piece_set, ..Options::default() };
    let rules = Rules::of(Problem::Packing, Some(source), options, listener)?;
    let own = rules::leaving(&source.puzzle, request.leave.as_deref())?;
    let (needs_board, placed) =
        (!own.pieces().is_empty() || own.may_leave_cells(), own.placed.len());
    let puzzle = &rules.complete(own)?;
    let is_begun = puzzle.placed.len() > placed;
    if is_begun {
        listener.notice(Puzzle::LAID_ALREADY)?;
    }
    let header = Header { needs_board: needs_board || is_begun, ..rules.header };
    let (whole, board) = (Pack::new(puzzle)?.turning(header.turning), puzzle.board());
    if by_empty && !puzzle.may_leave_cells() {
        let fault = "no cell may stay empty, so there is nothing to tabulate; ";
        return Err(Error::invalid(Remedy::Leave.after(fault)));
    }
    listener.open(source.title.as_deref(), Subject::Packings(board, header), Some(header))?;
    listener.hear(Event::Posed(Task { puzzle: Some(puzzle), ..Task::new(board, header) }))?;

    let densest = header.covers_most.then(|| whole.densest(control)).transpose()?;
    let densest = densest.as_ref();
    if let Some(densest) = densest {
        listener.tell(Fact::Covered { densest, area: board.area() })?;
    }
    let best = densest.and_then(|densest| densest.packing.as_ref());
    let pack = match densest.and_then(|densest| densest.puzzle.as_ref()) {
        Some(tight) => Pack::new(tight)?.turning(header.turning),
        None => whole,
    };
    let show = |packing: &Packing, listener: &mut dyn Listener| {
        listener.show(packing.dissection(), Setting::Packing { puzzle, packing })
    };
    let mut table = PackReply::default();
    let mut tally: Tally = if densest.is_some_and(|it| !it.is_proved()) {
        Outcome::halted(0u8, Halt::Cancelled)?.into()
    } else if by_empty {
        control.begin("counting");
        let (outcome, rows) = pack.by_empty(convention, control)?;
        listener.tell(Fact::Empties { puzzle, rows: &rows, convention })?;
        table = PackReply::table(puzzle, &rows);
        outcome.into()
    } else if best.is_some() && limit == Some(1) && !count_rest {
        Outcome::halted(0u8, Halt::Enough)?.into()
    } else {
        want.run(
            (control, ""),
            &|| pack.count(control),
            &|visit| pack.solve(convention, control, visit),
            &mut |packing, _| show(&packing, listener),
        )?
    };
    // The packing that showed how much can be covered is an answer, even if no other was met.
    if let Some(best) = best.filter(|_| *tally.outcome.found() == BigUint::ZERO) {
        (tally.outcome, tally.shown) =
            (Outcome::halted(1u8, tally.outcome.halt().unwrap_or(Halt::Enough))?, 1);
        if !count {
            show(best, listener)?;
        }
    }
    if tally.outcome.is_none() {
        tally.reason = Some(rules.blame(pack.reason(control)?));
    }
    let sought = Sought::Packings { rules: header, is_tabulated: by_empty };
    listener.tell(Fact::Searched { sought, tally: &tally, want })?;
    let (status, search) = want.sum_up(&[tally]);
    Ok(status.with(PackReply {
        search,
        covered: best.map(Packing::covered),
        bound: densest.map(|densest| densest.bound),
        proved: densest.map(Densest::is_proved),
        ..table
    }))
}

impl PackReply {
    /// Just the fields that a table of the empty cells fills.
    pub(crate) fn table(puzzle: &Puzzle, rows: &[Row]) -> Self {
        let class = |(cells, count): &Row| Class {
            class: puzzle.list(cells),
            count: count.into(),
            parts: Vec::new(),
        };
        let table = PackReply { classes: rows.iter().map(class).collect(), ..PackReply::default() };
        let counts = || rows.iter().map(|row| &row.1).filter(|&count| *count != BigUint::ZERO);
        let [hardest, easiest] = [counts().min(), counts().max()]
            .map(|count| count.map(|count| table.classes_with(count)).unwrap_or_default());
        PackReply { hardest, easiest, ..table }
    }

    pub(crate) fn classes_with(&self, count: &BigUint) -> Vec<String> {
        let classes = self.classes.iter().filter(|class| class.count.0 == *count);
        classes.map(|class| class.class.clone()).collect()
    }
}
