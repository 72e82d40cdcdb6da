//! What the tokens of a board mean: which are cells, and which of those are marked.
//!
//! The picture usually settles it, since under the wrong reading the board falls apart.

use std::collections::BTreeMap;

use super::layout::{self, Table, Token, check_area};
use super::sections::{Heading, board_heading};
use super::span::{SEPARATORS, Span};
use super::symbols::{is_blank, is_emblem, is_filler, is_solid, is_yes_and_no, is_zero, quoted};
use super::text::{self, Block, Document};
use super::{Blank, ReadOptions, Reading, doubt, foreign, shades};
use crate::error::{Error, Remedy, Result};
use crate::grid::{Board, Grid, Size};
use crate::words::counted;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Hole,
    Cell,
    Mark,
}

/// The symbols of a picture, each with its first token.
struct Picture<'g, 'a> {
    grid: &'g Table<'a>,
    symbols: BTreeMap<&'g str, &'g Token<'a>>,
}

pub fn read(text: &str, options: &ReadOptions) -> Result<Reading> {
    foreign::refuse(text)?;
    let (mut document, mut blocks) = Document::whole(text::lines(text))?;
    let known = options.grid.or(document.grid);
    if let Some(size) = (!document.is_literal).then(|| take_size(&mut blocks)).flatten() {
        let board = Board::of(size, known)?;
        let summary = summary(&board, "a size", &BTreeMap::new());
        let (title, doubts) =
            (document.title.map(String::from), Vec::from_iter(document.skipped()));
        return Ok(Reading::new(board, title, summary, doubts));
    }
    let lines = board_lines(&mut document, &blocks)?;
    let grid = if document.is_literal {
        layout::literal(&lines, known.unwrap_or_default())?
    } else {
        guess(&lines, known, options)?
    };
    let mut picture = Picture { grid: &grid, symbols: BTreeMap::new() };
    for token in grid.tokens() {
        picture.symbols.entry(&token.symbol).or_insert(token);
    }
    let roles = match document.is_literal {
        true => picture.assign(|symbol| match symbol {
            "#" => Role::Cell,
            "." => Role::Hole,
            _ => Role::Mark,
        })?,
        false => picture.roles(options)?,
    };
    if options.leaves_symbols_open() && !document.is_literal {
        doubt::check_numbering(&lines, &grid)?;
        doubt::check_marks(&grid, |it| roles[it] == Role::Mark, |it| roles[it] == Role::Cell)?;
    }

    let board = Board::labelled(&grid.map(|token| match roles[&*token.symbol] {
        Role::Hole => None,
        Role::Cell => Some(None),
        Role::Mark => Some(Some(&*token.symbol)),
    }));
    check_area(board.area(), lines[0])?;
    if board.area() == 0 {
        return Err(lines[0].error("the picture has no cells; type '#' for each cell"));
    }
    let mut doubts = grid.doubts.clone();
    doubts.extend(document.skipped());
    let summary = summary(&board, grid.layout, &roles);
    Ok(Reading::new(board, document.title.map(String::from), summary, doubts))
}

fn guess<'a>(lines: &[Span<'a>], known: Option<Grid>, options: &ReadOptions) -> Result<Table<'a>> {
    let mut grid = layout::on(lines, known, options.cell_width)?;
    grid.settle_triangles(false);
    if options.leaves_symbols_open() {
        if shades::is_chessboard(&grid) {
            shades::name_colours(&mut grid);
        }
        if let Some(cross) = grid.cross() {
            let rest = Picture { grid: &grid, symbols: BTreeMap::new() };
            let first = grid.tokens().find(|token| token.symbol == cross);
            if let Some(first) = first.filter(|_| !rest.fills_picture(|symbol| symbol != cross)) {
                let doubt =
                    format!("'{cross}' could be no cell or a mark; type '.' for no cell, or ");
                return Err(first.span.error(Remedy::BlankIsCell.after(doubt)));
            }
            let doubt = grid.blank(&cross) + "; if it is a mark, ";
            grid.doubts.push(Remedy::BlankIsCell.after(doubt).then("."));
        }
    }
    let is_above_one =
        |token: &Token| token.symbol.parse::<i32>().is_ok_and(|number| !(0..=1).contains(&number));
    if grid.grid == Grid::Square && grid.layout != "characters" && grid.tokens().any(is_above_one) {
        grid = grid.as_coordinates()?.unwrap_or(grid);
    }
    Ok(grid)
}

/// Drops the heading that a packing puzzle has above its board. A size that stands alone, with or
/// without that heading, is the board.
fn take_size(blocks: &mut Vec<Block>) -> Option<Size> {
    let first = blocks.first()?.lines[0];
    let is_alone = blocks.len() == 1 && blocks[0].lines.len() == 1;
    let size = match board_heading(first) {
        Some(Heading::Board(size)) => {
            blocks[0].lines.remove(0);
            blocks.retain(|block| !block.lines.is_empty());
            size
        }
        // Digits alone are a row of cells.
        _ => first.text.parse().ok().filter(|_| first.text.trim().parse::<u64>().is_err()),
    };
    size.filter(|_| is_alone)
}

