//! How a long count is divided into units.
//!
//! Work folders store a unit under the number of its part, so what a part means may depend on the
//! board alone, and may never change within a version of their format.

use super::lattice::order::points_to_hold;
use crate::count::cone::Cone;
use crate::grid::{Outline, Size};

/// Smaller pinwheels take less than a second in all.
const FIRST_SLICED: usize = 30;

/// The parts of a cone's paths.
#[derive(Clone, Copy)]
pub enum Division {
    /// One part, which any route can count.
    Whole,
    /// The slices of a ring sweep that holds so many points.
    Slices(usize),
    /// The outer branches of a slit cone.
    Branches,
}

impl Division {
    pub fn of(cone: &Cone) -> Self {
        // No point of other sweeps outlives the dear part, so slices would repeat most of it.
        let Some(cone) = cone.rectangle() else { return Division::Whole };
        let (short, long) = (cone.size.short_side(), cone.size.long_side());
        match cone.pieces {
            4 if short >= FIRST_SLICED => {
                // More points would save memory, at a growing cost in time.
                let least = 1 + [34, 42, 45].iter().filter(|&&side| short >= side).count();
                Division::Slices(points_to_hold(short, least))
            }
            2 if short >= 18 && 2 * long <= 3 * short => Division::Branches,
            _ => Division::Whole,
        }
    }
}

/// The route that computes a cone's units.
pub fn route(cone: &Cone) -> &'static str {
    match (cone.pieces, Division::of(cone)) {
        _ if cone.shape.regular().is_none() => "free sweep",
        _ if cone.rectangle().is_none() => "sector sweep",
        (4, _) => "ring sweep",
        (_, Division::Branches) => "slit cone",
        _ => "strip sweep or slit cone",
    }
}

/// The primes in a unit. Narrow boards need hundreds, and are quick.
pub fn primes_per_unit(cone: &Cone) -> usize {
    let is_strip = |size: Size| {
        matches!(size.outline(), Outline::Rectangle | Outline::Rhombus) && size.short_side() < 10
    };
    if cone.shape.regular().is_some_and(is_strip) { 64 } else { 4 }
}
