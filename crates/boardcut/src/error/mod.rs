//! The one error type, and the remedies that it may carry.

mod message;
mod rival;

use std::fmt;

use unicode_width::UnicodeWidthStr;

pub use message::{Message, Remedy};
pub(crate) use message::{Vocabulary, to_json};
pub use rival::Rival;

/// Why a request was not answered. Its text names the cause and, where there is one, the cure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    /// Boxed, since searches return a `Result` at every step.
    details: Box<Details>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Details {
    /// What it is about, each with a colon.
    subjects: String,
    place: Option<Place>,
    message: Message,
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
    /// The job needs more memory than [`Control::memory`](crate::search::Control::memory) allows.
    MemoryLimit,
    /// [`Control::stop_when`](crate::search::Control::stop_when) asked to stop.
    Stopped,
    /// The machine failed: it refused memory, its GPU failed, or a self-check did not hold.
    Machine,
}

impl Error {
    /// An error of the caller's own, as a [`Listener`](crate::report::Listener) may need.
    pub fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Error { kind, details: Box::new(Details { message: message.into(), ..Details::default() }) }
    }

    pub(crate) fn invalid(message: impl Into<Message>) -> Self {
        Error::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn stopped() -> Self {
        Error::new(ErrorKind::Stopped, "stopped before the work was complete")
    }

    pub(crate) fn too_large(message: impl Into<Message>) -> Self {
        Error::new(ErrorKind::TooLarge, message)
    }

    pub(crate) fn at(mut self, place: Place) -> Self {
        self.details.place = Some(place);
        self
    }

    #[cfg(feature = "files")]
    pub(crate) fn cured_by(mut self, cure: &str) -> Self {
        self.details.message = self.details.message.then("; ").then(cure);
        self
    }

    /// Names the option or the header that is at fault.
    pub(crate) fn blaming(self, cause: Remedy) -> Self {
        Error::new(self.kind, cause.after("").then(&format!(": {self}")))
    }

    /// Names the thing that it is about, such as a file.
    #[must_use]
    pub fn about(mut self, subject: impl fmt::Display) -> Self {
        self.details.subjects.insert_str(0, &format!("{subject}: "));
        self
    }

    /// What the user could change, if it is something that front ends name in their own ways.
    pub fn remedy(&self) -> Option<&Remedy> {
        self.details.message.remedy()
    }

    /// Its text, with the remedy [in a front end's words](Message::worded).
    pub fn worded(&self, words: impl FnOnce(&Remedy) -> String) -> String {
        let Details { subjects, place, message } = &*self.details;
        let place = place.as_ref().map(|at| format!("line {}, column {}: ", at.line, at.column));
        format!("{subjects}{}{}", place.unwrap_or_default(), message.worded(words))
    }

    /// Where the fault lies, if it is in a text.
    pub fn place(&self) -> Option<&Place> {
        self.details.place.as_ref()
    }

    /// Lines to follow its text: those characters round the place, with a caret under it. It is
    /// empty if there is no place.
    pub fn excerpt(&self) -> String {
        const REACH: usize = 40;
        let Some(place) = self.place() else { return String::new() };
        let skipped = place.column.saturating_sub(REACH + 1);
        let letters = place.text.chars().skip(skipped).take(2 * REACH);
        let letters: Vec<char> =
            letters.map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
        let before: String = letters.iter().take(place.column - 1 - skipped).collect();
        format!("\n  | {}\n  | {}^", String::from_iter(&letters), " ".repeat(before.width()))
    }

    /// What kind of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.worded(Remedy::to_string))
    }
}

impl std::error::Error for Error {}

/// What every fallible function of the library returns.
pub type Result<T> = std::result::Result<T, Error>;
