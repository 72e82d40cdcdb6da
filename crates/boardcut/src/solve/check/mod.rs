//! Checks a dissection. It shares no logic with the solvers, so that it can judge them.

mod choice;
mod congruent;
mod packing;
mod parity;
mod rearrangement;
mod shares;
mod unlike;

use std::collections::BTreeSet;

use crate::grid::{Board, Dissection, Grid, Square, Symmetry, Turn, Turning};
use crate::words::square;
pub use choice::{check, is_partial};
pub use congruent::check_congruent;
pub use packing::check_packing;
pub use parity::check_parity;
pub use rearrangement::check_rearrangement;
pub(crate) use rearrangement::numbered_alike;
pub use unlike::check_unlike;

type Cell = (i32, i32);

/// What a check found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict {
    /// Empty if the dissection is sound.
    pub faults: Vec<Fault>,
    /// From [`check_congruent`]: how one piece is carried onto each of the others that match it.
    /// It is empty unless the cells are squares.
    pub motions: Vec<Motion>,
}

/// One thing that is wrong with a dissection.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The piece at fault, unless the fault lies in no one piece.
    pub piece: Option<usize>,
    /// The (row, column) where it shows, from 0.
    pub cell: (usize, usize),
    /// In words, with rows and columns counted from 1.
    pub message: String,
    remark: Remark,
}

/// What is said of the piece at fault. It may name another piece, and go on after that.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Remark(String, Option<(usize, String)>);

impl Fault {
    /// Its message, with each piece as `call` names it.
    pub(crate) fn worded(&self, call: impl Fn(usize) -> String) -> String {
        let Remark(start, other) = &self.remark;
        let subject = self.piece.map(|piece| call(piece) + " ").unwrap_or_default();
        let rest = other.as_ref().map(|(piece, end)| call(*piece) + end).unwrap_or_default();
        subject + start + &rest
    }
}

/// A motion that carries one piece onto another. It displays as, say, "a half turn about (2, 3)",
/// where a point is given in squares down and across from the top left corner.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Motion {
    /// The piece that moves.
    pub from: usize,
    /// The piece that it lands on.
    pub to: usize,
    /// First this, about the top left corner of the board.
    pub symmetry: Symmetry,
    /// Then a slide of so many squares down and to the right.
    pub slide: (i32, i32),
}

struct Judge<'a> {
    dissection: &'a Dissection,
    pieces: Vec<Vec<Square>>,
    verdict: Verdict,
}

/// The top left corners of the squares after a symmetry, sorted.
fn image(piece: &[Square], symmetry: Symmetry) -> Vec<Cell> {
    let centre = |&(r, c): &Square| symmetry.apply((2 * r as i32 + 1, 2 * c as i32 + 1));
    let mut cells: Vec<Cell> =
        piece.iter().map(centre).map(|(r, c)| ((r - 1) / 2, (c - 1) / 2)).collect();
    cells.sort_unstable();
    cells
}

/// The centre of a polygon, and a step from there that shows which way it faces.
type Shard = (Cell, Cell);

/// A piece after a symmetry: its shards relative to the first, each with the board's label. Two
/// pieces have the same shards just when one can slide onto the other.
fn pattern<'b>(
    (grid, piece): (Grid, &[Square]),
    board: Option<&'b Board>,
    turn: Turn,
) -> Vec<(Shard, Option<&'b str>)> {
    let mut shards = Vec::with_capacity(piece.len());
    for &cell in piece {
        let label = board.and_then(|board| board.label(cell.0, cell.1));
        let centre = turn.apply(grid.point(cell));
        match grid {
            Grid::Quarter => shards.extend(eighths(cell, turn).map(|shard| (shard, label))),
            Grid::Triangle => {
                let near = grid.neighbours(cell).map(|it| turn.apply(grid.point(it))).min();
                let near = near.unwrap_or(centre);
                shards.push(((centre, (near.0 - centre.0, near.1 - centre.1)), label));
            }
            Grid::Square | Grid::Hexagon => shards.push(((centre, (0, 0)), label)),
        }
    }
    shards.sort_unstable();
    let (top, left) = shards[0].0.0;
    shards.into_iter().map(|(((r, c), step), label)| (((r - top, c - left), step), label)).collect()
}

