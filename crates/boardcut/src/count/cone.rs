//! The problem that both methods solve: the paths on a cone.

use super::family::Family;
use super::patch::Patch;
use crate::error::{Error, Result};
use crate::grid::{Outline, Size};

/// A board, glued to itself by the turn that cycles its pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cone {
    pub size: Size,
    /// 2, 3, 4 or 6.
    pub pieces: usize,
}

impl Cone {
    /// That of the whole board.
    pub fn new(family: Family, size: Size) -> Self {
        Cone { size, pieces: family.pieces() }
    }

    pub fn family(self) -> Family {
        match self.pieces {
            2 => Family::Halves,
            3 => Family::Thirds,
            4 => Family::Pinwheels,
            6 => Family::Sixths,
            pieces => unreachable!("no lattice has a turn of order {pieces}"),
        }
    }

    /// `None` if the board is of squares.
    pub fn patch(self) -> Option<Patch> {
        Patch::new(self.size, self.pieces)
    }

    /// Whether a cut has any step to take. On a board one cell wide it has none.
    pub fn has_room(self) -> bool {
        self.patch().map_or(self.size.short_side() > 1, |patch| patch.has_room())
    }

    /// The longest side that is attempted, and its name. Past it lie terabytes and decades.
    fn limit(self) -> (usize, &'static str) {
        match (self.size.outline(), self.pieces) {
            (Outline::Rectangle, 2) => (36, "shorter side"),
            (Outline::Rectangle, _) => (48, "side"),
            (Outline::Rhombus, _) => (26, "shorter side of a rhombus"),
            (Outline::Triangle, _) => (48, "side of a triangle"),
            (Outline::Hexagon, 2) => (13, "side of a hexagon"),
            (Outline::Hexagon, 3) => (16, "side of a hexagon"),
            (Outline::Hexagon, _) => (26, "side of a hexagon"),
        }
    }
}

/// The cones whose paths give the count. A board with no room for a cut has none.
pub fn cones(family: Family, size: Size) -> Result<Vec<Cone>> {
    family.check(size)?;
    let mut cones = vec![Cone::new(family, size)];
    let (limit, side) = cones[0].limit();
    if size.short_side() > limit {
        return Err(Error::too_large(format!("for {family}, the {side} may be at most {limit}")));
    }
    if family.has_bisected_kind(size) {
        cones.push(Cone::new(Family::Halves, Size::new(size.rows() / 2, size.columns())?));
    }
    cones.retain(|cone| cone.has_room());
    Ok(cones)
}
