//! Measures each cell of a lattice, and each side. Nothing here decides what the measures mean.

mod clearing;
mod fill;
mod hatching;
mod light;
mod line;
mod stamp;

use rustc_hash::FxHashMap;

use super::lattice::Lattice;
use super::numbers::{median, quantile, towards};
use super::picture::{Colour, Picture, Spot, contrast, lightness};
use crate::grid::{Grid, Square, Squares};
use clearing::Clearing;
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
    clearing: Clearing,
    /// Of each cell that lies at least partly in the picture.
    pub fills: Squares<Fill>,
    lines: FxHashMap<[Square; 2], Line>,
    /// How much the colour varies from pixel to pixel where nothing is drawn.
    pub grain: f32,
    /// Whether the light on it is uneven.
    pub is_photograph: bool,
    /// How dark the hatched cells usually are, as an opacity.
    hatching: f32,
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
            clearing: Clearing::WHOLE,
            fills: Squares::from_fn(0, 0, |_| None),
            lines: FxHashMap::default(),
            grain: 0.0,
            is_photograph: false,
            hatching: 0.0,
            tolerance: 0.0,
        };
        survey.clearing = Clearing::of(&survey);
        survey.fills = lattice.cells().map(|cell, ()| Fill::of(&survey, cell));
        survey.grain = quantile(survey.fills.iter().map(|it| it.1.texture), 0.3).unwrap_or(0.0);
        survey.fills = hatching::settled(&survey);
        let hatched = survey.fills.iter().filter(|it| it.1.is_hatched && lattice.is_closed(it.0));
        let depths = Vec::from_iter(hatched.map(|it| it.1.depth()));
        survey.hatching =
            median(depths.iter().copied()).filter(|_| depths.len() > 2).unwrap_or(0.0);
        for (cell, _) in survey.fills.iter() {
            for (near, ends) in lattice.sides(cell) {
                if near > cell || survey.fills.get(near).is_none() {
                    let line = Line::of(&survey, [cell, near], ends);
                    survey.lines.insert([cell.min(near), cell.max(near)], line);
                }
            }
        }
        // Light changes the lightness, and noise changes the hue as much.
        let steps = survey.pairs().filter_map(|[a, b]| {
            let [a, b] = [survey.fills.get(a)?.even, survey.fills.get(b)?.even];
            let gain = lightness(b).max(1.0) / lightness(a).max(1.0);
            Some(contrast(a.map(|it| it * gain.clamp(0.9, 1.1)), b))
        });
        let scatter = median(steps.filter(|&step| step < 12.0)).unwrap_or(0.0);
        survey.tolerance = 6.0 + (4.0 * scatter + survey.grain).min(10.0);
        if let Some(fills) = light::evened(&survey) {
            (survey.fills, survey.is_photograph) = (fills, true);
        }
        survey
    }

    /// The cells on the two sides of each side, the lesser first.
    pub fn pairs(&self) -> impl Iterator<Item = [Square; 2]> + Clone {
        self.lines.keys().copied()
    }

    pub fn is_hatched(&self, cell: Square) -> bool {
        self.fills.get(cell).is_some_and(|it| it.is_hatched)
    }

    pub fn line(&self, [a, b]: [Square; 2]) -> Line {
        self.lines.get(&[a.min(b), a.max(b)]).copied().unwrap_or_default()
    }

    /// The side of a square with about the area of a cell, in pixels.
    pub fn width(&self) -> f64 {
        self.lattice.pitch() / self.lattice.link()
    }

    /// How wide a square fits within a cell's border, as a share of what fits in a thinly ruled square.
    fn room(&self) -> f64 {
        let fit = if matches!(self.fills.grid, Grid::Triangle | Grid::Quarter) { 0.7 } else { 1.0 };
        fit * (self.clearing.to_corner / 0.7).min(1.0)
    }

    /// The colour at a spot of the original picture.
    #[inline]
    pub fn at(&self, spot: Spot) -> Option<Colour> {
        self.picture.at(spot.map(|it| it / self.block))
    }

    /// The colour in the middle of a side.
    pub fn midway(&self, [cell, near]: [Square; 2]) -> Option<Colour> {
        let [from, to] = self.lattice.sides(cell).find(|side| side.0 == near)?.1;
        self.at(towards(from, to, 0.5))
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
