//! Closed lights that leave an even number open on every line.

use std::collections::BTreeMap;

use super::Verdict;
use crate::grid::{Board, Lights, Square};
use crate::words::{counted, square};

/// Checks that every row, column and diagonal has an even number of open lights; and, given a
/// board, that the lights are its cells. It does not check that the fewest are closed.
///
/// ```
/// use boardcut::read::read_lights;
/// use boardcut::solve::check_parity;
///
/// let (_, lights) = &read_lights(b"X#\n##")?.all[0];
/// let verdict = check_parity(lights, None, false);
/// assert_eq!(verdict.faults[0].message, "the row through row 1, column 1 has 1 open light");
/// # Ok::<(), boardcut::Error>(())
/// ```
pub fn check_parity(lights: &Lights, board: Option<&Board>, has_corner_diagonals: bool) -> Verdict {
    let mut verdict = Verdict::sound();
    let cells = || lights.board.cells.iter().map(|(cell, _)| cell);
    if let Some(board) = board {
        let mut all = cells().chain(board.cells.iter().map(|(cell, _)| cell));
        if let Some(cell) = all.find(|&(r, c)| board.contains(r, c) != lights.board.contains(r, c))
        {
            verdict.blame(cell, format!("the drawing and the board differ at {}", square(cell)));
        }
    }
    let ways =
        [("row", 1, 0), ("column", 0, 1), ("falling diagonal", 1, -1), ("rising diagonal", 1, 1)];
    for (way, down, across) in ways {
        let mut lines: BTreeMap<i64, Vec<Square>> = BTreeMap::new();
        cells().for_each(|(r, c)| {
            lines.entry(down * r as i64 + across * c as i64).or_default().push((r, c))
        });
        for line in lines.values() {
            let open = line.iter().filter(|&&(r, c)| lights.is_closed(r, c) == Some(false)).count();
            let is_corner = line.len() == 1 && down * across != 0;
            if open % 2 == 1 && (has_corner_diagonals || !is_corner) {
                let (start, open) = (square(line[0]), counted(open, "open light"));
                verdict.blame(line[0], format!("the {way} through {start} has {open}"));
            }
        }
    }
    verdict
}
