//! What the pieces of a board must share equally.
//!
//! Each rule is a kind of weight that some cells carry, of which every piece takes its share.
//!
//! | Rule | The weight | A piece's share |
//! |---|---|---|
//! | Marks | One on each cell with the mark, in a kind for each mark | An equal part |
//! | Sums | The number on each cell | An equal part |
//! | Equal areas | One on every cell | An equal part |
//! | A given cut | One on each of the two cells beside it | One at most |

use super::site::{Cell, Site};
use crate::error::{Error, Result};
use crate::grid::Board;
use crate::words::square;

/// So that no sum outgrows an `i32`.
const MAX_TOTAL: u32 = 1_000_000_000;

/// How much of one kind a piece may hold.
#[derive(Clone, Copy)]
pub struct Share {
    pub least: u32,
    pub most: u32,
    /// The most that one cell carries.
    pub heaviest: u32,
}

/// So much of one kind.
#[derive(Clone, Copy)]
pub struct Load {
    pub kind: usize,
    pub amount: u32,
}

#[derive(Default)]
pub struct Weights {
    /// That of each kind.
    pub shares: Vec<Share>,
    /// Those of each cell, as far as the last that has any.
    loads: Vec<Vec<Load>>,
}

impl Share {
    /// Whether a piece that is sure of so much, and may get so much, can have its share.
    #[inline]
    pub fn is_between(self, held: u32, possible: u32) -> bool {
        held <= self.most && possible >= self.least
    }
}

/// The number that each of a board's labels stands for.
///
/// # Errors
/// If one is no number, or they add up to too much.
pub fn numbers(board: &Board) -> Result<Vec<u32>> {
    let number = |label: &String| {
        label.bytes().all(|it| it.is_ascii_digit()).then(|| label.parse().unwrap_or(u32::MAX))
    };
    let (numbers, mut total) = (Vec::from_iter(board.labels.iter().map(number)), 0u32);
    for (cell, label) in board.cells.iter().filter_map(|(at, label)| Some((at, label? as usize))) {
        total = total.saturating_add(numbers[label].ok_or_else(|| {
            Error::invalid(format!(
                "sums need a whole number on each marked cell, and {} has '{}'; type a number there, or '#' for a cell with none",
                square(cell),
                board.labels[label]
            ))
        })?);
    }
    if !board.has_labels() {
        return Err(Error::invalid(
            "sums need numbers on the cells, and this board has none; type them with spaces between",
        ));
    } else if total > MAX_TOTAL {
        return Err(Error::too_large(format!(
            "a board's numbers may add up to at most {MAX_TOTAL}"
        )));
    }
    Ok(numbers.into_iter().map(Option::unwrap_or_default).collect())
}

impl Weights {
    /// The marks of a board; or the sum of its labels, if they stand for these numbers. Each must
    /// divide by `pieces`.
    pub fn of_labels(board: &Board, site: &Site, pieces: usize, numbers: Option<&[u32]>) -> Self {
        let (mut weights, mut kinds) = (Weights::default(), Vec::new());
        kinds.resize(if numbers.is_some() { 1 } else { board.labels.len() }, Vec::new());
        for (square, label) in board.cells.iter() {
            if let Some((cell, label)) = site.cell(square).zip(label.map(|it| it as usize)) {
                let (kind, amount) = numbers.map_or((label, 1), |numbers| (0, numbers[label]));
                kinds[kind].push((cell, amount));
            }
        }
        kinds.iter().for_each(|carriers| weights.add_equal(carriers, pieces));
        weights
    }

    pub fn with_area(mut self, site: &Site, pieces: usize) -> Self {
        self.add_equal(&Vec::from_iter((0..site.area()).map(|cell| (cell, 1))), pieces);
        self
    }

    pub fn with_cuts(mut self, board: &Board, site: &Site) -> Self {
        for cut in board.cuts() {
            let sides = cut.iter().filter_map(|&side| Some((site.cell(side)?, 1)));
            self.add(&Vec::from_iter(sides), 0, 1);
        }
        self
    }

    fn add_equal(&mut self, carriers: &[(Cell, u32)], pieces: usize) {
        let share = carriers.iter().map(|it| it.1).sum::<u32>() / pieces as u32;
        self.add(carriers, share, share);
    }

    /// A diamond comes twice if both of its halves carry something.
    fn add(&mut self, carriers: &[(Cell, u32)], least: u32, most: u32) {
        let (kind, mut heaviest) = (self.shares.len(), 0);
        for &(cell, amount) in carriers {
            self.loads.resize(self.loads.len().max(cell + 1), Vec::new());
            let loads = &mut self.loads[cell];
            let amount = amount + loads.pop_if(|it| it.kind == kind).map_or(0, |it| it.amount);
            loads.push(Load { kind, amount });
            heaviest = heaviest.max(amount);
        }
        self.shares.push(Share { least, most, heaviest });
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.shares.is_empty()
    }

    #[inline]
    pub fn on(&self, cell: Cell) -> &[Load] {
        self.loads.get(cell).map_or(&[], Vec::as_slice)
    }

    /// How much of each kind some cells carry.
    pub fn sum(&self, cells: impl Iterator<Item = Cell>) -> Vec<u32> {
        let mut sums = vec![0; self.shares.len()];
        cells.flat_map(|cell| self.on(cell)).for_each(|load| sums[load.kind] += load.amount);
        sums
    }

    /// Whether these cells carry just a piece's share.
    pub fn is_fair(&self, cells: impl Iterator<Item = Cell>) -> bool {
        self.shares.iter().zip(self.sum(cells)).all(|(share, sum)| share.is_between(sum, sum))
    }
}
