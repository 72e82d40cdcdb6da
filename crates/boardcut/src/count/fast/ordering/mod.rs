//! Finds orders for the sweep of any cone. Every order gives the count; a good one keeps the frontier small.
//!
//! `sweeps` tries plain geometric orders, and `polish` improves the best, both by the quick measure
//! of `width`. They use no clock and no library mathematics, so that every machine finds the same.

mod polish;
mod sweeps;
mod width;

use super::lattice::glued::Glued;
use super::lattice::network::Network;
use super::lattice::order::Order;
use crate::count::cone::Cone;
use crate::count::cone::plane::EAST;
use crate::search::Control;
use width::Widths;

/// A sweep whose frontiers have more states than this in all is past any machine, in any order.
const HOPELESS: f64 = 1e14;
/// The states that a sweep takes through a gate in the time of one move of the polishing, times
/// the share of the whole time that the polishing may have.
const STATES_PER_MOVE: f64 = 3e5;
/// Past so many moves of each vertex, or in all, an order improves no more.
const MOST_ROUNDS: f64 = 1500.0;
const MOST_MOVES: f64 = 4e5;

/// The network of a cone, with some orders that are worth pricing.
pub fn find(cone: &Cone, control: &Control) -> (Network, Vec<Order>) {
    let graph = cone.graph();
    let glued = Glued::new(graph, EAST);
    let (cost, plain) = sweeps::best(&glued, graph.plane);
    let mut times = vec![0; glued.points.len()];
    plain.iter().enumerate().for_each(|(time, &vertex)| times[vertex] = time);
    let network = glued.with_starts(|entrance| times[entrance.vertex]);
    let moves = if cost < HOPELESS { (cost / STATES_PER_MOVE).min(MOST_MOVES) } else { 0.0 };
    let rounds = (moves / plain.len().max(1) as f64).min(MOST_ROUNDS) as usize;
    let known = cone.shape.known_order(cone.pieces).filter(|_| rounds > 0);
    let polished = known.and_then(|known| {
        let polish = || polish::polish(&Widths::new(&network), &plain, rounds, control);
        let order = known.get().cloned().or_else(polish)?;
        Some(known.get_or_init(|| order).clone())
    });
    let orders =
        [plain].into_iter().chain(polished).map(|it| Order::around(&network, &it)).collect();
    (network, orders)
}
