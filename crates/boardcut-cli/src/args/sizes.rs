//! Sizes and ranges of sizes: `8`, `6x10`, `2..14`, `4x1..100`.

use std::fmt;
use std::str::FromStr;

use boardcut::Size;

/// A size, which prints as it was asked for: a bare side, or rows and columns.
#[derive(Clone, Copy)]
pub struct Named {
    pub size: Size,
    pub by_side: bool,
}

#[derive(Clone)]
pub struct Sizes {
    pub all: Vec<Named>,
    pub is_range: bool,
}

impl fmt::Display for Named {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if self.by_side { self.size.rows().fmt(formatter) } else { self.size.fmt(formatter) }
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (first, last) = (self.all[0], self.all[self.all.len() - 1]);
        if self.is_range { write!(formatter, "{first}..{last}") } else { first.fmt(formatter) }
    }
}

impl FromStr for Sizes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let size = |text: &str| text.parse::<Size>().map_err(|error| error.to_string());
        let is_side = |text: &str| text.trim().bytes().all(|byte| byte.is_ascii_digit());
        let Some((from, to)) = text.split_once("..") else {
            return Ok(Sizes {
                all: vec![Named { size: size(text)?, by_side: is_side(text) }],
                is_range: false,
            });
        };
        let to = to.strip_prefix('=').unwrap_or(to);
        let (first, by_side) = (size(from)?, is_side(from));
        // In `4x1..100`, the last number is the last width.
        let last = if is_side(to) && !by_side {
            size(&format!("{}x{to}", first.rows()))?
        } else {
            size(to)?
        };

        let (rows, columns) = (first.rows()..=last.rows(), first.columns()..=last.columns());
        if rows.is_empty() || columns.is_empty() {
            return Err("a range runs upwards, as in 2..14".into());
        }
        let sides: Vec<(usize, usize)> =
            match (first.rows() == last.rows(), first.columns() == last.columns()) {
                (true, _) => columns.map(|columns| (first.rows(), columns)).collect(),
                (_, true) => rows.map(|rows| (rows, first.columns())).collect(),
                _ if first.is_square() && last.is_square() => {
                    rows.map(|side| (side, side)).collect()
                }
                _ => {
                    return Err(
                        "a range is of squares, as in 2..14, or of one side, as in 4x1..4x100"
                            .into(),
                    );
                }
            };
        let by_side = by_side && last.is_square();
        let named = |(rows, columns)| Size::new(rows, columns).map(|size| Named { size, by_side });
        let all = sides
            .into_iter()
            .map(named)
            .collect::<Result<_, _>>()
            .map_err(|error| error.to_string())?;
        Ok(Sizes { all, is_range: true })
    }
}
