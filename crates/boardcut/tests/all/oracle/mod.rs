//! Slow and obvious solvers. They use none of the library's logic.

pub mod exhaustive;
pub mod paths;
pub mod turned_triangles;

use std::collections::{BTreeSet, HashMap};

/// A row and a column.
pub type Cell = (i32, i32);
/// A set of sorted pieces, so that pieces carry no names.
pub type Cut = BTreeSet<Vec<Cell>>;

/// In the order of `Symmetry::ALL`; the first four are the rotations.
pub const MOTIONS: [fn(Cell) -> Cell; 8] = [
    |(r, c)| (r, c),
    |(r, c)| (c, -r),
    |(r, c)| (-r, -c),
    |(r, c)| (-c, r),
    |(r, c)| (r, -c),
    |(r, c)| (-r, c),
    |(r, c)| (c, r),
    |(r, c)| (-c, -r),
];

pub fn neighbours((r, c): Cell) -> [Cell; 4] {
    [(r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)]
}

/// A rectangle, less its centre if both sides are odd.
pub fn rectangle(rows: i32, columns: i32) -> Vec<Cell> {
    let all = (0..rows).flat_map(|r| (0..columns).map(move |c| (r, c)));
    all.filter(|&(r, c)| (2 * r + 1, 2 * c + 1) != (rows, columns)).collect()
}

/// The cells after a motion, pushed into the corner, in their old order.
pub fn moved(cells: &[Cell], motion: fn(Cell) -> Cell) -> Vec<Cell> {
    let cells: Vec<Cell> = cells.iter().copied().map(motion).collect();
    let top = cells.iter().map(|cell| cell.0).min().unwrap();
    let left = cells.iter().map(|cell| cell.1).min().unwrap();
    cells.iter().map(|&(r, c)| (r - top, c - left)).collect()
}

pub fn sorted(mut cells: Vec<Cell>) -> Vec<Cell> {
    cells.sort();
    cells
}

/// The motions that carry a board, which is sorted and in the corner, onto itself.
pub fn symmetries(board: &[Cell]) -> Vec<HashMap<Cell, Cell>> {
    let images = MOTIONS.iter().map(|&motion| moved(board, motion));
    let kept = images.filter(|image| sorted(image.clone()) == board);
    kept.map(|image| board.iter().copied().zip(image).collect()).collect()
}

pub fn image(cut: &Cut, symmetry: &HashMap<Cell, Cell>) -> Cut {
    cut.iter().map(|piece| sorted(piece.iter().map(|cell| symmetry[cell]).collect())).collect()
}

/// The least image of each cut.
pub fn classes<'a>(
    cuts: impl IntoIterator<Item = &'a Cut>,
    symmetries: &[HashMap<Cell, Cell>],
) -> BTreeSet<Cut> {
    cuts.into_iter().map(|cut| symmetries.iter().map(|s| image(cut, s)).min().unwrap()).collect()
}

/// How many cuts each symmetry leaves unchanged.
pub fn burnside(cuts: &BTreeSet<Cut>, symmetries: &[HashMap<Cell, Cell>]) -> Vec<usize> {
    symmetries.iter().map(|s| cuts.iter().filter(|cut| image(cut, s) == **cut).count()).collect()
}

/// The parts of a board between which `is_wall` stands.
pub fn regions(board: &[Cell], is_wall: impl Fn(Cell, Cell) -> bool) -> Cut {
    let mut left: BTreeSet<Cell> = board.iter().copied().collect();
    let mut cut = Cut::new();
    while let Some(seed) = left.pop_first() {
        let mut piece = vec![seed];
        let mut place = 0;
        while let Some(&cell) = piece.get(place) {
            piece.extend(
                neighbours(cell)
                    .into_iter()
                    .filter(|&near| !is_wall(cell, near) && left.remove(&near)),
            );
            place += 1;
        }
        cut.insert(sorted(piece));
    }
    cut
}

/// The library's dissection in the oracles' terms.
pub fn cut_of(dissection: &boardcut::grid::Dissection) -> Cut {
    let mut pieces = vec![Vec::new(); dissection.pieces()];
    for (r, c) in
        (0..dissection.rows()).flat_map(|r| (0..dissection.columns()).map(move |c| (r, c)))
    {
        if let Some(piece) = dissection.piece_at(r, c) {
            pieces[piece].push((r as i32, c as i32));
        }
    }
    pieces.into_iter().collect()
}

/// The library's board for cells that touch the top and the left.
pub fn board_of(cells: &[Cell]) -> boardcut::grid::Board {
    let side = cells.iter().map(|&(r, c)| r.max(c)).max().unwrap();
    let row = |r| {
        (0..=side).map(|c| if cells.contains(&(r, c)) { '#' } else { '.' }).collect::<String>()
            + "\n"
    };
    let text: String = (0..=side).map(row).collect();
    boardcut::read::read_board(text.as_bytes(), &boardcut::read::ReadOptions::new().cell_width(1))
        .unwrap()
        .board
}
