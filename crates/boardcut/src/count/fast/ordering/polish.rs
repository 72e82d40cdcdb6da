//! Improves an order by annealing: each vertex in turn is taken out, and put back at a good place.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::width::Widths;
use crate::search::Control;

/// At first a move may raise the cost by so much, over the number of vertices.
const HEAT: f64 = 12.0;

struct Annealing<'a> {
    widths: &'a Widths,
    order: Vec<usize>,
    times: Vec<usize>,
    /// The states of the frontier before each vertex, and after the last.
    states: Vec<f64>,
    /// For each vertex, those whose visits change what its own visit does to the frontier.
    bearing_on: Vec<Vec<usize>>,
    random: ChaCha8Rng,
}

/// The best order that so many rounds of moves meet, unless it is stopped.
pub fn polish(
    widths: &Widths,
    order: &[usize],
    rounds: usize,
    control: &Control,
) -> Option<Vec<usize>> {
    let bearing_on = |vertex: usize| {
        let flagged = widths.flagged.iter().filter(|all| all.contains(&vertex)).flatten().copied();
        let near = widths.near(vertex).flat_map(|near| widths.near(near));
        let mut all =
            Vec::from_iter(near.chain(flagged).filter(|&it| it != vertex && !widths.is_hole[it]));
        all.sort_unstable();
        all.dedup();
        all
    };
    let vertices = widths.around.len();
    let mut annealing = Annealing {
        widths,
        order: order.to_vec(),
        times: vec![usize::MAX; vertices],
        states: vec![1.0],
        bearing_on: (0..vertices)
            .map(|it| if widths.is_hole[it] { Vec::new() } else { bearing_on(it) })
            .collect(),
        random: ChaCha8Rng::seed_from_u64(0),
    };
    order.iter().enumerate().for_each(|(time, &vertex)| annealing.times[vertex] = time);
    for (time, &vertex) in order.iter().enumerate() {
        let states = annealing.states[time] * annealing.growth(vertex, time);
        annealing.states.push(states);
    }
    let mut best = (f64::INFINITY, Vec::new());
    for round in (0..rounds).rev() {
        control.check().ok()?;
        let heat = HEAT / order.len() as f64 * (round as f64 / rounds as f64);
        order.iter().for_each(|&vertex| annealing.shift(vertex, heat));
        let cost = annealing.states.iter().sum();
        if cost < best.0 {
            best = (cost, annealing.order.clone());
        }
    }
    Some(best.1)
}

impl Annealing<'_> {
    /// The factor by which a vertex changes the states, if it comes after so many of the others.
    fn growth(&self, vertex: usize, after: usize) -> f64 {
        let (widths, own) = (self.widths, self.times[vertex]);
        let before =
            |it: usize| it != vertex && self.times[it] - usize::from(self.times[it] > own) < after;
        let mut growth = 1.0;
        for near in widths.near(vertex) {
            growth *= widths.held_by(near, |it| it == vertex || before(it))
                / widths.held_by(near, before);
        }
        for all in widths.flagged.iter().filter(|all| all.len() > 1 && all.contains(&vertex)) {
            match all.iter().filter(|&&it| before(it)).count() {
                0 => growth *= 2.0,
                visited if visited == all.len() - 1 => growth /= 2.0,
                _ => {}
            }
        }
        growth
    }

    fn shift(&mut self, vertex: usize, heat: f64) {
        let (own, places) = (self.times[vertex], self.order.len());
        let time = |it: &usize| self.times[*it] + usize::from(self.times[*it] < own);
        let mut changes =
            Vec::from_iter(self.bearing_on[vertex].iter().map(time).chain([0, places]));
        changes.sort_unstable();
        // The states after so many of the others, without this vertex and with it.
        let mut states = Vec::with_capacity(places);
        for ends in changes.windows(2).filter(|ends| ends[0] < ends[1]) {
            let growth = self.growth(vertex, ends[0]);
            states.extend((ends[0]..ends[1]).map(|after| match after <= own {
                true => [self.states[after], self.states[after] * growth],
                false => [self.states[after + 1] / growth, self.states[after + 1]],
            }));
        }
        // From its own place outwards, so that vast costs far away do not drown the small ones.
        let mut costs = vec![self.states.iter().sum::<f64>(); places];
        (own + 1..places)
            .for_each(|it| costs[it] = costs[it - 1] + states[it][0] - states[it - 1][1]);
        (0..own).rev().for_each(|it| costs[it] = costs[it + 1] + states[it][1] - states[it + 1][0]);
        let place = self.choose(&costs, own, heat);

        let moved = own.min(place)..=own.max(place);
        match place > own {
            true => self.order[moved.clone()].rotate_left(1),
            false => self.order[moved.clone()].rotate_right(1),
        }
        for time in moved {
            self.times[self.order[time]] = time;
            self.states[time + 1] =
                if time < place { states[time + 1][0] } else { states[time][1] };
        }
    }

    /// A place at random, the likelier the cheaper. With no heat, a vertex moves only to gain.
    fn choose(&mut self, costs: &[f64], own: usize, heat: f64) -> usize {
        let best =
            (0..costs.len()).fold(own, |best, it| if costs[it] < costs[best] { it } else { best });
        let odds = |cost: &f64| {
            let room = (costs[best] * (1.0 + heat) - cost).max(0.0);
            room * room
        };
        let mut left = costs.iter().map(odds).sum::<f64>() * f64::from(self.random.next_u32())
            / f64::from(u32::MAX);
        let is_drawn = |cost: &f64| {
            left -= odds(cost);
            left < 0.0
        };
        costs.iter().position(is_drawn).unwrap_or(best)
    }
}
