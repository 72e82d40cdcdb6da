//! Sets cards in rows. One whose squares would be too small takes more columns.

use super::{Card, Purpose};
use crate::draw::Figure;
use crate::draw::band::{Band, Measured, paragraph, width_of, wrap};
use crate::draw::flow::Frame;
use crate::draw::page::Anchor;
use crate::draw::row::{Slot, rows};
use crate::draw::scene::measure;
use crate::grid::Grid;

/// The measures of some cards, in points.
pub struct Setting {
    frame: Frame,
    pub columns: usize,
    gap: f64,
    /// The least side of a square that is comfortable, and the most that is useful.
    squares: (f64, f64),
    name_size: f64,
    text_size: f64,
}

/// How much smaller it may be drawn: a unit is the room for a mark, and a triangle has more round it.
fn thrift(figure: &Figure) -> f64 {
    if matches!(figure.grid(), Grid::Triangle | Grid::Quarter) { 0.75 } else { 1.0 }
}

impl Setting {
    /// For pages whose ordinary text has this `size`.
    pub fn new(purpose: Purpose, cards: &[Card], frame: Frame, size: f64) -> Self {
        // The narrowest column, the gap, the squares, and the sizes of names and text.
        let (column, gap, squares, sizes) = match purpose {
            Purpose::Puzzle => (160.0, 24.0, (17.5, 36.0), (1.3, 0.95)),
            Purpose::Step => (100.0, 10.0, (10.0, frame.width / 23.0), (1.0, 0.9)),
            Purpose::Answer => (75.0, 16.0, (8.0, 17.0), (1.0, 0.8)),
            Purpose::Variant => (40.0, 12.0, (9.0, 15.0), (1.0, 0.8)),
            Purpose::Blank => (40.0, 14.0, (19.0, 22.0), (1.0, 0.8)),
        };
        let widest =
            cards.iter().map(|it| measure(&it.figure).1 * thrift(&it.figure)).fold(0.0, f64::max);
        let (column, most) = match purpose {
            Purpose::Puzzle => (column, 2),
            Purpose::Step => (column, 3),
            Purpose::Answer => (column, 4),
            _ => (f64::max(column, widest * squares.1), usize::MAX),
        };
        let columns = (((frame.width + gap) / (column + gap)) as usize).clamp(1, most);
        let (name_size, text_size) = (sizes.0 * size, sizes.1 * size);
        Setting { frame, columns, gap, squares, name_size, text_size }
    }

    pub fn rows(&self, cards: &[Card]) -> Vec<Band> {
        rows(cards.iter().map(|it| self.slot(it)), self.frame.width, self.gap, Anchor::Start)
    }

    fn width(&self, span: usize) -> f64 {
        (self.frame.width + self.gap) * span as f64 / self.columns as f64 - self.gap
    }

    /// It takes the fewest columns in which its squares are comfortable.
    fn slot(&self, card: &Card) -> Slot {
        let figure @ Measured { down, across, .. } = Measured::from(card.figure.clone());
        let (least, most) = (self.squares.0 * thrift(&card.figure), self.squares.1);
        let span = (1..self.columns).find(|&span| self.width(span) >= across * least);
        let span = span.unwrap_or(self.columns);
        let (width, most) = (self.width(span), if span > 1 { most.min(1.5 * least) } else { most });
        let words = Band::stack(paragraph(&card.text, self.text_size, width));
        let rest = words.height + self.name(card, width, 0.0).height + 1.5 * self.gap;
        // Two rows to a page, unless that would be cramped.
        let [half, whole] = [0.5, 0.9].map(|share| (share * self.frame.height - rest) / down);
        let square = half.max(least).min(whole).min(most).min(width / across);
        // Numbered rows and columns need a margin.
        let inset = if card.figure.notes.is_some() { square / 2.0 } else { 0.0 };
        let mut body = Band::stack([Band::gap(inset), Band::figure(&figure, inset, square)]);
        if !card.text.is_empty() {
            body.place(words, (0.0, body.height + 0.7 * self.text_size));
        }
        Slot { width, above: self.name(card, width, across * square), body }
    }

    /// A long name is set small, and cut short after two lines.
    fn name(&self, card: &Card, width: f64, figure_width: f64) -> Band {
        let small = self.text_size;
        let room = width - width_of(&card.tag, usize::MAX, small);
        let size =
            if wrap(&card.name, self.name_size, room).len() > 1 { small } else { self.name_size };
        let mut name = wrap(&card.name, size, room);
        if name.len() > 2 {
            name.truncate(2);
            name[1].push('…');
        }
        // The tag ends with the figure if it can, so that it is not taken for the next card's.
        let lengths = name.iter().map(|line| width_of(&format!("{line} "), usize::MAX, size));
        let right = (width - room + lengths.fold(0.0, f64::max)).max(figure_width).min(width);
        let tag = Band::text(wrap(&card.tag, small, width), small, right, Anchor::End);
        let mut band = Band::text(name, size, 0.0, Anchor::Start);
        // It shares the baseline of the name's last line.
        if let Some((top, _)) = band.items.last().map(|line| line.span()) {
            band.place(tag, (0.0, top + size - small));
            band.height += 0.4 * self.name_size;
        }
        band
    }
}
