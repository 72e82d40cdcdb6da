//! Finds where the cells of a picture lie.
//!
//! The straight edges are gathered into bundles of parallel lines. Two bundles undo the perspective,
//! and the spacings of their lines suggest some nets. Half of the true pitch explains the lines as
//! well as the true one does, so the coarsest net that explains nearly the most is taken.

mod bundles;
mod comb;
mod net;
mod strokes;
mod tiling;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Frame;
use super::numbers::{Perspective, distance, towards};
use super::picture::{Picture, Spot};
use crate::grid::{Grid, Square, Squares};
use bundles::bundles;
use comb::{Comb, combs};
use net::{Figure, Knot, Net, Trace};
use strokes::{Stroke, strokes};
use tiling::{FAMILIES, Family, Tiling};

/// The pixels of the first copy that is searched, and of the largest.
const PIXELS: [usize; 2] = [600_000, 9_000_000];
/// With fewer pixels to a cell, a larger copy is searched too.
const AMPLE_PITCH: f64 = 14.0;
/// A coarser net is preferred if it explains this share of what a finer one does.
const NEARLY_ALL: f64 = 0.9;

/// The places of a grid's cells in a picture.
#[derive(Clone, Debug)]
pub struct Lattice {
    tiling: Tiling,
    /// From the net to the picture.
    map: Perspective,
    strays: FxHashMap<Knot, [f64; 2]>,
    /// How far the lines between closed cells stray, in the mean, as a share of a link.
    pub wobble: f64,
    /// The cells that have an edge on every side.
    pub closed: usize,
    /// Whether those cells account for most of the lines.
    pub is_ruled: bool,
    /// The middle of each long, straight edge that runs along the grid but off its lines.
    pub odd_lines: Vec<Spot>,
    /// The closed cells of another grid, which lies elsewhere in the picture.
    pub rival: usize,
}

/// A lattice that may be the one.
struct Candidate {
    net: Net,
    tiling: Tiling,
    merit: f64,
    closed: usize,
    is_ruled: bool,
}

impl Lattice {
    /// Small copies of the picture are quick to search and have little noise, but lose fine lines.
    pub fn find(picture: &Picture, grid: Option<Grid>) -> Option<Self> {
        let pixels = picture.pixels().len();
        let first = (pixels as f64 / PIXELS[0] as f64).sqrt().ceil();
        let halved =
            |&size: &f64| (size >= 1.0).then(|| (size / 2.0).floor().max(size.min(2.0) / 2.0));
        let fits = |&size: &f64| {
            pixels as f64 <= size.powi(2) * PIXELS[1] as f64
                && (size >= 1.0 || pixels <= PIXELS[0] / 2)
        };
        let mut best: Option<Lattice> = None;
        for size in std::iter::successors(Some(first), halved).take_while(fits) {
            let strokes = match size < 1.0 {
                true => strokes(&picture.doubled()),
                false => strokes(&picture.shrunk(size as usize)),
            };
            let found = Lattice::among(&Vec::from_iter(&strokes), grid, size);
            best = match (best, found) {
                (Some(old), Some(new)) if 4 * new.closed <= 5 * old.closed + 4 => Some(old),
                (old, new) => new.or(old),
            };
            if best.as_ref().is_some_and(|it| it.is_ruled && it.pitch() >= AMPLE_PITCH * size) {
                break;
            }
        }
        best
    }

    pub fn framed(Frame { corners, rows, columns }: Frame) -> Self {
        let unit = Perspective::scaling([columns, rows].map(|it| 1.0 / it as f64), [0.0; 2]);
        Lattice {
            tiling: Tiling::new(FAMILIES[0].patterns[0], [[0, 0], [columns as i32, rows as i32]]),
            map: Perspective::onto(corners).after(&unit),
            strays: FxHashMap::default(),
            wobble: 0.0,
            closed: rows * columns,
            is_ruled: true,
            odd_lines: Vec::new(),
            rival: 0,
        }
    }

