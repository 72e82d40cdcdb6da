//! Gives the scout turns in the pauses of a search that has met nothing yet.
//!
//! Turns go by work and not by the clock, so on one thread the packings come in one order.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::group::Group;
use super::model::{Model, Placement};
use super::search::{self, Scout, scout};
use crate::grid::Convention;
use crate::search::Control;
use crate::search::parallel::lock;

/// The scout's steps for each pause of the search, which gives it somewhat the greater share.
const STEPS: u64 = 1 << 12;
/// It shows no more once it has to remember this many placements.
const MOST_REMEMBERED: usize = 1 << 16;

/// Takes a packing, and says whether more are wanted.
pub type Visitor<'v> = &'v (dyn Fn(&[Placement]) -> bool + Sync);

enum State<'a> {
    Waiting,
    Out(Box<dyn Scout + 'a>),
    Done,
}

#[derive(Default)]
struct Shown {
    /// With those that count as the same.
    packings: BTreeSet<Vec<Placement>>,
    count: u64,
    /// Whether the search has taken over.
    is_closed: bool,
}

pub struct Scouting<'a> {
    model: &'a Model<'a>,
    group: &'a Group,
    convention: Convention,
    control: &'a Control<'a>,
    pauses: AtomicU64,
    patience: u64,
    state: Mutex<State<'a>>,
    shown: Mutex<Shown>,
}

impl<'a> Scouting<'a> {
    pub fn new(
        model: &'a Model,
        group: &'a Group,
        convention: Convention,
        patience: u64,
        control: &'a Control,
    ) -> Self {
        let (pauses, state, shown) = (0.into(), State::Waiting.into(), Mutex::default());
        Scouting { model, group, convention, control, pauses, patience, state, shown }
    }

    /// Runs a round, if one is due and no other thread is at it. Says whether more are wanted.
    pub fn take_turn(&self, visit: Visitor) -> bool {
        let earned = self.pauses.fetch_add(1, Relaxed).checked_sub(self.patience);
        let Some((earned, Ok(mut state))) = earned.map(|it| (it, self.state.try_lock())) else {
            return true;
        };
        if matches!(*state, State::Waiting) {
            let scout = scout::new(self.model, self.control, search::memo_bytes(self.control) / 2);
            *state = scout.map_or(State::Done, State::Out);
        }
        let State::Out(scout) = &mut *state else { return true };
        if scout.steps() / STEPS > earned {
            return true;
        }
        let mut is_wanted = true;
        let ending = scout.round(usize::MAX, &mut |packing| {
            let mut shown = lock(&self.shown);
            shown.is_closed |= shown.packings.len() * packing.len() > MOST_REMEMBERED;
            if !shown.is_closed && !shown.packings.contains(packing) {
                self.remember(packing, &mut shown);
                is_wanted = visit(packing);
            }
            (is_wanted && !shown.is_closed).then_some(usize::MAX)
        });
        if ending.is_err() || !is_wanted || lock(&self.shown).is_closed || !scout.widen() {
            *state = State::Done;
        }
        is_wanted
    }

    fn remember(&self, packing: &[Placement], shown: &mut Shown) {
        shown.count += 1;
        self.group.each_image(self.model, packing, |action, image| {
            let is_same = match self.convention {
                Convention::Fixed => image == packing,
                Convention::Rotation => !action.is_mirror,
                _ => true,
            };
            shown.packings.extend(is_same.then(|| image.to_vec()));
        });
    }

    /// Whether the scout has shown this packing, or one that counts as the same. It shows no more.
    pub fn has_shown(&self, packing: &[Placement]) -> bool {
        let mut shown = lock(&self.shown);
        shown.is_closed = true;
        shown.packings.contains(packing)
    }

    pub fn shown(&self) -> u64 {
        lock(&self.shown).count
    }
}
