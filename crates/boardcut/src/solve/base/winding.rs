//! Where the cuts of an answer meet and turn.

use std::collections::BTreeMap;

use crate::grid::{Corner, Dissection};

/// The sides between two pieces, each once, by the corners at which they end.
pub fn cut_ends(answer: &Dissection) -> BTreeMap<Corner, Vec<Corner>> {
    let mut ends = BTreeMap::<_, Vec<_>>::new();
    for (cell, piece) in answer.squares.iter() {
        for (near, [from, to]) in answer.grid().sides(cell) {
            if answer.squares.get(near).is_some_and(|other| other != piece) {
                ends.entry(from).or_default().push(to);
            }
        }
    }
    ends
}

/// Whether no cut turns a corner between two pieces. On hexagons a zigzag is as straight as can be.
pub fn is_straight(answer: &Dissection) -> bool {
    let grid = answer.grid();
    if !grid.facts().has_straight_lines {
        return answer.squares.iter().all(|(cell, piece)| {
            let others = || grid.neighbours(cell).filter_map(|near| answer.squares.get(near));
            others().all(|it| it == piece || others().filter(|&other| other == it).count() < 3)
        });
    }
    let around = cells_around(answer);
    cut_ends(answer).iter().all(|(at, ends)| match ends[..] {
        [a, b] => (a.0 + b.0, a.1 + b.1) == (2 * at.0, 2 * at.1) || !around[at].1,
        _ => true,
    })
}

/// For each corner, how many cells meet there, and whether they close round it.
pub fn cells_around(answer: &Dissection) -> BTreeMap<Corner, (usize, bool)> {
    let mut around = BTreeMap::new();
    for (near, [corner, _]) in answer.squares.iter().flat_map(|it| answer.grid().sides(it.0)) {
        let (cells, is_closed) = around.entry(corner).or_insert((0, true));
        (*cells, *is_closed) = (*cells + 1, *is_closed && answer.squares.get(near).is_some());
    }
    around
}
