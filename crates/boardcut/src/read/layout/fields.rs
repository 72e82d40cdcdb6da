//! Squares separated by commas, semicolons, tabs or bars, as a spreadsheet or a Markdown table
//! has them.

use super::{Row, Table, Token, unquoted};
use crate::error::Result;
use crate::read::span::Span;
use crate::read::text::separates_by_tabs;

pub fn read<'a>(lines: &[Span<'a>]) -> Option<Result<Table<'a>>> {
    let separators =
        [(b'|', "a table"), (b';', "fields between semicolons"), (b',', "fields between commas")];
    let in_most = |byte: u8| {
        let has_it = |line: &&Span| unquoted(line).any(|text| text.as_bytes().contains(&byte));
        2 * lines.iter().filter(has_it).count() >= lines.len()
    };
    let (separator, layout) = match separators.into_iter().find(|&(byte, _)| in_most(byte)) {
        _ if in_most(b'\t') && lines.iter().any(separates_by_tabs) => {
            (b'\t', "fields between tabs")
        }
        Some(found) => found,
        None if lines.iter().all(|line| line.text.trim_start().starts_with('"')) => separators[2],
        None => return None,
    };
    Some(rows(lines, separator).map(|rows| Table::new(rows, layout)))
}

fn is_table_rule(line: &Span) -> bool {
    line.text.contains("--") && line.text.chars().all(|letter| "|:- ".contains(letter))
}

fn rows<'a>(lines: &[Span<'a>], separator: u8) -> Result<Vec<Row<'a>>> {
    let mut lines = lines.to_vec();
    if separator == b'|' {
        // Markdown demands a heading, which is often left empty.
        if lines.get(1).is_some_and(is_table_rule)
            && lines[0].text.chars().all(|letter| "| ".contains(letter))
        {
            lines.remove(0);
        }
        lines.retain(|line| !is_table_rule(line));
        for line in &mut lines {
            let text = line.text.trim();
            *line = line.part(
                text.strip_prefix('|')
                    .map_or(text, |inner| inner.strip_suffix('|').unwrap_or(inner)),
            );
        }
    }
    if let Some(line) = lines.iter().find(|line| line.text.matches('"').count() % 2 == 1) {
        return Err(line
            .part(&line.text[line.text.rfind('"').unwrap_or(0)..])
            .error("this quotation mark is never closed"));
    }
    // The space keeps a line from being empty, which the parser would skip.
    let text: String = lines
        .iter()
        .flat_map(|line| [if line.text.is_empty() { " " } else { line.text }, "\n"])
        .collect();
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let mut rows = Vec::new();
    for (record, line) in reader.records().zip(&lines) {
        let record = record.map_err(|error| line.error(error.to_string()))?;
        let mut rest = line.text;
        let token = |field: &str| {
            // The parser keeps no columns, so look for the field. One with doubled quotes is not found.
            let start = rest.find(field);
            let span =
                line.part(start.map_or(&rest[..0], |start| &rest[start..start + field.len()]));
            rest = &rest[start.map_or(rest.len(), |start| start + field.len())..];
            let mut token = Token::new(span);
            if start.is_none() || token.symbol.starts_with('"') {
                token.symbol = field.trim().trim_matches('"').to_owned().into();
            }
            Some(token)
        };
        rows.push(record.iter().map(token).collect::<Row>());
    }
    match lines.get(rows.len()) {
        Some(line) => {
            Err(line.error("a quoted field runs on into this line; keep each row on one line"))
        }
        None => Ok(rows),
    }
}
