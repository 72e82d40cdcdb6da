//! The figures of a sheet in equal columns, under its title.

use crate::draw::band::{Band, Measured, lines, width_of};
use crate::draw::flow::{Flow, Frame, MARGIN};
use crate::draw::page::{Anchor, Page};
use crate::draw::row::{Slot, first_to_fit, rows};
use crate::draw::{Paper, Style, notes};

const TITLE_SIZE: f64 = 16.0;
/// The sides of a square to choose from, in points, on pages.
const SQUARES: [f64; 6] = [36.0, 28.0, 22.0, 18.0, 14.0, 11.0];

/// The measures that suit some figures.
struct Columns {
    square: f64,
    width: f64,
    gap: f64,
    caption_size: f64,
}

/// The most rows and columns of any figure.
fn largest(figures: &[Measured]) -> (f64, f64) {
    figures.iter().fold((1.0, 1.0), |(down, across), it| (it.down.max(down), it.across.max(across)))
}

impl Columns {
    /// With squares of about this side, and no larger than the `most`.
    fn new(figures: &[Measured], square: f64, most: f64) -> Self {
        // A solver's notes have whole sentences below them.
        let has_notes = figures.iter().any(|it| it.figure.notes.is_some());
        let (least, size, letters) =
            if has_notes { (notes::LEAST_SQUARE, 8.0, 44) } else { (0.0, 12.0, 12) };
        let square = square.max(least).min(most);
        let caption_size = (0.55 * square).clamp(7.0, size);
        let captions = figures.iter().map(|it| width_of(&it.figure.caption, letters, caption_size));
        let width = captions.fold(largest(figures).1 * square, f64::max);
        Columns { square, width, gap: square.clamp(12.0, 24.0), caption_size }
    }

    fn slots(&self, figures: &[Measured]) -> Vec<Slot> {
        let slot = |it| Slot::captioned(it, self.square, self.width, self.caption_size);
        figures.iter().map(slot).collect()
    }

    fn span(&self, across: usize) -> f64 {
        across as f64 * (self.width + self.gap) - self.gap
    }

    /// So many columns, in the middle of `width`.
    fn rows(&self, slots: Vec<Slot>, across: usize, width: f64) -> Vec<Band> {
        let span = self.span(across);
        let rows = rows(slots, span, self.gap, Anchor::Start).into_iter();
        rows.map(|row| row.moved(((width - span) / 2.0, 0.0))).collect()
    }

    /// The measures for the pages of a flow, and how many columns they hold.
    fn on(flow: &Flow, figures: &[Measured], square: f64) -> (Self, usize) {
        let ((down, across), width) = (largest(figures), flow.frame.width);
        let it = Columns::new(figures, square, (width / across).min((flow.room() - 60.0) / down));
        let across = ((width + it.gap) / (it.width + it.gap)) as usize;
        (it, across.max(1))
    }
}

fn head(title: &str, width: f64, most_lines: usize) -> Band {
    let lines = lines(title, TITLE_SIZE, width, Anchor::Middle);
    let gap = Band::gap(if lines.is_empty() { 0.0 } else { TITLE_SIZE / 2.0 });
    Band::stack(lines.into_iter().take(most_lines).chain([gap]))
}

/// All the figures on one page that is cut to fit them, a little wider than it is high.
pub fn picture(title: &str, style: Style, figures: &[Measured]) -> Page {
    const BORDER: f64 = 20.0;
    let (count, (down, across)) = (figures.len().max(1), largest(figures));
    let square = (500.0 / (count as f64 * down * across).sqrt()).clamp(14.0, 40.0).floor();
    let columns @ Columns { gap, .. } = Columns::new(figures, square, f64::MAX);
    let slots = columns.slots(figures);
    let tallest = slots.iter().map(|slot| slot.body.height).fold(0.0, f64::max);
    let down = (count as f64 * (columns.width + gap) / (tallest + gap) / 1.8).sqrt().round();
    let across = count.div_ceil((down as usize).clamp(1, count));
    let width = columns.span(across).max(width_of(title, 30, TITLE_SIZE));
    let mut all = head(title, width, usize::MAX);
    all.push(Band::stack(columns.rows(slots, across, width)));
    let size = (width + 2.0 * BORDER, (all.height - gap).max(0.0) + 2.0 * BORDER);
    Flow::new(title, style, Frame::new(size, BORDER)).draw(all)
}

/// Empty pages. A title of any length leaves them room for the figures.
pub fn flow(title: &str, style: Style, paper: Paper) -> Flow {
    let mut flow = Flow::new(title, style, Frame::new(paper.points(), MARGIN));
    flow.head = head(title, flow.frame.width, 11);
    flow
}

/// Adds as many of the figures as fill whole rows, with small squares, and says how many.
pub fn add_full_rows(flow: &mut Flow, figures: &[Measured]) -> usize {
    let (columns, across) = Columns::on(flow, figures, SQUARES[5]);
    let count = figures.len() - figures.len() % across;
    flow.add(columns.rows(columns.slots(&figures[..count]), across, flow.frame.width));
    count
}

/// If these `are_all` the figures, they have the largest squares with which they fit on one page.
pub fn add_last_rows(flow: &mut Flow, figures: &[Measured], are_all: bool) {
    let squares = if are_all { &SQUARES } else { &SQUARES[5..] };
    flow.add(first_to_fit(squares.iter().map(|&square| (square, flow.room())), |square| {
        let (columns, across) = Columns::on(flow, figures, square);
        let across = if are_all { across.min(figures.len()) } else { across };
        columns.rows(columns.slots(figures), across, flow.frame.width)
    }));
}
