//! Measures each cell of a lattice, and each side. Nothing here decides what the measures mean.

mod fill;
mod light;
mod line;
mod stamp;

use rustc_hash::FxHashMap;

use super::lattice::Lattice;
use super::numbers::{median, quantile};
use super::picture::{Colour, Picture, Spot, contrast};
use crate::grid::{Square, Squares};
pub use fill::Fill;
pub use line::Line;
pub use stamp::Stamp;

/// The pixels along a cell's side that are enough to measure it.
const PITCH: f64 = 44.0;

/// A picture, as it is seen through a lattice.
pub struct Survey<'a> {
    pub lattice: &'a Lattice,
    picture: std::borrow::Cow<'a, Picture>,
    /// The side of that picture's pixels, in those of the original.
    block: f64,
    /// Of each cell that lies at least partly in the picture.
    pub fills: Squares<Fill>,
    lines: FxHashMap<[Square; 2], Line>,
    /// How much the colour varies from pixel to pixel where nothing is drawn.
    pub grain: f32,
    /// How much the colours of two cells may differ, although they are the same on the page.
    pub tolerance: f32,
}

impl<'a> Survey<'a> {
    pub fn new(picture: &'a Picture, lattice: &'a Lattice) -> Self {
        let block = (lattice.pitch() / lattice.link() / PITCH).floor().max(1.0);
        let mut survey = Survey {
            lattice,
            picture: picture.shrunk(block as usize),
            block,
            fills: Squares::from_fn(0, 0, |_| None),
            lines: FxHashMap::default(),
            grain: 0.0,
            tolerance: 0.0,
        };
        survey.fills = lattice.cells().map(|cell, ()| Fill::of(&survey, cell));
        survey.grain = quantile(survey.fills.iter().map(|it| it.1.texture), 0.3).unwrap_or(0.0);
        survey.fills = survey.fills.map(|_, fill| Some(fill.amid(survey.grain)));
        for (cell, _) in survey.fills.iter() {
            for (near, ends) in lattice.sides(cell) {
                if near > cell || survey.fills.get(near).is_none() {
                    let line = Line::of(&survey, [cell, near], ends);
                    survey.lines.insert([cell.min(near), cell.max(near)], line);
                }
            }
        }
        survey.fills = light::evened(&survey.fills);
        let steps = survey.pairs().filter_map(|[a, b]| {
            Some(contrast(survey.fills.get(a)?.even, survey.fills.get(b)?.even))
        });
        let scatter = median(steps.filter(|&step| step < 12.0)).unwrap_or(0.0);
        survey.tolerance = 6.0 + 4.0 * scatter.min(2.5);
        survey
    }

    /// The cells on the two sides of each side, the lesser first.
    pub fn pairs(&self) -> impl Iterator<Item = [Square; 2]> + Clone {
        self.lines.keys().copied()
    }

    pub fn line(&self, [a, b]: [Square; 2]) -> Line {
        self.lines.get(&[a.min(b), a.max(b)]).copied().unwrap_or_default()
    }

    /// The side of a square with about the area of a cell, in pixels.
    pub fn width(&self) -> f64 {
        self.lattice.pitch() / self.lattice.link()
    }

    /// The colour at a spot of the original picture.
    #[inline]
    pub fn at(&self, spot: Spot) -> Option<Colour> {
        self.picture.at(spot.map(|it| it / self.block))
    }

    /// The centre of a cell, and its corners.
    pub fn polygon(&self, cell: Square) -> (Spot, Vec<Spot>) {
        let corners = Vec::from_iter(self.lattice.sides(cell).map(|side| side.1[0]));
        let mean =
            |axis: usize| corners.iter().map(|it| it[axis]).sum::<f64>() / corners.len() as f64;
        ([0, 1].map(mean), corners)
    }
}

/// How much of a colour is ink, darker or lighter than all from `darkest` to `lightest`, in each
/// channel. It is 1 for pure black on any fill that is not itself dark.
#[inline]
pub fn opacity(colour: Colour, [darkest, lightest]: [Colour; 2]) -> Colour {
    [0, 1, 2].map(|it| {
        let darker = (darkest[it] - colour[it]) / darkest[it].max(90.0);
        let lighter = (colour[it] - lightest[it]) / (255.0 - lightest[it]).max(130.0);
        darker.max(lighter).max(0.0)
    })
}

pub fn most(colour: Colour) -> f32 {
    colour.into_iter().fold(0.0, f32::max)
}
