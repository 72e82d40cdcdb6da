//! What the symbols of a packing puzzle mean. Its board settles that for all its other pictures.

use std::collections::BTreeSet;

use super::layout::{self, Grid, Token, check_area};
use super::sections::Section;
use super::span::{SEPARATORS, Span};
use super::symbols::{is_blank, is_filler, is_shading, is_solid, is_yes_and_no, is_zero, quoted};
use super::{Blank, ReadOptions, shades};
use crate::error::{Error, Message, Remedy, Result};
use crate::grid::{Board, Copies, Piece, Puzzle, Square, Squares, Turning};
use crate::words::square;

/// How the board was typed. A piece is too small to settle that, so it follows the board.
pub struct Legend {
    cell_width: Option<usize>,
    /// The symbols for no cell and for a cell of any colour, besides the usual ones.
    hole: Option<String>,
    cell: Option<String>,
    colours: Vec<String>,
    /// Whether dark and light squares are colours, rather than a cell and none.
    has_shades: bool,
}

/// The cells of a picture, less its margins.
fn shape(grid: &Grid, is_hole: impl Fn(&str) -> bool, is_plain: impl Fn(&str) -> bool) -> Board {
    let (mut labels, mut numbers) = (Vec::new(), rustc_hash::FxHashMap::default());
    let cells = grid.map(|token| {
        let symbol = &*token.symbol;
        let mut number = || {
            *numbers.entry(symbol).or_insert_with(|| {
                labels.push(symbol.to_owned());
                labels.len() as u32 - 1
            })
        };
        (!is_hole(symbol)).then(|| (!is_plain(symbol)).then(&mut number))
    });
    Board { cells: cells.cropped(), labels }
}

impl Legend {
    pub fn new(options: &ReadOptions) -> Self {
        Legend {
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
        let mut grid = layout::grid(section.picture()?, options.cell_width)?;
        let is_left_to_us = options.leaves_symbols_open();
        self.has_shades = (is_left_to_us && shades::is_chessboard(&grid))
            || (options.blank == Some(Blank::Cell) && shades::has_both(&grid));
        if self.has_shades {
            shades::name_colours(&mut grid);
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
        grid: &Grid,
        blanks_are_cells: bool,
        is_also_hole: impl Fn(&str) -> bool,
    ) -> Board {
        let is_walled = grid.walls.as_ref().is_some_and(|walls| !walls.is_ruled);
        let is_hole = |symbol: &str| match blanks_are_cells || is_walled {
            true => is_shading(symbol) && !is_solid(symbol),
            false => self.is_hole(symbol) || is_also_hole(symbol),
        };
        shape(grid, is_hole, |symbol| self.is_plain(symbol) || is_blank(symbol))
    }

    fn grid<'a>(&self, section: &Section<'a>) -> Result<Grid<'a>> {
        let mut grid = layout::grid(section.picture()?, self.cell_width)?;
        if grid.layout == "wide cells" && self.cell_width.is_none() {
            grid = layout::grid(&section.lines, Some(1))?;
        }
        if self.has_shades {
            shades::name_colours(&mut grid);
        }
        Ok(grid)
    }

    /// A piece that is one column of the board's words has nothing to show that they are words.
    fn column<'a>(&self, lines: &[Span<'a>]) -> Option<Grid<'a>> {
        let words = lines.iter().map(|line| {
            line.part(line.text.trim().trim_end_matches(SEPARATORS).trim_end().trim_matches('"'))
        });
        let is_colour = |word: Span| {
            word.text.chars().count() > 1 && self.colours.iter().any(|colour| colour == word.text)
        };
        let is_one = |word: Span| !word.text.contains(SEPARATORS) && !word.text.contains(' ');
        (words.clone().any(is_colour) && words.clone().all(is_one)).then(|| layout::column(words))
    }

    pub fn piece(&self, section: &Section, name: &str, copies: Copies) -> Result<Piece> {
        let grid = self.column(&section.lines).map_or_else(|| self.grid(section), Ok)?;
        // On a plain board, a piece may be typed in ones and zeros, or in any letter.
        let is_no = |symbol: &str| {
            let mut yeses = grid.tokens().map(|token| &*token.symbol).filter(|yes| *yes != symbol);
            self.colours.is_empty()
                && yeses.any(|yes| is_zero(symbol) || is_yes_and_no(yes, symbol))
        };
        let symbols: BTreeSet<&str> = grid.tokens().map(|token| &*token.symbol).collect();
        let noes: Vec<&str> = symbols.into_iter().take(3).filter(|symbol| is_no(symbol)).collect();
        let mut shape = self.shape(&grid, false, |symbol| noes.contains(&symbol));
        check_cells(&shape, section)?;
        if self.colours.is_empty() && shape.labels.len() == 1 {
            shape.cells.values.iter_mut().flatten().for_each(|label| *label = None);
            shape.labels.clear();
        }
        Ok(Piece { name: name.into(), shape, copies, is_one_sided: false })
    }

    /// A picture that lies over the whole board.
    fn overlay<'a>(&self, section: &Section<'a>, board: &Board) -> Result<Grid<'a>> {
        let grid = self.grid(section)?;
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
        let (parts, count) = names.parts(|a, b| names.get(a) == names.get(b));
        let mut copies = vec![Vec::new(); count];
        parts.iter().for_each(|(cell, part)| copies[part as usize].push(cell));
        let mut taken: BTreeSet<Square> =
            puzzle.placed.iter().flat_map(|placed| placed.1.clone()).collect();
        let mut used = vec![0; puzzle.pieces.len()];
        puzzle.placed.iter().for_each(|placed| used[placed.0] += 1);
        for cells in copies {
            let name = names.get(cells[0]).unwrap_or_default();
            let fault = |message: String| Err(at(&grid, cells[0], message));
            let Some(number) = puzzle.pieces.iter().position(|piece| piece.name == name) else {
                return fault(format!(
                    "no piece is named {}; if names are longer than a letter, put spaces between the cells, and name a set in the file with 'pieces SET'",
                    quoted(name)
                ));
            };
            if let Some(&cell) =
                cells.iter().find(|&&(r, c)| !puzzle.board.contains(r, c) || !taken.insert((r, c)))
            {
                return Err(at(
                    &grid,
                    cell,
                    format!("the board has no free cell at {}", square(cell)),
                ));
            }
            let piece = &puzzle.pieces[number];
            if !piece.can_lie_on(&puzzle.board, &cells, Turning::Flip) {
                return fault(format!(
                    "piece {name} has not the shape and colours of these cells; copies that touch need a 'placed' section each"
                ));
            }
            used[number] += 1;
            if used[number] > piece.copies.most {
                return fault(format!("piece {name} is placed more often than it has copies"));
            }
            puzzle.placed.push((number, cells));
        }
        Ok(())
    }
}

fn at(grid: &Grid, cell: Square, message: String) -> Error {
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
