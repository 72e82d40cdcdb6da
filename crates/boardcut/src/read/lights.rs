//! What the tokens of a window mean: which lights are closed.

use serde_json::value::RawValue;

use super::json;
use super::layout::{self, Token, check_area};
use super::symbols::{is_blank, is_dark, is_light, is_shading, is_solid, is_zero, quoted};
use super::text::{self, Block, Document, Visitor};
use crate::error::{Error, Result};
use crate::grid::{Grid, Lights, Squares};

pub fn each(text: &str, visit: Visitor<(usize, Lights)>) -> Result<()> {
    let mut ending = Err(Error::invalid(
        "there is no window here; type one with 'X' for a closed light and '#' for an open one",
    ));
    let mut visit = |title: Option<&str>, window| {
        ending = Ok(());
        visit(title, window)
    };
    match json::output(text)? {
        Some(output) => {
            output.solutions.into_iter().zip(1..).try_for_each(|it| visit(None, from_json(it)?))?;
        }
        None => Document::default().scan(text::lines(text), &mut |document, block| {
            visit(document.title, window(&block)?)
        })?,
    }
    ending
}

fn from_json((solution, number): (&RawValue, usize)) -> Result<(usize, Lights)> {
    let squares = json::squares(solution, Grid::Square)
        .filter(|all| all.iter().map(|(_, light)| light).max().is_some_and(|most| most <= 1));
    let squares = squares.ok_or_else(|| {
        Error::invalid(format!("solution {number} is not equal rows of 1, 0 and null"))
    })?;
    let closed = Squares::from_fn(squares.rows, squares.columns, |at| Some(squares.get(at)? == 1));
    Ok((1, Lights::new(&closed.cropped(), Vec::new())))
}

fn window(block: &Block) -> Result<(usize, Lights)> {
    let start = block.lines[0];
    let mut grid = layout::grid(&block.lines, None)?;
    if grid.layout == "wide cells" && !grid.tokens().any(|token| is_dark(&token.symbol)) {
        grid = layout::grid(&block.lines, Some(1))?;
    }
    let has = |is_it: &dyn Fn(&str) -> bool| grid.tokens().any(|token| is_it(&token.symbol));
    let is_cross = |symbol: &str| matches!(symbol, "X" | "x" | "×" | "1");
    // With no crosses, the closed lights are the dark ones, as in a picture.
    let are_dark = !has(&is_cross) && has(&is_dark);
    let is_closed = |symbol: &str| is_cross(symbol) || (are_dark && is_dark(symbol));
    let is_open = |symbol: &str| {
        let is_plain = is_solid(symbol) || is_zero(symbol) || matches!(symbol, "O" | "o");
        !is_closed(symbol) && (is_plain || (are_dark && is_light(symbol)))
    };
    let is_known = |token: &&Token| {
        let symbol = &*token.symbol;
        is_closed(symbol) || is_open(symbol) || is_blank(symbol) || is_shading(symbol)
    };
    if let Some(stray) = grid.tokens().find(|token| !is_known(token)) {
        return Err(stray.span.error(format!(
            "{} is no light; type 'X' for a closed one, '#' for an open one and '.' for none",
            quoted(&stray.symbol)
        )));
    }
    // With no other symbol for an open light, a blank is one, unless a solver wrote the picture.
    let blanks_are_open = grid.walls.is_some() || !(block.is_solvers || has(&is_open));
    if !blanks_are_open && !block.is_solvers && !has(&is_closed) && has(&is_blank) {
        return Err(start.error(
            "no light is closed; type 'X' for a closed one, '#' for an open one and '.' for none",
        ));
    }
    let closed = grid.map(|token| match &*token.symbol {
        symbol if is_closed(symbol) => Some(true),
        symbol if symbol.starts_with('░') => None,
        symbol => (is_open(symbol) || (blanks_are_open && is_blank(symbol))).then_some(false),
    });
    let cells = closed.iter().count();
    check_area(cells, start)?;
    if cells == 0 {
        return Err(start.error("this picture has no lights; type 'X' or '#' for each"));
    }
    Ok((start.line, Lights::new(&closed.cropped(), Vec::new())))
}
