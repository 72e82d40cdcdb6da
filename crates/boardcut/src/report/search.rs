//! What the searches share: count or list, up to a limit, and sum up how that ended.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use serde::Serialize;

use super::reply::{Decimal, Status};
use crate::error::{Message, Result};
use crate::grid::Convention;
use crate::search::{Control, Outcome, Stopped};
use crate::solve::Visitor;

/// What a search found.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Search {
    /// The solutions up to the board's symmetries, if the search was complete.
    pub distinct: Option<Decimal>,
    /// The solutions as the board lies, if the search was complete.
    pub fixed: Option<Decimal>,
    /// The solutions up to rotation, if those were asked for and the search was complete.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub count: Option<Decimal>,
    /// Whether there are no others.
    pub complete: bool,
    /// By which the solutions were shown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub convention: Option<Convention>,
    /// If it is incomplete, the solutions shown; or, if none were asked for, the fixed ones met.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub found: Option<Decimal>,
    /// Why there is no solution.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Message>,
}

/// The fields of a request that say which solutions to send.
#[derive(Clone, Copy, Debug, Default)]
pub struct Want {
    pub convention: Convention,
    pub count: bool,
    pub limit: Option<u64>,
    pub count_rest: bool,
}

/// One search, as it ended.
#[derive(Debug)]
pub struct Tally {
    pub outcome: Outcome,
    pub shown: u64,
    pub reason: Option<Message>,
}

impl From<Outcome> for Tally {
    fn from(outcome: Outcome) -> Self {
        Tally { outcome, shown: 0, reason: None }
    }
}

impl Want {
    /// `show` takes each solution and its number, and `aspect` continues the name of each stage.
    pub fn run<S>(
        self,
        (control, aspect): (&Control, &str),
        count: &dyn Fn() -> Result<Outcome>,
        solve: &dyn Fn(Visitor<S>) -> Result<Outcome>,
        show: &mut (dyn FnMut(S, u64) -> Result<()> + Send),
    ) -> Result<Tally> {
        let count = || {
            control.begin(&format!("counting{aspect}"));
            count()
        };
        if self.count && self.limit.is_none() {
            return count().map(Tally::from);
        }
        control.begin(&format!("searching{aspect}"));
        let (mut shown, mut written) = (0, Ok(()));
        let outcome = solve(&mut |solution| {
            shown += 1;
            written = if self.count { Ok(()) } else { show(solution, shown) };
            let is_enough = written.is_err() || self.limit.is_some_and(|limit| shown >= limit);
            if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let mut outcome = written.and(outcome)?.at_least(shown.into());
        if self.count_rest && !outcome.is_complete() && !outcome.is_stopped() {
            outcome = count()?;
        }
        Ok(Tally { outcome, shown, reason: None })
    }

    pub fn sum_up(self, all: &[Tally]) -> (Status, Search) {
        let outcomes = || all.iter().map(|tally| &tally.outcome);
        let total = |count: fn(&Outcome) -> Option<&BigUint>| {
            outcomes().map(count).sum::<Option<BigUint>>().map(Decimal)
        };
        let met = Decimal(outcomes().map(Outcome::found).sum());
        let status = Status::of(outcomes().any(Outcome::is_stopped), met != Decimal::default());
        let shown = all.iter().map(|tally| tally.shown).sum::<u64>().into();
        let complete = outcomes().all(Outcome::is_complete);
        let search = Search {
            distinct: total(Outcome::distinct),
            fixed: total(Outcome::fixed),
            count: total(|it| it.by(Convention::Rotation))
                .filter(|_| self.convention == Convention::Rotation),
            complete,
            convention: Some(self.convention),
            found: (!complete).then_some(if self.count { met } else { shown }),
            reason: if let [only] = all { only.reason.clone() } else { None },
        };
        (status, search)
    }
}
