//! Cells as polygons in the plane. It knows of no lattice, and tries every twenty-fourth of a turn.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

use crate::grid::{Board, Grid, Square, Turning};

type Spot = (f64, f64);

/// Where an edge of a region starts or ends: the place, the slope, and which of the two it does.
type End<At = Spot> = (At, i32, i32);
pub type Outline = Vec<End<(i64, i64)>>;

const ANGLES: i32 = 24;

/// Its corners, all the same way round.
fn polygon(grid: Grid, (r, c): Square) -> Vec<Spot> {
    let (y, x, root) = (r as f64, c as f64, 3f64.sqrt());
    let around = |(y, x): Spot, radius: f64, first: i32, corners: i32| {
        let corner =
            |k| (TAU * f64::from(first + k * ANGLES / corners) / f64::from(ANGLES)).sin_cos();
        Vec::from_iter((0..corners).map(corner).map(|it| (y + radius * it.0, x + radius * it.1)))
    };
    match grid {
        Grid::Square => around((y, x), 0.5f64.sqrt(), 3, 4),
        Grid::Triangle if (r + c) % 2 == 0 => around((1.5 * y + 1.0, x * root / 2.0), 1.0, -6, 3),
        Grid::Triangle => around((1.5 * y + 0.5, x * root / 2.0), 1.0, 6, 3),
        Grid::Hexagon => around((1.5 * y, x * root / 2.0), 1.0, 6, 6),
        Grid::Quarter => {
            let centre = ((r / 3) as f64, (c / 3) as f64);
            let side = [(2, 1), (1, 0), (0, 1), (1, 2)].iter().position(|&it| it == (r % 3, c % 3));
            let (corners, side) = (around(centre, 0.5f64.sqrt(), 3, 4), side.unwrap());
            vec![centre, corners[side], corners[(side + 1) % 4]]
        }
    }
}

fn edges(grid: Grid, cell: Square) -> impl Iterator<Item = [Spot; 2]> {
    let corners = polygon(grid, cell);
    (0..corners.len()).map(move |k| [corners[k], corners[(k + 1) % corners.len()]])
}

fn mean(spots: &[Spot]) -> Spot {
    let n = spots.len() as f64;
    spots.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0 / n, sum.1 + it.1 / n))
}

fn rounded((y, x): Spot) -> (i64, i64) {
    ((y * 1e4 + 0.137).floor() as i64, (x * 1e4 + 0.137).floor() as i64)
}

pub fn touch(grid: Grid, a: Square, b: Square) -> bool {
    let corners = |cell| BTreeSet::from_iter(polygon(grid, cell).into_iter().map(rounded));
    corners(a).intersection(&corners(b)).count() == 2
}

/// Edges within the region cancel, and so do the ends of those that run on.
fn ends(grid: Grid, cells: &[Square]) -> Vec<End> {
    let mut ends = BTreeMap::new();
    for [a, b] in cells.iter().flat_map(|&cell| edges(grid, cell)) {
        let slope = ((b.0 - a.0).atan2(b.1 - a.1) / TAU * f64::from(ANGLES)).round() as i32;
        let slope = slope.rem_euclid(ANGLES / 2);
        for (at, sign) in [(a, 1), (b, -1)] {
            ends.entry((rounded(at), slope)).or_insert((at, slope, 0)).2 += sign;
        }
    }
    ends.into_values().filter(|it| it.2 != 0).collect()
}

/// Takes the centre of mass of some cells to the origin, perhaps mirrors, and then turns.
#[derive(Clone, Copy)]
pub struct Pose {
    grid: Grid,
    centre: Spot,
    sign: i32,
    angle: i32,
}

impl Pose {
    /// The one that only slides comes first.
    pub fn all(grid: Grid, cells: &[Square], turning: Turning) -> Vec<Pose> {
        let centre = mean(&Vec::from_iter(cells.iter().flat_map(|&it| polygon(grid, it))));
        let pose = |k| Pose { grid, centre, sign: 1 - 2 * (k / ANGLES), angle: k % ANGLES };
        (0..[2 * ANGLES, ANGLES, 1][turning as usize]).map(pose).collect()
    }

