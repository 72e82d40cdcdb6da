//! A board as the search sees it: upright, so that its rows are short.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Split;
use super::census::Census;
use crate::grid::{
    Board, Dissection, Isometry, Lattice, Point, Square, Squares, Turn, Turning, View, other_half,
    symmetries_of,
};
use crate::solve::base::weights::Load;
use crate::solve::base::{
    Bits, Classes, Heading, Line, Permutation, Rows, Site, Weights, renumbered,
};

pub struct Problem {
    pub rows: usize,
    pub columns: usize,
    pub site: Site,
    pub line: Line,
    /// The cell at each point.
    places: Squares<u32>,
    pub weights: Weights,
    /// Each load, with the cell that carries it.
    pub loads: Vec<(Point, Load)>,
    pub pieces: usize,
    /// The cells of one piece.
    pub size: usize,
    /// Those that a copy may have.
    pub turns: &'static [Turn],
    pub anchor: Point,
    /// The cells, those nearest to the anchor first.
    pub outwards: Vec<Point>,
    /// Those of the board that keep its marks, the identity first.
    pub symmetries: Vec<Isometry>,
    /// Where each of those carries each cell, and each position.
    pub classes: Classes,
    pub images: Vec<Arc<[u32]>>,
    /// If the solutions are counted by the shape of their piece, those so far.
    pub census: Option<Census>,
    /// Where pieces of whole diamonds are left to another problem, the other half of each cell.
    halves: Vec<Point>,
}

impl Problem {
    /// The cells and the weights must divide among the pieces.
    pub fn new(split @ &Split { board, pieces, .. }: &Split) -> Self {
        let mut problem = Problem::within(Lattice::Cells(board.grid()), split);
        let Site { lattice, view, points, squares, .. } = &problem.site;
        let label = |cell| problem.place(cell).map(|place| board.cells.get(squares[place]));
        let mut symmetries =
            symmetries_of(points, problem.all_turns(), |cell, image| label(cell) == label(image));
        symmetries.retain(|it| board.keeps_cuts(*lattice, view.inverse().after(it.after(*view))));
        problem.adopt(symmetries);
        problem.anchor_at(problem.loneliest_cell());
        if Problem::has_diamonds(board, pieces) {
            let half = |&square: &Square| problem.point(other_half(square));
            problem.halves = problem.site.squares.iter().map(half).collect();
        }
        problem
    }

    /// Whether the pieces could be made of whole diamonds.
    pub fn has_diamonds(board: &Board, pieces: usize) -> bool {
        board.is_of_diamonds() && (board.area() / 2).is_multiple_of(pieces)
    }

    /// The problem with a cell for each diamond, if that has the solutions that this one leaves out.
    pub fn by_diamonds(&self, split: &Split) -> Option<Self> {
        self.leaves_diamonds().then(|| {
            let mut problem = Problem::within(Lattice::Diamonds, split);
            let symmetries = split.board.isometries_in(Lattice::Diamonds).into_iter();
            problem.adopt(symmetries.map(|it| problem.framed(it.motion)).collect());
            problem.anchor_at(problem.point(self.anchor_square()));
            problem
        })
    }

    /// With no symmetries yet, and any anchor.
    fn within(lattice: Lattice, split: &Split) -> Self {
        let &Split { board, pieces, turning, ref numbers, .. } = split;
        let view @ View { rows, columns, .. } = View::within(lattice, board);
        let site = Site::seen(board, view);
        let weights = Weights::of_labels(board, &site, pieces, numbers.as_deref());
        let weights = weights.with_cuts(board, &site);
        let mut places = Squares::from_fn(rows, columns, |_| None);
        for (cell, &(row, column)) in (0..).zip(&site.points) {
            places.values[row as usize * columns + column as usize] = Some(cell);
        }
        let carriers = site.points.iter().enumerate();
        let loads =
            carriers.flat_map(|(cell, &at)| weights.on(cell).iter().map(move |&it| (at, it)));
        Problem {
            rows,
            columns,
            line: Line::new(&site, Heading::PLAIN),
            loads: loads.collect(),
            pieces,
            size: site.area() / pieces,
            turns: site.grid.turns(turning),
            anchor: site.points[0],
            outwards: Vec::new(),
            symmetries: Vec::new(),
            classes: Classes::default(),
            images: Vec::new(),
            census: None,
            halves: Vec::new(),
            site,
            places,
            weights,
        }
    }

    fn anchor_at(&mut self, anchor: Point) {
        let mut cells = self.site.flood(self.place(anchor).unwrap_or(0), |_, _| true);
        let reached: Bits = Bits::of(cells.iter().copied(), self.site.area());
        cells.extend((0..self.site.area()).filter(|&cell| !reached.contains(cell)));
        self.outwards = cells.into_iter().map(|cell| self.site.points[cell]).collect();
        self.anchor = anchor;
    }

