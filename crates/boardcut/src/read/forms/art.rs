//! Line art of triangles, hexagons and quarter squares. Where each stroke goes is said once, here,
//! for reading and for drawing.
//!
//! ```text
//!       /\        / \ / \      +----+
//!      /__\      |   |   |     |\  /|
//!     /\  /\      \ / \ /      | \/ |
//!    /__\/__\
//! ```

use rustc_hash::FxHashMap;

use super::picture::Picture;
use super::regions::Regions;
use super::table::{Layout, Table, check_extent};
use crate::error::Result;
use crate::grid::{Corner, Grid, Square, Squares};
use crate::read::options::Form;
use crate::read::text::{Glyph, Span};

/// A line, and a column of it.
pub type Spot = (usize, usize);

/// The characters that draw one side of a cell.
pub fn strokes(grid: Grid, ends: [Corner; 2]) -> Vec<(Spot, char)> {
    let [(y, x), (far_y, far_x)] = [ends[0].min(ends[1]), ends[0].max(ends[1])];
    let slash = if far_x > x { '\\' } else { '/' };
    let along = |from: usize, steps: usize| if far_x > x { from + steps } else { from - steps };
    let (line, column) = (5 * y / 2, 5 * x / 2);
    match grid {
        Grid::Triangle if y == far_y => vec![((2 * y, 2 * x + 1), '_'), ((2 * y, 2 * x + 2), '_')],
        Grid::Triangle => {
            let first = 2 * x - usize::from(far_x < x);
            vec![((2 * y + 1, first), slash), ((2 * y + 2, along(first, 1)), slash)]
        }
        Grid::Hexagon if x == far_x => vec![((y / 3 * 2 + 1, 2 * x), '|')],
        Grid::Hexagon => vec![((y / 3 * 2, x + far_x), slash)],
        _ if y == far_y => (1..5).map(|step| ((line, column + step), '-')).collect(),
        _ if x == far_x => (1..5).map(|step| ((line + step, column), '|')).collect(),
        _ => {
            // The centre of a square lies between its characters.
            let column = column + usize::from(y % 2 == 1 && far_x < x);
            (1..3).map(|step| ((line + step, along(column, step)), slash)).collect()
        }
    }
}

/// Where a cell's mark goes, and how many characters it may have.
pub fn room(grid: Grid, (r, c): Square) -> (Spot, usize) {
    let (line, column) = (r / 3 * 5, c / 3 * 5);
    match (grid, r % 3, c % 3) {
        (Grid::Triangle, ..) => ((2 * r + 2 - (r ^ c) % 2, 2 * c + 1), 2),
        (Grid::Hexagon, ..) => ((2 * r + 1, 2 * c + 1), 3),
        (_, 1, side) => ((line + 2, column + 1 + 3 * side / 2), 1),
        (_, side, _) => ((line + 1 + 3 * side / 2, column + 2), 2),
    }
}

