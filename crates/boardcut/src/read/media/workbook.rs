//! The board in an `.xlsx` workbook.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Reader, SheetType, SheetVisible, Style, Xlsx, XlsxError};

use super::seen::Seen;
use crate::error::{Error, Result};
use crate::grid::{Board, Dissection, Grid, Point, Squares};
use crate::read::options::ReadOptions;
use crate::read::symbols::quoted;

/// The cells of a sheet that may have a value or a style.
const MAX_CELLS: usize = 2_000_000;

pub enum Sheet {
    /// Only its values show the board. They are in lines of fields, to be read as any table is.
    Typed(String),
    Shaded(Box<Seen>),
}

struct Cell {
    place: Point,
    value: String,
    /// Its colour, unless it is white or has none.
    shade: Option<u32>,
    /// Whether it has a border on every side.
    is_boxed: bool,
}

pub fn read(bytes: &[u8], options: &ReadOptions, is_answer: bool) -> Result<Sheet> {
    let cells = only_sheet(bytes)?;
    let shaded = Vec::from_iter(cells.iter().filter(|it| it.shade.is_some()));
    let filled = Vec::from_iter(cells.iter().filter(|it| !it.value.is_empty()));
    let boxed = Vec::from_iter(cells.iter().filter(|it| it.is_boxed));
    // Shading that only decorates a table of values is no board.
    let outside =
        |chosen: &[&Cell]| filled.len() - chosen.iter().filter(|it| !it.value.is_empty()).count();
    let (chosen, manner) = if shaded.len() > outside(&shaded) {
        (shaded, "the shaded cells")
    } else if shaded.is_empty() && boxed.len() > 2 * filled.len() {
        (boxed.clone(), "the cells with borders")
    } else if shaded.iter().all(|it| !it.value.is_empty()) {
        return Ok(Sheet::Typed(fields(&filled)?));
    } else {
        return Err(Error::invalid(
            "either the shaded cells or those with values may be the board; clear the ones that are not",
        ));
    };
    options.refuse_typing("workbook")?;
    let mut seen = seen(&chosen, manner, options, is_answer)?;
    if outside(&chosen) > 0 {
        seen.notes.push("The values in other cells were passed over.".into());
    }
    let open = boxed.iter().filter(|it| it.shade.is_none()).count();
    if chosen[0].shade.is_some() && open > 2 * chosen.len() && !seen.board.cells.is_connected() {
        seen.doubts.push("the shaded cells may be the board, or the holes of the ruled one".into());
    }
    Ok(Sheet::Shaded(seen.into()))
}

/// The cells of the one visible sheet that has any, or else of the one that has shading.
fn only_sheet(bytes: &[u8]) -> Result<Vec<Cell>> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut used = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet {
            let cells = cells(&mut workbook, &sheet.name)?;
            used.extend((!cells.is_empty()).then_some((sheet.name, cells)));
        }
        if let [(first, _), (second, _), ..] = &used[..] {
            return Err(Error::invalid(format!(
                "the sheets {} and {} may each hold the board; hide or delete all but one",
                quoted(first),
                quoted(second)
            )));
        }
    }
    let empty = "no cell of this workbook is shaded or has a value; shade the cells of the board";
    Ok(used.pop().ok_or_else(|| Error::invalid(empty))?.1)
}

fn damaged(cause: XlsxError) -> Error {
    Error::invalid(format!("this is no .xlsx workbook, or it is damaged ({cause}); save it again"))
}

fn cells(workbook: &mut Xlsx<Cursor<&[u8]>>, sheet: &str) -> Result<Vec<Cell>> {
    let (mut reader, mut all) =
        (workbook.worksheet_cells_reader(sheet).map_err(damaged)?, Vec::new());
    for _ in 0..=MAX_CELLS {
        let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? else {
            return Ok(all);
        };
        let (style, (row, column)) = (reader.styles().get(style), cell.get_position());
        let cell = Cell {
            place: (row as i32, column as i32),
            value: Data::from(cell.get_value().clone()).to_string().trim().into(),
            shade: style.and_then(shade),
            is_boxed: style.and_then(|it| it.borders.as_ref()).is_some_and(|it| {
                [&it.left, &it.right, &it.top, &it.bottom].iter().all(|side| side.is_visible())
            }),
        };
        if cell.shade.is_some() || cell.is_boxed || !cell.value.is_empty() {
            all.push(cell);
        }
    }
    Err(Error::too_large(format!(
        "a sheet may have {MAX_CELLS} cells in use; copy the board to a new workbook"
    )))
}

