//! The puzzles of a book that designs its own.

use crate::error::Result;
use crate::grid::{Board, Form, Header, Turning};
use crate::read::Source;
use crate::search::{Control, Meter};
use crate::solve::{Difficulty, Series};

/// A book solves the first of these as its example, or the second if the first is among its puzzles.
const EXAMPLES: [&str; 2] = ["#★★#\n####\n##●#\n##●#", "##★★\n●●##\n####"];

/// An example that gives none of these puzzles away, if there is one.
pub fn example<'a>(puzzles: impl Iterator<Item = &'a Board> + Clone) -> &'static str {
    let is_spare = |example: &&str| !puzzles.clone().any(|board| is_like(example, board));
    EXAMPLES.into_iter().find(is_spare).unwrap_or(EXAMPLES[0])
}

/// So many new puzzles, each with a name. There are fewer if the designer runs out of them.
pub fn puzzles(
    wanted: usize,
    per_page: usize,
    seed: u64,
    control: &Control,
) -> Result<Vec<(String, Source)>> {
    control.begin("designing the puzzles");
    let (mut puzzles, meter) = (Vec::new(), Meter::new(control, wanted as f64));
    for (grade, count) in sections(wanted, per_page) {
        let mut series = Series::new(grade, seed);
        for _ in 0..count {
            let name = format!("puzzle {}", puzzles.len() + 1);
            let mut designs = std::iter::from_fn(|| series.next(control).transpose());
            let is_new =
                |it: &Result<(Board, _)>| !it.as_ref().is_ok_and(|it| is_like(EXAMPLES[0], &it.0));
            let Some((board, pieces)) = designs.find(is_new).transpose()? else {
                return Ok(puzzles);
            };
            let mut source = Source::from(board);
            source.header = Some(Header::default().with_pieces(pieces));
            puzzles.push((name, source));
            meter.advance(1.0)?;
        }
    }
    Ok(puzzles)
}

/// Whether it has marks just where the example has, whichever way up it lies.
fn is_like(example: &str, board: &Board) -> bool {
    let form = |board: &Board| {
        let marked = board.cells.map(|_, mark| Some(mark.map(|_| "★")));
        Form::of(&Board::labelled(&marked), Turning::Flip)
    };
    example
        .parse()
        .is_ok_and(|example: Board| example.area() == board.area() && form(&example) == form(board))
}

/// About a third for each grade, in whole pages if there are enough for a page of each.
fn sections(puzzles: usize, per_page: usize) -> [(Difficulty, usize); 3] {
    let unit = if puzzles >= 3 * per_page { per_page } else { 1 };
    let [easy, medium] = [2, 1].map(|extra| (puzzles / unit + extra) / 3 * unit);
    let hard = puzzles - easy - medium;
    [(Difficulty::Easy, easy), (Difficulty::Medium, medium), (Difficulty::Hard, hard)]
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
