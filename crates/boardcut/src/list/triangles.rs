//! Cuts on a board of triangles: how they open, and the pieces that they make.

use std::cmp::Reverse;

use super::opening::Opening;
use crate::count::patch::{self, EDGE, Motion, Patch, Point, is_central, plus};
use crate::grid::{Convention, Dissection};

const RIGHT: Point = patch::STEPS[0];
const DOWN_RIGHT: Point = patch::STEPS[1];
const DOWN_LEFT: Point = patch::STEPS[2];
const LEFT: Point = patch::STEPS[3];
const UP_LEFT: Point = patch::STEPS[4];
const UP_RIGHT: Point = patch::STEPS[5];
/// In the order by which cuts are sorted.
pub const STEPS: [Point; 6] = [LEFT, DOWN_LEFT, DOWN_RIGHT, UP_LEFT, UP_RIGHT, RIGHT];

fn rank(step: Point) -> Option<usize> {
    STEPS.iter().position(|&other| other == step)
}

/// Of the first steps that a symmetry makes alike, the last in order is kept. If a mirror keeps
/// that step too, the first turn goes to the side that is first in order.
pub fn openings(patch: &Patch, convention: Convention) -> Vec<Opening> {
    let central: Vec<Point> = patch.central_points().collect();
    let has_central_edge = central.len() == 2;
    if !patch.has_room() && !has_central_edge {
        let opening = Opening { start: central[0], heading: RIGHT, run: 0, turn: None };
        return Vec::from_iter(patch.has_cells().then_some(opening));
    }
    let cycles = |it: &Motion| !it.is_mirror && it.sixths.is_multiple_of(6 / patch.pieces);
    let mut motions = patch.symmetries();
    motions.retain(|motion| match convention {
        Convention::Fixed => cycles(motion),
        Convention::Rotation => !motion.is_mirror,
        _ => true,
    });
    let merit = |[start, heading]: [Point; 2]| match has_central_edge {
        true => (Reverse(0), 0, rank(heading)),
        false => (Reverse(start.0), start.1, rank(heading)),
    };

    let mut all = Vec::new();
    for first @ [start, heading] in central.iter().flat_map(|&start| STEPS.map(|by| [start, by])) {
        let image = |motion: &Motion| first.map(|point| motion.apply(point));
        if is_central(plus(start, heading)) != has_central_edge
            || motions.iter().any(|motion| merit(image(motion)) > merit(first))
        {
            continue;
        }
        let mut straight = Opening { start, heading, run: 1, turn: None };
        if let Some(mirror) = motions.iter().find(|it| it.is_mirror && image(it) == first) {
            let turns = STEPS.into_iter().filter(|&turn| rank(turn) < rank(mirror.apply(turn)));
            while straight.path().last().is_some_and(|&head| patch.depth(head) > 0) {
                all.extend(turns.clone().map(|turn| Opening { turn: Some(turn), ..straight }));
                straight.run += 1;
            }
        }
        all.push(straight);
    }
    // A sharp turn near the centre may meet a copy of the run.
    all.retain(|opening| {
        let path = opening.path();
        let (&head, run) = path.split_last().expect("it has a start");
        opening.turn.is_none() || patch.copies(head).all(|copy| !run.contains(&copy))
    });
    all.sort_by_cached_key(|opening| {
        Vec::from_iter(opening.path().windows(2).map(|it| rank(between(it[0], it[1]))))
    });
    all
}

fn between(from: Point, to: Point) -> Point {
    (to.0 - from.0, to.1 - from.1)
}

/// A cell is known by its first corner in reading order, and whether it points up.
type Cell = (Point, bool);

fn corners_of((point, is_up): Cell) -> [Point; 3] {
    [point, plus(point, DOWN_RIGHT), plus(point, if is_up { DOWN_LEFT } else { RIGHT })]
}

pub fn dissection(patch: &Patch, path: &[Point]) -> Dissection {
    // The cuts reach each point once, so an edge is a wall if one end comes just before the other.
    let mut before = vec![None; patch.places()];
    for ends in path.windows(2) {
        for (from, to) in patch.copies(ends[0]).zip(patch.copies(ends[1])) {
            before[patch.place(to)] = Some(from);
        }
    }
    let is_wall = |a, b| before[patch.place(a)] == Some(b) || before[patch.place(b)] == Some(a);
    let is_cell = |&cell: &Cell| {
        let corners = corners_of(cell);
        corners.iter().all(|&it| patch.depth(it) >= 0) && !corners.into_iter().all(is_central)
    };
    let place = |(point, is_up): Cell| 2 * patch.place(point) + usize::from(is_up);
    let cells = patch.points().flat_map(|point| [(point, true), (point, false)]).filter(is_cell);

    let (mut piece_of, mut pieces) = (vec![None; 2 * patch.places()], 0..);
    let cells = cells.map(|cell| {
        let piece = piece_of[place(cell)].or_else(|| pieces.next());
        let mut pending = vec![cell];
        while let Some(cell @ (point, is_up)) = pending.pop() {
            if std::mem::replace(&mut piece_of[place(cell)], piece).is_some() {
                continue;
            }
            let [a, b, c] = corners_of(cell);
            let across = if is_up { [DOWN_LEFT, LEFT] } else { [RIGHT, UP_RIGHT] };
            for (by, from, to) in [((0, 0), a, b), (across[0], b, c), (across[1], c, a)] {
                let near = (plus(point, by), !is_up);
                pending.extend(Some(near).filter(|near| is_cell(near) && !is_wall(from, to)));
            }
        }
        (corners_of(cell).map(|corner| whole(patch, corner)), piece.expect("there are numbers"))
    });
    Dissection::of_triangles(Vec::from_iter(cells))
}

/// In edges, from the board's first point.
fn whole(patch: &Patch, point: Point) -> Point {
    let (r, c) = between(patch.first_point(), point);
    (r / EDGE, c / EDGE)
}

/// Each point's row, and its distance from the left of the board in half edges.
pub fn corners(patch: &Patch, path: &[Point]) -> Vec<(usize, usize)> {
    let (top, across) = (patch.first_point().0, |(r, c): Point| 2 * c + r);
    let left = patch.corners().into_iter().map(across).fold(0, i32::min);
    let corner =
        |&it: &Point| (((it.0 - top) / EDGE) as usize, ((across(it) - left) / EDGE) as usize);
    path.iter().map(corner).collect()
}
