//! A board of any shape, with labels on some of its cells.

use std::fmt;

use super::squares::{Square, Squares, picture};
use crate::error::{Error, Result};
use crate::{Size, Symmetry};

/// A set of cells, with no empty margin. Rows and columns count from 0 at the top left.
///
/// It displays as `#` for a cell, `.` for none, and its label for a labelled cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// Each cell's place in `labels`, if it has a label.
    pub(crate) cells: Squares<Option<u32>>,
    pub(crate) labels: Vec<String>,
}

impl Board {
    /// A full rectangle with no labels.
    pub fn rectangle(size: Size) -> Self {
        Board {
            cells: Squares::from_fn(size.rows(), size.columns(), |_| Some(None)),
            labels: Vec::new(),
        }
    }

    /// The board without its central square.
    ///
    /// # Errors
    /// If it has no cell at the centre, or no other cell.
    pub fn without_centre(&self) -> Result<Self> {
        let centre = self
            .cells
            .centre()
            .filter(|&centre| self.cells.get(centre).is_some() && self.area() > 1);
        let centre = centre.ok_or_else(|| {
            Error::invalid("there is no central square to remove: that needs two odd sides, and cells around it")
        })?;
        let cells = Squares::from_fn(self.rows(), self.columns(), |at| {
            self.cells.get(at).filter(|_| at != centre)
        });
        Ok(Board { cells: cells.cropped(), labels: self.labels.clone() })
    }

    /// The height of its bounding box.
    pub fn rows(&self) -> usize {
        self.cells.rows
    }

    /// The width of its bounding box.
    pub fn columns(&self) -> usize {
        self.cells.columns
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.cells.iter().count()
    }

    /// Whether there is a cell here.
    pub fn contains(&self, row: usize, column: usize) -> bool {
        self.cells.get((row, column)).is_some()
    }

    /// The label of the cell here, if it has one.
    pub fn label(&self, row: usize, column: usize) -> Option<&str> {
        self.cells.get((row, column))?.map(|label| self.labels[label as usize].as_str())
    }

    /// The same cells, coloured `w` and `b` like a chessboard with a white top left square.
    #[must_use]
    pub fn chequered(&self) -> Self {
        let first = self.cells.iter().next().map_or(0, |((r, c), _)| r + c);
        let colour = |(r, c): Square| Some((first + r + c) as u32 % 2);
        let cells = Squares::from_fn(self.rows(), self.columns(), |at| {
            self.cells.get(at).map(|_| colour(at))
        });
        let used =
            cells.iter().filter_map(|(_, colour)| colour).max().map_or(0, |last| last as usize + 1);
        Board {
            cells,
            labels: (0..used).map(|colour| ["w", "b"][(first + colour) % 2].into()).collect(),
        }
    }

    /// Where a symmetry of its bounding box carries a square.
    pub(crate) fn image(&self, (r, c): Square, symmetry: Symmetry) -> Square {
        let far = symmetry.apply((self.rows() as i32 - 1, self.columns() as i32 - 1));
        let (r, c) = symmetry.apply((r as i32, c as i32));
        ((r - far.0.min(0)) as usize, (c - far.1.min(0)) as usize)
    }

    /// The symmetries that keep its cells and their labels, the identity first.
    pub(crate) fn symmetries(&self) -> impl Iterator<Item = Symmetry> + '_ {
        Symmetry::ALL.into_iter().filter(|&symmetry| {
            self.cells
                .iter()
                .all(|(at, label)| self.cells.get(self.image(at, symmetry)) == Some(label))
        })
    }

    /// How many cells bear each label.
    pub(crate) fn tallies(&self) -> Vec<usize> {
        let mut tallies = vec![0; self.labels.len()];
        self.cells
            .iter()
            .filter_map(|(_, label)| label)
            .for_each(|label| tallies[label as usize] += 1);
        tallies
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let word = |(row, column): Square| match self.contains(row, column) {
            true => self.label(row, column).unwrap_or("#"),
            false => ".",
        };
        let is_spaced = self.labels.iter().any(|label| label.len() > 1);
        formatter.write_str(&picture(self.rows(), self.columns(), is_spaced, word))
    }
}
