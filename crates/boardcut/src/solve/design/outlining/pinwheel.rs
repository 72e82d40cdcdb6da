//! Outlines that a turn carries onto themselves. They have many dissections, so they suit marks.

use std::collections::BTreeMap;
use std::iter::successors;

use super::blob::blob;
use crate::grid::{Dissection, Grid, Isometry, Square, Turn, Turning};
use crate::solve::base::Chance;
use crate::solve::design::shape::{gaps, perimeter};

/// The outlines that it grows in search of a compact one. In the first half it allows no hole.
const TRIES: usize = 400;
/// Of so many cells beside the piece it takes the snuggest. More would make every outline round.
const CHOICES: usize = 4;

/// The turns of a grid that come full circle in so many steps, and no sooner.
pub fn turns(grid: Grid, steps: usize) -> Vec<Turn> {
    let order = |turn: Turn| {
        successors(Some(turn), |&it| (it != Turn::IDENTITY).then(|| turn.after(it))).count()
    };
    grid.turns(Turning::NoFlip).iter().copied().filter(|&it| order(it) == steps).collect()
}

/// A compact outline of so many cells, cut into pieces that a turn about its centre cycles.
pub fn pinwheel(
    grid: Grid,
    cells: usize,
    pieces: usize,
    chance: &mut Chance,
) -> Option<Dissection> {
    let (turns, round) = (turns(grid, pieces), perimeter(&blob(grid, cells, chance)));
    (0..TRIES).find_map(|attempt| {
        let dissection = grow(grid, chance.among(&turns)?, (cells / pieces, pieces), chance)?;
        let (board, is_fussy) = (dissection.board(), 2 * attempt < TRIES);
        let is_compact = gaps(&board) == 1 && 3 * perimeter(&board) <= 4 * round;
        (board.cells.parts(|_, _| true).1 == 1 && (is_compact || !is_fussy)).then_some(dissection)
    })
}

/// Adds a cell to the first piece, and its images to the others, until each has its `size`.
fn grow(
    grid: Grid,
    turn: Turn,
    (size, pieces): (usize, usize),
    chance: &mut Chance,
) -> Option<Dissection> {
    // So far from the edge that no cell can reach it.
    let middle = 6 * (size + 4);
    let start = (middle..).map(|column| (middle, column)).find(|&it| grid.has_cell(it))?;
    let near = grid.neighbours(start).flat_map(|it| grid.neighbours(it).chain([it]));
    let near = Vec::from_iter(near.filter(|&it| grid.turns_onto(turn, start, it)));
    let motion = Isometry::carrying(turn, grid.point(start), grid.point(chance.among(&near)?));
    let image = |&cell: &Square| {
        let (row, column) = grid.cell_at(motion.apply(grid.point(cell)))?;
        Some((row as usize, column as usize))
    };
    // A cell at the centre is its own image, and can be in no piece.
    let orbit = |cell: Square| {
        let images = successors(image(&cell), image).take_while(|&it| it != cell).take(pieces);
        Some(Vec::from_iter([cell].into_iter().chain(images))).filter(|it| it.len() == pieces)
    };
    let mut owners: BTreeMap<Square, usize> = orbit(start)?.into_iter().zip(0..).collect();
    for _ in 1..size {
        let own = owners.iter().filter(|it| *it.1 == 0).flat_map(|it| grid.neighbours(*it.0));
        let free = Vec::from_iter(own.filter(|it| !owners.contains_key(it)));
        let choices = (0..CHOICES).filter_map(|_| orbit(chance.among(&free)?));
        let snugness = |orbit: &Vec<Square>| {
            grid.neighbours(orbit[0]).filter(|it| owners.contains_key(it)).count()
        };
        let snuggest = choices.max_by_key(snugness)?;
        owners.extend(snuggest.into_iter().zip(0..));
    }
    let piece = |piece: usize| {
        owners.iter().filter(move |it| *it.1 == piece).map(|(at, _)| (at.0 as i32, at.1 as i32))
    };
    Dissection::on_grid(grid, (0..pieces).map(piece)).ok()
}
