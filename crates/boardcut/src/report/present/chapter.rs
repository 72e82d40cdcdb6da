//! A puzzle that comes with its own words, as text.

use unicode_width::UnicodeWidthStr;

use super::figures::{self, Exhibit};
use crate::draw::Style;
use crate::report::finding::ChapterPuzzle;
use crate::words::{align, wrap};

const WIDTH: usize = 78;

/// Its words, and then the puzzle itself unless answers follow.
pub fn text(posed: &ChapterPuzzle, style: Style) -> String {
    let paragraphs = posed.answer.into_iter().flatten().map(String::as_str);
    let heading = format!("{}. {}", posed.number, posed.title);
    let words = prose(&heading, [posed.statement].into_iter().chain(paragraphs), style);
    let block = |it: Exhibit| it.figure.text(style, false) + &it.caption.unwrap_or_default();
    let puzzle = match style {
        _ if posed.answer.is_some() => return words,
        Style::Letters => posed.file.split_once('\n').unwrap_or_default().1.trim_end().into(),
        _ => side_by_side(figures::parts(posed.puzzle, String::new()).into_iter().map(block)),
    };
    format!("{words}\n{puzzle}")
}

fn wrapped(paragraph: &str) -> Vec<String> {
    if paragraph.contains('\t') {
        let rows: Vec<Vec<String>> =
            paragraph.lines().map(|row| row.split('\t').map(String::from).collect()).collect();
        return align(&rows).lines().map(String::from).collect();
    }
    wrap(paragraph, WIDTH)
}

/// Beside letters it is all comments, so that the other commands can read the output.
fn prose<'a>(heading: &str, paragraphs: impl Iterator<Item = &'a str>, style: Style) -> String {
    let lines =
        paragraphs.flat_map(|paragraph| [String::new()].into_iter().chain(wrapped(paragraph)));
    let mark = if style == Style::Letters { "// " } else { "" };
    let marked = [heading.to_owned()]
        .into_iter()
        .chain(lines)
        .map(|line| format!("{mark}{line}").trim_end().to_owned());
    marked.collect::<Vec<_>>().join("\n")
}

/// Blocks of lines, as many to a row as fit.
fn side_by_side(blocks: impl Iterator<Item = String>) -> String {
    let (mut lines, mut top, mut left) = (Vec::<String>::new(), 0, 0);
    for block in blocks {
        let width = block.lines().map(str::width).max().unwrap_or(0);
        if left + width > WIDTH {
            (top, left) = (lines.len() + 1, 0);
        }
        lines.resize(lines.len().max(top + block.lines().count()), String::new());
        for (line, part) in lines[top..].iter_mut().zip(block.lines()) {
            *line += &" ".repeat(left - line.width());
            *line += part;
        }
        left += width + 2;
    }
    lines.join("\n")
}
