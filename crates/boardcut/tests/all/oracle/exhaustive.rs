//! Every dissection into congruent pieces, assuming no symmetry: try each connected set that
//! holds the first cell, and tile the rest with it in every way.

use std::collections::BTreeSet;

use super::{Cell, Cut, MOTIONS, moved, neighbours, sorted};

/// `board` is sorted.
pub fn cuts(board: &[Cell], pieces: usize, may_flip: bool) -> BTreeSet<Cut> {
    let mut cuts = BTreeSet::new();
    if board.len().is_multiple_of(pieces) {
        grow(
            board,
            board.len() / pieces,
            &mut Vec::new(),
            vec![board[0]],
            &mut vec![board[0]],
            &mut |piece| {
                let motions = &MOTIONS[..if may_flip { 8 } else { 4 }];
                let shapes = motions.iter().map(|&motion| sorted(moved(piece, motion))).collect();
                let rest: Vec<Cell> =
                    board.iter().filter(|cell| !piece.contains(cell)).copied().collect();
                tile(&rest, &shapes, &mut vec![sorted(piece.to_vec())], &mut cuts);
            },
        );
    }
    cuts
}

/// Redelmeier's enumeration of connected sets.
fn grow(
    board: &[Cell],
    size: usize,
    piece: &mut Vec<Cell>,
    mut untried: Vec<Cell>,
    seen: &mut Vec<Cell>,
    visit: &mut dyn FnMut(&[Cell]),
) {
    if piece.len() == size {
        return visit(piece);
    }
    while let Some(cell) = untried.pop() {
        let fresh = neighbours(cell)
            .into_iter()
            .filter(|near| board.binary_search(near).is_ok() && !seen.contains(near));
        let fresh: Vec<Cell> = fresh.collect();
        piece.push(cell);
        seen.extend(&fresh);
        grow(board, size, piece, [&untried[..], &fresh].concat(), seen, visit);
        seen.truncate(seen.len() - fresh.len());
        piece.pop();
    }
}

fn tile(
    rest: &[Cell],
    shapes: &BTreeSet<Vec<Cell>>,
    placed: &mut Vec<Vec<Cell>>,
    cuts: &mut BTreeSet<Cut>,
) {
    let Some(first) = rest.first() else {
        cuts.insert(placed.iter().cloned().collect());
        return;
    };
    for shape in shapes {
        let cells =
            shape.iter().map(|cell| (cell.0 - shape[0].0 + first.0, cell.1 - shape[0].1 + first.1));
        if cells.clone().all(|cell| rest.binary_search(&cell).is_ok()) {
            let piece: Vec<Cell> = cells.collect();
            let rest: Vec<Cell> =
                rest.iter().filter(|cell| !piece.contains(cell)).copied().collect();
            placed.push(piece);
            tile(&rest, shapes, placed, cuts);
            placed.pop();
        }
    }
}
