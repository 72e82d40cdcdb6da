//! Parts of an answer, to help a solver on.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::board::Board;
use super::dissection::Dissection;
use super::squares::Square;
use super::tiles::Corner;

/// One piece of an answer, or one straight stretch of its cuts.
///
/// Cells and corners are (row, column), from 0 at the top left. On other grids than squares, a
/// corner's column counts half cells, and on hexagons its row counts half sides.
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

/// One side of a cell, with its lesser corner first.
type Wall = [Corner; 2];

impl Hint {
    /// A hint for each piece.
    pub fn pieces(answer: &Dissection) -> Vec<Hint> {
        let hint = |cells: Vec<Square>| Hint {
            walls: cells.iter().flat_map(|&cell| cuts(answer, cell)).collect(),
            cells,
        };
        answer.cells().into_iter().map(hint).collect()
    }

    /// A hint for each straight stretch, as a saw would meet them: from the outline inwards, and
    /// along one cut before the next.
    pub fn stretches(answer: &Dissection) -> Vec<Hint> {
        let (mut ends, mut outline) =
            (BTreeMap::<Corner, BTreeSet<Corner>>::new(), BTreeSet::new());
        for (cell, _) in answer.squares.iter() {
            for [a, b] in cuts(answer, cell) {
                ends.entry(a).or_default().insert(b);
                ends.entry(b).or_default().insert(a);
            }
            let open =
                answer.grid().sides(cell).filter(|side| answer.squares.get(side.0).is_none());
            outline.extend(open.flat_map(|side| side.1));
        }
        // An island of pieces within one piece touches no outline, so every corner follows.
        let mut starts = VecDeque::from_iter(outline.iter().chain(ends.keys()).copied());
        let (mut hints, mut seen) = (Vec::new(), BTreeSet::new());
        while let Some(start) = starts.pop_front() {
            for &second in ends.get(&start).into_iter().flatten() {
                let (mut walls, mut end, mut next) = (Vec::new(), start, second);
                while let wall = [end.min(next), end.max(next)]
                    && ends[&end].contains(&next)
                    && seen.insert(wall)
                {
                    walls.push(wall);
                    (end, next) = (
                        next,
                        ((2 * next.0).wrapping_sub(end.0), (2 * next.1).wrapping_sub(end.1)),
                    );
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

    /// Whether all its walls are given cuts of a board, so that it tells nothing.
    pub(crate) fn is_given_on(&self, board: &Board) -> bool {
        let sides = board
            .cuts()
            .iter()
            .flat_map(|&[a, b]| board.grid().sides(a).filter(move |it| it.0 == b));
        let given = BTreeSet::from_iter(sides.map(|(_, [a, b])| [a.min(b), a.max(b)]));
        self.walls.iter().all(|wall| given.contains(wall))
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

/// The sides of a cell that lie between two pieces, in order.
fn cuts(answer: &Dissection, cell: Square) -> BTreeSet<Wall> {
    let is_other =
        |near| answer.squares.get(near).is_some_and(|it| Some(it) != answer.squares.get(cell));
    let sides = answer.grid().sides(cell).filter(|&(near, _)| is_other(near));
    sides.map(|(_, [a, b])| [a.min(b), a.max(b)]).collect()
}
