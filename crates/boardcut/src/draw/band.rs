//! Strips of text and figures. They hold only places and sizes, so a layout is cheap to try.

use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::Figure;
use super::page::{Anchor, Item, LETTER_WIDTH, PagePoint, Text};
use super::scene::measure;
use crate::words;

const LINE_SPACING: f64 = 1.3;
/// Prose has narrower letters than a label may have.
const PROSE_STRETCH: f64 = 1.2;

/// A figure with its height and width in squares. It is not sketched until its page is written.
#[derive(Clone, Debug)]
pub struct Measured {
    pub figure: Arc<Figure>,
    pub down: f64,
    pub across: f64,
}

/// Items that stay together, placed from the band's top left corner.
#[derive(Clone, Debug, Default)]
pub struct Band {
    /// How far down the next band starts.
    pub height: f64,
    pub items: Vec<Item<Measured>>,
}

impl From<Figure> for Measured {
    fn from(figure: Figure) -> Self {
        let (down, across) = measure(&figure);
        Measured { figure: Arc::new(figure), down, across }
    }
}

impl Item<Measured> {
    /// Its top and its bottom.
    pub fn span(&self) -> (f64, f64) {
        match self {
            Item::Text(Text { at, size, .. }) => (at.1 - size, at.1 + (LINE_SPACING - 1.0) * size),
            Item::Figure(at, square, figure) => (at.1, at.1 + figure.down * square),
        }
    }
}

impl Band {
    pub fn gap(height: f64) -> Self {
        Band { height, items: Vec::new() }
    }

    pub fn figure(figure: &Measured, left: f64, square: f64) -> Self {
        let items = vec![Item::Figure((left, 0.0), square, figure.clone())];
        Band { height: figure.down * square, items }
    }

    pub fn text(lines: Vec<String>, size: f64, x: f64, anchor: Anchor) -> Self {
        let top = |place: usize| place as f64 * size * LINE_SPACING;
        let line =
            |(place, words)| Item::Text(Text { words, at: (x, top(place) + size), size, anchor });
        Band { height: top(lines.len()), items: lines.into_iter().enumerate().map(line).collect() }
    }

    /// One below another.
    pub fn stack(bands: impl IntoIterator<Item = Band>) -> Self {
        let mut stack = Band::default();
        bands.into_iter().for_each(|band| stack.push(band));
        stack
    }

    pub fn push(&mut self, below: Band) {
        self.place(below, (0.0, self.height));
    }

    /// Adds a band with its corner at a point, and grows to hold it.
    pub fn place(&mut self, band: Band, corner: PagePoint) {
        let band = band.moved(corner);
        self.height = self.height.max(band.height);
        self.items.extend(band.items);
    }

    pub fn moved(self, by: PagePoint) -> Self {
        let items = self.items.into_iter().map(|item| item.moved(by)).collect();
        Band { height: self.height + by.1, items }
    }
}

/// How far down the ink of some bands reaches, if they are stacked. The space after it does not
/// count, since that may lie in a margin.
pub fn depth(bands: &[Band]) -> f64 {
    let Some((last, above)) = bands.split_last() else { return 0.0 };
    let own = last.items.iter().map(|item| item.span().1).fold(0.0, f64::max);
    above.iter().map(|band| band.height).sum::<f64>() + own
}

/// A generous width for some text, or for its first letters if it has more than the `most`.
pub fn width_of(text: &str, most: usize, size: f64) -> f64 {
    text.width().min(most) as f64 * LETTER_WIDTH * size
}

/// Lines no wider than `width`, broken at spaces where there are any.
pub fn wrap(text: &str, size: f64, width: f64) -> Vec<String> {
    words::wrap(text, ((width / (LETTER_WIDTH * size) + 1e-9) as usize).max(2))
}

/// A title or a heading, with a band for each line.
pub fn lines(words: &str, size: f64, width: f64, anchor: Anchor) -> Vec<Band> {
    let band = |line| Band::text(vec![line], size, anchor.share() * width, anchor);
    let mut bands = Vec::from_iter(wrap(words, size, width).into_iter().map(band));
    if let Some(last) = bands.last_mut() {
        last.height += size / 2.0;
    }
    bands
}

/// A few lines of about one length, so that the last is never a lone word or mark.
pub fn caption(words: &str, size: f64, width: f64, anchor: Anchor) -> Band {
    let fullest = wrap(words, size, PROSE_STRETCH * width);
    let longest = fullest.iter().map(|line| line.width()).max().unwrap_or(0);
    let longest_word = words.split_whitespace().map(|word| word.width()).max().unwrap_or(0);
    let narrower = (longest_word..longest).rev().map(|columns| words::wrap(words, columns));
    let even = narrower.take_while(|lines| lines.len() == fullest.len()).last();
    Band::text(even.unwrap_or(fullest), size, anchor.share() * width, anchor)
}

/// Where a pupil writes their name, at the top of a class sheet.
pub fn name_line(size: f64) -> Band {
    let line = Band::text(vec![format!("Name: {}", "_".repeat(32))], size, 0.0, Anchor::Start);
    Band::stack([line, Band::gap(size)])
}

pub fn paragraph(words: &str, size: f64, width: f64) -> Vec<Band> {
    lines(words, size, PROSE_STRETCH * width, Anchor::Start)
}
