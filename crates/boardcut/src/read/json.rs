//! The JSON that the solvers print.

use serde_json::Value;

use crate::error::{Error, Place, Result};
use crate::grid::{Size, Squares};

/// The text as a JSON object, if it starts like one.
pub fn object(text: &str) -> Result<Option<Value>> {
    if !text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"')) {
        return Ok(None);
    }
    serde_json::from_str(text).map(Some).map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let place =
            Place { line: error.line(), column: error.column().max(1), text: line.to_owned() };
        Error::invalid("this is not valid JSON").at(place)
    })
}

pub fn squares(solution: &Value) -> Option<Squares<u32>> {
    let rows: Vec<&Vec<Value>> =
        solution.as_array()?.iter().map(Value::as_array).collect::<Option<_>>()?;
    let columns = rows.first()?.len();
    let piece = |entry: &Value| match entry {
        Value::Null => Some(None),
        _ => entry
            .as_u64()
            .filter(|&piece| piece < Size::MAX_AREA as u64)
            .map(|piece| Some(piece as u32)),
    };
    let values: Vec<Option<u32>> =
        rows.iter().flat_map(|row| row.iter().map(piece)).collect::<Option<_>>()?;
    let is_sound = rows.iter().all(|row| row.len() == columns)
        && columns > 0
        && values.iter().flatten().count() <= Size::MAX_AREA;
    is_sound.then_some(Squares { rows: rows.len(), columns, values })
}
