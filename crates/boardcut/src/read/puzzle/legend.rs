//! What the symbols of a packing puzzle mean. Its board settles that for all its other pictures.

use super::sections::Section;
use crate::error::{Remedy, Result};
use crate::grid::{Board, Copies, Grid, Piece, Puzzle, Square};
use crate::read::board::{self, Candidate, Role, colour};
use crate::read::forms::{self, Table, check_area};
use crate::read::options::{Form, ReadOptions};
use crate::read::symbols::{is_blank, is_dark, is_solid, is_yes_and_no};
use crate::read::text::{SEPARATORS, Span};
use crate::words::square;

/// How the board was typed. A piece is too small to settle that, so it follows the board.
#[derive(Default)]
pub struct Legend {
    /// The grid, and the width of a cell if the user gave it.
    options: ReadOptions,
    /// Whether cells are two characters wide, if the board shows that.
    is_wide: Option<bool>,
    /// The symbols for no cell and for a cell of any colour, besides the usual ones.
    holes: Vec<String>,
    cells: Vec<String>,
    colours: Vec<String>,
    /// Whether dark and light squares are colours, rather than a cell and none.
    has_shades: bool,
}

impl Legend {
    /// For a board that is given by its size.
    pub fn plain(grid: Grid, given: &ReadOptions) -> Self {
        let options = ReadOptions { cell_width: given.cell_width, ..ReadOptions::new().grid(grid) };
        Legend { options, cells: Vec::from_iter(given.cell.clone()), ..Legend::default() }
    }

    pub fn of(board: &Candidate, given: &ReadOptions) -> Self {
        let symbols = |role| board.key.symbols(&board.table, role).map(String::from);
        // Dots that are the board's cells still stand for no cell in a piece.
        let is_reversed = board.settings().cell.is_some() && symbols(Role::Hole).next().is_some();
        Legend {
            is_wide: Some(board.table.form == Form::Wide),
            holes: symbols(Role::Hole).filter(|it| it != "#").collect(),
            cells: symbols(Role::Cell)
                .filter(|it| it != "." && (is_reversed || !(is_blank(it) || it == "0")))
                .collect(),
            colours: board.board.labels.clone(),
            has_shades: board.key.has_shades,
            ..Legend::plain(board.board.grid(), given)
        }
    }

