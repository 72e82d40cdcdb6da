//! A shape, in a form that is the same wherever it lies.

use super::board::Board;
use super::isometry::{Point, Turn};
use super::lattice::Lattice;
use super::rules::Turning;
use super::squares::Square;
use super::tiles::Grid;

/// Two boards have the same form just when an allowed motion carries one onto the other, with its labels.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Form {
    is_of_diamonds: bool,
    /// Each from the first, with its profile and its label.
    cells: Vec<(Point, u8, Option<String>)>,
}

impl Form {
    pub fn of(board: &Board, turning: Turning) -> Self {
        let lattice = board.lattice();
        let is_of_diamonds = lattice == Lattice::Diamonds;
        let image = |&turn: &Turn| {
            let cell = |at: Square| {
                let profile = if is_of_diamonds { 0 } else { board.grid().profile(at, turn) };
                (turn.apply(lattice.point(at)), profile, board.label(at.0, at.1))
            };
            let mut cells = Vec::from_iter(board.cells().map(cell));
            cells.sort_unstable();
            let (top, left) = cells.first().map_or((0, 0), |first| first.0);
            cells.iter_mut().for_each(|(at, ..)| *at = (at.0 - top, at.1 - left));
            cells
        };
        let least = lattice.grid().turns(turning).iter().map(image).min().unwrap_or_default();
        let owned =
            |(at, profile, label): (_, _, Option<&str>)| (at, profile, label.map(String::from));
        Form { is_of_diamonds, cells: least.into_iter().map(owned).collect() }
    }
}

impl Grid {
    /// Which of the lattice's steps lead to a cell's neighbours, after a turn. One turned cell can
    /// slide onto another just when they have the same profile.
    pub(crate) fn profile(self, cell: Square, turn: Turn) -> u8 {
        if self.facts().has_one_bearing {
            return 0;
        }
        let own = self.point(cell);
        let steps = self.neighbours(cell).map(|near| self.point(near));
        let steps = steps.map(|near| turn.apply((near.0 - own.0, near.1 - own.1)));
        let places = steps.filter_map(|step| self.steps().iter().position(|&it| it == step));
        places.fold(0, |profile, place| profile | 1 << place)
    }
}
