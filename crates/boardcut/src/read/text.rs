//! From bytes to the lines that hold pictures.

use std::borrow::Cow;
use std::collections::BTreeSet;

use bytesize::ByteSize;

use crate::error::{Error, Place, Result};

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
    /// `text` must be a slice of this span's line.
    pub fn part(self, text: &'a str) -> Self {
        Span { text, ..self }
    }

    pub fn locate(self, error: Error) -> Error {
        let offset = self.text.as_ptr().addr().wrapping_sub(self.whole_line.as_ptr().addr());
        let column = self.whole_line.get(..offset).map_or(0, |before| before.chars().count()) + 1;
        error.at(Place { line: self.line, column, text: self.whole_line.to_owned() })
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        self.locate(Error::invalid(message))
    }
}

/// Lines that stand together, and the last comment or prose above them.
#[derive(Default)]
pub struct Block<'a> {
    pub lines: Vec<Span<'a>>,
    pub remark: Option<&'a str>,
}

pub struct Document<'a> {
    /// The first comment or prose, if no picture comes before it.
    pub title: Option<&'a str>,
    /// The lines that were taken for prose.
    pub prose: Vec<usize>,
    pub blocks: Vec<Block<'a>>,
}

pub fn decode(bytes: &[u8], limit: usize) -> Result<Cow<'_, str>> {
    if bytes.len() > limit {
        return Err(Error::too_large(format!(
            "the file is longer than the limit of {}",
            ByteSize(limit as u64)
        )));
    }
    Ok(encoding_rs::UTF_8.decode(bytes).0)
}

fn lines(text: &str) -> impl Iterator<Item = Span<'_>> {
    let lines = text.lines().flat_map(|line| {
        line.trim_end_matches('\r').split(['\r', '\u{85}', '\u{2028}', '\u{2029}'])
    });
    lines.zip(1..).map(|(text, line)| Span { text, line, whole_line: text })
}

pub fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{fe0e}' | '\u{fe0f}')
}

fn is_fence(line: &Span) -> bool {
    let text = line.text.trim_start();
    text.starts_with("```") && !text.trim_start_matches('`').contains('`')
}

/// Whether a tab stands between two fields, rather than indenting a line.
pub fn separates_by_tabs(line: &Span) -> bool {
    line.text.trim().contains('\t')
}

impl<'a> Document<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let mut document = Document { title: None, prose: Vec::new(), blocks: Vec::new() };
        let (is_fenced, has_tabs) = (
            lines(text).any(|line| is_fence(&line)),
            lines(text).any(|line| separates_by_tabs(&line)),
        );
        let (mut in_fence, mut block) = (false, Block::default());
        for line in lines(text) {
            let (content, comment) =
                line.text.split_once("//").map_or((line.text, None), |(a, b)| (a, Some(b.trim())));
            let content = unquoted(content);
            // A row of empty fields is no blank line.
            let is_blank = content
                .chars()
                .all(|c| is_invisible(c) || (c.is_whitespace() && !(has_tabs && c == '\t')));
            if is_fence(&line) {
                in_fence = !in_fence;
                document.close(&mut block)?;
            } else if is_blank {
                match comment {
                    Some(comment) if block.lines.is_empty() => document.remark(&mut block, comment),
                    Some(_) => {}
                    None => document.close(&mut block)?,
                }
            } else if is_fenced && !in_fence {
                document.skip(&mut block, line);
            } else {
                block.lines.push(line.part(content));
            }
        }
        document.close(&mut block)?;
        Ok(document)
    }

    fn remark(&mut self, block: &mut Block<'a>, text: &'a str) {
        let text = text.trim_matches(|c: char| c.is_whitespace() || "#*:;,\"".contains(c));
        if self.blocks.is_empty() && self.title.is_none() {
            self.title = Some(text).filter(|text| !text.is_empty());
        } else {
            block.remark = Some(text);
        }
    }

    fn skip(&mut self, block: &mut Block<'a>, line: Span<'a>) {
        self.prose.push(line.line);
        self.remark(block, line.text);
    }

    /// Ends a block, less the prose at its top and bottom.
    fn close(&mut self, block: &mut Block<'a>) -> Result<()> {
        if block.lines.is_empty() {
            return Ok(());
        }
        let mut lines = std::mem::take(&mut block.lines);
        let words = Vocabulary::of(&lines);
        let first = lines.iter().position(|line| !words.is_prose(line)).unwrap_or(lines.len());
        let end =
            lines.iter().rposition(|line| !words.is_prose(line)).map_or(first, |last| last + 1);
        self.prose.extend(lines.drain(end..).map(|line| line.line));
        lines.drain(..first).for_each(|line| self.skip(block, line));
        lines.iter().try_for_each(check_characters)?;
        if !lines.is_empty() {
            self.blocks.push(Block { lines, remark: block.remark.take() });
        }
        Ok(())
    }
}

/// Without the marks of a quotation or of code in a chat.
fn unquoted(line: &str) -> &str {
    let line = line
        .strip_prefix("> ")
        .or(line.strip_prefix('>').filter(|rest| rest.is_empty()))
        .unwrap_or(line);
    if line.starts_with('`') { line.trim_end().trim_matches('`') } else { line }
}

fn check_characters(line: &Span) -> Result<()> {
    let is_bad = |letter: char| {
        letter == char::REPLACEMENT_CHARACTER || (letter.is_control() && letter != '\t')
    };
    match line.text.find(is_bad) {
        Some(offset) => Err(line
            .part(&line.text[offset..])
            .error("this is not plain text; save the file as text, in UTF-8")),
        None => Ok(()),
    }
}

/// What the rows of a block are made of, by which a line of prose stands out.
struct Vocabulary<'a> {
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
fn is_wordlike(word: &str) -> bool {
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
    fn of(lines: &[Span<'a>]) -> Self {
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

    fn is_prose(&self, line: &Span) -> bool {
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