    /// `None` for no cell, and else the cell's colour, if it has one.
    fn meaning<'s>(&self, symbol: &'s str) -> Option<Option<&'s str>> {
        let symbol = if self.has_shades { colour(symbol) } else { symbol };
        let is_in = |list: &[String]| list.iter().any(|it| it == symbol);
        match () {
            () if is_in(&self.cells) => Some(None),
            () if is_in(&self.holes) || is_blank(symbol) => None,
            () => Some((!is_solid(symbol)).then_some(symbol)),
        }
    }

    /// The readings of a picture, the likeliest first. There is at least one.
    fn tables<'a>(&self, lines: &[Span<'a>], options: &ReadOptions) -> Result<Vec<Table<'a>>> {
        let mut tables = forms::read(lines, options)?;
        let is_wide = |table: &Table| table.form == Form::Wide;
        if tables.iter().any(is_wide) && !tables.iter().all(is_wide) {
            if self.is_wide.is_none() && tables.iter().any(|table| table.texts().any(is_dark)) {
                let doubt = "a cell here may be one character wide, or two; ";
                return Err(lines[0].error(Remedy::CellWidth.after(doubt)));
            }
            tables.retain(|table| is_wide(table) == (self.is_wide == Some(true)));
        }
        Ok(tables)
    }

    /// A piece that is one column of the board's words has nothing to show that they are words.
    fn column(&self, lines: &[Span]) -> Option<Board> {
        let words = Vec::from_iter(lines.iter().map(|line| {
            line.text.trim().trim_end_matches(SEPARATORS).trim_end().trim_matches('"')
        }));
        let is_colour = |word: &&str| self.colours.iter().any(|colour| colour == word);
        let is_column = words.iter().any(|word| word.chars().count() > 1 && is_colour(word))
            && words.iter().all(|word| is_colour(word) || is_solid(word));
        let cells =
            words.iter().zip(0..).map(|(word, row)| ((row, 0), self.meaning(word).flatten()));
        Board::from_labelled_cells(cells)
            .ok()
            .filter(|_| is_column && self.options.grid == Some(Grid::Square))
    }

    /// Of the readings of a picture, the one that hangs together best.
    fn shape(&self, lines: &[Span], options: &ReadOptions) -> Result<Board> {
        let tables = self.tables(lines, options)?.into_iter().map(|table| {
            let readings = board::without_holes(table)?;
            let mut walls = readings.iter().filter_map(|it| it.regions.as_ref()?.walls.first());
            let fault = "there are walls inside this shape; draw only its outline, and shade any hole with #";
            walls.next().map(|wall| wall.span.error(fault)).map_or(Ok(readings.clone()), Err)
        });
        let (tables, misses): (Vec<_>, Vec<_>) = tables.partition(Result::is_ok);
        let shapes = tables.iter().flatten().map(|readings| self.drawn(&readings[0]));
        let shape =
            shapes.filter(|it| it.area() > 0).min_by_key(|it| it.cells.parts(|_, _| true).1);
        let Some(shape) = shape else {
            misses.into_iter().try_for_each(|miss| miss.map(drop))?;
            return Err(lines[0].error("the picture has no cells; type '#' for each cell"));
        };
        check_area(shape.area(), lines[0]).map(|()| shape)
    }

    fn drawn(&self, table: &Table) -> Board {
        // Between drawn lines or in boxes, an empty square is a cell, unless others are filled.
        let is_drawn =
            table.regions.as_ref().is_some_and(|it| !it.is_ruled() || table.form == Form::Art)
                || (table.texts().all(is_blank) && matches!(table.form, Form::Ruled | Form::Boxes));
        let is_one_symbol = table.texts().filter(|it| !is_blank(it)).count() == 1
            && table.texts().all(|it| self.meaning(it).is_none() || it == ".");
        // On a plain board, a piece may be typed in ones and zeros, or in any letter.
        let is_no = |symbol: &str| {
            self.colours.is_empty()
                && table
                    .texts()
                    .take(3)
                    .any(|yes| yes != symbol && (symbol == "0" || is_yes_and_no(yes, symbol)))
        };
        Board::labelled(&table.map(|symbol| match self.meaning(symbol) {
            None if is_drawn || (is_one_symbol && !is_blank(symbol)) => Some(None),
            meaning => meaning.filter(|_| !is_no(symbol)),
        }))
    }

    pub fn piece(&self, section: &Section, name: &str, copies: Copies) -> Result<Piece> {
        let lines = section.picture()?;
        let mut shape = self.column(lines).map_or_else(|| self.shape(lines, &self.options), Ok)?;
        if self.colours.is_empty() && shape.labels.len() == 1 {
            shape = shape.plain();
        }
        Ok(Piece { name: name.into(), shape, copies, is_one_sided: false })
    }

    /// The pieces that are drawn side by side, each with its letter if it is drawn in one.
    pub fn pieces(&self, section: &Section) -> Result<Vec<(Option<String>, Board)>> {
        let (mut rest, mut pieces) = (section.picture()?, Vec::new());
        // On a plain board, letters are not colours, so they tell pieces apart.
        let are_names = self.colours.is_empty();
        for &height in &section.heights {
            let lines = rest.split_off(..height).unwrap_or_default();
            // The gaps between pieces are not those between words.
            let has_words = self.colours.iter().any(|colour| colour.chars().count() > 1);
            let has_runs = lines.iter().flat_map(|line| line.words()).any(|it| {
                it.text.len() > 1 && it.text.bytes().all(|it| it.is_ascii_alphanumeric())
            });
            let width = self
                .options
                .cell_width
                .or((has_runs && !has_words && self.is_wide != Some(true)).then_some(1));
            let all =
                self.shape(lines, &ReadOptions { cell_width: width, ..self.options.clone() })?;
            if are_names && all.has_labels() && all.cells.iter().any(|cell| cell.1.is_none()) {
                return Err(lines[0].error("these pieces are drawn partly in letters; draw each in its own letter or all in '#', and put // before any names"));
            }
            let parts = all.parts(|a, b| !are_names || all.cells.get(a) == all.cells.get(b));
            pieces.extend(parts.take(Puzzle::MAX_PIECES + 1).map(|part| match are_names {
                true => (part.labels.first().cloned(), part.plain()),
                false => (None, part),
            }));
        }
        Ok(pieces)
    }

    /// A picture that lies over the whole board.
    fn overlay<'a>(&self, section: &Section<'a>, board: &Board) -> Result<Table<'a>> {
        let mut tables = self.tables(section.picture()?, &self.options)?;
        let size = |table: &Table| (table.squares.rows, table.squares.columns);
        match tables.iter().position(|table| size(table) == (board.rows(), board.columns())) {
            Some(place) => Ok(tables.swap_remove(place)),
            None => Err(section.lines[0].error(format!(
                "this picture is {}x{} and the board is {}x{}; draw all of the board, with '.' for the other cells",
                size(&tables[0]).0,
                size(&tables[0]).1,
                board.rows(),
                board.columns()
            ))),
        }
    }

    fn is_typed(&self, symbol: &str) -> bool {
        !is_blank(symbol) && self.meaning(symbol).is_some()
    }

    pub fn zone(&self, section: &Section, board: &Board) -> Result<Vec<Square>> {
        let table = self.overlay(section, board)?;
        let has_marks = table.texts().any(|symbol| self.is_typed(symbol) && !is_solid(symbol));
        let zone = table.map(|symbol| {
            (self.is_typed(symbol) && !(has_marks && is_solid(symbol))).then_some(())
        });
        match zone.iter().find(|&((r, c), ())| !board.contains(r, c)) {
            Some((cell, ())) => {
                Err(table.rows[cell.0].error(format!("the board has no cell at {}", square(cell))))
            }
            None => Ok(zone.iter().map(|(cell, ())| cell).collect()),
        }
    }

    pub fn place(&self, section: &Section, puzzle: &mut Puzzle) -> Result<()> {
        let table = self.overlay(section, &puzzle.board)?;
        let names =
            table.map(|symbol| Some(symbol).filter(|it| self.is_typed(it) && !is_solid(it)));
        puzzle.place(&names).map_err(|(cell, fault)| table.rows[cell.0].error(fault))
    }
}
