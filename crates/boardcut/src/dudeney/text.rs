//! The chapter as text.

use unicode_width::UnicodeWidthStr;

use crate::draw::Style;
use crate::words::{align, wrap};

const WIDTH: usize = 78;

fn wrapped(paragraph: &str) -> Vec<String> {
    if paragraph.contains('\t') {
        let rows: Vec<Vec<String>> =
            paragraph.lines().map(|row| row.split('\t').map(String::from).collect()).collect();
        return align(&rows).lines().map(String::from).collect();
    }
    wrap(paragraph, WIDTH)
}

/// Beside letters it is all comments, so that the other commands can read the output.
pub fn prose<'a>(heading: &str, paragraphs: impl Iterator<Item = &'a str>, style: Style) -> String {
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
pub fn side_by_side(blocks: impl Iterator<Item = String>) -> String {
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
