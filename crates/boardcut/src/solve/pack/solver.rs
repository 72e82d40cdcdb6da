//! Chooses the methods, and turns what they meet into fixed and distinct packings.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use num_bigint::BigUint;

use super::burnside::{self, WHOLE, whole};
use super::group::{Group, Opening};
use super::model::{Model, Placement};
use super::scouting::{Scouting, Visitor};
use super::search::{self, Searcher, Skyline, Sweep};
use super::stock::Stock;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Convention, Copies};
use crate::search::{Control, Outcome};

pub struct Solver<'a> {
    model: &'a Model<'a>,
    stock: Stock,
    group: Group,
    openings: Vec<Opening>,
    has_rectangles: bool,
}

/// The packings met so far.
#[derive(Default)]
struct Met {
    fixed: AtomicU64,
    /// A packing whose class has `n` members counts `WHOLE / n`, towards the classes and towards
    /// those that the rotations split in two.
    shares: AtomicU64,
    twin_shares: AtomicU64,
    is_enough: AtomicBool,
}

/// The images of a packing.
struct Class {
    members: usize,
    /// Whether it comes first in the tree of those that the search meets. So the first packing met
    /// is shown at once.
    is_first: bool,
    /// A mirror image that no rotation gives.
    twin: Option<Vec<Placement>>,
}

impl<'a> Solver<'a> {
    /// `None` if the compulsory pieces are too many.
    pub fn new(model: &'a Model, control: &Control) -> Result<Option<Self>> {
        let Some(stock) = Stock::new(model, &model.copies) else { return Ok(None) };
        // Where states recur, remembering them saves more than an opening would.
        let (group, is_repetitive) =
            (Group::new(model, control)?, search::is_repetitive(model, &stock));
        let has_rectangles = Skyline::is_best(model, &stock);
        let is_single =
            |kind| !is_repetitive && !has_rectangles && stock.copies(kind) == Copies::ONE;
        let openings = group.openings(model, is_single, control)?;
        Ok(Some(Solver { model, stock, group, openings, has_rectangles }))
    }

    /// By the skyline if that can do the job at all.
    #[cfg(test)]
    pub fn by_skyline(&self, control: &Control) -> Result<Self> {
        let (model, stock, group) =
            (self.model, self.stock.clone(), Group::new(self.model, control)?);
        let has_rectangles = Skyline::suits(model, &stock);
        Ok(Solver { model, stock, group, openings: Opening::whole(), has_rectangles })
    }

    /// The scout sets out once the search has paused `patience` times and met nothing.
    pub fn solve(
        &self,
        convention: Convention,
        control: &Control,
        patience: u64,
        visit: Visitor,
    ) -> Result<Outcome> {
        let met = Met::default();
        let is_over = || {
            met.fixed.load(Relaxed) > 0 || met.is_enough.load(Relaxed) || control.check().is_err()
        };
        let scout_control = control.stop_when(&is_over);
        let patience = if self.has_rectangles { u64::MAX } else { patience };
        let scouting = Scouting::new(self.model, &self.group, convention, patience, &scout_control);
        let pause = || {
            if met.fixed.load(Relaxed) == 0 && !scouting.take_turn(visit) {
                met.is_enough.store(true, Relaxed);
            }
        };
        let ending = self.with_search(control, &met, &pause, |search| {
            let visit = |packing: &[Placement]| scouting.has_shown(packing) || visit(packing);
            self.list(search, &met, Some((convention, &visit)), &|_| true)
        });
        met.fixed.fetch_max(scouting.shown(), Relaxed);
        met.outcome(ending)
    }

    /// Meets the packings one by one, unless there are more than `few` and it has a better way.
    pub fn count(&self, control: &Control, few: u64) -> Result<Outcome> {
        let (met, sweep) = (Met::default(), OnceLock::new());
        let is_repetitive = search::is_repetitive(self.model, &self.stock);
        let few =
            if self.has_rectangles { few.saturating_mul(self.model.area as u64) } else { few };
        let plan = || Sweep::new(self.model, &self.stock, search::memo_bytes(control), control);
        let goes_on = |fixed| fixed < few || !(is_repetitive || sweep.get_or_init(plan).is_some());
        let ending =
            self.with_search(control, &met, &|| (), |it| self.list(it, &met, None, &goes_on));
        if !met.is_enough.load(Relaxed) {
            return met.outcome(ending);
        }
        let count = |stock: &Stock| {
            let swept = sweep.get().and_then(Option::as_ref).map(|it| it.count(stock, control));
            match swept.transpose().map(Option::flatten) {
                Ok(Some(fixed)) => (fixed, Ok(())),
                Ok(None) => search::count(self.model, stock, control),
                Err(error) => (BigUint::ZERO, Err(error)),
            }
        };
        let lesser = |stock: &Stock| {
            let (fixed, ending) = count(stock);
            ending.map(|()| fixed)
        };
        let (fixed, ending) = count(&self.stock);
        let classes = ending
            .and_then(|()| burnside::classes((self.model, &self.group), &fixed, &lesser, control));
        outcome(fixed.max(met.fixed.load(Relaxed).into()), classes)
    }

