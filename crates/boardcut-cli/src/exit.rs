//! How a command ends.

use boardcut::error::{Error, ErrorKind, Message};
use boardcut::report::Status;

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

impl From<ErrorKind> for Exit {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::Machine => Exit::MachineFailed,
            ErrorKind::Stopped => Exit::Stopped,
            _ => Exit::BadRequest,
        }
    }
}
