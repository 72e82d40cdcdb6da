//! From bytes to the lines that hold pictures.

use std::borrow::Cow;

use bytesize::ByteSize;

use super::prose::Vocabulary;
use super::span::Span;
use crate::error::{Error, Message, Result};
use crate::grid::Header;

/// Lines that stand together, and the last comment or prose above them.
#[derive(Default)]
pub struct Block<'a> {
    pub lines: Vec<Span<'a>>,
    pub remark: Option<&'a str>,
    /// Whether it lies below a solver's header.
    pub is_solvers: bool,
}

pub struct Document<'a> {
    /// The first comment or prose, if no picture comes before it.
    pub title: Option<&'a str>,
    /// Whether a solver wrote it.
    has_header: bool,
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

pub fn lines(text: &str) -> impl Iterator<Item = Span<'_>> + Clone {
    let lines = text.lines().flat_map(|line| {
        line.trim_end_matches('\r').split(['\r', '\u{85}', '\u{2028}', '\u{2029}'])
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
    pub fn new(text: &'a str) -> Result<Self> {
        Document::of(lines(text))
    }

    pub fn of(lines: impl Iterator<Item = Span<'a>> + Clone) -> Result<Self> {
        let mut document =
            Document { title: None, has_header: false, prose: Vec::new(), blocks: Vec::new() };
        let (is_fenced, has_tabs) = (
            lines.clone().any(|line| is_fence(&line)),
            lines.clone().any(|line| separates_by_tabs(&line)),
        );
        let (mut in_fence, mut block) = (false, Block::default());
        for line in lines {
            let (Span { text: content, .. }, comment) = uncommented(line);
            // A row of empty fields is no blank line.
            let is_blank = content
                .chars()
                .all(|c| is_invisible(c) || (c.is_whitespace() && !(has_tabs && c == '\t')));
            if is_fence(&line) {
                in_fence = !in_fence;
                document.close(&mut block)?;
            } else if is_blank {
                match comment {
                    Some(comment) if Header::is_in(comment) => document.has_header = true,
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

    /// A notice of the lines that were taken for prose.
    pub fn skipped(&self) -> Option<Message> {
        let lines: Vec<String> = self.prose.iter().take(5).map(usize::to_string).collect();
        (!lines.is_empty()).then(|| {
            format!("Taken for words, and not for part of the board: line {}.", lines.join(", "))
                .into()
        })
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
        // Below a solver's header, a line with no space in it is a row, whatever it spells.
        let is_row = |line: &Span| {
            (self.has_header && !line.text.trim().contains(' ')) || !words.is_prose(line)
        };
        let first = lines.iter().position(is_row).unwrap_or(lines.len());
        let end = lines.iter().rposition(is_row).map_or(first, |last| last + 1);
        self.prose.extend(lines.drain(end..).map(|line| line.line));
        lines.drain(..first).for_each(|line| self.skip(block, line));
        lines.iter().try_for_each(check_characters)?;
        if !lines.is_empty() {
            self.blocks.push(Block {
                lines,
                remark: block.remark.take(),
                is_solvers: self.has_header,
            });
        }
        Ok(())
    }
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
