//! The closed list of forms. Each cuts the lines of a picture into a table of symbols, by a grammar
//! that accounts for every character. What the symbols mean is not decided here.
//!
//! A form gives no table if the text has nothing of its look, and an error if it has the look but
//! breaks the grammar.

pub mod art;
mod boxes;
mod characters;
mod coordinates;
mod fields;
mod headings;
mod lists;
mod numbers;
mod picture;
mod regions;
mod rows;
mod staggered;
mod table;
mod walls;
mod words;

use super::options::{Form, ReadOptions};
use super::text::Span;
use crate::error::Result;
use crate::grid::Grid;
use picture::Picture;
pub use regions::{Regions, Wall};
pub use table::{Table, check_area};

type Grammar = for<'a> fn(&Picture<'_, 'a>) -> Result<Vec<Table<'a>>>;

/// The most distinctive come first, since the first error is the one that is told.
const GRAMMARS: [Grammar; 11] = [
    art::read,
    rows::read_framed,
    walls::read,
    boxes::read,
    lists::read,
    rows::read,
    fields::read,
    staggered::read,
    words::read,
    characters::read,
    characters::read_wide,
];

/// Every way in which some lines are a picture. There is at least one, and `lines` is not empty.
pub fn read<'a>(lines: &[Span<'a>], options: &ReadOptions) -> Result<Vec<Table<'a>>> {
    if options.form == Some(Form::Plain) {
        return Ok(vec![read_plain(lines, options.grid.unwrap_or_default())?]);
    }
    let mut tables = match headings::strip(lines) {
        Some((rows, columns)) => headings::check(parse(&rows, options)?, columns)?,
        None => parse(lines, options)?,
    };
    let listed = tables.iter().filter(|_| !options.has_sums);
    let listed = listed.filter_map(|table| coordinates::read(table).transpose());
    match listed.collect::<Result<Vec<_>>>() {
        Ok(listed) => tables.splice(..0, listed).for_each(drop),
        Err(error) if options.form.is_none_or(|form| form == Form::Coordinates) => {
            return Err(error);
        }
        Err(_) => {}
    }
    if options.grid == Some(Grid::Triangle) {
        tables.extend(Vec::from_iter(tables.iter().filter_map(Table::inverted)));
    }
    tables.retain(|table| options.form.is_none_or(|form| form == table.form));
    match options.form.filter(|_| tables.is_empty()) {
        Some(form) => Err(lines[0].expected(format!("the form '{form}', which was asked for"))),
        None => Ok(tables),
    }
}

/// As boardcut writes a board: words if any line has a space in it, and otherwise characters.
fn read_plain<'a>(lines: &[Span<'a>], grid: Grid) -> Result<Table<'a>> {
    let picture = Picture::new(lines, Some(grid), Some(1));
    let table = match grid {
        Grid::Hexagon | Grid::Quarter => staggered::on(&picture, grid, true)?,
        _ if picture.has_gaps() => words::by_count(&picture)?,
        _ => characters::side_by_side(&picture)?,
    };
    Ok(Table { form: Form::Plain, ..table })
}

fn parse<'a>(lines: &[Span<'a>], options: &ReadOptions) -> Result<Vec<Table<'a>>> {
    let picture = Picture::new(lines, options.grid, options.cell_width);
    match options.has_sums {
        true => numbers::read(&picture, &GRAMMARS),
        false => picture.read(&GRAMMARS),
    }
}
