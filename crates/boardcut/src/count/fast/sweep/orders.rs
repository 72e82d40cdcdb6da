//! The orders that are worth planning, for each cone and processor.

use super::{Holding, SweepRoute};
use crate::count::cone::{Graph, Rectangle};
use crate::count::fast::lattice::network::Network;
use crate::count::fast::lattice::order::{self, Order};
use crate::count::fast::lattice::squares::Chart;
use crate::count::fast::lattice::triangles::Sector;
use crate::count::fast::route::Brief;
use crate::grid::Size;

/// From this side on, it is worth the time to plan a whole sweep in a second order.
const FIRST_LARGE_SIDE: usize = 30;
/// Likewise, by half the points on the waist of a cone of triangles.
const FIRST_LARGE_WAIST: i32 = 8;

impl SweepRoute {
    /// A sweep of the quarter cone that holds some points, each to each of its states in turn.
    pub fn ring(cone: Rectangle, holding: Holding, brief: Brief) -> Box<Self> {
        let (network, side) = (Network::new(cone, Chart::Quadrant), cone.size.rows());
        let ring = |(lines, lasting)| {
            let order = order::ring(&network, side, lines, lasting);
            SweepRoute::new("ring sweep", &network, &order, holding, 1.0, brief)
        };
        let orders =
            |lines: std::ops::RangeInclusive<i32>| lines.map(|lines| (lines, holding.held));
        let usual = (side as i32 + 1) / 3 - 1;
        if !brief.processor.is_cpu() {
            // A small window hides no peak, so more lines are held back to lower it.
            return brief.choose(orders(usual..=side as i32 * 2 / 3).step_by(2).map(ring));
        }
        // Points that last let more passes be folded by the mirror.
        let lasting = (holding.held == 0 && side >= FIRST_LARGE_SIDE)
            .then(|| [usual, usual + 1].map(|lines| (lines, order::points_to_hold(side, 3))));
        let likely = orders(usual - 1..=usual + 1 + i32::from(holding.held > 0));
        let best = brief.choose(likely.chain(lasting.into_iter().flatten()).map(ring));
        if brief.fits(&*best) {
            best
        } else {
            brief.choose([best, ring((usual + 2, holding.held))])
        }
    }

    /// A sweep of a cone of triangles.
    pub fn sector(graph: &Graph, size: Size, brief: Brief) -> Box<Self> {
        // Only the CPU folds by the mirror.
        let sector = Sector::new(graph, size, brief.processor.is_cpu());
        let overhang = size.long_side() - size.short_side();
        let sweep = |lines| {
            let (order, repeats) = (sector.order(lines), (overhang as f64 / 12.0).max(1.0));
            let holding = Holding::default();
            SweepRoute::new("sector sweep", &sector.network, &order, holding, repeats, brief)
        };
        match sector.most_lines() {
            Some(most) if most >= FIRST_LARGE_WAIST => brief.choose((most - 3..=most).map(sweep)),
            most => sweep(most.unwrap_or_default() - 1),
        }
    }

    /// The best of some sweeps of any cone.
    pub fn free(network: &Network, orders: &[Order], brief: Brief) -> Box<Self> {
        let sweep =
            |order| SweepRoute::new("free sweep", network, order, Holding::default(), 1.0, brief);
        brief.choose(orders.iter().map(sweep))
    }

    pub fn strip(cone: Rectangle, brief: Brief) -> Box<Self> {
        let network = Network::new(cone, Chart::Strip);
        // Programs repeat from line to line, though seldom on the very next.
        let repeats = (cone.size.long_side() as f64 / 12.0).max(1.0);
        let order = order::strip(&network);
        SweepRoute::new("strip sweep", &network, &order, Holding::default(), repeats, brief)
    }
}
