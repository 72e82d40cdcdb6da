//! Tells a line of prose from a row of a picture.

use std::collections::BTreeSet;

use super::span::{SEPARATORS, Span};

/// What the rows of a block are made of, by which a line of prose stands out.
pub struct Vocabulary<'a> {
    /// The words and the letters that occur in more than one line.
    words: BTreeSet<&'a str>,
    letters: BTreeSet<char>,
    /// The most fields of any line, and whether most lines have that many.
    fields: usize,
    is_table: bool,
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty())
}

/// Whether it could be a word of a sentence, as `wbwb` and `AAB` could not.
pub fn is_wordlike(word: &str) -> bool {
    let has_case = word.chars().any(|letter| letter.is_lowercase() || letter.is_uppercase());
    let has_vowel =
        word.chars().any(|letter| "aeiouyAEIOUY".contains(letter) || !letter.is_ascii());
    let stutters =
        word.as_bytes().windows(3).any(|three| three[0] == three[1] && three[1] == three[2]);
    has_vowel
        && !stutters
        && word.chars().collect::<BTreeSet<_>>().len() >= if has_case { 3 } else { 2 }
}

fn fields(line: &Span) -> usize {
    let separators = if line.text.contains(SEPARATORS) { &SEPARATORS[..] } else { &[' '] };
    line.text.split(separators).filter(|field| !field.trim().is_empty()).count()
}

/// The items that occur in more than one line.
fn shared<'a, T: Ord, I: Iterator<Item = T>>(
    lines: &[Span<'a>],
    items: impl Fn(&'a str) -> I,
) -> BTreeSet<T> {
    let mut all: Vec<T> =
        lines.iter().flat_map(|line| items(line.text).collect::<BTreeSet<T>>()).collect();
    all.sort();
    let mut seen = BTreeSet::new();
    all.into_iter().filter_map(|item| seen.replace(item)).collect()
}

impl<'a> Vocabulary<'a> {
    pub fn of(lines: &[Span<'a>]) -> Self {
        let ends = [lines[0], lines[lines.len() - 1]];
        // Most blocks have nothing that looks like prose, and need no study.
        let lines =
            if ends.iter().any(|line| Vocabulary::may_be_prose(line.text)) { lines } else { &[] };
        let most = lines.iter().map(fields).max().unwrap_or(0);
        Vocabulary {
            words: shared(lines, words),
            letters: shared(lines, |line| line.chars().filter(|letter| letter.is_alphabetic())),
            fields: most,
            is_table: lines.len() > 1 && lines.iter().all(|line| fields(line) == most),
        }
    }

    fn may_be_prose(text: &str) -> bool {
        // The rows of a drawing are runs of capitals, and those of a program have brackets.
        let is_row = text
            .trim()
            .bytes()
            .all(|byte| byte.is_ascii_uppercase() || byte == b'.' || byte == b'#');
        let is_code = text.contains("[[")
            || text.contains("[(")
            || text.contains("[\"")
            || text.contains("['")
            || text.contains('|');
        let is_heading = text.trim_end().ends_with(':') && words(text).next().is_some();
        !is_row && !is_code && (is_heading || words(text).any(is_wordlike))
    }

    pub fn is_prose(&self, line: &Span) -> bool {
        let text = line.text.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
        if !Vocabulary::may_be_prose(text) {
            return false;
        }
        if text.ends_with([':', '?', '!', '=', '[']) || text.starts_with("sep=") {
            return true;
        }
        // A row has blanks between its words, or one word in each field.
        let is_remark = text.contains(": ") || text.starts_with("# ") && !text[2..].contains('#');
        let text = text.trim_start_matches(['#', ' ']);
        let has_blanks = text.split(' ').any(|entry| entry == "#" || entry == ".");
        let has_phrase = text.split(SEPARATORS).any(|field| field.trim().contains(' '));
        let (known, fresh): (Vec<&str>, Vec<&str>) = words(text)
            .filter(|word| is_wordlike(word))
            .partition(|word| self.words.contains(word));
        if has_blanks || (line.text.contains(SEPARATORS) && !has_phrase) {
            return false;
        }
        let repeats = fresh.iter().collect::<BTreeSet<_>>().len() < fresh.len();
        if !is_remark && ((self.is_table && repeats) || known.len() > fresh.len()) {
            return false;
        }
        let is_capitalised = |word: &&str| {
            word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase)
        };
        let letters: BTreeSet<char> =
            text.chars().filter(|letter| letter.is_alphabetic()).collect();
        let is_foreign = 2 * letters.intersection(&self.letters).count() < letters.len();
        let is_sentence =
            text.split_whitespace().filter(|word| words(word).any(is_wordlike)).count() > 1;
        let is_name =
            fresh.iter().any(is_capitalised) || !text.is_ascii() || fields(line) != self.fields;
        is_remark || is_sentence || (is_foreign && is_name)
    }
}
