//! A layout in words.

use super::layout::Layout;
use super::site::{Cell, Site};
use super::wording::{list, name};
use crate::grid::Isometry;

/// The sentence that an easy puzzle is set with.
pub fn clue(site: &Site, layout: &Layout) -> String {
    let clause = clause(site, layout);
    let key = if layout.is_turning() { "" } else { " Here r2c3 means row 2, column 3." };
    format!("{}{}.{key}", clause[..1].to_uppercase(), &clause[1..])
}

/// Such as "each piece is the next, given a quarter turn about the centre of the board".
pub fn clause(site: &Site, layout: &Layout) -> String {
    let (anchor, others) = (layout.seeds[0], &layout.motions[1..]);
    if layout.is_turning() {
        let next = if site.pieces == 2 { "other" } else { "next" };
        let turn = turn(360 / site.pieces as i32);
        return format!("each piece is the {next}, given {turn} about the centre of the board");
    }
    let way = |(&motion, &seed): (&Isometry, &Cell)| {
        format!("{} ({} to {})", kind(site, anchor, motion), name(site, anchor), name(site, seed))
    };
    let ways = list(others.iter().zip(&layout.seeds[1..]).map(way), "and");
    let others = if site.pieces == 2 { "other" } else { "others" };
    format!("the piece at {} gives the {others} by {ways}", name(site, anchor))
}

fn turn(degrees: i32) -> &'static str {
    match degrees {
        60 => "a sixth of a turn",
        90 => "a quarter turn",
        120 => "a third of a turn",
        _ => "a half turn",
    }
}

/// It is read from what becomes of one side of a cell, so that it holds on every grid.
fn kind(site: &Site, cell: Cell, motion: Isometry) -> String {
    let (grid, image) = (site.grid, site.image(cell, motion).unwrap_or(cell));
    let sides = |cell: Cell| {
        grid.sides(site.squares[cell]).map(move |(near, [from, to])| {
            let (down, across) = grid.unit();
            let (y, x) = (to.0 as f64 - from.0 as f64, to.1 as f64 - from.1 as f64);
            (grid.point(near), (y * down).atan2(x * across).to_degrees().round() as i32)
        })
    };
    let Some((near, before)) = sides(cell).next() else { return String::new() };
    let after = sides(image).find(|side| side.0 == motion.apply(near)).map_or(0, |side| side.1);
    if motion.turn.is_mirror() {
        // Sides run clockwise, so a mirror reverses them.
        let line = match ((before + after + 180) / 2).rem_euclid(180) {
            0 => "a level line".into(),
            90 => "an upright line".into(),
            slope @ ..90 => format!("a line that falls at {slope}°"),
            slope => format!("a line that rises at {}°", 180 - slope),
        };
        let how = if motion == motion.inverse() { "in" } else { "and slide along" };
        return format!("a reflection {how} {line}");
    }
    match (after - before).rem_euclid(360) {
        0 => "a slide".into(),
        180 => turn(180).into(),
        degrees @ ..180 => format!("{} clockwise", turn(degrees)),
        degrees => format!("{} anticlockwise", turn(360 - degrees)),
    }
}
