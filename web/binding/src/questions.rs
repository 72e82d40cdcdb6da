//! The library's questions, within the limits of a browser.

use std::sync::OnceLock;

use boardcut::count::Family;
use boardcut::error::ErrorKind;
use boardcut::grid::{Board, Convention, Size};
use boardcut::report::present::families;
use boardcut::report::{
    self, CountReply, CountRequest, DesignReply, DesignRequest, Event, ListReply, ListRequest,
    Listener, PackReply, PackRequest, SplitReply, SplitRequest,
};
use serde::Deserialize;

use crate::board::{Purpose, Source};
use crate::screen::{self, News, Reply, Screen, control};
use crate::{Failure, Result};

/// A minute or two on one core, without wide vectors.
const MAX_CYCLES: f64 = 5e10;
/// In bytes. The page offers no command that would need more.
const LARGE_COMPUTER: u64 = 64_000_000_000;
/// A worker that is ended has nothing to show, so the densest packing settles for its best by then.
const DENSEST_MILLISECONDS: f64 = 20_000.0;

/// One of the library's requests, and the board that it is about.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Asked<Request> {
    pub source: Source,
    pub request: Request,
    /// Answers come in one order, so a later search passes over those that the page has.
    #[cfg_attr(feature = "typescript", ts(optional))]
    skip: Option<u64>,
}

/// With no source, it asks for a new outline.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Commission {
    source: Option<Source>,
    pub request: DesignRequest,
}

pub fn split(Asked { source, request, skip }: Asked<SplitRequest>) -> Result<Reply<SplitReply>> {
    let (source, mut screen) =
        (source.to(&Purpose::Split(request.clone())).read()?, Screen::after(skip));
    let mut has_any_shape = false;
    let report = report::split(&source, &request, &control(), &mut |event: Event| {
        has_any_shape |= matches!(event, Event::Posed(task) if task.rules.has_any_shape);
        if request.by_shape {
            screen.show_shapes(&event)?;
        }
        screen.hear(event)
    })?;
    if request.count && request.convention == Convention::Distinct && !has_any_shape {
        tell_other_count(source.puzzle.board(), &report.data)?;
    }
    Ok(Reply(report))
}

/// If these are the quarters of a square, says how they stand to the count that Explore gives.
fn tell_other_count(board: &Board, reply: &SplitReply) -> Result<()> {
    let size = Size::square(board.rows())?;
    let is_square = Family::Quarters.has_bisected_kind(size) && *board == Board::rectangle(size);
    if is_square && reply.pieces == Some(4) {
        let request = CountRequest::new(Family::Quarters, [size]);
        let terms = report::count(&request, &control(), &mut ())?.data.results;
        let same = terms.iter().filter(|it| reply.search.distinct.as_ref() == Some(&it.distinct));
        same.filter_map(families::two_counts).for_each(|it| News::Notice(it).send());
    }
    Ok(())
}

pub fn pack(Asked { source, request, skip }: Asked<PackRequest>) -> Result<Reply<PackReply>> {
    let (source, mut screen) =
        (source.to(&Purpose::Pack(request.clone())).read()?, Screen::after(skip));
    let deadline = OnceLock::new();
    let is_late = || deadline.get().is_some_and(|&end| screen::now() > end);
    let listener = &mut |event: Event| {
        if matches!(event, Event::Posed(task) if task.rules.covers_most) {
            deadline.get_or_init(|| screen::now() + DENSEST_MILLISECONDS);
        }
        screen.hear(event)
    };
    Ok(Reply(report::pack(&source, &request, &control().stop_when(&is_late), listener)?))
}

/// What the count of a family on a board answers.
pub fn question(request: ListRequest) -> Result<String> {
    Ok(families::question(request.family, &request.shape()?))
}

pub fn count(request: CountRequest) -> Result<Reply<CountReply>> {
    let shapes = request.sizes.iter().flat_map(|it| it.shapes(request.grid).unwrap_or_default());
    let large = control().memory(LARGE_COMPUTER);
    let mut faults =
        shapes.clone().filter_map(|it| it.estimate(request.family, request.method, &large).err());
    if faults.any(|it| it.kind() == ErrorKind::MemoryLimit) {
        return Err(Failure::bad(
            "this count needs more memory than an ordinary computer has; choose a smaller board",
        ));
    }
    let costs =
        shapes.filter_map(|it| it.estimate(request.family, request.method, &control()).ok());
    if costs.map(|cost| cost.cycles).sum::<f64>() > MAX_CYCLES {
        return Err(Failure::too_large("this count would take many minutes here"));
    }
    let report = report::count(&request, &control(), &mut ())?;
    let notices = report.data.results.iter().filter_map(families::two_counts);
    notices.for_each(|notice| News::Notice(notice).send());
    Ok(Reply(report))
}

pub fn list(request: ListRequest) -> Result<Reply<ListReply>> {
    Ok(Reply(report::list(&request, &control(), &mut Screen::after(None))?))
}

pub fn design(commission: Commission) -> Result<Reply<DesignReply>> {
    commission.run(&mut Screen::after(None))
}

impl Commission {
    pub fn run(self, listener: &mut dyn Listener) -> Result<Reply<DesignReply>> {
        let source = self.source.as_ref().map(Source::read).transpose()?;
        Ok(Reply(report::design(source.as_ref(), None, &self.request, &control(), listener)?))
    }
}
