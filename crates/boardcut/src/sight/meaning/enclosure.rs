//! The cells that lines and changes of colour enclose, less whatever surrounds a board.

use super::clutter::without_clutter;
use super::{Cells, Look, Regions, Side, count, has, inner_sides, only, rim, share};
use crate::grid::Square;

pub fn cells(look: &Look) -> Cells {
    without_surround(look, without_clutter(look, enclosed(look)))
}

/// A change of colour counts only if it comes at the side itself, as the edge of a page seldom does.
fn is_edge(look: &Look, side: Side) -> bool {
    let is_at_side = look.survey.line(side).is_sharp || look.survey.lattice.is_drawn(side);
    look.lines.has(side) || (look.tints.differ(side) && is_at_side)
}

/// The cells that cannot be reached from the edge of the lattice, or of the picture, without crossing an edge.
fn enclosed(look: &Look) -> Cells {
    let (fills, all) = (&look.survey.fills, look.survey.lattice.cells());
    let is_whole = |cell| fills.get(cell).is_some_and(|it| it.is_whole);
    let seen = only(fills, is_whole);
    // A picture may be cropped to the very rim of its board, where only the shading shows that.
    let is_cropped = |cell| has(all, cell) && fills.get(cell).is_none();
    let is_unlined =
        share(rim(&seen).filter(|side| is_cropped(side[1])), |side| look.lines.has(side)) < 0.3;
    let corner = look.tints.commonest(corners(&seen));
    let leaks = rim(&seen).filter(|&side @ [own, near]| {
        !(is_edge(look, side) || (is_unlined && is_cropped(near) && look.tints.at(own) != corner))
    });
    Regions::new(&seen, |side| !is_edge(look, side)).without(leaks.map(|side| side[0]))
}

/// The cells that stand out furthest.
fn corners(cells: &Cells) -> impl Iterator<Item = Square> + '_ {
    let is_corner =
        |&cell: &Square| cells.grid.neighbours(cell).filter(|&it| !has(cells, it)).count() > 1;
    cells.iter().map(|it| it.0).filter(is_corner)
}

/// A page on a table is enclosed, and so is the field of a plot. The board is what lies within those.
fn without_surround(look: &Look, cells: Cells) -> Cells {
    let regions = Regions::new(&cells, |side| !is_edge(look, side));
    let mut shores = vec![0; regions.sizes.len()];
    rim(&cells).filter_map(|side| regions.at(side[0])).for_each(|region| shores[region] += 1);
    let whole: usize = shores.iter().sum();
    let is_surround = |region: usize| 5 * shores[region] > 3 * whole && regions.sizes[region] > 7;
    let Some(surround) = (0..shores.len()).find(|&it| is_surround(it)) else { return cells };
    let rest = without_clutter(look, only(&cells, |cell| regions.at(cell) != Some(surround)));
    let paper = look.tints.commonest(rim(&cells).map(|side| side[1]));
    let own = look.tints.commonest(cells.iter().map(|it| it.0).filter(|&it| !has(&rest, it)));
    let are_holes = own != paper && share(rest.iter(), |it| look.tints.at(it.0) == paper) > 0.9;
    let is_bare = share(rest.iter(), |it| look.tints.at(it.0) == own) > 0.9
        && share(inner_sides(&rest), |side| is_edge(look, side)) < 0.5;
    if count(&rest) < 3 || are_holes || is_bare { cells } else { without_surround(look, rest) }
}
