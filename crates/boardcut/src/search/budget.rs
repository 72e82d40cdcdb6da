//! How much work a search may do, and why it may end early.
//!
//! Work is counted in steps, and never by the clock, so a search on one thread that gives up does
//! so at the same place in every run. A step stands for about ten nanoseconds.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::control::Control;
use super::parallel;
use crate::error::{Error, ErrorKind};

/// The steps that stand for a millisecond.
pub const MILLISECOND: u64 = 100_000;

/// Why a search ended before it had met everything.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    /// Its visitor had seen enough.
    Enough,
    /// Its budget ran out, or it gave way to another engine. Either may be followed by another try.
    Spent,
    /// The caller's [`Control::stop_when`] asked for it.
    Cancelled,
    Failed(Error),
}

/// What every part of a search returns, so that `?` carries a halt to the top.
pub type Flow<T = ()> = Result<T, Halt>;

impl Halt {
    /// Halts a search if its visitor breaks.
    pub fn if_break(answer: ControlFlow<()>) -> Flow {
        answer.continue_value().ok_or(Halt::Enough)
    }

    /// Whether a search ran to its end, unless it was cancelled or failed.
    pub fn is_complete(ending: Flow) -> Flow<bool> {
        match ending {
            Ok(()) => Ok(true),
            Err(Halt::Enough | Halt::Spent) => Ok(false),
            Err(halt) => Err(halt),
        }
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        if error.kind() == ErrorKind::Stopped { Halt::Cancelled } else { Halt::Failed(error) }
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Failed(error) => error,
            _ => Error::stopped(),
        }
    }
}

/// The steps that a search may take. All of its threads spend from the same budget.
pub struct Budget<'a> {
    pub control: Control<'a>,
    limit: u64,
    spent: AtomicU64,
    /// The budget that this is a part of.
    whole: Option<&'a Budget<'a>>,
    /// Once one thread halts, the others learn of it here.
    ending: OnceLock<Halt>,
    interlude: Option<&'a (dyn Fn(u64) -> Flow + Sync)>,
}

impl<'a> Budget<'a> {
    pub fn of(steps: u64, control: &Control<'a>) -> Self {
        let (limit, spent, ending) = (steps, 0.into(), OnceLock::new());
        Budget { control: *control, limit, spent, whole: None, ending, interlude: None }
    }

    pub fn unlimited(control: &Control<'a>) -> Self {
        Budget::of(u64::MAX, control)
    }

    /// At most so many steps, which are charged to this budget too.
    pub fn part(&self, steps: u64) -> Budget<'_> {
        Budget { whole: Some(self), ..Budget::of(steps, &self.control) }
    }

    /// A part with no limit of its own. If it halts, this budget can go on.
    pub fn rest(&self) -> Budget<'_> {
        self.part(u64::MAX)
    }

    /// The same, with other threads or callbacks. It is still this budget's control that cancels it.
    pub fn under<'b>(&'b self, control: &Control<'b>) -> Budget<'b> {
        Budget { control: *control, ..self.rest() }
    }

    /// Lets other work take turns with the search. `interlude` is told the steps spent so far.
    pub fn with_interlude(self, interlude: &'a (dyn Fn(u64) -> Flow + Sync)) -> Self {
        Budget { interlude: Some(interlude), ..self }
    }

    /// Runs `work` for at most so many steps. `None` if they were not enough.
    pub fn attempt<T>(&self, steps: u64, work: impl FnOnce(&Budget) -> Flow<T>) -> Flow<Option<T>> {
        match work(&self.part(steps)) {
            Err(Halt::Spent) => self.spend(0).map(|()| None),
            ending => ending.map(Some),
        }
    }

    pub fn spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    /// Charges some work, and leaves it to the next `spend` to say whether that was too much.
    pub fn charge(&self, steps: u64) {
        self.spent.fetch_add(steps, Relaxed);
        self.whole.inspect(|whole| whole.charge(steps));
    }

    /// Charges some work, and says whether to go on. A call costs a few steps itself.
    pub fn spend(&self, steps: u64) -> Flow {
        let spent = self.spent.fetch_add(steps, Relaxed) + steps;
        match self.whole {
            Some(whole) => whole.spend(steps)?,
            None => self.control.check()?,
        }
        if let Some(halt) = self.ending.get() {
            return Err(halt.clone());
        }
        if spent > self.limit {
            return Err(Halt::Spent);
        }
        self.interlude.map_or(Ok(()), |interlude| interlude(spent))
    }

    /// As [`parallel::for_each`]. Once one task halts, so does all that spends from this budget.
    pub fn for_each<W: Send, T>(
        &self,
        workers: &mut [W],
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut W, T) -> Flow + Sync,
    ) -> Flow {
        parallel::for_each(workers, tasks, |worker, task| self.share(work(worker, task)))
    }

    /// The same for [`parallel::explore`].
    pub fn explore<W: Send, T: Send>(
        &self,
        workers: &mut [W],
        root: T,
        work: impl Fn(&mut W, T, &mut Vec<T>) -> Flow + Sync,
    ) -> Flow {
        parallel::explore(workers, root, |worker, task, tasks| {
            self.share(work(worker, task, tasks))
        })
    }

    /// The first halt is the one that every thread reports.
    fn share(&self, flow: Flow) -> Flow {
        flow.map_err(|halt| self.ending.get_or_init(|| halt).clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spend_all(budget: &Budget) -> Flow {
        loop {
            budget.spend(10)?;
        }
    }

    #[test]
    fn an_attempt_gives_up_alone_unless_the_whole_budget_is_spent() {
        let budget = Budget::of(100, &Control::new());
        assert!(matches!(budget.attempt(25, spend_all), Ok(None)));
        assert_eq!(budget.spent(), 30);
        assert!(matches!(budget.attempt(1000, spend_all), Err(Halt::Spent)));
        assert_eq!(budget.spent(), 110);
    }

    #[test]
    fn a_halt_reaches_the_other_threads_and_spares_the_whole() {
        let whole = Budget::unlimited(&Control::new());
        let part = whole.rest();
        let work = |(): &mut (), task| if task == 0 { spend_all(&part) } else { Err(Halt::Enough) };
        assert!(matches!(part.for_each(&mut [(), ()], 0..2, work), Err(Halt::Enough)));
        assert!(whole.spend(1).is_ok());
    }
}
