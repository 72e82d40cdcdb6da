//! What each kind of puzzle asks, in the words of a worksheet.

use std::collections::BTreeMap;

use crate::draw::Figure;
use crate::grid::{Board, Piece, Puzzle, Turning};
use crate::search::Outcome;
use crate::words::counted;

fn rule(turning: Turning) -> &'static str {
    match turning {
        Turning::NoFlip => "Pieces may be turned round, but not turned over.",
        Turning::NoTurn => "Pieces may only slide: they may not be turned at all.",
        _ => "Pieces may be turned round, and turned over.",
    }
}

/// What each piece must hold, as the end of a sentence.
fn shares(board: &Board, pieces: Option<usize>) -> String {
    const MOST_NAMED: usize = 4;
    let share = |(label, tally): (&str, usize)| {
        let each = tally / pieces.filter(|&pieces| tally.is_multiple_of(pieces))?;
        Some(format!("{} marked {label}", counted(each, board.grid().noun())))
    };
    let mut tallies = BTreeMap::new();
    let labels = board.cells().filter_map(|(row, column)| board.label(row, column));
    labels.for_each(|label| *tallies.entry(label).or_default() += 1);
    match tallies.into_iter().map(share).collect::<Option<Vec<_>>>().as_deref() {
        Some([]) => String::new(),
        Some(shares) if shares.len() <= MOST_NAMED => {
            format!(", each with {}", shares.join(" and "))
        }
        _ => ", which share each kind of mark equally".into(),
    }
}

/// So many congruent pieces, or any number.
pub fn split(board: &Board, pieces: Option<usize>, turning: Turning) -> String {
    let marks = shares(board, pieces);
    let pieces = pieces.map_or("two or more".into(), |pieces| pieces.to_string());
    format!(
        "Cut the board along its lines into {pieces} pieces of the same size and shape{marks}. {}",
        rule(turning)
    )
}

/// A packing.
pub fn pack(puzzle: &Puzzle, turning: Turning) -> String {
    let mut text = String::from("Fit the pieces into the board");
    let full = format!(", and leave no {} empty. ", puzzle.board().grid().noun());
    text += if puzzle.may_leave_cells() { ". " } else { &full };
    text.extend(puzzle.empty_cells().map(|cells| cells + " "));
    text += if puzzle.board().has_labels() { "The colours must match. " } else { "" };
    text += if puzzle.start().pieces().is_empty() {
        ""
    } else {
        "The pieces shown on the board stay there, and count among the copies. "
    };
    const ANY: (usize, Option<usize>) = (0, None);
    let copies = || puzzle.pieces().iter().map(Piece::copies);
    if copies().any(|(least, most)| most != Some(least) && (least, most) != ANY) {
        text += "A range under a piece gives the fewest and the most copies of it. ";
    }
    if copies().any(|copies| copies == ANY) {
        text += "x* under a piece means any number of it. ";
    }
    let is_one_sided = puzzle.pieces().iter().all(|piece| piece.is_one_sided());
    text + rule(if is_one_sided { turning.and(Turning::NoFlip) } else { turning })
}

/// Unlike pieces, of at most `largest` cells.
pub fn unlike(board: &Board, largest: Option<usize>, turning: Turning) -> String {
    let largest =
        largest.map(|cells| format!(" and none of more than {cells} squares")).unwrap_or_default();
    let colours =
        if board.has_labels() { "Pieces of one shape differ if their colours do. " } else { "" };
    format!(
        "Cut the board along its lines into as many pieces as you can, with no two alike{largest}. {colours}{}",
        rule(turning)
    )
}

/// Closed lights.
pub fn parity(has_corner_diagonals: bool) -> String {
    let corners = if has_corner_diagonals { "counts as" } else { "is not" };
    format!(
        "Close as few lights as you can, so that every row, column and diagonal is left with an even number open. A corner light on its own {corners} a diagonal."
    )
}

pub(crate) fn ways(outcome: &Outcome) -> String {
    match outcome.distinct().map(ToString::to_string).as_deref() {
        Some("1") => {
            "there is just one way, apart from turning or reflecting the whole board.".into()
        }
        Some(ways) => {
            format!("there are {ways} ways, apart from turning or reflecting the whole board.")
        }
        None => "there may be other ways.".into(),
    }
}

/// The board with the pieces that are placed in advance, and then the others, with their captions.
pub(crate) fn parts(puzzle: &Puzzle) -> Vec<(Figure, String)> {
    let (start, board) = (puzzle.start(), puzzle.board());
    let begun = Figure::from(start.dissection().clone())
        .within(board)
        .ok()
        .filter(|_| !start.pieces().is_empty());
    let placed = |number| start.pieces().iter().filter(|&&placed| placed == number).count();
    let left = puzzle
        .pieces()
        .iter()
        .enumerate()
        .filter(|&(number, piece)| piece.copies().1 != Some(placed(number)));
    let pieces = left.map(|(_, piece)| (piece.into(), piece.caption()));
    [(begun.unwrap_or_else(|| board.clone().into()), String::new())]
        .into_iter()
        .chain(pieces)
        .collect()
}

pub(crate) fn figures(puzzle: &Puzzle) -> Vec<Figure> {
    parts(puzzle).into_iter().map(|(figure, _)| figure).collect()
}
