//! The cells that lines enclose. The board is all of them, or those of them that are shaded.

use super::{Cells, Look, Regions, Side, count, first, has, inner_sides, only, rim, share};
use crate::grid::{Grid, Square};

pub struct Field {
    pub cells: Cells,
    /// The tint of the page round it.
    pub paper: Option<u32>,
    /// Whether the ruling goes on to the edge of the picture, as that of squared paper does.
    pub is_endless: bool,
    /// Whether it is endless or a rectangle, and so may be only the ground for a shape.
    pub is_ground: bool,
    pub manner: &'static str,
    pub doubts: Vec<(Option<Square>, &'static str)>,
}

impl Field {
    pub fn new(look: &Look) -> Option<Self> {
        let is_edge = |side: Side| look.lines.has(side) || look.tints.differ(side);
        let ruled = match look.viewing.frame {
            Some(frame) => {
                only(&look.survey.fills, |cell| look.survey.lattice.is_framed(cell, frame))
            }
            None => enclosed(look, is_edge),
        };
        let is_endless = look.viewing.frame.is_none() && runs_off(look, &ruled);
        let mut field = Field {
            cells: ruled.clone(),
            paper: None,
            is_endless,
            is_ground: false,
            manner: "the cells within its lines",
            doubts: Vec::new(),
        };
        match outlined(look, &ruled) {
            Some((inside, least)) if is_endless || !field.is_hole(look, &inside) => {
                let is_on_paper = is_endless || 5 * count(&inside) < 4 * count(&ruled);
                if is_on_paper && !is_endless && !is_rectangle(&ruled) && is_all_ruled(look, &ruled)
                {
                    let cause =
                        "a bold outline lies within a larger shape, and either may be the board";
                    field.doubts.push((first(&inside), cause));
                }
                (field.cells, field.is_endless) = (inside, false);
                field.manner = "the cells within its bold outline";
                field.drop_walled_holes(look, least, is_on_paper);
            }
            _ if look.viewing.frame.is_none() => field.drop_gaps(look, is_edge),
            _ => {}
        }
        let is_crossed = |cell| look.survey.fills.get(cell).is_some_and(|it| it.is_crossed);
        field.cells = only(&field.cells, |cell| !is_crossed(cell));
        let beside = rim(&field.cells).map(|side| side[usize::from(!field.is_endless)]);
        field.paper = look.tints.census(beside).first().map(|it| it.0);
        field.is_ground = field.is_endless || is_rectangle(&field.cells);
        if !field.is_endless && look.viewing.frame.is_none() && count(&field.cells) == count(&ruled)
        {
            field.doubts.extend(loose_line(look, &ruled));
        }
        (count(&field.cells) > 0).then_some(field)
    }

    /// Whether a bold outline only rims a gap in the ruling.
    fn is_hole(&self, look: &Look, inside: &Cells) -> bool {
        let outside = only(&self.cells, |cell| !has(inside, cell));
        rim(inside).all(|side| has(&self.cells, side[1]))
            && share(inner_sides(inside), |side| look.lines.has(side)) < 0.2
            && share(inner_sides(&outside), |side| look.lines.has(side)) > 0.8
            && look.tints.census(self.cells.iter().map(|it| it.0)).len() == 1
    }

    /// A bold ring within the outline is the rim of a hole, unless the board is cut into pieces.
    fn drop_walled_holes(&mut self, look: &Look, least: f32, is_on_paper: bool) {
        let regions = Regions::new(&self.cells, |side| look.lines.weight(side) <= least);
        let inland = regions.without(rim(&self.cells).map(|side| side[0]));
        let coast = only(&self.cells, |cell| !has(&inland, cell));
        let is_divided = inner_sides(&coast).any(|[a, b]| regions.at(a) != regions.at(b));
        if is_divided || look.viewing.is_answer {
            return;
        }
        let ruled = inner_sides(&inland).find(|&side| look.lines.has(side));
        if let Some([cell, _]) = ruled.filter(|_| !is_on_paper) {
            self.doubts.push((Some(cell), "a bold ring may be the rim of a hole, or given cuts"));
        }
        self.cells = coast;
    }

