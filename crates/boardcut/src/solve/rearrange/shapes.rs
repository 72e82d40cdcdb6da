//! The board and the target as the search sees them: one above the other, and the target in every facing.

use super::{Rearrange, Rearrangement};
use crate::grid::{
    Board, Dissection, Grid, Isometry, Lattice, Point, Square, Turn, View, other_half,
};
use crate::solve::base::{Bits, Cell, Classes, Site, Words};

/// A cell of either shape, as a row and a column. The rows of the target follow those of the board.
pub type Spot = Point;

/// No spot, and no point of a facing.
pub const NOWHERE: [u16; 2] = [u16::MAX; 2];

/// What must be the same for one cell to land on another: its colour, and the way that it points.
pub type Look = (u16, u8);

pub struct Shapes {
    pub grid: Grid,
    /// The board, and the target.
    pub sites: [Site; 2],
    /// The rows of the board, those of both shapes, and the columns of the wider.
    pub board_rows: usize,
    pub rows: usize,
    pub columns: usize,
    /// What is known of each spot, row after row.
    places: Vec<Place>,
    /// The bits that tell the colours apart.
    pub colour_bits: usize,
    pub facings: Vec<Facing>,
    pub classes: Classes,
    /// The turns of those symmetries of each shape that a piece may follow, as the search sees them.
    pub symmetries: [Vec<Turn>; 2],
}

#[derive(Clone, Copy, Default)]
pub struct Place {
    pub cell: Cell,
    pub look: Look,
    /// How many cells lie near it. Few pieces can pass through a spot that has few.
    pub crowding: u32,
    /// The other half of its diamond, if it has one.
    pub half: Option<Spot>,
}

/// The target, turned so that a motion from the board is a slide.
pub struct Facing {
    /// It carries the target's own view onto this one.
    pub turn: Turn,
    /// Whether it is moved by half a square each way, as only whole diamonds can be.
    pub is_shifted: bool,
    pub rows: usize,
    pub columns: usize,
    /// The spot at each point, and its look there.
    spots: Vec<([u16; 2], Look)>,
    /// The point of each spot of the target.
    points: Vec<[u16; 2]>,
    /// Its cells, and then those that have each bit of a colour.
    pub planes: Vec<Bits>,
    /// The bits of a row of a plane, and those before its first column, so that a window may overhang.
    stride: usize,
    margin: usize,
}

/// A point of the board plus the slide is a point of the facing.
#[derive(Clone, Copy)]
pub struct Motion<'a> {
    pub facing: &'a Facing,
    pub slide: Point,
}

#[inline(always)]
fn unpacked(point: [u16; 2]) -> Option<Point> {
    (point != NOWHERE).then_some((point[0].into(), point[1].into()))
}

fn packed((row, column): Point) -> [u16; 2] {
    [row as u16, column as u16]
}

