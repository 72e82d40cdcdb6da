//! A board as the search sees it: upright, so that its rows are short.

use crate::grid::{
    Board, Convention, Dissection, Frame, Isometry, Point, Squares, Turn, Turning, symmetries_of,
};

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
    /// The label of each cell, and the marked cells with theirs.
    pub labels: Vec<Option<u32>>,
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
}

impl Problem {
    /// The cells and the marks must divide by `pieces`.
    pub fn new(board: &Board, pieces: usize, turning: Turning) -> Self {
        let frame @ Frame { rows, columns, .. } = Frame::of(board);
        let (mut cells, mut labels) = (Vec::new(), Vec::new());
        let places = Squares::from_fn(rows, columns, |(r, c)| {
            labels.push(board.cells.get(frame.cell((r as i32, c as i32)))?);
            cells.push((r as i32, c as i32));
            Some(cells.len() as u32 - 1)
        });
        let place = |(r, c): Point| places.get((r as usize, c as usize));
        let typed = board.cells.map(|cell, _| place(frame.point(cell)));
        let mut problem = Problem {
            rows,
            columns,
            frame,
            typed,
            marks: cells
                .iter()
                .zip(&labels)
                .filter_map(|(&cell, label)| Some((cell, (*label)? as usize)))
                .collect(),
            shares: board.tallies().iter().map(|tally| (tally / pieces) as u32).collect(),
            pieces,
            size: cells.len() / pieces,
            turns: frame.grid.turns(turning),
            anchor: cells[0],
            symmetries: Vec::new(),
            cells,
            places,
            labels,
        };
        let label = |cell| problem.place(cell).map(|place| problem.labels[place]);
        problem.symmetries = symmetries_of(&problem.cells, problem.all_turns(), |cell, image| {
            label(cell) == label(image)
        });
        problem.anchor = problem.loneliest_cell();
        problem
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
    pub fn label(&self, cell: Point) -> Option<usize> {
        self.labels[self.place(cell)?].map(|label| label as usize)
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

    pub fn dissection(&self, labels: &[u32]) -> Dissection {
        Dissection::unnamed(self.typed.map(|_, place| Some(labels[place as usize])), self.pieces)
    }
}
