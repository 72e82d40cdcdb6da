//! Reasons that need no search.

use crate::grid::Board;
use crate::words::{counted, square};

pub fn find(board: &Board, pieces: usize) -> Option<String> {
    let area = board.area();
    if !area.is_multiple_of(pieces) {
        return Some(format!(
            "{} cannot be shared equally among {pieces} pieces",
            counted(area, "cell")
        ));
    }
    if let Some((label, tally)) =
        board.labels.iter().zip(board.tallies()).find(|(_, tally)| tally % pieces != 0)
    {
        return Some(format!(
            "{} '{label}' cannot be shared equally among {pieces} pieces",
            counted(tally, "mark")
        ));
    }
    let (parts, count) = board.cells.parts(|_, _| true);
    let mut sizes = vec![0; count];
    parts.iter().for_each(|(_, part)| sizes[part as usize] += 1);
    let (cell, part) =
        parts.iter().find(|&(_, part)| sizes[part as usize] % (area / pieces) != 0)?;
    let (place, size) = (square(cell), counted(sizes[part as usize], "cell"));
    Some(format!(
        "the board is in {count} parts, and the one at {place} has {size}, which pieces of {} cannot fill",
        area / pieces
    ))
}