    fn adopt(&mut self, symmetries: Vec<Isometry>) {
        let image = |symmetry: &Isometry, at: usize| {
            let image = self.place(symmetry.apply(self.site.points[self.line.cell(at)?]))?;
            Some(self.line.positions[image] as u32)
        };
        let images =
            |symmetry| (0..self.line.len()).map(|at| image(symmetry, at).unwrap_or(0)).collect();
        let permutation = |symmetry: &Isometry| {
            let images = self.site.points.iter().filter_map(|&it| self.place(symmetry.apply(it)));
            Permutation { images: images.collect(), turn: symmetry.turn, shifts_grid: false }
        };
        let classes = Classes::new(symmetries.iter().map(permutation).collect());
        (self.images, self.classes) = (symmetries.iter().map(images).collect(), classes);
        self.symmetries = symmetries;
    }

    /// For a cell of the board as it was typed.
    pub fn point(&self, square: Square) -> Point {
        self.site.view.apply(self.site.lattice.point(square))
    }

    /// For the position of a cell.
    #[inline]
    pub fn point_at(&self, position: u32) -> Point {
        self.site.points[self.line.cell(position as usize).unwrap_or(0)]
    }

    /// The position onto which an isometry carries a point, if that is on the board.
    #[inline]
    pub fn positions_by(&self, copy: Isometry) -> impl Fn(&Point) -> u32 + use<> {
        let [down, right] =
            [(1, 0), (0, 1)].map(|step| self.line.offset(copy.turn.apply(step)) as i32);
        let origin =
            (self.line.offset(copy.apply((0, 0))) - self.line.offset(self.site.points[0])) as i32;
        move |&(row, column)| {
            origin.wrapping_add(row.wrapping_mul(down)).wrapping_add(column.wrapping_mul(right))
                as u32
        }
    }

    pub fn anchor_square(&self) -> Square {
        self.site.squares[self.place(self.anchor).unwrap_or(0)]
    }

    pub fn no_cells<const N: usize>(&self) -> Rows<N> {
        Rows::empty(self.rows, self.site.grid)
    }

    /// A motion of the board as it was typed, as the search sees it.
    pub fn framed(&self, motion: Isometry) -> Isometry {
        self.site.view.after(motion.after(self.site.view.inverse()))
    }

    pub fn leaves_diamonds(&self) -> bool {
        !self.halves.is_empty()
    }

    /// The other half of a cell's diamond, if those are left to another problem.
    pub fn half(&self, cell: Point) -> Option<Point> {
        self.halves.get(self.place(cell)?).copied()
    }

    /// Whether the solutions with this piece are left to the problem by diamonds.
    pub fn leaves(&self, piece: impl IntoIterator<Item = Point>) -> bool {
        self.leaves_diamonds() && {
            let piece = FxHashSet::from_iter(piece);
            piece.iter().all(|&cell| self.half(cell).is_some_and(|it| piece.contains(&it)))
        }
    }

    pub fn all_turns(&self) -> &'static [Turn] {
        self.site.grid.turns(Turning::Flip)
    }

    /// The cell with the fewest others near it, through which the fewest pieces pass.
    fn loneliest_cell(&self) -> Point {
        let reach = (self.size.isqrt() as i32).clamp(1, 8);
        let crowding = |&(r, c): &Point| -> i32 {
            let offsets = (-reach..=reach).flat_map(|dr| (-reach..=reach).map(move |dc| (dr, dc)));
            let near = offsets.filter(|(dr, dc)| self.place((r + dr, c + dc)).is_some());
            near.map(|(dr, dc)| (reach + 1 - dr.abs() - dc.abs()).max(0)).sum()
        };
        self.site.points.iter().copied().min_by_key(crowding).unwrap_or(self.anchor)
    }

    #[inline]
    pub fn place(&self, (row, column): Point) -> Option<usize> {
        self.places.get((row as usize, column as usize)).map(|place| place as usize)
    }

    #[inline]
    pub fn loads_at(&self, cell: Point) -> &[Load] {
        self.place(cell).map_or(&[], |place| self.weights.on(place))
    }

    /// The piece of each cell, numbered in reading order, so that equal dissections are equal.
    pub fn labelling<P: IntoIterator<Item = usize>>(
        &self,
        pieces: impl Iterator<Item = P>,
    ) -> Vec<u32> {
        let mut labels = vec![0; self.site.area()];
        for (piece, places) in (0..).zip(pieces) {
            places.into_iter().for_each(|place| labels[place] = piece);
        }
        renumbered(labels.into_iter(), self.pieces)
    }

    /// Some of its cells, in the picture of the board as it was typed.
    pub fn picture_of(&self, cells: &[Point]) -> Squares<()> {
        let places = FxHashSet::from_iter(cells.iter().filter_map(|&cell| self.place(cell)));
        self.site.picture(|cell| places.contains(&cell).then_some(()))
    }

    pub fn dissection(&self, labels: &[u32]) -> Dissection {
        Dissection::unnamed(self.site.picture(|cell| Some(labels[cell])), self.pieces)
    }
}
