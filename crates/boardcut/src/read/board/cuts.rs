//! Given cuts in the plain form: comments such as `// cuts: r1c1-r2c1, r1c2-r2c2`.

use crate::error::Result;
use crate::grid::{Board, Square};
use crate::read::symbols::quoted;
use crate::read::text::{self, CUTS, Directive, Span};

/// So that a line is short enough for a message to show it whole.
const CUTS_TO_A_LINE: usize = 4;

pub fn write(board: &Board) -> String {
    let cut = |&[a, b]: &[Square; 2]| format!("r{}c{}-r{}c{}", a.0 + 1, a.1 + 1, b.0 + 1, b.1 + 1);
    let line =
        |cuts: &[_]| format!("// {CUTS}: {}\n", Vec::from_iter(cuts.iter().map(cut)).join(", "));
    board.cuts().chunks(CUTS_TO_A_LINE).map(line).collect()
}

/// The lines of a text that list cuts.
pub fn lines(text: &str) -> impl Iterator<Item = Span<'_>> {
    text::lines(text).filter(|&line| matches!(Directive::on(line), Ok(Some(Directive::Cuts))))
}

/// Adds the cuts that a text lists. If its picture `has_margins`, rows and columns could be counted in two ways.
pub fn read(text: &str, mut board: Board, has_margins: bool) -> Result<Board> {
    for line in lines(text) {
        if has_margins {
            return Err(line.error(
                "these cuts count rows and columns, and the picture starts with a row or a column that has no cell; take that out",
            ));
        }
        let text = line.text.to_lowercase();
        let list = Directive::cuts_in(&text).unwrap_or_default();
        // Spaces may stand round a dash, or in place of a comma.
        let mut entries = Vec::<String>::new();
        for word in list.split([',', ';', '"', '\t', ' ']).filter(|word| !word.is_empty()) {
            let is_whole = |entry: &String| entry.matches('c').count() > 1 && word.starts_with('r');
            match entries.last_mut().filter(|last| !is_whole(last)) {
                Some(last) => *last += word,
                None => entries.push(word.into()),
            }
        }
        let cuts = entries.iter().map(|entry| {
            let sides = entry.split_once(['-', '–', '|']).and_then(|(a, b)| Some([cell(a)?, cell(b)?]));
            sides.ok_or_else(|| {
                line.error(format!(
                    "{} is no cut; name the cells on its two sides by row and column, as in r1c2-r1c3, with commas between cuts",
                    quoted(entry)
                ))
            })
        });
        board = board
            .with_cuts(cuts.collect::<Result<Vec<_>>>()?)
            .map_err(|error| line.locate(error))?;
    }
    Ok(board)
}

fn cell(text: &str) -> Option<Square> {
    let (row, column) = text.strip_prefix('r')?.split_once('c')?;
    let place = |number: &str| number.parse::<u32>().ok()?.checked_sub(1).map(|it| it as usize);
    place(row).zip(place(column))
}
