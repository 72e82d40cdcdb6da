//! The compact shapes that invented outlines start from.

use crate::grid::{Board, Grid, Squares};
use crate::solve::base::Chance;

/// So many cells about a random point, in a random ellipse that is not far from round.
pub fn blob(grid: Grid, cells: usize, chance: &mut Chance) -> Board {
    let side = 6 * (cells.isqrt() + 2);
    let mut fraction = || chance.below(1_000) as f64 / 1_000.0;
    let (unit, shift, stretch, shear) =
        (grid.unit(), (fraction(), fraction()), 0.75 + 0.5 * fraction(), fraction() - 0.5);
    let centre = |cell| {
        let corners = Vec::from_iter(grid.sides(cell).map(|(_, [corner, _])| corner));
        let sum = corners.iter().fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        (sum.0 as f64 * unit.0 / corners.len() as f64, sum.1 as f64 * unit.1 / corners.len() as f64)
    };
    let mut all =
        Vec::from_iter(Squares::filled(grid, side, side).iter().map(|(at, ())| (at, centre(at))));
    let middle = all[all.len() / 2 + all.len() / side / 2].1;
    let distance = |(y, x): (f64, f64)| {
        let (y, x) = ((y - middle.0 - shift.0) * stretch, (x - middle.1 - shift.1) / stretch);
        (1e6 * (y * y + x * x + shear * x * y)) as u64
    };
    all.sort_by_key(|it| distance(it.1));
    let cells = all[..cells].iter().map(|((r, c), _)| ((*r as i32, *c as i32), None));
    Board::on_grid(grid, cells).expect("they are cells of the grid")
}
