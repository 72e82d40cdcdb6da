//! From bytes to the lines that hold pictures.

use std::borrow::Cow;

use bytesize::ByteSize;

use super::prose;
use super::span::{SEPARATORS, Span};
use crate::error::{Error, Message, Result};
use crate::grid::{Grid, Header};

/// The comment that says that a board is to be read letter for letter.
pub const LITERAL: &str = "boardcut: board";
/// The most characters of one picture, besides spaces.
const MAX_CHARACTERS: usize = 4 << 20;
const PROSE_LINES_NAMED: usize = 5;

/// Takes the title of a text, and one of its pictures.
pub type Visitor<'v, T> = &'v mut dyn FnMut(Option<&str>, T) -> Result<()>;

/// Lines that stand together, and the last comment or prose above them.
#[derive(Default)]
pub struct Block<'a> {
    pub lines: Vec<Span<'a>>,
    pub remark: Option<&'a str>,
    /// Whether it lies below a solver's header.
    pub is_solvers: bool,
}

/// What a text holds besides its pictures.
#[derive(Default)]
pub struct Document<'a> {
    /// The first comment or prose, if no picture comes before it.
    pub title: Option<&'a str>,
    pub is_literal: bool,
    /// As a comment declares it.
    pub grid: Option<Grid>,
    has_header: bool,
    has_picture: bool,
    /// The first lines that were taken for prose.
    prose: Vec<usize>,
    remark: Option<&'a str>,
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

pub fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{fe0e}' | '\u{fe0f}')
}

pub fn is_fence(line: &Span) -> bool {
    let text = line.text.trim_start();
    text.starts_with("```") && !text.trim_start_matches('`').contains('`')
}

/// Whether a tab stands between two fields, rather than indenting a line.
pub fn separates_by_tabs(line: &Span) -> bool {
    line.text.trim().contains('\t')
}

impl<'a> Document<'a> {
    pub fn whole(lines: impl Iterator<Item = Span<'a>> + Clone) -> Result<(Self, Vec<Block<'a>>)> {
        let (mut document, mut blocks) = (Document::default(), Vec::new());
        document.scan(lines, &mut |_, block| {
            blocks.push(block);
            Ok(())
        })?;
        Ok((document, blocks))
    }

