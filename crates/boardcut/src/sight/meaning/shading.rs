//! What the fills of a field mean. They may pick out the board, its holes or its marks, or mean nothing.

use super::clutter::without_clutter;
use super::field::Field;
use super::marks::is_written_on;
use super::tints::chequering;
use super::{
    Cells, Look, Reading, Regions, count, first, has, inner_sides, is_rectangle, only, rim, share,
};

const SHADED: &str = "the shaded cells";
const COLOURS_IGNORED: &str = "The colours of the cells were not taken for marks.";

pub fn read(look: &Look, field: &Field, reading: &mut Reading) {
    let (cells, tints) = (&field.cells, &look.tints);
    if let Some(dark) = chequering(look.survey, cells) {
        return chequered(look, field, dark, reading);
    }
    let census = tints.census(cells.iter().map(|it| it.0));
    let border = tints.census(rim(cells).map(|side| side[0]));
    let paper = field.paper.filter(|paper| census.iter().any(|it| it.0 == *paper));
    let Some(ground) = paper.or(border.first().map(|it| it.0)).filter(|_| census.len() > 1) else {
        if field.is_endless {
            reading.doubt(
                None,
                "the ruling runs off the picture, and no shape is shaded or outlined on it",
            );
        } else if paper.is_none() {
            reading.manner = SHADED;
        }
        return;
    };
    let shaded = shaded(look, field, ground);
    let is_ground_on_rim = border.iter().any(|it| it.0 == ground);
    let is_shape = match paper {
        _ if field.is_endless => true,
        Some(_) => !is_ground_on_rim || (field.is_ground && is_shape_on_ground(&shaded)),
        None => {
            field.is_ground
                && 5 * border[0].1 > 4 * rim(cells).count()
                && is_shape_on_ground(&shaded)
                && !has_walls(look, cells)
        }
    };
    if !is_shape {
        return mixed(look, field, &census, reading);
    }
    let is_small = 5 * count(&shaded) < count(cells) && count(&shaded) <= 6;
    let is_black =
        share(shaded.iter(), |it| tints.at(it.0).is_some_and(|it| tints.is_black(it))) > 0.5;
    if !field.is_endless && is_ground_on_rim && is_small && (is_black || is_rectangle(&shaded)) {
        reading
            .doubt(first(&shaded), "the shaded cells may be the board, or a hole in a larger one");
    }
    (reading.cells, reading.manner) = (shaded, SHADED);
    match chequering(look.survey, &reading.cells) {
        Some(dark) => chequered(look, field, dark, reading),
        None => {
            let census = tints.census(reading.cells.iter().map(|it| it.0));
            if census.len() > 1 {
                mixed(look, field, &census, reading);
            }
        }
    }
}

/// The cells of a field that do not have the tint of its ground, but for the headings of a spreadsheet.
pub fn shaded(look: &Look, field: &Field, ground: u32) -> Cells {
    let shaded = only(&field.cells, |cell| look.tints.at(cell) != Some(ground));
    let (top, left) = field.cells.corner();
    let has_colours = look.tints.census(shaded.iter().map(|it| it.0)).len() > 1;
    let is_heading = |line: &Cells| {
        let is_grey = |cell| {
            has(&shaded, cell) && look.tints.at(cell).is_some_and(|it| look.tints.is_pale_grey(it))
        };
        field.is_ground
            && share(line.iter(), |it| is_grey(it.0)) > 0.7
            && (has_colours || share(line.iter(), |it| is_written_on(look, it.0)) > 0.6)
    };
    let lines =
        [only(&field.cells, |it| it.0 as i32 == top), only(&field.cells, |it| it.1 as i32 == left)];
    let headings =
        lines.iter().filter(|it| is_heading(it)).flat_map(|line| line.iter().map(|it| it.0));
    let patches = Regions::new(&shaded, |side| has_colours && !look.tints.differ(side));
    without_clutter(look, patches.without(headings))
}

/// Marks and holes are scattered, and a shape hangs together, or is in a few large parts.
fn is_shape_on_ground(shaded: &Cells) -> bool {
    let parts = Regions::new(shaded, |_| true).sizes;
    parts.iter().all(|&size| size >= if parts.len() == 1 { 3 } else { 6 })
        && (1..4).contains(&parts.len())
}

