//! The library, as the page calls it: a named request in JSON, some news while it runs, and a reply.
//! The options of a question are the library's own request, so a new one needs no change here.

mod board;
mod picture;
mod play;
mod print;
mod questions;
mod rearrange;
mod screen;
#[cfg(feature = "typescript")]
mod typescript;

use boardcut::error::{Error, ErrorKind};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use wasm_bindgen::prelude::wasm_bindgen;

/// Names each function once, both for `answer` and for the page's types.
macro_rules! tables {
    ($($table:ident { $($module:ident::$name:ident),+ })+) => {
        fn answer(name: &str, request: Value) -> Result<String> {
            match name {
                $($(stringify!($name) => call($module::$name, request),)+)+
                _ => Err(Failure::bad(format!("there is no call named '{name}'"))),
            }
        }

        /// The types of every message, as a TypeScript module.
        #[cfg(feature = "typescript")]
        pub fn declarations() -> String {
            let mut module = typescript::Module::new();
            $(
                let entries = [$(module.entry(stringify!($name), $module::$name)),+];
                module.interface(stringify!($table), &entries);
            )+
            module.text()
        }
    };
}

// Calls take no search, so the page makes them on its own thread. Jobs run in a worker.
tables! {
    Calls {
        board::catalogue, board::read, board::frame, board::write, board::puzzle,
        picture::admit, questions::question, rearrange::target, rearrange::offers,
        play::table, play::judge, play::finds
    }
    Jobs {
        questions::split, questions::pack, questions::count, questions::list, questions::design,
        rearrange::rearrange, print::lesson, print::book, print::series, print::mixture,
        play::goal, play::hints, play::advice
    }
}

/// Runs one `[name, request]` to its end. The page stops a job by ending its worker.
#[wasm_bindgen]
pub fn run(message: &str) -> String {
    let message = serde_json::from_str::<(String, Value)>(message).map_err(Failure::bad);
    outcome(message.and_then(|(name, request)| answer(&name, request)))
}

/// Reads a board from the red, green, blue and opacity of a picture's pixels.
#[wasm_bindgen]
pub fn see(request: &str, pixels: &[u8]) -> String {
    let request = serde_json::from_str(request).map_err(Failure::bad);
    outcome(request.and_then(|it| picture::see(it, pixels)).map(|it| screen::json(&it)))
}

fn outcome(reply: Result<String>) -> String {
    match reply {
        Ok(reply) => format!(r#"{{"reply":{reply}}}"#),
        Err(failure) => screen::json(&failure),
    }
}

fn call<Request: DeserializeOwned, Reply: Serialize>(
    function: fn(Request) -> Result<Reply>,
    request: Value,
) -> Result<String> {
    Ok(screen::json(&function(serde_json::from_value(request).map_err(Failure::bad)?)?))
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
    fn bad(error: impl ToString) -> Self {
        Failure { error: error.to_string(), too_large: false }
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
