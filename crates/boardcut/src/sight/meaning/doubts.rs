//! Signs that a reading is wrong, although each of its steps seemed sound.

use super::{Look, Reading, Regions, count, has, in_reading_order, inner_sides, rim, share};
use crate::grid::Square;
use crate::sight::numbers::distance;

/// Looks for what the lattice does not explain.
pub fn of_lattice(look: &Look, reading: &mut Reading) {
    let (survey, lattice, cells) = (look.survey, look.survey.lattice, reading.cells.clone());
    let fill = |cell| survey.fills.get(cell);
    let is_patchy = |&cell: &Square| {
        fill(cell).is_some_and(|it| !it.is_hatched && it.patchiness > 20.0 + 2.0 * survey.tolerance)
    };
    if let Some(cell) = cells.iter().map(|it| it.0).find(is_patchy) {
        reading.doubt(
            Some(cell),
            "a cell is not of one colour, so the grid may be finer or lie elsewhere",
        );
    }
    let is_crossed = |&cell: &Square| {
        let centre = survey.polygon(cell).0;
        fill(cell).is_some_and(|it| !it.is_hatched)
            && lattice.odd_lines.iter().any(|&line| distance(line, centre) < 0.6 * survey.width())
    };
    if let Some(cell) = cells.iter().map(|it| it.0).find(is_crossed) {
        reading.doubt(
            Some(cell),
            "a line runs through a cell, so the grid may be finer or lie elsewhere",
        );
    }
    // A shape that goes on past the picture's edge leaves a sliver of its next cell.
    let paper = look.tints.census(rim(&cells).map(|side| side[1])).first().map(|it| it.0);
    let goes_on = |&[own, near]: &[Square; 2]| {
        fill(near).is_some_and(|it| !it.is_whole)
            && look.tints.at(near) != paper
            && !look.tints.differ([own, near])
    };
    if let Some([cell, _]) = rim(&cells).find(goes_on) {
        reading.doubt(Some(cell), "the board may go on past the edge of the picture");
    }
    let (tight, is_divided) = (cells.cropped(), reading.pieces.is_some());
    let is_ruled =
        share(inner_sides(&cells), |side| look.lines.has(side) || look.tints.differ(side)) > 0.7;
    let is_lone = count(&cells) == 1
        || (!is_ruled && !lattice.is_ruled && tight.rows.max(tight.columns) < 4 && !is_divided);
    if is_lone {
        reading.doubt(None, "too few lines are drawn to show the size of a cell");
    } else if !is_ruled && !lattice.is_ruled {
        reading.notes.push(
            "No grid is drawn, so the cells were taken to be as large as the outlines allow.",
        );
    }
    let mut parts = Regions::new(&cells, |_| true).sizes;
    parts.sort_unstable();
    let has_twins =
        parts.windows(2).any(|it| it[0] == it[1] && it[0] > 3) && !look.viewing.has_colours;
    if has_twins || (lattice.rival > 3 && 4 * lattice.rival > count(&cells)) {
        reading.doubt(
            None,
            "the picture seems to hold more than one board, so crop it to the one that you mean",
        );
    } else if parts.len() > 1 {
        reading.notes.push("The board is in several parts.");
    }
}

/// The first place where a reading with other thresholds differs.
pub fn difference(
    own: &Reading,
    other: Option<&Reading>,
) -> Option<(Option<Square>, &'static str)> {
    let Some(other) = other else { return Some((None, "its lines and colours are too faint")) };
    let all = || own.cells.iter().chain(other.cells.iter()).map(|it| it.0);
    let marks = [own, other].map(|it| in_reading_order(&it.marks));
    let pieces = |cell| [own, other].map(|it| it.pieces.as_ref().and_then(|it| it.get(cell)));
    let differences = [
        (
            all().find(|&it| has(&own.cells, it) != has(&other.cells, it)),
            "it is unclear whether there is a cell",
        ),
        (
            all().find(|&it| pieces(it)[0] != pieces(it)[1]),
            "it is unclear which piece a cell is in",
        ),
        (
            own.cuts.symmetric_difference(&other.cuts).next().map(|it| it[0]),
            "it is unclear whether a line is bold",
        ),
        (
            all().find(|&it| marks[0].get(it).is_some() != marks[1].get(it).is_some()),
            "it is unclear whether a cell has a mark",
        ),
        (
            all().find(|&it| marks[0].get(it) != marks[1].get(it)),
            "it is unclear which other marks this one is like",
        ),
    ];
    differences.into_iter().find(|it| it.0.is_some())
}
