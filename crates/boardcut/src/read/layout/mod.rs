//! Cuts the lines of a picture into a grid of tokens, by whatever separates its squares.

pub mod art;
mod brackets;
mod characters;
mod fields;
mod staggered;
mod walls;

use std::borrow::Cow;

use super::span::Span;
use super::symbols::{is_blank, is_zero};
use super::text::is_invisible;
use crate::error::{Error, Message, Result};
use crate::grid::{Grid, Size, Squares};
pub use walls::Walls;

/// The most squares in the rectangle round a picture.
const MAX_SQUARES: usize = Squares::<()>::MAX_SPAN;

#[derive(Clone)]
pub struct Token<'a> {
    /// Empty for an empty field.
    pub symbol: Cow<'a, str>,
    pub span: Span<'a>,
}

/// `None` is a square where nothing at all was typed.
pub type Row<'a> = Vec<Option<Token<'a>>>;

pub struct Table<'a> {
    pub grid: Grid,
    pub rows: Vec<Row<'a>>,
    /// What separates the squares, in words.
    pub layout: &'static str,
    pub walls: Option<Walls>,
    pub doubts: Vec<Message>,
}

impl<'a> Token<'a> {
    fn new(span: Span<'a>) -> Self {
        Token {
            symbol: span.text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c)).into(),
            span,
        }
    }
}

/// On a grid that is known, or else on the one that the picture shows.
pub fn on<'a>(
    lines: &[Span<'a>],
    known: Option<Grid>,
    cell_width: Option<usize>,
) -> Result<Table<'a>> {
    let art = (known != Some(Grid::Square)).then(|| art::read(lines, known)).flatten();
    art.unwrap_or_else(|| match known {
        None => staggered::guess(lines).unwrap_or_else(|| grid(lines, cell_width)),
        Some(Grid::Square) => grid(lines, cell_width),
        Some(Grid::Triangle) => {
            let is_spaced = lines.iter().any(|line| line.text.trim().contains(' '));
            let table = grid(lines, cell_width.or((!is_spaced).then_some(1)))?;
            match table.walls {
                Some(_) => Err(lines[0].error("these are the walls of squares, not of triangles")),
                None => Ok(Table { grid: Grid::Triangle, ..table }),
            }
        }
        Some(other) => staggered::read(lines, other, false),
    })
}

/// Of squares. `lines` is not empty. `cell_width` is the characters in a square, if that is known.
pub fn grid<'a>(lines: &[Span<'a>], cell_width: Option<usize>) -> Result<Table<'a>> {
    let grid = if let Some(grid) = walls::read(lines) {
        return grid?.checked(lines[0]);
    } else if let Some(grid) = brackets::read(lines) {
        grid?
    } else if let Some(grid) = fields::read(lines) {
        grid?
    } else {
        return characters::read(lines, cell_width)?.checked(lines[0]);
    };
    // Each row may be one string of a program, or one field of a spreadsheet.
    let strings = grid.rows.iter().map(|row| {
        let mut filled = row.iter().flatten().filter(|token| !token.symbol.is_empty());
        filled.next().filter(|_| filled.next().is_none())
    });
    let is_picture = |strings: &Vec<&Token>| {
        let is_long = |it: &&Token| it.symbol.chars().count() > 1 && whole(&it.symbol).is_none();
        strings.iter().any(is_long)
            && (grid.columns() <= 2 || strings.iter().any(|it| it.symbol.contains("##")))
    };
    let Some(strings) = strings.collect::<Option<Vec<_>>>().filter(is_picture) else {
        return grid.checked(lines[0]);
    };
    // A string with escapes is not in the text as it reads, so its squares point at all of it.
    let inner = Vec::from_iter(strings.iter().map(|token| match &token.symbol {
        Cow::Borrowed(_) => token.span,
        Cow::Owned(text) => Span::whole(text, token.span.line),
    }));
    let Table { rows, layout, doubts, .. } = characters::read(&inner, cell_width)?;
    let rows = rows.into_iter().zip(&strings).map(|(row, string)| {
        let own = |it: Token| Token { symbol: it.symbol.into_owned().into(), span: string.span };
        row.into_iter().map(|token| token.map(own)).collect()
    });
    Table { doubts, ..Table::new(rows.collect(), layout) }.checked(lines[0])
}

/// As boardcut writes a board: words if any line has a space in it, and otherwise characters.
pub fn literal<'a>(lines: &[Span<'a>], grid: Grid) -> Result<Table<'a>> {
    let table = match grid {
        Grid::Hexagon | Grid::Quarter => return staggered::read(lines, grid, true),
        _ if lines.iter().any(|line| line.text.trim().contains(' ')) => {
            Table::new(lines.iter().map(spaced).collect(), "words")
        }
        _ => characters::read(lines, Some(1))?,
    };
    check_extent(table.rows.len(), table.columns(), lines[0]).map(|()| Table { grid, ..table })
}

fn spaced<'a>(line: &Span<'a>) -> Row<'a> {
    line.text.split_whitespace().map(|word| Some(Token::new(line.part(word)))).collect()
}

/// A whole number that a program wrote as `1.0`, `1,0` or `1E+00`.
fn whole(symbol: &str) -> Option<i32> {
    let is_float = symbol.contains(['.', ',', '+']) && symbol.starts_with(char::is_numeric);
    let number = is_float.then(|| symbol.replace(',', ".").parse::<f64>().ok())??;
    Some(number as i32).filter(|&whole| f64::from(whole) == number && (0..100).contains(&whole))
}

/// What lies outside quotation marks.
fn unquoted<'a>(line: &Span<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    line.text.split('"').step_by(2)
}

