//! What PNG and PDF share: outlines as segments, and colours as numbers.

use std::fmt::Display;

use svgtypes::{Color, SimplePathSegment, SimplifyingPathParser};

use crate::draw::page::Outline;
use crate::error::{Error, ErrorKind};

/// Takes the segments of an outline, as it takes those of a glyph.
pub use rustybuzz::ttf_parser::OutlineBuilder as Pen;

pub fn failed(cause: impl Display) -> Error {
    Error::new(ErrorKind::Machine, format!("cannot render the picture: {cause}"))
}

/// Red, green and blue, from 0 to 1, unless it is "none".
pub fn rgb(colour: &str) -> Option<[f32; 3]> {
    let Color { red, green, blue, .. } = colour.parse().ok()?;
    Some([red, green, blue].map(|part| f32::from(part) / 255.0))
}

pub fn trace(outline: &Outline, pen: &mut impl Pen) {
    let data = match *outline {
        Outline::Path(ref data) => data,
        Outline::Circle((x, y), r) => {
            &format!("M{} {y}A{r} {r} 0 0 1 {} {y}A{r} {r} 0 0 1 {0} {y}z", x - r, x + r)
        }
    };
    for segment in SimplifyingPathParser::from(data.as_str()).flatten() {
        match segment {
            SimplePathSegment::MoveTo { x, y } => pen.move_to(x as f32, y as f32),
            SimplePathSegment::LineTo { x, y } => pen.line_to(x as f32, y as f32),
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                pen.curve_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32);
            }
            SimplePathSegment::ClosePath => pen.close(),
            SimplePathSegment::Quadratic { .. } => unreachable!("no shape has such a curve"),
        }
    }
}
