//! Refuses a reading in which the marks look less like a puzzle than like text or a sketch.

use rustc_hash::FxHashMap;

use super::layout::{Table, Token};
use super::span::Span;
use super::symbols::quoted;
use super::text::LITERAL;
use crate::error::Result;

/// Whether it draws a line, or belongs to a program.
fn is_stroke(symbol: &str) -> bool {
    symbol.chars().all(|c| r#"/\|=<>"'`()[]{}:;,^"#.contains(c) || ('─'..='╿').contains(&c))
}

/// Refuses numbers that count the rows or the columns, which would become marks.
pub fn check_numbering(lines: &[Span], grid: &Table) -> Result<()> {
    let number = |line: &Span| {
        let mut words = line.text.split_whitespace();
        let (first, row) = (words.next()?, words.next()?);
        let is_row = row.chars().count() > 1 && !row.contains(char::is_numeric);
        let number = first.trim_end_matches([':', '.', ')', '|']).parse::<u16>().ok();
        number.filter(|_| is_row && words.next().is_none())
    };
    let numbers = Vec::from_iter(lines.iter().filter_map(number));
    let has_row_numbers = numbers.len() > 1
        && numbers.len() + 1 >= lines.len()
        && numbers.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1)
        && grid.layout != "words";
    let has_column_numbers = grid.layout.starts_with("fields")
        && grid.rows.len() > 1
        && grid.columns() > 2
        && (0..grid.columns())
            .all(|c| grid.token((0, c)).is_some_and(|it| it.symbol.parse() == Ok(c)))
        && grid.rows[1..].iter().flatten().flatten().all(|it| matches!(&*it.symbol, "0" | "1"));
    let what = match (has_row_numbers, has_column_numbers) {
        (true, _) => "rows",
        (_, true) => "columns",
        _ => return Ok(()),
    };
    Err(lines[0].error(format!(
        "the {what} seem to be numbered; take the numbers out. If they are marks, put '// {LITERAL}' above the board"
    )))
}

/// `is_mark` and `is_plain` tell the two kinds of cell apart from no cell.
pub fn check_marks(
    grid: &Table,
    is_mark: impl Fn(&str) -> bool,
    is_plain: impl Fn(&str) -> bool,
) -> Result<()> {
    let mut tallies = FxHashMap::<&str, usize>::default();
    for token in grid.tokens().filter(|token| is_mark(&token.symbol)) {
        *tallies.entry(&token.symbol).or_default() += 1;
    }
    let is_stray = |token: &&Token| {
        tallies.get(&*token.symbol).is_some_and(|&tally| tally == 1 || is_stroke(&token.symbol))
    };
    let odd_rows = Vec::from_iter(grid.rows.iter().filter_map(|row| {
        let typed = || row.iter().flatten().filter(|token| !token.symbol.is_empty());
        let cells = typed().filter(|token| is_mark(&token.symbol) || is_plain(&token.symbol));
        let strays = Vec::from_iter(typed().filter(is_stray));
        let letters: usize = strays.iter().map(|token| token.symbol.chars().count()).sum();
        (2 * strays.len() > cells.count() && letters > 1).then(|| strays[0])
    }));
    // Cells that are set apart may each have a name, as in a calendar.
    let are_names = grid.layout != "characters"
        && 2 * odd_rows.len() >= grid.rows.len()
        && !odd_rows.iter().any(|token| is_stroke(&token.symbol));
    match odd_rows.first().filter(|_| !are_names) {
        None => Ok(()),
        Some(token) => Err(token.span.error(format!(
            "this line would be cells with marks such as {}, which are unlikely; put // before words, and type '#' for a cell. If they are marks, put '// {LITERAL}' above the board",
            quoted(&token.symbol)
        ))),
    }
}
