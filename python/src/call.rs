//! A question with its inputs and limits, ready to be answered on any thread.
//!
//! Only Python's main thread hears Ctrl-C, and a search may keep the thread that called it waiting
//! for its workers. So long work is a `Job`. Even to wake a parked thread takes as long as a small
//! question does, so that is first given a moment on Python's own thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use boardcut::error::Result;
use boardcut::search::{Control, Stopped};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::Raised;
use crate::inputs::Inputs;
use crate::keywords::parse;
use crate::limits::Limits;
use crate::listener::{Answer, Ending, Listener};
use crate::question::Question;
use crate::shown::Shown;

#[pyclass(frozen, module = "boardcut._core")]
pub struct Call(pub Arc<Work>);

pub struct Work {
    pub question: Question,
    pub inputs: Inputs,
    pub limits: Limits,
}

#[pymethods]
impl Call {
    /// Its time limit runs from now.
    #[new]
    fn new(
        question: &Bound<PyDict>,
        inputs: &Bound<PyDict>,
        limits: &Bound<PyDict>,
    ) -> Raised<Self> {
        let (limits, question) = (Limits::new(limits)?, parse(question)?);
        Ok(Call(Arc::new(Work { question, inputs: Inputs::new(inputs)?, limits })))
    }

    /// Answers a question that takes no time; or only sees that one makes sense.
    fn at_once(&self, only_opens: bool) -> Raised<(Vec<Shown>, Ending)> {
        Ok(self.run(&self.0.limits.control, only_opens)?)
    }

    /// Answers a small question, unless that takes more than so many seconds.
    fn briefly(&self, py: Python, seconds: f64) -> Raised<Option<(Vec<Shown>, Ending)>> {
        let Work { question, inputs, limits } = &*self.0;
        if limits.names_gpu || !question.is_small(inputs) {
            return Ok(None);
        }
        let (deadline, is_late) =
            (Instant::now() + Duration::from_secs_f64(seconds), AtomicBool::new(false));
        let must_stop = || {
            let is_time = Instant::now() >= deadline;
            if is_time {
                is_late.store(true, Relaxed);
            }
            is_time
        };
        let reply = py.detach(|| self.run(&limits.control.stop_when(&must_stop), false));
        Ok((!is_late.into_inner()).then_some(reply).transpose()?)
    }
}

impl Call {
    fn run(&self, control: &Control, only_opens: bool) -> Result<(Vec<Shown>, Ending)> {
        let mut all = Vec::new();
        let mut keep = |shown| {
            all.push(shown);
            true
        };
        let mut listener = Listener::new(&mut keep, &|| false);
        listener.only_opens = only_opens;
        let answer = match self.0.question.answer(&self.0.inputs, control, &mut listener) {
            Err(error) if only_opens && error.is_stopped() => Answer::default(),
            answer => answer?,
        };
        let ending = listener.ending(answer);
        Ok((all, ending))
    }
}

/// The JSON of the options by which a question would have its board read.
#[pyfunction]
pub fn reading(question: &Bound<PyDict>, inputs: &Bound<PyDict>) -> Raised<String> {
    let options = parse::<Question>(question)?.reading(Inputs::new(inputs)?.drawings.as_ref());
    Ok(serde_json::to_string(&options).expect("it is plain data"))
}