pub fn read<'a>(picture: &Picture<'_, 'a>) -> Result<Vec<Table<'a>>> {
    let (lines, has_slopes) = (picture.lines, picture.has("/\\"));
    let grid = match picture.grid {
        Some(Grid::Quarter) if picture.has("/\\|") => Grid::Quarter,
        Some(grid @ (Grid::Triangle | Grid::Hexagon)) if has_slopes => grid,
        None if has_slopes && !picture.has("+│") && picture.has("|") != picture.has("_") => {
            if picture.has("|") {
                Grid::Hexagon
            } else {
                Grid::Triangle
            }
        }
        _ => return Ok(Vec::new()),
    };
    let all = picture.glyphs().iter().enumerate();
    let all =
        Vec::from_iter(all.flat_map(|(line, row)| row.iter().map(move |&it| ((line, it.x), it))));

    let period = if grid == Grid::Quarter { 5 } else { 4 };
    let patch = Squares::filled(grid, 6, 6);
    let sides = patch.iter().flat_map(|(cell, ())| grid.sides(cell));
    let wrapped =
        |((line, column), letter): (Spot, char)| ((line % period, column % period), letter);
    let pattern =
        FxHashMap::from_iter(sides.flat_map(|(_, ends)| strokes(grid, ends)).map(wrapped));
    let stray = |(down, across): Spot| {
        all.iter().position(|&((line, column), glyph)| {
            let (line, column) = ((line + down) % period, (column + across) % period);
            match glyph.span.text {
                "_" => grid == Grid::Triangle && line % 2 == 1,
                text @ ("/" | "\\" | "|" | "-") => {
                    !pattern.get(&(line, column)).is_some_and(|&it| text.starts_with(it))
                }
                _ => false,
            }
        })
    };
    // A margin of two periods leaves a way round the outside.
    let shifts = (0..period * period)
        .map(|shift| (2 * period + shift / period, 2 * period + shift % period));
    let shift = shifts.max_by_key(|&shift| stray(shift).unwrap_or(usize::MAX)).unwrap_or_default();
    if let Some(stray) = stray(shift).map(|place| all[place].1.span) {
        return Err(match has_flat_hexagon(lines) {
            true => stray.error(
                "these hexagons have flat tops, and only pointed ones can be read; type each column of them as a row, as in '# # #', and set every other row in by one space",
            ),
            false => stray.expected(format!(
                "this stroke to be in line with the {}s of the others, at the size that the manual shows",
                grid.noun()
            )),
        });
    }
    let canvas =
        all.iter().map(|&((line, column), glyph)| ((line + shift.0, column + shift.1), glyph));
    Ok(vec![table(grid, canvas.collect(), lines[0])?])
}

/// Whether there is a `\__/` but no `\/` or `/\`, which all but a few shapes of triangles have.
fn has_flat_hexagon(lines: &[Span]) -> bool {
    let has_floor = |line: &Span| {
        let mut parts = line.text.split('\\').skip(1);
        parts.any(|it| it.starts_with('_') && it.trim_start_matches('_').starts_with('/'))
    };
    let has_point = |line: &Span| line.text.contains("\\/") || line.text.contains("/\\");
    lines.iter().any(has_floor) && !lines.iter().any(has_point)
}

fn table<'a>(
    grid: Grid,
    mut canvas: FxHashMap<Spot, Glyph<'a>>,
    start: Span<'a>,
) -> Result<Table<'a>> {
    let far = canvas.keys().fold((0, 0), |far, spot| (spot.0.max(far.0), spot.1.max(far.1)));
    let [rows, columns] = [far.0, far.1].map(|length| (length / 5 + 3) * 3);
    check_extent(rows / 2, columns / 2, start)?;
    let wall = |a: Square, b: Square| {
        let strokes = strokes(grid, grid.sides(a).find(|side| side.0 == b)?.1);
        let typed =
            || strokes.iter().filter_map(|(spot, letter)| Some((canvas.get(spot)?.span, letter)));
        // A mark may hide all of a triangle's floor.
        let is_hidden = strokes[0].1 == '_' && typed().count() == 2;
        typed().find(|(span, letter)| is_hidden || span.text.starts_with(**letter)).map(|it| it.0)
    };
    let mut regions = Regions::enclose(&Squares::filled(grid, rows, columns), wall, start)?;
    let (top, left) = regions.of.corner();
    regions.move_to((top, left), regions.of.cropped());
    let mut layout = Layout::new(Form::Art, grid, start);
    for ((r, c), _) in regions.of.iter() {
        let ((line, column), width) =
            room(grid, (r.wrapping_add_signed(top as isize), c.wrapping_add_signed(left as isize)));
        let typed = (column..column + width).filter_map(|column| canvas.remove(&(line, column)));
        let typed = Vec::from_iter(typed.map(|glyph| glyph.span).filter(|it| it.text != "_"));
        let symbol = String::from_iter(typed.iter().map(|span| span.text));
        layout.put((r, c), &symbol, typed.first().copied().unwrap_or(start))?;
    }
    let strays = canvas
        .iter()
        .filter(|(_, glyph)| !glyph.is_one_of(&['/', '\\', '|', '-', '_', '+', '·', '░']));
    match strays.min_by_key(|(spot, _)| **spot) {
        Some((_, stray)) => Err(stray.span.expected("a mark to stand inside its cell")),
        None => Ok(Table { regions: Some(regions), ..layout.finish()? }),
    }
}
