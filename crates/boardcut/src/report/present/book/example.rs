//! The board that a book solves as its example.

use crate::grid::{Board, Form, Turning};

/// The designer often makes the first. A book that designs its own puzzles has none as small as the second.
const EXAMPLES: [&str; 2] = ["#★★#\n####\n##●#\n##●#", "##★★\n●●##\n####"];

/// The first that gives none of these puzzles away, if there is one.
pub fn example<'a>(puzzles: impl Iterator<Item = &'a Board> + Clone) -> &'static str {
    let is_spare = |text: &&str| {
        text.parse().is_ok_and(|example: Board| {
            let own = form(&example);
            !puzzles.clone().any(|board| board.area() == example.area() && form(board) == own)
        })
    };
    EXAMPLES.into_iter().find(is_spare).unwrap_or(EXAMPLES[0])
}

/// The same for boards that have marks in the same places, whichever way up they lie.
fn form(board: &Board) -> Form {
    let marked = board.cells.map(|_, mark| Some(mark.map(|_| "★")));
    Form::of(&Board::labelled(&marked), Turning::Flip)
}

#[cfg(test)]
mod tests {
    use super::{EXAMPLES, example};

    #[test]
    fn the_example_gives_way_to_a_turned_copy_whose_marks_are_exchanged() {
        let beside = |puzzle: &str| example([puzzle.parse().unwrap()].iter());
        assert_eq!(beside("####\n●###\n●#★★\n####"), EXAMPLES[1]);
        assert_eq!(beside("####\n●###\n●★#★\n####"), EXAMPLES[0]);
    }
}
