//! The lines of one picture, as the grammars see them.

use std::cell::OnceCell;
use std::cmp::Reverse;

use super::Grammar;
use super::table::{Layout, Table};
use crate::error::Result;
use crate::grid::Grid;
use crate::read::options::Form;
use crate::read::text::{Glyph, Span, glyphs};

pub struct Picture<'s, 'a> {
    pub lines: &'s [Span<'a>],
    /// Its grid, if a setting or a comment names it.
    pub grid: Option<Grid>,
    pub cell_width: Option<usize>,
    /// Which bytes occur, so that most grammars can pass at a glance.
    bytes: [bool; 256],
    glyphs: OnceCell<Vec<Vec<Glyph<'a>>>>,
}

impl<'s, 'a> Picture<'s, 'a> {
    pub fn new(lines: &'s [Span<'a>], grid: Option<Grid>, cell_width: Option<usize>) -> Self {
        let mut bytes = [false; 256];
        lines
            .iter()
            .flat_map(|line| line.text.bytes())
            .for_each(|it| bytes[usize::from(it)] = true);
        Picture { lines, grid, cell_width, bytes, glyphs: OnceCell::new() }
    }

    /// The tables of these grammars; or if there are none, the first error.
    pub fn read(&self, grammars: &[Grammar]) -> Result<Vec<Table<'a>>> {
        // The first error is told, unless it is about junk and a later form finds less of that,
        // or as much among more squares.
        let (mut tables, mut miss) = (Vec::new(), None);
        for grammar in grammars {
            let own = grammar(self).unwrap_or_else(|error| {
                miss.get_or_insert((error, (0, Reverse(0))));
                Vec::new()
            });
            for table in own {
                match table.junk() {
                    Some((error, junk)) => {
                        let squares = table.symbols.iter().map(|it| it.tally).sum::<usize>();
                        let own = (error, (junk, Reverse(squares)));
                        miss = miss.into_iter().chain([own]).min_by_key(|it| it.1);
                    }
                    None => tables.push(table),
                }
            }
        }
        match tables.is_empty() {
            true => Err(miss.map_or_else(|| self.lines[0].expected("a row of cells"), |it| it.0)),
            false => Ok(tables),
        }
    }

    pub fn has(&self, letters: &str) -> bool {
        letters.chars().any(|letter| match u8::try_from(letter).ok().filter(u8::is_ascii) {
            Some(byte) => self.bytes[usize::from(byte)],
            None => !self.is_ascii() && self.lines.iter().any(|line| line.text.contains(letter)),
        })
    }

    pub fn is_ascii(&self) -> bool {
        !self.bytes[128..].contains(&true)
    }

    /// Whether any line has a space between two of its characters.
    pub fn has_gaps(&self) -> bool {
        self.lines.iter().any(|line| line.text.trim().contains(char::is_whitespace))
    }

    /// Whether a cell may lie at every row and column, as it may in most forms.
    pub fn is_full_grid(&self) -> bool {
        !matches!(self.grid, Some(Grid::Hexagon | Grid::Quarter))
    }

    pub fn glyphs(&self) -> &[Vec<Glyph<'a>>] {
        self.glyphs.get_or_init(|| self.lines.iter().map(glyphs).collect())
    }

    pub fn layout(&self, form: Form) -> Layout<'a> {
        Layout::new(form, self.grid.unwrap_or_default(), self.lines[0])
    }
}
