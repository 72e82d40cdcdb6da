//! The order of a listing, as a sequence of openings.
//!
//! An opening is the first steps of a cut, chosen so that each class of dissections has exactly one
//! member that begins with an opening. A listing is every completion of each opening in turn.

use super::cut::{LEFT, Layout, Point, RIGHT, STEPS, UP};
use super::opening::Opening;
use super::triangles;
use crate::count::{Cone, Family};
use crate::error::Result;
use crate::grid::{Convention, Size};

/// Cuts of one cone, laid out in one way.
pub struct Block {
    pub cone: Cone,
    pub layout: Layout,
    pub openings: Vec<Opening>,
}

pub fn blocks(family: Family, size: Size, convention: Convention) -> Result<Vec<Block>> {
    family.check(size)?;
    let cone = Cone::new(family, size);
    let mut blocks =
        vec![Block { cone, layout: Layout::Whole, openings: openings(cone, convention) }];
    if family.has_bisected_kind(size) {
        let cone = Cone::new(Family::Halves, Size::new(size.rows() / 2, size.columns())?);
        let layouts = [(false, false), (true, false), (false, true), (true, true)];
        let wanted = match convention {
            Convention::Oeis => 1,
            Convention::Distinct | Convention::Rotation => 2,
            Convention::Fixed => 4,
        };
        for &(mirrored, transposed) in &layouts[..wanted] {
            // The half turn swaps the two rectangles, which changes nothing unless they are mirrored.
            let is_swapped = mirrored && convention == Convention::Rotation;
            let mut openings =
                openings(cone, if is_swapped { Convention::Distinct } else { convention });
            // A straight cut is its own mirror image, and the upright one gives four squares.
            openings.retain(|opening| {
                opening.turn.is_some() || (!mirrored && opening.heading == RIGHT)
            });
            blocks.push(Block {
                cone,
                layout: Layout::Bisected { mirrored, transposed },
                openings,
            });
        }
    }
    Ok(blocks)
}

fn openings(cone: Cone, convention: Convention) -> Vec<Opening> {
    let is_fixed = convention == Convention::Fixed;
    let has_both_hands = is_fixed || convention == Convention::Rotation;
    if let Some(patch) = cone.patch() {
        return triangles::openings(&patch, convention);
    }
    let size = cone.size;
    if size.has_hole() {
        let from_corner = |(start, heading)| Opening {
            start,
            heading,
            run: i32::from(size.short_side() > 1),
            turn: None,
        };
        let all = [((-1, 1), UP), ((-1, 1), RIGHT), ((-1, -1), LEFT), ((-1, -1), UP)];
        let wanted = match (has_both_hands, cone.pieces) {
            _ if size.short_side() == 1 => 1..2,
            (true, 2) if is_fixed || !size.is_square() => 0..4,
            (false, _) if size.is_square() => 1..2,
            _ => 0..2,
        };
        return all[wanted].iter().copied().map(from_corner).collect();
    }

    // With one odd side, the first step is the central edge.
    let runs: &[(Point, Point)] = match (size.rows() % 2, size.columns() % 2) {
        (1, _) => &[((1, 0), UP)],
        (_, 1) => &[((0, -1), RIGHT)],
        _ if cone.pieces == 4 || (size.is_square() && !is_fixed) => &[((0, 0), RIGHT)],
        _ => &[((0, 0), UP), ((0, 0), RIGHT)],
    };
    let mut all = Vec::new();
    for &(start, heading) in runs {
        let steps = (if heading == UP { size.rows() } else { size.columns() }).div_ceil(2) as i32;
        let opening = |run, turn| Opening { start, heading, run, turn };
        let turns: Vec<Point> =
            STEPS.into_iter().filter(|turn| turn.0 * heading.0 + turn.1 * heading.1 == 0).collect();
        let turns = &turns[..if has_both_hands { 2 } else { 1 }];
        // Going on sorts after the turns that precede it, and before the others.
        let rank = |step: Point| STEPS.iter().position(|&other| other == step);
        let (early, late): (Vec<Point>, Vec<Point>) =
            turns.iter().partition(|&&turn| rank(turn) < rank(heading));
        all.extend(
            (1..steps).flat_map(|run| early.iter().map(move |&turn| opening(run, Some(turn)))),
        );
        all.push(opening(steps, None));
        all.extend(
            (1..steps).rev().flat_map(|run| late.iter().map(move |&turn| opening(run, Some(turn)))),
        );
    }
    all
}
