//! The pieces of an answer. Bold walls show them, or colours, or a letter on every cell.

use super::field::Field;
use super::marks::Marks;
use super::shading::shaded;
use super::tints::chequering;
use super::{Cells, Look, Reading, Regions, Side, count, has, inner_sides, only, rim};

pub fn read(look: &Look, field: &Field, marks: &mut Marks, reading: &mut Reading) {
    let whole = divided(look, &field.cells);
    let is_even =
        |it: &Regions| it.sizes.len() > 1 && it.sizes.iter().all(|&size| size == it.sizes[0]);
    // Cells with the colour of the page are no pieces, unless they plainly complete the answer.
    let tinted = field.paper.map(|paper| shaded(look, field, paper)).filter(|it| count(it) > 0);
    let is_hatched = |cells: &Cells| {
        cells.iter().any(|it| look.survey.fills.get(it.0).is_some_and(|it| it.is_hatched))
    };
    let tinted = tinted.filter(|cells| {
        field.is_endless
            || !(is_even(&whole.0)
                || chequering(look.survey, &field.cells).is_some()
                || (is_hatched(cells) && look.tints.census(cells.iter().map(|it| it.0)).len() < 2))
    });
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

/// The pieces by bold walls if there are any, and otherwise by colours; and a wall that parts nothing.
fn divided(look: &Look, cells: &Cells) -> (Regions, Option<Side>) {
    let Some(least) = look.lines.inner_boldness(cells, 1.6) else {
        return (by_colour(look, cells), None);
    };
    let is_wall = |side: Side| look.lines.weight(side) > least;
    let regions = Regions::new(cells, |side| !is_wall(side));
    let loose =
        inner_sides(cells).find(|&side @ [a, b]| is_wall(side) && regions.at(a) == regions.at(b));
    let coloured = by_colour(look, cells);
    // A line shows more on a light colour than on a dark one, and is no wall for that.
    let walls_part_colours =
        inner_sides(cells).all(|side| !is_wall(side) || look.tints.differ(side));
    let is_plainly_coloured = look.tints.census(cells.iter().map(|it| it.0)).len() > 1
        && cells.iter().all(|it| look.survey.fills.get(it.0).is_some_and(|it| !it.is_hatched));
    if is_plainly_coloured
        && coloured.sizes.len() > 1
        && (walls_part_colours
            || loose.is_some()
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
