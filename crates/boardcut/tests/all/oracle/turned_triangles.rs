//! The dissections of a board of triangles that a turn cycles, by trying every way to deal out its
//! cells. It knows nothing of paths or cones, and finds the symmetries by plane geometry.

use std::collections::BTreeSet;
use std::f64::consts::PI;

use boardcut::grid::{Outline, Size};

/// The piece of each cell, numbered as they first appear.
pub type Deal = Vec<usize>;

pub struct Cells {
    /// From the centre of the board, in reading order.
    centres: Vec<(f64, f64)>,
}

fn distance(a: (f64, f64), b: (f64, f64)) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

pub fn renumbered(deal: impl IntoIterator<Item = usize>) -> Deal {
    let mut seen = Vec::new();
    let number = |piece| {
        if !seen.contains(&piece) {
            seen.push(piece);
        }
        seen.iter().position(|&other| other == piece).unwrap()
    };
    deal.into_iter().map(number).collect()
}

impl Cells {
    pub fn new(size: Size) -> Self {
        let (n, width) = (size.rows() as i32, size.columns() as i32);
        // Of each row: its first place, its cells, and whether the first points up.
        let rows: Vec<(i32, i32, bool)> = match size.outline() {
            Outline::Triangle => (0..n).map(|r| (-r, 2 * r + 1, true)).collect(),
            Outline::Rhombus => (0..n).map(|r| (-r, 2 * width, true)).collect(),
            _ => (0..2 * n)
                .map(|r| (r.min(2 * n - 1 - r), r < n))
                .map(|(r, is_up)| (-r, 2 * (n + r) + 1, is_up))
                .collect(),
        };
        let mut centres = Vec::new();
        for (row, (first, cells, is_up)) in rows.into_iter().enumerate() {
            centres.extend((0..cells).map(|k| {
                let down = if (k % 2 == 0) == is_up { 2.0 / 3.0 } else { 1.0 / 3.0 };
                (f64::from(first + k) / 2.0, (row as f64 + down) * 0.75f64.sqrt())
            }));
        }
        let cells = centres.len() as f64;
        let mean = centres.iter().fold((0.0, 0.0), |m, c| (m.0 + c.0 / cells, m.1 + c.1 / cells));
        centres.iter_mut().for_each(|c| *c = (c.0 - mean.0, c.1 - mean.1));
        centres.retain(|&centre| distance(centre, (0.0, 0.0)) > 0.01);
        Cells { centres }
    }

    /// Where each cell goes, if that is a symmetry.
    fn motion(&self, is_mirror: bool, sixths: usize) -> Option<Vec<usize>> {
        let (sin, cos) = (sixths as f64 * PI / 3.0).sin_cos();
        let image = |&(x, y): &(f64, f64)| {
            let y = if is_mirror { -y } else { y };
            let moved = (x * cos - y * sin, x * sin + y * cos);
            self.centres.iter().position(|&centre| distance(centre, moved) < 0.01)
        };
        self.centres.iter().map(image).collect()
    }

    pub fn dissections(&self, pieces: usize) -> BTreeSet<Deal> {
        let (turn, cells) = (self.motion(false, 6 / pieces).unwrap(), self.centres.len());
        let orbit = |cell| std::iter::successors(Some(cell), |&it| Some(turn[it])).take(pieces);
        let firsts = Vec::from_iter((0..cells).filter(|&cell| orbit(cell).all(|it| it >= cell)));
        let touch = |a: usize, b: usize| a != b && distance(self.centres[a], self.centres[b]) < 0.6;
        let near =
            Vec::from_iter((0..cells).map(|a| Vec::from_iter((0..cells).filter(|&b| touch(a, b)))));
        let (mut found, mut deal) = (BTreeSet::new(), vec![0; cells]);
        for mut code in 0..pieces.pow(firsts.len() as u32) / pieces {
            for &first in &firsts {
                orbit(first).zip(code % pieces..).for_each(|(cell, k)| deal[cell] = k % pieces);
                code /= pieces;
            }
            let (mut piece, mut next) = (vec![0], 0);
            while let Some(&cell) = piece.get(next) {
                for &other in &near[cell] {
                    if deal[other] == deal[0] && !piece.contains(&other) {
                        piece.push(other);
                    }
                }
                next += 1;
            }
            if piece.len() == firsts.len() {
                found.insert(renumbered(deal.iter().copied()));
            }
        }
        found
    }

    /// Each as the least of its images.
    pub fn classes<'a>(&self, deals: impl IntoIterator<Item = &'a Deal>) -> BTreeSet<Deal> {
        let motions = Vec::from_iter((0..12).filter_map(|k| self.motion(k >= 6, k % 6)));
        let least = |deal: &Deal| {
            motions.iter().map(|motion| renumbered(motion.iter().map(|&it| deal[it]))).min()
        };
        deals.into_iter().filter_map(least).collect()
    }
}
