//! The settings by which a user says how a picture is to be read.

use serde::{Deserialize, Deserializer, Serialize};

use crate::grid::{Board, Grid};
use crate::names::names;

/// What a blank stands for: a dot, a zero, an empty field or the like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Blank {
    /// No cell.
    Hole,
    /// A cell with no mark.
    Cell,
}

names!(Blank: Hole "hole", Cell "cell");

/// A way to type a picture. No other is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// `#` is a cell, `.` is none, and anything else is a mark. Nothing is guessed.
    Plain,
    /// One character for each square, side by side or evenly spaced.
    Characters,
    /// Several characters for each square, as in `[][]`.
    Wide,
    /// Words or numbers, with spaces between them.
    Words,
    /// Fields between commas, semicolons, tabs or bars.
    Fields,
    /// A program's list of rows, as in `[[1, 1], [0, 1]]`.
    Lists,
    /// A box for each square, as in `[x][ ]`.
    Boxes,
    /// The row and column of each cell.
    Coordinates,
    /// Rows of hexagons or quarter squares, which leave gaps between their cells.
    Staggered,
    /// Triangles whose top left place points down.
    Inverted,
    /// Lines round every square.
    Ruled,
    /// Lines round a board of squares, or round its pieces.
    Walls,
    /// Line art of triangles, hexagons or quarter squares.
    Art,
}

names!(Form: Plain "plain", Characters "characters", Wide "wide", Words "words", Fields "fields",
    Lists "lists", Boxes "boxes", Coordinates "coordinates", Staggered "staggered",
    Inverted "inverted", Ruled "ruled", Walls "walls", Art "art");

impl Form {
    /// It follows "read as" in a sentence.
    pub(super) fn description(self) -> &'static str {
        match self {
            Form::Plain => "the plain form",
            Form::Wide => "wide cells",
            Form::Lists => "a list of rows",
            Form::Coordinates => "(row, column) pairs",
            Form::Staggered => "staggered rows",
            Form::Inverted => "triangles whose top left place points down",
            Form::Ruled => "ruled squares",
            Form::Art => "line art",
            _ => self.name(),
        }
    }
}

/// Settles what a picture may leave in doubt. Serde takes the names of its methods as keys.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields = nullable))]
#[serde(default, deny_unknown_fields)]
pub struct ReadOptions {
    pub(super) blank: Option<Blank>,
    pub(super) cell: Option<String>,
    #[serde(deserialize_with = "width")]
    pub(super) cell_width: Option<usize>,
    pub(super) form: Option<Form>,
    pub(super) grid: Option<Grid>,
    #[serde(rename = "packing")]
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub(super) is_packing: bool,
    #[serde(rename = "sums")]
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub(super) has_sums: bool,
    #[serde(rename = "parts")]
    #[cfg_attr(feature = "typescript", ts(optional = nullable))]
    pub(super) has_parts: bool,
}

fn width<'de, D: Deserializer<'de>>(from: D) -> Result<Option<usize>, D::Error> {
    match Option::deserialize(from)? {
        Some(0 | 9..) => Err(serde::de::Error::custom("give a number from 1 to 8")),
        width => Ok(width),
    }
}

impl ReadOptions {
    /// Leaves everything to the reader.
    pub fn new() -> Self {
        ReadOptions::default()
    }

    /// Says what a blank is.
    #[must_use]
    pub fn blank(self, blank: Blank) -> Self {
        ReadOptions { blank: Some(blank), ..self }
    }

    /// Says which symbol is an unmarked cell. In a picture of two symbols, the other is no cell.
    #[must_use]
    pub fn cell(self, symbol: impl Into<String>) -> Self {
        ReadOptions { cell: Some(symbol.into()), ..self }
    }

    /// Says how many characters make one square, where nothing separates the squares.
    #[must_use]
    pub fn cell_width(self, characters: usize) -> Self {
        ReadOptions { cell_width: Some(characters.max(1)), ..self }
    }

    /// Says in which form the picture is typed.
    #[must_use]
    pub fn form(self, form: Form) -> Self {
        ReadOptions { form: Some(form), ..self }
    }

    /// Says what shape the cells have.
    #[must_use]
    pub fn grid(self, grid: Grid) -> Self {
        ReadOptions { grid: Some(grid), ..self }
    }

    /// Tells a [`Source`](super::Source) that a packing puzzle is meant, so that a fault in a
    /// section is a fault, and the labels of the board are colours or names.
    #[must_use]
    pub fn packing(self, is_packing: bool) -> Self {
        ReadOptions { is_packing, ..self }
    }

    /// Says that the board has numbers to be added, so that every number is a mark, even a 0 or a 1.
    #[must_use]
    pub fn sums(self, has_sums: bool) -> Self {
        ReadOptions { has_sums, ..self }
    }

    /// Says that the board may well be in several parts, as a shape to rearrange often is.
    #[must_use]
    pub fn parts(self, has_parts: bool) -> Self {
        ReadOptions { has_parts, ..self }
    }

    /// Takes the grid of some pieces, unless one is given. Any picture may be of squares unasked.
    pub(crate) fn suggest_grid(self, grid: Option<Grid>) -> Self {
        ReadOptions { grid: self.grid.or(grid.filter(|&grid| grid != Grid::Square)), ..self }
    }

    /// How to read the target of a rearrangement, which lies on the grid of its board unless that is given.
    #[must_use]
    pub fn for_target_of(self, board: &Board) -> Self {
        self.parts(true).suggest_grid(Some(board.grid()))
    }

    /// Whether the user has said what the symbols mean.
    pub(super) fn settles_symbols(&self) -> bool {
        self.blank.is_some() || self.cell.is_some()
    }

    /// These, with each choice of the other's further settings in turn, the fewest first.
    pub(super) fn with_some_of(&self, other: &Self) -> impl Iterator<Item = Self> {
        let mut choices = Vec::from_iter(1..16u32);
        choices.sort_by_key(|choice| choice.count_ones());
        choices.into_iter().map(move |choice| ReadOptions {
            blank: self.blank.or(other.blank.filter(|_| choice & 1 != 0)),
            cell: self.cell.clone().or(other.cell.clone().filter(|_| choice & 2 != 0)),
            cell_width: self.cell_width.or(other.cell_width.filter(|_| choice & 4 != 0)),
            form: self.form.or(other.form.filter(|_| choice & 8 != 0)),
            ..*self
        })
    }

    /// The name and value of each setting that the other lacks.
    pub(super) fn beyond(&self, other: &Self) -> Vec<(&'static str, String)> {
        let all = |it: &Self| {
            [
                ("form", it.form.map(|form| form.to_string())),
                ("cell-width", it.cell_width.map(|width| width.to_string())),
                ("cell", it.cell.clone()),
                ("blank", it.blank.map(|blank| blank.to_string())),
            ]
        };
        let fresh = all(self).into_iter().zip(all(other)).filter(|(own, given)| own != given);
        fresh.filter_map(|((name, value), _)| Some((name, value?))).collect()
    }
}
