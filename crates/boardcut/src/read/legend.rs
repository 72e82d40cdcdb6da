//! What the symbols of a packing puzzle mean. Its board settles that for all its other pictures.

use std::collections::BTreeSet;

use super::layout::{self, Table, Token, check_area};
use super::sections::Section;
use super::span::{SEPARATORS, Span};
use super::symbols::{is_blank, is_filler, is_shading, is_solid, is_yes_and_no, is_zero, quoted};
use super::{Blank, ReadOptions, shades};
use crate::error::{Error, Message, Remedy, Result};
use crate::grid::{Board, Copies, Grid, Piece, Puzzle, Square, Squares};
use crate::words::square;

/// How the board was typed. A piece is too small to settle that, so it follows the board.
pub struct Legend {
    pub grid: Option<Grid>,
    cell_width: Option<usize>,
    /// The symbols for no cell and for a cell of any colour, besides the usual ones.
    hole: Option<String>,
    cell: Option<String>,
    colours: Vec<String>,
    /// Whether dark and light squares are colours, rather than a cell and none.
    has_shades: bool,
}

impl Legend {
    pub fn new(options: &ReadOptions, grid: Option<Grid>) -> Self {
        Legend {
            grid,
            cell_width: options.cell_width,
            hole: None,
            cell: None,
            colours: Vec::new(),
            has_shades: false,
        }
    }

    pub fn board(
        &mut self,
        section: &Section,
        options: &ReadOptions,
        doubts: &mut Vec<Message>,
    ) -> Result<Board> {
        let mut grid = layout::on(section.picture()?, self.grid, options.cell_width)?;
        grid.settle_triangles(false);
        let is_left_to_us = options.leaves_symbols_open();
        self.has_shades = (is_left_to_us && shades::is_chessboard(&grid))
            || (options.blank == Some(Blank::Cell) && shades::has_both(&grid));
        if self.has_shades {
            shades::name_colours(&mut grid);
        }
        if let Some(cross) = grid.cross().filter(|_| is_left_to_us) {
            let doubt = grid.blank(&cross) + ".";
            grid.doubts.push(doubt.into());
        }
        doubts.extend(grid.doubts.iter().cloned());
        self.cell_width = self.cell_width.or((grid.layout == "wide cells").then_some(2));
        let symbols: BTreeSet<&str> = grid.tokens().map(|token| &*token.symbol).collect();
        let typed: Vec<&str> = symbols.into_iter().filter(|symbol| !is_blank(symbol)).collect();
        let is_no = |yes: &str, no: &str| is_yes_and_no(yes, no) || (is_zero(no) && is_filler(yes));
        let (cell, hole) = match typed[..] {
            [a, b] if options.cell.as_deref() == Some(a) => (Some(a), Some(b)),
            [a, b] if options.cell.as_deref() == Some(b) => (Some(b), Some(a)),
            _ if options.cell.is_some() => (options.cell.as_deref(), None),
            [only] if is_filler(only) => (Some(only), None),
            [a, b] if is_left_to_us && shades::alternate(&grid, [&|s| s == a, &|s| s == b]) => {
                (None, None)
            }
            [a, b] if is_no(a, b) => (Some(a), Some(b)),
            [a, b] if is_no(b, a) => (Some(b), Some(a)),
            _ => (None, None),
        };
        if options.blank != Some(Blank::Cell) || hole.is_none() {
            (self.cell, self.hole) = (cell.map(String::from), hole.map(String::from));
        }
        doubts.extend(self.hole.as_deref().map(|hole| {
            let doubt = format!("{} was taken for no cell; if it is a colour, ", quoted(hole));
            Remedy::BlankIsCell.after(doubt).then(".")
        }));
        let blanks_are_cells = options.blank.map_or(typed.is_empty(), |blank| {
            blank == Blank::Cell && hole.is_none() && !self.has_shades
        });
        let board = self.shape(&grid, blanks_are_cells, |_| false);
        self.colours.clone_from(&board.labels);
        check_cells(&board, section)?;
        Ok(board)
    }

    fn is_hole(&self, symbol: &str) -> bool {
        is_blank(symbol) || self.hole.as_deref() == Some(symbol)
    }

    fn is_plain(&self, symbol: &str) -> bool {
        is_solid(symbol) || self.cell.as_deref() == Some(symbol)
    }

    fn shape(
        &self,
        grid: &Table,
        blanks_are_cells: bool,
        is_also_hole: impl Fn(&str) -> bool,
    ) -> Board {
        let is_walled = grid.walls.as_ref().is_some_and(|walls| !walls.is_ruled);
        let is_hole =
            |symbol: &str| match blanks_are_cells || is_walled || grid.layout == "line art" {
                true => is_shading(symbol) && !is_solid(symbol),
                false => self.is_hole(symbol) || is_also_hole(symbol),
            };
        Board::labelled(&grid.map(|token| {
            let (symbol, is_plain) =
                (&*token.symbol, |it: &&str| self.is_plain(it) || is_blank(it));
            (!is_hole(symbol)).then(|| Some(symbol).filter(|it| !is_plain(it)))
        }))
    }

