//! Reasons that need no search.

use std::collections::BTreeMap;

use super::Split;
use super::problem::Problem;
use crate::grid::{Board, Square, Turning};
use crate::words::{counted, square};

/// The number of cells that point one way, if pieces that slide along the grid cannot share them.
/// This also spares the search from telling apart tiny pieces whose centres lie alike.
pub fn unshared_bearing(board: &Board, pieces: usize, turning: Turning) -> Option<usize> {
    let mut bearings = BTreeMap::<_, usize>::new();
    board.cells().for_each(|cell| *bearings.entry(board.grid().bearing(cell)).or_default() += 1);
    bearings.into_values().find(|tally| turning == Turning::NoTurn && tally % pieces != 0)
}

impl Split<'_> {
    /// Why there is no solution, if that can be told at a glance.
    pub fn obstacle(&self) -> Option<String> {
        let (area, pieces) = (self.board.area(), self.pieces);
        if self.has_equal_areas() && !area.is_multiple_of(pieces) {
            let cells = counted(area, "cell");
            return Some(format!("{cells} cannot be shared equally among {pieces} pieces"));
        } else if pieces > area {
            return Some(format!("{} cannot make {pieces} pieces", counted(area, "cell")));
        }
        let labels = self
            .numbers
            .as_deref()
            .map_or_else(|| self.unshared_mark(), |it| self.unshared_sum(it));
        labels.or_else(|| self.unshared_slides()).or_else(|| self.unfilled_part())
    }

    fn unshared_mark(&self) -> Option<String> {
        let &Split { board, pieces, .. } = self;
        let (label, tally) =
            board.labels.iter().zip(board.tallies()).find(|(_, tally)| tally % pieces != 0)?;
        let marks = counted(tally, "mark");
        Some(format!("{marks} '{label}' cannot be shared equally among {pieces} pieces"))
    }

    fn unshared_sum(&self, numbers: &[u32]) -> Option<String> {
        let number = |(at, label): (Square, Option<u32>)| Some((at, numbers[label? as usize]));
        let (cells, pieces) = (|| self.board.cells.iter().filter_map(number), self.pieces);
        let total = cells().map(|it| it.1 as usize).sum::<usize>();
        if !total.is_multiple_of(pieces) {
            return Some(format!(
                "the numbers add up to {total}, which cannot be shared equally among {pieces} pieces"
            ));
        }
        let (cell, number) = cells().find(|it| it.1 as usize > total / pieces)?;
        let (share, place) = (total / pieces, square(cell));
        Some(format!("each piece must add up to {share}, and the {number} at {place} is more"))
    }

    fn unshared_slides(&self) -> Option<String> {
        let &Split { board, pieces, turning, .. } = self;
        // A slide by half a square each way changes how the cells point.
        let is_exempt = self.has_any_shape || Problem::has_diamonds(board, pieces);
        let tally = unshared_bearing(board, pieces, turning).filter(|_| !is_exempt)?;
        Some(format!(
            "the {tally} cells that point one way cannot be shared equally among {pieces} pieces that only slide"
        ))
    }

    fn unfilled_part(&self) -> Option<String> {
        let (board, size) = (self.board, self.board.area() / self.pieces);
        let (parts, count) = board.cells.parts(|a, b| !board.has_cut([a, b]));
        let mut sizes = vec![0; count];
        parts.iter().for_each(|(_, part)| sizes[part as usize] += 1);
        if !self.has_equal_areas() {
            return (count > self.pieces).then(|| format!("the board is in {count} parts already"));
        }
        let (cell, part) = parts.iter().find(|&(_, part)| sizes[part as usize] % size != 0)?;
        let (place, cells) = (square(cell), counted(sizes[part as usize], "cell"));
        Some(format!(
            "the board is in {count} parts, and the one at {place} has {cells}, which pieces of {size} cannot fill"
        ))
    }
}
