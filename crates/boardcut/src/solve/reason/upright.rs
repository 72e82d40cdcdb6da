//! Turns a puzzle to a standard way up, so that its grade does not depend on how it was typed.
//!
//! The rules favour no direction, but a solver must start from some cell and try the layouts in
//! some order, and those choices move the effort by a little.

use super::marked::{Cell, Marked, pieces_of};
use crate::error::Result;
use crate::grid::{Board, Isometry, Squares, Turn, Turning};

pub struct Upright {
    pub site: Marked,
    pub answers: Vec<Vec<usize>>,
}

impl Upright {
    /// The outline is compared first, so all the puzzles on one outline still share one when upright.
    pub fn new(site: &Marked, answers: &[Vec<usize>]) -> Result<Self> {
        let images = site.grid.turns(Turning::Flip).iter().map(|&turn| turned(site, turn));
        let images = images.collect::<Result<Vec<_>>>()?;
        let board = |cells: &Squares<Cell>| {
            let name = |cell: Cell| site.marks[cell].map(|kind| site.names[kind].as_str());
            Board::labelled(&cells.map(|_, cell| Some(name(cell))))
        };
        let puzzle = |cells: &Squares<Cell>| {
            let upright = Marked::new(&board(cells), site.pieces);
            let carried = |answer: &Vec<usize>| {
                let pieces = Vec::from_iter(cells.iter().map(|(_, cell)| answer[cell]));
                pieces_of(&upright.dissection(&pieces))
            };
            let mut answers = Vec::from_iter(answers.iter().map(carried));
            answers.sort();
            Upright { site: upright, answers }
        };
        let order = |cells: &&Squares<Cell>| {
            let (outline, marks): (Vec<_>, Vec<_>) = board(cells).cells.iter().unzip();
            (cells.rows, outline, marks)
        };
        Ok(puzzle(images.iter().min_by_key(order).expect("the identity is a turn")))
    }
}

/// The picture of the board after a turn, with the number that each cell had before.
fn turned(site: &Marked, turn: Turn) -> Result<Squares<Cell>> {
    let grid = site.grid;
    // Every grid shows each way that a cell can face within three rows and columns.
    let places = (0..3).flat_map(|row| (0..3).map(move |column| (row, column)));
    let target = places
        .filter(|&place| grid.has_cell(place))
        .find(|&place| grid.turns_onto(turn, site.squares[0], place))
        .expect("a turn of a grid carries each cell onto another");
    let motion = Isometry::carrying(turn, site.points[0], grid.point(target));
    let cells = site.points.iter().filter_map(|&point| grid.cell_at(motion.apply(point)));
    Ok(Squares::from_cells(grid, cells.zip(0..))?.cropped())
}