impl Shapes {
    pub fn new(puzzle: &Rearrange) -> Self {
        // Labels that need not match must not break a symmetry either.
        let (given, grid) = ([puzzle.board, puzzle.target], puzzle.board.grid());
        let plain = given.map(Board::plain);
        let boards = if puzzle.has_colours() { given } else { plain.each_ref() };
        let views = boards.map(View::of);
        let sites = [0, 1].map(|side| Site::seen(boards[side], views[side]));
        let colours = if puzzle.has_colours() { &puzzle.board.labels[..] } else { &[] };
        let turns = grid.turns(puzzle.turning);
        let symmetries = [0, 1].map(|side| {
            let (view, all) =
                (views[side].isometry, boards[side].isometries_in(Lattice::Cells(grid)));
            let allowed = all.into_iter().filter(|it| turns.contains(&it.motion.turn));
            allowed.map(|it| view.after(it.motion).after(view.inverse()).turn).collect()
        });
        let (rows, columns) =
            (views[0].rows + views[1].rows, views[0].columns.max(views[1].columns));
        let mut shapes = Shapes {
            grid,
            board_rows: views[0].rows,
            rows,
            columns,
            places: vec![Place::default(); rows * columns],
            colour_bits: (usize::BITS - colours.len().leading_zeros()) as usize,
            facings: Vec::new(),
            classes: Classes::of(boards[0], &sites[0]),
            symmetries,
            sites,
        };
        (0..2).for_each(|side| shapes.survey(side, boards[side], colours));
        let is_whole =
            |shape: &Board, at: Square| shape.cells.get(at) == shape.cells.get(other_half(at));
        let has_diamonds =
            |shape: &Board| shape.cells().any(|at| shape.cells.get(other_half(at)).is_some());
        let may_shift = grid.facts().has_diamonds && boards.into_iter().all(has_diamonds);
        let shift = Isometry::carrying(Turn::IDENTITY, (0, 0), (1, 0));
        let shifted = |at: Square| {
            let is_one_colour = !puzzle.has_colours() || is_whole(puzzle.target, at);
            shapes.sites[1].cell(other_half(at)).filter(|_| is_one_colour)?;
            Lattice::Diamonds.carry(at, shift)
        };
        let unshifted = turns.iter().filter_map(|&turn| Facing::new(&shapes, turn, false, &Some));
        let others = turns.iter().filter(|_| may_shift);
        let others = others.filter_map(|&turn| Facing::new(&shapes, turn, true, &shifted));
        shapes.facings = unshifted.chain(others).collect();
        shapes
    }

    fn survey(&mut self, side: usize, shape: &Board, colours: &[String]) {
        const REACH: usize = 4;
        let site = &self.sites[side];
        let (mut seen, mut rim, mut next) = (vec![usize::MAX; site.area()], Vec::new(), Vec::new());
        for (cell, &square @ (row, column)) in site.squares.iter().enumerate() {
            let label = shape.label(row, column);
            let colour = colours.iter().position(|it| Some(&**it) == label).map_or(0, |it| it + 1);
            let (mut crowding, spot) = (0, self.spot(side, cell));
            rim.splice(.., [cell]);
            for nearness in (1..=REACH).rev() {
                let beside = rim.drain(..).flat_map(|it: Cell| site.neighbours[it].iter().copied());
                next.extend(beside.filter(|&it| std::mem::replace(&mut seen[it], cell) != cell));
                crowding += (nearness * next.len()) as u32;
                std::mem::swap(&mut rim, &mut next);
            }
            let half =
                self.grid.facts().has_diamonds.then(|| site.cell(other_half(square))).flatten();
            self.places[spot.0 as usize * self.columns + spot.1 as usize] = Place {
                cell,
                look: (colour as u16, self.grid.profile(square, site.view.turn)),
                crowding,
                half: half.map(|half| self.spot(side, half)),
            };
        }
    }

    pub fn spot(&self, side: usize, cell: Cell) -> Spot {
        let (row, column) = self.sites[side].points[cell];
        (row + (side * self.board_rows) as i32, column)
    }

    #[inline(always)]
    pub fn place(&self, (row, column): Spot) -> &Place {
        &self.places[row as usize * self.columns + column as usize]
    }

    #[inline(always)]
    pub fn is_on_board(&self, spot: Spot) -> bool {
        (spot.0 as usize) < self.board_rows
    }

    /// The spot of the other shape that a motion pairs with this one, which it must have on both.
    #[inline(always)]
    pub fn carry(&self, Motion { facing, slide }: Motion, spot: Spot) -> Spot {
        if self.is_on_board(spot) {
            let point = (spot.0 + slide.0) as usize * facing.columns + (spot.1 + slide.1) as usize;
            let [row, column] = facing.spots[point].0;
            (row.into(), column.into())
        } else {
            let (row, column) = self.point(facing, spot).unwrap_or_default();
            (row - slide.0, column - slide.1)
        }
    }

    /// Where a facing has a spot of the target, if it has it.
    #[inline(always)]
    pub fn point(&self, facing: &Facing, (row, column): Spot) -> Option<Point> {
        unpacked(facing.points[(row as usize - self.board_rows) * self.columns + column as usize])
    }

