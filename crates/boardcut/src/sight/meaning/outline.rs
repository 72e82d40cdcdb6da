//! A bold line round a board.

use super::{Cells, Look, Regions, count, has, inner_sides, is_rectangle, only, rim, share};
use crate::grid::Square;
use crate::sight::numbers::quantile;

/// The cells within a closed bold line, and the least weight of that. They are the cells that stay
/// enclosed while the weight that counts as bold is raised the furthest.
pub fn outlined(look: &Look, ruled: &Cells) -> Option<(Cells, f32)> {
    const RISE: f32 = 1.13;
    let lines = &look.lines;
    let weights =
        || look.survey.pairs().filter(|&side| lines.has(side)).map(|side| lines.weight(side));
    let [thinnest, usual, boldest] = [0.08, 0.35, 1.0].map(|share| quantile(weights(), share));
    // Most lines of a narrow board are its outline.
    let (thin, boldest) = (usual?.min(4.0 * thinnest?), boldest?);
    let seen = only(&look.survey.fills, |_| true);
    let within = |least: f32| {
        let leaks = rim(&seen).filter(|&side| lines.weight(side) <= least).map(|side| side[0]);
        let inside = Regions::new(&seen, |side| lines.weight(side) <= least).without(leaks);
        only(&inside, |cell| has(ruled, cell))
    };
    let levels = std::iter::successors(Some(thin * look.bias.sqrt()), |it| Some(it * RISE));
    let areas = levels.take_while(|&it| it < boldest).map(|least| (least, count(&within(least))));
    let areas = Vec::from_iter(areas.take_while(|it| it.1 > 2));
    let steady = areas
        .chunk_by(|a, b| a.1 == b.1)
        .filter(|run| run.len() > 1 && run[run.len() - 1].0 > 1.3 * thin);
    let steady = Vec::from_iter(steady);
    let run = steady
        .iter()
        .max_by_key(|run| (run.len().min(6) * (run[0].1.ilog2() as usize), run[0].1))?;
    // The frame of a plot is a bold rectangle, and the board within it is bolder still.
    let is_within =
        |it: &&&[(f32, usize)]| it[0].0 > run[0].0 && it.len() > 2 && 6 * it[0].1 > run[0].1;
    let run =
        steady.iter().find(is_within).filter(|_| is_rectangle(&within(run[0].0))).unwrap_or(run);
    let (inside, least) = (within(run[0].0), run[run.len() * 2 / 3].0);
    let beside = rim(&inside).map(|side| side[1]);
    let sides = beside.flat_map(|cell| seen.grid.neighbours(cell).map(move |it| [cell, it]));
    let loose = sides.filter(|&side| !has(&inside, side[1]) && lines.weight(side) > least).count();
    // Lines that only came out a pixel wider pay no heed to the shading.
    let paper = look.tints.commonest(seen.iter().map(|it| it.0).filter(|&it| !has(&inside, it)));
    let is_shaded_across =
        |side: [Square; 2]| look.tints.at(side[1]) != paper && !look.tints.differ(side);
    (share(rim(&inside), is_shaded_across) < 0.15).then_some(())?;
    (loose <= 2 + rim(&inside).count() / 20).then_some((inside, least))
}

/// Whether a bold outline only rims a gap in the ruling.
pub fn rims_a_gap(look: &Look, ruled: &Cells, inside: &Cells) -> bool {
    let outside = only(ruled, |cell| !has(inside, cell));
    rim(inside).all(|side| has(ruled, side[1]))
        && share(inner_sides(inside), |side| look.lines.has(side)) < 0.2
        && share(inner_sides(&outside), |side| look.lines.has(side)) > 0.8
        && look.tints.census(ruled.iter().map(|it| it.0)).len() == 1
}
