//! Ranges of sizes.

use std::fmt;
use std::str::FromStr;

use super::size::Size;
use crate::error::{Error, Result};

/// One size or an inclusive range of them. It parses from `8`, `6x10`, `2..14` or `4x1..100`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sizes {
    all: Vec<Size>,
    is_range: bool,
    /// Whether they were typed as bare sides.
    by_side: bool,
}

impl Sizes {
    /// At least one, the smallest first.
    pub fn all(&self) -> &[Size] {
        &self.all
    }

    pub(crate) fn is_range(&self) -> bool {
        self.is_range
    }

    /// One of them, in the form in which they were typed.
    pub(crate) fn name(&self, size: Size) -> String {
        if self.by_side { size.rows().to_string() } else { size.to_string() }
    }
}

impl From<Size> for Sizes {
    fn from(size: Size) -> Self {
        Sizes { all: vec![size], is_range: false, by_side: false }
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [first, last] = [0, self.all.len() - 1].map(|place| self.name(self.all[place]));
        if self.is_range { write!(formatter, "{first}..{last}") } else { first.fmt(formatter) }
    }
}

impl FromStr for Sizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_side = |text: &str| text.trim().bytes().all(|byte| byte.is_ascii_digit());
        let Some((from, to)) = text.split_once("..") else {
            return Ok(Sizes { by_side: is_side(text), ..text.parse::<Size>()?.into() });
        };
        let to = to.strip_prefix('=').unwrap_or(to);
        let first: Size = from.parse()?;
        // In `4x1..100`, the last number is the last width.
        let last: Size = match is_side(to) && !is_side(from) {
            true => format!("{}x{to}", first.rows()).parse()?,
            false => to.parse()?,
        };
        let (rows, columns) = (first.rows()..=last.rows(), first.columns()..=last.columns());
        let all: Result<_> = if rows.is_empty() || columns.is_empty() {
            Err(Error::invalid("a range runs upwards, as in 2..14"))
        } else if first.rows() == last.rows() {
            columns.map(|columns| Size::new(first.rows(), columns)).collect()
        } else if first.columns() == last.columns() {
            rows.map(|rows| Size::new(rows, first.columns())).collect()
        } else if first.is_square() && last.is_square() {
            rows.map(Size::square).collect()
        } else {
            Err(Error::invalid(
                "a range is of squares, as in 2..14, or of one side, as in 4x1..4x100",
            ))
        };
        Ok(Sizes { all: all?, is_range: true, by_side: is_side(from) && last.is_square() })
    }
}
