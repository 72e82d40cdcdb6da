//! Finds where the cells of a picture lie.
//!
//! The straight edges are gathered into bundles of parallel lines. Two bundles undo the perspective,
//! and the spacings of their lines suggest some nets. Half of the true pitch explains the lines as
//! well as the true one does, so the coarsest net that explains nearly the most is taken.

mod bundles;
mod candidate;
mod comb;
mod dots;
mod edges;
mod figure;
mod net;
mod sketches;
mod strokes;
mod tiling;

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Frame;
use super::numbers::{Perspective, distance, quantile, towards};
use super::picture::{Picture, Spot};
use crate::grid::{Grid, Square, Squares};
use candidate::{Candidate, likeliest};
use net::{Knot, Trace};
use strokes::{Stroke, strokes};
use tiling::{FAMILIES, Tiling};

/// The pixels of the first copy that is searched, and of the largest.
const PIXELS: [usize; 2] = [600_000, 9_000_000];
/// A copy with more edges shows noise or a fine texture, and would take long to search.
const MOST_EDGES: usize = 2_700_000;
/// With fewer pixels to a cell, a larger copy is searched too.
const AMPLE_PITCH: f64 = 14.0;

/// The places of a grid's cells in a picture.
#[derive(Clone, Debug)]
pub struct Lattice {
    tiling: Tiling,
    /// From the net to the picture.
    map: Perspective,
    strays: FxHashMap<Knot, [f64; 2]>,
    /// How far the lines between closed cells stray, in the mean, as a share of a link.
    pub wobble: f64,
    /// The cells that have an edge on every side, in order; or else those of the frame that was given.
    pub closed: Vec<Square>,
    /// The sides that have an edge, each with the lesser cell first.
    drawn: FxHashSet<[Square; 2]>,
    /// Whether those cells account for most of the lines.
    pub is_ruled: bool,
    /// The middle of each long, straight edge that runs along the grid but off its lines.
    pub odd_lines: Vec<Spot>,
    /// The closed cells of another grid, which lies elsewhere in the picture.
    pub rival: usize,
    /// The strokes that lie off its lines.
    unexplained: usize,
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
            let copy = if size < 1.0 {
                Cow::Owned(picture.doubled())
            } else {
                picture.shrunk(size as usize)
            };
            let edges = edges::edges(&copy);
            if edges.len() > MOST_EDGES.min(copy.pixels().len() * 3 / 10).max(PIXELS[0]) {
                continue;
            }
            let mut strokes = strokes(&copy, &edges);
            let mut found = Lattice::among(&Vec::from_iter(&strokes), grid, size);
            if found.as_ref().is_none_or(|it| it.closed.len() < 4)
                && let joins = dots::joins(&edges)
                && !joins.is_empty()
            {
                strokes.extend(joins);
                found = Lattice::among(&Vec::from_iter(&strokes), grid, size);
            }
            best = match (best, found) {
                (Some(old), Some(new)) if 4 * new.closed.len() <= 5 * old.closed.len() + 4 => {
                    Some(old)
                }
                (old, new) => new.or(old),
            };
            if best
                .as_ref()
                .is_some_and(|it| it.is_beyond_doubt() && it.pitch() >= AMPLE_PITCH * size)
            {
                break;
            }
        }
        best
    }

    /// Lines too fine for a small copy of the picture run together, and may suggest a coarser grid.
    fn is_beyond_doubt(&self) -> bool {
        let closed = self.closed.len();
        self.is_ruled
            && closed > 8
            && 4 * self.odd_lines.len() < closed
            && self.unexplained < 30 * closed
    }

    pub fn framed(Frame { corners, rows, columns }: Frame) -> Self {
        let unit = Perspective::scaling([columns, rows].map(|it| 1.0 / it as f64), [0.0; 2]);
        let tiling = Tiling::new(FAMILIES[0].patterns[0], [[0, 0], [columns as i32, rows as i32]]);
        let is_framed = |&cell: &Square| {
            let [across, down] = tiling.centre(cell);
            (0.0..columns as f64).contains(&across) && (0.0..rows as f64).contains(&down)
        };
        Lattice {
            closed: tiling.cells.iter().map(|it| it.0).filter(is_framed).collect(),
            drawn: FxHashSet::default(),
            tiling,
            map: Perspective::onto(corners).after(&unit),
            strays: FxHashMap::default(),
            wobble: 0.0,
            is_ruled: true,
            odd_lines: Vec::new(),
            rival: 0,
            unexplained: 0,
        }
    }

    /// `size` is that of the strokes' pixels, in those of the picture.
    fn among(strokes: &[&Stroke], grid: Option<Grid>, size: f64) -> Option<Self> {
        let Candidate { net, tiling, closed, is_ruled, .. } = likeliest(strokes, grid)?;
        let (back, pitch) = (net.map.inverse(), net.pitches().into_iter().fold(0.0, f64::max));
        let long = strokes.iter().filter(|it| it.length > 0.5 * pitch);
        let usual = quantile(long.map(|it| it.strength), 0.75).unwrap_or(0.0);
        let (mut others, mut odd_lines) = (Vec::new(), Vec::new());
        for stroke in strokes {
            let traces = net::traces(&[stroke], &net.map);
            let is_on_line = |it: &&Trace| net::is_on_line(back.apply(it.spot), it.direction);
            if 2 * traces.iter().filter(is_on_line).count() <= traces.len() {
                others.push(*stroke);
                if stroke.length > 0.85 * pitch
                    && stroke.strength > 0.4 * usual
                    && traces.first().is_some_and(|it| it.direction < 2)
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
        let sides =
            tiling.cells.iter().flat_map(|(cell, ())| tiling.sides(cell).map(move |it| (cell, it)));
        let drawn = sides.filter(|(_, side)| net.is_drawn(side.1));
        Some(Lattice {
            drawn: drawn.map(|(cell, (near, _))| [cell.min(near), cell.max(near)]).collect(),
            strays: knots.into_iter().map(|knot| (knot, net.stray(knot))).collect(),
            map: Perspective::scaling([size; 2], [0.0; 2]).after(&net.map),
            wobble: net.wobble(),
            unexplained: others.len(),
            rival: rival.map_or(0, |it| it.closed.len()),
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

    pub fn is_closed(&self, cell: Square) -> bool {
        self.closed.binary_search(&cell).is_ok()
    }

    /// Whether a straight edge runs along most of a side.
    pub fn is_drawn(&self, [a, b]: [Square; 2]) -> bool {
        self.drawn.contains(&[a.min(b), a.max(b)])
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