    fn apply(self, (y, x): Spot) -> Spot {
        let (sin, cos) = (TAU * f64::from(self.angle) / f64::from(ANGLES)).sin_cos();
        let (y, x) = ((y - self.centre.0) * f64::from(self.sign), x - self.centre.1);
        (y * cos + x * sin, x * cos - y * sin)
    }

    /// The same for two sets of cells just when they cover the same region.
    pub fn outline(self, cells: &[Square]) -> Outline {
        self.carry(&ends(self.grid, cells))
    }

    /// The middle of the side that two cells share, and its slope.
    pub fn side(self, [a, b]: [Square; 2]) -> ((i64, i64), i32) {
        let theirs = Vec::from_iter(polygon(self.grid, b).into_iter().map(rounded));
        let shared =
            edges(self.grid, a).find(|ends| ends.iter().all(|&it| theirs.contains(&rounded(it))));
        let [a, b] = shared.unwrap().map(|end| self.apply(end));
        let slope = ((b.0 - a.0).atan2(b.1 - a.1) / TAU * f64::from(ANGLES)).round() as i32;
        (rounded(mean(&[a, b])), slope.rem_euclid(ANGLES / 2))
    }

    fn carry(self, ends: &[End]) -> Outline {
        let carry = |&(at, slope, sign): &End| {
            let slope = (self.sign * slope + self.angle).rem_euclid(ANGLES / 2);
            (rounded(self.apply(at)), slope, self.sign * sign)
        };
        let mut outline = Vec::from_iter(ends.iter().map(carry));
        outline.sort_unstable();
        outline
    }

    /// Whether a cell, posed so, covers part of another, posed otherwise.
    fn overlaps(self, cell: Square, (other, below): (Pose, Square)) -> bool {
        let sides =
            |pose: Pose, cell| edges(pose.grid, cell).map(move |it| it.map(|it| pose.apply(it)));
        // Convex polygons are apart just when an edge of one has all of the other outside it.
        let parts = |(own, cell): (Pose, Square), (other, below): (Pose, Square)| {
            sides(own, cell).any(|[a, b]| {
                sides(other, below).all(|[it, _]| {
                    let inward = (b.1 - a.1) * (it.0 - a.0) - (b.0 - a.0) * (it.1 - a.1);
                    inward * f64::from(own.sign) < 1e-6
                })
            })
        };
        !parts((self, cell), (other, below)) && !parts((other, below), (self, cell))
    }
}

/// The same for two sets of cells just when they are congruent.
pub fn shape(grid: Grid, cells: &[Square], turning: Turning) -> Outline {
    let ends = ends(grid, cells);
    Pose::all(grid, cells, turning).iter().map(|pose| pose.carry(&ends)).min().unwrap()
}

/// The motions that keep a board and the region of each label.
pub fn symmetries(board: &Board, turning: Turning) -> Vec<Pose> {
    let mut regions = BTreeMap::<_, Vec<Square>>::new();
    board.cells().for_each(|(r, c)| regions.entry(board.label(r, c)).or_default().push((r, c)));
    let poses = Pose::all(board.grid(), &Vec::from_iter(board.cells()), turning);
    let regions = Vec::from_iter(regions.values().map(|cells| ends(board.grid(), cells)));
    let keeps = |pose: &Pose| regions.iter().all(|it| pose.carry(it) == poses[0].carry(it));
    poses.iter().copied().filter(keeps).collect()
}

/// Whether a piece can cover just these cells, with none of its colours above another.
pub fn can_cover(piece: &Board, (board, cells): (&Board, &[Square]), turning: Turning) -> bool {
    let (grid, own) = (board.grid(), Vec::from_iter(piece.cells()));
    let still = Pose::all(grid, cells, Turning::NoTurn)[0];
    let (region, ends) = (still.outline(cells), ends(grid, &own));
    Pose::all(grid, &own, turning).into_iter().filter(|it| it.carry(&ends) == region).any(|pose| {
        own.iter().flat_map(|&above| cells.iter().map(move |&below| (above, below))).all(
            |(a, b)| {
                let colours = piece.label(a.0, a.1).zip(board.label(b.0, b.1));
                colours.is_none_or(|it| it.0 == it.1) || !pose.overlaps(a, (still, b))
            },
        )
    })
}
