//! A proven upper bound on the paths of a cone, which says how many primes suffice.
//!
//! `edge_bound` serves any cone, and a rectangle has this closer one.
//!
//! Colour the pieces black and white in turn. The colouring of one sector of the board gives the
//! whole dissection. Its squares along the rim follow from where the cut meets the rim. Among its
//! inner squares no 2x2 block is chequered, since the cut never crosses itself. So the paths number
//! at most the rim's edges times the colourings of the inner squares without such a block.

use super::edge_bound;
use crate::count::cone::Cone;

/// Wider blocks are bounded by the product over their strips.
const MAX_WIDTH: usize = 12;
/// Covers the rounding of floats, which is a million times smaller.
const MARGIN: f64 = 0.001;

/// The base-2 logarithm of the bound.
pub fn bits(cone: &Cone) -> f64 {
    let Some(cone) = cone.rectangle() else { return edge_bound::bits(cone.graph()) + MARGIN };
    let (short, long) = (cone.size.short_side(), cone.size.long_side());
    let rim_edges = 2 * (short + long) / cone.pieces;
    let (width, length, loose_squares) = if cone.pieces == 4 {
        // On an odd board, the four sectors wind round the hole.
        (short / 2 - 1, short.div_ceil(2) - 1, 0)
    } else {
        // An odd long side leaves half of a middle line.
        (short - 2, long / 2 - 1, long % 2 * ((short - 2) / 2))
    };
    let (width, length) = (width.min(length), width.max(length));
    let strips = width.div_ceil(MAX_WIDTH);
    let colourings: f64 =
        (0..strips).map(|strip| colouring_bits((width + strip) / strips, length)).sum();
    (rim_edges as f64).log2() + colourings + loose_squares as f64 + MARGIN
}

/// The logarithm of the colourings of a block with no chequered 2x2, by a sweep square by square.
fn colouring_bits(width: usize, length: usize) -> f64 {
    // Before square k of a line: bits below k are its new squares, and the bits from k up are
    // the old squares from k - 1 on. Swapping the colours is a symmetry, which is not used.
    let mut weights = vec![1.0f64; 1 << width];
    let mut bits = 0.0;
    for _ in 1..length {
        weights = weights.iter().flat_map(|&weight| [weight; 2]).collect();
        for k in 1..width {
            // Bits k - 1, k and k + 1 are the squares to the left, up and left, and up.
            for block in weights.chunks_exact_mut(4 << k) {
                for (base, left, up) in [(0, 0, 0), (1, 1, 0), (4, 0, 1), (5, 1, 1)] {
                    let [white, black] = [base, base + 2].map(|corner| corner << (k - 1));
                    for rest in 0..1 << (k - 1) {
                        let both = block[white + rest] + block[black + rest];
                        // If left and up agree, the corner and the new square may not both differ.
                        let same = block[[white, black][left] + rest];
                        block[white + rest] = if left == up && left == 1 { same } else { both };
                        block[black + rest] = if left == up && left == 0 { same } else { both };
                    }
                }
            }
        }
        let (white, black) = weights.split_at(1 << width);
        let total: f64 = weights.iter().sum();
        weights = white.iter().zip(black).map(|(a, b)| (a + b) / total).collect();
        bits += total.log2();
    }
    bits + weights.iter().sum::<f64>().log2()
}

#[cfg(test)]
mod tests {
    use super::colouring_bits;

    #[test]
    fn colourings_match_brute_force() {
        for (width, length) in [(1, 1), (1, 5), (2, 2), (3, 2), (3, 5), (4, 4), (5, 3)] {
            let is_allowed = |colours: u32| {
                let at = |x: usize, y: usize| colours >> (y * width + x) & 1;
                let chequered = |x, y| {
                    at(x, y) == at(x - 1, y - 1)
                        && at(x - 1, y) == at(x, y - 1)
                        && at(x, y) != at(x - 1, y)
                };
                !(1..width).any(|x| (1..length).any(|y| chequered(x, y)))
            };
            let expected =
                (0..1 << (width * length)).filter(|&colours| is_allowed(colours)).count();
            assert_eq!(colouring_bits(width, length).exp2().round() as usize, expected);
        }
    }
}
