//! Which symbols can be marks: those that a board's text and its drawings give back unchanged.

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::error::{Error, Result};

/// The marks in a user's text, one for each character as a reader sees it: `★●`, `LLC` or emoji.
/// Spaces and commas are skipped.
///
/// # Errors
/// If there is none, or one could not be read back from a board.
pub(crate) fn split_marks(text: &str) -> Result<Vec<String>> {
    let words = text.split(|letter: char| letter == ',' || letter.is_whitespace());
    let is_name = |word: &&str| {
        let letters = word.chars();
        letters.clone().count() > 2
            && letters.clone().all(char::is_alphabetic)
            && letters.clone().min() != letters.max()
    };
    if let Some(name) = words.clone().find(is_name).filter(|name| *name != text.trim()) {
        return Err(Error::invalid(format!(
            "'{name}' looks like a name, but each letter would be a mark of its own; give one letter or symbol for each mark, such as LC or ★♥"
        )));
    }
    // Keyboards add a selector to ask for an emoji's colours, which the reader drops.
    let marks = words.flat_map(|word| word.graphemes(true));
    let marks = Vec::from_iter(marks.map(|it| it.trim_end_matches(['\u{fe0e}', '\u{fe0f}'])));
    let refusal = match marks.iter().find_map(|mark| Some((mark, fault(mark)?))) {
        Some((mark, fault)) => format!(
            "'{}' cannot be a mark, since {fault}; use a letter, or a symbol such as ★",
            if stands_alone(mark) { mark.to_string() } else { mark.escape_default().to_string() }
        ),
        None if marks.is_empty() => {
            "no marks are named; give one for each mark that a piece holds, such as LC or ★●".into()
        }
        None => return Ok(marks.into_iter().map(String::from).collect()),
    };
    Err(Error::invalid(refusal))
}

/// A word of letters and digits, or one symbol.
pub(crate) fn is_label(text: &str) -> bool {
    let is_word = !text.is_empty() && text.chars().all(char::is_alphanumeric);
    is_word || split_marks(text).is_ok_and(|marks| marks == [text])
}

fn stands_alone(mark: &str) -> bool {
    let is_odd = |c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER;
    mark.width() > 0
        && !mark.contains(is_odd)
        && !mark.ends_with(['\u{200c}', '\u{200d}'])
        && format!(" {mark} ").graphemes(true).count() == 3
}

fn fault(mark: &str) -> Option<&'static str> {
    let is_stroke = |c: char| r#"/\|_-+=<>"'`()[]{}:;"#.contains(c) || ('─'..='╿').contains(&c);
    Some(match mark {
        _ if !stands_alone(mark) => "it does not show on its own",
        "#" => "it is a plain cell",
        "." | "0" => "it is no cell",
        "░" | "▒" | "▓" | "█" | "·" => "it shades the cells of a drawing",
        _ if mark.contains(is_stroke) => "it draws walls or sets cells apart",
        _ => return None,
    })
}