    /// `size` is that of the strokes' pixels, in those of the picture.
    fn among(strokes: &[&Stroke], grid: Option<Grid>, size: f64) -> Option<Self> {
        let Candidate { net, tiling, closed, is_ruled, .. } = likeliest(strokes, grid)?;
        let (back, pitch) = (net.map.inverse(), net.pitches().into_iter().fold(0.0, f64::max));
        let (mut others, mut odd_lines) = (Vec::new(), Vec::new());
        for stroke in strokes {
            let traces = net::traces(&[stroke], &net.map);
            let is_on_line = |it: &&Trace| net::is_on_line(back.apply(it.spot), it.direction);
            if 2 * traces.iter().filter(is_on_line).count() <= traces.len() {
                others.push(*stroke);
                if stroke.length > 0.85 * pitch && traces.first().is_some_and(|it| it.direction < 2)
                {
                    odd_lines.push(stroke.middle.map(|it| it * size));
                }
            }
        }
        let is_rival = |it: &Candidate| {
            it.is_ruled && (0.6..1.7).contains(&(it.net.pitches()[0] / net.pitches()[0]))
        };
        let rival = likeliest(&others, Some(tiling.cells.grid)).filter(is_rival);
        let corners = tiling.cells.iter().flat_map(|(cell, ())| tiling.sides(cell));
        let knots = FxHashSet::from_iter(corners.map(|side| side.1[0].map(|it| it as i32)));
        Some(Lattice {
            strays: knots.into_iter().map(|knot| (knot, net.stray(knot))).collect(),
            map: Perspective::scaling([size; 2], [0.0; 2]).after(&net.map),
            wobble: net.wobble(),
            rival: rival.map_or(0, |it| it.closed),
            tiling,
            closed,
            is_ruled,
            odd_lines,
        })
    }

    /// Those that the lines reach, and a margin round them. Some may lie off the picture.
    pub fn cells(&self) -> &Squares<()> {
        &self.tiling.cells
    }

    /// The length of the shorter links of its net, in pixels.
    pub fn pitch(&self) -> f64 {
        let step = |to: Spot| distance(self.map.apply(to), self.map.apply([0.0; 2]));
        step([1.0, 0.0]).min(step([0.0, 1.0]))
    }

    /// The length of a link, where a cell has about the area of a unit square.
    pub fn link(&self) -> f64 {
        self.tiling.link
    }

    /// Each neighbour of a cell, and the ends of the side that it shares, in the picture.
    pub fn sides(&self, cell: Square) -> impl Iterator<Item = (Square, [Spot; 2])> {
        self.tiling.sides(cell).map(|(near, ends)| (near, ends.map(|it| self.place(it))))
    }

    /// Whether a cell lies within the frame, and not in the margin.
    pub fn is_framed(&self, cell: Square, frame: Frame) -> bool {
        let [across, down] = self.tiling.centre(cell);
        (0.0..frame.columns as f64).contains(&across) && (0.0..frame.rows as f64).contains(&down)
    }

    /// The steps in the picture that lead across and down a cell, by the width of one.
    pub fn axes(&self, cell: Square) -> [Spot; 2] {
        let centre = self.tiling.centre(cell);
        self.tiling.axes().map(|step| {
            let [from, to] =
                [-0.5, 0.5].map(|way| self.map.apply([0, 1].map(|it| centre[it] + way * step[it])));
            [to[0] - from[0], to[1] - from[1]]
        })
    }

    /// Whether its lines stray as a hand's do.
    pub fn is_by_hand(&self) -> bool {
        self.wobble > 0.012
    }

    fn place(&self, spot: Spot) -> Spot {
        let stray = |round: fn(f64) -> f64| {
            self.strays.get(&spot.map(|it| round(it) as i32)).copied().unwrap_or_default()
        };
        let stray = towards(stray(f64::floor), stray(f64::ceil), 0.5);
        self.map.apply([spot[0] + stray[0], spot[1] + stray[1]])
    }
}

