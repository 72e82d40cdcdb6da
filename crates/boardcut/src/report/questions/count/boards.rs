//! The boards that a count is asked of, and how a reply names one.

use std::str::FromStr;

use serde::Serialize;

use crate::count::{Extent, Shape};
use crate::error::{Error, Result};
use crate::grid::{Grid, Outline, Size, Sizes};
use crate::read::{ReadOptions, Source};

/// One board, or a range of regular ones. It parses and deserialises from a size, a range, or the
/// lines of a picture.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
#[non_exhaustive]
pub enum Boards {
    /// Regular boards.
    Sizes(Sizes),
    /// Any board.
    Shape(Shape),
}

impl Boards {
    /// Each of them. The regular ones are on `grid`, if there is one.
    ///
    /// # Errors
    /// As [`Shape::on_grid`].
    pub fn shapes(&self, grid: Option<Grid>) -> Result<Vec<Shape>> {
        match self {
            Boards::Sizes(sizes) => {
                sizes.all().iter().map(|&it| Shape::on_grid(it, grid)).collect()
            }
            Boards::Shape(shape) => Ok(vec![shape.clone()]),
        }
    }
}

impl FromStr for Boards {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.contains('\n') {
            true => Source::read(text.as_bytes(), &ReadOptions::new())?.shape().map(Boards::Shape),
            false => text.parse().map(Boards::Sizes),
        }
    }
}

crate::names::deserialise_by_parsing!(Boards);

impl From<Sizes> for Boards {
    fn from(sizes: Sizes) -> Self {
        Boards::Sizes(sizes)
    }
}

impl From<Size> for Boards {
    fn from(size: Size) -> Self {
        Boards::Sizes(size.into())
    }
}

impl From<Shape> for Boards {
    fn from(shape: Shape) -> Self {
        Boards::Shape(shape)
    }
}

/// Which board a result is for.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct BoardEntry {
    /// Its shape, if it is regular and no rectangle.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outline: Option<Outline>,
    /// Its height; or the side of a hexagon or a triangle, or the order of an Aztec diamond.
    pub rows: usize,
    /// Its width; or that side again.
    pub columns: usize,
    /// The shape of its cells, if they are given below.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grid: Option<Grid>,
    /// Its picture, unless it is a rectangle of squares or a regular board of triangles.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub board: Option<String>,
}

impl From<&Shape> for BoardEntry {
    fn from(shape: &Shape) -> Self {
        let Extent { outline, rows, columns } = Extent::of(shape);
        let (grid, board) = (shape.cells().map(|it| it.grid), shape.picture());
        BoardEntry { outline, rows, columns, grid, board }
    }
}
