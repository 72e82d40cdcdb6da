//! What every form gives: a symbol for each square in which something was typed.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use unicode_segmentation::UnicodeSegmentation;

use super::regions::Regions;
use crate::error::{Error, Result};
use crate::grid::{Grid, Size, Square, Squares, is_label};
use crate::read::options::Form;
use crate::read::symbols::{is_blank, is_error_value, is_number, is_shading, is_solid, quoted};
use crate::read::text::{Span, is_invisible};

#[derive(Clone)]
pub struct Symbol<'a> {
    /// Empty for an empty field or box.
    pub text: String,
    /// Where it first stands.
    pub span: Span<'a>,
    pub tally: usize,
}

#[derive(Clone)]
pub struct Table<'a> {
    pub form: Form,
    /// The characters in a square, if the form has a choice.
    pub cell_width: Option<usize>,
    /// Each square's place in `symbols`.
    pub squares: Squares<u32>,
    pub symbols: Vec<Symbol<'a>>,
    /// Where each row starts.
    pub rows: Vec<Span<'a>>,
    /// What any drawn lines enclose.
    pub regions: Option<Regions<'a>>,
}

/// A table that is being filled in.
pub struct Layout<'a> {
    form: Form,
    grid: Grid,
    start: Span<'a>,
    entries: Vec<([u32; 2], u32)>,
    symbols: Vec<Symbol<'a>>,
    numbers: FxHashMap<String, u32>,
    rows: Vec<Span<'a>>,
    columns: usize,
}

impl<'a> Layout<'a> {
    pub fn new(form: Form, grid: Grid, start: Span<'a>) -> Self {
        let (entries, symbols, numbers, rows) = Default::default();
        Layout { form, grid, start, entries, symbols, numbers, rows, columns: 0 }
    }

    pub fn put(&mut self, (row, column): Square, text: &str, span: Span<'a>) -> Result<()> {
        const FEW: usize = 8;
        self.columns = self.columns.max(column.saturating_add(1));
        check_extent(self.rows.len().max(row.saturating_add(1)), self.columns, span)?;
        self.rows.resize(self.rows.len().max(row + 1), span);
        let text = if self.form == Form::Plain || text.len() < 2 {
            text.trim().into()
        } else {
            tidied(text)
        };
        let early = self.symbols.iter().take(FEW).position(|symbol| symbol.text == text);
        let number = early.map(|place| place as u32).or_else(|| self.numbers.get(&*text).copied());
        let number = number.unwrap_or_else(|| {
            let number = self.symbols.len() as u32;
            self.numbers.extend((self.symbols.len() >= FEW).then(|| (text.to_string(), number)));
            self.symbols.push(Symbol { text: text.into(), span, tally: 0 });
            number
        });
        self.symbols[number as usize].tally += 1;
        self.entries.push(([row as u32, column as u32], number));
        Ok(())
    }

    pub fn finish(self) -> Result<Table<'a>> {
        let Layout { form, grid, start, entries, symbols, rows, columns, .. } = self;
        if entries.is_empty() {
            return Err(start.expected("a row of cells"));
        }
        let mut values = vec![None; rows.len() * columns];
        for ([row, column], number) in entries {
            values[row as usize * columns + column as usize] = Some(number);
        }
        let squares = Squares { grid, rows: rows.len(), columns, values };
        Ok(Table { form, cell_width: None, squares, symbols, rows, regions: None })
    }
}

/// One spelling for `1`, `1.0`, `1,0` and `1E+00`; and for `.` and `..`, or `█` and `██`.
fn tidied(text: &str) -> Cow<'_, str> {
    let text = text.trim_matches(|letter: char| letter.is_whitespace() || is_invisible(letter));
    let first = &text[..text.chars().next().map_or(0, char::len_utf8)];
    if is_number(first) && text.contains(['.', ',', '+']) {
        let number = text.replace(',', ".").parse::<f64>().ok();
        let whole = number.filter(|it| it.fract() == 0.0 && *it < 100.0 && !text.contains("00,"));
        return whole.map_or(text.into(), |number| number.to_string().into());
    }
    let is_run = || text.len() <= 4 * first.len() && text.trim_start_matches(first).is_empty();
    if (is_blank(first) || "█▓▒".contains(first)) && is_run() {
        first.into()
    } else {
        text.into()
    }
}

impl<'a> Table<'a> {
    pub fn grid(&self) -> Grid {
        self.squares.grid
    }