/// One block, or lines with a blank line after each.
fn board_lines<'a>(document: &mut Document<'a>, blocks: &[Block<'a>]) -> Result<Vec<Span<'a>>> {
    let mut lines = Vec::from_iter(blocks.iter().flat_map(|block| block.lines.iter().copied()));
    if blocks.len() > 1 {
        // A line that stood alone could not be compared with the rows.
        document.trim(&mut lines)?;
    }
    let (Some(first), Some(last)) = (lines.first(), lines.last()) else {
        return Err(Error::invalid(
            "there is no board here; type one with '#' for each cell and '.' for none",
        ));
    };
    let is_kept = |line: &Span| (first.line..=last.line).contains(&line.line);
    let kept = Vec::from_iter(blocks.iter().filter(|block| block.lines.iter().any(is_kept)));
    let is_one_row_apart =
        |block: &&Block| block.lines.len() == 1 || block.lines[0].text.contains(SEPARATORS);
    match kept.get(1).filter(|_| !kept.iter().all(is_one_row_apart)) {
        Some(second) => Err(second.lines[0].error(
            "a second picture starts here; remove the blank line above if it is the same board",
        )),
        None => Ok(lines),
    }
}

impl<'g> Picture<'g, '_> {
    fn is_connected(&self, is_cell: impl Fn(&str) -> bool) -> bool {
        self.grid.map(|token| is_cell(&token.symbol).then_some(())).is_connected()
    }

    /// Whether these symbols alone make one shape that reaches every side of the picture.
    fn fills_picture(&self, is_cell: impl Fn(&str) -> bool) -> bool {
        let [own, all] = [false, true].map(|all| {
            self.grid.map(|token| (all || is_cell(&token.symbol)).then_some(())).cropped()
        });
        own.is_connected() && (own.rows, own.columns) == (all.rows, all.columns)
    }

    /// Whether it is how boardcut draws a hole.
    fn is_shaded(&self, symbol: &str) -> bool {
        symbol.starts_with("░░") || (self.grid.layout == "line art" && symbol == "░")
    }

    fn doubt(&self, symbol: &str, readings: &str, remedy: Remedy) -> Error {
        let doubt = format!("{} could be {readings}; ", quoted(symbol));
        self.symbols[symbol].span.error(remedy.after(doubt))
    }

    fn assign(&self, role: impl Fn(&str) -> Role) -> Result<BTreeMap<&'g str, Role>> {
        Ok(self.symbols.keys().map(|&symbol| (symbol, role(symbol))).collect())
    }

    fn roles(&self, options: &ReadOptions) -> Result<BTreeMap<&'g str, Role>> {
        let all: Vec<&str> = self.symbols.keys().copied().collect();
        if let Some(cell) = options.cell.as_deref() {
            if !all.contains(&cell) {
                return Err(Error::invalid(
                    Remedy::OtherCell.after(format!("the board has no {}, ", quoted(cell))),
                ));
            }
            let is_none = |symbol: &str| {
                options.blank != Some(Blank::Cell) && (all.len() == 2 || is_blank(symbol))
            };
            return self.assign(|s| {
                if s == cell {
                    Role::Cell
                } else if is_none(s) {
                    Role::Hole
                } else if is_blank(s) {
                    Role::Cell
                } else {
                    Role::Mark
                }
            });
        }

        let solid = all.iter().copied().find(|symbol| is_solid(symbol));
        // Beside '#', a zero is a label like any other digit, unless it could be the only blank.
        let zero_is_blank = solid != Some("#") || all.len() == 2;
        let is_no = |symbol: &str| {
            options.blank != Some(Blank::Cell)
                && matches!(all[..], [a, b] if is_yes_and_no(if a == symbol { b } else { a }, symbol))
        };
        let is_blank =
            |symbol: &str| is_blank(symbol) || (is_zero(symbol) && zero_is_blank) || is_no(symbol);
        let (blanks, others): (Vec<&str>, Vec<&str>) =
            all.iter().partition(|symbol| is_blank(symbol));
        if let ([a, b], true) = (&others[..], blanks.is_empty())
            && let Some(cell) = self.cell_of_pair([a, b], options.blank)?
        {
            return self.assign(|symbol| if symbol == cell { Role::Cell } else { Role::Hole });
        }

        let is_one_symbol = others.iter().all(|symbol| symbol.eq_ignore_ascii_case(others[0]))
            && (others.len() == 1 || others.iter().all(|s| is_filler(s)));
        let blank = match (options.blank, solid) {
            (Some(blank), _) => blank,
            _ if blanks.is_empty() => Blank::Hole,
            _ if others.is_empty() => Blank::Cell,
            (_, Some("#")) if is_zero(blanks[0]) => {
                return Err(self.doubt(blanks[0], "no cell or a mark", Remedy::SettleBlank));
            }
            // Light squares on a dark ground.
            (_, Some(solid))
                if solid != "#"
                    && all.len() == 2
                    && !self.is_connected(is_solid)
                    && self.fills_picture(is_blank) =>
            {
                return self
                    .assign(|symbol| if is_blank(symbol) { Role::Cell } else { Role::Hole });
            }
            (_, Some(_)) => Blank::Hole,
            (_, None) => self.settle(&blanks, is_one_symbol && is_filler(others[0]), |symbol| {
                !is_blank(symbol)
            })?,
        };
        self.assign(|symbol| match blank {
            _ if self.is_shaded(symbol) => Role::Hole,
            // Beside another blank, or in a ruled grid, these are the true holes.
            Blank::Cell
                if (symbol.is_empty()
                    && blanks.iter().any(|it| !it.is_empty() && !self.is_shaded(it)))
                    || (symbol.starts_with('░') && self.grid.walls.is_some()) =>
            {
                Role::Hole
            }
            Blank::Cell if is_zero(symbol) && solid == Some("#") => Role::Mark,
            Blank::Cell if is_blank(symbol) => Role::Cell,
            Blank::Hole if is_blank(symbol) => Role::Hole,
            Blank::Hole if is_one_symbol => Role::Cell,
            _ if is_solid(symbol) => Role::Cell,
            _ => Role::Mark,
        })
    }

    /// What blanks are in a picture with no symbol for an unmarked cell.
    fn settle(
        &self,
        blanks: &[&str],
        is_filled: bool,
        is_typed: impl Fn(&str) -> bool,
    ) -> Result<Blank> {
        let is_connected = self.is_connected(&is_typed);
        let typed = self.grid.tokens().filter(|token| is_typed(&token.symbol)).count();
        let is_walled = self.grid.walls.as_ref().is_some_and(|walls| !walls.is_ruled)
            || (self.grid.layout == "line art" && !is_filled);
        if is_walled || self.symbols.keys().any(|symbol| self.is_shaded(symbol)) {
            Ok(Blank::Cell)
        } else if is_connected && (is_filled || self.fills_picture(&is_typed)) {
            Ok(Blank::Hole)
        } else if !is_connected && (!is_filled || 3 * typed <= self.grid.tokens().count()) {
            Ok(Blank::Cell)
        } else {
            Err(self.doubt(blanks[0], "no cell or an unmarked cell", Remedy::SettleBlank))
        }
    }

    /// Of two symbols that are not blanks, the one that is a cell while the other is none.
    /// `None` if both are cells.
    fn cell_of_pair<'s>(
        &self,
        mut pair: [&'s str; 2],
        blank: Option<Blank>,
    ) -> Result<Option<&'s str>> {
        pair.sort_by_key(|symbol| (!is_solid(symbol), !is_filler(symbol)));
        let is_label = |symbol: &str| symbol.chars().all(char::is_alphanumeric);
        let is_chequered = !self.is_connected(|symbol| symbol == pair[0])
            && !self.is_connected(|symbol| symbol == pair[1]);
        match blank {
            Some(Blank::Cell) => return Ok(None),
            _ if is_label(pair[1]) && (is_label(pair[0]) || is_solid(pair[0])) => return Ok(None),
            None if is_chequered || (pair[0] == "#" && is_emblem(pair[1])) => return Ok(None),
            _ if is_solid(pair[0]) && blank.is_some() => return Ok(Some(pair[0])),
            _ => {}
        }
        match pair.map(|cell| self.fills_picture(|symbol| symbol == cell)) {
            _ if pair[0] == "#" => {
                Err(self.doubt(pair[1], "no cell or a mark", Remedy::SettleBlank))
            }
            [true, false] => Ok(Some(pair[0])),
            [false, true] => Ok(Some(pair[1])),
            _ => Err(self.doubt(pair[0], "the cell or the blank", Remedy::NameCell)),
        }
    }
}

pub fn extent(board: &Board) -> String {
    match board.grid() {
        Grid::Square => {
            format!("{} in {}x{}", counted(board.area(), "cell"), board.rows(), board.columns())
        }
        grid => counted(board.area(), grid.noun()),
    }
}

fn summary(board: &Board, layout: &str, roles: &BTreeMap<&str, Role>) -> String {
    const MOST: usize = 8;
    let mut parts = vec![format!("{}, read as {layout}", extent(board))];
    for (role, meaning) in [(Role::Cell, "a cell"), (Role::Hole, "no cell")] {
        let symbols: Vec<String> =
            roles.iter().filter(|entry| *entry.1 == role).map(|entry| quoted(entry.0)).collect();
        parts.extend(
            (!symbols.is_empty()).then(|| format!("{} is {meaning}", symbols.join(" or "))),
        );
    }
    let marks = board
        .labels
        .iter()
        .zip(board.tallies())
        .take(MOST)
        .map(|(label, tally)| format!("{tally} of {}", quoted(label)));
    let marks: Vec<String> =
        marks.chain((board.labels.len() > MOST).then(|| "and more".into())).collect();
    parts.extend((!marks.is_empty()).then(|| format!("marks: {}", marks.join(", "))));
    parts.join("; ")
}
