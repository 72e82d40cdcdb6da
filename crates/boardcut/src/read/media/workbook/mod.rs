//! The board in an `.xlsx` workbook. This file chooses its cells, and `contents` reads what they hold.

mod contents;
mod sheet;

use std::collections::BTreeSet;

use super::Content;
use crate::error::{Error, Result};
use crate::grid::{Grid, Point, Squares};
use crate::read::options::ReadOptions;
use sheet::{Sheet, address};

type Places = BTreeSet<Point>;

/// The cells that are taken for the board.
struct Choice {
    places: Places,
    manner: &'static str,
    doubt: Option<String>,
}

pub fn read(bytes: &[u8], options: &ReadOptions, is_answer: bool) -> Result<Content<'static>> {
    let mut sheet = Sheet::open(bytes)?;
    // No mark has a space in it, so such a value is a title or a note.
    sheet.0.retain(|_, cell| !cell.value.contains(char::is_whitespace));
    let Some(Choice { places, manner, doubt }) = choose(&sheet, options, is_answer) else {
        return Ok(Content::Text(fields(&sheet)?.into_bytes().into()));
    };
    options.refuse_typing("workbook")?;
    let mut seen = contents::read(&sheet, &places, options, is_answer)?;
    seen.manner = manner;
    seen.doubts.splice(..0, doubt);
    Ok(Content::Seen(seen.into()))
}

/// There is none if only the values show the board.
fn choose(sheet: &Sheet, options: &ReadOptions, is_answer: bool) -> Option<Choice> {
    let all = || sheet.0.iter();
    let shaded = Places::from_iter(all().filter(|it| it.1.shade.is_some()).map(|it| *it.0));
    let filled = Places::from_iter(all().filter(|it| !it.1.value.is_empty()).map(|it| *it.0));
    let boxed = Places::from_iter(all().map(|it| *it.0).filter(|&it| sheet.is_boxed(it)));
    let is_blank = |place: &Point| ["0", ".", "FALSE", "false"].contains(&&*sheet.0[place].value);
    let are_all_filled = shaded.is_subset(&filled) && boxed.is_subset(&filled);
    let is_typed = shaded.len() <= filled.difference(&shaded).count()
        || (shaded.iter().any(is_blank) && !options.has_sums);
    if are_all_filled && is_typed {
        return None;
    }
    let (open, both) = (&boxed - &shaded, &boxed | &shaded);
    let ruled =
        |doubt| Some(Choice { places: both.clone(), manner: "the cells with borders", doubt });
    if open.is_subset(&filled) && !is_answer && open.len() < shaded.len() || open.is_empty() {
        let is_outnumbered = filled.difference(&shaded).count() > shaded.len();
        let doubt = is_outnumbered
            .then(|| "the board may be the shaded cells, or those with values".into());
        return Some(Choice { places: shaded, manner: "the shaded cells", doubt });
    } else if shaded.is_empty() {
        let values = BTreeSet::from_iter(filled.iter().map(|it| &sheet.0[it].value));
        let may_be_ticked = values.len() == 1 && 3 * filled.len() > boxed.len();
        return ruled(may_be_ticked.then(|| {
            "the board may be the cells with borders, or only those with a value".into()
        }));
    }
    let near = |place: Point| sheet.sides(place).map(|side| side.0);
    let is_chequered = both.iter().all(|&it| {
        near(it)
            .filter(|near| both.contains(near))
            .all(|near| shaded.contains(&near) != shaded.contains(&it))
    });
    let is_on_paper =
        both.iter().all(|&it| near(it).all(|it| both.contains(&it)) || open.contains(&it));
    let is_black = shaded.iter().all(|it| sheet.0[it].shade == Some(0));
    if is_chequered || (is_answer && !is_on_paper) {
        ruled(None)
    } else if is_on_paper
        && 5 * shaded.len() > boxed.len()
        && !is_black
        && filled.is_disjoint(&open)
    {
        Some(Choice { places: shaded, manner: "the shaded cells", doubt: None })
    } else {
        let first = shaded.first().map(|&it| address(it))?;
        let doubt = format!(
            "the shaded cells, such as {first}, may be the board, or holes or marks in the ruled one"
        );
        let (places, manner) = match is_black || 4 * shaded.len() < boxed.len() {
            true => (open, "the ruled cells that are not shaded"),
            false => (shaded, "the shaded cells"),
        };
        Some(Choice { places, manner, doubt: Some(doubt) })
    }
}

/// The values as lines of fields, to be read as any table is.
fn fields(sheet: &Sheet) -> Result<String> {
    let filled = Vec::from_iter(
        sheet.0.iter().filter(|it| !it.1.value.is_empty()).map(|it| (*it.0, &*it.1.value)),
    );
    if filled.is_empty() {
        return Err(Error::invalid(
            "no cell of this workbook is shaded, or has a border on every side; shade the cells of the board",
        ));
    }
    let values = Squares::from_cells(Grid::Square, filled)?;
    let field = |cell| match values.get(cell).unwrap_or_default() {
        value if value.contains([',', '"']) => format!("\"{}\"", value.replace('"', "\"\"")),
        value => value.into(),
    };
    let line = |row| Vec::from_iter((0..values.columns).map(|column| field((row, column))));
    Ok((0..values.rows).map(|row| line(row).join(",") + "\n").collect())
}
