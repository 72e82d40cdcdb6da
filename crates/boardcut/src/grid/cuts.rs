//! Given cuts: walls inside a board, which every answer must keep.

use rustc_hash::FxHashSet;

use super::board::Board;
use super::isometry::{Isometry, Point};
use super::lattice::Lattice;
use super::squares::{Square, Squares};
use crate::error::{Error, Result};
use crate::words::square;

fn in_order<T: Ord>([a, b]: [T; 2]) -> [T; 2] {
    if a <= b { [a, b] } else { [b, a] }
}

impl Board {
    /// Adds given cuts, each as the (row, column) of the cells on its two sides. Those two must then
    /// lie in different pieces.
    ///
    /// ```
    /// use boardcut::{Board, search::Control, solve::Split};
    ///
    /// let board = "2x3".parse::<Board>()?.with_cuts([[(0, 0), (0, 1)]])?;
    /// let cuts = Split::new(&board, 2)?.solutions(&Control::new())?;
    /// assert_eq!(Vec::from_iter(cuts.iter().map(|cut| cut.to_string())), ["ABB\nAAB\n"]);
    /// # Ok::<(), boardcut::Error>(())
    /// ```
    ///
    /// # Errors
    /// If two cells of a pair are not neighbours on the board.
    pub fn with_cuts(
        mut self,
        cuts: impl IntoIterator<Item = [(usize, usize); 2]>,
    ) -> Result<Self> {
        let mut all = self.cuts.to_vec();
        for cut @ [a, b] in cuts {
            if let Some(&off) = cut.iter().find(|&&(row, column)| !self.contains(row, column)) {
                return Err(Error::invalid(format!(
                    "a given cut names {}, where the board has no cell",
                    square(off)
                )));
            } else if self.grid().neighbours(a).all(|near| near != b) {
                return Err(Error::invalid(format!(
                    "a given cut lies between two neighbours, and {} shares no side with {}",
                    square(a),
                    square(b)
                )));
            }
            all.push(in_order(cut));
        }
        all.sort_unstable();
        all.dedup();
        self.cuts = all.into();
        Ok(self)
    }

    /// The cells on the two sides of each given cut, in reading order.
    pub fn cuts(&self) -> &[[(usize, usize); 2]] {
        &self.cuts
    }

    pub(crate) fn has_cut(&self, sides: [Square; 2]) -> bool {
        self.cuts.binary_search(&in_order(sides)).is_ok()
    }

    /// With a given cut between just those neighbours that `is_cut` names.
    pub(crate) fn cut_where(self, is_cut: impl Fn(Square, Square) -> bool) -> Self {
        let sides = self.cells().flat_map(|a| self.grid().neighbours(a).map(move |b| [a, b]));
        let is_given = |&[a, b]: &[Square; 2]| a < b && self.contains(b.0, b.1) && is_cut(a, b);
        let mut cuts = Vec::from_iter(sides.filter(is_given));
        cuts.sort_unstable();
        Board { cuts: cuts.into(), ..self }
    }

    /// A board whose cells each come from one of this board's, with its label and its cuts.
    pub(super) fn made_of(&self, sources: &Squares<Square>) -> Self {
        let cells = sources.map(|_, source| self.cells.get(source));
        Board::new(cells, self.labels.clone()).cut_where(|a, b| {
            sources.get(a).zip(sources.get(b)).is_some_and(|(a, b)| self.has_cut([a, b]))
        })
    }

    /// Whether a motion of a lattice carries the given cuts onto each other.
    pub(crate) fn keeps_cuts(&self, lattice: Lattice, motion: Isometry) -> bool {
        let ends = self.cuts.iter().map(|cut| in_order(cut.map(|cell| lattice.point(cell))));
        let all: FxHashSet<[Point; 2]> = ends.collect();
        // A shift would carry a cut through a diamond off the lines of the grid.
        all.iter().all(|ends| {
            all.contains(&in_order(ends.map(|end| motion.apply(end))))
                && !(ends[0] == ends[1] && lattice.shifts_grid(motion))
        })
    }

    /// Refuses a board with given cuts, for a job that would ignore them.
    pub(crate) fn require_uncut(&self, job: &str) -> Result<()> {
        let Some(&[first, _]) = self.cuts.first() else { return Ok(()) };
        Err(Error::invalid(format!(
            "{job} cannot keep given cuts, and this board has one beside {}; take them out, or split the board",
            square(first)
        )))
    }
}
