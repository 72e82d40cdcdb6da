//! From bytes to the lines that hold pictures.

pub mod abreast;
mod captions;
mod directive;
mod document;
mod glyph;
mod span;

use std::borrow::Cow;

use bytesize::ByteSize;

use crate::error::{Error, Result};
pub use captions::is_wordlike;
pub use directive::{CUTS, Directive, Directives, LITERAL, TITLE};
pub use document::Document;
pub use glyph::{Glyph, glyphs, is_invisible, pitch};
pub use span::{SEPARATORS, Span};

/// Takes the title of a text, and one of its pictures.
pub type Visitor<'v, T> = &'v mut dyn FnMut(Option<&str>, T) -> Result<()>;

pub fn decode(bytes: &[u8], limit: usize) -> Result<Cow<'_, str>> {
    if bytes.len() > limit {
        return Err(too_long(limit));
    }
    Ok(encoding_rs::UTF_8.decode(bytes).0)
}

pub fn too_long(limit: usize) -> Error {
    Error::too_large(format!("the file is longer than the limit of {}", ByteSize(limit as u64)))
}

/// Unicode's rarer line endings end no comment, unless the text has no others.
pub fn lines(text: &str) -> impl Iterator<Item = Span<'_>> + Clone {
    let has_usual = text.trim_end().contains(['\n', '\r']);
    let lines = text.lines().flat_map(move |line| {
        let mut slashes = 0;
        line.trim_end_matches('\r').split(move |letter| {
            let is_comment = slashes >= 2 && has_usual;
            let ends = letter == '\r'
                || (!is_comment && matches!(letter, '\u{85}' | '\u{2028}' | '\u{2029}'));
            slashes = if !ends && (is_comment || letter == '/') { 2.min(slashes + 1) } else { 0 };
            ends
        })
    });
    lines.zip(1..).map(|(text, line)| Span::whole(text, line))
}

pub fn check_characters(line: &Span) -> Result<()> {
    let is_bad = |letter: char| {
        letter == char::REPLACEMENT_CHARACTER || (letter.is_control() && letter != '\t')
    };
    match line.text.find(is_bad) {
        Some(offset) => Err(line.part(&line.text[offset..]).error(
            "this is not plain text; type the board with '#' for each cell and '.' for none, and save it in UTF-8",
        )),
        None => Ok(()),
    }
}
