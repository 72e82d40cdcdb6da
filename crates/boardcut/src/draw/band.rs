//! Strips of a page, which flow from one page to the next.

use super::layout::{height_of, text, wrap};
use super::page::{Anchor, Item};

/// Prose has narrower letters than a label may have.
pub const PROSE_STRETCH: f64 = 1.2;

/// Something as wide as the page that is never broken, drawn with its top at 0.
pub struct Band {
    pub height: f64,
    pub items: Vec<Item>,
}

impl Band {
    pub fn gap(height: f64) -> Self {
        Band { height, items: Vec::new() }
    }

    /// One below another.
    pub fn stack(bands: impl IntoIterator<Item = Band>) -> Self {
        let mut stack = Band::gap(0.0);
        bands.into_iter().for_each(|band| stack.push(band));
        stack
    }

    pub fn push(&mut self, below: Band) {
        self.items.extend(below.items.into_iter().map(|item| item.lowered(self.height)));
        self.height += below.height;
    }
}

/// A paragraph, with a band for each line.
pub fn lines(words: &str, size: f64, x: f64, width: f64, anchor: Anchor) -> Vec<Band> {
    let band = |line: String| Band {
        height: height_of(1, size),
        items: text(&[line], (x, 0.0), size, anchor),
    };
    let mut bands: Vec<Band> = wrap(words, size, width).into_iter().map(band).collect();
    if let Some(last) = bands.last_mut() {
        last.height += size / 2.0;
    }
    bands
}
