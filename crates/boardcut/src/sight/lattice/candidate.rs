//! The lattices that some strokes suggest, and the choice among them.

use rustc_hash::FxHashSet;

use super::bundles::bundles;
use super::comb::{Comb, combs};
use super::figure::Figure;
use super::net::{self, Net};
use super::sketches::sketches;
use super::strokes::Stroke;
use super::tiling::{FAMILIES, Family, Tiling};
use crate::grid::{Grid, Square};
use crate::sight::numbers::{Perspective, quantile};

/// A coarser net is preferred if it explains this share of what a finer one does.
const NEARLY_ALL: f64 = 0.9;

/// A net with more could not be a board's, and would take long to try.
const MOST_KNOTS: f64 = 70_000.0;

/// A lattice that may be the one.
pub struct Candidate {
    pub net: Net,
    pub tiling: Tiling,
    figure: Figure,
    merit: f64,
    pub closed: Vec<Square>,
    pub is_ruled: bool,
}

/// Captions and the edges of a page upset the directions and the spacings. So those are also taken
/// from each large sketch alone, from the long strokes alone, and then from the best figure alone.
pub fn likeliest(strokes: &[&Stroke], grid: Option<Grid>) -> Option<Candidate> {
    let mut all = Vec::from_iter(guided(strokes, strokes, grid));
    let is_part = |guides: &Vec<&Stroke>| guides.len() < strokes.len();
    let is_settled = |all: &[Candidate], guides: &[&Stroke]| {
        all.iter().any(|it| {
            it.is_ruled && 10 * it.net.on(&it.figure.links, guides).len() > 8 * guides.len()
        })
    };
    let longest = strokes.iter().map(|it| it.length).fold(0.0, f64::max);
    let long = Vec::from_iter(strokes.iter().copied().filter(|it| it.length > 0.15 * longest));
    for guides in sketches(strokes).into_iter().chain([long]).filter(is_part) {
        if !is_settled(&all, &guides) {
            all.extend(guided(&guides, strokes, grid));
        }
    }
    let best = all.iter().max_by(|a, b| a.merit.total_cmp(&b.merit))?;
    let guides = Some(best.net.on(&best.figure.links, strokes)).filter(is_part);
    all.extend(guides.and_then(|guides| guided(&guides, strokes, grid)));
    let most = all.iter().map(|it| it.merit).fold(0.0, f64::max);
    let worth = |it: &Candidate| it.merit * it.net.pitches().iter().product::<f64>().powf(0.2);
    all.into_iter()
        .filter(|it| it.merit >= NEARLY_ALL * most)
        .max_by(|a, b| worth(a).total_cmp(&worth(b)))
}

/// The best lattice for some strokes, with the directions and spacings of its guides.
fn guided(guides: &[&Stroke], strokes: &[&Stroke], grid: Option<Grid>) -> Option<Candidate> {
    let (bundles, mut all) = (bundles(guides), Vec::new());
    for family in FAMILIES.iter().filter(|it| grid.is_none_or(|grid| it.has(grid))) {
        let [start, end] = family.angles.map(f64::to_radians);
        let (opening, slack) = (end - start, if family.directions == 2 { 0.35 } else { 0.14 });
        for first in bundles.iter().map(|it| it.facing(start)) {
            // A grid that is turned further than this is another of its own turns.
            let tilt = first.angle - start;
            let seconds = bundles.iter().map(|it| it.facing(first.angle + opening));
            for second in seconds.filter(|it| (it.angle - first.angle - opening).abs() < slack) {
                if (tilt - 0.05).abs() <= opening / 2.0 {
                    // Crossed hatching makes a slanting net.
                    let credit =
                        if family.directions == 2 && tilt.abs() > 0.45 { 0.25 } else { 1.0 };
                    let found = candidate([guides, strokes], &first.with(second), family, grid);
                    all.extend(found.map(|it| Candidate { merit: credit * it.merit, ..it }));
                }
            }
        }
    }
    all.into_iter()
        .reduce(|best, next| if NEARLY_ALL * next.merit > best.merit { next } else { best })
}

impl Family {
    fn has(&self, grid: Grid) -> bool {
        self.patterns.iter().any(|it| it.grid == grid)
    }
}