    pub fn text(&self, square: Square) -> Option<&str> {
        Some(&self.symbols[self.squares.get(square)? as usize].text)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> + Clone {
        self.symbols.iter().map(|symbol| &*symbol.text)
    }

    pub fn find(&self, is_wanted: impl Fn(&str) -> bool) -> Option<&Symbol<'a>> {
        self.symbols.iter().find(|symbol| is_wanted(&symbol.text))
    }

    /// A value for each square, by its symbol.
    pub fn map<'s, T: Copy>(&'s self, value: impl FnMut(&'s str) -> Option<T>) -> Squares<T> {
        let values = Vec::from_iter(self.symbols.iter().map(|symbol| &*symbol.text).map(value));
        self.squares.map(|_, symbol| values[symbol as usize])
    }

    /// The first row that ends before the longest does.
    pub fn short_row(&self) -> Option<Span<'a>> {
        let last = self.squares.columns - 1;
        let is_in_columns =
            matches!(self.form, Form::Characters | Form::Words | Form::Fields | Form::Lists);
        let row = (0..self.squares.rows).find(|&row| self.squares.get((row, last)).is_none());
        row.filter(|_| is_in_columns && self.grid() == Grid::Square).map(|row| self.rows[row])
    }

    /// The error for the first symbol that can be no cell, blank, mark or piece, and the number of
    /// squares that hold such symbols.
    pub fn junk(&self) -> Option<(Error, usize)> {
        let is_shaded = |text: &str| self.regions.is_some() && is_shading(text);
        let is_known = |text: &str| {
            is_blank(text)
                || is_solid(text)
                || is_shaded(text)
                || matches!(text, "+" | "▒")
                || is_label(text)
                || text.graphemes(true).all(|letter| letter.starts_with(char::is_alphanumeric))
        };
        let mut all =
            self.symbols.iter().filter(|it| !is_known(&it.text) || is_error_value(&it.text));
        let Symbol { text, span, tally } = all.next()?;
        // Coordinates may be negative.
        self.pairs().is_none().then_some(())?;
        let error = span.expected(format!("a cell, a blank or a mark, but found {}", quoted(text)));
        Some((error, tally + all.map(|it| it.tally).sum::<usize>()))
    }

    /// The same squares, with other symbols or none.
    pub fn retyped<'t>(&self, text: impl Fn(Square) -> Option<&'t str>) -> Result<Self> {
        let mut layout = Layout::new(self.form, self.grid(), self.rows[0]);
        for (square, symbol) in self.squares.iter() {
            let span = self.symbols[symbol as usize].span;
            text(square).map_or(Ok(()), |text| layout.put(square, text, span))?;
        }
        Ok(Table { cell_width: self.cell_width, ..layout.finish()? })
    }

    /// The same, pointing at another text.
    pub fn moved<'b>(self, to: impl Fn(Span<'a>) -> Span<'b>) -> Table<'b> {
        let Table { form, cell_width, squares, symbols, rows, .. } = self;
        let symbol = |Symbol { text, span, tally }| Symbol { text, span: to(span), tally };
        let (symbols, rows) =
            (symbols.into_iter().map(symbol).collect(), rows.into_iter().map(&to).collect());
        Table { form, cell_width, squares, symbols, rows, regions: None }
    }

    /// The same triangles the other way up, unless they are drawn.
    pub fn inverted(&self) -> Option<Self> {
        let Squares { rows, columns, .. } = self.squares;
        let squares =
            Squares::from_fn(rows, columns + 1, |(r, c)| self.squares.get((r, c.checked_sub(1)?)));
        let table =
            Table { form: Form::Inverted, squares: squares.on(self.grid()), ..self.clone() };
        self.regions.is_none().then_some(table)
    }
}

pub fn check_extent(rows: usize, columns: usize, at: Span) -> Result<()> {
    const MOST: usize = Squares::<()>::MAX_SPAN;
    if rows.saturating_mul(columns) <= MOST {
        return Ok(());
    }
    Err(at.locate(Error::too_large(format!(
        "the picture spans more than the limit of {MOST} squares"
    ))))
}

pub fn check_area(cells: usize, at: Span) -> Result<()> {
    const MOST: usize = Size::MAX_AREA;
    if cells <= MOST {
        return Ok(());
    }
    Err(at.locate(Error::too_large(format!(
        "the picture has {cells} cells, and the limit is {MOST}"
    ))))
}
