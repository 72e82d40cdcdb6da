//! The puzzles of a book that designs its own.

use crate::error::Result;
use crate::grid::{Board, Form, Header, Turning};
use crate::read::Source;
use crate::search::{Control, Meter};
use crate::solve::{Difficulty, Series};

/// The board that every book solves as its example.
pub const EXAMPLE: &str = "#★★#\n####\n##●#\n##●#";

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
            let is_new = |it: &Result<(Board, _)>| !it.as_ref().is_ok_and(|it| is_example(&it.0));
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
fn is_example(board: &Board) -> bool {
    let form = |board: &Board| {
        let marked = board.cells.map(|_, mark| Some(mark.map(|_| "★")));
        Form::of(&Board::labelled(&marked), Turning::Flip)
    };
    EXAMPLE.parse().is_ok_and(|example| form(&example) == form(board))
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
    use super::is_example;

    #[test]
    fn the_example_is_known_when_it_is_turned_and_its_marks_are_exchanged() {
        assert!(is_example(&"####\n●###\n●#★★\n####".parse().unwrap()));
        assert!(!is_example(&"####\n●###\n●★#★\n####".parse().unwrap()));
    }
}
