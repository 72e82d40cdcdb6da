//! The pieces of an answer. Bold walls show them, or colours, or a letter on every cell.

use super::field::Field;
use super::marks::Marks;
use super::shading::shaded;
use super::tints::chequering;
use super::{Cells, Look, Reading, Regions, Side, count, has, inner_sides, only, rim, share};

pub fn read(look: &Look, field: &Field, marks: &mut Marks, reading: &mut Reading) {
    let whole = divided(look, &field.cells);
    let tinted = field.paper.and_then(|paper| without_page(look, field, paper, is_even(&whole.0)));
    let tinted = tinted.map(|cells| divided(look, &cells)).filter(|it| it.0.sizes.len() > 1);
    let (mut pieces, loose) = tinted.unwrap_or(whole);
    if let Some([cell, _]) = loose {
        reading.doubt(Some(cell), "a bold line ends inside a piece");
    }
    reading.cells = only(&pieces.of, |_| true);
    if pieces.sizes.len() == 1 {
        marks.read(look, reading);
        let letters = reading.marks.clone();
        match count(&letters) == count(&reading.cells) {
            true => {
                pieces = Regions::new(&reading.cells, |[a, b]| letters.get(a) == letters.get(b))
            }
            false => reading
                .doubt(None, "no bold walls, colours or letters divide the board into pieces"),
        }
    }
    // One cell that is walled in among equal pieces is the hole of an odd board.
    let inland = pieces.without(rim(&reading.cells).map(|side| side[0]));
    let rest = only(&reading.cells, |cell| pieces.size(cell) > 1 || !has(&inland, cell));
    if count(&rest) + 1 == count(&reading.cells) {
        let others = Regions::new(&rest, |[a, b]| pieces.at(a) == pieces.at(b));
        if is_even(&others) {
            (reading.cells, pieces) = (rest, others);
            reading.notes.push("The one cell that is walled in was taken for a hole.");
        }
    }
    reading.marks = reading.cells.map(|_, ()| None);
    reading.pieces = Some(pieces.of);
}

fn is_even(pieces: &Regions) -> bool {
    pieces.sizes.len() > 1 && pieces.sizes.iter().all(|&size| size == pieces.sizes[0])
}

/// Cells with the colour of the page may be the ground, a hole or a piece. These are the cells that
/// remain, if any are no piece. `is_complete` says whether all of them together make equal pieces.
fn without_page(look: &Look, field: &Field, paper: u32, is_complete: bool) -> Option<Cells> {
    let cells = &field.cells;
    let tinted = Some(shaded(look, field, paper)).filter(|it| count(it) > 0)?;
    let coast = || rim(cells).map(|side| side[0]);
    if field.is_endless {
        return Some(tinted);
    } else if is_complete || chequering(look.survey, cells).is_some() {
        return None;
    } else if field.is_ground && !field.is_outlined && share(coast(), |it| !has(&tinted, it)) > 0.7
    {
        return Some(tinted);
    }
    // The corner of a plot's frame is white, and leaves equal pieces.
    let is_unruled = share(inner_sides(cells), |side| look.lines.has(side)) < 0.2;
    if is_unruled && field.is_ground && is_even(&by_colour(look, &tinted)) {
        return Some(tinted);
    }
    let inland = Regions::new(&only(cells, |it| !has(&tinted, it)), |_| true).without(coast());
    let is_ruled = share(inner_sides(&inland), |side| look.lines.has(side)) > 0.5;
    (!is_ruled).then(|| only(cells, |it| !has(&inland, it)))
}

/// The pieces by bold walls if there are any, and otherwise by colours; and a wall that parts nothing.
fn divided(look: &Look, cells: &Cells) -> (Regions, Option<Side>) {
    let Some(least) = look.lines.inner_boldness(cells, 1.6) else {
        return (by_colour(look, cells), None);
    };
    let is_bold = |side: Side| look.lines.weight(side) > least;
    let by_walls = |is_wall: &dyn Fn(Side) -> bool| {
        let regions = Regions::new(cells, |side| !is_wall(side));
        let loose = inner_sides(cells)
            .find(|&side @ [a, b]| is_wall(side) && regions.at(a) == regions.at(b));
        (regions, loose)
    };
    let (mut regions, mut loose) = by_walls(&is_bold);
    // A wall may be worn thin in places, where a change of colour still shows it.
    if loose.is_some() && chequering(look.survey, cells).is_none() {
        let is_worn =
            |side: Side| look.tints.differ(side) && look.lines.weight(side) > 0.55 * least;
        (regions, loose) = by_walls(&|side| is_bold(side) || is_worn(side));
    }
    let coloured = by_colour(look, cells);
    // A line shows more on a light colour than on a dark one, and is no wall for that.
    let walls_part_colours =
        inner_sides(cells).all(|side| !is_bold(side) || look.tints.differ(side));
    let is_plainly_coloured = look.tints.census(cells.iter().map(|it| it.0)).len() > 1
        && cells.iter().all(|it| !look.survey.is_hatched(it.0));
    if is_plainly_coloured
        && coloured.sizes.len() > 1
        && (walls_part_colours
            || loose.is_some()
            || !look.lines.are_plainly_bolder(cells, is_bold)
            || regions.sizes.contains(&1) && !coloured.sizes.contains(&1))
    {
        return (coloured, None);
    }
    (regions, loose)
}

fn by_colour(look: &Look, cells: &Cells) -> Regions {
    let is_chequered = chequering(look.survey, cells).is_some();
    Regions::new(cells, |side| is_chequered || !look.tints.differ(side))
}
