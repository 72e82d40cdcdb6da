//! The orders in which the vertices are visited. Any order gives the right count; these keep the
//! frontier small.

use super::network::{Network, Vertex};

/// A whole sweep.
pub struct Order {
    /// The apex follows them, unless it is among them.
    pub vertices: Vec<usize>,
    /// Those whose sites outlive the peak, and so can be held to cut the sweep into slices.
    /// They go along their diagonal whatever the order, since work folders number slices by them.
    pub lasting: Vec<usize>,
}

impl Order {
    /// Some vertices in order, with each hole just before its first neighbour, and the apex just after its last.
    pub fn around(network: &Network, plain: &[usize]) -> Self {
        let last = plain.iter().rev().find(|&&vertex| !network.vertices[vertex].ends.is_empty());
        let mut is_waiting = Vec::from_iter(network.vertices.iter().map(|vertex| vertex.is_hole));
        let mut vertices = Vec::new();
        for vertex in plain {
            let near = network.vertices[*vertex].ports.iter().map(|port| port.twin.0);
            vertices.extend(near.filter(|&near| std::mem::take(&mut is_waiting[near])));
            vertices.push(*vertex);
            vertices.extend((Some(vertex) == last).then_some(network.apex()));
        }
        Order { vertices, lasting: Vec::new() }
    }
}

/// The vertices that `key` ranks, by rising key. The apex is never among them.
fn sorted<K: Ord>(network: &Network, key: impl Fn(&Vertex) -> Option<K>) -> Vec<usize> {
    let points = network.vertices[..network.apex()].iter().enumerate();
    let mut keyed: Vec<(K, usize)> =
        points.filter_map(|(v, vertex)| Some((key(vertex)?, v))).collect();
    keyed.sort();
    keyed.into_iter().map(|(_, vertex)| vertex).collect()
}

/// Towards the apex by diagonals, to and fro, so that one pass can take the end of a diagonal
/// and the start of the next.
fn by_diagonals(vertex: &Vertex) -> (i32, i32) {
    let diagonal = vertex.x + vertex.y;
    (-diagonal, if diagonal / 2 % 2 == 0 { vertex.x } else { vertex.y })
}

/// Line by line along a strip.
pub fn strip(network: &Network) -> Order {
    Order { vertices: sorted(network, |vertex| Some((-vertex.y, -vertex.x))), lasting: Vec::new() }
}

/// The vertices of one sheet whose `x + y` lies in a range.
pub fn band(network: &Network, sheet: usize, diagonals: std::ops::Range<i32>) -> Vec<usize> {
    let inside =
        |vertex: &Vertex| vertex.sheet == sheet && diagonals.contains(&(vertex.x + vertex.y));
    sorted(network, |vertex| inside(vertex).then(|| by_diagonals(vertex)))
}

/// The fewest points, and at least so many, that lie evenly about the middle of the diagonal.
pub fn points_to_hold(side: usize, least: usize) -> usize {
    least + (least + side / 2 + 1) % 2
}

/// The quadrant of a board of the given side.
///
/// The frontier is largest as it crosses the longest diagonal and closes into a ring. Each line
/// that is held back there trades a point of four states for an edge of three. So the last
/// `lines` lines before the ring closes (b), and the first `lines` after (c), go line by line:
///
/// ```text
///     b a a a a     The work on b and c touches only the sites near the seam, so one pass can
///     c b a a a     do it in cache, and the largest frontier is never stored.
///     d d a a a
///     d d d b b
///     d d d c c
/// ```
///
/// Some points in the middle of the longest diagonal may be held (H). Then all that lies behind them
/// goes first (a), and all that lies before them last (z), so that they outlive the peak:
///
/// ```text
///     . . a a a
///     . . H a a
///     z z z H a
///     z z z z .
///     z z z z .
/// ```
pub fn ring(network: &Network, side: usize, lines: i32, held: usize) -> Order {
    let (side, reach) = (side as i32, held as i32 - 1);
    let middle = (side + 1) / 2;
    let is_behind = |&Vertex { x, y, .. }: &Vertex| {
        held > 0 && x + y >= 2 * middle && x.min(y) >= middle - reach
    };
    let is_before = |&Vertex { x, y, .. }: &Vertex| {
        held > 0 && x + y < 2 * middle && x.max(y) <= middle + reach
    };
    let vertices = sorted(network, |vertex| {
        let [x, y] = [vertex.x, vertex.y].map(|half_squares| half_squares / 2);
        let outwards = -vertex.x - vertex.y;
        let region = i32::from(is_before(vertex)) - i32::from(is_behind(vertex));
        let place = if vertex.x + vertex.y >= side {
            let line = (2 * y - 2).min(2 * x - 1);
            if line < lines { (1, (-line, outwards)) } else { (0, by_diagonals(vertex)) }
        } else {
            let last = side / 2 - 1;
            let line = (2 * (last - x)).min(2 * (last - y) + 1);
            if line <= lines { (2, (line, outwards)) } else { (3, by_diagonals(vertex)) }
        };
        Some((region, place))
    });
    let is_held = |vertex: &Vertex| is_behind(vertex) && vertex.x + vertex.y == 2 * middle;
    Order {
        vertices,
        lasting: sorted(network, |vertex| is_held(vertex).then(|| by_diagonals(vertex))),
    }
}
