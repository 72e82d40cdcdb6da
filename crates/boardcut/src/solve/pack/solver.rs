//! Turns what the search meets into fixed and distinct packings.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use num_bigint::BigUint;

use super::group::{Group, Opening};
use super::model::{Model, Placement};
use super::search::{self, Searcher};
use super::stock::Stock;
use super::symmetric;
use crate::error::{Error, ErrorKind, Result};
use crate::grid::{Convention, Copies};
use crate::search::explore::Explorer;
use crate::search::parallel::{self, lock};
use crate::search::{Control, Outcome};

/// Takes a packing, and says whether more are wanted.
pub type Visitor<'v> = &'v (dyn Fn(&[Placement]) -> bool + Sync);

/// The size of any class divides this.
const WHOLE: usize = 24;

pub struct Solver<'a> {
    model: &'a Model<'a>,
    stock: Stock,
    group: Group,
    openings: Vec<Opening>,
}

/// The packings met so far.
#[derive(Default)]
struct Met {
    fixed: AtomicU64,
    /// A packing whose class has `n` members counts `WHOLE / n`.
    shares: AtomicU64,
    is_enough: AtomicBool,
}

fn whole(shares: BigUint, parts: usize) -> Result<BigUint> {
    if &shares % parts != BigUint::ZERO {
        return Err(Error::new(
            ErrorKind::Machine,
            "a self-check failed: the classes are not whole",
        ));
    }
    Ok(shares / parts)
}

impl<'a> Solver<'a> {
    /// `None` if the compulsory pieces are too many.
    pub fn new(model: &'a Model, control: &Control) -> Result<Option<Self>> {
        let Some(stock) = Stock::new(model, &model.copies) else { return Ok(None) };
        // Where states recur, remembering them saves more than an opening would.
        let (group, is_repetitive) =
            (Group::new(model, control)?, search::is_repetitive(model, &stock));
        let is_single = |kind| !is_repetitive && stock.copies(kind) == Copies::ONE;
        let openings = group.openings(model, is_single, control)?;
        Ok(Some(Solver { model, stock, group, openings }))
    }

    pub fn solve(
        &self,
        convention: Convention,
        control: &Control,
        visit: Visitor,
    ) -> Result<Outcome> {
        self.with_search(control, |search, met| {
            let ending = self.list(&*search, met, Some((convention, visit)), u64::MAX);
            met.outcome(ending)
        })
    }

    /// Meets the packings one by one, unless pieces repeat and there are more than `few`.
    pub fn count(&self, control: &Control, few: u64) -> Result<Outcome> {
        let few = if search::is_repetitive(self.model, &self.stock) { few } else { u64::MAX };
        self.with_search(control, |search, met| {
            let ending = self.list(&*search, met, None, few);
            if !met.is_enough.swap(false, Relaxed) {
                return met.outcome(ending);
            }
            let (fixed, ending) = search.count();
            let distinct = ending.and_then(|()| self.burnside(&fixed, control));
            Outcome::new(fixed.max(met.fixed.load(Relaxed).into()), distinct)
        })
    }

    /// Lends a search all of whose threads stop once one has met enough.
    fn with_search<T>(
        &self,
        control: &Control,
        work: impl FnOnce(Box<dyn Searcher + '_>, &Met) -> T,
    ) -> T {
        let met = Met::default();
        let stop = || met.is_enough.load(Relaxed) || control.check().is_err();
        let control = control.stop_when(&stop);
        work(search::new(self.model, &self.stock, &self.openings, &control), &met)
    }

    fn list(
        &self,
        search: &dyn Searcher,
        met: &Met,
        visitor: Option<(Convention, Visitor)>,
        most: u64,
    ) -> Result<()> {
        search.list(&|opening, placements| {
            let mut packing = placements.to_vec();
            packing.sort_unstable();
            let spread = &self.openings[opening].spread;
            let (members, is_first) = self.class(opening, &packing);
            met.shares.fetch_add((WHOLE * spread.len() / members) as u64, Relaxed);
            let is_wanted = match visitor {
                _ if met.fixed.fetch_add(spread.len() as u64, Relaxed) >= most => false,
                Some((Convention::Fixed, visit)) => spread.iter().all(|&action| {
                    self.group.actions[action].carry(placements, &mut packing);
                    visit(&packing)
                }),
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

    /// How many packings are images of this one, and whether it comes first in the tree of
    /// those that the search meets. So the first packing met is shown at once.
    fn class(&self, opening: usize, packing: &[Placement]) -> (usize, bool) {
        let can_mirror = self.group.can_mirror(self.model, packing);
        let opener =
            self.openings[opening].placement.map(|placement| self.model.kind_of(placement));
        let (mut acting, mut keeping, mut is_first) = (1, 1, true);
        let mut image = Vec::with_capacity(packing.len());
        for action in &self.group.actions[1..] {
            if (can_mirror || !action.is_mirror) && action.carry(packing, &mut image) {
                let laid =
                    image.iter().copied().find(|&laid| Some(self.model.kind_of(laid)) == opener);
                let theirs = self.openings.binary_search_by_key(&laid, |opening| opening.placement);
                is_first &= !theirs.is_ok_and(|theirs| (theirs, &image[..]) < (opening, packing));
                acting += 1;
                keeping += usize::from(image == packing);
            }
        }
        (acting / keeping, is_first)
    }

    /// The classes under the rotations, less those that a reflection joins to another.
    fn burnside(&self, fixed: &BigUint, control: &Control) -> Result<BigUint> {
        let all = self.unchanged(&self.stock, fixed.clone(), control)?;
        let mirrored = match Stock::new(self.model, &self.group.mirrored_copies) {
            _ if self.group.mirrored_copies == self.model.copies => all.clone(),
            Some(stock) => {
                let (fixed, ending) =
                    search::new(self.model, &stock, &self.openings, control).count();
                ending.and_then(|()| self.unchanged(&stock, fixed, control))?
            }
            None => Default::default(),
        };
        let ([by_rotations, _], [mirrored_by_rotations, by_reflections]) = (all, mirrored);
        whole(2u8 * by_rotations + by_reflections - mirrored_by_rotations, self.group.actions.len())
    }

    /// The packings that each symmetry leaves unchanged, summed over the rotations and over the
    /// reflections.
    fn unchanged(&self, stock: &Stock, fixed: BigUint, control: &Control) -> Result<[BigUint; 2]> {
        let sums = Mutex::new([fixed, BigUint::ZERO]);
        let mut workers = vec![(); control.threads.min(self.group.actions.len())];
        let explorer =
            Explorer { control, table_bytes: search::memo_bytes(control) / workers.len() };
        parallel::for_each(&mut workers, self.group.actions[1..].iter(), |(), action| {
            let count = symmetric::count(self.model, action, stock, explorer)?;
            lock(&sums)[usize::from(action.is_mirror)] += count;
            Ok(())
        })?;
        Ok(std::mem::take(&mut lock(&sums)))
    }
}

impl Met {
    fn outcome(&self, ending: Result<()>) -> Result<Outcome> {
        let distinct = ending.and_then(|()| whole(self.shares.load(Relaxed).into(), WHOLE));
        Outcome::new(self.fixed.load(Relaxed).into(), distinct)
    }
}