    /// From the piece at each cell of the board and of the target.
    pub fn answer(&self, labels: [&[u32]; 2], pieces: usize) -> Rearrangement {
        let [cut, filling] =
            [0, 1].map(|side| self.sites[side].picture(|cell| Some(labels[side][cell])));
        let (own, mut numbers) = (Dissection::unnamed(cut.clone(), pieces), vec![0; pieces]);
        cut.iter().zip(own.squares.iter()).for_each(|(old, new)| numbers[old.1 as usize] = new.1);
        let target = Dissection::numbered(filling.map(|_, it| Some(numbers[it as usize])), pieces);
        Rearrangement { cut: own, target }
    }
}

impl Facing {
    /// `turn` is that of the shapes as they were typed. `guise` says where each cell of the target lies
    /// before that, if it is to be kept. `None` if none is.
    fn new(
        shapes: &Shapes,
        turn: Turn,
        is_shifted: bool,
        guise: &dyn Fn(Square) -> Option<Square>,
    ) -> Option<Self> {
        let ([board, target], grid) = (&shapes.sites, shapes.grid);
        let turn = board.view.turn.after(turn);
        let cells = target.squares.iter().enumerate();
        let cells = Vec::from_iter(
            cells.filter_map(|(cell, &at)| Some((shapes.spot(1, cell), guise(at)?))),
        );
        let own = Vec::from_iter(cells.iter().map(|it| grid.point(it.1)));
        let view = Isometry::into_corner(turn, (!own.is_empty()).then_some(&own)?);
        let (rows, columns) = view.extent(&own);
        let margin = if shapes.columns > 128 { 1024 } else { shapes.columns.next_multiple_of(64) };
        let stride = columns.next_multiple_of(64) + 2 * margin + 64;
        let mut facing = Facing {
            turn: turn.after(target.view.turn.inverse()),
            is_shifted,
            rows,
            columns,
            spots: vec![(NOWHERE, Look::default()); rows * columns],
            points: vec![NOWHERE; (shapes.rows - shapes.board_rows) * shapes.columns],
            planes: vec![Bits::empty(rows * stride); 1 + shapes.colour_bits],
            stride,
            margin,
        };
        for ((spot, square), point) in cells.into_iter().zip(own) {
            let (point, colour) = (view.apply(point), shapes.place(spot).look.0);
            let (bit, look) = (facing.bit(point), (colour, grid.profile(square, turn)));
            facing.spots[point.0 as usize * columns + point.1 as usize] = (packed(spot), look);
            facing.points
                [(spot.0 as usize - shapes.board_rows) * shapes.columns + spot.1 as usize] =
                packed(point);
            let planes = facing.planes.iter_mut().enumerate();
            planes
                .filter(|(plane, _)| (2 * colour + 1) >> plane & 1 == 1)
                .for_each(|it| it.1.insert(bit));
        }
        Some(facing)
    }

    /// The spot at any point, if there is one, and its look.
    #[inline(always)]
    pub fn at(&self, (row, column): Point) -> Option<(Spot, Look)> {
        ((row as usize) < self.rows && (column as usize) < self.columns).then_some(())?;
        let (spot, look) = self.spots[row as usize * self.columns + column as usize];
        Some((unpacked(spot)?, look))
    }

    /// Where a point lies in a plane. It may be a row of the board to the left of the facing.
    #[inline(always)]
    pub fn bit(&self, (row, column): Point) -> usize {
        row as usize * self.stride + (column + self.margin as i32) as usize
    }

    /// A row of a plane, from a point on.
    #[inline(always)]
    pub fn window<W: Words>(&self, plane: &Bits, point: Point) -> Bits<W> {
        plane.window(self.bit(point), 0)
    }
}

impl Motion<'_> {
    /// Those of so many rows of the board that land on the facing.
    #[inline(always)]
    pub fn rows(self, board_rows: usize) -> std::ops::Range<usize> {
        (-self.slide.0).max(0) as usize
            ..board_rows.min((self.facing.rows as i32 - self.slide.0) as usize)
    }
}
