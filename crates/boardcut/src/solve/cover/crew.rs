//! Cuts the top of the tree into branches, and shares those among the threads.

use num_bigint::BigUint;

use super::batch::{self, Batches};
use super::{Cover, Placement, Receiver, Stock, Walk};
use crate::search::explore::{Backtrack, Visitor, explore};
use crate::search::{Budget, Flow, Memo, Meter};

/// The branches for each thread, and the most pieces laid to get them.
const BRANCHES: usize = 48;
const BRANCH_DEPTH: usize = 12;

/// Takes the number of an opening, and the placements of a cover in any order.
pub type Sink<'s> = &'s (dyn Fn(usize, &[Placement]) -> Flow + Sync);

/// A piece to lay before the search begins, if any, and how many covers each of its own stands for.
pub type Start = (Option<Placement>, usize);

/// How to go through a branch.
pub enum Gait<'a> {
    Batches(Box<dyn Batches + 'a>),
    /// A state does not say where the opening lies, so with a memo there must be only one.
    Walk(Option<Memo>),
}

impl<'a> Gait<'a> {
    /// In batches, if the cover allows that.
    pub fn quickest(cover: &'a Cover, stock: &Stock) -> Self {
        batch::new(cover, stock).map_or(Gait::Walk(None), Gait::Batches)
    }
}

/// The walk that starts with an opening.
pub fn opened<'a>(cover: &'a Cover, stock: &Stock, (first, _): Start) -> Option<Walk<'a>> {
    let mut walk = Walk::new(cover, stock.clone());
    first.is_none_or(|first| walk.lay(first)).then_some(walk)
}

/// Appends the walks that have one more piece laid; or the walk itself, if its board is full.
fn add_children<'a>((opening, mut walk): (usize, Walk<'a>), all: &mut Vec<(usize, Walk<'a>)>) {
    let Some(mut options) = walk.options() else { return all.push((opening, walk)) };
    while walk.advance(&mut options) {
        all.push((opening, walk.clone()));
        walk.retreat(&options);
    }
}

/// The number of covers, or as many as were met before it halted. A sink sees every one.
pub fn search(
    (cover, stock): (&Cover, &Stock),
    openings: &[Start],
    gait: &Gait,
    budget: &Budget,
    sink: Option<Sink>,
) -> (BigUint, Flow) {
    let (budget, threads) = (&budget.rest(), budget.control.threads);
    let mut roots =
        (0..openings.len()).filter_map(|it| Some((it, opened(cover, stock, openings[it])?)));
    let (mut branches, mut count) = (Vec::new(), openings.len());
    if count < BRANCHES * threads {
        branches.extend(&mut roots);
        for _ in 0..BRANCH_DEPTH {
            if branches.len() < BRANCHES * threads && budget.spend(0).is_ok() {
                std::mem::take(&mut branches)
                    .into_iter()
                    .for_each(|it| add_children(it, &mut branches));
            }
        }
        count = branches.len();
    }
    let meter = Meter::new(&budget.control, count as f64);
    let mut totals = Vec::from_iter((0..threads.min(count).max(1)).map(|_| (BigUint::ZERO, None)));
    let branches = branches.into_iter().chain(roots);
    let ending = budget.for_each(&mut totals, branches, |(total, runner), (opening, mut walk)| {
        budget.spend(1)?;
        let mut found = sink.map(|sink| move |placements: &[Placement]| sink(opening, placements));
        let (covers, ending) = match gait {
            Gait::Batches(batches) => {
                let mut covers = 0;
                let runner = runner.get_or_insert_with(|| batches.runner());
                let ending =
                    runner.run(&walk, budget, found.as_mut().map(|it| it as Receiver), &mut covers);
                (covers.into(), ending)
            }
            Gait::Walk(memo) => {
                let mut visit = found.map(|found| move |walk: &Walk| found(&walk.laid));
                let visitor = visit.as_mut().map(|it| it as Visitor<Walk>);
                let count = explore(&mut walk, memo.as_ref(), budget, visitor);
                (count.solutions, count.ending)
            }
        };
        *total += covers * openings[opening].1;
        ending?;
        Ok(meter.advance(1.0)?)
    });
    (totals.into_iter().map(|it| it.0).sum(), ending)
}
