//! Finds the comment by which a puzzle states its rules, or a solver's output what it answers.

use super::{json, text};
use crate::error::Result;
use crate::grid::{Header, Problem};

pub fn find(text: &str) -> Result<Option<Header>> {
    if let Some(output) = json::output(text)? {
        return output.header.as_deref().map(str::parse).transpose();
    } else if !text.contains("boardcut:") {
        return Ok(None);
    }
    scan(text, Header::is_in)
}

/// A board's own rules. Those of another problem say nothing of how to split it.
pub fn of_board(text: &str) -> Result<Option<Header>> {
    scan(text, |comment| Header::problem_in(comment) == Some(Problem::Congruent))
}

fn scan(text: &str, is_wanted: fn(&str) -> bool) -> Result<Option<Header>> {
    let mut found = None;
    for line in text::lines(text) {
        if let Some(comment) = text::uncommented(line).1.filter(|comment| is_wanted(comment)) {
            let header = comment.parse().map_err(|error| line.part(comment).locate(error))?;
            if *found.get_or_insert(header) != header {
                return Err(line.part(comment).error("this header differs from the one above; keep each kind of answer in its own file"));
            }
        }
    }
    Ok(found)
}
