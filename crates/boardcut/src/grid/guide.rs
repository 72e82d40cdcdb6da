//! A motion as it is shown on a board: by its centre, its axis or an arrow.

use serde::Serialize;

use super::squares::Square;

/// Across and down, where a cell has about the area 1.
type Spot = (f64, f64);

/// How one piece is carried onto another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Carriage {
    /// A cell, and where it goes.
    pub cells: [Square; 2],
    pub manner: Manner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Manner {
    Slide,
    /// In degrees, clockwise.
    Turn(i32),
    /// In a line that falls to the right at so many degrees.
    Reflection(i32),
    /// A reflection, and a slide along its line.
    Glide(i32),
}

/// A mark that shows how the pieces lie. Its points are (x, y), where a cell has about the area 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Guide {
    /// The point that a piece is turned about.
    Centre((f64, f64)),
    /// The ends of the line that a piece is reflected in.
    Axis([(f64, f64); 2]),
    /// From a cell to its copy.
    Arrow([(f64, f64); 2]),
}

impl Guide {
    /// `centre` says where each cell lies, and `far` is the board's bottom right corner. A motion that
    /// has no centre or axis on the board gets an arrow, and a glide gets both an axis and an arrow.
    pub(crate) fn all(
        carriages: &[Carriage],
        centre: impl Fn(Square) -> Spot,
        far: Spot,
    ) -> Vec<Self> {
        let mut all = Vec::new();
        for &Carriage { cells, manner } in carriages {
            let ends @ [from, to] = cells.map(&centre);
            let middle = ((from.0 + to.0) / 2.0, (from.1 + to.1) / 2.0);
            let guide = match manner {
                Manner::Turn(degrees) => {
                    let reach = 0.5 / (f64::from(degrees).to_radians() / 2.0).tan();
                    let pivot = rounded((
                        middle.0 - reach * (to.1 - from.1),
                        middle.1 + reach * (to.0 - from.0),
                    ));
                    ((0.0..=far.0).contains(&pivot.0) && (0.0..=far.1).contains(&pivot.1))
                        .then_some(Guide::Centre(pivot))
                }
                Manner::Reflection(slope) => Some(Guide::Axis(across(middle, slope, far))),
                Manner::Glide(slope) => {
                    let axis = Guide::Axis(across(middle, slope, far));
                    all.extend(Some(axis).filter(|it| !all.contains(it)));
                    None
                }
                Manner::Slide => None,
            };
            all.extend(Some(guide.unwrap_or(Guide::Arrow(ends))).filter(|it| !all.contains(it)));
        }
        all
    }
}

/// The part of a line that lies within the board's rectangle.
fn across(through: Spot, slope: i32, far: Spot) -> [Spot; 2] {
    let (down, right) = f64::from(slope).to_radians().sin_cos();
    let limits = [(through.0, right, far.0), (through.1, down, far.1)]
        .into_iter()
        .filter(|it| it.1.abs() > 1e-9);
    let (first, last) = limits.fold((f64::MIN, f64::MAX), |(first, last), (start, rate, end)| {
        let [a, b] = [-start / rate, (end - start) / rate];
        (first.max(a.min(b)), last.min(a.max(b)))
    });
    [first, last].map(|it| rounded((through.0 + it * right, through.1 + it * down)))
}

fn rounded((x, y): Spot) -> Spot {
    ((100.0 * x).round() / 100.0, (100.0 * y).round() / 100.0)
}
