//! The order of a listing: block by block, and in each every completion of each opening in turn.

use std::sync::Arc;

use super::field::Field;
use super::layout::Layout;
use super::opening::{Opening, openings};
use crate::count::cone::Cone;
use crate::count::{Family, Shape};
use crate::error::Result;
use crate::grid::Convention;

/// Cuts of one cone, laid out in one way.
pub struct Block {
    pub field: Arc<Field>,
    pub layout: Layout,
    pub openings: Vec<Opening>,
}

impl Block {
    pub fn cone(&self) -> &Cone {
        &self.field.cone
    }
}

pub fn blocks(family: Family, shape: &Shape, convention: Convention) -> Result<Vec<Block>> {
    let field = Arc::new(Field::new(Cone::new(family, shape)?));
    let whole = Block { openings: openings(&field, convention), layout: Layout::Whole, field };
    let Some(size) = shape.rectangle().filter(|&size| family.has_bisected_kind(size)) else {
        return Ok(vec![whole]);
    };
    let field = Arc::new(Field::new(Cone::of_half(size)?));
    let bisected = |(mirrored, transposed): (bool, bool)| {
        // The half turn swaps the two rectangles, which changes nothing unless they are mirrored.
        let is_swapped = mirrored && convention == Convention::Rotation;
        let mut openings =
            openings(&field, if is_swapped { Convention::Distinct } else { convention });
        // A straight cut is its own mirror image, and the upright one gives four squares.
        let is_level = |it: &Opening| field.cone.graph().darts[it.first()].step().0 == 0;
        openings.retain(|opening| !opening.is_straight || (!mirrored && is_level(opening)));
        Block { field: field.clone(), layout: Layout::Bisected { mirrored, transposed }, openings }
    };
    let wanted = match convention {
        Convention::Oeis => 1,
        Convention::Distinct | Convention::Rotation => 2,
        Convention::Fixed => 4,
    };
    let layouts = [(false, false), (true, false), (false, true), (true, true)];
    Ok([whole].into_iter().chain(layouts.into_iter().take(wanted).map(bisected)).collect())
}
