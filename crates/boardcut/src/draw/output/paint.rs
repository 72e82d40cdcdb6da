//! What PNG and PDF share: outlines as segments, and colours as numbers.

use std::fmt::Display;

use crate::draw::page::{Outline, Rgb};
use crate::draw::path::{Node, Path, Step};
use crate::error::{Error, ErrorKind};

/// Takes the segments of an outline, as it takes those of a glyph.
pub use rustybuzz::ttf_parser::OutlineBuilder as Pen;

pub fn failed(cause: impl Display) -> Error {
    Error::new(ErrorKind::Machine, format!("cannot render the picture: {cause}"))
}

/// Red, green and blue, from 0 to 1.
pub fn rgb(colour: Rgb) -> [f32; 3] {
    [16, 8, 0].map(|shift| f32::from((colour >> shift) as u8) / 255.0)
}

pub fn trace(outline: &Outline, pen: &mut impl Pen) {
    let path = match *outline {
        Outline::Path(ref path) => path,
        Outline::Circle(centre, r) => {
            // With its control points so far out, a curve is very nearly a quarter of a circle.
            let k = 0.5523 * r;
            let top = [[(-r, -k), (-k, -r), (0.0, -r)], [(k, -r), (r, -k), (r, 0.0)]];
            let bottom = top.map(|quarter| quarter.map(|(x, y)| (-x, -y)));
            &Path::closed(&[&[(-r, 0.0)], &top[0], &top[1], &bottom[0], &bottom[1]], centre)
        }
    };
    let mut controls = Vec::<Node>::new();
    for &step in &path.0 {
        match (step, &controls[..]) {
            (Step::Move([x, y]), _) => pen.move_to(x, y),
            (Step::Line([x, y]), _) => pen.line_to(x, y),
            (Step::Curve([x, y]), &[[x1, y1], [x2, y2]]) => {
                pen.curve_to(x1, y1, x2, y2, x, y);
                controls.clear();
            }
            (Step::Curve(control), _) => controls.push(control),
            (Step::Close, _) => pen.close(),
        }
    }
}
