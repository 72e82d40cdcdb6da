//! The cells that lines enclose. The board is all of them, or those of them that are shaded.

use super::enclosure;
use super::outline::{outlined, rims_a_gap};
use super::{
    Cells, Look, Regions, Side, count, first, has, inner_sides, is_rectangle, only, rim, share,
};
use crate::grid::Square;
use crate::sight::numbers::median;
use crate::sight::picture::contrast;

pub struct Field {
    pub cells: Cells,
    /// The tint of the page round it.
    pub paper: Option<u32>,
    /// Whether the ruling goes on to the edge of the picture, as that of squared paper does.
    pub is_endless: bool,
    /// Whether it is endless or a rectangle, and so may be only the ground for a shape.
    pub is_ground: bool,
    /// Whether a bold line runs round it.
    pub is_outlined: bool,
    pub doubts: Vec<(Option<Square>, &'static str)>,
}

impl Field {
    pub fn new(look: &Look) -> Option<Self> {
        let ruled = match look.viewing.frame {
            Some(_) => only(&look.survey.fills, |it| look.survey.lattice.is_closed(it)),
            None => enclosure::cells(look),
        };
        let is_endless = look.viewing.frame.is_none() && runs_off(look, &ruled);
        let mut field = Field {
            cells: ruled.clone(),
            paper: None,
            is_endless,
            is_ground: false,
            is_outlined: false,
            doubts: Vec::new(),
        };
        match outlined(look, &ruled) {
            Some((inside, least)) if is_endless || !rims_a_gap(look, &ruled, &inside) => {
                let is_on_paper = is_endless || 5 * count(&inside) < 4 * count(&ruled);
                if is_on_paper && !is_endless && !is_rectangle(&ruled) && is_all_ruled(look, &ruled)
                {
                    let cause =
                        "a bold outline lies within a larger shape, and either may be the board";
                    field.doubts.push((first(&inside), cause));
                }
                (field.cells, field.is_endless) = (inside, false);
                field.is_outlined = true;
                field.drop_walled_holes(look, least, is_on_paper);
            }
            _ if look.viewing.frame.is_none() => field.drop_gaps(look),
            _ => {}
        }
        let is_crossed = |cell| look.survey.fills.get(cell).is_some_and(|it| it.is_crossed);
        field.cells = only(&field.cells, |cell| !is_crossed(cell));
        if let Some(page) = tint_of_gaps(look, &field.cells) {
            field.cells = only(&field.cells, |cell| look.tints.at(cell) != Some(page));
        }
        let beside = rim(&field.cells).map(|side| side[usize::from(!field.is_endless)]);
        field.paper = look.tints.commonest(beside);
        field.is_ground = field.is_endless || is_rectangle(&field.cells) || is_sheet(&field.cells);
        if !field.is_endless && look.viewing.frame.is_none() && count(&field.cells) == count(&ruled)
        {
            field.doubts.extend(loose_line(look, &ruled));
        }
        (count(&field.cells) > 0).then_some(field)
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
    fn drop_gaps(&mut self, look: &Look) {
        let is_edge = |side: Side| look.lines.has(side) || look.tints.differ(side);
        let regions = Regions::new(&self.cells, |side| !is_edge(side));
        let paper = look.tints.commonest(rim(&self.cells).map(|side| side[1]));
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

/// The tint of the page, if it shows in the gaps between tiles.
fn tint_of_gaps(look: &Look, cells: &Cells) -> Option<u32> {
    let [(first, _), (second, _)] = look.tints.census(cells.iter().map(|it| it.0))[..] else {
        return None;
    };
    let is_page = |page: u32| {
        let is_tile = |cell: Square| look.tints.at(cell) != Some(page);
        let bare =
            cells.iter().find(|it| !is_tile(it.0)).and_then(|it| look.survey.fills.get(it.0));
        let is_gap = |side: Side| {
            let colours = look.survey.midway(side).zip(bare);
            look.lines.has(side)
                && colours.is_some_and(|(own, page)| {
                    contrast(own, page.tone) < 2.0 * look.survey.tolerance
                })
        };
        let sides = |are_tiles: bool| {
            inner_sides(cells).filter(move |it| it.map(is_tile) == [are_tiles; 2])
        };
        share(sides(true), is_gap) > 0.8 && share(sides(false), |side| look.lines.has(side)) < 0.3
    };
    [first, second].into_iter().find(|&it| is_page(it))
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
        && is_rectangle(ruled)
        && look.lines.usual(rim(ruled)) < 2.0 * look.lines.usual(inner_sides(ruled));
    (loose >= 4 && 5 * loose > at_edge().count())
        || (is_filled && look.tints.census(ruled.iter().map(|it| it.0)).len() == 2)
}

/// A line that ends in the open shows that a cell's rim may be broken.
fn loose_line(look: &Look, cells: &Cells) -> Option<(Option<Square>, &'static str)> {
    let usual = median(rim(cells).map(|side| look.survey.line(side).strength))?;
    let is_strong = |side: Side| {
        look.survey.line(side).strength > (0.4 * usual).max(0.1)
            && (look.survey.lattice.is_drawn(side) || look.survey.line(side).strength > 0.8 * usual)
    };
    let is_nearly_closed = |&cell: &Square| {
        let sides = || cells.grid.neighbours(cell).map(|near| [cell, near]);
        let open = sides().filter(|&side| !(has(cells, side[1]) || is_strong(side))).count();
        open <= 1 && sides().any(|side| !has(cells, side[1]) && is_strong(side))
    };
    let broken = rim(cells).map(|side| side[1]).find(is_nearly_closed)?;
    Some((Some(broken), "the lines round a cell are not closed"))
}

/// Whether they are many, and a rectangle but for a ragged edge, as on a sheet of squared paper.
fn is_sheet(cells: &Cells) -> bool {
    let tight = cells.cropped();
    count(cells) > 60 && 100 * count(cells) > 85 * tight.rows * tight.columns
}
