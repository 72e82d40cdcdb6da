//! Tells the lines round a picture from its rows. Such a line has a word or a size in it, and is
//! unlike the rest. One that is unlike the rest in another way stays a row, for `doubt` to refuse.

use std::collections::BTreeSet;
use std::ops::Range;

use super::span::{SEPARATORS, Span};
use crate::grid::Size;

/// The lines of a block, and the entries and letters that occur in more than one of them.
struct Company<'s, 'a> {
    lines: &'s [Span<'a>],
    entries: BTreeSet<&'a str>,
    letters: BTreeSet<char>,
}

/// Which of some lines are rows. A solver writes no prose, so there one word is a row.
pub fn rows(lines: &[Span], are_solvers: bool) -> Range<usize> {
    let (mut rows, company) = (0..lines.len(), std::cell::LazyCell::new(|| Company::of(lines)));
    let is_prose = |place: usize| {
        let text = bare(lines[place].text);
        (!are_solvers || text.contains(' ')) && may_be_prose(text) && company.is_prose(place)
    };
    while !rows.is_empty() && is_prose(rows.start) {
        rows.start += 1;
    }
    while !rows.is_empty() && is_prose(rows.end - 1) {
        rows.end -= 1;
    }
    rows.start += usize::from(!are_solvers && starts_with_size(&lines[rows.clone()]));
    rows
}

/// Whether a line of prose starts with the symbols of the picture, and not as a heading of Markdown.
pub fn starts_with_row(line: &Span, picture: &[Span]) -> bool {
    let Some((first, note)) = line.text.trim().split_once(' ') else { return false };
    let is_heading = first.bytes().all(|it| it == b'#')
        && note.starts_with(char::is_alphanumeric)
        && picture.first().is_some_and(|top| line.line < top.line);
    let is_typed = |letter| picture.iter().take(200).any(|row| row.text.contains(letter));
    !is_heading
        && first.chars().count() > 1
        && first.chars().all(|letter| !letter.is_alphanumeric() && is_typed(letter))
}

fn bare(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c))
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
        || word.as_bytes().windows(3).any(|three| three[0] == three[1] && three[1] == three[2]);
    has_vowel
        && !stutters()
        && word.chars().collect::<BTreeSet<_>>().len() >= if has_case { 3 } else { 2 }
}

fn is_capitalised(word: &str) -> bool {
    let mut letters = word.chars();
    letters.next().is_some_and(char::is_uppercase)
        && !letters.as_str().is_empty()
        && letters.all(char::is_lowercase)
}

fn is_heading(text: &str) -> bool {
    text.starts_with("sep=") || text.ends_with([':', '?', '!', '=', '['])
}

fn may_be_prose(text: &str) -> bool {
    let is_code = || ["[[", "[(", "[\"", "['", "|"].iter().any(|code| text.contains(code));
    let is_board = || {
        text.split_once(' ').is_some_and(|(first, size)| {
            first.eq_ignore_ascii_case("board") && size.parse::<Size>().is_ok()
        })
    };
    let is_word = |word| {
        text.ends_with(':') || is_wordlike(word) || (is_capitalised(word) && text.contains(' '))
    };
    words(text).any(is_word) && !is_code() && !is_board()
}

/// Its fields, with the empty ones; or else what stands between its spaces.
fn entries(line: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let separates = |letter| {
        is_quoted ^= letter == '"';
        !is_quoted && SEPARATORS.contains(&letter)
    };
    let fields: Vec<&str> = line.split(separates).map(bare).collect();
    if fields.len() > 1 { fields } else { line.split_whitespace().collect() }
}

/// Its entries; or if it is all one, its characters.
fn width(line: &Span) -> (usize, bool) {
    match entries(line.text)[..] {
        [only] => (only.chars().count(), true),
        ref all => (all.len(), false),
    }
}

/// Whether the first line gives a size, as `6x8` or `6 8`, rather than two marks.
fn starts_with_size(lines: &[Span]) -> bool {
    let [first, rest @ ..] = lines else { return false };
    let text = bare(first.text);
    if rest.is_empty() || !text.starts_with(|c: char| c.is_ascii_digit()) || text.len() > 20 {
        return false;
    }
    let sides = text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c));
    let sides = Vec::from_iter(sides.filter(|side| !side.is_empty()));
    let Ok(size) = text.parse::<Size>().or_else(|_| sides.join("x").parse()) else { return false };
    let drawn = [rest.len(), rest.iter().map(|line| width(line).0).max().unwrap_or(0)];
    let is_true = drawn == [size.rows(), size.columns()] || drawn == [size.columns(), size.rows()];
    let is_unlike = rest.iter().all(|line| width(line) != width(first));
    match rest.iter().any(|line| line.text.contains(|c: char| c.is_ascii_digit())) {
        true => is_true && is_unlike,
        false if sides.len() == 2 => is_true || is_unlike,
        false => is_true || text.parse::<u64>().is_err(),
    }
}

