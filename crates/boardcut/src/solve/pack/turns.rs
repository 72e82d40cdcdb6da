//! Lets the finders take turns with a complete search that has met nothing yet.
//!
//! Turns go by work and not by the clock, so on one thread the packings come in one order. What a
//! finder has shown is remembered, so that the search does not show it again.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::job::{Engine, Job};
use super::listing::{Met, PackingSink};
use crate::error::Result;
use crate::grid::Convention;
use crate::search::parallel::lock;
use crate::search::{Budget, Flow, Halt, Outcome};
use crate::solve::cover::{Finder, Placement};

/// The finders show no more once this many placements have to be remembered.
const MOST_REMEMBERED: usize = 1 << 18;

/// Each with the steps that it gets for each step of the search.
pub type Finders<'a> = Vec<(f64, Box<dyn Finder + 'a>)>;

/// What to do about a search that is slow to meet its first packing.
pub struct Help<'a> {
    /// The steps that the search may take alone.
    pub patience: u64,
    /// Called once after those. If it halts, so does the search, and nothing has been shown.
    pub summon: &'a (dyn Fn(&Budget) -> Flow<Finders<'a>> + Sync),
}

struct Turns<'a> {
    job: &'a Job<'a>,
    convention: Convention,
    visit: PackingSink<'a>,
    help: Help<'a>,
    /// Once they are summoned, those that are still of use.
    finders: Mutex<Option<Vec<Helper<'a>>>>,
    shown: Mutex<Shown>,
    /// Whether the search has taken over. It is set under the lock of `shown`.
    is_closed: AtomicBool,
    /// Whether it did so before anything was shown, which spares it that lock.
    is_clear: AtomicBool,
}

struct Helper<'a> {
    finder: Box<dyn Finder + 'a>,
    share: f64,
    /// The step of the search at which its next turn is due.
    due: u64,
}

#[derive(Default)]
struct Shown {
    /// With those that count as the same.
    packings: BTreeSet<Vec<Placement>>,
    count: u64,
    /// Why nothing more may be shown.
    halt: Option<Halt>,
}

/// Lists the packings.
pub fn list<'a>(
    (job, engine): (&'a Job, Engine),
    (convention, visit): (Convention, PackingSink<'a>),
    help: Help<'a>,
    budget: &Budget,
) -> Result<Outcome> {
    let (finders, shown, is_closed, is_clear) = Default::default();
    let turns = Turns { job, convention, visit, help, finders, shown, is_closed, is_clear };
    let (met, interlude) = (Met::default(), |spent| turns.take(spent, budget));
    let show = |packing: &[Placement]| turns.show_unless_known(packing);
    let ending =
        job.list(engine, (convention, &show), &met, &budget.rest().with_interlude(&interlude));
    let Shown { count, halt, .. } = std::mem::take(&mut *lock(&turns.shown));
    match halt {
        // What the search met after that was not shown.
        Some(Halt::Spent) => Outcome::halted(count, Halt::Spent),
        halt => Ok(met.outcome(halt.map_or(ending, Err))?.at_least(count.into())),
    }
}

impl Turns<'_> {
    /// Gives the finders the turns that are due, unless another thread is at that.
    fn take(&self, searched: u64, whole: &Budget) -> Flow {
        let earned =
            searched.checked_sub(self.help.patience).filter(|_| !self.is_closed.load(Relaxed));
        let Some((earned, Ok(mut finders))) = earned.map(|it| (it, self.finders.try_lock())) else {
            return Ok(());
        };
        let until_closed = |_| if self.is_closed.load(Relaxed) { Err(Halt::Spent) } else { Ok(()) };
        let budget = &whole.rest().with_interlude(&until_closed);
        if finders.is_none() {
            let summoned =
                (self.help.summon)(budget).or_else(|halt| self.halt(halt).map(|()| Vec::new()));
            finders.insert(Vec::new()).extend(
                summoned?.into_iter().map(|(share, finder)| Helper { finder, share, due: 0 }),
            );
        }
        let Some(finders) = finders.as_mut() else { return Ok(()) };
        while let Some(place) = (0..finders.len())
            .min_by_key(|&it| finders[it].due)
            .filter(|&it| finders[it].due <= earned)
        {
            let (before, Helper { finder, share, due }) = (budget.spent(), &mut finders[place]);
            let is_of_use = finder.turn(budget, &mut |packing| self.show_early(packing));
            *due += 1 + ((budget.spent() - before) as f64 / *share) as u64;
            if !is_of_use.or_else(|halt| self.halt(halt).map(|()| false))? {
                finders.remove(place);
            }
        }
        Ok(())
    }

    /// Passes on a halt of the help, unless the search has taken over and needs none.
    fn halt(&self, halt: Halt) -> Flow {
        let mut shown = lock(&self.shown);
        if self.is_closed.load(Relaxed) && matches!(halt, Halt::Spent) {
            return Ok(());
        }
        Err(shown.halt.get_or_insert(halt).clone())
    }

    fn show_early(&self, packing: &[Placement]) -> Flow {
        let (mut shown, mut packing) = (lock(&self.shown), packing.to_vec());
        packing.sort_unstable();
        if shown.packings.len() * packing.len() > MOST_REMEMBERED {
            self.is_closed.store(true, Relaxed);
        }
        if self.is_closed.load(Relaxed) {
            return Err(Halt::Spent);
        } else if shown.packings.contains(&packing) {
            return Ok(());
        }
        shown.count += 1;
        self.job.group.each_image(&self.job.model.cover, &packing, |action, image| {
            let is_same = match self.convention {
                Convention::Fixed => image == packing,
                Convention::Rotation => !action.is_mirror(),
                _ => true,
            };
            shown.packings.extend(is_same.then(|| image.to_vec()));
        });
        (self.visit)(&packing)
    }

    /// For a packing that the search has met. From now on, the finders show no more.
    fn show_unless_known(&self, packing: &[Placement]) -> Flow {
        if self.is_clear.load(Relaxed) {
            return (self.visit)(packing);
        }
        let shown = lock(&self.shown);
        shown.halt.clone().map_or(Ok(()), Err)?;
        self.is_closed.store(true, Relaxed);
        self.is_clear.store(shown.packings.is_empty(), Relaxed);
        let is_known = shown.packings.contains(packing);
        drop(shown);
        if is_known { Ok(()) } else { (self.visit)(packing) }
    }
}
