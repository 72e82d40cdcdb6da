//! Parts of an answer, to help a solver on.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::dissection::Dissection;
use super::squares::{Square, neighbours};

/// One piece of an answer, or one straight stretch of its cuts.
///
/// Cells and corners are (row, column), from 0 at the top left.
///
/// ```
/// use boardcut::grid::Hint;
/// use boardcut::read::read_drawings;
///
/// let answer = &read_drawings(b"AAB\nABB")?.all[0].dissection;
/// assert_eq!(Hint::stretches(answer)[0].walls(), [[(0, 2), (1, 2)]]);
/// assert_eq!(Hint::pieces(answer)[0].cells(), [(0, 0), (0, 1), (1, 0)]);
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Hint {
    cells: Vec<Square>,
    walls: Vec<Wall>,
}

/// One side of a square, with its lesser corner first.
type Wall = [Square; 2];

impl Hint {
    /// A hint for each piece.
    pub fn pieces(answer: &Dissection) -> Vec<Hint> {
        let hint = |cells: Vec<Square>| {
            let sides = cells.iter().flat_map(|&(r, c)| {
                [
                    [(r, c), (r, c + 1)],
                    [(r, c), (r + 1, c)],
                    [(r, c + 1), (r + 1, c + 1)],
                    [(r + 1, c), (r + 1, c + 1)],
                ]
            });
            Hint { walls: sides.filter(|&wall| is_cut(answer, wall)).collect(), cells }
        };
        answer.cells().into_iter().map(hint).collect()
    }

    /// A hint for each straight stretch, as a saw would meet them: from the outline inwards, and
    /// along one cut before the next.
    pub fn stretches(answer: &Dissection) -> Vec<Hint> {
        let corners =
            || (0..=answer.rows()).flat_map(|r| (0..=answer.columns()).map(move |c| (r, c)));
        let is_on_outline = |&(r, c): &Square| {
            let (up, left) = (r.wrapping_sub(1), c.wrapping_sub(1));
            [(up, left), (up, c), (r, left), (r, c)]
                .iter()
                .any(|&at| answer.squares.get(at).is_none())
        };
        // An island of pieces within one piece touches no outline, so every corner follows.
        let mut starts: VecDeque<Square> =
            corners().filter(is_on_outline).chain(corners()).collect();
        let (mut hints, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(start) = starts.pop_front() {
            for way in 0..4 {
                let (mut walls, mut end) = (Vec::new(), start);
                while let next = neighbours(end)[way]
                    && let wall = [end.min(next), end.max(next)]
                    && is_cut(answer, wall)
                    && seen.insert(wall)
                {
                    walls.push(wall);
                    end = next;
                }
                if !walls.is_empty() {
                    walls.sort();
                    hints.push(Hint { cells: Vec::new(), walls });
                    starts.push_front(start);
                    starts.push_front(end);
                    break;
                }
            }
        }
        hints
    }

    /// The cells of the piece, in reading order. A stretch has none.
    pub fn cells(&self) -> &[(usize, usize)] {
        &self.cells
    }

    /// The sides of squares that it shows to be cut, each as its two corners. Those of a stretch
    /// run from left to right, or downwards.
    pub fn walls(&self) -> &[[(usize, usize); 2]] {
        &self.walls
    }
}

/// Whether a wall lies between cells of two pieces.
fn is_cut(answer: &Dissection, [(r, c), end]: Wall) -> bool {
    let other = match end {
        _ if end == (r, c.wrapping_add(1)) => (r.wrapping_sub(1), c),
        _ if end == (r.wrapping_add(1), c) => (r, c.wrapping_sub(1)),
        _ => return false,
    };
    matches!([(r, c), other].map(|at| answer.squares.get(at)), [Some(a), Some(b)] if a != b)
}
