//! How a command ends.

use boardcut::error::{Error, ErrorKind, Message, Place};
use boardcut::report::Status;
use unicode_width::UnicodeWidthStr;

use crate::remedies;

/// The exit statuses.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Answered = 0,
    No = 1,
    BadRequest = 2,
    Stopped = 3,
    MachineFailed = 4,
}

impl From<Status> for Exit {
    fn from(status: Status) -> Self {
        match status {
            Status::Answered => Exit::Answered,
            Status::No => Exit::No,
            Status::Stopped => Exit::Stopped,
        }
    }
}

pub fn bad_request(message: impl Into<Message>) -> Error {
    Error::new(ErrorKind::Invalid, message)
}

pub fn explain(error: &Error) -> (Exit, String) {
    let exit = match error.kind() {
        ErrorKind::Machine => Exit::MachineFailed,
        ErrorKind::Stopped => Exit::Stopped,
        _ => Exit::BadRequest,
    };
    (exit, error.worded(remedies::as_flags) + &error.place().map(pointer).unwrap_or_default())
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