/// The halves of a quarter square, after a turn, in sixths of a square. A slide by half a square
/// each way cuts across the quarters, but it keeps these.
fn eighths(cell: Square, turn: Turn) -> [Shard; 2] {
    let mut corners =
        Grid::Quarter.sides(cell).map(|(_, [(r, c), _])| turn.apply((r as i32, c as i32)));
    // The long side comes first.
    let [a, b, apex] = std::array::from_fn(|_| corners.next().unwrap_or_default());
    let foot = ((a.0 + b.0) / 2, (a.1 + b.1) / 2);
    [a, b].map(|end| {
        let centre = (end.0 + apex.0 + foot.0, end.1 + apex.1 + foot.1);
        (centre, (3 * foot.0 - centre.0, 3 * foot.1 - centre.1))
    })
}

fn forbidden(turning: Turning) -> &'static str {
    if turning == Turning::NoTurn { "turned" } else { "turned over" }
}

impl Verdict {
    fn sound() -> Self {
        Verdict { faults: Vec::new(), motions: Vec::new() }
    }

    /// A fault that lies in no one piece.
    fn blame(&mut self, cell: Square, message: String) {
        self.faults.push(Fault {
            piece: None,
            cell,
            remark: Remark(message.clone(), None),
            message,
        });
    }
}

impl<'a> Judge<'a> {
    fn new(dissection: &'a Dissection) -> Self {
        Judge { dissection, pieces: dissection.cells(), verdict: Verdict::sound() }
    }

    fn fault(&mut self, piece: usize, cell: Square, what: String) {
        self.remark(piece, cell, Remark(what, None));
    }

    /// A fault of a piece, beside another. The words go before and after the other's name.
    fn contrast(&mut self, piece: usize, (before, other, after): (&str, usize, &str)) {
        let cell = self.pieces[piece][0];
        let start = format!("(at {}) {before} ", square(cell));
        self.remark(piece, cell, Remark(start, Some((other, after.into()))));
    }

    fn remark(&mut self, piece: usize, cell: Square, remark: Remark) {
        let mut fault = Fault { piece: Some(piece), cell, message: String::new(), remark };
        fault.message = fault.worded(|piece| format!("piece {}", self.dissection.name(piece)));
        self.verdict.faults.push(fault);
    }

    fn connection(&mut self) {
        for piece in 0..self.pieces.len() {
            let first = self.pieces[piece][0];
            let mut unreached: BTreeSet<Square> = self.pieces[piece][1..].iter().copied().collect();
            let mut pending = vec![first];
            while let Some(cell) = pending.pop() {
                pending.extend(
                    self.dissection.grid().neighbours(cell).filter(|it| unreached.remove(it)),
                );
            }
            if let Some(&apart) = unreached.first() {
                self.fault(
                    piece,
                    apart,
                    format!("falls apart: {} is not joined to {}", square(apart), square(first)),
                );
            }
        }
    }

    /// Whether the pieces lie on the board.
    fn lie_on(&mut self, board: &Board) -> bool {
        if board.grid() != self.dissection.grid() {
            let [own, theirs] = [self.dissection.grid(), board.grid()].map(Grid::noun);
            self.verdict
                .blame((0, 0), format!("the drawing is of {own}s, and the board is of {theirs}s"));
            return false;
        }
        let stray = self.dissection.squares.iter().find(|&((r, c), _)| !board.contains(r, c));
        if let Some((cell, piece)) = stray {
            self.fault(piece as usize, cell, format!("lies off the board at {}", square(cell)));
        }
        stray.is_none()
    }

    /// Whether the pieces cover the board exactly.
    fn cover(&mut self, board: &Board) -> bool {
        let is_on_board = self.lie_on(board);
        let bare = board.cells.iter().find(|&((r, c), _)| self.dissection.piece_at(r, c).is_none());
        if let Some((cell, _)) = bare {
            self.verdict
                .blame(cell, format!("no piece covers the board's cell at {}", square(cell)));
        }
        is_on_board && bare.is_none()
    }
}
