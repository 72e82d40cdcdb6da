//! Lays figures out in rows, with their captions and a title: as one picture, or as pages.

use unicode_width::UnicodeWidthStr;

use super::page::{Anchor, Item, LETTER_WIDTH, Page, Point, Text};
use super::scene::{Scene, measure};
use super::sketch::sketch;
use super::{Figure, Paper, Style, notes};
use crate::words;

const TITLE_SIZE: f64 = 16.0;
const LINE_SPACING: f64 = 1.3;

/// Figures that are laid out together.
#[derive(Clone, Debug)]
pub struct Batch {
    pub style: Style,
    pub title: String,
    pub paper: Paper,
    pub figures: Vec<Figure>,
}

/// The measures of a grid of equal slots.
struct Slots {
    /// The side of a square.
    square: f64,
    /// The room for a figure, and for its caption below.
    width: f64,
    height: f64,
    caption_height: f64,
    caption_size: f64,
    gap: f64,
}

/// Lines no wider than `width`, broken at spaces where there are any.
pub fn wrap(text: &str, size: f64, width: f64) -> Vec<String> {
    words::wrap(text, ((width / (LETTER_WIDTH * size)) as usize).max(2))
}

pub fn height_of(lines: usize, size: f64) -> f64 {
    lines as f64 * size * LINE_SPACING
}

/// Lines below a point.
pub fn text(lines: &[String], (x, top): Point, size: f64, anchor: Anchor) -> Vec<Item> {
    let line = |(place, words): (usize, &String)| {
        let at = (x, top + height_of(place, size) + size);
        Item::Text(Text { words: words.clone(), at, size, anchor })
    };
    lines.iter().enumerate().map(line).collect()
}

pub fn centred(lines: &[String], top: Point, size: f64) -> Vec<Item> {
    text(lines, top, size, Anchor::Middle)
}

/// A figure with its top left corner at a point.
pub fn placed(figure: &Figure, style: Style, corner: Point, square: f64) -> Item {
    Item::Figure(corner, square, sketch(&Scene::new(figure, style)))
}

/// The most rows and columns of any figure.
fn largest(sheet: &Batch) -> (f64, f64) {
    let extents = sheet.figures.iter().map(measure);
    extents.fold((1.0, 1.0), |(rows, columns), (r, c)| (r.max(rows), c.max(columns)))
}

fn least_square(sheet: &Batch) -> f64 {
    if sheet.figures.iter().any(|it| it.links.is_some()) { notes::LEAST_SQUARE } else { 0.0 }
}

impl Slots {
    fn new(sheet: &Batch, square: f64) -> Self {
        let (rows, columns) = largest(sheet);
        // A solver's notes have whole sentences below them.
        let (largest, letters) = if least_square(sheet) > 0.0 { (8.0, 28) } else { (12.0, 12) };
        let caption_size = (0.55 * square).clamp(7.0, largest);
        let longest = sheet.figures.iter().map(|figure| figure.caption.width()).max().unwrap_or(0);
        let width =
            (columns * square).max(longest.min(letters) as f64 * LETTER_WIDTH * caption_size + 1.0);
        let lines = sheet
            .figures
            .iter()
            .map(|figure| wrap(&figure.caption, caption_size, width).len())
            .max();
        let caption_height = height_of(lines.unwrap_or(0), caption_size);
        Slots {
            square,
            width,
            height: rows * square,
            caption_height,
            caption_size,
            gap: square.clamp(12.0, 24.0),
        }
    }

    fn pitch(&self) -> (f64, f64) {
        (self.width + self.gap, self.height + self.caption_height + self.gap)
    }

    /// Rows of `across` figures, centred on `middle`.
    fn draw(
        &self,
        sheet: &Batch,
        figures: &[Figure],
        across: usize,
        (middle, top): (f64, f64),
    ) -> Vec<Item> {
        let (pitch_x, pitch_y) = self.pitch();
        let first = middle - (across.min(figures.len()).max(1) - 1) as f64 * pitch_x / 2.0;
        let mut drawing = Vec::new();
        for (place, figure) in figures.iter().enumerate() {
            let (x, y) = (
                first + (place % across) as f64 * pitch_x,
                top + (place / across) as f64 * pitch_y,
            );
            let (rows, columns) = measure(figure);
            let left = x - columns * self.square / 2.0;
            drawing.push(placed(figure, sheet.style, (left, y), self.square));
            let caption = wrap(&figure.caption, self.caption_size, self.width);
            let below = (x, y + (rows + 0.15) * self.square);
            drawing.extend(centred(&caption, below, self.caption_size));
        }
        drawing
    }
}

