//! The library, as the page's workers call it: a request in JSON, some reports while it runs, and
//! a reply. `src/protocol.ts` has the other half of each message.

mod explore;
mod play;
mod solve;
mod source;

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use boardcut::{Control, ErrorKind, Figure, Format, Sheet, Style};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

/// A phone may not have more to give.
const MEMORY: u64 = 1_000_000_000;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(message: &str);
}

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
enum Request {
    Catalogue,
    Read(source::Source),
    Solve(solve::Solve),
    Count(explore::Boards),
    Browse(explore::Browse),
    Design(play::Design),
    Pose(play::Game),
    Judge(play::Judge),
}

enum Failure {
    Bad(String),
    /// The command line could do it.
    TooLarge(String),
}

type Result<T> = std::result::Result<T, Failure>;

impl From<boardcut::Error> for Failure {
    fn from(error: boardcut::Error) -> Self {
        match error.kind() {
            ErrorKind::MemoryLimit => Failure::TooLarge(error.to_string()),
            _ => Failure::Bad(error.to_string()),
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
            report(&json!({ "progress": share }));
        }
    };
    let control = &Control::new().threads(1).memory(MEMORY).on_progress(&progress);
    let reply = match serde_json::from_str(request) {
        Ok(Request::Catalogue) => Ok(source::catalogue()),
        Ok(Request::Read(source)) => source.describe(),
        Ok(Request::Solve(job)) => job.run(control),
        Ok(Request::Count(boards)) => boards.count(control),
        Ok(Request::Browse(job)) => job.run(control),
        Ok(Request::Design(job)) => job.run(control),
        Ok(Request::Pose(game)) => game.pose(control),
        Ok(Request::Judge(job)) => job.run(),
        Err(error) => Err(Failure::Bad(format!("the request is damaged: {error}"))),
    };
    match reply {
        Ok(reply) => json!({ "reply": reply }),
        Err(Failure::Bad(message)) => json!({ "error": message, "tooLarge": false }),
        Err(Failure::TooLarge(message)) => json!({ "error": message, "tooLarge": true }),
    }
    .to_string()
}

fn report(message: &Value) {
    post_message(&message.to_string());
}

fn svg(figures: impl IntoIterator<Item = Figure>) -> Result<String> {
    let mut sheet = Sheet::new(Format::Svg, Style::Walls);
    figures.into_iter().try_for_each(|figure| sheet.add(figure))?;
    Ok(String::from_utf8_lossy(&sheet.render(&Control::new().threads(1))?).into_owned())
}
