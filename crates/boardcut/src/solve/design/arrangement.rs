//! The ways for pieces to lie that a book has names for, each with a small example.

use super::outlining::pinwheel;
use crate::grid::{Board, Dissection, Grid, Turn, Turning};
use crate::solve::base::Chance;
use crate::solve::reason::{Grader, Marked, pieces_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Arrangement {
    /// A turn about the centre of the board cycles so many pieces.
    Cycle(usize),
    /// Four pieces make two rectangles.
    TwoRectangles,
    Slide,
    /// A turn about a point that need not be the centre.
    Swing,
    Flip,
}

impl Arrangement {
    /// Those that a solver must think of, to find this answer.
    pub fn of(board: &Board, answer: &Dissection, turning: Turning) -> Vec<Self> {
        let layout = (board.area() <= Marked::MAX_AREA && answer.pieces() > 1).then(|| {
            let site = Marked::new(board, answer.pieces());
            Grader::new(&site, turning).ok()?.layout_of(&site, &pieces_of(answer))
        });
        let of_turn = |turn: Turn| match turn {
            Turn::IDENTITY => Arrangement::Slide,
            _ if turn.is_mirror() => Arrangement::Flip,
            _ => Arrangement::Swing,
        };
        match layout.flatten() {
            None => Vec::new(),
            Some(layout) if layout.is_turning() => vec![Arrangement::Cycle(answer.pieces())],
            Some(_) if has_two_rectangles(answer) => vec![Arrangement::TwoRectangles],
            Some(layout) => layout.motions[1..].iter().map(|it| of_turn(it.turn)).collect(),
        }
    }

    pub fn example(self) -> Option<Dissection> {
        let rows = match self {
            Arrangement::Cycle(2) => "AAAB ABAB ABBB",
            Arrangement::Cycle(4) => "AAAB CABB CCDB CDDD",
            Arrangement::Cycle(3) => return pinwheel(Grid::Hexagon, 12, 3, &mut Chance::new(0, 0)),
            Arrangement::Cycle(pieces) => {
                return pinwheel(Grid::Triangle, 3 * pieces, pieces, &mut Chance::new(0, 0));
            }
            Arrangement::TwoRectangles => "AAACCC AABCCD ABBCDD BBBDDD",
            Arrangement::Slide => "AABB. .AABB .A.B.",
            Arrangement::Swing => "ABBB AB.. AA..",
            Arrangement::Flip => "A.. A.B AAB .BB",
        };
        let cells = |name: char| {
            let row = move |(row, r): (&'static str, i32)| {
                row.chars().zip(0..).filter(move |it| it.0 == name).map(move |it| (r, it.1))
            };
            rows.split(' ').zip(0..).flat_map(row)
        };
        Dissection::from_pieces(('A'..='D').filter(|&name| rows.contains(name)).map(cells)).ok()
    }
}

fn has_two_rectangles(answer: &Dissection) -> bool {
    let pieces = answer.cells();
    let is_rectangle = |pair: [usize; 2]| {
        let cells = pair.map(|piece| &pieces[piece][..]).concat();
        let length = |side: fn(&(usize, usize)) -> usize| {
            let places = || cells.iter().map(side);
            places().max().zip(places().min()).map_or(0, |(last, first)| last + 1 - first)
        };
        length(|it| it.0) * length(|it| it.1) == cells.len()
    };
    let pairings = [[[0, 1], [2, 3]], [[0, 2], [1, 3]], [[0, 3], [1, 2]]];
    (answer.grid(), pieces.len()) == (Grid::Square, 4)
        && pairings.into_iter().any(|pairs| pairs.into_iter().all(is_rectangle))
}

#[cfg(test)]
mod tests {
    use super::Arrangement::{self, *};
    use crate::grid::Turning;

    #[test]
    fn each_example_shows_its_own_arrangement() {
        for kind in [2, 3, 4, 6].map(Cycle).into_iter().chain([TwoRectangles, Slide, Swing, Flip]) {
            let example = kind.example().unwrap();
            assert_eq!(Arrangement::of(&example.board(), &example, Turning::Flip), [kind]);
        }
    }
}
