//! Fields between commas, semicolons, tabs or bars, as in a spreadsheet or a Markdown table.

use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use rustc_hash::FxHashMap;

use super::picture::Picture;
use super::table::{Layout, Table};
use crate::error::Result;
use crate::read::options::Form;
use crate::read::text::Span;

pub fn read<'a>(picture: &Picture<'_, 'a>) -> Result<Vec<Table<'a>>> {
    let is_inside = |separator: char| {
        picture
            .lines
            .iter()
            .any(|line| line.text.trim().split('"').step_by(2).any(|it| it.contains(separator)))
    };
    let used = ['\t', '|', ';', ','].into_iter().filter(|&separator| {
        picture.has(separator.encode_utf8(&mut [0; 4]))
            && is_inside(separator)
            && picture.is_full_grid()
    });
    // A comma may be a decimal one, so the first separator that gives sound fields is taken.
    let mut first = None;
    for separator in used {
        let rows =
            if separator == '|' { without_rules(picture.lines)? } else { picture.lines.to_vec() };
        let table = table(picture, &rows, separator as u8)?;
        if table.junk().is_none() {
            return Ok(vec![table]);
        }
        first.get_or_insert(table);
    }
    Ok(Vec::from_iter(first))
}

/// Whether it is a line under or between the rows of a table.
pub fn is_rule(line: &Span) -> bool {
    let text = line.text.trim();
    (text.contains("--") || text.contains(":-") || text.contains("=="))
        && !text.contains("  ")
        && text.chars().all(|letter| "+|:-= ".contains(letter))
}

/// The rows of a table of bars, without its border.
fn without_rules<'a>(mut lines: &[Span<'a>]) -> Result<Vec<Span<'a>>> {
    let is_empty = |line: &Span| line.text.chars().all(|letter| "| ".contains(letter));
    let is_drawn = lines.iter().any(|line| is_rule(line) && !line.text.contains('|'));
    // Markdown demands a heading, which is often left empty.
    if !is_drawn && lines.get(1).is_some_and(is_rule) && is_empty(&lines[0]) {
        lines = &lines[1..];
    }
    let rows = Vec::from_iter(lines.iter().filter(|line| !is_rule(line)).copied());
    let has_border = rows.iter().all(|row| row.text.trim_start().starts_with('|'));
    let shape =
        |row: &Span| (row.text.matches('|').count(), row.text.find('|').filter(|_| has_border));
    let is_start =
        |row: &Span| has_border && !is_drawn && rows[0].text.starts_with(row.text.trim_end());
    // An empty row between drawn rules, or a rule below every row, is more likely a part of walls.
    let has_all_rules = has_border && lines.len() > 2 * rows.len();
    let is_wall = |row: &Span| {
        is_drawn && (has_all_rules || is_empty(row) || (has_border && shape(row).0 < 3))
    };
    match rows.iter().find(|row| (shape(row) != shape(&rows[0]) && !is_start(row)) || is_wall(row))
    {
        Some(row) => Err(row.trim().expected("a row with its bars below those of the first")),
        None if has_border => {
            let inside = |row: &Span<'a>| {
                let inner = &row.text.trim()[1..];
                row.part(inner.strip_suffix('|').unwrap_or(inner))
            };
            Ok(rows.iter().map(inside).collect())
        }
        None => Ok(rows),
    }
}

fn table<'a>(picture: &Picture<'_, 'a>, rows: &[Span<'a>], separator: u8) -> Result<Table<'a>> {
    thread_local! {
        /// One for each separator, since building a parser takes longer than reading a picture.
        static PARSERS: RefCell<FxHashMap<u8, Reader>> = RefCell::default();
    }
    let mut layout = picture.layout(Form::Fields);
    let has_quotes = picture.has("\"");
    for (row, line) in rows.iter().enumerate() {
        if has_quotes {
            PARSERS.with_borrow_mut(|parsers| {
                let build = || ReaderBuilder::new().delimiter(separator).build();
                put_quoted(&mut layout, row, line, parsers.entry(separator).or_insert_with(build))
            })?;
        } else {
            for (column, field) in line.text.split(char::from(separator)).enumerate() {
                layout.put((row, column), field, line.part(field))?;
            }
        }
    }
    layout.finish()
}

fn put_quoted<'a>(
    layout: &mut Layout<'a>,
    row: usize,
    line: &Span<'a>,
    parser: &mut Reader,
) -> Result<()> {
    if line.text.matches('"').count() % 2 == 1 {
        let open = &line.text[line.text.rfind('"').unwrap_or(0)..];
        return Err(line.part(open).expected("a closing quotation mark on this line"));
    }
    let (mut rest, mut field) = (line.text, vec![0; line.text.len() + 1]);
    parser.reset();
    for column in 0.. {
        let (ending, read, written) = parser.read_field(rest.as_bytes(), &mut field);
        let text = String::from_utf8_lossy(&field[..written]);
        layout.put((row, column), text.trim().trim_matches('"'), line.part(rest))?;
        if ending != (ReadFieldResult::Field { record_end: false }) {
            break;
        }
        rest = &rest[read..];
    }
    Ok(())
}