    fn grid<'a>(&self, lines: &[Span<'a>]) -> Result<Table<'a>> {
        let mut grid = layout::on(lines, self.grid, self.cell_width)?;
        if grid.layout == "wide cells" && self.cell_width.is_none() {
            grid = layout::on(lines, self.grid, Some(1))?;
        }
        if self.has_shades {
            shades::name_colours(&mut grid);
        }
        Ok(grid)
    }

    /// A piece that is one column of the board's words has nothing to show that they are words.
    fn column<'a>(&self, lines: &[Span<'a>]) -> Option<Table<'a>> {
        let words = lines.iter().map(|line| {
            line.part(line.text.trim().trim_end_matches(SEPARATORS).trim_end().trim_matches('"'))
        });
        let is_colour = |word: Span| {
            word.text.chars().count() > 1 && self.colours.iter().any(|colour| colour == word.text)
        };
        let is_one = |word: Span| !word.text.contains(SEPARATORS) && !word.text.contains(' ');
        (self.grid == Some(Grid::Square)
            && words.clone().any(is_colour)
            && words.clone().all(is_one))
        .then(|| layout::column(words))
    }

    pub fn piece(&self, section: &Section, name: &str, copies: Copies) -> Result<Piece> {
        let lines = section.picture()?;
        let mut shape = self.drawn(self.column(lines).map_or_else(|| self.grid(lines), Ok)?);
        check_cells(&shape, section)?;
        if self.colours.is_empty() && shape.labels.len() == 1 {
            shape = shape.plain();
        }
        Ok(Piece { name: name.into(), shape, copies, is_one_sided: false })
    }

    /// The pieces that are drawn side by side, each with its letter if it is drawn in one.
    pub fn pieces(&self, section: &Section) -> Result<Vec<(Option<String>, Board)>> {
        let (mut rest, mut pieces) = (section.picture()?, Vec::new());
        for &height in &section.heights {
            let lines = rest.split_off(..height).unwrap_or_default();
            let is_spaced =
                |grid: &Table| grid.layout != "words" || self.colours.iter().any(|it| it.len() > 1);
            let grid = self.grid(lines).ok().filter(is_spaced);
            let all = self.drawn(grid.map_or_else(|| layout::on(lines, self.grid, Some(1)), Ok)?);
            check_cells(&all, section)?;
            // On a plain board, letters are not colours, so they tell pieces apart.
            let are_names = self.colours.is_empty();
            let parts = all.parts(|a, b| !are_names || all.cells.get(a) == all.cells.get(b));
            pieces.extend(parts.take(Puzzle::MAX_PIECES + 1).map(|part| match are_names {
                true => (part.labels.first().cloned(), part.plain()),
                false => (None, part),
            }));
        }
        Ok(pieces)
    }

    fn drawn(&self, mut grid: Table) -> Board {
        grid.settle_triangles(false);
        // On a plain board, a piece may be typed in ones and zeros, or in any letter.
        let is_no = |symbol: &str| {
            let mut yeses = grid.tokens().map(|token| &*token.symbol).filter(|yes| *yes != symbol);
            self.colours.is_empty()
                && yeses.any(|yes| is_zero(symbol) || is_yes_and_no(yes, symbol))
        };
        let symbols: BTreeSet<&str> = grid.tokens().map(|token| &*token.symbol).collect();
        let noes: Vec<&str> = symbols.into_iter().take(3).filter(|symbol| is_no(symbol)).collect();
        self.shape(&grid, false, |symbol| noes.contains(&symbol))
    }

    /// A picture that lies over the whole board.
    fn overlay<'a>(&self, section: &Section<'a>, board: &Board) -> Result<Table<'a>> {
        let mut grid = self.grid(section.picture()?)?;
        if grid.grid == Grid::Triangle && grid.columns() + 1 == board.columns() {
            grid.shift();
        }
        let (rows, columns) = (grid.rows.len(), grid.columns());
        if (rows, columns) != (board.rows(), board.columns()) {
            return Err(section.lines[0].error(format!(
                "this picture is {rows}x{columns} and the board is {}x{}; draw all of the board, with '.' for the other cells",
                board.rows(),
                board.columns()
            )));
        }
        Ok(grid)
    }

    pub fn zone(&self, section: &Section, board: &Board) -> Result<Vec<Square>> {
        let grid = self.overlay(section, board)?;
        let is_typed = |token: &Token| !self.is_hole(&token.symbol);
        let is_mark = |token: &Token| is_typed(token) && !is_solid(&token.symbol);
        let has_marks = grid.tokens().any(is_mark);
        let zone =
            grid.map(|token| (is_mark(token) || (!has_marks && is_typed(token))).then_some(()));
        match zone.iter().find(|&((r, c), ())| !board.contains(r, c)) {
            Some((cell, ())) => {
                Err(at(&grid, cell, format!("the board has no cell at {}", square(cell))))
            }
            None => Ok(zone.iter().map(|(cell, ())| cell).collect()),
        }
    }

    pub fn place(&self, section: &Section, puzzle: &mut Puzzle) -> Result<()> {
        let grid = self.overlay(section, &puzzle.board)?;
        let names: Squares<&str> = grid.map(|token| {
            Some(&*token.symbol).filter(|symbol| !self.is_hole(symbol) && !is_solid(symbol))
        });
        puzzle.place(&names).map_err(|(cell, fault)| at(&grid, cell, fault))
    }
}

fn at(grid: &Table, cell: Square, message: String) -> Error {
    match grid.token(cell) {
        Some(token) => token.span.error(message),
        None => Error::invalid(message),
    }
}

fn check_cells(shape: &Board, section: &Section) -> Result<()> {
    if shape.area() == 0 {
        return Err(section.lines[0].error("the picture has no cells; type '#' for each cell"));
    }
    check_area(shape.area(), section.lines[0])
}
