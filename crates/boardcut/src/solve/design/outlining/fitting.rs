//! Lays congruent pieces over a shape, so that they miss and overhang as little of it as they can.
//!
//! Each move ruins a part, and grows the piece again: a few of its cells, or the place of one copy.

use crate::grid::{Board, Dissection, Isometry, Squares, Turn, Turning};
use crate::solve::base::Chance;
use crate::solve::reason::{Cell, Marked};

/// The places that a copy tries before it takes the best.
const PLACES: usize = 24;

/// A shape, on a canvas with room around it.
pub struct Canvas {
    site: Marked,
    is_wanted: Vec<bool>,
    wanted: Vec<Cell>,
    turns: &'static [Turn],
}

/// A piece, and the motions to its copies. The first is the identity.
#[derive(Clone)]
pub struct Fit {
    piece: Vec<Cell>,
    motions: Vec<Isometry>,
    /// The copy on each cell of the canvas.
    owners: Vec<Option<u8>>,
}

impl Canvas {
    pub fn new(shape: &Board, turning: Turning) -> Self {
        // A multiple of every grid's period.
        const MARGIN: usize = 6;
        let (grid, rows, columns) = (shape.grid(), shape.rows(), shape.columns());
        let own = |(r, c): (usize, usize)| {
            shape.cells.get((r.wrapping_sub(MARGIN), c.wrapping_sub(MARGIN)))
        };
        let mut near = Squares::filled(grid, rows + 2 * MARGIN, columns + 2 * MARGIN);
        let (all, depth) = (near.clone(), if grid.neighbours((2, 1)).count() == 3 { 3 } else { 2 });
        near = all.map(|at, ()| own(at).map(drop));
        for _ in 0..depth {
            let is_near = |at| grid.neighbours(at).chain([at]).any(|it| near.get(it).is_some());
            near = all.map(|at, ()| is_near(at).then_some(()));
        }
        let board = Board::new(near.map(|at, ()| Some(own(at).flatten())), shape.labels.clone());
        let is_wanted = Vec::from_iter(board.cells().map(|at| own(at).is_some()));
        let wanted = (0..is_wanted.len()).filter(|&cell| is_wanted[cell]).collect();
        Canvas { site: Marked::new(&board, 1), is_wanted, wanted, turns: grid.turns(turning) }
    }

    /// So many copies of one cell, anywhere on the shape.
    pub fn scatter(&self, pieces: usize, chance: &mut Chance) -> Option<Fit> {
        let (first, owners) = (chance.among(&self.wanted)?, vec![None; self.site.area()]);
        let mut fit = Fit { piece: Vec::new(), motions: vec![Isometry::IDENTITY], owners };
        while fit.motions.len() < pieces {
            let to = chance.among(&self.wanted)?;
            fit.motions.extend(self.motion(first, to, chance));
        }
        self.take(&mut fit, first).map(|()| fit)
    }

    fn motion(&self, from: Cell, to: Cell, chance: &mut Chance) -> Option<Isometry> {
        let points = &self.site.points;
        let motion = Isometry::carrying(chance.among(self.turns)?, points[from], points[to]);
        self.site.keeps_grid(from, motion).then_some(motion)
    }

    /// Adds a cell to the piece, if its copies are all free.
    fn take(&self, fit: &mut Fit, cell: Cell) -> Option<()> {
        self.worth(fit, cell)?;
        for (copy, &motion) in (0..).zip(&fit.motions) {
            fit.owners[self.site.image(cell, motion)?] = Some(copy);
        }
        fit.piece.push(cell);
        Some(())
    }

    /// What the copies of a cell would cover and touch, if they are all free.
    fn worth(&self, fit: &Fit, cell: Cell) -> Option<usize> {
        let (mut worth, mut images) = (0, [Cell::MAX; 8]);
        for (copy, &motion) in fit.motions.iter().enumerate() {
            let image = self.site.image(cell, motion).filter(|&it| fit.owners[it].is_none())?;
            images[copy] = Some(image).filter(|it| !images.contains(it))?;
            let touches =
                self.site.neighbours[image].iter().filter(|&&it| fit.owners[it].is_some());
            worth += 8 * usize::from(self.is_wanted[image]) + touches.count();
        }
        Some(worth)
    }

