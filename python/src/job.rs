//! A question at work on a thread of its own.
//!
//! Only Python's main thread hears Ctrl-C, and a search may keep the thread that called it waiting
//! for the others. So Python waits here, a moment at a time, without the GIL.
//!
//! A search rests while its reader is busy with the figures that it has. If that goes on for long,
//! a search that can be repeated lapses, to give up its thread and memory. A forked child has
//! none of its parent's threads, so there every job has lapsed.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use boardcut::error::{Error, ErrorKind, Result};
use boardcut::search::DeviceEvent;
use pyo3::prelude::*;

use crate::call::{Call, Work};
use crate::errors::Raised;
use crate::limits::Limits;
use crate::listener::{Ending, Listener};
use crate::shown::Shown;

const MOMENT: Duration = Duration::from_millis(100);
/// The figures by which a search may run ahead of its reader.
const LEAD: usize = 256;
/// A search lapses after a rest of so many times its work, which bounds what repeating it costs.
const REST_PER_WORK: u32 = 10;
const LEAST_REST: Duration = Duration::from_secs(1);
const NEVER: u64 = u64::MAX;
/// As a main thread has.
const STACK_BYTES: usize = 8 << 20;

#[pyclass(frozen, module = "boardcut._core")]
pub struct Job {
    shared: Arc<Shared>,
    process: u32,
}

struct Shared {
    state: Mutex<State>,
    changed: Condvar,
    is_cancelled: AtomicBool,
    started: Instant,
    /// The microsecond from which the search is to rest, unless its reader has come back.
    rests_from: AtomicU64,
    may_lapse: bool,
}

#[derive(Default)]
struct State {
    shown: Vec<Shown>,
    ending: Option<Result<Ending>>,
    is_over: bool,
    has_lapsed: bool,
    rested: Duration,
    stage: String,
    share: f64,
    warnings: Vec<String>,
}

#[pymethods]
impl Job {
    /// The first figures, which a job that lapsed has given already, are `skipped`.
    #[new]
    fn new(call: &Call, may_lapse: bool, skipped: u64) -> Raised<Self> {
        let shared = Arc::new(Shared {
            state: Mutex::default(),
            changed: Condvar::new(),
            is_cancelled: false.into(),
            started: Instant::now(),
            rests_from: NEVER.into(),
            may_lapse,
        });
        let (own, work) = (shared.clone(), call.0.clone());
        let run = move || {
            let ending = catch_unwind(AssertUnwindSafe(|| own.run(&work, skipped)));
            let fault = || Error::new(ErrorKind::Machine, "boardcut has a bug; please report it");
            let mut state = own.state();
            (state.ending, state.is_over) = (Some(ending.unwrap_or_else(|_| Err(fault()))), true);
            own.changed.notify_all();
        };
        thread::Builder::new().stack_size(STACK_BYTES).spawn(run).map_err(PyErr::from)?;
        Ok(Job { shared, process: std::process::id() })
    }

    /// Waits a moment for figures. The ending comes once they have all been taken. A job that has
    /// lapsed gives `None`.
    fn take(&self, py: Python) -> Raised<Option<(Vec<Shown>, Option<Ending>)>> {
        let taken = if self.is_inherited() { None } else { py.detach(|| self.shared.take()) };
        let Some((shown, ending)) = taken else { return Ok(None) };
        Ok(Some((shown, ending.transpose()?)))
    }

    /// The stage of the work, and the share of it that is done.
    fn progress(&self) -> (String, f64) {
        if self.is_inherited() {
            return Default::default();
        }
        let state = self.shared.state();
        (state.stage.clone(), state.share)
    }

    /// Those that are new since the last call.
    fn warnings(&self) -> Vec<String> {
        if self.is_inherited() {
            return Vec::new();
        }
        std::mem::take(&mut self.shared.state().warnings)
    }

    /// Stops the work, and gives it a short time to free its memory and store what it has done.
    fn cancel(&self, py: Python) {
        if !self.is_inherited() {
            self.shared.cancel();
            py.detach(|| drop(self.shared.wait(5 * MOMENT, |state| !state.is_over)));
        }
    }
}

impl Job {
    /// Whether this is a forked child, in which a thread that is gone may hold the lock.
    fn is_inherited(&self) -> bool {
        self.process != std::process::id()
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if !self.is_inherited() {
            self.shared.cancel();
        }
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

    fn take(&self) -> Option<(Vec<Shown>, Option<Result<Ending>>)> {
        self.rests_from.store(NEVER, Relaxed);
        // By way of the lock, so that a search cannot miss it on its way to rest.
        drop(self.state());
        self.changed.notify_all();
        let mut state = self.wait(MOMENT, |it| it.shown.is_empty() && it.ending.is_none());
        if state.has_lapsed {
            return None;
        }
        let shown = std::mem::take(&mut state.shown);
        let is_waiting = !shown.is_empty() && matches!(state.ending, Some(Err(_)));
        if !shown.is_empty() {
            self.rests_from.store((self.started.elapsed() + MOMENT).as_micros() as u64, Relaxed);
        }
        self.changed.notify_all();
        Some((shown, state.ending.take_if(|_| !is_waiting)))
    }

    fn is_neglected(&self) -> bool {
        let from = self.rests_from.load(Relaxed);
        from != NEVER && self.started.elapsed() >= Duration::from_micros(from)
    }

    /// Sleeps for as long as the search is of no use, unless it is cancelled or lapses.
    fn rest(&self, is_idle: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let state = self.state();
        if !is_idle(&state) {
            return state;
        }
        let began = self.started.elapsed();
        let patience = match self.may_lapse {
            true => LEAST_REST.max(REST_PER_WORK * began.saturating_sub(state.rested)),
            false => Duration::MAX,
        };
        let goes_on = |state: &mut State| is_idle(state) && !self.is_cancelled.load(Relaxed);
        let waited = self.changed.wait_timeout_while(state, patience, goes_on);
        let (mut state, waited) = waited.unwrap_or_else(PoisonError::into_inner);
        state.rested += self.started.elapsed() - began;
        if waited.timed_out() {
            state.has_lapsed = true;
            self.is_cancelled.store(true, Relaxed);
        }
        state
    }

    fn run(&self, work: &Work, mut skipped: u64) -> Result<Ending> {
        let Limits { control, deadline, .. } = work.limits;
        let is_cancelled = || self.is_cancelled.load(Relaxed);
        let must_stop = || {
            if self.is_neglected() {
                drop(self.rest(|_| self.is_neglected()));
            }
            is_cancelled() || deadline.is_some_and(|it| Instant::now() >= it)
        };
        let mut pass_on = |shown| {
            if skipped > 0 {
                skipped -= 1;
                return !is_cancelled();
            }
            let mut state = self.rest(|state| state.shown.len() >= LEAD);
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
        let warn = |warning: &str| self.state().warnings.push(warning.into());
        let control = control.stop_when(&must_stop).on_stage(&begin).on_progress(&advance);
        let control = control.on_device(&hear).on_warning(&warn);
        let mut listener = Listener::new(&mut pass_on, &is_cancelled);
        let answer = work.question.answer(&work.inputs, &control, &mut listener)?;
        Ok(listener.ending(answer))
    }
}
