//! Which checker the rules call for.

use super::Verdict;
use super::packing::{check_connected, check_packing};
use super::shares::check_split;
use super::unlike::check_unlike;
use crate::error::{Error, Remedy, Result};
use crate::grid::{Board, Dissection, Header, Problem, Puzzle};

/// Checks a dissection by the rules of a header and, if it is given, against its board or puzzle.
/// Of a packing whose pieces are not known, it checks only that they are connected.
///
/// ```
/// use boardcut::grid::{Dissection, Header, Problem};
/// use boardcut::solve::check;
///
/// let dominoes = Dissection::from_pieces([[(0, 0), (0, 1)], [(1, 0), (1, 1)]])?;
/// assert!(check(&dominoes, None, Header::new(Problem::Congruent))?.faults.is_empty());
/// assert_eq!(check(&dominoes, None, Header::new(Problem::Unlike))?.faults.len(), 1);
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// If the rules are for closed lights or a rearrangement, if they add a piece that the puzzle has
/// already, or if they ask for sums and the board has no numbers.
pub fn check(dissection: &Dissection, puzzle: Option<&Puzzle>, rules: Header) -> Result<Verdict> {
    let board = puzzle.map(Puzzle::board);
    if let Some(board) = board.filter(|_| rules.problem != Problem::Congruent) {
        board.require_uncut("this kind of puzzle")?;
    }
    Ok(match rules.problem {
        Problem::Congruent => check_split(dissection, board, rules)?,
        Problem::Unlike if rules.is_chequered => {
            let board = board.map_or_else(|| dissection.board().chequered(), Board::chequered);
            check_unlike(dissection, Some(&board), rules.turning)
        }
        Problem::Unlike => check_unlike(dissection, board, rules.turning),
        Problem::Packing if is_partial(puzzle, rules) => check_connected(dissection),
        Problem::Packing => {
            let bare = puzzle.cloned().unwrap_or_else(|| Puzzle::new(dissection.board()));
            check_packing(dissection, &rules.complete(bare, &Remedy::Header(None))?, rules.turning)
        }
        Problem::Rearrangement => {
            return Err(Error::invalid("a rearrangement has two drawings, and this is only one"));
        }
        Problem::Parity => {
            return Err(Error::invalid("a dissection has no closed lights to check"));
        }
    })
}

/// Whether it is a packing of pieces that are not known.
pub fn is_partial(puzzle: Option<&Puzzle>, rules: Header) -> bool {
    rules.problem == Problem::Packing
        && puzzle.is_none()
        && (rules.needs_board || rules.sets().next().is_none())
}
