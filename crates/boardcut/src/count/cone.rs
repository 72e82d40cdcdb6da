//! The problem that both methods solve: the paths on a cone.

use super::family::Family;
use crate::error::{Error, Result};
use crate::grid::Size;

/// The longest side whose pinwheels, and the longest short side whose halves, are attempted.
/// Past these lie terabytes and decades.
const MAX_PINWHEEL_SIDE: usize = 48;
const MAX_HALVES_SHORT_SIDE: usize = 36;

/// A board, glued to itself by the turn that cycles its pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cone {
    pub size: Size,
    /// 2 or 4.
    pub pieces: usize,
}

impl Cone {
    pub fn family(self) -> Family {
        if self.pieces == 2 { Family::Halves } else { Family::Pinwheels }
    }
}

/// The cones whose paths give the count. A board one square wide has no inner point, and no cone.
pub fn cones(family: Family, size: Size) -> Result<Vec<Cone>> {
    family.check(size)?;
    let (pieces, limit, side) = match family {
        Family::Halves => (2, MAX_HALVES_SHORT_SIDE, "shorter side"),
        Family::Pinwheels | Family::Quarters => (4, MAX_PINWHEEL_SIDE, "side"),
    };
    if size.short_side() > limit {
        return Err(Error::too_large(format!("for {family}, the {side} may be at most {limit}")));
    }
    let mut cones = vec![Cone { size, pieces }];
    if family.has_bisected_kind(size) {
        cones.push(Cone { size: Size::new(size.rows() / 2, size.columns())?, pieces: 2 });
    }
    cones.retain(|cone| cone.size.short_side() > 1);
    Ok(cones)
}
