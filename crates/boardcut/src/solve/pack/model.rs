//! A puzzle as an exact cover: the cells in one line, and every way to lay each piece on them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::grid::{Copies, Grid, Piece, Puzzle, Square, Turning, View};
use crate::search::{Budget, Flow};
use crate::solve::base::{Bits, Heading, Line, Site};
use crate::solve::cover::{Cover, Kit, Layings};

pub struct Model<'a> {
    pub puzzle: &'a Puzzle,
    pub turning: Turning,
    pub site: Site,
    pub line: Line,
    pub cover: Cover,
    /// For each kind, the pieces that can lie in just those places, and so cannot be told apart.
    pub pieces: Vec<Vec<usize>>,
    /// For each piece, its copies less those that are placed in advance.
    pub unplaced: Vec<Copies>,
}

/// A size and some layings, and the pieces that have just those.
type Alike = ((usize, Layings), Vec<usize>);

/// The board while its pieces are tried on it.
struct Tray<'a> {
    puzzle: &'a Puzzle,
    site: Site,
    line: Line,
    open: Bits,
}

impl<'a> Model<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        turning: Turning,
        heading: Heading,
        budget: &Budget,
    ) -> Flow<Self> {
        let tray = Tray::new(puzzle, heading);
        let mut unplaced = Vec::from_iter(puzzle.pieces.iter().map(|piece| piece.copies));
        for &(piece, _) in &puzzle.placed {
            let Copies { least, most } = &mut unplaced[piece];
            (*least, *most) = (least.saturating_sub(1), most.saturating_sub(1));
        }
        let (mut kit, mut pieces) = (Kit::default(), Vec::new());
        let mut add = |own: Vec<usize>, size, copies: Copies, layings: Layings| {
            if copies.most > 0 && (copies.least > 0 || !layings.is_empty()) {
                kit.add(size, copies, own.is_empty(), layings);
                pieces.push(own);
            }
        };
        for ((size, layings), own) in tray.kinds(turning, budget)? {
            let sum = |sum: Copies, &piece: &usize| Copies {
                least: sum.least + unplaced[piece].least,
                most: sum.most.saturating_add(unplaced[piece].most),
            };
            let copies = own.iter().fold(Copies::NONE, sum);
            add(own, size, copies, layings);
        }
        let mut starts = vec![Vec::new(); puzzle.gaps.len()];
        for at in tray.open.iter() {
            puzzle
                .gap_at(square(&tray.site, &tray.line, at))
                .inspect(|&gap| starts[gap].push(at as u32));
        }
        for (gap, starts) in puzzle.gaps.iter().zip(starts) {
            let layings = (!starts.is_empty()).then(|| (vec![0], starts));
            add(Vec::new(), 1, gap.copies, layings.into_iter().collect());
        }
        let Tray { site, line, open, .. } = tray;
        Ok(Model {
            puzzle,
            turning,
            cover: Cover::new(&line, open, kit),
            site,
            line,
            pieces,
            unplaced,
        })
    }

    /// For a cell of the board.
    pub fn position(&self, square: Square) -> usize {
        self.site.cell(square).map_or(usize::MAX, |cell| self.line.positions[cell])
    }

    pub fn square(&self, position: usize) -> Square {
        square(&self.site, &self.line, position)
    }

    /// The fast paths that work with rectangles need this.
    pub fn has_squares(&self) -> bool {
        self.site.grid == Grid::Square
    }

    /// The rows and columns of the line, if it runs along those of a rectangle of squares that is
    /// all open.
    pub fn rectangle(&self) -> Option<(usize, usize)> {
        let (stride, Cover { length, area, .. }) = (self.line.stride, &self.cover);
        let (rows, columns) = ((length + 1) / stride, stride - 1);
        let is_full =
            *area == rows * columns && self.cover.open.iter().all(|at| at % stride < columns);
        (self.has_squares() && self.line.steps == [1, stride] && is_full).then_some((rows, columns))
    }
}

