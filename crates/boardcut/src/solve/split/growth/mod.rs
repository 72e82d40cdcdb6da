//! The engine for small pieces, and for boards that leave a piece few shapes: it grows every piece
//! that holds the first cell, and tries to tile the board with each.

mod grower;
mod silhouette;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::problem::Problem;
use crate::grid::Point;
use crate::search::{Budget, Flow, Halt, Meter};
use grower::{Garden, Grower};

/// The threads share out about so many part-grown pieces.
const BRANCHES: f64 = 2e3;
/// The pieces that a census grows before it gives up on a size.
const CENSUS: u64 = 12_000;
/// The budget's steps for each piece that is grown.
const STEPS: u64 = 4;
/// The ratio between one size and the next is still rising where a census ends, by about so much.
const RISE: f64 = 1.1;

/// The pieces of each size that would be grown, as far as they can be counted in a moment.
fn census(garden: &Garden) -> Vec<f64> {
    let (size, mut depth, mut known) = (garden.problem.size, 2, vec![1.0; 2]);
    while depth < size {
        depth = size.min(depth + depth.div_ceil(4));
        let (mut counts, mut left) = (vec![0.0; depth + 1], CENSUS + 2 * size as u64);
        let ending = Grower::new(garden).grow(|grower| {
            counts[grower.len()] += 1.0;
            left = left.checked_sub(1).ok_or(Halt::Spent)?;
            Ok(grower.len() < depth)
        });
        if ending.is_err() {
            break;
        }
        known = counts;
    }
    known
}

/// The steps that it would take, judged by how the numbers of small pieces rise.
pub fn forecast(problem: &Problem) -> f64 {
    let counts = census(&Garden::new(problem, false));
    let [.., before, last] = counts[..] else { return 0.0 };
    let further = problem.size.saturating_sub(counts.len() - 1);
    let ratio = (last / before.max(1.0)).max(1.0);
    let rise = if ratio > 2.5 { RISE } else { 1.0 };
    STEPS as f64 * (counts.iter().sum::<f64>()) * (rise * ratio).powi(further as i32)
}

/// Hands `visit` each piece that may tile the board. If it `folds`, a piece may stand for its mirror
/// image too, and then has a weight of 2.
pub fn run<W: Send>(
    problem: &Problem,
    folds: bool,
    budget: &Budget,
    workers: &mut [W],
    visit: impl Fn(&mut W, Vec<Point>, u8) -> Flow + Sync,
) -> Flow {
    let garden = &Garden::new(problem, folds);
    let counts = census(garden);
    let depth =
        counts.iter().position(|&it| it > BRANCHES).unwrap_or(counts.len() - 1).min(problem.size);
    let (meter, claimed) = (Meter::new(&budget.control, counts[depth]), AtomicUsize::new(0));
    let threads = workers.len();
    budget.for_each(workers, 0..threads, |worker, _| {
        let (mut passed, mut own, mut steps) = (0, claimed.fetch_add(1, Relaxed), 0);
        let enter = {
            #[inline(always)]
            |grower: &mut Grower| {
                if grower.len() == depth {
                    if passed > own {
                        own = claimed.fetch_add(1, Relaxed);
                        meter.advance(1.0)?;
                    }
                    passed += 1;
                    if passed <= own {
                        return Ok(false);
                    }
                }
                steps += STEPS + problem.size as u64 / 64;
                if steps > 1 << 13 {
                    budget.spend(std::mem::take(&mut steps))?;
                }
                if grower.len() < problem.size {
                    return Ok(true);
                }
                if grower.lean() >= 0 && grower.may_tile() {
                    visit(worker, grower.piece(), 1 + u8::from(grower.lean() > 0))?;
                }
                Ok(false)
            }
        };
        Grower::new(garden).grow(enter)
    })
}
