//! The cells of the one sheet that is in use.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{
    BorderStyle, Data, Dimensions, Reader, SheetType, SheetVisible, Style, Xlsx, XlsxError,
};

use crate::error::{Error, Result};
use crate::grid::Point;
use crate::read::symbols::quoted;

/// The cells of a sheet that may have a value or a style.
const MAX_CELLS: usize = 2_000_000;
/// The step to the neighbour beyond each of a cell's borders.
const SIDES: [Point; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// Those that are shaded, or have a border or a value.
pub struct Sheet(pub BTreeMap<Point, Cell>);

#[derive(Clone, Default, PartialEq)]
pub struct Cell {
    pub value: String,
    /// Its colour, unless it is white or has none.
    pub shade: Option<u32>,
    borders: [Border; 4],
    pub is_merged: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Border {
    #[default]
    None,
    Thin,
    Bold,
}

impl Sheet {
    pub fn open(bytes: &[u8]) -> Result<Self> {
        let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut used = Vec::new();
        for sheet in workbook.sheets_metadata().to_vec() {
            if sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet {
                let own = Sheet::load(&mut workbook, &sheet.name)?;
                used.extend((!own.0.is_empty()).then_some((sheet.name, own)));
            }
            if let [(first, _), (second, _), ..] = &used[..] {
                return Err(Error::invalid(format!(
                    "the sheets {} and {} may each hold the board; hide or delete all but one",
                    quoted(first),
                    quoted(second)
                )));
            }
        }
        let empty = "no cell of this workbook has a plain colour, a border or a value; shade the cells of the board";
        Ok(used.pop().ok_or_else(|| Error::invalid(empty))?.1)
    }

    fn load(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<Self> {
        let merged = workbook.merge_cells_by_sheet_name(name).map_err(damaged)?;
        let (mut reader, mut cells) =
            (workbook.worksheet_cells_reader(name).map_err(damaged)?, BTreeMap::new());
        for _ in 0..=MAX_CELLS {
            let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? else {
                for Dimensions { start, .. } in merged {
                    cells
                        .entry((start.0 as i32, start.1 as i32))
                        .and_modify(|it: &mut Cell| it.is_merged = true);
                }
                return Ok(Sheet(cells));
            };
            let (row, column) = cell.get_position();
            let value = Data::from(cell.get_value().clone()).to_string().trim().into();
            let cell =
                Cell { value, ..reader.styles().get(style).map(Cell::styled).unwrap_or_default() };
            if cell != Cell::default() {
                cells.insert((row as i32, column as i32), cell);
            }
        }
        Err(Error::too_large(format!(
            "a sheet may have {MAX_CELLS} cells in use; copy the board to a new workbook"
        )))
    }

    /// Each neighbour of a cell, and the line between them, which either of them may carry.
    pub fn sides(&self, place: Point) -> impl Iterator<Item = (Point, Border)> {
        (0..4).map(move |side| {
            let near = (place.0 + SIDES[side].0, place.1 + SIDES[side].1);
            let border =
                |at, side: usize| self.0.get(at).map_or(Border::None, |it| it.borders[side]);
            (near, border(&place, side).max(border(&near, (side + 2) % 4)))
        })
    }

    /// A cell with no border of its own is a hole, even if its neighbours close round it.
    pub fn is_boxed(&self, place: Point) -> bool {
        self.0.get(&place).is_some_and(|it| it.borders != [Border::None; 4])
            && self.sides(place).all(|side| side.1 != Border::None)
    }
}

impl Cell {
    fn styled(style: &Style) -> Self {
        let fill = style.fill.as_ref().filter(|it| it.is_visible());
        // A pattern in the automatic colour is black.
        let colour = fill.map(|it| it.get_color().map_or(0, |it| it.to_argb() & 0xff_ffff));
        let border = |it: &calamine::Border| match it.style {
            BorderStyle::None => Border::None,
            BorderStyle::Medium | BorderStyle::Thick | BorderStyle::Double => Border::Bold,
            _ => Border::Thin,
        };
        let borders =
            style.borders.as_ref().map(|it| [&it.top, &it.right, &it.bottom, &it.left].map(border));
        Cell {
            shade: colour.filter(|&it| it != 0xff_ffff),
            borders: borders.unwrap_or_default(),
            ..Cell::default()
        }
    }
}

fn damaged(cause: XlsxError) -> Error {
    Error::invalid(format!("this is no .xlsx workbook, or it is damaged ({cause}); save it again"))
}

/// As a spreadsheet names a cell, such as `AB12`.
pub fn address((row, column): Point) -> String {
    let rests = std::iter::successors(Some(column), |&rest| (rest >= 26).then(|| rest / 26 - 1));
    let letters = Vec::from_iter(rests.map(|rest| char::from(b'A' + (rest % 26) as u8)));
    format!("{}{}", String::from_iter(letters.iter().rev()), row + 1)
}