    /// Lends a search that calls `pause` now and then, and all of whose threads stop once one has
    /// met enough.
    fn with_search<T>(
        &self,
        control: &Control,
        met: &Met,
        pause: &(dyn Fn() + Sync),
        work: impl FnOnce(&dyn Searcher) -> T,
    ) -> T {
        let stop = || {
            pause();
            met.is_enough.load(Relaxed) || control.check().is_err()
        };
        let (model, control) = (self.model, control.stop_when(&stop));
        match self.has_rectangles {
            true => work(&Skyline::new(model, &self.stock, &self.group, &control)),
            false => work(&*search::new(model, &self.stock, &self.openings, &control)),
        }
    }

    /// `goes_on` takes the number of fixed packings met before each.
    fn list(
        &self,
        search: &dyn Searcher,
        met: &Met,
        visitor: Option<(Convention, Visitor)>,
        goes_on: &(dyn Fn(u64) -> bool + Sync),
    ) -> Result<()> {
        search.list(&|opening, placements| {
            let mut packing = placements.to_vec();
            packing.sort_unstable();
            let spread = &self.openings[opening].spread;
            let Class { members, is_first, twin } = self.class(opening, &packing);
            let share = (WHOLE * spread.len() / members) as u64;
            met.shares.fetch_add(share, Relaxed);
            met.twin_shares.fetch_add(if twin.is_some() { share } else { 0 }, Relaxed);
            let is_wanted = match visitor {
                _ if !goes_on(met.fixed.fetch_add(spread.len() as u64, Relaxed)) => false,
                Some((Convention::Fixed, visit)) => spread.iter().all(|&action| {
                    self.group.actions[action].carry(placements, &mut packing);
                    visit(&packing)
                }),
                Some((Convention::Rotation, visit)) if is_first => {
                    visit(&packing) && twin.is_none_or(|twin| visit(&twin))
                }
                Some((_, visit)) if is_first => visit(&packing),
                _ => true,
            };
            if is_wanted {
                return Ok(());
            }
            met.is_enough.store(true, Relaxed);
            Err(Error::new(ErrorKind::Stopped, "enough"))
        })
    }

    fn class(&self, opening: usize, packing: &[Placement]) -> Class {
        let opener =
            self.openings[opening].placement.map(|placement| self.model.kind_of(placement));
        let (mut acting, mut keeping, mut is_first) = (0, 0, true);
        let (mut twin, mut has_mirror) = (None, false);
        self.group.each_image(self.model, packing, |action, image| {
            let laid = image.iter().copied().find(|&laid| Some(self.model.kind_of(laid)) == opener);
            let theirs = self.openings.binary_search_by_key(&laid, |opening| opening.placement);
            is_first &= !theirs.is_ok_and(|theirs| (theirs, image) < (opening, packing));
            acting += 1;
            keeping += usize::from(image == packing);
            if action.is_mirror {
                has_mirror |= image == packing;
                twin.get_or_insert_with(|| image.to_vec());
            }
        });
        Class { members: acting / keeping, is_first, twin: twin.filter(|_| !has_mirror) }
    }
}

/// From the distinct packings and those up to rotation, or what ended the search.
fn outcome(fixed: BigUint, classes: Result<[BigUint; 2]>) -> Result<Outcome> {
    match classes {
        Ok([distinct, turned]) => Ok(Outcome::new(fixed, Ok(distinct))?.with_rotation(turned)),
        Err(error) => Outcome::new(fixed, Err(error)),
    }
}

impl Met {
    fn outcome(&self, ending: Result<()>) -> Result<Outcome> {
        let classes = ending.and_then(|()| {
            let [distinct, twins] = [&self.shares, &self.twin_shares].map(|it| it.load(Relaxed));
            let distinct = whole(distinct.into())?;
            Ok([distinct.clone(), distinct + whole(twins.into())?])
        });
        outcome(self.fixed.load(Relaxed).into(), classes)
    }
}