/// The items that occur in more than one line.
fn shared<'a, T: Ord, I: IntoIterator<Item = T>>(
    lines: &[Span<'a>],
    items: impl Fn(&'a str) -> I,
) -> BTreeSet<T> {
    let mut seen = BTreeSet::new();
    let all = lines.iter().flat_map(|line| BTreeSet::from_iter(items(line.text)));
    all.filter_map(|item| seen.replace(item)).collect()
}

/// Whether the first three or more entries of two lines stand in columns.
fn are_aligned(lines: [&str; 2]) -> bool {
    let [first, second] = lines.map(|line| {
        let start = move |entry: &str| entry.as_ptr().addr() - line.as_ptr().addr();
        Vec::from_iter(line.split_whitespace().map(|it| (start(it), start(it) + it.len())))
    });
    first.len().min(second.len()) >= 3
        && first.iter().zip(&second).all(|(a, b)| a.0 == b.0 || a.1 == b.1)
}

impl<'s, 'a> Company<'s, 'a> {
    fn of(lines: &'s [Span<'a>]) -> Self {
        let letters = shared(lines, |line| line.chars().filter(|letter| letter.is_alphabetic()));
        Company { lines, entries: shared(lines, entries), letters }
    }

    fn is_prose(&self, place: usize) -> bool {
        let (line, text) = (&self.lines[place], bare(self.lines[place].text));
        let is_remark = text.contains(": ") || text.starts_with("# ") && !text[2..].contains('#');
        let own = entries(if is_remark { text.trim_start_matches("# ") } else { line.text });
        if is_heading(text) || own.iter().any(|&entry| entry == "#" || entry == ".") {
            return is_heading(text);
        }
        let neighbours = [place.wrapping_sub(1), place + 1].map(|near| self.lines.get(near));
        let neighbours = || neighbours.into_iter().flatten();
        let (is_alone, is_as_wide) =
            (self.lines.len() == 1, neighbours().any(|near| width(near) == width(line)));
        let letters = Vec::from_iter(text.chars().filter(|letter| letter.is_alphabetic()));
        let kinds = BTreeSet::from_iter(letters.iter().copied());
        let (shared, all) = (kinds.intersection(&self.letters).count(), kinds.len());
        let is_foreign = 2 * shared < all;
        let is_shouted = text.is_ascii() && !text.contains(char::is_lowercase);
        let is_sentence = !is_shouted && words(text).filter(|word| is_wordlike(word)).count() > 1;
        let is_known = |entry: &&str| self.entries.contains(entry);
        let filled = Vec::from_iter(own.iter().copied().filter(|entry| !entry.is_empty()));
        let has_phrase = filled.iter().any(|entry| entry.contains(' '));
        let has_fields = line.text.trim_start().contains(SEPARATORS);

        if is_remark && (has_phrase || !has_fields) {
            true
        } else if has_fields && has_phrase {
            !(filled.iter().any(is_known) || (is_as_wide && filled.len() > 1))
        } else if has_fields {
            // A title fills only the first field, and no other line has a word of its own.
            let has_fresh_word = |line: &&Span| {
                entries(line.text).iter().any(|it| !is_known(it) && words(it).any(is_wordlike))
            };
            let fresh = || Vec::from_iter(self.lines.iter().filter(has_fresh_word).take(2));
            !is_alone && filled == own[..1] && matches!(fresh()[..], [it] if it.line == line.line)
        } else if let [word] = filled[..] {
            let is_once = |letter: &&char| {
                !self.letters.contains(letter) && word.matches(**letter).nth(1).is_none()
            };
            let is_odd = || 2 * kinds.iter().filter(is_once).count() > letters.len();
            let is_name = words(word).any(is_capitalised) || !word.is_ascii();
            is_foreign
                && !word.trim_matches('#').contains('#')
                && (is_name || (!is_alone && !is_as_wide && !word.contains('#') && is_odd()))
        } else {
            let repeats = BTreeSet::from_iter(&filled).len() < filled.len();
            let fits = 2 * filled.iter().copied().filter(is_known).count() > filled.len()
                || (is_as_wide && repeats)
                || neighbours().any(|near| are_aligned([line.text, near.text]));
            !fits
                && (is_sentence
                    || if is_shouted { is_foreign && !is_alone } else { 2 * shared <= all })
        }
    }
}