/// Whether bold lines part the colours, as they part the pieces of an answer.
fn has_walls(look: &Look, cells: &Cells) -> bool {
    look.lines.inner_boldness(cells, 2.0).is_some_and(|least| {
        let between = inner_sides(cells).filter(|&side| look.tints.differ(side));
        share(between, |side| look.lines.weight(side) > least) > 0.8
    })
}

fn chequered(look: &Look, field: &Field, dark: Cells, reading: &mut Reading) {
    // A square with the colour of the page, where others of its kind have another, is a hole.
    let is_page = |cell| look.tints.at(cell) == field.paper && !look.survey.is_hatched(cell);
    let kind = |is_dark: bool| {
        reading
            .cells
            .iter()
            .map(|it| it.0)
            .filter(|&it| has(&dark, it) == is_dark)
            .collect::<Vec<_>>()
    };
    let are_tinted = [false, true].map(|is_dark| share(kind(is_dark).into_iter(), is_page) < 0.3);
    reading.cells =
        only(&reading.cells, |cell| !(is_page(cell) && are_tinted[usize::from(has(&dark, cell))]));
    let cells = &reading.cells;
    let is_on_rim = |is_dark: bool| rim(cells).any(|side| has(&dark, side[0]) == is_dark);
    if !(is_on_rim(true) && is_on_rim(false))
        && share(rim(cells), |side| look.lines.has(side)) < 0.5
    {
        reading.doubt(first(cells), "the light squares of the rim cannot be told from the page");
    }
    match look.viewing.has_colours {
        true => reading.dark = Some(dark),
        false => reading.notes.push("The chequering was not taken for marks."),
    }
}

/// For cells of several tints, all of which may be on the board.
fn mixed(look: &Look, field: &Field, census: &[(u32, usize)], reading: &mut Reading) {
    let (cells, tints, (usual, most)) = (reading.cells.clone(), &look.tints, census[0]);
    // Shading by hand, or the grain of wood, varies far less than it differs from the page.
    let is_other = |tint: u32| {
        tint != usual
            && field.paper.is_none_or(|paper| {
                tints.contrast(tint, usual) > 0.3 * tints.contrast(paper, usual)
            })
    };
    let others = only(&cells, |cell| tints.at(cell).is_some_and(is_other));
    if count(&others) == 0 {
        return;
    }
    let patches = Regions::new(&others, |side| !tints.differ(side));
    let are_spots = 2 * most > count(&cells) && 2 * patches.sizes.len() > count(&others);
    let is_ruled = share(inner_sides(&cells), |side| look.lines.has(side)) > 0.5;
    let has_grey = census[1..].iter().any(|it| tints.is_grey(it.0) || Some(it.0) == field.paper);
    let rough = others.iter().map(|it| it.0).find(|&it| look.survey.is_hatched(it));
    if rough.is_some() && 5 * count(&others) < count(&cells) {
        reading.doubt(rough, "a cell is unlike the rest, and may have a large mark or be a hole");
    } else if has_walls(look, &cells)
        || (census.len() > 2 && !are_spots && census.iter().all(|it| Some(it.0) != field.paper))
    {
        reading.notes.push(COLOURS_IGNORED);
    } else if are_spots
        && is_ruled
        && !has_grey
        && census[1..].iter().all(|it| tints.contrast(it.0, usual) > 45.0)
    {
        reading.marks = others.map(|cell, ()| tints.at(cell));
        reading.notes.push("The cells of another colour were taken for marks.");
    } else if census.len() == 2 && !are_spots && !has_grey && (is_ruled || !field.is_ground) {
        reading.notes.push(COLOURS_IGNORED);
        if field.is_ground && reading.manner != SHADED {
            reading.doubt(
                first(&others),
                "the board may be all the cells, or only those of one colour",
            );
        }
    } else if census.len() == 2 && is_ruled && tints.is_black(census[1].0) && 3 * census[1].1 < most
    {
        reading.cells = only(&cells, |cell| !has(&others, cell));
        reading.notes.push("The black cells were taken for holes.");
    } else {
        reading.cells = only(&cells, |cell| !has(&others, cell));
        reading
            .doubt(first(&others), "the cells of another shade may be holes, marks or plain cells");
    }
}
