//! Which of the squares between drawn lines belong to a board, and which of the lines are given cuts.

use crate::error::Result;
use crate::read::forms::{Regions, Table, Wall};
use crate::read::symbols::{is_blank, is_cross, is_shading};

/// The table without its holes, and with no inner walls but its given cuts. Its lines either rule
/// every square, and then the bold ones are cuts; or they outline the board, and then all the
/// inner ones are. Where a closed wall may be a hole or a cut, there are both readings.
pub fn without_holes(mut table: Table) -> Result<Vec<Table>> {
    let Some(regions) = table.regions.take() else { return Ok(vec![table]) };
    if let Some(stray) = regions.stray {
        return Err(stray.expected("a mark to stand inside one square"));
    }
    let (inland, count) = (regions.inland(), regions.sizes.len());
    let (mut is_hole, mut is_empty, mut is_bare) =
        (vec![false; count], vec![true; count], inland.clone());
    for (square, region) in regions.of.iter().map(|(at, region)| (at, region as usize)) {
        let text = table.text(square).unwrap_or_default();
        is_hole[region] |=
            text == "░" || (is_shading(text) && inland[region] && !regions.is_ruled());
        is_empty[region] &= text.is_empty();
        is_bare[region] &= is_blank(text) || is_cross(text);
    }
    // Among ruled squares, a larger space with no lines in it is a hole.
    let is_gap = |region: usize| regions.sizes[region] > 1 && inland[region] && is_empty[region];
    if (0..count).all(|region| is_hole[region] || is_gap(region) || regions.sizes[region] == 1) {
        (0..count).for_each(|region| is_hole[region] |= is_gap(region));
        return Ok(vec![with_holes(&table, regions, &is_hole)?]);
    }
    let mut readings = vec![with_holes(&table, regions.clone(), &is_hole)?];
    if (0..count).any(|region| is_bare[region] && !is_hole[region]) {
        (0..count).for_each(|region| is_hole[region] |= is_bare[region]);
        readings.insert(0, with_holes(&table, regions, &is_hole)?);
    }
    Ok(readings)
}

fn with_holes<'a>(
    table: &Table<'a>,
    mut regions: Regions<'a>,
    is_hole: &[bool],
) -> Result<Table<'a>> {
    regions.of = regions.of.map(|_, region| (!is_hole[region as usize]).then_some(region));
    regions.sizes.iter_mut().zip(is_hole).filter(|it| *it.1).for_each(|it| *it.0 = 1);
    regions.walls.retain(|wall| wall.sides.iter().all(|&side| regions.of.get(side).is_some()));
    if regions.is_ruled() {
        let has_cuts = regions.has_bold_walls();
        regions.walls.retain(|wall| has_cuts && wall.is_bold());
    }
    doubt_cuts(table, &regions)?;
    // A filled box is one symbol, however wide it is.
    let text = |square| regions.of.get(square).and(table.text(square));
    let table = table.retyped(|square| {
        text(square).map(|it| if it != "░" && is_shading(it) { "#" } else { it })
    })?;
    Ok(Table { regions: Some(regions), ..table })
}

/// Refuses walls that are as likely to be a slip, or part of a table, as to be given cuts.
fn doubt_cuts(table: &Table, regions: &Regions) -> Result<()> {
    let (Regions { of, walls, .. }, Some(first)) = (regions, regions.walls.first()) else {
        return Ok(());
    };
    let sides =
        of.iter().flat_map(|(cell, _)| of.grid.neighbours(cell)).filter_map(|it| of.get(it));
    let is_underline = |wall: &Wall| {
        matches!(wall.span.text, "=" | "━" | "═") && wall.sides[0].0 == 0 && wall.sides[1].0 == 1
    };
    let shaded = || of.iter().filter(|&(at, _)| table.text(at).is_some_and(is_shading)).count();
    let doubt = match regions.is_ruled() {
        true if walls.len() == of.columns && walls.iter().all(is_underline) => {
            "this line may rule off a heading, or be a given cut; type it in '-' for a plain line, or in '#' for a cut"
        }
        false if 4 * walls.len() > sides.count() => {
            "most of the squares are ruled, but not all; draw every line, with '#' for a given cut, or else only the outline and the cuts"
        }
        false if (1..of.iter().count() / 2).contains(&shaded()) => {
            "these walls do not close round the shaded squares; close them if that is a hole, or take out the shading if they are given cuts"
        }
        _ => return Ok(()),
    };
    Err(first.span.error(doubt))
}
