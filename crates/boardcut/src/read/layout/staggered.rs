//! Cells that leave gaps between them, as hexagons do in staggered rows.

use unicode_width::UnicodeWidthStr;

use super::characters::glyphs;
use super::{Row, Table, Token, check_extent, pitch};
use crate::error::Result;
use crate::grid::Grid;
use crate::read::prose::is_wordlike;
use crate::read::span::Span;

/// The symbols of each line, with their columns.
type Spotted<'a> = Vec<Vec<(usize, Span<'a>)>>;

/// Hexagons, if single characters alternate with spaces, and each row is half a step from the last.
/// As squares they would not touch at all.
pub fn guess<'a>(lines: &[Span<'a>]) -> Option<Result<Table<'a>>> {
    let indent =
        |line: &Span| line.text.chars().take_while(|letter| letter.is_whitespace()).count();
    let is_shifted =
        lines.windows(2).all(|pair| indent(&pair[0]).abs_diff(indent(&pair[1])) % 2 == 1);
    let is_plain = || {
        !lines.iter().any(|line| line.text.trim().contains(['\t', ',', ';', '|', '[', '(', '"']))
    };
    let table = (lines.len() > 1 && is_shifted && is_plain())
        .then(|| placed(&characters(lines), 1, Grid::Hexagon, lines[0]))??;
    let doubt = "The rows are staggered, so the cells were taken for hexagons; for squares, line the rows up.";
    Some(table.map(|table| Table { doubts: vec![doubt.into()], ..table }))
}

/// Unless it `is_literal`, a word must not look like a row of cells without its spaces.
pub fn read<'a>(lines: &[Span<'a>], grid: Grid, is_literal: bool) -> Result<Table<'a>> {
    let words = |line: &Span<'a>| {
        let (mut rest, mut end) = (line.text, 0);
        let words = line.text.split_whitespace().map(|word| {
            let passed = word.as_ptr().addr() + word.len() - rest.as_ptr().addr();
            (rest, end) = (&rest[passed..], end + rest[..passed].width());
            (end, line.part(word))
        });
        words.collect()
    };
    let is_spaced = lines.iter().any(|line| line.text.trim().contains(char::is_whitespace));
    let is_name = |word: &str| !word.contains("##") && (is_spaced || is_wordlike(word));
    let are_names =
        is_literal || lines.iter().flat_map(|it| it.text.split_whitespace()).all(is_name);
    let readings = [Some(characters(lines)), are_names.then(|| lines.iter().map(words).collect())];
    let table = readings.iter().flatten().find_map(|spotted| {
        let step = pitch(spotted.iter().flatten().map(|it| it.0)).1.max(1);
        // In a single row, the gaps do not show.
        let mut steps = [step].into_iter().chain((step % 2 == 0).then_some(step / 2));
        steps.find_map(|step| placed(spotted, step, grid, lines[0]))
    });
    table.unwrap_or_else(|| {
        Err(lines[0].error(match grid {
            Grid::Hexagon => "these are not rows of hexagons; put a space between cells, and shift every other row by one",
            _ => "these are not quarter squares; give each square three rows and columns, with a cell at the middle of each side",
        }))
    })
}

fn characters<'a>(lines: &[Span<'a>]) -> Spotted<'a> {
    lines
        .iter()
        .map(|line| glyphs(line).iter().map(|glyph| (glyph.x, glyph.span)).collect())
        .collect()
}

/// `None` unless some shift puts every symbol where the grid has a cell.
fn placed<'a>(
    spotted: &Spotted<'a>,
    step: usize,
    grid: Grid,
    start: Span,
) -> Option<Result<Table<'a>>> {
    let left = spotted.iter().flatten().map(|it| it.0).min()?;
    let column = |x: usize| (x - left) / step;
    let (down, across) = (0..9).map(|shift| (shift / 3, shift % 3)).find(|(down, across)| {
        let mut rows = spotted.iter().enumerate();
        rows.all(|(r, row)| row.iter().all(|it| grid.has_cell((r + down, column(it.0) + across))))
    })?;
    let columns = spotted.iter().flatten().map(|it| column(it.0) + across + 1).max()?;
    Some(check_extent(spotted.len() + down, columns, start).map(|()| {
        let mut rows = vec![vec![None; columns]; spotted.len() + down];
        for (row, own) in rows[down..].iter_mut().zip(spotted) {
            own.iter().for_each(|&(x, span)| row[column(x) + across] = Some(Token::new(span)));
        }
        Table { grid, ..Table::new(rows as Vec<Row>, "staggered rows") }
    }))
}
