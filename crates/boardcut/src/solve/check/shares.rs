//! Pieces that take equal shares of a board: of its area, its marks or its numbers.

use std::collections::BTreeMap;

use super::{Judge, Verdict};
use crate::error::{Error, Result};
use crate::grid::{Board, Dissection, Header, Square};
use crate::words::{counted, square};

/// Checks an answer to a split, by all of its rules.
pub fn check_split(
    dissection: &Dissection,
    board: Option<&Board>,
    rules: Header,
) -> Result<Verdict> {
    let mut judge = Judge::new(dissection);
    judge.connection();
    if !rules.has_any_shape {
        judge.congruence(rules.turning);
    } else if !rules.has_sums {
        let areas = Vec::from_iter(judge.pieces.iter().map(|cells| cells.len() as u128));
        judge.equality(&areas, |area| format!("has {}", counted(area as usize, "cell")));
    }
    if let Some(board) = board
        && judge.cover(board)
    {
        judge.given_cuts(board);
        if rules.has_sums { judge.sums(board)? } else { judge.marks(board) }
    }
    judge.number(rules.pieces);
    Ok(judge.verdict)
}

impl Judge<'_> {
    pub(super) fn number(&mut self, wanted: Option<usize>) {
        if let Some(wanted) = wanted.filter(|&wanted| wanted != self.pieces.len()) {
            let first = self.pieces.first().map_or((0, 0), |cells| cells[0]);
            let own = counted(self.pieces.len(), "piece");
            self.verdict.blame(first, format!("it has {own}, and the puzzle asks for {wanted}"));
        }
    }

    /// Blames each piece whose amount is not the commonest.
    fn equality(&mut self, amounts: &[u128], words: impl Fn(u128) -> String) {
        let mut tallies = BTreeMap::<u128, usize>::new();
        amounts.iter().for_each(|&amount| *tallies.entry(amount).or_default() += 1);
        let model = (0..amounts.len()).rev().max_by_key(|&piece| tallies[&amounts[piece]]);
        let Some(model) = model else { return };
        for piece in (0..amounts.len()).filter(|&piece| amounts[piece] != amounts[model]) {
            let (own, theirs) = (words(amounts[piece]), words(amounts[model]));
            self.contrast(piece, (&format!("{own}, and"), model, &format!(" {theirs}")));
        }
    }

    fn sums(&mut self, board: &Board) -> Result<()> {
        let number = |&cell: &Square| {
            let label = board.label(cell.0, cell.1).unwrap_or("0");
            label.parse::<u64>().map(u128::from).map_err(|_| {
                let place = square(cell);
                Error::invalid(format!(
                    "sums need whole numbers, and the board has '{label}' at {place}"
                ))
            })
        };
        if !board.has_labels() {
            return Err(Error::invalid("sums need numbers on the cells, and the board has none"));
        }
        let sums = self.pieces.iter().map(|cells| cells.iter().map(number).sum());
        self.equality(&sums.collect::<Result<Vec<_>>>()?, |sum| format!("adds up to {sum}"));
        Ok(())
    }

    pub(super) fn given_cuts(&mut self, board: &Board) {
        for &[a, b] in board.cuts() {
            let [own, other] = [a, b].map(|(row, column)| self.dissection.piece_at(row, column));
            if let Some(piece) = own.filter(|_| own == other) {
                let (first, second) = (square(a), square(b));
                self.fault(
                    piece,
                    a,
                    format!("lies on both sides of the given cut between {first} and {second}"),
                );
            }
        }
    }

    pub(super) fn marks(&mut self, board: &Board) {
        let mut holders: BTreeMap<&str, BTreeMap<usize, Vec<Square>>> = BTreeMap::new();
        for ((r, c), piece) in self.dissection.squares.iter() {
            if let Some(label) = board.label(r, c) {
                holders.entry(label).or_default().entry(piece as usize).or_default().push((r, c));
            }
        }
        let pieces = self.pieces.len();
        for (label, held) in holders {
            let total: usize = held.values().map(Vec::len).sum();
            // If the shares are unequal, some piece has too many.
            for (piece, cells) in held.into_iter().filter(|(_, cells)| cells.len() * pieces > total)
            {
                let cell = cells[total / pieces];
                let fair = match total % pieces {
                    0 => format!("each piece should hold {}", total / pieces),
                    _ => format!("{pieces} pieces cannot share them equally"),
                };
                self.fault(
                    piece,
                    cell,
                    format!(
                        "holds {} of the {total} marks {label}, one at {}; {fair}",
                        cells.len(),
                        square(cell)
                    ),
                );
            }
        }
    }
}
