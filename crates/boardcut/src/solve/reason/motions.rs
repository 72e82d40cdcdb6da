//! A layout in words.

use std::collections::BTreeSet;

use super::layout::Layout;
use super::marked::{Cell, Marked};
use crate::grid::{Carriage, Isometry, Lattice, Manner};
use crate::words::{capitalised, listed};

/// The sentence that an easy puzzle is set with.
pub fn clue(site: &Marked, layout: &Layout) -> String {
    capitalised(&clause(site, layout)) + "."
}

/// Such as "the cuts look the same after a quarter turn of the whole board".
pub fn clause(site: &Marked, layout: &Layout) -> String {
    let diagonal =
        if layout.lattice == Lattice::Diamonds { ", with every cut diagonal" } else { "" };
    let clause = match layout.halving {
        _ if layout.is_turning() => {
            format!(
                "the cuts look the same after {} of the whole board",
                turn(360 / site.pieces as i32)
            )
        }
        Some((is_across, is_mirrored)) => {
            let names = if is_across { "left and right" } else { "top and bottom" };
            let how = if is_mirrored { "as mirror images" } else { "alike" };
            format!("the {names} halves are cut {how}, each into two pieces a half turn apart")
        }
        None => format!("the pieces are related by {}", kinds(site, layout)),
    };
    clause + diagonal
}

/// The clause, with a pointer to the picture if the words alone do not tell this layout from others.
pub fn supposition(site: &Marked, layout: &Layout) -> String {
    clause(site, layout) + if layout.can_be_stated { "" } else { ", as the green marks show" }
}

/// Such as "a slide and a half turn".
pub fn kinds(site: &Marked, layout: &Layout) -> String {
    let kind = |it: Carriage| match it.manner {
        Manner::Slide => "a slide",
        Manner::Turn(degrees) => turn(degrees.min(360 - degrees)),
        Manner::Reflection(_) => "a flip",
        Manner::Glide(_) => "a sliding flip",
    };
    let kinds = BTreeSet::from_iter(carriages(site, layout).into_iter().map(kind));
    match kinds.len() {
        ..=3 => listed(&Vec::from_iter(kinds.into_iter().map(String::from))),
        _ => "several kinds of turn and flip".into(),
    }
}

/// A sentence that says how to read the green marks.
pub fn legend(site: &Marked, layout: &Layout) -> String {
    let (the, other) = if site.pieces == 2 { ("the", "the other") } else { ("a", "another") };
    let deed = |it: Carriage| match it.manner {
        Manner::Slide => "slides".into(),
        Manner::Turn(_) => "turns".into(),
        Manner::Reflection(_) => format!("flips over {the} line"),
        Manner::Glide(_) => format!("flips over {the} line and slides along that line"),
    };
    let deeds = Vec::from_iter(BTreeSet::from_iter(carriages(site, layout).into_iter().map(deed)));
    format!("The green marks show how one piece lands on {other}: it {}.", deeds.join(", or "))
}

/// How the first piece is carried onto each of the others.
pub fn carriages(site: &Marked, layout: &Layout) -> Vec<Carriage> {
    let carriage = |(&motion, &seed): (&Isometry, &Cell)| Carriage {
        cells: [layout.seeds[0], seed].map(|cell| site.squares[cell]),
        manner: manner(site, layout, motion),
    };
    // Mirrored halves are plainer without the sliding flip, which follows from the other two motions.
    let is_needed =
        |it: &Carriage| layout.halving.is_none() || !matches!(it.manner, Manner::Glide(_));
    layout.motions.iter().zip(&layout.seeds).skip(1).map(carriage).filter(is_needed).collect()
}

fn turn(degrees: i32) -> &'static str {
    match degrees {
        60 => "a sixth of a turn",
        90 => "a quarter turn",
        120 => "a third of a turn",
        _ => "a half turn",
    }
}

/// The degrees, clockwise from the right, at which one side of a cell runs before a motion and after.
fn slopes(site: &Marked, layout: &Layout, motion: Isometry) -> (i32, i32) {
    if layout.lattice == Lattice::Diamonds {
        // The side that a step to the right crosses runs down, less the tilt of the lattice.
        let (down, right) = motion.turn.apply((0, 1));
        return (45, 45 + f64::from(down).atan2(right.into()).to_degrees().round() as i32);
    }
    let (grid, cell) = (site.grid, layout.seeds[0]);
    let image = site.image(cell, motion).unwrap_or(cell);
    let sides = |cell: Cell| {
        grid.sides(site.squares[cell]).map(move |(near, [from, to])| {
            let (down, across) = grid.unit();
            let (y, x) = (to.0 as f64 - from.0 as f64, to.1 as f64 - from.1 as f64);
            (grid.point(near), (y * down).atan2(x * across).to_degrees().round() as i32)
        })
    };
    let Some((near, before)) = sides(cell).next() else { return (0, 0) };
    let after = sides(image).find(|side| side.0 == motion.apply(near)).map_or(0, |side| side.1);
    (before, after)
}

/// It is read from what becomes of one side of a cell, so that it holds on every grid.
fn manner(site: &Marked, layout: &Layout, motion: Isometry) -> Manner {
    let (before, after) = slopes(site, layout, motion);
    // Sides run clockwise, so a mirror reverses them.
    let slope = ((before + after + 180) / 2).rem_euclid(180);
    match (after - before).rem_euclid(360) {
        _ if motion.turn.is_mirror() && motion == motion.inverse() => Manner::Reflection(slope),
        _ if motion.turn.is_mirror() => Manner::Glide(slope),
        0 => Manner::Slide,
        degrees => Manner::Turn(degrees),
    }
}
