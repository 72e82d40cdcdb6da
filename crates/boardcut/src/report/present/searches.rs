//! How a search ended, in words.

use num_bigint::BigUint;

use super::rearrangements;
use crate::error::{Message, Remedy};
use crate::grid::{Convention, Puzzle};
use crate::report::finding::Sought;
use crate::report::questions::PackReply;
use crate::report::search::{Tally, Want};
use crate::search::Stopped;
use crate::solve::{Densest, Extreme, Most, Row, ShapeRow};
use crate::words::{align, counted};

/// The most rows of a table that a sentence names.
const MOST_NAMED: usize = 6;

fn subject(sought: Sought) -> String {
    match sought {
        Sought::Pieces { pieces, rules, .. } => {
            let shape = if rules.has_any_shape { " of any shape" } else { rules.turning.aside() };
            counted(pieces, "piece") + shape + if rules.has_sums { ", with equal sums" } else { "" }
        }
        Sought::Rearrangements { pieces, rules } => rearrangements::subject(pieces, rules),
        Sought::Packings { rules, .. } if rules.covers_most => {
            format!("Best packings{}", rules.turning.aside())
        }
        Sought::Packings { rules, .. } => format!("Packings{}", rules.turning.aside()),
        Sought::Windows(Some(closed)) => {
            format!("{} closed, the proved minimum", counted(closed, "light"))
        }
        Sought::Windows(None) => "The minimum is not known".into(),
    }
}

/// The count, if that is the result.
pub fn number(sought: Sought, Tally { outcome, .. }: &Tally, want: Want) -> Option<String> {
    let label = match sought {
        _ if !want.count => return None,
        _ if sought.is_tabulated() && outcome.is_complete() => return None,
        Sought::Pieces { pieces, is_one_of_many: true, .. } => format!("{pieces} "),
        _ => String::new(),
    };
    Some(match outcome.by(want.convention) {
        Some(number) => format!("{label}{number}"),
        None => format!("{label}incomplete: at least {} fixed", outcome.found()),
    })
}

/// What a fixed count is, for a reader who has not met the word.
const FIXED: &str = "which counts turned and mirrored copies separately";

pub fn verdict(
    sought: Sought,
    Tally { outcome, shown, reason }: &Tally,
    want: Want,
) -> Vec<Message> {
    let (number, found) = (outcome.by(want.convention), outcome.found());
    let verdict = match (reason, outcome.distinct()) {
        (Some(reason), _) => reason.clone().before("no solution: "),
        (_, Some(distinct)) => {
            let asked = number.filter(|_| want.convention == Convention::Rotation);
            let asked =
                asked.map(|number| format!("{number} up to rotation, ")).unwrap_or_default();
            let ways = match (distinct == found, *found == 1u8.into()) {
                (true, true) => "1 solution".into(),
                (true, false) => format!("{found} solutions"),
                _ => format!("{distinct} distinct and {found} fixed ({FIXED})"),
            };
            format!("{asked}{ways}, and a complete search finds no others").into()
        }
        _ if outcome.is_stopped() => {
            Remedy::Stop.after("incomplete: ").then(&format!(" after {found} fixed ({FIXED})"))
        }
        _ => Remedy::Limit(*shown).after("stopped at ").then("; there may be more"),
    };
    let is_listed = !want.count && !sought.is_tabulated();
    let hidden = number.filter(|&number| is_listed && *number > (*shown).into()).map(|number| {
        Remedy::ShowAll.after(format!("{} more are not shown; ", number - shown)).then(".")
    });
    [verdict.before(&format!("{}: ", subject(sought))).then(".")]
        .into_iter()
        .chain(hidden)
        .collect()
}

/// The same for the reader of a worksheet, unless it has no answer to stand beside.
#[cfg(feature = "pdf")]
pub fn ways(sought: Sought, tally: &Tally) -> Option<String> {
    let subject = match sought {
        Sought::Pieces { .. } if tally.shown == 0 => return None,
        Sought::Pieces { pieces, .. } | Sought::Rearrangements { pieces: Some(pieces), .. } => {
            format!("In {}", counted(pieces, "piece"))
        }
        _ => subject(sought),
    };
    let apart = "apart from turning or reflecting the whole board";
    Some(match tally.outcome.distinct() {
        Some(ways) if *ways == 1u8.into() => format!("{subject}: there is just one way, {apart}."),
        Some(ways) => format!("{subject}: there are {ways} ways, {apart}."),
        None => format!("{subject}: there may be other ways."),
    })
}

