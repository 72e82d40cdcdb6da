//! What each kind of puzzle asks, in the words of a worksheet.

use std::collections::BTreeMap;

use crate::draw::Symbol;
use crate::grid::{Board, Header, Piece, Problem, Puzzle, Turning};
use crate::report::finding::Task;
use crate::words::{capitalised, counted, listed, spelled};

pub fn rule(turning: Turning) -> &'static str {
    match turning {
        Turning::NoFlip => "Pieces may be turned round, but not turned over.",
        Turning::NoTurn => "Pieces may only slide: they may not be turned at all.",
        _ => "Pieces may be turned round, and turned over.",
    }
}

/// What each piece must hold, as in "one star and two hearts"; `None` if there are no marks.
fn share(board: &Board, pieces: Option<usize>) -> Option<String> {
    const MOST_NAMED: usize = 4;
    let (symbols, cell) = (Symbol::of_each(&board.labels), board.grid().noun());
    let is_coloured =
        matches!(&board.labels[..], [a, b] if [a, b] == ["w", "b"] || [a, b] == ["b", "w"]);
    // Black goes without saying, unless that would leave a doubt.
    let is_plain = |own: &Symbol| {
        let alike = symbols.iter().flatten().filter(|it| it.noun.ends_with(own.noun));
        own.colour == "black" && own.noun != cell && alike.count() == 1
    };
    let diamonds = symbols.iter().flatten().filter(|it| it.noun.ends_with("diamond")).count();
    let name = |label: &str, symbol: &Option<Symbol>, each: usize| {
        let noun = match symbol {
            Some(it) if is_plain(it) && diamonds == 1 => it.noun.replace("narrow ", ""),
            Some(it) if is_plain(it) => it.noun.into(),
            Some(it) => format!("{} {}", it.colour, it.noun),
            None if is_coloured => {
                format!("{} {cell}", if label == "w" { "plain" } else { "shaded" })
            }
            None if each == 1 => label.into(),
            None => format!("{label}'"),
        };
        let ending = if noun.ends_with("ss") { "es" } else { "s" };
        format!("{} {noun}{}", spelled(each), if each == 1 { "" } else { ending })
    };
    let marks = board.labels.iter().zip(&symbols).zip(board.tallies());
    let marks = BTreeMap::from_iter(marks.filter(|it| it.1 > 0).map(|((a, b), c)| (a, (b, c))));
    let each = |tally: usize| Some(tally / pieces.filter(|&it| tally.is_multiple_of(it))?);
    let names = marks.iter().map(|(label, &(symbol, all))| Some(name(label, symbol, each(all)?)));
    let are_single = marks.values().all(|it| each(it.1) == Some(1));
    let are_letters = marks.keys().all(|label| label.parse().is_ok_and(char::is_alphabetic));
    Some(match names.collect::<Option<Vec<_>>>() {
        _ if marks.is_empty() => return None,
        _ if are_single && are_letters && marks.len() > 2 => "one of each letter".into(),
        Some(names) if names.len() <= MOST_NAMED => listed(&names),
        _ if are_single => "one of each mark".into(),
        _ => "an equal share of each kind of mark".into(),
    })
}

fn each_with(board: &Board, pieces: Option<usize>) -> String {
    share(board, pieces).map(|it| format!(", each with {it}")).unwrap_or_default()
}

/// For a reader who has the rules already.
pub fn brief(board: &Board, pieces: usize) -> String {
    let plural = if pieces == 1 { "" } else { "s" };
    capitalised(&format!("{} piece{plural}{}.", spelled(pieces), each_with(board, Some(pieces))))
}

/// So many pieces that take equal shares, or any number.
fn split(board: &Board, rules: Header) -> String {
    let share = match rules.has_sums {
        true => ", so that the numbers in each add up to the same".into(),
        false => each_with(board, rules.pieces),
    };
    let pieces = rules.pieces.map_or("two or more".into(), |pieces| pieces.to_string());
    let (likeness, freedom) = match (rules.has_any_shape, rules.has_sums) {
        (false, _) => (" of the same size and shape", rule(rules.turning)),
        (true, false) => (" of the same size", "The pieces may have any shapes."),
        (true, true) => ("", "The pieces may have any sizes and shapes."),
    };
    let cuts =
        if board.cuts().is_empty() { "" } else { " The bold lines inside the board must be cuts." };
    format!("Cut the board along its lines into {pieces} pieces{likeness}{share}.{cuts} {freedom}")
}

/// The board stands on the left of its target.
fn rearrangement(rules: Header) -> String {
    let pieces = rules.pieces.map_or("as few pieces as you can".into(), |it| counted(it, "piece"));
    let likeness = if rules.is_congruent { ", all of the same size and shape," } else { "," };
    let colours = if rules.needs_board { " The colours must match." } else { "" };
    format!(
        "Cut the shape on the left along its lines into {pieces}{likeness} and fit them together to make the shape on the right.{colours} {}",
        rule(rules.turning)
    )
}

/// A packing.
fn pack(puzzle: &Puzzle, turning: Turning) -> String {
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
fn unlike(board: &Board, largest: Option<usize>, turning: Turning) -> String {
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
fn parity(has_corner_diagonals: bool) -> String {
    let corners = if has_corner_diagonals { "counts as" } else { "is not" };
    format!(
        "Close as few lights as you can, so that every row, column and diagonal is left with an even number open. A corner light on its own {corners} a diagonal."
    )
}

impl Task<'_> {
    /// What it asks, with any clue.
    #[doc(hidden)]
    pub fn statement(&self) -> String {
        let &Task { board, rules, puzzle, clue, max_piece_size, .. } = self;
        let text = match (puzzle, rules.problem) {
            (Some(puzzle), _) if rules.covers_most => {
                pack(puzzle, rules.turning) + " Cover as many cells as you can."
            }
            (Some(puzzle), _) => pack(puzzle, rules.turning),
            (_, Problem::Unlike) => unlike(board, max_piece_size, rules.turning),
            (_, Problem::Parity) => parity(rules.has_corner_diagonals),
            (_, Problem::Rearrangement) => rearrangement(rules),
            _ => split(board, rules),
        };
        clue.into_iter().fold(text, |text, clue| format!("{text} {clue}"))
    }
}