fn likeliest(strokes: &[&Stroke], grid: Option<Grid>) -> Option<Candidate> {
    let (bundles, mut all) = (bundles(strokes), Vec::new());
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
                        if family.directions == 2 && tilt.abs() > 0.45 { 0.5 } else { 1.0 };
                    let found = candidate(strokes, &first.with(second), family, grid);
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
    strokes: &[&Stroke],
    map: &Perspective,
    family: &Family,
    grid: Option<Grid>,
) -> Option<Candidate> {
    let (traces, back) = (net::traces(strokes, map), map.inverse());
    let [across, down] = [0, 1].map(|axis: usize| {
        let own = traces.iter().filter(|it| it.direction == 1 - axis);
        let places = own.map(|it| (back.apply(it.spot)[axis], it.length));
        combs(places.filter(|it| it.0.abs() < 40_000.0))
    });
    let best_figure = |net: &Net| {
        let figures = net.figures(family.directions).into_iter().map(|it| (net.merit(&it), it));
        figures.max_by(|a, b| a.0.total_cmp(&b.0))
    };
    let trial = |[a, b]: [Comb; 2]| {
        let map = map.after(&Perspective::scaling([a.pitch, b.pitch], [a.offset, b.offset]));
        let net = Net::new(map, traces.iter().filter(|it| it.direction < family.directions));
        let (merit, figure) = best_figure(&net)?;
        // Oblong cells, as in a spreadsheet, are believed only where nearly every knot is drawn.
        let is_credible =
            is_even([a, b]) || (figure.corners >= 9 && 2 * figure.corners >= figure.links.len());
        is_credible.then_some((merit, a.pitch * b.pitch, net, figure))
    };
    let trials = Vec::from_iter(pairs(&across, &down, family).into_iter().filter_map(trial));
    let most = trials.iter().map(|it| it.0).fold(0.0, f64::max);
    let good = trials.into_iter().filter(|it| it.0 >= NEARLY_ALL * most);
    let (_, _, mut net, mut figure) = good.max_by(|a, b| a.1.total_cmp(&b.1))?;
    for _ in 0..2 {
        net = net.fitted(&traces, &figure);
        figure = best_figure(&net)?.1;
    }
    let length = |direction| -> f64 {
        figure.links.iter().filter(|it| it.1 == direction).map(|it| net.length(it)).sum()
    };
    let lengths = Vec::from_iter((0..family.directions).map(length));
    if family.directions > 2 && lengths.iter().any(|&it| it < 0.1 * lengths.iter().sum::<f64>()) {
        return None;
    }
    tiled(net, &figure, family, grid)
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
    for &a in across.iter().take(3).filter(|_| family.directions == 2) {
        let is_oblong = |it: &[Comb; 2]| (0.5..6.0).contains(&(it[0].pitch / it[1].pitch));
        all.extend(down.iter().take(3).map(|&b| [a, b]).filter(is_oblong));
    }
    all.sort_by(|a, b| a[0].pitch.total_cmp(&b[0].pitch).then(a[1].pitch.total_cmp(&b[1].pitch)));
    all.dedup_by_key(|it| it.map(|comb| comb.pitch));
    all
}

/// Lays on a net whichever of a family's patterns its figure shows.
fn tiled(net: Net, figure: &Figure, family: &Family, grid: Option<Grid>) -> Option<Candidate> {
    // A board may be in several parts, and a shape that is slanted needs the diagonals.
    let figures = net.figures(if grid == Some(Grid::Quarter) { 4 } else { family.directions });
    let knots = figures.iter().flat_map(Figure::knots);
    let ends = [0, 1].map(|axis| knots.clone().map(move |knot| knot[axis]));
    let least = [ends[0].clone().min()?, ends[1].clone().min()?];
    let most = [ends[0].clone().max()?, ends[1].clone().max()?];
    let own = FxHashSet::from_iter(&figure.links);
    let whole: f64 = figure.links.iter().map(|it| net.length(it)).sum();

    let mut best: Option<(Tiling, f64, usize, f64)> = None;
    for &pattern in family.patterns.iter().filter(|it| grid.is_none_or(|grid| it.grid == grid)) {
        let tiling = Tiling::new(pattern, [least, most]);
        let (mut used, mut round_closed, mut closed) =
            (FxHashSet::default(), FxHashSet::default(), 0);
        for (cell, ()) in tiling.cells.iter() {
            let links = || tiling.sides(cell).map(|side| Net::link_between(side.1).0);
            used.extend(links().filter(|it| own.contains(it)));
            if tiling.sides(cell).all(|side| net.is_drawn(side.1)) {
                round_closed.extend(links().filter(|it| own.contains(it)));
                closed += 1;
            }
        }
        let [used, round_closed] = [used, round_closed]
            .map(|links| links.iter().map(|it| net.length(it)).sum::<f64>() / whole);
        // Crosses in some of the squares do not make a grid of quarters.
        let is_better =
            best.as_ref().is_none_or(|&(_, most_used, squares, _)| match pattern.grid {
                Grid::Quarter => closed > 0 && 10 * closed >= 36 * squares,
                _ => used > most_used,
            });
        if is_better {
            best = Some((tiling, used, closed, round_closed));
        }
    }
    let (tiling, used, closed, round_closed) = best?;
    let (merit, is_ruled) = (used * net.merit(figure), closed > 1 && round_closed > 0.6);
    Some(Candidate { net, tiling, merit, closed, is_ruled })
}
