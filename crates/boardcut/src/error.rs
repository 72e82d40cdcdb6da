//! The one error type.

use std::fmt;

/// Why a request was not answered. Its text names the cause and, where there is one, the cure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    place: Option<Box<Place>>,
}

/// Where in a text an error lies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// The whole line.
    pub text: String,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The request makes no sense.
    Invalid,
    /// The request is past a stated limit.
    TooLarge,
    /// The job needs more memory than [`Control::memory`](crate::Control::memory) allows.
    MemoryLimit,
    /// [`Control::stop_when`](crate::Control::stop_when) asked to stop.
    Stopped,
    /// The machine failed: it refused memory, its GPU failed, or a self-check did not hold.
    Machine,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Error { kind, message: message.into(), place: None }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Error::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn stopped() -> Self {
        Error::new(ErrorKind::Stopped, "stopped before the work was complete")
    }

    pub(crate) fn too_large(message: impl Into<String>) -> Self {
        Error::new(ErrorKind::TooLarge, message)
    }

    pub(crate) fn at(self, place: Place) -> Self {
        Error { place: Some(Box::new(place)), ..self }
    }

    /// Where the fault lies, if it is in a text.
    pub fn place(&self) -> Option<&Place> {
        self.place.as_deref()
    }

    /// What kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(Place { line, column, .. }) = self.place() {
            write!(formatter, "line {line}, column {column}: ")?;
        }
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

pub(crate) type Result<T> = std::result::Result<T, Error>;
