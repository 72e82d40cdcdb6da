//! Refuses a reading in which the marks look less like a puzzle than like text or a sketch.

use rustc_hash::FxHashMap;

use super::layout::{Table, Token};
use super::symbols::quoted;
use super::text::LITERAL;
use crate::error::Result;

/// Whether it draws a line, or belongs to a program.
fn is_stroke(symbol: &str) -> bool {
    symbol.chars().all(|c| r#"/\|=<>"'`()[]{}:;,^"#.contains(c) || ('─'..='╿').contains(&c))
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
