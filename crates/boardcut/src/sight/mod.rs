//! Reads a board, or the pieces of an answer, from a picture.
//!
//! ```
//! use boardcut::sight::{Picture, Sight, Viewing};
//!
//! // Six grey tiles on white, less the last.
//! let is_tile = |x: usize, y: usize| x % 30 > 3 && y % 30 > 3 && (1..4).contains(&(x / 30))
//!     && (1..3).contains(&(y / 30)) && (x / 30, y / 30) != (3, 2);
//! let grey = Vec::from_iter((0..150 * 120).map(|it| if is_tile(it % 150, it / 150) { 128 } else { 255 }));
//! let sight = Sight::of(&Picture::new(150, 120, &grey)?, &Viewing::default())?;
//! assert_eq!((sight.board.to_string(), sight.doubts.len()), ("###\n##.\n".into(), 0));
//! # Ok::<(), boardcut::Error>(())
//! ```

// There are three steps, each in its own folder. `lattice` finds where the cells lie. `survey`
// measures the colour of each cell and the line along each side. `meaning` decides from those which
// cells are the board, and what its walls and marks are.
//
// | Term | Meaning | Module |
// |---|---|---|
// | Stroke | A straight edge between two colours | `lattice/strokes` |
// | Sketch | Strokes that touch each other | `lattice/sketches` |
// | Bundle | Strokes that are parallel on the page | `lattice/bundles` |
// | Comb | An even spacing of a bundle's lines | `lattice/comb` |
// | Net | Two combs, which cross at knots. A link joins two knots. | `lattice/net` |
// | Figure | Links that are drawn, and hang together | `lattice/figure` |
// | Fill | The colour of a cell | `survey/fill` |
// | Stamp | The ink in the middle of a cell | `survey/stamp` |
// | Tint | A group of fills that look alike. The paper is one of them. | `meaning/tints` |
// | Field | The cells that lines enclose, of which the board may be only a part | `meaning/field` |
// | Bias | A factor on every threshold. A reading that changes with it is in doubt. | `meaning` |

#[cfg(feature = "pictures")]
mod decode;
mod lattice;
mod meaning;
mod numbers;
mod picture;
mod survey;

use crate::error::{Error, Result};
use crate::grid::{Board, Dissection, Grid, Square};
use crate::words::square;
use lattice::Lattice;
use numbers::distance;
pub use picture::Picture;
#[cfg(feature = "png")]
pub(crate) use picture::Spot;
use survey::Survey;

/// What to look for in a picture.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Viewing {
    /// The shape of the cells, if it is known.
    pub grid: Option<Grid>,
    /// Whether it is an answer, whose pieces are wanted. Its marks are then passed over.
    pub is_answer: bool,
    /// Whether chequered cells get the colours `b` and `w`.
    pub has_colours: bool,
    /// Where a rectangle of squares lies, for a picture in which it cannot be found.
    pub frame: Option<Frame>,
}

/// A rectangle of squares in a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// Across and down in pixels, clockwise from the top left.
    pub corners: [[f64; 2]; 4],
    /// Its rows of squares.
    pub rows: usize,
    /// Its columns of squares.
    pub columns: usize,
}

/// The best reading of a picture. It should not be used unseen if it has any doubts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sight {
    /// Marks that look alike have the same letter, from `A` in reading order.
    pub board: Board,
    /// The pieces, if an answer was asked for.
    pub pieces: Option<Dissection>,
    /// Which cells were taken for the board, as in "the shaded cells".
    pub manner: &'static str,
    /// Sentences about what was passed over.
    pub notes: Vec<String>,
    /// Where the reading may be wrong.
    pub doubts: Vec<Doubt>,
    lattice: Lattice,
    /// The place in the lattice of the board's row 0 and column 0.
    origin: (i32, i32),
}

/// Something that a picture leaves unclear.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Doubt {
    /// The row and column where it shows, which may lie just off the board.
    pub cell: Option<(i32, i32)>,
    /// What is unclear, as a clause that names the place.
    pub message: String,
}

impl Sight {
    /// # Errors
    /// If no grid can be found, or no board on it; or if the frame is no convex quadrilateral.
    pub fn of(picture: &Picture, viewing: &Viewing) -> Result<Self> {
        let lattice = match viewing.frame {
            Some(frame) => Some(Lattice::framed(frame.checked()?)),
            None => Lattice::find(picture, viewing.grid),
        };
        let no_grid = || {
            let cells = viewing.grid.map_or("cell", Grid::noun);
            Error::invalid(format!(
                "no grid of {cells}s was found in this picture; crop it to the board, or take it again from straight above, or type the board with '#' for each cell and '.' for none"
            ))
        };
        let lattice = lattice.ok_or_else(no_grid)?;
        let reading =
            meaning::read(&Survey::new(picture, &lattice), viewing).ok_or_else(no_grid)?;
        let (board, pieces, origin) = reading.shapes()?;
        let doubt = |&(cell, cause): &(Option<Square>, &str)| {
            let cell = cell.map(|(row, column)| (row as i32 - origin.0, column as i32 - origin.1));
            let place = cell.map(|(row, column)| {
                let within = |own: i32, all: usize| own.clamp(0, all as i32 - 1) as usize;
                let near = (within(row, board.rows()), within(column, board.columns()));
                let is_at = (near.0 as i32, near.1 as i32) == (row, column);
                format!("{} {}, ", if is_at { "at" } else { "beside" }, square(near))
            });
            Doubt { cell, message: place.unwrap_or_default() + cause }
        };
        let doubts = reading.doubts.iter().map(doubt).collect();
        let (manner, notes) = (reading.manner, reading.notes.iter().map(|&it| it.into()).collect());
        Ok(Sight { board, pieces, manner, notes, doubts, lattice, origin })
    }

    /// The corners of a cell in the picture, across and down in pixels. The cell need not be on the
    /// board, so long as it is near it.
    pub fn outline(&self, (row, column): (i32, i32)) -> Option<Vec<[f64; 2]>> {
        let place = |own: i32, origin: i32| usize::try_from(own.checked_add(origin)?).ok();
        let cell = (place(row, self.origin.0)?, place(column, self.origin.1)?);
        self.lattice.cells().get(cell)?;
        Some(self.lattice.sides(cell).map(|side| side.1[0]).collect())
    }
}

impl Frame {
    /// The most rows, and the most columns.
    pub const MAX_SIDE: usize = 200;

    fn checked(self) -> Result<Self> {
        let Frame { corners, rows, columns } = self;
        let turns_right = |place: usize| {
            let [a, b, c] = [0, 1, 2].map(|it| corners[(place + it) % 4]);
            let turn = (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]);
            turn > 0.1 * distance(a, b) * distance(b, c) && turn > 1.0
        };
        if ![rows, columns].iter().all(|it| (1..=Frame::MAX_SIDE).contains(it)) {
            Err(Error::invalid(format!("give from 1 to {} rows and columns", Frame::MAX_SIDE)))
        } else if !(0..4).all(turns_right) {
            Err(Error::invalid(
                "these corners make no rectangle; put them clockwise from the top left",
            ))
        } else {
            Ok(self)
        }
    }
}
