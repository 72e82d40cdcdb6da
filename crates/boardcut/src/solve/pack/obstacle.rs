//! Reasons that need no search.

use std::collections::BTreeSet;

use super::model::Model;
use crate::grid::{Square, Turning};
use crate::search::{Budget, Flow};
use crate::solve::cover::Stock;
use crate::words::{counted, square};

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

pub fn find(model: &Model, budget: &Budget) -> Flow<Option<String>> {
    let reason = turned_over(model)
        .or_else(|| misfit(model))
        .or_else(|| areas(model).filter(|_| !model.cover.kinds.is_empty()));
    if reason.is_some() {
        return Ok(reason);
    }
    match (
        bare_cell(model, budget)?.or_else(|| island(model)),
        Stock::new(&model.cover, &model.cover.copies()),
    ) {
        (None, Some(stock)) => {
            let reason = colours(model, &stock, budget);
            budget.spend(0).map(|()| reason)
        }
        (reason, _) => Ok(reason),
    }
}

pub fn turned_over(model: &Model) -> Option<String> {
    let &Model { puzzle, turning, .. } = model;
    let mut placed = puzzle.placed.iter().map(|(piece, cells)| (&puzzle.pieces[*piece], cells));
    let (piece, cells) =
        placed.find(|(piece, cells)| !piece.can_lie_on(&puzzle.board, cells, turning))?;
    let moved = if turning == Turning::NoTurn { "turned" } else { "turned over" };
    Some(format!("piece {} is placed at {} {moved}", piece.name, square(cells[0])))
}

fn misfit(model: &Model) -> Option<String> {
    let kind = model.cover.kinds.iter().position(|kind| kind.moves.is_empty())?;
    let Some(&piece) = model.pieces[kind].iter().find(|&&piece| model.unplaced[piece].least > 0)
    else {
        return Some("no open cell may stay empty".into());
    };
    let (piece, colours) = (&model.puzzle.pieces[piece], &model.puzzle.board.labels);
    let foreign =
        piece.shape.labels.iter().find(|label| !colours.is_empty() && !colours.contains(label));
    let cause = foreign.map(|colour| format!(", which has no cell of its colour '{colour}'"));
    Some(format!("piece {} fits nowhere on the board{}", piece.name, cause.unwrap_or_default()))
}

fn areas(model: &Model) -> Option<String> {
    let (mut least, mut most, mut step) = (0, 0u64, 0);
    for kind in &model.cover.kinds {
        let (size, copies) = (kind.size as u64, kind.copies);
        least += size * copies.least as u64;
        most = most.saturating_add(size.saturating_mul(copies.most as u64));
        step = if copies.most > copies.least { gcd(step, size) } else { step };
    }
    let area = model.cover.area as u64;
    let has_empty = model.puzzle.may_leave_cells();
    let cover = if has_empty { "the pieces and the empty cells make" } else { "the pieces cover" };
    let (cover, board) = match model.puzzle.placed.is_empty() {
        true => (cover.into(), format!("the board has {area}")),
        false => {
            (cover.replace("the pieces", "the other pieces"), format!("the board has {area} left"))
        }
    };
    let cells = |number: u64| format!("{number} {}", if number == 1 { "cell" } else { "cells" });
    let covered = match () {
        () if least == most && least != area => cells(least),
        () if least > area => format!("at least {}", cells(least)),
        () if most < area => format!("at most {}", cells(most)),
        () if (area - least).is_multiple_of(step) => return None,
        () if least == 0 => format!("a multiple of {}", cells(step)),
        () => format!("{} and a multiple of {step}", cells(least)),
    };
    Some(format!("{cover} {covered}, and {board}"))
}

fn bare_cell(model: &Model, budget: &Budget) -> Flow<Option<String>> {
    let mut is_bare = vec![true; model.cover.length];
    for kind in 0..model.cover.kinds.len() {
        model.cover.each_placement(kind, budget, |it| {
            model.cover.cells(it).for_each(|at| is_bare[at] = false)
        })?;
    }
    let cell = model.cover.open.iter().filter(|&at| is_bare[at]).map(|at| model.square(at)).min();
    Ok(cell.map(|cell| format!("no piece can cover the cell at {}", square(cell))))
}

