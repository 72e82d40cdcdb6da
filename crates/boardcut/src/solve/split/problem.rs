//! A board as the search sees it: upright, so that its rows are short.

use rustc_hash::FxHashSet;

use crate::grid::{
    Board, Convention, Dissection, Frame, Isometry, Lattice, Point, Squares, Turn, Turning,
    other_half, symmetries_of,
};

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
    pub frame: Frame,
    /// The place of each cell of the board as it was typed.
    typed: Squares<u32>,
    /// In reading order.
    pub cells: Vec<Point>,
    /// Each cell's place in `cells`.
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
    /// Those of the board that keep its marks, the identity first.
    pub symmetries: Vec<Isometry>,
    /// Where pieces of whole diamonds are left to another problem, the other half of each cell.
    halves: Vec<Point>,
}

impl Problem {
    /// The cells and the marks must divide by `pieces`.
    pub fn new(board: &Board, pieces: usize, turning: Turning) -> Self {
        let mut problem = Problem::within(Lattice::Cells(board.grid()), board, pieces, turning);
        let labels = |cell| problem.place(cell).map(|place| problem.labels[place]);
        problem.symmetries = symmetries_of(&problem.cells, problem.all_turns(), |cell, image| {
            labels(cell) == labels(image)
        });
        problem.anchor = problem.loneliest_cell();
        if Problem::has_diamonds(board, pieces) {
            let frame = problem.frame;
            let half = |&cell: &Point| frame.point(other_half(frame.cell(cell)));
            problem.halves = problem.cells.iter().map(half).collect();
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
            problem.symmetries = symmetries.map(|it| problem.framed(it.motion)).collect();
            problem.anchor = problem.frame.point(self.frame.cell(self.anchor));
            problem
        })
    }

    /// With no symmetries yet, and any anchor.
    fn within(lattice: Lattice, board: &Board, pieces: usize, turning: Turning) -> Self {
        let frame @ Frame { rows, columns, .. } = Frame::within(lattice, board);
        let index = |(r, c): Point| r as usize * columns + c as usize;
        let mut held = vec![None; rows * columns];
        for (cell, label) in board.cells.iter() {
            let Labels(own) =
                held[index(frame.point(cell))].get_or_insert(Labels([Labels::BLANK; 2]));
            label.inspect(|&label| *own = [label, own[0]]);
        }
        let (mut cells, mut labels) = (Vec::new(), Vec::new());
        let places = Squares::from_fn(rows, columns, |(r, c)| {
            labels.push(held[r * columns + c]?);
            cells.push((r as i32, c as i32));
            Some(cells.len() as u32 - 1)
        });
        let marks =
            cells.iter().zip(&labels).flat_map(|(&at, own)| own.iter().map(move |it| (at, it)));
        Problem {
            rows,
            columns,
            frame,
            typed: board.cells.map(|cell, _| places.values[index(frame.point(cell))]),
            marks: marks.collect(),
            shares: board.tallies().iter().map(|tally| (tally / pieces) as u32).collect(),
            pieces,
            size: cells.len() / pieces,
            turns: frame.grid.turns(turning),
            anchor: cells[0],
            symmetries: Vec::new(),
            halves: Vec::new(),
            cells,
            places,
            labels,
        }
    }

    /// A motion of the board as it was typed, as the search sees it.
    pub fn framed(&self, motion: Isometry) -> Isometry {
        self.frame.isometry.after(motion.after(self.frame.isometry.inverse()))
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
        self.frame.grid.turns(Turning::Flip)
    }

    /// Along one line, with a gap after each row so that no shape can wrap round.
    #[inline]
    pub fn position(&self, (row, column): Point) -> i32 {
        row * (self.columns as i32 + 1) + column
    }

    /// The cell with the fewest others near it, through which the fewest pieces pass.
    fn loneliest_cell(&self) -> Point {
        let reach = (self.size.isqrt() as i32).clamp(1, 8);
        let crowding = |&(r, c): &Point| -> i32 {
            let offsets = (-reach..=reach).flat_map(|dr| (-reach..=reach).map(move |dc| (dr, dc)));
            let near = offsets.filter(|(dr, dc)| self.place((r + dr, c + dc)).is_some());
            near.map(|(dr, dc)| (reach + 1 - dr.abs() - dc.abs()).max(0)).sum()
        };
        self.cells.iter().copied().min_by_key(crowding).unwrap_or(self.anchor)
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
        let mut labels = vec![0; self.cells.len()];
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
        let places = self.cells.iter().filter_map(|&cell| self.place(symmetry.apply(cell)));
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
        self.typed.map(|_, place| places.contains(&(place as usize)).then_some(()))
    }

    pub fn dissection(&self, labels: &[u32]) -> Dissection {
        Dissection::unnamed(self.typed.map(|_, place| Some(labels[place as usize])), self.pieces)
    }
}
