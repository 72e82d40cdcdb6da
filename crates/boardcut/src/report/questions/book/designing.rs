//! The puzzles of a book that designs its own.

use crate::error::Result;
use crate::grid::Header;
use crate::read::Source;
use crate::search::{Control, Meter};
use crate::solve::{Difficulty, Series};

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
            let Some((board, pieces)) = series.next(control)? else {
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

/// About a third for each grade, in whole pages if there are enough for a page of each.
fn sections(puzzles: usize, per_page: usize) -> [(Difficulty, usize); 3] {
    let unit = if puzzles >= 3 * per_page { per_page } else { 1 };
    let [easy, medium] = [2, 1].map(|extra| (puzzles / unit + extra) / 3 * unit);
    let hard = puzzles - easy - medium;
    [(Difficulty::Easy, easy), (Difficulty::Medium, medium), (Difficulty::Hard, hard)]
}