    /// Among ruled cells, a larger space with no lines in it is a hole, or the page within a frame.
    fn drop_gaps(&mut self, look: &Look, is_edge: impl Fn(Side) -> bool) {
        let regions = Regions::new(&self.cells, |side| !is_edge(side));
        let paper = look.tints.census(rim(&self.cells).map(|side| side[1])).first().map(|it| it.0);
        let singles = regions.sizes.iter().filter(|&&size| size == 1).count();
        if singles >= 4 && 2 * singles > regions.sizes.len() {
            let is_gap = |cell| {
                let size = regions.size(cell);
                size > 1 && look.tints.at(cell) == paper && !(look.viewing.is_answer && size == 2)
            };
            self.cells = only(&self.cells, |cell| !is_gap(cell));
        }
    }
}

/// The cells that cannot be reached from the edge of the lattice, or of the picture, without crossing a barrier.
fn enclosed(look: &Look, is_barrier: impl Fn(Side) -> bool) -> Cells {
    let (fills, all) = (&look.survey.fills, look.survey.lattice.cells());
    let is_whole = |cell| fills.get(cell).is_some_and(|it| it.is_whole);
    let seen = only(fills, is_whole);
    // A picture may be cropped to the very rim of its board, where only the shading shows that.
    let is_cropped = |cell| has(all, cell) && fills.get(cell).is_none();
    let corner = look.tints.census(corners(&seen)).first().map(|it| it.0);
    let leaks = rim(&seen).filter(|&side @ [own, near]| {
        !(is_barrier(side) || (is_cropped(near) && look.tints.at(own) != corner))
    });
    Regions::new(&seen, |side| !is_barrier(side)).without(leaks.map(|side| side[0]))
}

/// The cells that stand out furthest.
fn corners(cells: &Cells) -> impl Iterator<Item = Square> + '_ {
    let is_corner =
        |&cell: &Square| cells.grid.neighbours(cell).filter(|&it| !has(cells, it)).count() > 1;
    cells.iter().map(|it| it.0).filter(is_corner)
}

/// The cells within a closed bold line, and the least weight of that. The boldest such line counts.
fn outlined(look: &Look, ruled: &Cells) -> Option<(Cells, f32)> {
    let (lines, mut levels) = (&look.lines, Vec::<f32>::new());
    let weights =
        || look.survey.pairs().filter(|&side| lines.has(side)).map(|side| lines.weight(side));
    while let Some(least) =
        lines.boldness(weights().filter(|it| levels.last().is_none_or(|last| it > last)), 1.7)
    {
        levels.push(least);
    }
    levels.into_iter().rev().find_map(|least| {
        let is_bold = |side: Side| lines.weight(side) > least;
        let seen = only(&look.survey.fills, |_| true);
        let leaks = rim(&seen).filter(|&side| !is_bold(side)).map(|side| side[0]);
        let mut inside = Regions::new(&seen, |side| !is_bold(side)).without(leaks);
        if look.viewing.frame.is_some() {
            inside = only(&inside, |cell| has(ruled, cell));
        }
        let beside = Vec::from_iter(rim(&inside).map(|side| side[1]));
        let sides =
            beside.iter().flat_map(|&cell| seen.grid.neighbours(cell).map(move |it| [cell, it]));
        let loose = sides.filter(|&side| !has(&inside, side[1]) && is_bold(side)).count();
        (count(&inside) > 2 && loose <= 2).then_some((inside, least))
    })
}

fn is_all_ruled(look: &Look, cells: &Cells) -> bool {
    share(inner_sides(cells), |side| look.lines.has(side)) > 0.9
}

/// The lines that leave some cells, and enclose nothing.
fn loose_lines<'a>(look: &'a Look, cells: &'a Cells) -> impl Iterator<Item = Side> + 'a {
    let touches = move |cell: Square| cells.grid.neighbours(cell).any(|near| has(cells, near));
    look.survey.pairs().filter(move |&side @ [a, b]| {
        !has(cells, a) && !has(cells, b) && touches(a) && touches(b) && look.lines.has(side)
    })
}

/// Whether lines go on from the cells to the edge of the picture, or the cells themselves fill it.
fn runs_off(look: &Look, ruled: &Cells) -> bool {
    let is_cut_off = |cell| look.survey.fills.get(cell).is_none_or(|it| !it.is_whole);
    let at_edge = || rim(ruled).filter(|side| is_cut_off(side[1]));
    let loose = loose_lines(look, ruled).count();
    let is_thin = |&side: &Side| look.survey.line(side).strength < 0.5;
    let is_filled = share(rim(ruled), |side| is_cut_off(side[1])) > 0.9
        && is_all_ruled(look, ruled)
        && share(inner_sides(ruled), |it| is_thin(&it)) > 0.5
        && is_rectangle(ruled);
    (loose >= 4 && 5 * loose > at_edge().count())
        || (is_filled && look.tints.census(ruled.iter().map(|it| it.0)).len() == 2)
}

/// A line that ends in the open shows that a cell's rim may be broken.
fn loose_line(look: &Look, cells: &Cells) -> Option<(Option<Square>, &'static str)> {
    let usual =
        crate::sight::numbers::median(rim(cells).map(|side| look.survey.line(side).strength))?;
    let is_strong = |side: Side| look.survey.line(side).strength > (0.4 * usual).max(0.1);
    let is_nearly_closed = |&cell: &Square| {
        let sides = || cells.grid.neighbours(cell).map(|near| [cell, near]);
        let open = sides().filter(|&side| !(has(cells, side[1]) || is_strong(side))).count();
        open <= 1 && sides().any(|side| !has(cells, side[1]) && is_strong(side))
    };
    let broken = rim(cells).map(|side| side[1]).find(is_nearly_closed)?;
    Some((Some(broken), "the lines round a cell are not closed"))
}

pub fn is_rectangle(cells: &Cells) -> bool {
    let tight = cells.cropped();
    cells.grid == Grid::Square && count(cells) == tight.rows * tight.columns
}
