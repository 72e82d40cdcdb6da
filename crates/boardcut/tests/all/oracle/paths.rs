//! A plain search for self-avoiding paths from the centre that miss their own turned copies.

use std::collections::{BTreeSet, HashSet};

use super::{Cell, Cut, MOTIONS, image, neighbours, rectangle, regions, sorted, symmetries};

/// Every dissection of a rectangle into 2 or 4 pieces that a turn about its centre cycles.
pub fn cuts(rows: i32, columns: i32, pieces: usize) -> BTreeSet<Cut> {
    let mut search = Search { rows, columns, pieces, cuts: BTreeSet::new() };
    // The central point, an end of the central edge, or a corner of the hole.
    for start in [(rows / 2, columns / 2), (rows / 2, (columns + 1) / 2)] {
        search.extend(&mut vec![start]);
    }
    search.cuts
}

/// The pinwheels, and every pair of congruent halvings of the two sides of a midline.
pub fn quarters(side: i32) -> BTreeSet<Cut> {
    let mut all = cuts(side, side, 4);
    if side % 2 == 1 {
        return all;
    }
    let transpose = &symmetries(&rectangle(side, side))[6];
    let own_symmetries = symmetries(&rectangle(side / 2, side));
    for top in cuts(side / 2, side, 2) {
        for bottom in own_symmetries.iter().map(|symmetry| image(&top, symmetry)) {
            let lowered = bottom
                .iter()
                .map(|piece| sorted(piece.iter().map(|&(r, c)| (r + side / 2, c)).collect()));
            let cut: Cut = top.iter().cloned().chain(lowered).collect();
            all.extend([image(&cut, transpose), cut]);
        }
    }
    all
}

struct Search {
    rows: i32,
    columns: i32,
    pieces: usize,
    cuts: BTreeSet<Cut>,
}

impl Search {
    /// In half squares from the centre.
    fn centred(&self, (r, c): Cell) -> Cell {
        (2 * r - self.rows, 2 * c - self.columns)
    }

    fn copies(&self, point: Cell) -> impl Iterator<Item = Cell> + use<> {
        MOTIONS[..4].iter().step_by(4 / self.pieces).map(move |turn| turn(point))
    }

    fn extend(&mut self, path: &mut Vec<Cell>) {
        let (r, c) = path[path.len() - 1];
        if r == 0 || c == 0 || r == self.rows || c == self.columns {
            return self.record(path);
        }
        for next in neighbours((r, c)) {
            let (y, x) = self.centred(next);
            let is_central = y.abs() <= 1 && x.abs() <= 1;
            let is_taken = self
                .copies((y, x))
                .any(|copy| path.iter().any(|&point| self.centred(point) == copy));
            if !is_central && !is_taken {
                path.push(next);
                self.extend(path);
                path.pop();
            }
        }
    }

    fn record(&mut self, path: &[Cell]) {
        let midpoints = path
            .windows(2)
            .map(|ends| (ends[0].0 + ends[1].0 - self.rows, ends[0].1 + ends[1].1 - self.columns));
        let walls: HashSet<Cell> =
            midpoints.flat_map(|wall| self.copies(wall)).chain([(0, 0)]).collect();
        let is_wall = |a: Cell, b: Cell| {
            walls.contains(&(a.0 + b.0 + 1 - self.rows, a.1 + b.1 + 1 - self.columns))
        };
        let cut = regions(&rectangle(self.rows, self.columns), is_wall);
        assert_eq!(cut.len(), self.pieces);
        self.cuts.insert(cut);
    }
}
