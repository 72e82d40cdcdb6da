//! What the tokens of a drawing mean: which piece each square belongs to.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use serde_json::value::RawValue;

use super::layout::{self, Table, Walls, check_area};
use super::span::Span;
use super::symbols::{is_blank, is_shading};
use super::text::{self, Block, Document, Visitor};
use super::{Drawing, abreast, header, json};
use crate::error::{Error, Remedy, Result};
use crate::grid::{Board, Dissection, Grid, Problem, Size, Square, Squares};

/// `known` is the grid of drawings that do not declare their own.
pub fn each(text: &str, known: Option<Grid>, visit: Visitor<Drawing>) -> Result<()> {
    // Where every piece is optional, one packing has none.
    let may_be_empty = LazyCell::new(
        || matches!(header::find(text), Ok(Some(header)) if header.problem == Problem::Packing),
    );
    let mut ending = Err(Error::invalid(
        "there is no drawing here; type one with a letter for each piece and '.' for no cell",
    ));
    let mut visit = |title: Option<&str>, drawing| {
        ending = Ok(());
        visit(title, drawing)
    };
    if let Some(output) = json::output(text)? {
        for numbered in output.solutions.into_iter().zip(1..) {
            visit(
                None,
                from_json(numbered, output.grid.or(known).unwrap_or_default(), || *may_be_empty)?,
            )?;
        }
        return ending;
    }
    Document::default().scan(text::lines(text), &mut |document, block| {
        let (start, whole) =
            (block.lines[0], dissection(&block.lines, document.grid.or(known), block.is_solvers));
        for (typed, doubt) in
            abreast(&block, &whole).map_or_else(|| whole.map(|it| vec![it]), Ok)?
        {
            if typed.pieces() == 0 && !*may_be_empty {
                return Err(start.error("this drawing has no pieces; type a letter for each piece"));
            }
            let drawing = Drawing::new(typed, block.remark.map(String::from), start.line);
            visit(document.title, Drawing { doubt, ..drawing })?;
        }
        Ok(())
    })?;
    ending
}

/// A drawing, and any doubt about how it was read.
type Typed = (Dissection, Option<String>);

/// The drawings that stand side by side in a block, if it is more likely those than one `whole`.
/// They are of one size, and have the same names for their pieces.
fn abreast(block: &Block, whole: &Result<Typed>) -> Option<Vec<Typed>> {
    let whole = whole.as_ref().map(|it| &it.0);
    let top = block.lines[0].text.trim();
    let is_tidy = |it: &Dissection| {
        let pieces = it.cells();
        it.patches().pieces() == it.pieces()
            && pieces.iter().any(|it| it.len() > 1)
            && pieces.iter().all(|it| it.len() == pieces[0].len())
    };
    // boardcut's own walls, round a board in several parts, have gutters of whole squares.
    let is_own =
        || top.contains('┌') && top.chars().enumerate().all(|(at, c)| c != '┌' || at % 4 == 0);
    let has_walls = || block.lines.iter().any(|line| line.text.contains(['|', '│']));
    if block.is_solvers
        || whole.is_ok_and(|it| it.grid() != Grid::Square)
        || !top.contains(char::is_whitespace)
        || (whole.is_ok() && is_own())
        || (whole.is_ok_and(is_tidy) && !has_walls())
    {
        return None;
    }
    let names =
        |it: &Dissection| BTreeSet::from_iter((0..it.pieces()).map(|n| it.name(n).into_owned()));
    [2, 1].into_iter().find_map(|gutter| {
        let parts = Some(abreast::cut(&block.lines, gutter)).filter(|parts| parts.len() > 1)?;
        let first = dissection(&parts[0], Some(Grid::Square), false).ok()?.0;
        // Columns of numbers are not drawings in digits.
        let is_numbers = top.starts_with(|c: char| c.is_ascii_digit());
        (!is_numbers || (gutter > 1 && first.columns() > 2)).then_some(())?;
        let known = names(&first);
        let is_alike = |(it, _): &Typed| {
            (it.rows(), it.columns()) == (first.rows(), first.columns())
                && names(it).intersection(&known).count() > 1
        };
        parts
            .iter()
            .map(|lines| dissection(lines, Some(Grid::Square), false).ok().filter(is_alike))
            .collect()
    })
}

fn dissection(lines: &[Span], known: Option<Grid>, is_solvers: bool) -> Result<Typed> {
    // Two letters alike are two cells.
    let is_spaced = lines
        .iter()
        .any(|line| line.text.trim().contains(char::is_whitespace) || !line.text.is_ascii());
    let mut grid = layout::on(lines, known, (!is_spaced).then_some(1))?;
    if grid.layout == "wide cells"
        && grid.tokens().any(|token| token.symbol.chars().all(char::is_alphanumeric))
    {
        grid = layout::on(lines, known, Some(1))?;
    }
    let is_named = || grid.tokens().any(|token| token.symbol.chars().any(char::is_alphanumeric));
    let mut doubt = None;
    let typed = match &grid.walls {
        Some(walls) if !walls.is_ruled || !is_named() => by_walls(&grid, walls, is_solvers),
        _ if is_solvers => by_letters(&grid)?,
        _ => {
            grid.settle_triangles(true);
            // A cross with as many cells as the first piece is a piece too.
            let tally = |symbol: &str| grid.tokens().filter(|it| it.symbol == symbol).count();
            let first = || grid.tokens().find(|it| it.symbol.parse::<u32>().is_ok());
            let is_piece =
                |cross: &str| first().is_some_and(|it| tally(&it.symbol) == tally(cross));
            if let Some(cross) = grid.cross().filter(|cross| !is_piece(cross)) {
                doubt = Some(grid.blank(&cross) + "; if it is a piece, give it a number.");
            }
            without_spacers(by_letters(&grid)?)
        }
    };
    check_area(typed.squares.iter().count(), lines[0]).map(|()| (typed, doubt))
}

