//! Every shape of so many cells, and the usual names of the small ones.

use std::collections::BTreeSet;

use super::board::Board;
use super::isometry::{Point, Turn, turned};
use super::rules::Turning;
use super::squares::Squares;
use super::tiles::Grid;

const DOMINOES: [(&str, &str); 1] = [("I2", "##")];

const TROMINOES: [(&str, &str); 2] = [("I3", "###"), ("L3", "#. ##")];

const TETROMINOES: [(&str, &str); 5] =
    [("I", "####"), ("L", "#. #. ##"), ("O", "## ##"), ("S", ".## ##."), ("T", "### .#.")];

const PENTOMINOES: [(&str, &str); 12] = [
    ("F", ".## ##. .#."),
    ("I", "#####"),
    ("L", "#. #. #. ##"),
    ("N", ".# .# ## #."),
    ("P", "## ## #."),
    ("T", "### .#. .#."),
    ("U", "#.# ###"),
    ("V", "#.. #.. ###"),
    ("W", "#.. ##. .##"),
    ("X", ".#. ### .#."),
    ("Y", ".# ## .# .#"),
    ("Z", "##. .#. .##"),
];

const HEXIAMONDS: [(&str, &str); 12] = [
    ("bar", "######"),
    ("butterfly", "..# .#### ...#"),
    ("chevron", ". .#### ##"),
    ("crook", "##### #"),
    ("crown", "##### ..#"),
    ("hexagon", "### ###"),
    ("hook", ". .#### .##"),
    ("lobster", "..# .### .#.#"),
    ("signpost", "..# .#### .#"),
    ("snake", "....# .#### .#"),
    ("sphinx", "..# .#####"),
    ("yacht", "..#.# .####"),
];

const TETRAHEXES: [(&str, &str); 7] = [
    ("arch", "..#.# .#...#"),
    ("bar", "#.#.#.#"),
    ("bee", "#.# .#.#"),
    ("pistol", "#.#.# .#"),
    ("propeller", "....# .#.# ....#"),
    ("wave", "#.# ...#.#"),
    ("worm", "#.#.# .....#"),
];

/// The shapes, in a fixed order, each with its name.
pub fn all(grid: Grid, cells: usize) -> Vec<(String, Board)> {
    let pictures: &[(&str, &str)] = match (grid, cells) {
        (Grid::Square, 2) => &DOMINOES,
        (Grid::Square, 3) => &TROMINOES,
        (Grid::Square, 4) => &TETROMINOES,
        (Grid::Square, 5) => &PENTOMINOES,
        (Grid::Triangle, 6) => &HEXIAMONDS,
        (Grid::Hexagon, 4) => &TETRAHEXES,
        _ => {
            let prefix = match grid {
                Grid::Square => ["H", "Hp", "Oc"][cells - 6].into(),
                _ => format!("{}{cells}n", &grid.name()[..1].to_uppercase()),
            };
            return (1..)
                .map(|number| format!("{prefix}{number}"))
                .zip(grown(grid, cells))
                .collect();
        }
    };
    let drawn = |&(name, picture): &(&str, &str)| {
        let rows = (0..).zip(picture.split(' '));
        (
            name.into(),
            board(
                grid,
                rows.flat_map(|(r, row)| row.match_indices('#').map(move |it| (r, it.0 as i32))),
            ),
        )
    };
    pictures.iter().map(drawn).collect()
}

fn board(grid: Grid, cells: impl Iterator<Item = Point>) -> Board {
    let cells = Squares::from_cells(grid, cells.map(|cell| (cell, None)));
    Board::new(cells.expect("it is a shape of its grid"), Vec::new())
}

/// A turn about a corner of the cells, or about the centre of a square or hexagon, keeps the grid.
fn image(shape: &Board, turn: Turn) -> Board {
    let grid = shape.grid();
    board(grid, shape.points().into_iter().filter_map(|point| grid.cell_at(turn.apply(point))))
}

/// The other hand of a shape, if it has one.
pub fn mirrored(shape: &Board) -> Option<Board> {
    let (turns, points) = (shape.grid().turns(Turning::Flip), shape.points());
    let (mirrors, own) =
        (&turns[turns.len() / 2..], turned(points.iter().copied(), Turn::IDENTITY));
    mirrors
        .iter()
        .all(|&turn| turned(points.iter().copied(), turn) != own)
        .then(|| image(shape, mirrors[0]))
}

fn grown(grid: Grid, cells: usize) -> Vec<Board> {
    let mut shapes = BTreeSet::from([vec![(0, 0)]]);
    for _ in 1..cells {
        for shape in std::mem::take(&mut shapes) {
            // The shift leaves room on every side, and keeps the grid.
            let shape = Vec::from_iter(shape.iter().map(|&(r, c)| (r + 2, c + 2)));
            for cell in
                shape.iter().flat_map(|&it| grid.neighbours(it)).filter(|it| !shape.contains(it))
            {
                let larger =
                    board(grid, shape.iter().chain([&cell]).map(|&(r, c)| (r as i32, c as i32)));
                let images = grid.turns(Turning::Flip).iter().map(|&turn| image(&larger, turn));
                shapes.extend(images.map(|image| Vec::from_iter(image.cells())).min());
            }
        }
    }
    shapes
        .iter()
        .map(|shape| board(grid, shape.iter().map(|&(r, c)| (r as i32, c as i32))))
        .collect()
}
