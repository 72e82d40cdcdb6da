//! How a command ends.

use std::io;

use boardcut::{ErrorKind, Place};
use unicode_width::UnicodeWidthStr;

/// The exit statuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Answered = 0,
    /// There is no solution, or a check found a fault.
    No = 1,
    BadRequest = 2,
    Stopped = 3,
    MachineFailed = 4,
}

#[derive(Debug)]
pub enum Failure {
    /// The reader of our output has gone, as `head` does. That is no fault.
    ClosedPipe,
    Error(Status, String),
}

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn bad_request(message: impl Into<String>) -> Self {
        Failure::Error(Status::BadRequest, message.into())
    }

    /// Adds what to do about it.
    pub fn cured_by(self, cure: &str) -> Self {
        match self {
            Failure::Error(status, message) => Failure::Error(status, format!("{message}; {cure}")),
            closed => closed,
        }
    }

    /// Names the thing that the failure is about.
    pub fn about(self, subject: impl std::fmt::Display) -> Self {
        match self {
            Failure::Error(status, message) => {
                Failure::Error(status, format!("{subject}: {message}"))
            }
            closed => closed,
        }
    }
}

impl From<boardcut::Error> for Failure {
    fn from(error: boardcut::Error) -> Self {
        match error.kind() {
            ErrorKind::Machine => Failure::Error(Status::MachineFailed, error.to_string()),
            ErrorKind::Stopped => Failure::Error(Status::Stopped, error.to_string()),
            ErrorKind::MemoryLimit => Failure::bad_request(format!(
                "{error}; choose a smaller board, or set --memory if the machine has more"
            )),
            _ => Failure::bad_request(
                error.to_string() + &error.place().map(pointer).unwrap_or_default(),
            ),
        }
    }
}

/// The part of the line round the place, with a caret under it.
fn pointer(place: &Place) -> String {
    const REACH: usize = 40;
    let skipped = place.column.saturating_sub(REACH + 1);
    let letters = place.text.chars().skip(skipped).take(2 * REACH);
    let letters: Vec<char> =
        letters.map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    let before: String = letters.iter().take(place.column - 1 - skipped).collect();
    format!("\n  | {}\n  | {}^", String::from_iter(&letters), " ".repeat(before.width()))
}

/// For errors in writing to standard output.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::Error(Status::MachineFailed, format!("cannot write the output: {error}")),
        }
    }
}
