//! What PNG and PDF share: circles as curves, and colours as shares.

use std::borrow::Cow;
use std::fmt::Display;

use crate::draw::page::{Outline, Rgb};
use crate::draw::path::Path;
use crate::error::{Error, ErrorKind};

pub fn failed(cause: impl Display) -> Error {
    Error::new(ErrorKind::Machine, format!("cannot render the picture: {cause}"))
}

/// Red, green and blue, from 0 to 1.
pub fn rgb(colour: Rgb) -> [f32; 3] {
    [16, 8, 0].map(|shift| f32::from((colour >> shift) as u8) / 255.0)
}

pub fn path(outline: &Outline) -> Cow<'_, Path> {
    match *outline {
        Outline::Path(ref path) => Cow::Borrowed(path),
        Outline::Circle(centre, r) => {
            // With its control points so far out, a curve is very nearly a quarter of a circle.
            let k = 0.5523 * r;
            let [a, b] = [[(-r, -k), (-k, -r), (0.0, -r)], [(k, -r), (r, -k), (r, 0.0)]];
            let [c, d] = [a, b].map(|quarter| quarter.map(|(x, y)| (-x, -y)));
            Cow::Owned(Path::closed(&[&[(-r, 0.0)], &a, &b, &c, &d], centre))
        }
    }
}