    /// Brings the piece to its size, by the best cells beside it, more or less.
    pub fn grow(&self, mut fit: Fit, size: usize, chance: &mut Chance) -> Option<Fit> {
        while fit.piece.len() < size {
            let beside = fit.piece.iter().flat_map(|&cell| &self.site.neighbours[cell]);
            let beside = beside.filter(|&&cell| fit.owners[cell].is_none());
            let worths =
                beside.filter_map(|&cell| Some((self.worth(&fit, cell)? + chance.below(6), cell)));
            let (_, best) = worths.max()?;
            self.take(&mut fit, best)?;
        }
        Some(fit)
    }

    /// With a few cells dropped, and perhaps one copy moved.
    pub fn ruin(&self, fit: &Fit, chance: &mut Chance) -> Option<Fit> {
        let base = chance.below(fit.motions.len());
        let mut motions =
            Vec::from_iter(fit.motions.iter().map(|it| it.after(fit.motions[base].inverse())));
        motions.swap(0, base);
        let piece = fit.piece.iter().map(|&cell| self.site.image(cell, fit.motions[base]));
        let piece = piece.collect::<Option<Vec<_>>>()?;
        if chance.below(2) == 0 {
            let copy = (base + 1 + chance.below(motions.len() - 1)) % motions.len();
            let place = self.place(fit, (copy, &piece), chance);
            motions[if copy == 0 { base } else { copy }] = place?;
        }
        // The piece is laid again from one cell outwards, over its old cells as far as they fit.
        let kept = piece.len() - chance.below(piece.len().div_ceil(2)).min(piece.len() - 1);
        let mut new = Fit { piece: Vec::new(), motions, owners: vec![None; self.site.area()] };
        let mut pending = vec![chance.among(&piece)?];
        while !pending.is_empty() && new.piece.len() < kept {
            let cell = pending.swap_remove(chance.below(pending.len()));
            let is_inside =
                |&it: &Isometry| self.site.image(cell, it).is_some_and(|it| self.is_wanted[it]);
            let may_stay =
                new.piece.is_empty() || new.motions.iter().all(is_inside) || chance.below(2) == 0;
            if may_stay && self.take(&mut new, cell).is_some() {
                pending.extend(self.site.neighbours[cell].iter().filter(|it| piece.contains(it)));
            }
        }
        (!new.piece.is_empty()).then_some(new)
    }

    /// A motion that lays the piece over much of what the other copies leave.
    fn place(
        &self,
        fit: &Fit,
        (copy, piece): (usize, &[Cell]),
        chance: &mut Chance,
    ) -> Option<Isometry> {
        let is_left = |cell: Cell| {
            self.is_wanted[cell] && fit.owners[cell].is_none_or(|it| it as usize == copy)
        };
        let left = Vec::from_iter(self.wanted.iter().copied().filter(|&cell| is_left(cell)));
        let places = (0..PLACES).filter_map(|_| {
            let (from, to) = (chance.among(piece)?, chance.among(&left)?);
            let motion = self.motion(from, to, chance)?;
            let covers = |&&cell: &&Cell| self.site.image(cell, motion).is_some_and(is_left);
            Some((piece.iter().filter(covers).count(), motion))
        });
        places.max().map(|(_, motion)| motion)
    }

    /// The cells that the copies miss, and those by which they overhang.
    pub fn changes(&self, fit: &Fit) -> usize {
        fit.owners
            .iter()
            .zip(&self.is_wanted)
            .filter(|(owner, is_wanted)| owner.is_some() != **is_wanted)
            .count()
    }

    /// What the copies cover, with the marks of the shape; and the copies.
    pub fn result(&self, fit: &Fit) -> Option<(Board, Dissection)> {
        let Marked { marks, names, .. } = &self.site;
        let (grid, squares) = (&self.site.grid, &self.site.squares);
        let cells = || {
            let covered = (0..squares.len()).filter(|&cell| fit.owners[cell].is_some());
            covered.map(|cell| ((squares[cell].0 as i32, squares[cell].1 as i32), cell))
        };
        let mark = |cell: Cell| marks[cell].map(|kind| names[kind].as_str());
        let board = Board::on_grid(*grid, cells().map(|(at, cell)| (at, mark(cell)))).ok()?;
        let owners = cells().filter_map(|(at, cell)| Some((at, u32::from(fit.owners[cell]?))));
        Some((
            board,
            Dissection::unnamed(Squares::from_cells(*grid, owners).ok()?, fit.motions.len()),
        ))
    }
}
