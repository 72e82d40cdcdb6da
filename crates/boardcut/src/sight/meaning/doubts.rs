//! Signs that a reading is wrong, although each of its steps seemed sound.

use rustc_hash::FxHashMap;

use super::marks::{SMUDGE, UNSURE};
use super::{Cells, Look, Reading, Regions, count, has, in_reading_order, inner_sides, rim, share};
use crate::grid::{Square, Squares};
use crate::sight::numbers::distance;
use crate::sight::picture::Spot;

type Doubt = (Option<Square>, &'static str);

/// Adds the doubts that a reading raises by itself, and notes on what is unusual in it.
pub fn add(look: &Look, reading: &mut Reading) {
    let signs = [patchy_cell, crossed_cell, cut_off, stray_marks, size_of_cells, several_boards];
    let doubts = Vec::from_iter(signs.into_iter().filter_map(|sign| sign(look, reading)));
    reading.doubts.extend(doubts);
    if is_unruled(look, &reading.cells) {
        reading.notes.push(
            "No grid is drawn, so the cells were taken to be as large as the outlines allow.",
        );
    }
    if !reading.cells.is_connected() {
        reading.notes.push("The board is in several parts.");
    }
}

fn patchy_cell(look: &Look, Reading { cells, .. }: &Reading) -> Option<Doubt> {
    let survey = look.survey;
    let is_patchy =
        |&cell: &Square| survey.fills.get(cell).is_some_and(|it| it.is_patchy(survey.tolerance));
    let left_out = rim(cells).map(|side| side[1]).filter(|&it| survey.lattice.is_closed(it));
    let cell = cells.iter().map(|it| it.0).chain(left_out).find(is_patchy)?;
    Some((Some(cell), "a cell is not of one colour, so the grid may be finer or lie elsewhere"))
}

fn crossed_cell(look: &Look, Reading { cells, .. }: &Reading) -> Option<Doubt> {
    let survey = look.survey;
    let is_crossed = |&cell: &Square| {
        let centre = survey.polygon(cell).0;
        let is_near = |&line: &Spot| distance(line, centre) < 0.6 * survey.width();
        !look.survey.is_hatched(cell) && survey.lattice.odd_lines.iter().any(is_near)
    };
    let cell = cells.iter().map(|it| it.0).find(is_crossed)?;
    Some((Some(cell), "a line runs through a cell, so the grid may be finer or lie elsewhere"))
}

/// A shape that goes on past the picture's edge leaves a sliver of its next cell.
fn cut_off(look: &Look, Reading { cells, .. }: &Reading) -> Option<Doubt> {
    let paper = look.tints.commonest(rim(cells).map(|side| side[1]));
    let goes_on = |&[own, near]: &[Square; 2]| {
        look.survey.fills.get(near).is_some_and(|it| !it.is_whole)
            && look.tints.at(near) != paper
            && !look.tints.differ([own, near])
    };
    let [cell, _] = rim(cells).find(goes_on)?;
    Some((Some(cell), "the board may go on past the edge of the picture"))
}

/// The marks of a puzzle come in sets. Those that come singly suggest dirt, words or a wrong lattice.
fn stray_marks(look: &Look, Reading { cells, marks, .. }: &Reading) -> Option<Doubt> {
    let mut tallies = FxHashMap::<u32, usize>::default();
    marks.iter().for_each(|it| *tallies.entry(it.1).or_default() += 1);
    let strays = Vec::from_iter(marks.iter().filter(|it| tallies[&it.1] == 1).map(|it| it.0));
    let parts = Regions::new(cells, |_| true);
    let is_suspect = is_unruled(look, cells)
        || (look.survey.is_photograph && (strays.len() > 2 || count(cells) < 7))
        || (parts.sizes.len() > 1 && strays.iter().any(|&it| parts.size(it) < 3));
    Some((Some(*strays.first().filter(|_| is_suspect)?), SMUDGE))
}

fn size_of_cells(look: &Look, reading @ Reading { cells, .. }: &Reading) -> Option<Doubt> {
    let (tight, is_unruled) = (cells.cropped(), is_unruled(look, cells));
    let is_small = tight.rows.max(tight.columns) < 4 && reading.pieces.is_none();
    let is_lone = count(cells) <= if look.survey.is_photograph { 4 } else { 1 };
    let shapes = reading.pieces.clone().unwrap_or_else(|| cells.map(|_, ()| Some(0))).cropped();
    let is_of_blocks = |side: usize| is_of_blocks(&shapes, side);
    let cause = if look.survey.grain > 25.0 {
        "the page is full of fine lines, so the grid may be finer than this"
    } else if is_lone
        || (is_unruled && (is_small || is_rough(look, cells) || look.survey.width() < 12.0))
    {
        "too few lines are drawn to show the size of a cell"
    } else if is_unruled && (2..8).any(is_of_blocks) {
        "no grid is drawn, and the shape would also fit a grid of larger cells"
    } else if reading.pieces.is_none()
        && look.lines.inner_boldness(cells, 1.5).is_some()
        && (4..11).any(is_of_blocks)
    {
        "the paper has a fine grid and a coarse one, and the board fits both"
    } else {
        return None;
    };
    Some((None, cause))
}

fn several_boards(look: &Look, reading @ Reading { cells, .. }: &Reading) -> Option<Doubt> {
    let (mut parts, rival) = (Regions::new(cells, |_| true).sizes, look.survey.lattice.rival);
    parts.sort_unstable();
    // A shape to be rearranged may well be two like parts.
    let has_twins =
        parts.windows(2).any(|it| it[0] == it[1] && it[0] > 3) && !look.viewing.has_colours;
    if has_twins || (rival > 3 && 4 * rival > count(cells)) {
        Some((
            None,
            "the picture seems to hold more than one board, so crop it to the one that you mean",
        ))
    } else {
        let cause = "the board seems to be in several parts, of which some may be words or buttons";
        let is_plain =
            !is_rough(look, cells) && !look.survey.is_photograph && reading.pieces.is_none();
        let is_crumbled = parts.len() > 2 && parts[1] < 3;
        (is_crumbled || (parts.len() > 1 && !is_plain)).then_some((None, cause))
    }
}

fn is_unruled(look: &Look, cells: &Cells) -> bool {
    let is_edge = |side| look.lines.has(side) || look.tints.differ(side);
    !look.survey.lattice.is_ruled && share(inner_sides(cells), is_edge) <= 0.7
}

fn is_rough(look: &Look, cells: &Cells) -> bool {
    share(cells.iter(), |it| look.survey.is_hatched(it.0)) > 0.5
}

/// Whether some shapes are all made of whole blocks of this side.
fn is_of_blocks(shapes: &Squares<u32>, side: usize) -> bool {
    let [rows, columns] = [shapes.rows, shapes.columns].map(|it| it.next_multiple_of(side));
    let mut all = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
    all.all(|(row, column)| {
        shapes.get((row, column)) == shapes.get((row / side * side, column / side * side))
    })
}

/// The first place where a reading with other thresholds differs.
pub fn difference(own: &Reading, other: Option<&Reading>) -> Option<Doubt> {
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
        (all().find(|&it| marks[0].get(it) != marks[1].get(it)), UNSURE),
    ];
    differences.into_iter().find(|it| it.0.is_some())
}
