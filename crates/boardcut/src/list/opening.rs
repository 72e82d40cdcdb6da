//! The first steps of a cut, chosen so that each class of dissections has exactly one member that
//! begins with an opening.
//!
//! A turn of the board moves the first step of every cut, so it is enough to keep one of the first
//! steps that are alike. A mirror may keep that step. Then the cut follows the mirror's line for a
//! while, and it is enough to keep one of the two sides by which it may leave that.

use std::cmp::Reverse;
use std::sync::Arc;

use super::field::{Field, Path, direction, rank};
use crate::count::cone::plane::EAST;
use crate::count::cone::{APEX, Graph, RIM};
use crate::grid::{Convention, Turn};

#[derive(Clone)]
pub struct Opening {
    /// The darts along a mirror's line; or the first dart alone, if no mirror keeps that.
    line: Arc<[usize]>,
    /// How many of them it takes.
    pub run: usize,
    /// The dart by which it leaves the line.
    turn: Option<usize>,
    /// Whether it is a whole cut, which keeps a mirror.
    pub is_straight: bool,
}

impl Opening {
    pub fn path(&self) -> Path {
        self.line[..self.run].iter().copied().chain(self.turn).collect()
    }

    pub fn first(&self) -> usize {
        self.line[0]
    }
}

/// In order.
pub fn openings(field: &Field, convention: Convention) -> Vec<Opening> {
    let graph = field.cone.graph();
    if graph.fallen_apart.is_some() {
        return vec![Opening { line: Arc::default(), run: 0, turn: None, is_straight: true }];
    }
    let counts_as_same = |turn: &Turn| match convention {
        Convention::Fixed => !turn.is_mirror() && graph.plane.cycles(*turn),
        Convention::Rotation => !turn.is_mirror(),
        _ => true,
    };
    let symmetries = || graph.body.symmetries.iter().copied();
    let is_kept = |&first: &usize| {
        let mut images = symmetries().filter(counts_as_same).map(|it| graph.image(first, it));
        images.all(|image| merit(graph, image) <= merit(graph, first))
    };
    let mut firsts = Vec::from_iter(graph.first_darts().into_iter().filter(is_kept));
    firsts.retain(|&first| graph.vertices_of(first)[1] != APEX || graph.darts[first].arc.is_none());
    firsts.sort_by_key(|&first| rank(graph, first));
    let from = |first: usize| match symmetries()
        .find(|&it| it.is_mirror() && graph.image(first, it) == first)
    {
        Some(mirror) => along(field, first, mirror, counts_as_same(&mirror)),
        None => vec![Opening { line: [first].into(), run: 1, turn: None, is_straight: false }],
    };
    firsts.into_iter().flat_map(from).collect()
}

/// Of the first steps that are alike, the one with the most is kept: that from the highest corner of
/// a central hole, then from the one most to the right, then the last in direction.
fn merit(graph: &Graph, first: usize) -> (Reverse<i32>, i64, usize) {
    let start = graph.darts[first].arc.map_or((0, 0), |_| graph.darts[first].ends[0]);
    (Reverse(start.0), graph.plane.dot(EAST, start), direction(graph, first))
}

fn along(field: &Field, first: usize, mirror: Turn, is_one_sided: bool) -> Vec<Opening> {
    let graph = field.cone.graph();
    let line: Arc<[usize]> = graph.along_mirror(first, mirror).into();
    let opening =
        |run, turn| Opening { line: line.clone(), run, turn, is_straight: turn.is_none() };
    let mut is_used = vec![false; graph.vertices];
    is_used[APEX] = true;
    // Going on sorts after the turns that precede it, and before the others.
    let (mut early, mut late) = (Vec::new(), Vec::new());
    for (run, &dart) in (1..).zip(line.iter()) {
        if field.vertex_reached(dart) == RIM {
            early.push(opening(run, None));
            break;
        }
        is_used[field.vertex_reached(dart)] = true;
        let is_turn = |&&turn: &&usize| {
            let image = graph.image(turn, mirror);
            let is_kept = !is_one_sided || rank(graph, turn) < rank(graph, image);
            image != turn && is_kept && !is_used[field.vertex_reached(turn)]
        };
        let mut sides = field.after(dart).split(|it| Some(it) == line.get(run));
        let mut turns = || sides.next().unwrap_or_default().iter().filter(is_turn);
        early.extend(turns().map(|&turn| opening(run, Some(turn))));
        late.extend(turns().rev().map(|&turn| opening(run, Some(turn))));
    }
    early.into_iter().chain(late.into_iter().rev()).collect()
}
