//! The library, as the page's workers call it: a request in JSON, some reports while it runs, and
//! a reply. The page's types for all three are generated from these.

mod explore;
mod play;
mod puzzle;
mod screen;
mod solve;
#[cfg(feature = "typescript")]
pub mod typescript;

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use boardcut::error::{Error, ErrorKind};
use boardcut::search::Control;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

/// A phone may not have more to give.
const MEMORY: u64 = 1_000_000_000;

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
enum Request {
    Catalogue,
    Read(puzzle::Source),
    Solve(solve::Solve),
    Count(explore::Boards),
    Browse(explore::Browse),
    Design(play::Commission),
    Pose(play::Game),
    Judge(play::Judge),
}

enum Failure {
    Bad(String),
    /// The command line could do it.
    TooLarge(String),
}

type Result<T> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::MemoryLimit => Failure::TooLarge(error.worded(screen::word)),
            _ => Failure::Bad(error.worded(screen::word)),
        }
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
    let reply = match serde_json::from_str(request) {
        Ok(Request::Catalogue) => reply(Ok(puzzle::catalogue())),
        Ok(Request::Read(source)) => reply(source.read().and_then(|it| puzzle::Diagram::new(&it))),
        Ok(Request::Solve(job)) => reply(job.run(control)),
        Ok(Request::Count(boards)) => reply(boards.count(control)),
        Ok(Request::Browse(job)) => reply(job.run(control)),
        Ok(Request::Design(job)) => reply(job.run(control)),
        Ok(Request::Pose(game)) => reply(game.pose(control)),
        Ok(Request::Judge(job)) => reply(job.run()),
        Err(error) => Err(Failure::Bad(format!("the request is damaged: {error}"))),
    };
    match reply {
        Ok(reply) => json!({ "reply": reply }),
        Err(Failure::Bad(message)) => json!({ "error": message, "tooLarge": false }),
        Err(Failure::TooLarge(message)) => json!({ "error": message, "tooLarge": true }),
    }
    .to_string()
}

fn reply(data: Result<impl Serialize>) -> Result<Value> {
    data.map(|data| json!(data))
}
