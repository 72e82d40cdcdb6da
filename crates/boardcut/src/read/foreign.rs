//! Other programs' files, which are named and refused rather than read as pictures.

use std::collections::BTreeSet;

use serde_json::Value;

use super::span::Span;
use super::{json, text};
use crate::error::Result;

const DRAW: &str = "type the board with '#' for each cell and '.' for none";
const SECTIONS: &str = "type a line 'board' and the board in '#' and '.', and then a line 'piece NAME' and a picture for each piece";

pub fn refuse(whole: &str) -> Result<()> {
    let lines = || {
        let contents = text::lines(whole).map(|line| text::uncommented(line).0);
        contents.map(|line| line.part(line.text.trim())).filter(|line| !line.text.is_empty())
    };
    let Some(first) = lines().next() else { return Ok(()) };
    let is_markup = first.text.strip_prefix('<').is_some_and(|tag| {
        tag.starts_with(|c: char| c.is_alphabetic() || "?!".contains(c))
            && (whole.contains("</") || whole.contains("/>"))
    });
    let (line, form, cure) = if is_markup && whole.contains("<voxel") {
        (first, "a BurrTools file", SECTIONS)
    } else if is_markup {
        (first, "XML or HTML", DRAW)
    } else if let Some(line) = lines().find(|line| line.text.starts_with("D:xDim=")) {
        (line, "a definition for the polycube solver", SECTIONS)
    } else if let Some(line) = lines().find(is_region) {
        let cure = "give one region at a time, as 'board 4x4' and 'empty', with 'piece NAME x2' above each shape";
        (line, "a region with its numbers of shapes, as in Advent of Code", cure)
    } else if is_exact_cover(lines().filter(|line| !line.text.starts_with("| "))) {
        (first, "a DLX file of items and options", SECTIONS)
    } else if json::is_object(whole) && !holds_one_list(whole) {
        (
            first,
            "a JSON object with more in it than a board, such as a page's saved state",
            SECTIONS,
        )
    } else {
        return Ok(());
    };
    Err(line.error(format!("this is {form}, which boardcut does not read; {cure}")))
}

/// As in `4x4: 0 2 0`.
fn is_region(line: &Span) -> bool {
    line.text.split_once(": ").is_some_and(|(size, numbers)| {
        let is_number = |text: &str| text.parse::<u32>().is_ok();
        size.split_once('x').is_some_and(|(a, b)| is_number(a) && is_number(b))
            && numbers.split_whitespace().all(is_number)
    })
}

/// Whether the first line names some items, and each other line has a few of them.
fn is_exact_cover<'a>(lines: impl Iterator<Item = Span<'a>>) -> bool {
    let mut sets = lines.map(|line| {
        let items = || line.text.split_whitespace().filter(|&item| item != "|");
        Some(BTreeSet::from_iter(items())).filter(|set| set.len() == items().count())
    });
    let Some(items) = sets.next().flatten().filter(|items| items.len() > 5) else { return false };
    let is_option = |set: BTreeSet<&str>| set.len() < items.len() && set.is_subset(&items);
    let options = sets.try_fold(0, |count, set| set.is_some_and(is_option).then_some(count + 1));
    options.is_some_and(|options| options > 2)
}

/// Besides any names and titles.
fn holds_one_list(text: &str) -> bool {
    let Ok(Value::Object(fields)) = serde_json::from_str(text) else { return true };
    matches!(Vec::from_iter(fields.values().filter(|it| !it.is_string()))[..], [Value::Array(_)])
}
