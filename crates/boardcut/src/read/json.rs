//! The JSON that the solvers print.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::text::Directives;
use crate::error::{Error, Place, Result};
use crate::grid::{Grid, Header, Size, Squares};

/// Far past the longest solution, however it is indented.
const MAX_SOLUTION_BYTES: usize = 32 << 20;

/// Its solutions are parsed one at a time, when they are wanted.
#[derive(Deserialize)]
pub struct Output<'a> {
    pub header: Option<String>,
    pub grid: Option<Grid>,
    #[serde(borrow, default)]
    pub solutions: Vec<&'a RawValue>,
    /// For a rearrangement, the filling that goes with each.
    #[serde(borrow, default)]
    pub targets: Vec<&'a RawValue>,
}

/// What a solver's output, as text or as JSON, says that it answers.
pub fn header(text: &str) -> Result<Option<Header>> {
    match output(text)? {
        Some(output) => output.header.as_deref().map(str::parse).transpose(),
        None => Directives::of(text, true).map(|directives| directives.header),
    }
}

fn is_object(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

/// `None` unless the text starts like an object.
pub fn output(text: &str) -> Result<Option<Output<'_>>> {
    is_object(text).then(|| serde_json::from_str(text)).transpose().map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let place =
            Place { line: error.line(), column: error.column().max(1), text: line.to_owned() };
        let fault = if error.is_data() { "the JSON that boardcut prints" } else { "valid JSON" };
        Error::invalid(format!("this is not {fault}")).at(place)
    })
}

pub fn squares(solution: &RawValue, grid: Grid) -> Option<Squares<u32>> {
    let text = Some(solution.get()).filter(|text| text.len() <= MAX_SOLUTION_BYTES)?;
    let rows: Vec<Vec<Option<u32>>> = serde_json::from_str(text).ok()?;
    let (columns, values) = (rows.first()?.len(), rows.concat());
    let is_sound = rows.iter().all(|row| row.len() == columns)
        && (1..=Squares::<u32>::MAX_SPAN).contains(&values.len())
        && values.iter().flatten().all(|&piece| (piece as usize) < Size::MAX_AREA)
        && values.iter().flatten().count() <= Size::MAX_AREA;
    let squares = is_sound.then_some(Squares { grid, rows: rows.len(), columns, values });
    squares.filter(|it| it.iter().all(|(at, _)| grid.has_cell(at)))
}
