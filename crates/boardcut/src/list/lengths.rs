//! The solutions by the length of their cuts, without listing them.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::layout::Layout;
use super::opening::{Opening, openings};
use super::order::Block;
use crate::count::Diagram;
use crate::error::Result;
use crate::grid::Convention;
use crate::search::Control;

/// A length is the number of unit edges between two pieces, over the whole board.
pub fn by_length(listed: &[Block], control: &Control) -> Result<BTreeMap<usize, BigUint>> {
    if !listed[0].cone().has_room() {
        return Ok(listed[0].openings.iter().map(|opening| (opening.run, 1u8.into())).collect());
    }
    let mut table = BTreeMap::<usize, BigUint>::new();
    for run in listed.chunk_by(|a, b| a.cone() == b.cone()) {
        let (cone, diagram) = (run[0].cone(), Diagram::for_lengths(run[0].cone(), control)?);
        let central = usize::from(cone.graph().central_side().is_some());
        let length = |edges: usize| match run[0].layout {
            Layout::Whole => cone.pieces * edges + central,
            _ => cone.graph().body.cells.columns + 2 * (2 * edges + central),
        };
        // A cut that bends keeps no mirror, so a listing has the same share of those of each length.
        let fixed = openings(&run[0].field, Convention::Fixed);
        let own = || run.iter().flat_map(|block| &block.openings);
        let is_bent = |it: &&Opening| !it.is_straight;
        let (share, all) = (own().filter(is_bent).count(), fixed.iter().filter(is_bent).count());
        for (taken, paths) in diagram.by_edges(control)? {
            let is_straight = |it: &&Opening| it.is_straight && it.run == taken + central;
            let bent = (paths - fixed.iter().filter(is_straight).count()) * share / all.max(1);
            *table.entry(length(taken)).or_default() += bent + own().filter(is_straight).count();
        }
    }
    table.retain(|_, ways| *ways != BigUint::ZERO);
    Ok(table)
}
