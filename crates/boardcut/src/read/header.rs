//! Finds the comment by which a solver's output says what it answers.

use super::{json, text};
use crate::error::Result;
use crate::grid::Header;

pub fn find(text: &str) -> Result<Option<Header>> {
    if let Some(output) = json::output(text)? {
        return output.header.as_deref().map(str::parse).transpose();
    } else if !text.contains("boardcut:") {
        return Ok(None);
    }
    let mut found = None;
    for line in text::lines(text) {
        if let Some(comment) = text::uncommented(line).1.filter(|comment| Header::is_in(comment)) {
            let header = comment.parse().map_err(|error| line.part(comment).locate(error))?;
            if *found.get_or_insert(header) != header {
                return Err(line.part(comment).error("this header differs from the one above; keep each kind of answer in its own file"));
            }
        }
    }
    Ok(found)
}
