//! Questions on Python's own thread, for when to start another would take longer than they do.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use boardcut::error::Result;
use boardcut::grid::{Size, Sizes};
use boardcut::search::{Control, Device, Stopped};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::Raised;
use crate::keywords::Keywords;
use crate::limits::Limits;
use crate::listener::Listener;
use crate::questions::{self, Answer, Work};
use crate::shown::Shown;
use crate::source::Source;

const SMALL_CELLS: usize = 100;
const SMALL_BYTES: usize = 10_000;

type Reply = (Vec<Shown>, String);

/// Answers a question that takes no time; or only sees that one makes sense.
#[pyfunction]
pub fn at_once(question: &str, keywords: &Bound<PyDict>, only_opens: bool) -> Raised<Reply> {
    let work = questions::prepare(question, Keywords(keywords))?;
    Ok(run(work, &Limits::new(Keywords(keywords))?.control, only_opens)?)
}

/// Answers a question about a small board, unless that takes more than so many seconds.
#[pyfunction]
pub fn briefly(question: &str, keywords: &Bound<PyDict>, seconds: f64) -> Raised<Option<Reply>> {
    let (py, keywords) = (keywords.py(), Keywords(keywords));
    if !is_small(question, keywords)? {
        return Ok(None);
    }
    let (work, control) = (questions::prepare(question, keywords)?, Limits::new(keywords)?.control);
    let (deadline, is_late) =
        (Instant::now() + Duration::from_secs_f64(seconds), AtomicBool::new(false));
    let must_stop = || {
        let is_time = Instant::now() >= deadline;
        if is_time {
            is_late.store(true, Relaxed);
        }
        is_time
    };
    let reply = py.detach(|| run(work, &control.stop_when(&must_stop), false));
    Ok((!is_late.into_inner()).then_some(reply).transpose()?)
}

/// Whether the work stops the moment that it is told to, and leaves nothing behind.
fn is_small(question: &str, keywords: Keywords) -> Raised<bool> {
    let fits = |size: &Size| size.rows() * size.columns() <= SMALL_CELLS;
    let fits = match question {
        "count" => keywords.all_named::<Sizes>("size")?.iter().flat_map(Sizes::all).all(fits),
        "list" => keywords.named("size")?.iter().all(fits),
        "split" | "pack" | "parity" | "unlike" | "unique" | "check" | "draw" => {
            let board = keywords.get::<Py<Source>>("board")?;
            let text = keywords.get::<pyo3::pybacked::PyBackedBytes>("text")?;
            board.is_none_or(|it| it.get().read.puzzle.board().area() <= SMALL_CELLS)
                && text.is_none_or(|text| text.len() <= SMALL_BYTES)
        }
        _ => false,
    };
    let has = |name| Raised::Ok(keywords.get::<Bound<PyAny>>(name)?.is_some());
    let is_on_gpu = matches!(keywords.named("device")?, Some(Device::Gpu(_)));
    Ok(fits && !is_on_gpu && !has("work_dir")? && !has("certificate")?)
}

fn run(work: Work, control: &Control, only_opens: bool) -> Result<Reply> {
    let mut all = Vec::new();
    let mut keep = |shown| {
        all.push(shown);
        true
    };
    let mut listener = Listener::new(&mut keep, &|| false);
    listener.only_opens = only_opens;
    let answer = match work(control, &mut listener) {
        Err(error) if only_opens && error.is_stopped() => Answer::default(),
        answer => answer?,
    };
    let (json, _) = listener.ending(answer);
    Ok((all, json))
}
