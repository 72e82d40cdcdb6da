//! A question at work on a thread of its own.
//!
//! Only Python's main thread hears Ctrl-C, and a search may keep the thread that called it waiting
//! for the others. So Python waits here, a moment at a time, without the GIL.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use boardcut::error::{Error, ErrorKind, Result};
use boardcut::search::DeviceEvent;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::Raised;
use crate::keywords::Keywords;
use crate::limits::Limits;
use crate::listener::{Ending, Listener};
use crate::questions::{self, Work};
use crate::shown::Shown;

const MOMENT: Duration = Duration::from_millis(100);
/// The figures by which a search may run ahead of its reader.
const LEAD: usize = 256;
/// As a main thread has.
const STACK_BYTES: usize = 8 << 20;

#[pyclass(frozen, module = "boardcut._core")]
pub struct Job {
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
    is_cancelled: AtomicBool,
}

#[derive(Default)]
struct State {
    shown: Vec<Shown>,
    ending: Option<Result<Ending>>,
    is_over: bool,
    stage: String,
    share: f64,
    warnings: Vec<String>,
}

#[pymethods]
impl Job {
    #[new]
    fn new(question: &str, keywords: &Bound<PyDict>) -> Raised<Self> {
        let work = questions::prepare(question, Keywords(keywords))?;
        let (limits, shared) = (Limits::new(Keywords(keywords))?, Arc::<Shared>::default());
        let own = shared.clone();
        let run = move || {
            let ending = catch_unwind(AssertUnwindSafe(|| own.run(work, &limits)));
            let fault = || Error::new(ErrorKind::Machine, "boardcut has a bug; please report it");
            let mut state = own.state();
            (state.ending, state.is_over) = (Some(ending.unwrap_or_else(|_| Err(fault()))), true);
            own.changed.notify_all();
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(run).map_err(PyErr::from)?;
        Ok(Job { shared })
    }

    /// Waits a moment for figures. The ending comes once they have all been taken.
    fn take(&self, py: Python) -> Raised<(Vec<Shown>, Option<Ending>)> {
        let shared = &self.shared;
        let (shown, ending) = py.detach(|| {
            let mut state = shared.wait(MOMENT, |it| it.shown.is_empty() && it.ending.is_none());
            let shown = std::mem::take(&mut state.shown);
            let is_waiting = !shown.is_empty() && matches!(state.ending, Some(Err(_)));
            shared.changed.notify_all();
            (shown, state.ending.take_if(|_| !is_waiting))
        });
        Ok((shown, ending.transpose()?))
    }

    /// The stage of the work, and the share of it that is done.
    fn progress(&self) -> (String, f64) {
        let state = self.shared.state();
        (state.stage.clone(), state.share)
    }

    /// Those that are new since the last call.
    fn warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.shared.state().warnings)
    }

    /// Stops the work, and gives it a short time to free its memory and store what it has done.
    fn cancel(&self, py: Python) {
        self.shared.cancel();
        py.detach(|| drop(self.shared.wait(5 * MOMENT, |state| !state.is_over)));
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.shared.cancel();
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait(&self, time: Duration, goes_on: impl Fn(&mut State) -> bool) -> MutexGuard<'_, State> {
        let waited = self.changed.wait_timeout_while(self.state(), time, goes_on);
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    fn cancel(&self) {
        // Under the lock, so that a search cannot miss it on its way to sleep.
        let _state = self.state();
        self.is_cancelled.store(true, Relaxed);
        self.changed.notify_all();
    }

    fn run(&self, work: Work, &Limits { control, deadline }: &Limits) -> Result<Ending> {
        let is_cancelled = || self.is_cancelled.load(Relaxed);
        let must_stop = || is_cancelled() || deadline.is_some_and(|it| Instant::now() >= it);
        let mut pass_on = |shown| {
            let is_ahead = |state: &mut State| state.shown.len() >= LEAD && !is_cancelled();
            let waited = self.changed.wait_while(self.state(), is_ahead);
            let mut state = waited.unwrap_or_else(PoisonError::into_inner);
            state.shown.push(shown);
            if state.shown.len() == 1 {
                self.changed.notify_all();
            }
            !is_cancelled()
        };
        let begin = |stage: &str| {
            let mut state = self.state();
            (state.stage, state.share) = (stage.into(), 0.0);
        };
        let advance = |share| self.state().share = share;
        let hear = |event: &DeviceEvent| self.state().warnings.extend(event.warning());
        let control = control.stop_when(&must_stop).on_stage(&begin).on_progress(&advance);
        let mut listener = Listener::new(&mut pass_on, &is_cancelled);
        let answer = work(&control.on_device(&hear), &mut listener)?;
        Ok(listener.ending(answer))
    }
}
