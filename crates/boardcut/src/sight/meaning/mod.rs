//! Decides what a survey's measures mean.
//!
//! Every decision compares a measure with a threshold. So the whole reading is made three times, with
//! the thresholds as they are, lower and higher. Wherever the readings differ, the picture is unclear.

mod clutter;
mod doubts;
mod enclosure;
mod field;
mod marks;
mod outline;
mod pieces;
mod shading;
mod tints;
mod walls;

use std::collections::BTreeSet;

use super::Viewing;
use super::survey::Survey;
use crate::error::Result;
use crate::grid::{Board, Dissection, Grid, Square, Squares};
use field::Field;
use marks::Marks;
use tints::Tints;
use walls::Lines;

const BIASES: [f32; 2] = [0.8, 1.25];
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// Some cells of the lattice.
type Cells = Squares<()>;
/// The cells on the two sides of a side, the lesser first.
type Side = [Square; 2];

/// A survey, with the thresholds of one bias.
struct Look<'a> {
    survey: &'a Survey<'a>,
    viewing: &'a Viewing,
    bias: f32,
    lines: Lines<'a>,
    tints: Tints,
}

/// One reading, in the rows and columns of the lattice.
pub struct Reading {
    cells: Cells,
    /// Cells with the same number have the same mark.
    marks: Squares<u32>,
    /// The dark cells, if they are chequered and colours are wanted.
    dark: Option<Cells>,
    cuts: BTreeSet<Side>,
    pieces: Option<Squares<u32>>,
    pub manner: &'static str,
    pub notes: Vec<&'static str>,
    pub doubts: Vec<(Option<Square>, &'static str)>,
}

/// There is none if the lattice holds no cells that could be a board.
pub fn read(survey: &Survey, viewing: &Viewing) -> Option<Reading> {
    let look = |bias| {
        let (lines, tints) = (Lines::new(survey, bias), Tints::new(survey, bias));
        Look { survey, viewing, bias, lines, tints }
    };
    let (plain, mut marks) = (look(1.0), Marks::default());
    let mut reading = Reading::new(&plain, &mut marks)?;
    doubts::add(&plain, &mut reading);
    for bias in BIASES {
        if reading.doubts.is_empty() {
            let other = Reading::new(&look(bias), &mut marks);
            reading.doubts.extend(doubts::difference(&reading, other.as_ref()));
        }
    }
    Some(reading)
}

impl Reading {
    fn new(look: &Look, marks: &mut Marks) -> Option<Self> {
        let field = Field::new(look)?;
        let mut reading = Reading {
            cells: field.cells.clone(),
            marks: field.cells.map(|_, ()| None),
            dark: None,
            cuts: BTreeSet::new(),
            pieces: None,
            manner: if field.is_outlined {
                "the cells within its bold outline"
            } else {
                "the cells within its lines"
            },
            notes: Vec::new(),
            doubts: field.doubts.clone(),
        };
        if look.viewing.is_answer {
            pieces::read(look, &field, marks, &mut reading);
        } else {
            shading::read(look, &field, &mut reading);
            walls::read_cuts(look, &mut reading);
            marks.read(look, &mut reading);
        }
        (count(&reading.cells) > 0).then_some(reading)
    }

    fn doubt(&mut self, cell: Option<Square>, cause: &'static str) {
        self.doubts.push((cell, cause));
    }