fn shade(style: &Style) -> Option<u32> {
    let fill = style.fill.as_ref().filter(|it| it.is_visible())?;
    // A pattern in the automatic colour is black.
    let colour = fill.get_color().map_or(0, |it| it.to_argb() & 0xff_ffff);
    (colour != 0xff_ffff).then_some(colour)
}

fn fields(cells: &[&Cell]) -> Result<String> {
    let values = Squares::from_cells(Grid::Square, cells.iter().map(|it| (it.place, &*it.value)))?;
    let field = |cell| match values.get(cell).unwrap_or_default() {
        value if value.contains([',', '"', '\n']) => format!("\"{}\"", value.replace('"', "\"\"")),
        value => value.into(),
    };
    let line = |row| Vec::from_iter((0..values.columns).map(|column| field((row, column))));
    Ok((0..values.rows).map(|row| line(row).join(",") + "\n").collect())
}

fn seen(
    cells: &[&Cell],
    manner: &'static str,
    options: &ReadOptions,
    is_answer: bool,
) -> Result<Seen> {
    let grid = options.grid.unwrap_or_default();
    let all = Squares::from_cells(grid, cells.iter().map(|&it| (it.place, it)))?;
    let mut shades = BTreeMap::<Option<u32>, usize>::new();
    cells.iter().for_each(|it| *shades.entry(it.shade).or_default() += 1);
    let is_chequered = shades.len() == 2
        && all.parts(|a, b| all.get(a).map(|it| it.shade) == all.get(b).map(|it| it.shade)).1
            == cells.len();
    // The same value in every cell only says again that it is one.
    let has_marks = options.has_sums || cells.iter().any(|it| it.value != cells[0].value);
    let has_colours = is_chequered && options.has_parts && !has_marks;
    let darker = shades
        .keys()
        .copied()
        .min_by_key(|it| it.unwrap_or(0).to_be_bytes().map(u32::from).iter().sum::<u32>());
    let label = |cell: &'_ Cell| -> Option<String> {
        match has_colours {
            true => Some(if Some(cell.shade) == darker { "b" } else { "w" }.into()),
            false => {
                Some(cell.value.clone()).filter(|it| has_marks && !is_answer && !it.is_empty())
            }
        }
    };
    let labels = Vec::from_iter(cells.iter().map(|it| (it.place, label(it))));
    let board = Board::on_grid(grid, labels.iter().map(|(place, it)| (*place, it.as_deref())))?;
    let (notes, doubts) = Default::default();
    let mut seen = Seen { board, pieces: None, medium: "workbook", manner, notes, doubts };
    if is_answer {
        let piece = |cell| all.get(cell).map(|it| (it.shade.filter(|_| !is_chequered), &it.value));
        let is_lettered = has_marks && cells.iter().all(|it| !it.value.is_empty());
        let (pieces, count) =
            all.parts(|a, b| match is_lettered && (is_chequered || shades.len() == 1) {
                true => piece(a) == piece(b),
                false => piece(a).map(|it| it.0) == piece(b).map(|it| it.0),
            });
        seen.pieces = Some(Dissection::unnamed(pieces, count));
        seen.doubts.extend(
            (count == 1).then(|| "no colours or letters divide the board into pieces".into()),
        );
    } else if shades.len() > 1 && !is_chequered {
        let usual = shades.iter().max_by_key(|it| it.1).map(|it| *it.0);
        let odd = cells.iter().find(|it| Some(it.shade) != usual).map(|it| address(it.place));
        seen.doubts.extend(odd.map(|it| {
            format!("the cell {it} has another colour, and may be a mark, a hole or a plain cell")
        }));
    } else if is_chequered && !has_colours {
        seen.notes.push("The chequering was not taken for marks.".into());
    }
    Ok(seen)
}

/// As a spreadsheet names a cell, such as `AB12`.
fn address((row, column): Point) -> String {
    let rests = std::iter::successors(Some(column), |&rest| (rest >= 26).then(|| rest / 26 - 1));
    let letters = Vec::from_iter(rests.map(|rest| char::from(b'A' + (rest % 26) as u8)));
    format!("{}{}", String::from_iter(letters.iter().rev()), row + 1)
}
