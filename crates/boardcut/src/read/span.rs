//! Parts of lines, which can point at themselves in an error.

use crate::error::{Error, Message, Place};

/// What may stand between the fields of a spreadsheet.
pub const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// Part of a line, which remembers where it came from.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub text: &'a str,
    pub line: usize,
    whole_line: &'a str,
}

impl<'a> Span<'a> {
    pub fn whole(text: &'a str, line: usize) -> Self {
        Span { text, line, whole_line: text }
    }

    /// `text` must be a slice of this span's line.
    pub fn part(self, text: &'a str) -> Self {
        Span { text, ..self }
    }

    pub fn locate(self, error: Error) -> Error {
        let offset = self.text.as_ptr().addr().wrapping_sub(self.whole_line.as_ptr().addr());
        let column = self.whole_line.get(..offset).map_or(0, |before| before.chars().count()) + 1;
        error.at(Place { line: self.line, column, text: self.whole_line.to_owned() })
    }

    pub fn error(self, message: impl Into<Message>) -> Error {
        self.locate(Error::invalid(message))
    }
}
