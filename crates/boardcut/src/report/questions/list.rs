//! Entries of a listing.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::count::{BoardEntry, Boards};
use crate::count::{Family, Shape};
use crate::error::{Error, Result};
use crate::grid::{Convention, Grid};
use crate::list::{Listing, Solution};
use crate::report::event::{Listener, Setting, Subject};
use crate::report::finding::{Fact, Stage};
use crate::report::reply::{Decimal, Report, Status};
use crate::report::rules::positive;
use crate::search::{Control, Stopped, fresh_seed};

/// An early entry is quicker to walk to than to count to. This bounds the squares on the way.
const MAX_WALK: usize = 1_000_000;

/// The options of [`list`]. It sends the entry at `index`, or else a `sample`, or else the entries
/// in order.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ListRequest {
    /// The kind of dissection.
    pub family: Family,
    /// The board, which is no range.
    pub size: Boards,
    /// The shape of the cells of a regular board, if not the usual one.
    pub grid: Option<Grid>,
    /// Which dissections are the same, if not as in the OEIS.
    pub convention: Option<Convention>,
    /// The place of one entry, from 1.
    pub index: Option<Decimal>,
    /// How many different entries to draw at random.
    pub sample: Option<u64>,
    /// The same seed gives the same sample. Without one, a new one is drawn.
    pub seed: Option<u64>,
    /// The place of the first entry to send in order.
    pub from: Option<Decimal>,
    /// The most entries to send in order.
    pub limit: Option<u64>,
}

/// What was sent of a listing.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ListReply {
    /// The kind of dissection.
    pub family: Family,
    /// The board.
    #[serde(flatten)]
    pub board: BoardEntry,
    /// Which dissections are the same.
    pub convention: Convention,
    /// Whether neither a limit nor a stop cut it short.
    pub complete: bool,
    /// The entries sent.
    pub found: Decimal,
    /// That of a sample.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<Decimal>,
}

type Entries<'a> = Box<dyn Iterator<Item = Result<Solution>> + 'a>;

impl ListRequest {
    /// Asks for every entry, in order.
    pub fn new(family: Family, board: impl Into<Boards>) -> Self {
        let (grid, convention, index, sample, seed, from, limit) = Default::default();
        ListRequest {
            family,
            size: board.into(),
            grid,
            convention,
            index,
            sample,
            seed,
            from,
            limit,
        }
    }

    /// Its one board.
    ///
    /// # Errors
    /// If it has a range, and as [`Shape::on_grid`].
    pub fn shape(&self) -> Result<Shape> {
        match &self.size {
            Boards::Sizes(sizes) if sizes.is_range() => {
                Err(Error::invalid("a listing is of one board; give a size, and no range")
                    .about(sizes))
            }
            boards => Ok(boards.shapes(self.grid)?.remove(0)),
        }
    }

    fn first(&self) -> BigUint {
        self.from.as_ref().map_or(1u8.into(), |from| from.0.clone())
    }

    fn entries<'a>(
        &self,
        listing: &'a Listing,
        seed: u64,
        control: &'a Control,
    ) -> Result<Entries<'a>> {
        if let Some(index) = &self.index {
            return Ok(Box::new(std::iter::once(Ok(listing.get(&index.0, control)?))));
        } else if let Some(wanted) = self.sample {
            let sample = listing.sample(wanted.try_into().unwrap_or(usize::MAX), seed, control)?;
            return Ok(Box::new(sample.into_iter().map(Ok)));
        }
        let from = self.first();
        let is_near = |skipped: &usize| skipped.saturating_mul(listing.places()) <= MAX_WALK;
        let mut entries = match usize::try_from(&from)
            .ok()
            .and_then(|from| from.checked_sub(1))
            .filter(is_near)
        {
            Some(skipped) => Box::new(listing.iter().skip(skipped).map(Ok)) as Entries,
            None => Box::new(listing.starting_at(&from, control)?),
        }
        .peekable();
        if self.from.is_some() && (from == BigUint::ZERO || entries.peek().is_none()) {
            // Its refusal says how far the entries run.
            listing.get(&from, control)?;
        }
        Ok(Box::new(entries))
    }
}

/// Sends some entries of a listing.
///
/// ```
/// use boardcut::count::Family;
/// use boardcut::grid::Size;
/// use boardcut::report::{self, ListRequest};
/// use boardcut::search::Control;
///
/// let mut request = ListRequest::new(Family::Halves, Size::square(6)?);
/// request.from = Some(200.into());
/// assert_eq!(report::list(&request, &Control::new(), &mut ())?.data.found, 56.into());
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// As [`Listing::new`], [`Listing::get`] and [`Listing::sample`], but for a stop.
pub fn list(
    request: &ListRequest,
    control: &Control,
    listener: &mut dyn Listener,
) -> Result<Report<ListReply>> {
    let (&ListRequest { family, sample, .. }, board) = (request, &request.shape()?);
    let convention =
        family.convention_on(board.rectangle(), request.convention.unwrap_or(Convention::Oeis));
    let listing = Listing::of(family, board.clone(), convention)?;
    let is_in_order = request.index.is_none() && sample.is_none();
    let limit = positive("limit", request.limit)?.filter(|_| is_in_order);
    let is_sample = request.index.is_none() && sample.is_some();
    let seed = is_sample.then(|| request.seed.unwrap_or_else(fresh_seed));
    listener.open(None, Subject::Listing { family, board, convention, seed }, None)?;

    control.begin("counting");
    let entries = request.entries(&listing, seed.unwrap_or_default(), control);
    control.begin("");
    let (mut found, mut complete) = (0, true);
    let mut is_stopped = false;
    for entry in entries.unwrap_or_else(|error| Box::new(std::iter::once(Err(error)))) {
        is_stopped = entry.as_ref().is_err_and(Stopped::is_stopped) || (control.stop)();
        if limit == Some(found) || is_stopped {
            (complete, is_stopped) = (false, limit != Some(found));
            break;
        }
        let solution = &entry.map_err(|error| error.about(family.on(board)))?;
        listener.show(solution.dissection(), Setting::Listed { solution, is_in_order })?;
        found += 1;
    }
    if is_stopped {
        listener.tell(Fact::Stopped(Stage::Listing(found)))?;
    } else {
        listener.tell(Fact::Scope(family, board))?;
        if is_in_order || (is_sample && sample > Some(found)) {
            let from = &if is_in_order { request.first() } else { 1u8.into() };
            listener.tell(Fact::Listed { from, found, is_all: complete })?;
        }
    }
    let (found, seed) = (found.into(), seed.map(Into::into));
    let reply = ListReply { family, board: board.into(), convention, complete, found, seed };
    Ok(Status::of(is_stopped, true).with(reply))
}