fn square(site: &Site, line: &Line, position: usize) -> Square {
    line.cell(position).map_or((usize::MAX, usize::MAX), |cell| site.squares[cell])
}

impl<'a> Tray<'a> {
    fn new(puzzle: &'a Puzzle, heading: Heading) -> Self {
        let site = Site::seen(&puzzle.board, View::of(&puzzle.board));
        let line = Line::new(&site, heading);
        let mut open = Bits::of(line.positions.iter().copied(), line.len());
        let placed =
            puzzle.placed.iter().flat_map(|(_, cells)| cells).filter_map(|&it| site.cell(it));
        placed.for_each(|cell| open.toggle(line.positions[cell]));
        Tray { puzzle, site, line, open }
    }

    /// Awkward kinds go first, which finds a first packing sooner.
    fn kinds(&self, turning: Turning, budget: &Budget) -> Flow<Vec<Alike>> {
        let (pieces, mut by_shape) = (&self.puzzle.pieces, FxHashMap::<_, Vec<usize>>::default());
        for (number, piece) in pieces.iter().enumerate() {
            by_shape.entry((&piece.shape, piece.is_one_sided)).or_default().push(number);
        }
        let (mut alike, mut bytes) = (BTreeMap::<_, Vec<usize>>::new(), 0);
        for numbers in by_shape.into_values() {
            let piece = &pieces[numbers[0]];
            let layings = self.layings(piece, turning, budget)?;
            // The tables of the search take as much again.
            bytes += 2 * layings.values().map(|starts| size_of_val(&starts[..])).sum::<usize>();
            budget.control.require_memory_so_far(bytes as f64)?;
            alike.entry((piece.shape.area(), layings)).or_default().extend(numbers);
        }
        alike.values_mut().for_each(|numbers| numbers.sort_unstable());
        let mut kinds = Vec::from_iter(alike);
        kinds.sort_by_key(|((size, _), numbers)| {
            let shape = &pieces[numbers[0]].shape;
            (Reverse((*size, shape.rows() * shape.columns())), numbers[0])
        });
        Ok(kinds)
    }

    fn layings(&self, piece: &Piece, turning: Turning, budget: &Budget) -> Flow<Layings> {
        let Tray { puzzle: Puzzle { board, .. }, site, line, open } = self;
        let (grid, guises, mut layings) = (site.grid, piece.guises(), Layings::new());
        let is_coloured = piece.shape.has_labels() && board.has_labels();
        let shows_facing = grid.shows_facing(piece.shape.area());
        let turns = grid.turns(piece.turning(turning));
        for (guise, &turn) in guises.iter().flat_map(|it| turns.iter().map(move |turn| (it, turn)))
        {
            let points =
                guise.iter().map(|spot| site.view.apply(turn.apply(grid.point(spot.cell))));
            let Some(turned) = line.offsets(points) else { continue };
            let mut offsets = turned.clone();
            offsets.sort_unstable();
            if !is_coloured && shows_facing && layings.contains_key(&offsets) {
                continue;
            }
            budget.spend(site.area() as u64)?;
            let fits = |&start: &usize| {
                let below = |offset: u32| square(site, line, start + offset as usize);
                let mut spots = guise.iter().zip(&turned);
                offsets.iter().rev().all(|&offset| open.contains(start + offset as usize))
                    && (!is_coloured
                        || spots.all(|(spot, &at)| piece.suits(spot, board, below(at))))
                    && (shows_facing || grid.turns_onto(turn, guise[0].cell, below(turned[0])))
            };
            let starts = Vec::from_iter(open.iter().filter(fits).map(|start| start as u32));
            layings.entry(offsets).or_default().extend(starts);
        }
        layings.retain(|_, starts| {
            starts.sort_unstable();
            starts.dedup();
            !starts.is_empty()
        });
        Ok(layings)
    }
}
