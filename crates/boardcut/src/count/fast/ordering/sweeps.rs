//! Plain orders: a wedge of the cone goes line by line towards the apex, and then the rest does likewise.
//!
//! With the whole cone for a wedge, these are the strips and the rings. With less, the frontier is
//! at its widest only as it passes the apex.

use super::width::Widths;
use crate::count::cone::plane::{Plane, PlanePoint, cross};
use crate::count::fast::lattice::glued::Glued;

/// The states that a sweep takes through a gate in the time that it takes to try one vertex here.
const STATES_PER_TRIAL: f64 = 2e3;

struct Trials<'a> {
    glued: &'a Glued,
    plane: Plane,
    widths: Widths,
    best: (f64, Vec<usize>),
}

/// The states of all the frontiers of the best of them, and its vertices but for the holes.
pub fn best(glued: &Glued, plane: Plane) -> (f64, Vec<usize>) {
    let mut trials = Trials {
        glued,
        plane,
        widths: Widths::new(&glued.network),
        best: (f64::INFINITY, Vec::new()),
    };
    let directions = Vec::from_iter(plane.directions());
    // One piece's share of the directions gives every seam, and every width of a wedge.
    let (all, share) = (directions.len(), directions.len() / plane.pieces);
    for width in (1..=share).rev() {
        for first in 0..share {
            // The middle of a wedge is the likeliest place to start from.
            let from_middle = |width: usize| {
                (0..all).map(move |it| width / 2 + [it / 2, all - 1 - it / 2][it % 2])
            };
            let towards = |offset: usize| directions[(first + offset) % all];
            let (seam, end) = (towards(0), (width < share).then(|| towards(width)));
            let mut rest = towards(width + (share - width) / 2 + all / 2);
            let mut wedge = towards(width / 2);
            let mut least = f64::INFINITY;
            for start in from_middle(width).map(towards) {
                let Some(cost) = trials.attempt(seam, end, [start, rest]) else {
                    return trials.best;
                };
                (least, wedge) = if cost < least { (cost, start) } else { (least, wedge) };
            }
            for start in directions.iter().filter(|_| end.is_some()) {
                rest = *start;
                trials.attempt(seam, end, [wedge, rest]);
            }
        }
    }
    trials.best
}

impl Trials<'_> {
    /// The wedge runs from `seam` to `end`. It and the rest each start from their far side in a direction.
    /// There is no cost if the best so far is too quick to be worth improving.
    fn attempt(
        &mut self,
        seam: PlanePoint,
        end: Option<PlanePoint>,
        starts: [PlanePoint; 2],
    ) -> Option<f64> {
        let (plane, points) = (self.plane, &self.glued.points);
        if self.best.0 <= STATES_PER_TRIAL * points.len() as f64 {
            return None;
        }
        let place = |vertex: usize| {
            let point = plane.locate(seam, points[vertex]);
            let is_late = end.is_some_and(|end| cross(point, end) < 0);
            let start = starts[usize::from(is_late)];
            ((is_late, -plane.dot(start, point)), cross(start, point), vertex)
        };
        let mut places =
            Vec::from_iter((0..points.len()).filter(|&it| !self.widths.is_hole[it]).map(place));
        places.sort_unstable();
        // To and fro, so that one pass can take the end of a line and the start of the next.
        places.chunk_by_mut(|a, b| a.0 == b.0).step_by(2).for_each(|line| line.reverse());
        let order = Vec::from_iter(places.into_iter().map(|it| it.2));
        let cost = self.cost(&order);
        if cost < self.best.0 || self.best.1.is_empty() {
            self.best = (cost.min(f64::MAX), order);
        }
        Some(cost)
    }

    /// A path starts by the first that is met of each set of like edges.
    fn cost(&self, order: &[usize]) -> f64 {
        let mut times = vec![0; self.glued.points.len()];
        order.iter().enumerate().for_each(|(time, &vertex)| times[vertex] = time);
        let span = |all: Vec<usize>| {
            all.iter().min().copied().unwrap_or(0)..all.into_iter().max().unwrap_or(0)
        };
        let flags = [
            span(
                self.glued
                    .entrances()
                    .filter_map(|alike| alike.map(|it| times[it]).min())
                    .collect(),
            ),
            span(self.widths.flagged[1].iter().map(|&it| times[it]).collect()),
        ];
        let flagged = |(time, states)| {
            flags.iter().filter(|it| it.contains(&time)).fold(states, |it, _| it * 2.0)
        };
        self.widths.along(order).enumerate().map(flagged).sum()
    }
}
