//! A layout in words.

use super::layout::Layout;
use super::marked::{Cell, Marked};
use super::wording::{list, name};
use crate::grid::{Grid, Isometry, Lattice, Symmetry};

/// The sentence that an easy puzzle is set with.
pub fn clue(site: &Marked, layout: &Layout) -> String {
    let clause = clause(site, layout);
    let key = if layout.is_turning() || halves(site, layout).is_some() {
        ""
    } else {
        " Here r2c3 means row 2, column 3."
    };
    format!("{}{}.{key}", clause[..1].to_uppercase(), &clause[1..])
}

/// Such as "each piece is the next, given a quarter turn about the centre of the board".
pub fn clause(site: &Marked, layout: &Layout) -> String {
    let diagonal = "; corners of squares then land on centres, so every cut is diagonal";
    motions(site, layout) + if layout.lattice == Lattice::Diamonds { diagonal } else { "" }
}

fn motions(site: &Marked, layout: &Layout) -> String {
    let (anchor, others) = (layout.seeds[0], &layout.motions[1..]);
    if layout.is_turning() {
        let next = if site.pieces == 2 { "other" } else { "next" };
        let turn = turn(360 / site.pieces as i32);
        return format!("each piece is the {next}, given {turn} about the centre of the board");
    } else if let Some(clause) = halves(site, layout) {
        return clause;
    }
    let way = |(&motion, &seed): (&Isometry, &Cell)| {
        format!("{} ({} to {})", kind(site, layout, motion), name(site, anchor), name(site, seed))
    };
    let ways = list(others.iter().zip(&layout.seeds[1..]).map(way), "and");
    let others = if site.pieces == 2 { "other" } else { "others" };
    format!("the piece at {} gives the {others} by {ways}", name(site, anchor))
}

/// For two halves that a half turn halves again, as in most rectangles. Only on squares are there
/// such plain words for that, so this is a shortcut for that grid.
fn halves(site: &Marked, layout: &Layout) -> Option<String> {
    (site.grid == Grid::Square && site.pieces == 4).then_some(())?;
    let far = site.squares.iter().fold((0, 0), |far, at| (far.0.max(at.0), far.1.max(at.1)));
    [("left and right", true), ("top and bottom", false)].into_iter().find_map(
        |(names, is_across)| {
            let side = |cell: Cell| {
                let (row, column) = site.squares[cell];
                if is_across { 2 * column < far.1 } else { 2 * row < far.0 }
            };
            let own = || (0..site.area()).filter(|&cell| side(cell) == side(layout.seeds[0]));
            // Whether a motion of this kind takes the first piece's half onto itself, or onto the other.
            let takes = |turn: Symmetry, stays: bool, is_own_inverse: bool| {
                let motions = layout.motions.iter().filter(|it| it.turn == turn.into());
                motions.filter(|&&it| (it == it.inverse()) == is_own_inverse).any(|&motion| {
                    own().all(|it| {
                        site.image(it, motion).is_some_and(|to| (side(to) == side(it)) == stays)
                    })
                })
            };
            let mirror =
                if is_across { Symmetry::MirrorLeftRight } else { Symmetry::MirrorTopBottom };
            let how = match () {
                () if !takes(Symmetry::HalfTurn, true, true) || !layout.is_regular() => {
                    return None;
                }
                () if takes(Symmetry::Identity, false, false) => "alike",
                () if takes(mirror, false, true) => "as mirror images",
                () => return None,
            };
            Some(format!(
                "the {names} halves are cut {how}, each into two pieces a half turn apart"
            ))
        },
    )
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
fn kind(site: &Marked, layout: &Layout, motion: Isometry) -> String {
    let (before, after) = slopes(site, layout, motion);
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
