//! The orders in which the vertices are visited. Any order gives the right count; these keep the
//! frontier small.

use super::network::{Network, Vertex};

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
pub fn strip(network: &Network) -> Vec<usize> {
    sorted(network, |vertex| Some((-vertex.y, -vertex.x)))
}

/// The vertices of one sheet whose `x + y` lies in a range.
pub fn band(network: &Network, sheet: usize, diagonals: std::ops::Range<i32>) -> Vec<usize> {
    let inside =
        |vertex: &Vertex| vertex.sheet == sheet && diagonals.contains(&(vertex.x + vertex.y));
    sorted(network, |vertex| inside(vertex).then(|| by_diagonals(vertex)))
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
pub fn ring(network: &Network, side: usize, lines: i32) -> Vec<usize> {
    let side = side as i32;
    sorted(network, |vertex| {
        let [x, y] = [vertex.x, vertex.y].map(|half_squares| half_squares / 2);
        let outwards = -vertex.x - vertex.y;
        Some(if vertex.x + vertex.y >= side {
            let line = (2 * y - 2).min(2 * x - 1);
            if line < lines { (1, (-line, outwards)) } else { (0, by_diagonals(vertex)) }
        } else {
            let last = side / 2 - 1;
            let line = (2 * (last - x)).min(2 * (last - y) + 1);
            if line <= lines { (2, (line, outwards)) } else { (3, by_diagonals(vertex)) }
        })
    })
}
