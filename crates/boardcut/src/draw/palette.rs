//! Colours for pieces.

use std::collections::BTreeSet;

use super::page::Rgb;
use crate::grid::Dissection;

pub struct Colour {
    pub rgb: Rgb,
    /// The nearest of a terminal's 256.
    pub terminal: u8,
    /// For print: light enough to show a black mark.
    pub grey: Rgb,
}

/// They differ in lightness (L* 95, 62, 79, 45, 87, 54), so they stay apart in monochrome and for
/// colour-blind readers. The first four are the farthest apart.
pub const COLOURS: [Colour; 6] = [
    Colour { rgb: 0xfff3b0, terminal: 229, grey: 0xffffff },
    Colour { rgb: 0x5b9bd5, terminal: 68, grey: 0xb4b4b4 },
    Colour { rgb: 0xf4b860, terminal: 215, grey: 0xdadada },
    Colour { rgb: 0x9c4f82, terminal: 132, grey: 0x8e8e8e },
    Colour { rgb: 0xa8e6cf, terminal: 158, grey: 0xededed },
    Colour { rgb: 0x3a8f7b, terminal: 36, grey: 0xc7c7c7 },
];

/// A colour for each piece, unlike its neighbours'.
///
/// A planar map always has a piece with at most five neighbours. So set aside the piece with the
/// fewest, again and again, and colour them in reverse: six colours will do.
pub fn assign(dissection: &Dissection) -> Vec<usize> {
    let pieces = dissection.pieces();
    if pieces <= COLOURS.len() {
        return (0..pieces).collect();
    }
    let mut touching = vec![BTreeSet::new(); pieces];
    for (square, piece) in dissection.squares.iter() {
        let others =
            dissection.grid().neighbours(square).filter_map(|near| dissection.squares.get(near));
        touching[piece as usize]
            .extend(others.filter(|&other| other != piece).map(|other| other as usize));
    }
    let mut degrees: Vec<usize> = touching.iter().map(BTreeSet::len).collect();
    let mut left: BTreeSet<(usize, usize)> = degrees.iter().copied().zip(0..).collect();
    let mut order = Vec::new();
    while let Some((_, piece)) = left.pop_first() {
        order.push(piece);
        for &other in &touching[piece] {
            if left.remove(&(degrees[other], other)) {
                degrees[other] -= 1;
                left.insert((degrees[other], other));
            }
        }
    }
    let mut colours = vec![usize::MAX; pieces];
    for &piece in order.iter().rev() {
        let is_free =
            |&colour: &usize| touching[piece].iter().all(|&other| colours[other] != colour);
        // A faulty drawing, with pieces in several parts, need not be planar.
        colours[piece] = (0..COLOURS.len()).find(is_free).unwrap_or(piece % COLOURS.len());
    }
    colours
}