/// Where every other column is blank, and the pieces hang together better without those.
fn without_spacers(typed: Dissection) -> Dissection {
    let Squares { rows, columns, .. } = typed.squares;
    if typed.grid() != Grid::Square
        || columns < 3
        || typed.squares.iter().any(|((_, column), _)| column % 2 == 1)
    {
        return typed;
    }
    let squares =
        Squares::from_fn(rows, columns.div_ceil(2), |(r, c)| typed.squares.get((r, 2 * c)));
    let name = |piece: u32| Some(typed.name(piece as usize).into_owned());
    let closed = Dissection::new(squares, typed.pieces(), name);
    if closed.patches().pieces() < typed.patches().pieces() { closed } else { typed }
}

fn first_cell(dissection: &Dissection) -> Square {
    dissection.squares.iter().next().map_or((0, 0), |(cell, _)| cell)
}

impl Drawing {
    fn new(mut dissection: Dissection, caption: Option<String>, line: usize) -> Self {
        let frame = [(dissection.rows(), dissection.columns()), first_cell(&dissection)];
        if dissection.pieces() > 0 {
            dissection.squares = dissection.squares.cropped();
        }
        Drawing { dissection, caption, line, frame, doubt: None }
    }

    /// The dissection as it lies on a board. If it was typed with the board's rows and columns,
    /// it keeps its margins of dots, which are cells that a packing leaves empty.
    pub fn over(&self, board: &Board) -> Dissection {
        let ([(rows, columns), typed], first) = (self.frame, first_cell(&self.dissection));
        let mut dissection = self.dissection.clone();
        if (rows, columns) == (board.rows(), board.columns()) {
            dissection.squares = Squares::from_fn(rows, columns, |(r, c)| {
                self.dissection
                    .squares
                    .get(((r + first.0).wrapping_sub(typed.0), (c + first.1).wrapping_sub(typed.1)))
            })
            .on(self.dissection.grid());
        }
        dissection
    }
}

fn by_letters(grid: &Table) -> Result<Dissection> {
    let is_stray = |symbol: &str| {
        symbol.chars().all(|letter| letter.is_ascii_punctuation()) && !is_blank(symbol)
    };
    let centre = grid.map(|_| Some(())).centre().and_then(|centre| grid.token(centre));
    let mut strays = grid.tokens().filter(|token| is_stray(&token.symbol));
    let hole = centre.filter(|centre| {
        is_stray(&centre.symbol) && grid.tokens().filter(|t| t.symbol == centre.symbol).count() == 1
    });
    if let Some(stray) = strays.find(|stray| hole.is_none_or(|hole| hole.symbol != stray.symbol)) {
        let symbol = &stray.symbol;
        let fault = format!(
            "'{symbol}' names no piece; type a letter or digit for each piece, and '.' for no cell"
        );
        return Err(stray.span.error(match symbol == "#" {
            true => {
                Remedy::AsLights.after(fault + ". Closed lights need a file of their own, and ")
            }
            false => fault.into(),
        }));
    }
    let (mut names, mut numbers) = (Vec::new(), FxHashMap::default());
    let squares = grid.map(|token| {
        let symbol = &*token.symbol;
        (!is_blank(symbol) && !is_stray(symbol) && !is_shading(symbol)).then(|| {
            *numbers.entry(symbol).or_insert_with(|| {
                names.push(symbol);
                names.len() as u32 - 1
            })
        })
    });
    Ok(Dissection::new(squares, names.len(), |piece| Some(names[piece as usize].to_owned())))
}

fn by_walls(grid: &Table, walls: &Walls, is_solvers: bool) -> Dissection {
    let (mut is_hole, mut sizes) = (vec![false; walls.count], vec![0; walls.count]);
    for (square, region) in walls.regions.iter() {
        is_hole[region as usize] |=
            grid.token(square).is_some_and(|token| is_shading(&token.symbol));
        sizes[region as usize] += 1;
    }
    // With nothing shaded, a lone centre square is the hole, unless all squares are alone.
    // A solver shades its holes.
    let centre = walls.regions.centre().and_then(|centre| walls.regions.get(centre));
    if let Some(centre) = centre.filter(|&centre| {
        sizes[centre as usize] == 1 && !is_solvers && !walls.is_ruled && !is_hole.contains(&true)
    }) {
        is_hole[centre as usize] = true;
    }
    let squares = walls.regions.map(|_, region| (!is_hole[region as usize]).then_some(region));
    Dissection::unnamed(squares, walls.count)
}

fn from_json(
    (solution, number): (&RawValue, usize),
    grid: Grid,
    may_be_empty: impl Fn() -> bool,
) -> Result<Drawing> {
    let squares =
        json::squares(solution, grid).filter(|all| all.iter().next().is_some() || may_be_empty());
    let squares = squares.ok_or_else(|| {
        let limit = Size::MAX_AREA;
        Error::invalid(format!(
            "solution {number} is not equal rows of piece numbers and nulls, with 1 to {limit} cells"
        ))
    })?;
    let limit = squares.iter().map(|(_, piece)| piece as usize + 1).max().unwrap_or(0);
    Ok(Drawing::new(Dissection::unnamed(squares, limit), None, 1))
}
