//! Words and buttons near a board, which may seem to enclose or to shade some cells.

use super::marks::is_written_on;
use super::{Cells, Look, Regions, has, only, rim};
use crate::grid::Square;

/// What is known of some cells that hang together.
#[derive(Clone, Default)]
struct Part {
    cells: usize,
    /// The sides of its rim that have a straight edge, and those that have none.
    straight: usize,
    ragged: usize,
    /// Its cells that are patchy or scribbled over, and those that have an edge on every side.
    busy: usize,
    closed: usize,
    tints: Vec<Option<u32>>,
}

impl Part {
    fn is_straight(&self) -> bool {
        self.straight > 2 * self.ragged
    }

    fn is_calm(&self) -> bool {
        2 * self.busy < self.cells
    }

    fn is_ruled(&self) -> bool {
        3 * self.closed > 2 * self.cells
    }

    /// The parts of one board are drawn in one way, but for the colours of an answer.
    fn goes_with(&self, main: &Part, is_answer: bool) -> bool {
        let is_alike = (self.is_ruled() || !main.is_ruled())
            && (is_answer
                || self.closed >= self.cells.max(3)
                || self.tints.iter().all(|it| main.tints.contains(it)));
        (self.is_straight() || !main.is_straight())
            && (self.is_calm() || !main.is_calm())
            && (is_alike || 2 * self.cells > main.cells)
    }
}

/// The part that is most like a board, and any others that are like that one.
pub fn without_clutter(look: &Look, cells: Cells) -> Cells {
    let (regions, lattice) = (Regions::new(&cells, |_| true), look.survey.lattice);
    let parts = parts(look, &cells, &regions);
    let promise = |it: &&Part| (it.is_straight() && it.is_calm() && it.cells > 3, it.straight);
    let Some(main) = parts.iter().max_by_key(promise) else { return cells };
    let is_kept = Vec::from_iter(parts.iter().map(|it| it.goes_with(main, look.viewing.is_answer)));
    // A word may also touch the board.
    let is_scribble = |cell: Square| {
        let open = || cells.grid.neighbours(cell).filter(|&near| !has(&cells, near));
        main.straight > 5 * main.ragged
            && open().count() > 1
            && open().all(|near| !lattice.is_drawn([cell, near]))
            && is_written_on(look, cell)
    };
    only(&cells, |cell| regions.at(cell).is_some_and(|it| is_kept[it]) && !is_scribble(cell))
}

fn parts(look: &Look, cells: &Cells, regions: &Regions) -> Vec<Part> {
    let (survey, mut parts) = (look.survey, vec![Part::default(); regions.sizes.len()]);
    for (cell, region) in regions.of.iter() {
        let (part, fill) = (&mut parts[region as usize], survey.fills.get(cell));
        let is_busy = fill
            .is_some_and(|it| (it.is_hatched && !it.is_striped) || it.is_patchy(survey.tolerance));
        part.cells += 1;
        part.busy += usize::from(is_busy);
        part.closed += usize::from(survey.lattice.is_closed(cell));
        if !part.tints.contains(&look.tints.at(cell)) {
            part.tints.push(look.tints.at(cell));
        }
    }
    for (side, region) in rim(cells).filter_map(|side| Some((side, regions.at(side[0])?))) {
        let part = &mut parts[region];
        *(if survey.lattice.is_drawn(side) { &mut part.straight } else { &mut part.ragged }) += 1;
    }
    parts
}
