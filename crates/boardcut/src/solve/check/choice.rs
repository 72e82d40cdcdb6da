//! Which checker the rules call for.

use super::Verdict;
use super::congruent::check_congruent;
use super::packing::{check_connected, check_packing};
use super::unlike::check_unlike;
use crate::error::{Error, Remedy, Result};
use crate::grid::{Board, Dissection, Header, Problem, Puzzle};
use crate::words::counted;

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
/// If the rules are for closed lights, or add a piece that the puzzle has already.
pub fn check(dissection: &Dissection, puzzle: Option<&Puzzle>, rules: Header) -> Result<Verdict> {
    let board = puzzle.map(Puzzle::board);
    Ok(match rules.problem {
        Problem::Congruent => {
            let mut verdict = check_congruent(dissection, board, rules.turning);
            if let Some(wanted) = rules.pieces.filter(|&wanted| wanted != dissection.pieces()) {
                let first = dissection.squares.iter().next().map(|it| it.0).unwrap_or_default();
                let own = counted(dissection.pieces(), "piece");
                verdict.blame(first, format!("it has {own}, and the puzzle asks for {wanted}"));
            }
            verdict
        }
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
