//! A board as the search sees it: upright, so that its rows are short.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::grid::{
    Board, Convention, Dissection, Isometry, Lattice, Point, Square, Squares, Turn, Turning, View,
    other_half, symmetries_of,
};
use crate::solve::base::{Bits, Heading, Line, Rows, Site};

/// Calls a function for the words that a row takes. The shorter side of a board is at most 1,000.
macro_rules! by_width {
    ($problem:ident, $($function:ident)::+ ($($argument:expr),*)) => {
        match $problem.columns {
            ..=64 => $($function)::+::<1>($($argument),*),
            65..=128 => $($function)::+::<2>($($argument),*),
            _ => $($function)::+::<16>($($argument),*),
        }
    };
}
pub(super) use by_width;

/// The labels on a point. A diamond may have one on each half.
#[derive(Clone, Copy, PartialEq)]
pub struct Labels([u32; 2]);

impl Labels {
    const BLANK: u32 = u32::MAX;

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        self.0.into_iter().take_while(|&it| it != Labels::BLANK).map(|it| it as usize)
    }
}

pub struct Problem {
    pub rows: usize,
    pub columns: usize,
    pub site: Site,
    pub line: Line,
    /// The cell at each point.
    places: Squares<u32>,
    /// The labels of each cell, and each mark with its cell.
    pub labels: Vec<Labels>,
    pub marks: Vec<(Point, usize)>,
    /// How many of each mark a piece holds.
    pub shares: Vec<u32>,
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
    /// Where each of those carries each position.
    pub images: Vec<Arc<[u32]>>,
    /// Where pieces of whole diamonds are left to another problem, the other half of each cell.
    halves: Vec<Point>,
}

impl Problem {
    /// The cells and the marks must divide by `pieces`.
    pub fn new(board: &Board, pieces: usize, turning: Turning) -> Self {
        let mut problem = Problem::within(Lattice::Cells(board.grid()), board, pieces, turning);
        let labels = |cell| problem.place(cell).map(|place| problem.labels[place]);
        let symmetries = symmetries_of(&problem.site.points, problem.all_turns(), |cell, image| {
            labels(cell) == labels(image)
        });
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
    pub fn by_diamonds(&self, board: &Board, turning: Turning) -> Option<Self> {
        self.leaves_diamonds().then(|| {
            let mut problem = Problem::within(Lattice::Diamonds, board, self.pieces, turning);
            let symmetries = board.isometries_in(Lattice::Diamonds).into_iter();
            problem.adopt(symmetries.map(|it| problem.framed(it.motion)).collect());
            problem.anchor_at(problem.point(self.anchor_square()));
            problem
        })
    }

    /// With no symmetries yet, and any anchor.
    fn within(lattice: Lattice, board: &Board, pieces: usize, turning: Turning) -> Self {
        let view @ View { rows, columns, .. } = View::within(lattice, board);
        let site = Site::seen(board, view);
        let mut labels = vec![Labels([Labels::BLANK; 2]); site.area()];
        for (square, label) in board.cells.iter() {
            if let Some((cell, label)) = site.cell(square).zip(label) {
                labels[cell] = Labels([label, labels[cell].0[0]]);
            }
        }
        let mut places = Squares::from_fn(rows, columns, |_| None);
        for (cell, &(row, column)) in (0..).zip(&site.points) {
            places.values[row as usize * columns + column as usize] = Some(cell);
        }
        let marks = site
            .points
            .iter()
            .zip(&labels)
            .flat_map(|(&at, own)| own.iter().map(move |it| (at, it)));
        Problem {
            rows,
            columns,
            line: Line::new(&site, Heading::PLAIN),
            marks: marks.collect(),
            shares: board.tallies().iter().map(|tally| (tally / pieces) as u32).collect(),
            pieces,
            size: site.area() / pieces,
            turns: site.grid.turns(turning),
            anchor: site.points[0],
            outwards: Vec::new(),
            symmetries: Vec::new(),
            images: Vec::new(),
            halves: Vec::new(),
            site,
            places,
            labels,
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
        self.images = symmetries.iter().map(images).collect();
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
    pub fn labels_at(&self, cell: Point) -> Labels {
        self.place(cell).map_or(Labels([Labels::BLANK; 2]), |place| self.labels[place])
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
        self.renumbered(labels.into_iter())
    }

    fn renumbered(&self, labels: impl Iterator<Item = u32>) -> Vec<u32> {
        let (mut numbers, mut count) = (vec![None; self.pieces], 0);
        let number = |label: u32| {
            *numbers[label as usize].get_or_insert_with(|| {
                count += 1;
                count - 1
            })
        };
        labels.map(number).collect()
    }

    fn image(&self, labels: &[u32], symmetry: Isometry) -> Vec<u32> {
        let places = self.site.points.iter().filter_map(|&cell| self.place(symmetry.apply(cell)));
        self.renumbered(places.map(|place| labels[place]))
    }

    pub fn least_image(&self, labels: &[u32], convention: Convention) -> Vec<u32> {
        let counted = self.symmetries[1..]
            .iter()
            .filter(|it| convention != Convention::Rotation || !it.turn.is_mirror());
        counted.map(|&it| self.image(labels, it)).fold(labels.to_vec(), Vec::min)
    }

    pub fn keeps(&self, labels: &[u32], symmetry: Isometry) -> bool {
        symmetry == Isometry::IDENTITY || self.image(labels, symmetry) == labels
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
