//! Given pieces, fitted into a board.

use super::{Judge, Verdict, forbidden, pattern};
use crate::grid::{Dissection, Piece, Puzzle, Square, Turn, Turning};
use crate::words::{counted, square};

/// Checks only that the pieces are connected, which is all that can be told of a packing without
/// its puzzle.
pub fn check_connected(dissection: &Dissection) -> Verdict {
    let mut judge = Judge::new(dissection);
    judge.connection();
    judge.verdict
}

/// Checks that the pieces are those of the puzzle, in its colours and numbers, that those placed
/// in advance have stayed, and that no cell is empty which may not be. Names play no part.
///
/// ```
/// use boardcut::grid::Turning;
/// use boardcut::read::{ReadOptions, read_drawings, read_puzzle};
/// use boardcut::solve::check_packing;
///
/// let puzzle = read_puzzle(b"board 2x2\n\npiece domino x2\n##", &ReadOptions::new())?.puzzle;
/// let answer = &read_drawings(b"AB\nAB")?.all[0].dissection;
/// assert!(check_packing(answer, &puzzle, Turning::Flip).faults.is_empty());
/// # Ok::<(), boardcut::Error>(())
/// ```
pub fn check_packing(dissection: &Dissection, puzzle: &Puzzle, turning: Turning) -> Verdict {
    let mut judge = Judge::new(dissection);
    judge.connection();
    if judge.lie_on(&puzzle.board) {
        judge.empty_cells(puzzle);
        judge.supply(puzzle, turning);
    }
    judge.verdict
}

/// Whether the drawn cells could be this piece.
fn could_be(cells: &[Square], piece: &Piece, puzzle: &Puzzle, turning: Turning) -> bool {
    let own: Vec<Square> = piece.shape.cells.iter().map(|(cell, _)| cell).collect();
    let turning = if piece.is_one_sided { turning.and(Turning::NoFlip) } else { turning };
    own.len() == cells.len() && {
        let grid = puzzle.board.grid();
        let drawn = pattern((grid, cells), Some(&puzzle.board), Turn::IDENTITY);
        grid.turns(turning).iter().any(|&turn| {
            pattern((grid, &own), Some(&piece.shape), turn).iter().zip(&drawn).all(
                |(above, below)| {
                    above.0 == below.0
                        && (above.1 == below.1 || above.1.is_none() || below.1.is_none())
                },
            )
        })
    }
}

/// Gives drawn pieces to the puzzle's pieces, moving earlier ones where that makes room.
struct Matching {
    /// For each drawn piece, the pieces that it could be.
    choices: Vec<Vec<usize>>,
    /// For each of the puzzle's pieces, the drawn ones that it has.
    holders: Vec<Vec<usize>>,
}

impl Matching {
    fn give(&mut self, drawn: usize, room: &[usize], is_tried: &mut [bool]) -> bool {
        for piece in self.choices[drawn].clone() {
            if std::mem::replace(&mut is_tried[piece], true) {
                continue;
            }
            if self.holders[piece].len() < room[piece] {
                self.holders[piece].push(drawn);
                return true;
            }
            for place in 0..self.holders[piece].len() {
                if self.give(self.holders[piece][place], room, is_tried) {
                    self.holders[piece][place] = drawn;
                    return true;
                }
            }
        }
        false
    }
}

impl Judge<'_> {
    fn empty_cells(&mut self, puzzle: &Puzzle) {
        let mut left = vec![0; puzzle.gaps.len()];
        let mut empty =
            puzzle.board.cells().filter(|&(r, c)| self.dissection.piece_at(r, c).is_none());
        let stray = empty.find(|&cell| {
            puzzle.gap_at(cell).is_none_or(|gap| {
                left[gap] += 1;
                left[gap] > puzzle.gaps[gap].copies.most
            })
        });
        if let Some(cell) = stray {
            self.verdict
                .blame(cell, format!("no piece covers the board's cell at {}", square(cell)));
        } else if let Some((gap, left)) =
            puzzle.gaps.iter().zip(left).find(|(gap, left)| *left < gap.copies.least)
        {
            let (least, first) =
                (counted(gap.copies.least, "cell"), gap.zone.iter().flatten().next());
            let which = first
                .map(|&cell| format!(" of those from {} on", square(cell)))
                .unwrap_or_default();
            let fault = format!("at least {least}{which} should stay empty, not {left}");
            self.verdict.blame(first.copied().unwrap_or_default(), fault);
        }
    }

    fn supply(&mut self, puzzle: &Puzzle, turning: Turning) {
        let choices = |cells: &[Square], turning| {
            let could = |&piece: &usize| could_be(cells, &puzzle.pieces[piece], puzzle, turning);
            (0..puzzle.pieces.len()).filter(could).collect::<Vec<usize>>()
        };
        let mut matching = Matching {
            choices: self.pieces.iter().map(|cells| choices(cells, turning)).collect(),
            holders: vec![Vec::new(); puzzle.pieces.len()],
        };
        for (piece, cells) in &puzzle.placed {
            match self
                .dissection
                .piece_at(cells[0].0, cells[0].1)
                .filter(|&drawn| self.pieces[drawn] == *cells)
            {
                Some(drawn) => matching.choices[drawn].retain(|choice| choice == piece),
                None => {
                    let (name, place) = (&puzzle.pieces[*piece].name, square(cells[0]));
                    self.verdict.blame(
                        cells[0],
                        format!("the puzzle's piece {name} has moved from {place}"),
                    );
                }
            }
        }
        // The compulsory copies first: making room for the others never takes one away.
        let mut left: Vec<usize> = (0..self.pieces.len()).collect();
        let copies = puzzle.pieces.iter().map(|piece| (piece.copies.least, piece.copies.most));
        let (least, most): (Vec<usize>, Vec<usize>) = copies.unzip();
        for room in [&least, &most] {
            left.retain(|&drawn| !matching.give(drawn, room, &mut vec![false; room.len()]));
        }
        for drawn in left {
            let cells = &self.pieces[drawn];
            let name = |choices: &[usize]| choices.first().map(|&piece| &puzzle.pieces[piece].name);
            let what = match (name(&matching.choices[drawn]), name(&choices(cells, Turning::Flip)))
            {
                (Some(name), _) => {
                    format!("is one more of the puzzle's piece {name} than there are")
                }
                (_, Some(name)) => format!("is the puzzle's piece {name} {}", forbidden(turning)),
                _ => "does not have the shape and colours of any of the puzzle's pieces".into(),
            };
            self.fault(drawn, cells[0], format!("(at {}) {what}", square(cells[0])));
        }
        for ((piece, holders), least) in puzzle.pieces.iter().zip(matching.holders).zip(least) {
            if holders.len() < least {
                let (name, used) = (&piece.name, counted(holders.len(), "time"));
                self.verdict.blame(
                    (0, 0),
                    format!("the puzzle's piece {name} is used {used}, not {least}"),
                );
            }
        }
    }
}
