//! A sketch for a printing press: in grey, opaque, and with no line or letter too fine to print.

use super::notes::FRESH;
use super::page::{INK, Shape, Sketch, Stroke};
use super::palette::COLOURS;
use super::sketch::BASELINE_DROP;

/// The smallest text and the thinnest line, in points, that printers on demand ask for.
pub const LEAST_TEXT: f64 = 7.0;
const LEAST_LINE: f64 = 0.75;
/// So that a cut stands out from the lines of the grid, however small the board.
const LEAST_WALL: f64 = 2.0;
/// A line in ink that is at least this wide, in squares, is a wall.
const WALL: f32 = 0.1;
/// Every line that is not in ink. It shows on each of the pieces' greys.
const GREY_LINE: u32 = 0x707070;
/// Files round their numbers, which must not take a size below its limit.
const SAFETY: f64 = 1.005;

impl Sketch {
    /// For squares with this side, in points.
    pub fn for_press(mut self, square: f64) -> Self {
        let in_squares = |points: f64| SAFETY * points / square;
        for Shape { fill, stroke, .. } in &mut self.shapes {
            *fill = COLOURS.iter().find(|it| Some(it.rgb) == *fill).map(|it| it.grey).or(*fill);
            if let Some(Stroke { colour, opacity, width, .. }) = stroke {
                // A cut that a step has just made is a cut like any other.
                let is_ink = [INK, FRESH].contains(colour);
                let least = if is_ink && *width >= WALL { LEAST_WALL } else { LEAST_LINE };
                *width = width.max(in_squares(least) as f32);
                *colour = if is_ink { INK } else { GREY_LINE };
                *opacity = 1.0;
            }
        }
        for label in &mut self.labels {
            let growth = f64::max(in_squares(LEAST_TEXT) - label.size, 0.0);
            label.size += growth;
            label.at.1 += BASELINE_DROP * growth;
        }
        self
    }
}
