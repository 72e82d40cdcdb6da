//! Pieces of which no two are alike.

use std::collections::BTreeMap;

use super::{Judge, Verdict, pattern};
use crate::grid::{Board, Dissection, Turning};

/// Checks that the pieces are connected, and that no two are alike. Given a board, they must
/// cover it, and pieces are alike only if its colours on them are too.
///
/// ```
/// use boardcut::grid::Turning;
/// use boardcut::read::read_drawings;
/// use boardcut::solve::check_unlike;
///
/// let answer = &read_drawings(b"AAB\nCCB")?.all[0].dissection;
/// assert_eq!(check_unlike(answer, None, Turning::Flip).faults.len(), 2);
/// # Ok::<(), boardcut::Error>(())
/// ```
pub fn check_unlike(dissection: &Dissection, board: Option<&Board>, turning: Turning) -> Verdict {
    let mut judge = Judge::new(dissection);
    judge.connection();
    if board.is_some_and(|board| !judge.cover(board)) {
        return judge.verdict;
    }
    let mut seen = BTreeMap::new();
    for (piece, cells) in dissection.cells().iter().enumerate() {
        let patterns = dissection
            .grid()
            .turns(turning)
            .iter()
            .map(|&turn| pattern((dissection.grid(), cells), board, turn));
        let first = *seen.entry(patterns.min()).or_insert(piece);
        if first != piece {
            judge.contrast(piece, ("is like", first, ""));
        }
    }
    judge.verdict
}
