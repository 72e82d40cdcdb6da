//! The library, as the page calls it: a request in JSON, some reports while it runs, and a reply.
//! The page's types for all three are generated from these.

mod board;
mod design;
mod explore;
mod play;
mod print;
mod screen;
mod solve;
#[cfg(feature = "typescript")]
pub mod typescript;

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use boardcut::error::{Error, ErrorKind};
use boardcut::search::Control;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::wasm_bindgen;

/// A phone may not have more to give.
const MEMORY: u64 = 1_000_000_000;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    // These take no search, and the page asks them on its own thread.
    Catalogue(()),
    Read(board::Source),
    Frame(board::Frame),
    Write(board::Drawn),
    Question(explore::Boards),
    Table(play::Puzzle),
    Judge(play::Judge),
    Finds(play::Hunt),
    // These run in a worker.
    Solve(solve::Solve),
    Count(explore::Boards),
    Browse(explore::Browse),
    Design(design::Commission),
    Goal(play::Puzzle),
    Hints(play::Hunt),
    Advice(play::Position),
    Print(print::Print),
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Failure {
    error: String,
    /// Whether the command line could do it.
    too_large: bool,
}

type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    fn bad(error: impl Into<String>) -> Self {
        Failure { error: error.into(), too_large: false }
    }

    fn too_large(error: impl Into<String>) -> Self {
        Failure { error: error.into(), too_large: true }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let too_large = error.kind() == ErrorKind::MemoryLimit;
        Failure { error: error.worded(screen::word), too_large }
    }
}

/// Runs one request to its end. The page stops a job by ending its worker.
#[wasm_bindgen]
pub fn run(request: &str) -> String {
    let thousandths = AtomicU32::new(0);
    let progress = |share: f64| {
        let now = (share * 1000.0) as u32;
        if thousandths.swap(now, Relaxed) != now {
            screen::send(&screen::Report::Progress(share));
        }
    };
    let control = &Control::new().threads(1).memory(MEMORY).on_progress(&progress);
    match serde_json::from_str(request) {
        Ok(Request::Catalogue(())) => reply(Ok(board::catalogue())),
        Ok(Request::Read(source)) => reply(source.read().map(|it| board::Reading::new(&it))),
        Ok(Request::Frame(frame)) => reply(Ok(frame.layout())),
        Ok(Request::Write(drawn)) => reply(drawn.text()),
        Ok(Request::Question(boards)) => reply(boards.question()),
        Ok(Request::Table(puzzle)) => reply(puzzle.table()),
        Ok(Request::Judge(job)) => reply(job.run()),
        Ok(Request::Finds(hunt)) => reply(hunt.finds()),
        Ok(Request::Solve(job)) => reply(job.run(control)),
        Ok(Request::Count(boards)) => reply(boards.count(control)),
        Ok(Request::Browse(job)) => reply(job.run(control)),
        Ok(Request::Design(job)) => reply(job.run(control)),
        Ok(Request::Goal(puzzle)) => reply(puzzle.goal(control)),
        Ok(Request::Hints(hunt)) => reply(hunt.hints(control)),
        Ok(Request::Advice(position)) => reply(position.advice(control)),
        Ok(Request::Print(job)) => reply(job.run(control)),
        Err(error) => reply::<()>(Err(Failure::bad(format!("the request is damaged: {error}")))),
    }
}

fn reply<T: Serialize>(result: Result<T>) -> String {
    match result {
        Ok(data) => format!(r#"{{"reply":{}}}"#, screen::json(&data)),
        Err(failure) => screen::json(&failure),
    }
}