    /// Hands over each block as it ends, so that a long text needs no more memory than a short one.
    pub fn scan(
        &mut self,
        lines: impl Iterator<Item = Span<'a>> + Clone,
        visit: &mut dyn FnMut(&Self, Block<'a>) -> Result<()>,
    ) -> Result<()> {
        let (mut is_fenced, mut has_tabs, mut has_fields) = (false, false, false);
        for line in lines.clone() {
            let content = uncommented(line).0;
            is_fenced |= is_fence(&line);
            has_tabs |= separates_by_tabs(&content);
            has_fields |= SEPARATORS.iter().any(|&separator| content.text.contains(separator));
        }
        let (mut in_fence, mut block, mut characters) = (false, Vec::new(), 0);
        for line in lines {
            let (content, comment) = uncommented(line);
            // A row of empty fields is no blank line.
            let is_space =
                |c: char| is_invisible(c) || (c.is_whitespace() && !(has_tabs && c == '\t'));
            let visible = content.text.chars().filter(|&c| !is_space(c));
            let visible = visible.take(MAX_CHARACTERS + 1).count();
            in_fence ^= is_fence(&line);
            match comment {
                _ if is_fence(&line) => self.close(&mut block, visit)?,
                None if visible == 0 => self.close(&mut block, visit)?,
                Some(comment) if visible == 0 && declared(comment).is_some() => {
                    self.grid = declared(comment)
                }
                Some(LITERAL) if visible == 0 => self.is_literal = true,
                Some(comment) if visible == 0 && Header::is_in(comment) => self.has_header = true,
                Some(comment) if visible == 0 && block.is_empty() => {
                    // A spreadsheet pads a comment with empty fields.
                    self.note(comment.trim_end_matches(|c| has_fields && SEPARATORS.contains(&c)));
                }
                Some(_) if visible == 0 => {}
                _ if is_fenced && !in_fence => self.skip(line),
                _ => {
                    characters = visible.max(4) + if block.is_empty() { 0 } else { characters };
                    if characters > MAX_CHARACTERS {
                        return Err(line.locate(Error::too_large(format!(
                            "a picture may have at most {MAX_CHARACTERS} characters; put a blank line between pictures"
                        ))));
                    }
                    block.push(content);
                }
            }
        }
        self.close(&mut block, visit)
    }

    /// A notice of the lines that were taken for prose.
    pub fn skipped(&self) -> Option<Message> {
        let lines: Vec<String> = self.prose.iter().map(usize::to_string).collect();
        (!lines.is_empty()).then(|| {
            format!("Taken for words, and not for part of the board: line {}.", lines.join(", "))
                .into()
        })
    }

    /// Takes the prose off the top and the bottom of some lines.
    pub fn trim(&mut self, lines: &mut Vec<Span<'a>>) -> Result<()> {
        let rows =
            if self.is_literal { 0..lines.len() } else { prose::rows(lines, self.has_header) };
        let mut dropped = lines[..rows.start].iter().chain(&lines[rows.end..]);
        if let Some(line) = dropped.find(|it| prose::starts_with_row(it, &lines[rows.clone()])) {
            return Err(
                line.error("this looks like a row with a note beside it; put // before the words")
            );
        }
        lines[..rows.start].iter().for_each(|&line| self.skip(line));
        self.prose.extend(lines.drain(rows.end..).map(|line| line.line));
        self.prose.truncate(PROSE_LINES_NAMED);
        lines.drain(..rows.start);
        Ok(())
    }

    fn note(&mut self, text: &'a str) {
        if self.has_picture || self.title.is_some() {
            self.remark = Some(text);
        } else {
            self.title = Some(text).filter(|text| !text.is_empty());
        }
    }

    fn skip(&mut self, line: Span<'a>) {
        if let Some(grid) = declared(line.text) {
            self.grid = Some(grid);
            return;
        }
        self.prose.extend((self.prose.len() < PROSE_LINES_NAMED).then_some(line.line));
        self.note(line.text.trim_matches(|c: char| c.is_whitespace() || "#*:;,\"".contains(c)));
    }

    fn close(
        &mut self,
        lines: &mut Vec<Span<'a>>,
        visit: &mut dyn FnMut(&Self, Block<'a>) -> Result<()>,
    ) -> Result<()> {
        self.trim(lines)?;
        if lines.is_empty() {
            return Ok(());
        }
        lines.iter().try_for_each(check_characters)?;
        let (lines, remark) = (std::mem::take(lines), self.remark.take());
        self.has_picture = true;
        visit(self, Block { lines, remark, is_solvers: self.has_header })
    }
}

/// The grid that a comment such as `grid: triangle` or `Grid = hex` names.
pub fn declared(comment: &str) -> Option<Grid> {
    let (key, value) = comment.split_once([':', '='])?;
    key.trim().eq_ignore_ascii_case("grid").then_some(())?;
    let value = value.trim_start().to_lowercase();
    Grid::ALL.iter().copied().find(|grid| value.starts_with(&grid.name()[..3]))
}

/// What a line holds, and its comment.
pub fn uncommented<'a>(line: Span<'a>) -> (Span<'a>, Option<&'a str>) {
    let (content, comment) =
        line.text.split_once("//").map_or((line.text, None), |(a, b)| (a, Some(b.trim())));
    (line.part(unquoted(content)), comment)
}

/// Without the marks of a quotation or of code in a chat.
fn unquoted(line: &str) -> &str {
    let line = line
        .strip_prefix("> ")
        .or(line.strip_prefix('>').filter(|rest| rest.is_empty()))
        .unwrap_or(line);
    if line.starts_with('`') { line.trim_end().trim_matches('`') } else { line }
}

pub fn check_characters(line: &Span) -> Result<()> {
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
