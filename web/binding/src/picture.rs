//! A board in a picture. The browser decodes the file, and the pixels come as bytes beside the JSON.

use boardcut::read::{self, ReadOptions};
use boardcut::report::play::{Layout, Tile};
use boardcut::sight::{Frame, Picture, Sight};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::board::{self, Drawn, Purpose};

/// So many rows and columns have enough corners to fix a perspective, on any grid.
const FEWEST_PINNED: usize = 3;

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Looking {
    width: usize,
    height: usize,
    purpose: Purpose,
    placed: Option<Placed>,
}

/// A rectangle of squares that the user has placed on a picture.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Placed {
    /// In pixels, clockwise from the top left.
    corners: [[f64; 2]; 4],
    rows: usize,
    columns: usize,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Sighting {
    board: Drawn,
    rows: usize,
    columns: usize,
    /// Which cells were taken for the board.
    manner: &'static str,
    notes: Vec<String>,
    doubts: Vec<Doubt>,
    /// The corners of cells, each as it lies in the board's layout and in the picture.
    pins: Vec<((f64, f64), [f64; 2])>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Doubt {
    cell: Option<(i32, i32)>,
    message: String,
}

/// Refuses a picture that could not be read whatever it showed, so that it need not be decoded.
pub fn admit(Looking { width, height, purpose, .. }: Looking) -> Result<()> {
    if width.saturating_mul(height) > Picture::MAX_PIXELS {
        // The library looks at the size before the pixels, and words the refusal.
        Picture::new(width, height, &[])?;
    }
    purpose.reading(ReadOptions::new()).viewing()?;
    Ok(())
}

pub fn see(Looking { width, height, purpose, placed }: Looking, pixels: &[u8]) -> Result<Sighting> {
    let mut viewing = purpose.reading(ReadOptions::new()).viewing()?;
    viewing.frame =
        placed.map(|Placed { corners, rows, columns }| Frame { corners, rows, columns });
    let sight = Sight::of(&Picture::new(width, height, pixels)?, &viewing)?;
    board::within_limit(read::Source::from(sight.board.clone()), "board")?;
    let pins = pins(&sight);
    let Sight { board, manner, notes, doubts, .. } = sight;
    Ok(Sighting {
        board: Drawn::of(&board),
        rows: board.rows(),
        columns: board.columns(),
        manner,
        notes,
        doubts: doubts.into_iter().map(|it| Doubt { cell: it.cell, message: it.message }).collect(),
        pins,
    })
}

fn pins(sight: &Sight) -> Vec<((f64, f64), [f64; 2])> {
    let [rows, columns] =
        [sight.board.rows(), sight.board.columns()].map(|it| it.max(FEWEST_PINNED));
    let pinned = |Tile { cell: (row, column), corners, .. }| {
        corners.into_iter().zip(sight.outline((row as i32, column as i32)).unwrap_or_default())
    };
    Layout::frame(sight.board.grid(), rows, columns).tiles.into_iter().flat_map(pinned).collect()
}
