//! The problem that both methods solve: the paths on a cone.
//!
//! Glue a board to itself by the turn that cycles its pieces. The glued cut leaves just one piece,
//! so it has no loop; and it can end only at the rim and at the centre. So it is one simple path
//! between those two, which may cross a hole, but only once.

mod body;
mod graph;
pub mod plane;
mod shape;

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::family::Family;
use crate::error::{Error, Result};
use crate::grid::{Outline, Size};
pub use graph::{APEX, Graph, Node, RIM};
pub use shape::Shape;

/// A board, glued to itself by the turn that cycles its pieces.
#[derive(Clone)]
pub(crate) struct Cone {
    pub shape: Shape,
    /// 2, 3, 4 or 6.
    pub pieces: usize,
    /// A rectangle is counted without it.
    graph: Arc<OnceLock<Graph>>,
}

/// The cone of a whole rectangle of squares, which has routes and a bound of its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rectangle {
    pub size: Size,
    pub pieces: usize,
}

impl Cone {
    /// # Errors
    /// If the board does not suit the family.
    pub fn new(family: Family, shape: &Shape) -> Result<Self> {
        shape.check(family)?;
        Ok(Cone { shape: shape.clone(), pieces: family.pieces(), graph: Arc::default() })
    }

    /// The halves of the top of a square, by which its bisected quarters are made.
    pub fn of_half(size: Size) -> Result<Self> {
        Cone::new(Family::Halves, &Size::new(size.rows() / 2, size.columns())?.into())
    }

    #[cfg(test)]
    pub fn named(pieces: usize, size: &str) -> Self {
        Cone { shape: size.parse::<Size>().unwrap().into(), pieces, graph: Arc::default() }
    }

    pub fn family(&self) -> Family {
        match self.pieces {
            2 => Family::Halves,
            3 => Family::Thirds,
            4 => Family::Pinwheels,
            6 => Family::Sixths,
            pieces => unreachable!("no lattice has a turn of order {pieces}"),
        }
    }

    pub fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| Graph::new(self.shape.body(), self.pieces))
    }

    pub fn rectangle(&self) -> Option<Rectangle> {
        self.shape.rectangle().map(|size| Rectangle { size, pieces: self.pieces })
    }

    /// Whether a cut has any step to take. On a board one cell wide it has none.
    pub fn has_room(&self) -> bool {
        self.rectangle().map_or_else(|| self.graph().has_room(), |it| it.size.short_side() > 1)
    }

    /// Refuses a regular board past the longest side that is attempted. There lie terabytes and
    /// decades. Any other board is refused for the memory that it would take.
    fn check_limit(&self, family: Family) -> Result<()> {
        let Some(size) = self.shape.regular() else { return Ok(()) };
        let (limit, side) = match (size.outline(), self.pieces) {
            (Outline::Rectangle, 2) => (36, "shorter side"),
            (Outline::Rhombus, _) => (26, "shorter side of a rhombus"),
            (Outline::Triangle, _) => (48, "side of a triangle"),
            (Outline::Hexagon, 2) => (13, "side of a hexagon"),
            (Outline::Hexagon, 3) => (16, "side of a hexagon"),
            (Outline::Hexagon, _) => (26, "side of a hexagon"),
            _ => (48, "side"),
        };
        if size.short_side() > limit {
            return Err(Error::too_large(format!(
                "for {family}, the {side} may be at most {limit}"
            )));
        }
        Ok(())
    }
}

impl PartialEq for Cone {
    fn eq(&self, other: &Self) -> bool {
        (self.pieces, &self.shape) == (other.pieces, &other.shape)
    }
}

impl fmt::Debug for Cone {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.family().on(&self.shape))
    }
}

/// The cones whose paths give the count, the whole board's first.
pub(crate) fn cones(family: Family, shape: &Shape) -> Result<Vec<Cone>> {
    let whole = Cone::new(family, shape)?;
    whole.check_limit(family)?;
    let half = shape.rectangle().filter(|&size| family.has_bisected_kind(size)).map(Cone::of_half);
    Ok([whole].into_iter().chain(half.transpose()?).collect())
}
