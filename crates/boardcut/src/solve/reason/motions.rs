//! A layout in words.

use super::layout::Layout;
use super::site::{Cell, Site};
use super::wording::{list, name};
use crate::grid::Isometry;

/// The sentence that states the turns about the centre.
pub fn clue(pieces: usize) -> String {
    format!("Each {}.", about_centre(pieces))
}

fn about_centre(pieces: usize) -> String {
    let (next, turn) = (if pieces == 2 { "other" } else { "next" }, turn(360 / pieces as i32));
    format!("piece is the {next}, given {turn} about the centre of the board")
}

/// A clause, such as "each piece is the next, given a half turn about the centre of the board".
pub fn clause(site: &Site, layout: &Layout) -> String {
    let (anchor, others) = (layout.seeds[0], &layout.motions[1..]);
    if layout.is_group() && others.iter().all(|it| !it.turn.is_mirror()) {
        return format!("each {}", about_centre(site.pieces));
    }
    let way = |(&motion, &seed): (&Isometry, &Cell)| {
        format!("to {} by {}", name(site, seed), kind(site, anchor, motion))
    };
    let ways = list(others.iter().zip(&layout.seeds[1..]).map(way), "and");
    format!("{} goes with its piece {ways}", name(site, anchor))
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
        let slide = if motion == motion.inverse() { "" } else { ", with a slide" };
        return format!("a reflection in {line}{slide}");
    }
    match (after - before).rem_euclid(360) {
        0 => "a slide".into(),
        180 => turn(180).into(),
        degrees @ ..180 => format!("{} clockwise", turn(degrees)),
        degrees => format!("{} anticlockwise", turn(360 - degrees)),
    }
}