/// The lines of the title, and the height that they take.
fn title(sheet: &Batch, width: f64) -> (Vec<String>, f64) {
    let lines = wrap(&sheet.title, TITLE_SIZE, width);
    let height = height_of(lines.len(), TITLE_SIZE) + if lines.is_empty() { 0.0 } else { 12.0 };
    (lines, height)
}

/// All the figures in one picture, a little wider than it is high.
pub fn picture(sheet: &Batch) -> Page {
    const MARGIN: f64 = 20.0;
    let figures = sheet.figures.len().max(1);
    let (rows, columns) = largest(sheet);
    let square = (500.0 / (figures as f64 * rows * columns).sqrt()).clamp(14.0, 40.0).floor();
    let slots = Slots::new(sheet, square.max(least_square(sheet)));
    let (pitch_x, pitch_y) = slots.pitch();
    let down =
        ((figures as f64 * pitch_x / pitch_y / 1.8).sqrt().round() as usize).clamp(1, figures);
    let across = figures.div_ceil(down);
    let title_width = (sheet.title.width() as f64 * LETTER_WIDTH * TITLE_SIZE + 1.0).min(320.0);
    let width = (across as f64 * pitch_x - slots.gap).max(title_width);
    let (lines, title_height) = title(sheet, width);
    let height = title_height + figures.div_ceil(across) as f64 * pitch_y - slots.gap;
    let middle = MARGIN + width / 2.0;
    let mut items = centred(&lines, (middle, MARGIN - 4.0), TITLE_SIZE);
    items.extend(slots.draw(sheet, &sheet.figures, across, (middle, MARGIN + title_height)));
    Page { title: sheet.title.clone(), size: (width + 2.0 * MARGIN, height + 2.0 * MARGIN), items }
}

#[cfg(feature = "pdf")]
pub const PAGE_MARGIN: f64 = 48.0;

impl Paper {
    pub(super) fn points(self) -> (f64, f64) {
        match self {
            Paper::A4 => (595.0, 842.0),
            Paper::Letter => (612.0, 792.0),
            Paper::A5 => (420.0, 595.0),
        }
    }

    /// The foot of a page, unless it is the only one.
    #[cfg(feature = "pdf")]
    pub(super) fn foot(self, page: usize, count: usize) -> Vec<Item> {
        let (width, height) = self.points();
        let lines = Vec::from_iter((count > 1).then(|| format!("page {} of {count}", page + 1)));
        centred(&lines, (width / 2.0, height - PAGE_MARGIN + 12.0), 8.0)
    }
}

/// The pages, in points, and the figures on each. If it `is_part` of many, its squares are small.
#[cfg(feature = "pdf")]
pub fn pages(sheet: &Batch, is_part: bool) -> (impl ExactSizeIterator<Item = Page>, usize) {
    let paper = sheet.paper.points();
    let width = paper.0 - 2.0 * PAGE_MARGIN;
    let (mut lines, title_height) = title(sheet, width);
    // A title of any length leaves room for the figures.
    let title_height = title_height.min(height_of(12, TITLE_SIZE));
    lines.truncate(11);
    let height = paper.1 - 2.0 * PAGE_MARGIN - title_height;
    let capacity = move |slots: &Slots| {
        let (pitch_x, pitch_y) = slots.pitch();
        (((width + slots.gap) / pitch_x) as usize, ((height + slots.gap) / pitch_y) as usize)
    };

    // The largest squares with which all fit on one page; else small ones, and more pages.
    let (rows, columns) = largest(sheet);
    let largest_square = (width / columns).min((height - 60.0) / rows) * 0.999;
    let sizes = [36.0, 28.0, 22.0, 18.0, 14.0, 11.0]
        .map(|square: f64| square.max(least_square(sheet)).min(largest_square));
    let fits = |slots: &Slots| capacity(slots).0 * capacity(slots).1 >= sheet.figures.len();
    let candidates = sizes.iter().filter(|_| !is_part).map(|&square| Slots::new(sheet, square));
    let slots = candidates
        .into_iter()
        .find(fits)
        .unwrap_or_else(|| Slots::new(sheet, sizes[sizes.len() - 1]));
    let (across, down) = (capacity(&slots).0.max(1), capacity(&slots).1.max(1));

    let count = sheet.figures.len().div_ceil(across * down).max(1);
    let pages = (0..count).map(move |page| {
        let figures = sheet.figures.chunks(across * down).nth(page).unwrap_or_default();
        let middle = paper.0 / 2.0;
        let mut items = centred(&lines, (middle, PAGE_MARGIN - 4.0), TITLE_SIZE);
        items.extend(slots.draw(sheet, figures, across, (middle, PAGE_MARGIN + title_height)));
        Page { title: sheet.title.clone(), size: paper, items }
    });
    (pages, across * down)
}
