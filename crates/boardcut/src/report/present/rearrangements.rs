//! What is said of a rearrangement.

use crate::grid::{Dissection, Header};
use crate::report::finding::Fewness;
use crate::words::counted;

/// With more pieces, a caption does not give their sizes.
const MOST_SIZES: usize = 6;

/// What a search looked for, to stand before its verdict.
pub fn subject(pieces: Option<usize>, rules: Header) -> String {
    let noun = if rules.is_congruent { "congruent piece" } else { "piece" };
    let pieces = pieces.map_or_else(|| format!("Any number of {noun}s"), |it| counted(it, noun));
    pieces + rules.turning.aside()
}

pub fn fewest(Fewness { fewest, bound }: Fewness) -> String {
    let floor = if bound > 1 { format!(" Fewer than {bound} will not do.") } else { String::new() };
    match fewest {
        Some(1) => "The two shapes are the same already, so no cut is needed.".into(),
        Some(pieces) if pieces == bound => {
            format!("The fewest is {pieces} pieces: it is proved that fewer will not do.")
        }
        Some(pieces) => {
            format!(
                "The best so far has {pieces} pieces. It is unproved that this is the fewest.{floor}"
            )
        }
        None => format!("No answer has been found so far.{floor}"),
    }
}

pub fn largest_piece(cells: usize) -> String {
    format!("The most that can be kept in one piece is {}.", counted(cells, "cell"))
}

/// The number of an answer, unless it is only the best so far, and the sizes of its pieces.
pub fn caption(cut: &Dissection, number: Option<u64>) -> String {
    let mut sizes = Vec::from_iter(cut.cells().iter().map(Vec::len));
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    let pieces = match sizes.len() {
        2..=MOST_SIZES => Vec::from_iter(sizes.iter().map(usize::to_string)).join(" + ") + " cells",
        pieces => counted(pieces, "piece"),
    };
    number.map_or_else(
        || format!("The best so far, unproved: {pieces}"),
        |it| format!("No. {it}: {pieces}"),
    )
}
