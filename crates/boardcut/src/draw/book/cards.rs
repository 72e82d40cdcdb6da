//! Sets cards in rows, with cells of one size. One whose cells would be too small takes more columns.

use super::{Binding, Card, Purpose};
use crate::draw::Figure;
use crate::draw::band::{Band, Measured, caption, width_of, wrap};
use crate::draw::flow::Frame;
use crate::draw::page::Anchor;
use crate::draw::print::LEAST_TEXT;
use crate::draw::row::{Slot, rows};
use crate::draw::scene::measure;
use crate::grid::Grid;

/// In points. An answer that needs more takes two columns, and does not widen those of the others.
const WIDEST_ANSWER: f64 = 95.0;

/// The measures of some cards, in points.
pub struct Setting {
    frame: Frame,
    pub columns: usize,
    gap: f64,
    /// The least side of a square that is comfortable, and the most that is useful.
    squares: (f64, f64),
    name_size: f64,
    text_size: f64,
    /// Where a figure and its words lie in their column.
    anchor: Anchor,
}

/// How much smaller it may be drawn: a unit is the room for a mark, and a triangle has more round it.
fn thrift(figure: &Figure) -> f64 {
    if matches!(figure.grid(), Grid::Triangle | Grid::Quarter) { 0.75 } else { 1.0 }
}

impl Setting {
    /// For pages whose ordinary text has this `size`.
    pub fn new(purpose: Purpose, cards: &[Card], frame: Frame, size: f64) -> Self {
        let widths = cards.iter().map(|it| measure(&it.figure).1 * thrift(&it.figure));
        let widest = widths.fold(0.0, f64::max);
        // Four layouts make two even rows.
        let layouts = if cards.len() == 4 { 2 } else { cards.len().clamp(1, 3) };
        // The narrowest column, the most columns, the gap, the squares, and the size of text.
        let (column, most, gap, squares, text) = match purpose {
            Purpose::Step => (85.0, 2, 14.0, (10.0, frame.height / 26.0), 0.95),
            Purpose::Layout => (85.0, layouts, 14.0, (8.0, frame.height / 38.0), 0.9),
            Purpose::Answer => (WIDEST_ANSWER.min(12.0 * widest), 4, 16.0, (10.0, 17.0), 0.8),
            Purpose::Variant => (f64::max(40.0, 15.0 * widest), 99, 12.0, (9.0, 15.0), 0.8),
            Purpose::Blank => (f64::max(40.0, 22.0 * widest), 99, 14.0, (19.0, 22.0), 0.8),
        };
        let columns = (((frame.width + gap) / (column + gap)) as usize).clamp(1, most);
        let is_centred = !matches!(purpose, Purpose::Variant | Purpose::Blank);
        let anchor = if is_centred { Anchor::Middle } else { Anchor::Start };
        let text_size = LEAST_TEXT.max(text * size);
        Setting { frame, columns, gap, squares, name_size: size, text_size, anchor }
    }

    pub fn for_puzzles(binding: Binding, frame: Frame, size: f64) -> Self {
        let (columns, rows) = binding.grid();
        // Whoever asks for many to a page has chosen small cells.
        let least = if binding.grid.is_some() { 9.0 } else { 17.5 };
        let most = if rows == 1 { 56.0 } else { 36.0 };
        let (gap, text) = if rows > 2 { (1.6 * size, 0.85) } else { (3.2 * size, 0.95) };
        let (name_size, text_size) = (1.3 * size, LEAST_TEXT.max(text * size));
        let anchor = Anchor::Middle;
        Setting { frame, columns, gap, squares: (least, most), name_size, text_size, anchor }
    }

    /// With the largest squares that suit them all.
    pub fn rows(&self, cards: &[Card]) -> Vec<Band> {
        let placed = Vec::from_iter(cards.iter().map(|card| (card, self.span(card))));
        let fit = |&(card, span): &(&Card, usize)| {
            self.largest_square(card, span, self.frame.height).max(self.least_square(card))
        };
        self.rows_at(&placed, placed.iter().map(fit).fold(f64::MAX, f64::min))
    }

    /// Each card comes with its number of columns. Only one that has no room for the `square` has less.
    pub fn rows_at(&self, cards: &[(&Card, usize)], square: f64) -> Vec<Band> {
        let slots = cards.iter().map(|&(card, span)| {
            let most = self.largest_square(card, span, 0.9 * self.frame.height);
            self.slot(card, self.width(span), square.min(most))
        });
        rows(slots, self.frame.width, self.gap, Anchor::Start)
    }

    pub fn least_square(&self, card: &Card) -> f64 {
        self.squares.0 * thrift(&card.figure)
    }

    /// The fewest columns in which its squares are comfortable.
    pub fn span(&self, card: &Card) -> usize {
        let least = measure(&card.figure).1 * self.least_square(card);
        (1..self.columns).find(|&span| self.width(span) + 1e-6 >= least).unwrap_or(self.columns)
    }

    /// With which the card, its words and the gap below fit in so many columns and this height.
    pub fn largest_square(&self, card: &Card, span: usize, height: f64) -> f64 {
        let ((down, across), width) = (measure(&card.figure), self.width(span));
        let words = self.text(card, width).height + self.name(card, width).height;
        // Words that would fill the page run on to the next.
        let free = f64::max(height - words - self.gap, 0.25 * height);
        (free / down).min(width / across).min(self.squares.1)
    }

    fn width(&self, span: usize) -> f64 {
        (self.frame.width + self.gap) * span as f64 / self.columns as f64 - self.gap
    }

    fn slot(&self, card: &Card, width: f64, square: f64) -> Slot {
        let figure @ Measured { across, .. } = Measured::from(card.figure.clone());
        let left = self.anchor.share() * (width - across * square);
        let figure = Band::figure(&figure, left, square);
        let body = Band::stack([figure, self.text(card, width)]);
        Slot { width, above: self.name(card, width), body }
    }

    /// Each of its lines starts a paragraph.
    fn text(&self, card: &Card, width: f64) -> Band {
        let size = self.text_size;
        let own = card.text.lines().map(|words| caption(words, size, width, self.anchor));
        let gap = (!card.text.is_empty()).then(|| Band::gap(0.8 * size));
        Band::stack(gap.into_iter().chain(own))
    }

    /// A long name is set small, and cut short after two lines.
    fn name(&self, card: &Card, width: f64) -> Band {
        let small = self.text_size;
        let room = width - width_of(&card.tag, usize::MAX, small);
        let size =
            if wrap(&card.name, self.name_size, room).len() > 1 { small } else { self.name_size };
        let mut name = wrap(&card.name, size, room);
        if name.len() > 2 {
            name.truncate(2);
            name[1].push('…');
        }
        if card.tag.is_empty() {
            let mut band = Band::text(name, size, self.anchor.share() * width, self.anchor);
            band.height += if band.items.is_empty() { 0.0 } else { 0.5 * self.name_size };
            return band;
        }
        // The tag follows the name, so that it is not taken for the next card's.
        let lengths = name.iter().map(|line| width_of(&format!("{line}  "), usize::MAX, size));
        let right = (width - room + lengths.fold(0.0, f64::max)).min(width);
        let tag = Band::text(wrap(&card.tag, small, width), small, right, Anchor::End);
        let mut band = Band::text(name, size, 0.0, Anchor::Start);
        // It shares the baseline of the name's last line.
        if let Some((top, _)) = band.items.last().map(|line| line.span()) {
            band.place(tag, (0.0, top + size - small));
            band.height += 0.5 * self.name_size;
        }
        band.moved((self.anchor.share() * (width - right), 0.0))
    }
}
