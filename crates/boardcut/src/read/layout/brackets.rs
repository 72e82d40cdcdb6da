//! Squares as a program prints them: a list of rows, of strings or of coordinates. Also a box for
//! each square, as in `[x][ ]`.

use super::{Row, Table, Token, check_extent, unquoted};
use crate::error::Result;
use crate::read::span::Span;

const OPENING: [char; 3] = ['[', '(', '{'];
const CLOSING: [char; 3] = [']', ')', '}'];

/// The items between a pair of brackets that holds no other pair.
struct Group<'a> {
    opening: Span<'a>,
    items: Vec<Token<'a>>,
    has_strings: bool,
}

pub fn read<'a>(lines: &[Span<'a>]) -> Option<Result<Table<'a>>> {
    let is_boxed = |line: &Span| {
        line.text.contains("][")
            && !line.text.contains([',', '"', '\''])
            && !line.text.contains("[]")
    };
    if lines.iter().any(is_boxed) {
        return Some(boxes(lines));
    }
    let has_list = |line: &Span| {
        unquoted(line).any(|text| text.replace("[]", "").contains(OPENING))
            || line.text.trim() == "]"
    };
    lines.iter().any(has_list).then(|| groups(lines).and_then(|groups| grid(groups, lines[0])))
}

fn boxes<'a>(lines: &[Span<'a>]) -> Result<Table<'a>> {
    let left = lines.iter().filter_map(|line| line.text.find('[')).min().unwrap_or(0);
    let row = |line: &Span<'a>| {
        let letters: Vec<(usize, char)> = line
            .text
            .trim_end()
            .char_indices()
            .skip_while(|&(at, c)| at < left && c == ' ')
            .collect();
        let square = |three: &[(usize, char)]| match *three {
            [(_, '['), (start, _), (end, ']')] => {
                Ok(Some(Token::new(line.part(&line.text[start..end]))))
            }
            [(_, ' '), (_, ' '), (_, ' ')] => Ok(None),
            _ => Err(line
                .part(&line.text[three[0].0..])
                .error("expected a box of three characters, as in [x], or three spaces")),
        };
        letters.chunks(3).map(square).collect::<Result<Row>>()
    };
    Ok(Table::new(lines.iter().map(row).collect::<Result<_>>()?, "boxes"))
}

fn groups<'a>(lines: &[Span<'a>]) -> Result<Vec<Group<'a>>> {
    let mut groups = Vec::new();
    // The line that opens a list of strings may have gone as prose.
    let mut open = Some(Group { opening: lines[0], items: Vec::new(), has_strings: false });
    let mut has_opened = false;
    for line in lines {
        let mut rest = line.text;
        while let Some(letter) = rest.chars().next() {
            let mut length = letter.len_utf8();
            let here = line.part(rest);
            if OPENING.contains(&letter) {
                let above = open.iter().filter(|group| !has_opened && !group.has_strings);
                if let Some(stray) =
                    above.flat_map(|it| &it.items).find(|it| it.span.line != line.line)
                {
                    return Err(stray.span.error("this stands outside the brackets of any row"));
                }
                let stray = open
                    .iter()
                    .flat_map(|group| &group.items)
                    .find(|item| has_opened && item.symbol.parse::<f64>().is_ok());
                if let Some(stray) = stray {
                    return Err(stray.span.error("this row has no closing bracket"));
                }
                (open, has_opened) =
                    (Some(Group { opening: here, items: Vec::new(), has_strings: false }), true);
            } else if CLOSING.contains(&letter) {
                groups.extend(open.take().filter(|group| !group.items.is_empty()));
            } else if !(letter.is_whitespace() || ",;=:".contains(letter)) {
                let is_string = letter == '"' || letter == '\'';
                let (token, typed) = if is_string { string(here)? } else { word(here) };
                let is_name =
                    token.symbol.starts_with(char::is_alphabetic) && token.symbol.len() > 2;
                length = typed;
                match &mut open {
                    Some(group) => {
                        group.items.push(token);
                        group.has_strings |= is_string;
                    }
                    // Such as a `dtype=int` after the last row.
                    None if is_name => {}
                    None => return Err(here.error("this stands outside the brackets of any row")),
                }
            }
            rest = &rest[length..];
        }
    }
    match open.filter(|group| !group.items.is_empty()) {
        Some(group) => Err(group.opening.error("this row has no closing bracket")),
        None => Ok(groups),
    }
}

