//! What the tokens of a drawing mean: which piece each square belongs to.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::layout::{self, Grid, Walls, check_area};
use super::symbols::{is_blank, is_shading};
use super::text::{Block, Document};
use super::{Drawing, Drawings, header, json};
use crate::error::{Error, Remedy, Result};
use crate::grid::{Board, Dissection, Problem, Size, Square, Squares};

pub fn read(text: &str) -> Result<Drawings> {
    // Where every piece is optional, one packing has none.
    let may_be_empty = LazyCell::new(
        || matches!(header::find(text), Ok(Some(header)) if header.problem == Problem::Packing),
    );
    let drawings = if let Some(object) = json::object(text)? {
        Drawings { title: None, all: from_json(&object, || *may_be_empty)? }
    } else {
        let document = Document::new(text)?;
        let all = document
            .blocks
            .iter()
            .map(|block| drawing(block, || *may_be_empty))
            .collect::<Result<_>>()?;
        Drawings { title: document.title.map(String::from), all }
    };
    if drawings.all.is_empty() {
        return Err(Error::invalid(
            "there is no drawing here; type one with a letter for each piece and '.' for no cell",
        ));
    }
    Ok(drawings)
}

fn drawing(block: &Block, may_be_empty: impl Fn() -> bool) -> Result<Drawing> {
    let start = block.lines[0];
    // Two letters alike are two cells.
    let is_spaced = block
        .lines
        .iter()
        .any(|line| line.text.trim().contains(char::is_whitespace) || !line.text.is_ascii());
    let mut grid = layout::grid(&block.lines, (!is_spaced).then_some(1))?;
    if grid.layout == "wide cells"
        && grid.tokens().any(|token| token.symbol.chars().all(char::is_alphanumeric))
    {
        grid = layout::grid(&block.lines, Some(1))?;
    }
    let typed = match &grid.walls {
        Some(walls)
            if !walls.is_ruled
                || !grid.tokens().any(|token| token.symbol.chars().any(char::is_alphanumeric)) =>
        {
            by_walls(&grid, walls)
        }
        _ => by_letters(&grid)?,
    };
    let cells = typed.squares.iter().count();
    check_area(cells, start)?;
    if cells == 0 && !may_be_empty() {
        return Err(start.error("this drawing has no pieces; type a letter for each piece"));
    }
    Ok(Drawing::new(typed, block.remark.map(String::from), start.line))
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
        Drawing { dissection, caption, line, frame }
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
            });
        }
        dissection
    }
}

fn by_letters(grid: &Grid) -> Result<Dissection> {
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

fn by_walls(grid: &Grid, walls: &Walls) -> Dissection {
    let (mut is_hole, mut sizes) = (vec![false; walls.count], vec![0; walls.count]);
    for (square, region) in walls.regions.iter() {
        is_hole[region as usize] |=
            grid.token(square).is_some_and(|token| is_shading(&token.symbol));
        sizes[region as usize] += 1;
    }
    // With nothing shaded, a lone centre square is the hole, unless all squares are alone.
    let centre = walls.regions.centre().and_then(|centre| walls.regions.get(centre));
    if let Some(centre) = centre.filter(|&centre| {
        sizes[centre as usize] == 1 && !walls.is_ruled && !is_hole.contains(&true)
    }) {
        is_hole[centre as usize] = true;
    }
    let Squares { rows, columns, .. } = walls.regions;
    let squares = Squares::from_fn(rows, columns, |square| {
        walls.regions.get(square).filter(|&region| !is_hole[region as usize])
    });
    Dissection::unnamed(squares, walls.count)
}

fn from_json(object: &Value, may_be_empty: impl Fn() -> bool) -> Result<Vec<Drawing>> {
    let solutions = object["solutions"].as_array().map_or(&[][..], Vec::as_slice);
    let drawing = |(place, solution): (usize, &Value)| {
        let squares =
            json::squares(solution).filter(|all| all.iter().next().is_some() || may_be_empty());
        let squares = squares.ok_or_else(|| {
            let limit = Size::MAX_AREA;
            Error::invalid(format!(
                "solution {} is not equal rows of piece numbers and nulls, with 1 to {limit} cells",
                place + 1
            ))
        })?;
        let limit = squares.iter().map(|(_, piece)| piece as usize + 1).max().unwrap_or(0);
        Ok(Drawing::new(Dissection::unnamed(squares, limit), None, 1))
    };
    solutions.iter().enumerate().map(drawing).collect()
}
