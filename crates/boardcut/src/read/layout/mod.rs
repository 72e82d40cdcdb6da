//! Cuts the lines of a picture into a grid of tokens, by whatever separates its squares.

mod brackets;
mod characters;
mod fields;
mod walls;

use std::borrow::Cow;

use super::span::Span;
use super::text::is_invisible;
use crate::error::{Error, Message, Result};
use crate::grid::{Size, Squares};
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

pub struct Grid<'a> {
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

/// `lines` is not empty. `cell_width` is the characters in a square, if that is known.
pub fn grid<'a>(lines: &[Span<'a>], cell_width: Option<usize>) -> Result<Grid<'a>> {
    let grid = if let Some(grid) = walls::read(lines) {
        grid?
    } else if let Some(grid) = brackets::read(lines) {
        grid?
    } else if let Some(grid) = fields::read(lines) {
        grid?
    } else {
        return characters::read(lines, cell_width)?.checked(lines[0]);
    };
    // Each row may be one string of a program, or one field of a spreadsheet.
    let only_token = |row: &Row<'a>| match &row
        .iter()
        .flatten()
        .filter(|token| !token.symbol.is_empty())
        .collect::<Vec<_>>()[..]
    {
        [token] if token.span.text.contains(&*token.symbol) => Some(token.span),
        _ => None,
    };
    let strings: Option<Vec<Span>> = grid.rows.iter().map(only_token).collect();
    let is_picture = |strings: &Vec<Span>| {
        strings.iter().any(|row| row.text.trim().chars().count() > 1)
            && (grid.columns() <= 2 || strings.iter().any(|row| row.text.contains("##")))
    };
    match strings.filter(|strings| grid.walls.is_none() && is_picture(strings)) {
        Some(strings) => characters::read(&strings, cell_width)?.checked(lines[0]),
        None => grid.checked(lines[0]),
    }
}

/// One square to a line.
pub fn column<'a>(words: impl Iterator<Item = Span<'a>>) -> Grid<'a> {
    Grid::new(words.map(|word| vec![Some(Token::new(word))]).collect(), "words")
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

impl<'a> Grid<'a> {
    pub fn new(rows: Vec<Row<'a>>, layout: &'static str) -> Self {
        Grid { rows, layout, walls: None, doubts: Vec::new() }
    }

    fn checked(mut self, at: Span) -> Result<Self> {
        check_extent(self.rows.len(), self.columns(), at)?;
        self.drop_headings();
        Ok(self)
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