/// The item at the start of a text, and the bytes that it takes.
fn word(text: Span) -> (Token, usize) {
    let is_end = |c: char| {
        c.is_whitespace() || ",;=:".contains(c) || OPENING.contains(&c) || CLOSING.contains(&c)
    };
    let word = text.text.split(is_end).next().unwrap_or_default();
    (Token::new(text.part(word)), word.len())
}

/// As `word`, for one in either kind of quotation marks, with the escapes of JSON.
fn string(text: Span) -> Result<(Token, usize)> {
    let (mark, rest, mut is_escaped) = (&text.text[..1], &text.text[1..], false);
    let end = rest.find(|letter| {
        let ends = !is_escaped && mark.starts_with(letter);
        is_escaped = !is_escaped && letter == '\\';
        ends
    });
    let inner = &rest[..end.ok_or_else(|| text.error("this quotation mark is never closed"))?];
    let mut token = Token::new(text.part(inner));
    if inner.contains('\\') {
        let plain = serde_json::from_str::<String>(&format!("\"{inner}\""));
        let plain = plain.ok().filter(|plain| !plain.contains(char::is_control));
        let fault =
            "this string has an escape that is no square; give each row a string of its own";
        token.symbol = plain.ok_or_else(|| text.error(fault))?.into();
    }
    Ok((token, inner.len() + 2))
}

fn grid<'a>(groups: Vec<Group<'a>>, start: Span<'a>) -> Result<Table<'a>> {
    let are_tuples = groups.iter().all(|group| group.opening.text.starts_with('('));
    let (is_one_list, has_strings) =
        (groups.len() == 1, groups.iter().any(|group| group.has_strings));
    let mut rows: Vec<Row> =
        groups.into_iter().map(|group| group.items.into_iter().map(Some).collect()).collect();
    if is_one_list && has_strings {
        rows = rows.concat().into_iter().map(|string| vec![string]).collect();
    }
    if rows.is_empty() {
        return Err(start.error("the brackets hold no rows"));
    }
    let grid = Table::new(rows, "a list of rows");
    Ok(if are_tuples { grid.as_coordinates()?.unwrap_or(grid) } else { grid })
}

impl<'a> Table<'a> {
    /// The cells that the rows name, if every row is two whole numbers.
    pub fn as_coordinates(&self) -> Result<Option<Table<'a>>> {
        let number = |token: &Token| token.symbol.parse::<i32>().ok().map(i64::from);
        let pair = |row: &Row<'a>| match &row[..] {
            [Some(first), Some(second)] => Some((number(first)?, number(second)?, first.span)),
            _ => None,
        };
        let Some(pairs) = self.rows.iter().map(pair).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let (top, left) = pairs
            .iter()
            .fold((i64::MAX, i64::MAX), |(top, left), pair| (top.min(pair.0), left.min(pair.1)));
        let (mut rows, mut columns) = (Vec::<Row>::new(), 0);
        for (row, column, span) in pairs {
            let [row, column] = [row - top, column - left]
                .map(|place| usize::try_from(place).unwrap_or(usize::MAX));
            columns = columns.max(column.saturating_add(1));
            check_extent(rows.len().max(row.saturating_add(1)), columns, span)?;
            rows.resize(rows.len().max(row + 1), Row::new());
            let row = &mut rows[row];
            row.resize(row.len().max(column + 1), None);
            if row[column].replace(Token { symbol: "#".into(), span }).is_some() {
                return Err(span.error("this cell is listed twice"));
            }
        }
        Ok(Some(Table::new(rows, "(row, column) pairs")))
    }
}