    /// The board, the pieces, and the place in the lattice of their top left corner.
    pub fn shapes(&self) -> Result<(Board, Option<Dissection>, (i32, i32))> {
        let (marks, (top, left)) = (in_reading_order(&self.marks), self.cells.corner());
        let label = |cell: Square| match &self.dark {
            Some(dark) => Some(if dark.get(cell).is_some() { "b" } else { "w" }),
            None => marks.get(cell).map(|it| &LETTERS[it as usize % LETTERS.len()..][..1]),
        };
        let signed = |(row, column): Square| (row as i32, column as i32);
        let cells = self.cells.iter().map(|(cell, ())| (signed(cell), label(cell)));
        let own = |cell| ((signed(cell).0 - top) as usize, (signed(cell).1 - left) as usize);
        let board = Board::on_grid(self.cells.grid, cells)?
            .with_cuts(self.cuts.iter().map(|sides| sides.map(own)))?;
        let pieces = self.pieces.as_ref().map(|it| Dissection::unnamed(it.cropped(), count(it)));
        Ok((board, pieces, (top, left)))
    }
}

/// With its numbers given afresh, from 0.
fn in_reading_order(numbers: &Squares<u32>) -> Squares<u32> {
    let mut known = rustc_hash::FxHashMap::default();
    numbers.map(|_, number| {
        let fresh = known.len() as u32;
        Some(*known.entry(number).or_insert(fresh))
    })
}

fn count<T: Copy>(cells: &Squares<T>) -> usize {
    cells.iter().count()
}

fn first<T: Copy>(cells: &Squares<T>) -> Option<Square> {
    cells.iter().next().map(|it| it.0)
}

fn only<T: Copy>(cells: &Squares<T>, is_kept: impl Fn(Square) -> bool) -> Cells {
    cells.map(|cell, _| is_kept(cell).then_some(()))
}

fn has(cells: &Cells, cell: Square) -> bool {
    cells.get(cell).is_some()
}

fn is_rectangle(cells: &Cells) -> bool {
    let tight = cells.cropped();
    cells.grid == Grid::Square && count(cells) == tight.rows * tight.columns
}

/// The sides between two of some cells.
fn inner_sides(cells: &Cells) -> impl Iterator<Item = Side> + '_ {
    cells.iter().flat_map(move |(cell, ())| {
        let later =
            cells.grid.neighbours(cell).filter(move |&near| near > cell && has(cells, near));
        later.map(move |near| [cell, near])
    })
}

/// The sides round some cells, each with the cell inside first.
fn rim(cells: &Cells) -> impl Iterator<Item = [Square; 2]> + '_ {
    cells.iter().flat_map(move |(cell, ())| {
        cells
            .grid
            .neighbours(cell)
            .filter(move |&near| !has(cells, near))
            .map(move |near| [cell, near])
    })
}

/// The share of some things that pass a test. Of none, it is 0.
fn share<T>(all: impl Iterator<Item = T>, passes: impl Fn(T) -> bool) -> f32 {
    let (passed, all) =
        all.fold((0.0, 0.0), |(passed, all), it| (passed + f32::from(passes(it)), all + 1.0));
    passed / f32::max(all, 1.0)
}

/// Some cells, divided into the parts that hang together.
struct Regions {
    of: Squares<u32>,
    sizes: Vec<usize>,
}

impl Regions {
    fn new(cells: &Cells, is_joined: impl Fn(Side) -> bool) -> Self {
        let (of, count) = cells.parts(|a, b| is_joined([a.min(b), a.max(b)]));
        let mut sizes = vec![0; count];
        of.iter().for_each(|(_, region)| sizes[region as usize] += 1);
        Regions { of, sizes }
    }

    fn at(&self, cell: Square) -> Option<usize> {
        self.of.get(cell).map(|it| it as usize)
    }

    /// The cells of the region that a cell is in.
    fn size(&self, cell: Square) -> usize {
        self.at(cell).map_or(0, |region| self.sizes[region])
    }

    /// For each region, whether it has any of these cells.
    fn holding(&self, cells: impl Iterator<Item = Square>) -> Vec<bool> {
        let mut holds = vec![false; self.sizes.len()];
        cells.filter_map(|cell| self.at(cell)).for_each(|region| holds[region] = true);
        holds
    }

    /// The cells of the regions that have none of these.
    fn without(&self, cells: impl Iterator<Item = Square>) -> Cells {
        let holds = self.holding(cells);
        self.of.map(|_, region| (!holds[region as usize]).then_some(()))
    }
}
