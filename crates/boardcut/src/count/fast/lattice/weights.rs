//! Weights for the arcs of any cone, with which its closed loops cancel and every path weighs 1.
//!
//! List the edges of each vertex clockwise, from a gap. A strand that leaves by an earlier edge than
//! it came by weighs i, and each arc has a weight too, such that it and its reverse multiply to -i.
//! The rim and the apex have no gap. If the walk round each face, clockwise, then weighs i, so does
//! every clockwise loop, since it is a sum of faces; and its reverse weighs -i. For the same reason
//! all paths from the rim to the apex weigh the same.
//!
//! Put each corner's gap where the ray from the centre leaves it, and give -i to the arcs that run
//! clockwise about the centre. That is right for every face but some of those at a hole, the rim or
//! the apex. Each of those passes what it lacks across one of its edges, along a tree of the faces.

use std::collections::VecDeque;

use crate::count::cone::plane::cross;
use crate::count::cone::{APEX, Graph, RIM};

/// Whether a dart runs clockwise about the centre, or else straight away from it.
pub fn is_clockwise(graph: &Graph, dart: usize) -> bool {
    let (middle, step) = (graph.darts[dart].middle(), graph.darts[dart].step());
    (cross(middle, step), graph.plane.dot(middle, step)) > (0, 0)
}

/// The powers of i for each arc. `fans` has the arcs that leave each vertex, clockwise from its gap,
/// and `is_plain` says which vertices are mere corners.
pub fn of_arcs(graph: &Graph, fans: &[Vec<usize>], is_plain: &[bool]) -> Vec<u8> {
    let head = |arc: usize| graph.vertices_of(graph.arcs[arc])[1];
    let mut port = vec![0; graph.arcs.len()];
    fans.iter().flat_map(|fan| fan.iter().enumerate()).for_each(|(place, &arc)| port[arc] = place);
    let first_guess = |arc: usize| match graph.vertices_of(graph.arcs[arc]) {
        [tail, APEX] if tail != APEX => 0,
        [APEX, head] if head != APEX => 3,
        _ => 3 * u8::from(is_clockwise(graph, graph.arcs[arc])),
    };
    let mut weights = Vec::from_iter((0..graph.arcs.len()).map(first_guess));

    // A face lies on the right of its arcs.
    let (mut face_of, mut faces) = (vec![usize::MAX; weights.len()], Vec::new());
    for first in 0..weights.len() {
        let (mut arc, mut arcs, mut total) = (first, Vec::new(), 0);
        while face_of[arc] == usize::MAX {
            face_of[arc] = faces.len();
            arcs.push(arc);
            let (fan, entry) = (&fans[head(arc)], port[arc ^ 1]);
            total = (total + weights[arc] + u8::from(entry > 0 || head(arc) <= APEX)) % 4;
            arc = fan[(entry + fan.len() - 1) % fan.len()];
        }
        faces.extend((!arcs.is_empty()).then_some((arcs, total)));
    }

    // The tree takes the edges at holes first, so that the plain gates all stay alike.
    let (mut tree, mut is_met) = (Vec::new(), vec![false; faces.len()]);
    let mut pending = VecDeque::from([0]);
    while let Some(arc) = pending.pop_front() {
        if !std::mem::replace(&mut is_met[face_of[arc]], true) {
            tree.push(arc);
            for &side in &faces[face_of[arc]].0 {
                match is_plain[head(side)] && is_plain[head(side ^ 1)] {
                    true => pending.push_back(side ^ 1),
                    false => pending.push_front(side ^ 1),
                }
            }
        }
    }
    for &arc in tree[1..].iter().rev() {
        let lack = (5 - faces[face_of[arc]].1) % 4;
        weights[arc] = (weights[arc] + lack) % 4;
        weights[arc ^ 1] = (weights[arc ^ 1] + 4 - lack) % 4;
        faces[face_of[arc ^ 1]].1 = (faces[face_of[arc ^ 1]].1 + 4 - lack) % 4;
    }
    debug_assert_eq!(faces[face_of[0]].1, 1, "Euler's formula settles the last face");

    // Any one path tells what they all weigh, and the arcs from the rim take that away.
    let mut reached = vec![None; graph.vertices];
    let mut pending = VecDeque::from_iter(fans[RIM].iter().map(|&arc| (arc, weights[arc])));
    while let Some((arc, so_far)) = pending.pop_front() {
        if head(arc) != RIM && reached[head(arc)].is_none() {
            reached[head(arc)] = Some(so_far);
            let go_on = |&next: &usize| {
                (next, (so_far + u8::from(port[next] < port[arc ^ 1]) + weights[next]) % 4)
            };
            pending.extend(fans[head(arc)].iter().map(go_on));
        }
    }
    let each = reached[APEX].expect("a board in one part has a cut");
    fans[RIM].iter().for_each(|&arc| weights[arc] = (weights[arc] + 4 - each) % 4);
    weights
}