pub fn cover(densest: &Densest, area: usize) -> Option<String> {
    let (best, bound) = (densest.packing.as_ref()?, densest.bound);
    let (cells, pieces) = (counted(area, "cell"), counted(best.pieces().len(), "piece"));
    let cover = format!("{} of the {cells}, with {pieces}", best.covered());
    Some(match densest.is_proved() {
        true => format!("The most that can be covered is {cover}; that is proved."),
        false => format!("The best found covers {cover}; no packing covers more than {bound}."),
    })
}

/// The splits for each shape of piece.
pub fn shapes(rows: &[ShapeRow]) -> String {
    let mut cells = vec![vec!["Piece".to_owned(), "Ways".to_owned()]];
    cells.extend(rows.iter().map(|(shape, count)| vec![shape.line(), count.to_string()]));
    align(&cells).trim_end().into()
}

/// How many shapes there are, of which so many are shown.
pub fn shapes_found(shown: usize, all: usize) -> Vec<Message> {
    let total = format!(
        "The pieces have {}, where a shape may be turned, and turned over.",
        counted(all, "different shape")
    );
    let rest = (shown < all)
        .then(|| Remedy::ShowAll.after(format!("{} more are not shown; ", all - shown)).then("."));
    [total.into()].into_iter().chain(rest).collect()
}

pub fn has_any(rows: &[Row]) -> bool {
    rows.iter().any(|(_, count)| *count != BigUint::ZERO)
}

/// The packings for each set of empty cells, and the extremes.
pub fn empties(puzzle: &Puzzle, rows: &[Row]) -> Option<String> {
    let counts = || rows.iter().map(|row| &row.1).filter(|&count| *count != BigUint::ZERO);
    let (fewest, most, table) = (counts().min()?, counts().max()?, PackReply::table(puzzle, rows));
    let mut cells = vec![vec!["Empty".to_owned(), "Ways".to_owned()]];
    cells.extend(table.classes.iter().map(|it| vec![it.class.clone(), it.count.to_string()]));
    let mut text = align(&cells);
    text += &format!("\nHardest, with {fewest}: {}", some_of(&table.hardest));
    text += &format!("\nEasiest, with {most}: {}", some_of(&table.easiest));
    let impossible = table.classes_with(&BigUint::ZERO);
    if !impossible.is_empty() {
        text += &format!("\nImpossible: {}", some_of(&impossible));
    }
    Some(text)
}

fn some_of(names: &[String]) -> String {
    let named = names[..names.len().min(MOST_NAMED)].join(" | ");
    match names.len().saturating_sub(MOST_NAMED) {
        0 => named,
        others => format!("{named} | and {}", counted(others, "other")),
    }
}

/// The bound on unlike pieces, how many there are, and perhaps the range of the largest.
pub fn most_pieces(most: &Most, area: usize, has_extremes: bool) -> Vec<String> {
    let range = most.extremes.as_ref().filter(|_| has_extremes).map(range);
    [census(most, area), most_found(most)].into_iter().chain(range).collect()
}

pub fn census(most: &Most, area: usize) -> String {
    let counts: Vec<String> = most.census.iter().map(usize::to_string).collect();
    let (bound, sizes) = (most.bound, counted(counts.len(), "cell"));
    let sizes = if counts.len() > 1 { format!("1 to {sizes}") } else { sizes };
    let why = match most.least_area(bound + 1) {
        needed if needed > area => format!(
            "{} would need {needed} cells, and the board has {area}",
            counted(bound + 1, "piece")
        ),
        _ => "There are no others to use".into(),
    };
    format!(
        "The different pieces of {sizes} number {}. {why}, so the bound is {bound}.",
        counts.join(", ")
    )
}

pub fn most_found(most: &Most) -> String {
    match (most.pieces().map(|pieces| counted(pieces, "piece")), most.is_proved) {
        (Some(pieces), true) if most.pieces() == Some(most.bound) => {
            format!("The most is {pieces}, which meets the bound.")
        }
        (Some(pieces), true) => {
            format!("The most is {pieces}: a complete search finds no way to make more.")
        }
        (Some(pieces), false) => {
            format!("The most found is {pieces}. It is unproved that there is no way to make more.")
        }
        (None, true) => {
            "No solution: a complete search finds no way to cut it into unlike pieces.".into()
        }
        (None, false) => {
            "No way was found to cut it into unlike pieces. It is unproved that there is none."
                .into()
        }
    }
}

pub fn range([smallest, largest]: &[Extreme; 2]) -> String {
    let proof =
        |extreme: &Extreme| if extreme.is_proved { "proved" } else { "the best found, unproved" };
    format!(
        "The largest piece can have as many as {} ({}), and as few as {} ({}).",
        counted(largest.size, "cell"),
        proof(largest),
        smallest.size,
        proof(smallest)
    )
}