/// One square to a line.
pub fn column<'a>(words: impl Iterator<Item = Span<'a>>) -> Table<'a> {
    Table::new(words.map(|word| vec![Some(Token::new(word))]).collect(), "words")
}

pub fn check_extent(rows: usize, columns: usize, at: Span) -> Result<()> {
    if rows.saturating_mul(columns) <= MAX_SQUARES {
        return Ok(());
    }
    Err(at.locate(Error::too_large(format!(
        "the picture spans more than the limit of {MAX_SQUARES} squares"
    ))))
}

pub fn check_area(cells: usize, at: Span) -> Result<()> {
    if cells <= Size::MAX_AREA {
        return Ok(());
    }
    Err(at.locate(Error::too_large(format!(
        "the picture has {cells} cells, and the limit is {}",
        Size::MAX_AREA
    ))))
}

impl<'a> Table<'a> {
    pub fn new(rows: Vec<Row<'a>>, layout: &'static str) -> Self {
        Table { grid: Grid::Square, rows, layout, walls: None, doubts: Vec::new() }
    }

    fn checked(mut self, at: Span) -> Result<Self> {
        check_extent(self.rows.len(), self.columns(), at)?;
        for token in self.rows.iter_mut().flatten().flatten() {
            whole(&token.symbol).inspect(|number| token.symbol = number.to_string().into());
        }
        self.drop_headings();
        Ok(self)
    }

    /// Turns every triangle over, if the picture then hangs together better. In a drawing, only
    /// like symbols do.
    pub fn settle_triangles(&mut self, is_drawing: bool) {
        if self.grid != Grid::Triangle || self.walls.is_some() {
            return;
        }
        let parts = |table: &Table| {
            let cells = table.map(|it| {
                Some(&*it.symbol).filter(|it| !is_blank(it) && (is_drawing || !is_zero(it)))
            });
            cells.parts(|a, b| !is_drawing || cells.get(a) == cells.get(b)).1
        };
        let before = parts(self);
        self.shift();
        if parts(self) >= before {
            self.rows.iter_mut().for_each(|row| drop(row.remove(0)));
        }
    }

    /// One column to the right.
    pub fn shift(&mut self) {
        self.rows.iter_mut().for_each(|row| row.insert(0, None));
    }

    /// The `X` or `XX` that crosses out a square, where all the others are numbered.
    pub fn cross(&self) -> Option<String> {
        let number = |token: &&Token| token.symbol.parse::<u32>().ok();
        let mut others = self.tokens().filter(|token| number(token).is_none());
        let cross = others.next().filter(|it| it.symbol.chars().all(|c| "xX×".contains(c)))?;
        let is_numbered = || self.tokens().any(|token| number(&token) > Some(1));
        (others.all(|it| it.symbol == cross.symbol) && !cross.symbol.is_empty() && is_numbered())
            .then(|| cross.symbol.to_string())
    }

    /// Takes a cross for no cell, and says so in a clause.
    pub fn blank(&mut self, symbol: &str) -> String {
        let tokens = self.rows.iter_mut().flatten().flatten();
        tokens.filter(|token| token.symbol == symbol).for_each(|token| token.symbol = ".".into());
        format!("Among numbers, '{symbol}' was taken for no cell")
    }

    pub fn columns(&self) -> usize {
        self.rows.iter().map(Vec::len).max().unwrap_or(0)
    }

    pub fn token(&self, (row, column): (usize, usize)) -> Option<&Token<'a>> {
        self.rows.get(row)?.get(column)?.as_ref()
    }

    pub fn tokens(&self) -> impl Iterator<Item = &Token<'a>> {
        self.rows.iter().flatten().flatten()
    }

    pub fn map<'s, T: Copy>(
        &'s self,
        mut value: impl FnMut(&'s Token<'a>) -> Option<T>,
    ) -> Squares<T> {
        Squares::from_fn(self.rows.len(), self.columns(), |square| value(self.token(square)?))
            .on(self.grid)
    }

    /// Drops the A, B, C above and the 1, 2, 3 beside a spreadsheet or a chess diagram.
    fn drop_headings(&mut self) {
        let ordinal = |square| {
            let symbol = &self.token(square)?.symbol;
            symbol.parse::<i32>().ok().or(symbol
                .parse::<char>()
                .ok()
                .filter(char::is_ascii_alphabetic)
                .map(|c| c as i32))
        };
        let counts = |ordinals: Option<Vec<i32>>| {
            let steps_by = |all: &[i32], by: i64| {
                all.windows(2).all(|pair| i64::from(pair[1]) - i64::from(pair[0]) == by)
            };
            ordinals.is_some_and(|all| all.len() > 1 && (steps_by(&all, 1) || steps_by(&all, -1)))
        };
        let (rows, columns) = (self.rows.len(), self.columns());
        let is_heading = |&edge: &usize| {
            self.token((edge, 0)).is_none_or(|corner| corner.symbol.is_empty())
                && counts((1..columns).map(|column| ordinal((edge, column))).collect())
                && counts(
                    (0..rows).filter(|&row| row != edge).map(|row| ordinal((row, 0))).collect(),
                )
        };
        if let Some(edge) = [0, rows.saturating_sub(1)]
            .into_iter()
            .find(is_heading)
            .filter(|_| self.walls.is_none())
        {
            self.rows.remove(edge);
            self.rows.iter_mut().for_each(|row| drop(row.remove(0)));
            self.doubts
                .push("The letters and numbers along two edges were taken for headings.".into());
        }
    }
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The first of some positions, and the greatest pitch that they all keep; 0 if there is but one.
fn pitch(positions: impl Iterator<Item = usize> + Clone) -> (usize, usize) {
    let first = positions.clone().min().unwrap_or(0);
    (first, positions.fold(0, |pitch, position| gcd(position - first, pitch)))
}