fn island(model: &Model) -> Option<String> {
    let open = model
        .puzzle
        .board
        .cells
        .map(|at, _| model.cover.open.contains(model.position(at)).then_some(()));
    let (parts, count) = open.parts(|_, _| true);
    let mut sizes = vec![0; count];
    parts.iter().for_each(|(_, part)| sizes[part as usize] += 1);
    let step = model.cover.kinds.iter().map(|kind| kind.size as u64).fold(0, gcd) as usize;
    let (cell, part) =
        parts.iter().find(|&(_, part)| !usize::is_multiple_of(sizes[part as usize], step))?;
    Some(format!(
        "the part of the board at {} has {}, and pieces fill only a multiple of {step}",
        square(cell),
        counted(sizes[part as usize], "cell")
    ))
}

fn colours(model: &Model, stock: &Stock, budget: &Budget) -> Option<String> {
    const MOST_COLOURS: usize = 16;
    let board = &model.puzzle.board;
    for colour in board.labels.iter().take(MOST_COLOURS) {
        let is_coloured = |(r, c): Square| board.label(r, c) == Some(colour);
        if let Some((own, covered)) = balance(model, stock, budget, is_coloured) {
            return Some(format!(
                "the colours do not balance: the board has {} of colour '{colour}' to cover, and the pieces cover {covered}",
                counted(own, "cell")
            ));
        }
    }
    let (dark, covered) = balance(model, stock, budget, |(r, c)| (r + c) % 2 == 1)?;
    Some(format!(
        "the colours do not balance: chequered, the board has {} light and {dark} dark cells to cover, and of the dark ones the pieces cover {covered}",
        model.cover.area - dark
    ))
}

/// If the pieces cannot cover just the open cells of one colour: how many there are, and how many
/// the pieces can cover, in words. A stop gives `None` too.
fn balance(
    model: &Model,
    stock: &Stock,
    budget: &Budget,
    is_coloured: impl Fn(Square) -> bool,
) -> Option<(usize, String)> {
    let is_coloured: Vec<bool> = (0..model.cover.length)
        .map(|at| model.cover.open.contains(at) && is_coloured(model.square(at)))
        .collect();
    let (mut least, mut most, mut step) = (0, 0, 0);
    // The optional pieces fill the slack, with no less and no more of the colour than the
    // poorest and the richest of them.
    let (mut poorest, mut richest, mut optional_step) = (stock.slack, 0, 0);
    let optional = (0..model.cover.kinds.len())
        .filter(|&kind| stock.copies(kind).most > stock.copies(kind).least);
    let optional: Vec<usize> = optional.collect();
    for (number, kind) in model.cover.kinds.iter().enumerate() {
        let covers = |placement| model.cover.cells(placement).filter(|&at| is_coloured[at]).count();
        let mut amounts = BTreeSet::new();
        model.cover.each_placement(number, budget, |it| _ = amounts.insert(covers(it))).ok()?;
        let (low, high) = (*amounts.first()?, *amounts.last()?);
        let spread = amounts.iter().map(|amount| (amount - low) as u64).fold(0, gcd);
        let mut copies = stock.copies(number).least;
        if optional == [number] {
            copies += stock.slack / kind.size;
            poorest = 0;
        } else if optional.contains(&number) {
            poorest = poorest.min((stock.slack * low).div_ceil(kind.size));
            richest = richest.max(stock.slack * high / kind.size);
            optional_step = 1;
        }
        least += copies * low;
        most += copies * high;
        step = if copies > 0 { gcd(step, spread) } else { step };
    }
    let (least, most, step) = (least + poorest, most + richest, gcd(step, optional_step) as usize);
    let own = is_coloured.iter().filter(|&&is_coloured| is_coloured).count();
    let covered = match () {
        () if least == most && own != least => least.to_string(),
        () if own < least => format!("at least {least}"),
        () if own > most => format!("at most {most}"),
        () if (own - least).is_multiple_of(step) => return None,
        () => {
            let below = own - (own - least) % step;
            format!("{below} or {}, but nothing between", below + step)
        }
    };
    Some((own, covered))
}
