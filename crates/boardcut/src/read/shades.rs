//! Two symbols that mostly mean a cell and no cell, but that may be the colours of a chessboard.

use super::layout::Table;
use super::symbols::{is_dark, is_light};

/// Whether each symbol comes more than once, and never beside itself. Neither could then be the
/// cells of a shape.
pub fn alternate(grid: &Table, symbols: [&dyn Fn(&str) -> bool; 2]) -> bool {
    symbols.into_iter().all(|is_it| {
        let squares = grid.map(|token| is_it(&token.symbol).then_some(()));
        let parts = squares.parts(|_, _| true).1;
        parts > 1 && parts == squares.iter().count()
    })
}

pub fn is_chessboard(grid: &Table) -> bool {
    alternate(grid, [&is_dark, &is_light])
}

pub fn has_both(grid: &Table) -> bool {
    [is_dark, is_light].into_iter().all(|is_it| grid.tokens().any(|token| is_it(&token.symbol)))
}

/// Gives dark and light squares the usual names of a chessboard's colours.
pub fn name_colours(grid: &mut Table) {
    for token in grid.rows.iter_mut().flatten().flatten() {
        if is_dark(&token.symbol) {
            token.symbol = "b".into();
        } else if is_light(&token.symbol) {
            token.symbol = "w".into();
        }
    }
}
