//! Pieces that are named and not drawn: `T`, `T4`, `H12` or `2x3`.

use crate::error::Result;
use crate::grid::{Board, Copies, Piece, Puzzle, Size};
use crate::read::symbols::quoted;
use crate::read::text::Span;

/// A piece for each name. `T` is a tetromino or a pentomino, so the area must tell which.
pub fn named(names: &[(Span, Copies)], puzzle: &Puzzle) -> Result<Vec<Piece>> {
    let choices = names.iter().map(|&(name, copies)| {
        let size = name.text.parse::<Size>().ok().filter(|_| name.text.parse::<u32>().is_err());
        let grid = puzzle.board.grid();
        let sized = |size| Board::of(size, Some(grid)).map(|it| vec![it]).map_err(|it| name.locate(it));
        let mut shapes = size.map_or_else(|| Ok(Piece::called(name.text)), sized)?;
        let elsewhere = shapes.first().map(Board::grid);
        shapes.retain(|shape| shape.grid() == grid);
        if let Some(own) = elsewhere.filter(|_| shapes.is_empty()) {
            let (piece, [theirs, ours]) = (quoted(name.text), [own.noun(), grid.noun()]);
            return Err(name.error(format!(
                "{piece} is a piece of {theirs}s, and the board is of {ours}s; put '// grid: {own}' above the board, or draw the piece"
            )));
        } else if shapes.is_empty() {
            return Err(name.error(format!(
                "{} has no picture below it, and is no known piece; draw it with '#' for each cell, or give a name such as T4 or T5, a size such as 2x3, or a set such as pentominoes",
                quoted(name.text)
            )));
        }
        let piece = |shape| Piece { name: name.text.into(), shape, copies, is_one_sided: false };
        Ok(Vec::from_iter(shapes.into_iter().map(piece)))
    });
    let choices = choices.collect::<Result<Vec<_>>>()?;
    let pick = |side: usize| {
        Vec::from_iter(choices.iter().map(|all| all[side.min(all.len() - 1)].clone()))
    };
    let Some(open) = choices.iter().position(|all| all.len() > 1) else { return Ok(pick(0)) };
    let fits = |pieces: &Vec<Piece>| has_room(puzzle, pieces);
    match <[_; 1]>::try_from(Vec::from_iter([pick(0), pick(1)].into_iter().filter(fits))) {
        Ok([pieces]) => Ok(pieces),
        Err(_) => {
            let (name, letter) = (names[open].0, names[open].0.text);
            Err(name.error(format!(
                "{letter} is both a tetromino and a pentomino, and the area does not tell which; write {letter}4 or {letter}5"
            )))
        }
    }
}

/// Whether the pieces of a puzzle, with some more, can have the area of its board.
pub fn has_room(puzzle: &Puzzle, more: &[Piece]) -> bool {
    let pieces = puzzle.pieces.iter().chain(more).map(|it| (it.shape.area(), it.copies));
    let all = pieces.chain(puzzle.gaps.iter().map(|gap| (1, gap.copies)));
    let (least, most) = all.fold((0, 0usize), |(least, most), (cells, copies)| {
        (least + cells * copies.least, most.saturating_add(copies.most.saturating_mul(cells)))
    });
    (least..=most).contains(&puzzle.board.area())
}
