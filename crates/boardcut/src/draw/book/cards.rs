//! Sets cards in rows. One whose squares would be too small takes more columns.

use unicode_width::UnicodeWidthStr;

use super::{Card, Purpose};
use crate::draw::band::{Band, PROSE_STRETCH, lines};
use crate::draw::layout::{height_of, text, wrap};
use crate::draw::page::{Anchor, Item, LETTER_WIDTH};
use crate::draw::scene::{Scene, measure};
use crate::draw::sketch::sketch;
use crate::draw::{Figure, Style};
use crate::grid::Grid;

/// The part of a page between its margins.
#[derive(Clone, Copy)]
pub struct Frame {
    pub left: f64,
    pub width: f64,
    pub height: f64,
    /// Of ordinary text.
    pub size: f64,
}

/// The measures of some cards, in points.
struct Setting {
    frame: Frame,
    columns: usize,
    gap: f64,
    /// The least side of a square that is comfortable, and the most that is useful.
    squares: (f64, f64),
    name_size: f64,
    text_size: f64,
}

/// A card's place in its row.
struct Slot<'a> {
    card: &'a Card,
    column: usize,
    span: usize,
    square: f64,
}

/// How much smaller it may be drawn: a unit is the room for a mark, and a triangle has more round it.
fn thrift(figure: &Figure) -> f64 {
    if matches!(figure.grid(), Grid::Triangle | Grid::Quarter) { 0.75 } else { 1.0 }
}

impl Setting {
    fn new(purpose: Purpose, cards: &[Card], frame: Frame) -> Self {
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
        let (name_size, text_size) = (sizes.0 * frame.size, sizes.1 * frame.size);
        Setting { frame, columns, gap, squares, name_size, text_size }
    }

    fn width(&self, span: usize) -> f64 {
        (self.frame.width + self.gap) * span as f64 / self.columns as f64 - self.gap
    }

    fn left(&self, column: usize) -> f64 {
        self.frame.left + self.width(column) + self.gap
    }

    fn words(&self, card: &Card, left: f64, span: usize) -> Band {
        let width = PROSE_STRETCH * self.width(span);
        Band::stack(lines(&card.text, self.text_size, left, width, Anchor::Start))
    }

    /// The fewest columns in which its squares are comfortable, and the side of those.
    fn fit(&self, card: &Card) -> (usize, f64) {
        let ((down, across), (least, most)) = (measure(&card.figure), self.squares);
        let least = least * thrift(&card.figure);
        let span = (1..self.columns).find(|&span| self.width(span) >= across * least);
        let span = span.unwrap_or(self.columns);
        let most = if span > 1 { most.min(1.5 * least) } else { most };
        let rest = self.words(card, 0.0, span).height
            + self.name(card, 0.0, (span, most)).height
            + 1.5 * self.gap;
        // Two rows to a page, unless that would be cramped.
        let [half, whole] = [0.5, 0.9].map(|share| (share * self.frame.height - rest) / down);
        (span, half.max(least).min(whole).min(most).min(self.width(span) / across))
    }

    /// A long name is set small, and cut short after two lines.
    fn name(&self, card: &Card, left: f64, (span, square): (usize, f64)) -> Band {
        let (width, small) = (self.width(span), self.text_size);
        let room = width - card.tag.width() as f64 * LETTER_WIDTH * small;
        let size =
            if wrap(&card.name, self.name_size, room).len() > 1 { small } else { self.name_size };
        let mut name = wrap(&card.name, size, room);
        if name.len() > 2 {
            name.truncate(2);
            name[1].push('…');
        }
        let height = height_of(name.len(), size);
        let mut items = text(&name, (left, 0.0), size, Anchor::Start);
        // The tag ends with the figure if it can, so that it is not taken for the next card's.
        let longest = name.iter().map(|line| line.width() + 1).max().unwrap_or(0);
        let needed = width - room + longest as f64 * LETTER_WIDTH * size;
        let right = left + needed.max(measure(&card.figure).1 * square).min(width);
        let corner = (right, height - height_of(1, size) + size - small);
        items.extend(text(&wrap(&card.tag, small, width), corner, small, Anchor::End));
        Band { height: if name.is_empty() { 0.0 } else { height + 0.4 * self.name_size }, items }
    }

    fn row(&self, slots: &[Slot]) -> Band {
        let names =
            slots.iter().map(|it| self.name(it.card, self.left(it.column), (it.span, it.square)));
        let names = Vec::from_iter(names);
        let top = names.iter().map(|name| name.height).fold(0.0, f64::max);
        let mut row = Band::gap(0.0);
        for (Slot { card, column, span, square }, name) in slots.iter().zip(names) {
            let (left, down) = (self.left(*column), measure(&card.figure).0);
            let sketch = sketch(&Scene::new(&card.figure, Style::Walls)).in_grey();
            // Numbered rows and columns need a margin.
            let inset = if card.figure.links.is_some() { square / 2.0 } else { 0.0 };
            let mut band =
                Band::stack([Band::gap(top - name.height), name, Band::gap(inset + down * square)]);
            band.items.push(Item::Figure((left + inset, top + inset), *square, sketch));
            if !card.text.is_empty() {
                band.push(Band::gap(0.7 * self.text_size));
                band.push(self.words(card, left, *span));
            }
            row.height = row.height.max(band.height + self.gap);
            row.items.extend(band.items);
        }
        row
    }
}

pub fn columns(purpose: Purpose, cards: &[Card], frame: Frame) -> usize {
    Setting::new(purpose, cards, frame).columns
}

pub fn rows(purpose: Purpose, cards: &[Card], frame: Frame) -> Vec<Band> {
    let (setting, mut rows) = (Setting::new(purpose, cards, frame), Vec::<Vec<Slot>>::new());
    for card in cards {
        let (span, square) = setting.fit(card);
        let used = rows.last().and_then(|row| row.last()).map(|slot| slot.column + slot.span);
        match rows.last_mut().zip(used.filter(|used| used + span <= setting.columns)) {
            Some((row, column)) => row.push(Slot { card, column, span, square }),
            None => rows.push(vec![Slot { card, column: 0, span, square }]),
        }
    }
    rows.iter().map(|slots| setting.row(slots)).collect()
}
