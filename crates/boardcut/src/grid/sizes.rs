//! Ranges of sizes.

use std::fmt;
use std::str::FromStr;

use super::size::{Outline, Size};
use crate::error::{Error, Result};

const TIMES: [char; 4] = ['x', 'X', '×', '*'];

/// One size or an inclusive range of them. It parses from `8`, `6x10`, `2..14`, `4x1..100`,
/// `1..8x1..8` or `hexagon:1..7`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Sizes {
    all: Vec<Size>,
    is_range: bool,
    /// Whether they were typed as single sides.
    by_side: bool,
    /// Whether both sides range, so that they are a table, row by row.
    is_table: bool,
}

impl Size {
    /// The outline as files and JSON give it, which leave a rectangle's unsaid.
    pub(crate) fn other_outline(self) -> Option<Outline> {
        Some(self.outline()).filter(|&outline| outline != Outline::Rectangle)
    }
}

impl Sizes {
    /// At least one, the smallest first.
    pub fn all(&self) -> &[Size] {
        &self.all
    }

    pub(crate) fn is_table(&self) -> bool {
        self.is_table
    }

    pub(crate) fn is_range(&self) -> bool {
        self.is_range
    }

    /// One of them, in the form in which they were typed. Only a range that stands alone can
    /// leave out its outline.
    pub(crate) fn name(&self, size: Size, is_alone: bool) -> String {
        match size.other_outline() {
            _ if !self.by_side => size.to_string(),
            Some(outline) if !is_alone => format!("{outline}:{}", size.rows()),
            _ => size.rows().to_string(),
        }
    }
}

impl From<Size> for Sizes {
    fn from(size: Size) -> Self {
        Sizes { all: vec![size], is_range: false, by_side: false, is_table: false }
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let [first, .., last] = self.all[..]
            && self.is_table
        {
            return write!(
                formatter,
                "{}..{}x{}..{}",
                first.rows(),
                last.rows(),
                first.columns(),
                last.columns()
            );
        }
        let (first, last) =
            (self.name(self.all[0], false), self.name(self.all[self.all.len() - 1], true));
        if self.is_range { write!(formatter, "{first}..{last}") } else { first.fmt(formatter) }
    }
}

crate::names::deserialise_by_parsing!(Sizes);

impl FromStr for Sizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match Sizes::between(text) {
            Ok(sizes) => sizes.doubt(text).map_or(Ok(sizes), |it| Err(Error::invalid(it))),
            Err(error) => Sizes::of_sides(text).unwrap_or(Err(error)),
        }
    }
}

impl Sizes {
    /// In `2..4x4`, the 2 may be a size or only its rows. Says so, if that makes a difference.
    fn doubt(&self, text: &str) -> Option<String> {
        let (from, to) = text.split_once("..")?;
        let (&first, &last) = self.all.first().zip(self.all.last())?;
        (!from.contains(TIMES) && to.contains(TIMES) && first.columns() != last.columns())
            .then_some(())?;
        let (columns, narrow) =
            (last.columns(), Size::of(last.outline(), first.rows(), last.columns()).ok()?);
        let whole = if self.by_side { self.to_string() } else { format!("{first}..{last}") };
        let strips = if narrow == last { last.to_string() } else { format!("{narrow}..{last}") };
        Some(format!(
            "it has two meanings; write {whole} to start from {first}, or {strips} to keep {columns} columns"
        ))
    }

    /// Rows and columns that each may be a range, as in `1..6x4`.
    fn of_sides(text: &str) -> Option<Result<Self>> {
        let range = |side: &str| {
            let (first, last) = side.split_once("..").unwrap_or((side, side));
            let last = last.strip_prefix('=').unwrap_or(last);
            Some(first.trim().parse::<usize>().ok()?..=last.trim().parse().ok()?)
                .filter(|it| !it.is_empty())
        };
        let (rows, columns) = text.split_once(TIMES)?;
        let (rows, columns) = (range(rows)?, range(columns)?);
        let is_table = rows.start() < rows.end() && columns.start() < columns.end();
        let all =
            rows.flat_map(|rows| columns.clone().map(move |columns| Size::new(rows, columns)));
        Some(all.collect::<Result<_>>().map(|all| Sizes {
            all,
            is_range: true,
            by_side: false,
            is_table,
        }))
    }

    /// From one size to another.
    fn between(text: &str) -> Result<Self> {
        let is_side = |text: &str| text.trim().bytes().all(|byte| byte.is_ascii_digit());
        let Some((from, to)) = text.split_once("..") else {
            return Ok(Sizes { by_side: is_side(text), ..text.parse::<Size>()?.into() });
        };
        let to = to.strip_prefix('=').unwrap_or(to);
        let first: Size = from.parse()?;
        let outline = first.outline();
        let from_side = is_side(from.split_once(':').map_or(from, |(_, sides)| sides));
        // In `4x1..100`, the last number is the last width.
        let last: Size = match is_side(to) && !from_side {
            _ if to.contains(':') => to.parse()?,
            true if matches!(outline, Outline::Rectangle | Outline::Rhombus) => {
                format!("{outline}:{}x{to}", first.rows()).parse()?
            }
            _ => format!("{outline}:{to}").parse()?,
        };
        let is_even = |size: Size| size.rows() == size.columns();
        let size = |rows, columns| Size::of(outline, rows, columns);
        let (rows, columns) = (first.rows()..=last.rows(), first.columns()..=last.columns());
        let all: Result<_> = if last.outline() != outline {
            Err(Error::invalid("a range has one outline, as in hexagon:1..7"))
        } else if rows.is_empty() || columns.is_empty() {
            Err(Error::invalid("a range runs upwards, as in 2..14"))
        } else if first.rows() == last.rows() {
            columns.map(|columns| size(first.rows(), columns)).collect()
        } else if first.columns() == last.columns() {
            rows.map(|rows| size(rows, first.columns())).collect()
        } else if is_even(first) && is_even(last) {
            rows.map(|side| size(side, side)).collect()
        } else {
            Err(Error::invalid(
                "a range is of squares, as in 2..14, or of the sides, as in 4x1..100 or 1..8x1..8",
            ))
        };
        Ok(Sizes {
            all: all?,
            is_range: true,
            by_side: from_side && is_even(last),
            is_table: false,
        })
    }
}