/// The best lattice of a family along two bundles, whose `map` has a pixel for its unit.
fn candidate(
    [guides, strokes]: [&[&Stroke]; 2],
    map: &Perspective,
    family: &Family,
    grid: Option<Grid>,
) -> Option<Candidate> {
    let (traces, back) = (net::traces(guides, map), map.inverse());
    let [across, down] = [0, 1].map(|axis: usize| {
        let own = traces.iter().filter(|it| it.direction == 1 - axis);
        let places = own.map(|it| (back.apply(it.spot)[axis], it.length));
        combs(places.filter(|it| it.0.abs() < 40_000.0))
    });
    let best_figure = |net: &Net| net.best_figure(family.directions);
    let area = [0, 1].map(|axis| {
        let places = || traces.iter().step_by(7).map(|it| back.apply(it.spot)[axis] as f32);
        quantile(places(), 0.99)
            .zip(quantile(places(), 0.01))
            .map_or(0.0, |(last, first)| f64::from(last - first))
    });
    let trial = |[a, b]: [Comb; 2]| {
        (area[0] * area[1] < MOST_KNOTS * a.pitch * b.pitch).then_some(())?;
        let map = map.after(&Perspective::scaling([a.pitch, b.pitch], [a.offset, b.offset]));
        let net = Net::new(map, traces.iter().filter(|it| it.direction < family.directions));
        let (merit, figure) = best_figure(&net)?;
        // Oblong cells, as in a spreadsheet, are believed only where nearly every knot is drawn.
        let is_credible = is_even([a, b])
            || (5 * figure.corners >= 2 * figure.links.len()
                && figure.links.len() >= 8 + FxHashSet::from_iter(figure.knots()).len());
        is_credible.then_some((merit, a.pitch * b.pitch, net, figure))
    };
    let trials = Vec::from_iter(pairs(&across, &down, family).into_iter().filter_map(trial));
    let most = trials.iter().map(|it| it.0).fold(0.0, f64::max);
    let good = trials.into_iter().filter(|it| it.0 >= NEARLY_ALL * most);
    let (_, _, mut net, mut figure) = good.max_by(|a, b| a.1.total_cmp(&b.1))?;
    for strokes in [guides, guides, strokes] {
        net = net.fitted(&net::traces(strokes, &net.map), &figure.links);
        figure = best_figure(&net)?.1;
    }
    let length = |direction| -> f64 {
        figure.links.iter().filter(|it| it.1 == direction).map(|it| net.length(it)).sum()
    };
    let lengths = Vec::from_iter((0..family.directions).map(length));
    if family.directions > 2 && lengths.iter().any(|&it| it < 0.1 * lengths.iter().sum::<f64>()) {
        return None;
    }
    tiled(net, figure, family, grid)
}

/// Whether two pitches differ by no more than a slanting view explains.
fn is_even([a, b]: [Comb; 2]) -> bool {
    (0.84..1.19).contains(&(a.pitch / b.pitch))
}

/// The spacings across and down that are worth a trial together.
fn pairs(across: &[Comb], down: &[Comb], family: &Family) -> Vec<[Comb; 2]> {
    const LIKELY: usize = 8;
    let partner = |own: Comb, others: &[Comb]| {
        let merit = |it: &&Comb| it.fit - (it.pitch / own.pitch).ln().abs();
        let even = others.iter().filter(|&&it| is_even([own, it]));
        even.max_by(|a, b| merit(a).total_cmp(&merit(b))).copied()
    };
    let mut all =
        Vec::from_iter(across.iter().take(LIKELY).filter_map(|&a| Some([a, partner(a, down)?])));
    all.extend(down.iter().take(LIKELY).filter_map(|&b| Some([partner(b, across)?, b])));
    for &a in across.iter().take(5).filter(|_| family.directions == 2) {
        let is_oblong = |it: &[Comb; 2]| (0.5..6.0).contains(&(it[0].pitch / it[1].pitch));
        all.extend(down.iter().take(4).map(|&b| [a, b]).filter(is_oblong));
    }
    all.sort_by(|a, b| a[0].pitch.total_cmp(&b[0].pitch).then(a[1].pitch.total_cmp(&b[1].pitch)));
    all.dedup_by_key(|it| it.map(|comb| comb.pitch));
    all
}

/// Lays on a net whichever of a family's patterns its figure shows.
fn tiled(net: Net, figure: Figure, family: &Family, grid: Option<Grid>) -> Option<Candidate> {
    // A board may be in several parts, and a shape that is slanted needs the diagonals.
    let figures = net.figures(if grid == Some(Grid::Quarter) { 4 } else { family.directions });
    let knots = figures.iter().flat_map(Figure::knots);
    let ends = [0, 1].map(|axis| knots.clone().map(move |knot| knot[axis]));
    let least = [ends[0].clone().min()?, ends[1].clone().min()?];
    let most = [ends[0].clone().max()?, ends[1].clone().max()?];
    let own = FxHashSet::from_iter(&figure.links);
    let whole: f64 = figure.links.iter().map(|it| net.length(it)).sum();

    let mut best: Option<(Tiling, f64, Vec<Square>, f64)> = None;
    for &pattern in family.patterns.iter().filter(|it| grid.is_none_or(|grid| it.grid == grid)) {
        let tiling = Tiling::new(pattern, [least, most]);
        let (mut used, mut round_closed, mut closed) =
            (FxHashSet::default(), FxHashSet::default(), Vec::new());
        for (cell, ()) in tiling.cells.iter() {
            let links = || tiling.sides(cell).map(|side| Net::link_between(side.1).0);
            used.extend(links().filter(|it| own.contains(it)));
            if tiling.sides(cell).all(|side| net.is_drawn(side.1)) {
                round_closed.extend(links().filter(|it| own.contains(it)));
                closed.push(cell);
            }
        }
        let [used, round_closed] = [used, round_closed]
            .map(|links| links.iter().map(|it| net.length(it)).sum::<f64>() / whole);
        // Crosses in some of the squares do not make a grid of quarters.
        let is_better = best.as_ref().is_none_or(|(_, most_used, squares, _)| match pattern.grid {
            Grid::Quarter => closed.len() > 3 && 10 * closed.len() >= 36 * squares.len(),
            _ => used > *most_used,
        });
        if is_better {
            best = Some((tiling, used, closed, round_closed));
        }
    }
    let (tiling, used, closed, round_closed) = best?;
    let (merit, is_ruled) =
        (used * net.best_figure(family.directions)?.0, closed.len() > 1 && round_closed > 0.6);
    Some(Candidate { net, tiling, figure, merit, closed, is_ruled })
}
