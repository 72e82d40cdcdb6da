//! A piece to pack, and how many copies of it there are.

use std::ops::{Bound, RangeBounds};

use super::board::Board;
use super::size::Size;
use crate::error::{Error, Result};

/// How many of something there may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Copies {
    pub least: usize,
    /// `usize::MAX` for any number.
    pub most: usize,
}

/// One piece of a [`Puzzle`](super::Puzzle).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub(crate) name: String,
    pub(crate) shape: Board,
    pub(crate) copies: Copies,
    pub(crate) is_one_sided: bool,
}

impl Copies {
    pub const NONE: Copies = Copies { least: 0, most: 0 };
    pub const ONE: Copies = Copies { least: 1, most: 1 };
    pub const ANY: Copies = Copies { least: 0, most: usize::MAX };

    pub fn new(range: impl RangeBounds<usize>) -> Result<Self> {
        let least = match range.start_bound() {
            Bound::Included(&least) => least,
            Bound::Excluded(below) => below.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let most = match range.end_bound() {
            Bound::Included(&most) => Some(most),
            Bound::Excluded(above) => above.checked_sub(1),
            Bound::Unbounded => Some(usize::MAX),
        };
        match most.filter(|&most| most >= least) {
            None => Err(Error::invalid("a range of copies runs upwards, as in x0..2")),
            Some(_) if least > Size::MAX_AREA => Err(Error::too_large(format!(
                "no board has room for more than {} copies",
                Size::MAX_AREA
            ))),
            Some(most) => Ok(Copies { least, most }),
        }
    }

    pub fn exactly(number: usize) -> Self {
        Copies { least: number, most: number }
    }

    pub fn allows(self, number: usize) -> bool {
        (self.least..=self.most).contains(&number)
    }
}

impl Piece {
    /// What the puzzle calls it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its cells and their colours.
    pub fn shape(&self) -> &Board {
        &self.shape
    }

    /// The fewest copies that a packing uses, and the most, if there is a limit.
    pub fn copies(&self) -> (usize, Option<usize>) {
        (self.copies.least, Some(self.copies.most).filter(|&most| most != usize::MAX))
    }

    /// Whether it is never turned over, whatever the other pieces may be.
    pub fn is_one_sided(&self) -> bool {
        self.is_one_sided
    }

    /// Its name and, unless there is just one, its copies: "stop x4", "Y x*", "I x0..1".
    pub fn caption(&self) -> String {
        let name = &self.name;
        match self.copies() {
            (1, Some(1)) => name.clone(),
            (0, None) => format!("{name} x*"),
            (least, None) => format!("{name} x{least}.."),
            (least, Some(most)) if least == most => format!("{name} x{least}"),
            (least, Some(most)) => format!("{name} x{least}..{most}"),
        }
    }
}
