//! Puzzles to print: text and figures that flow over pages, with the answers overleaf.

use unicode_width::UnicodeWidthStr;

use super::band::{Band, PROSE_STRETCH, lines};
use super::layout::{PAGE_MARGIN, centred, height_of, placed, wrap};
use super::output::pdf::Document;
use super::page::{Anchor, Item, LETTER_WIDTH, Page};
use super::scene::measure;
use super::{Figure, Paper, Style};
use crate::error::Result;
use crate::search::Control;

const TITLE_SIZE: f64 = 18.0;
const HEADING_SIZE: f64 = 13.0;
const TEXT_SIZE: f64 = 10.0;
const CAPTION_SIZE: f64 = 9.0;
const GAP: f64 = 14.0;
/// The sides of a square to choose from, in points.
const SQUARES: [f64; 7] = [40.0, 34.0, 28.0, 22.0, 18.0, 14.0, 11.0];

/// One puzzle or one answer: a heading, then paragraphs and tables, then figures at one scale.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    heading: String,
    paragraphs: Vec<String>,
    figures: Vec<Figure>,
}

/// A PDF with its puzzles first, and their answers from a new page on.
///
/// ```
/// use boardcut::draw::{Booklet, Entry, Paper, Style};
/// use boardcut::grid::Board;
/// use boardcut::search::Control;
///
/// let mut puzzle = Entry::new("Halves");
/// puzzle.add_text("Cut the board into two pieces of the same size and shape.");
/// puzzle.add_figure(Board::rectangle("4x4".parse()?).into());
/// let mut booklet = Booklet::new(Style::Walls).title("For Friday").paper(Paper::Letter);
/// booklet.add_puzzle(puzzle);
/// assert!(booklet.render(&Control::new())?.starts_with(b"%PDF"));
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Booklet {
    style: Style,
    title: String,
    paper: Paper,
    puzzles: Vec<Entry>,
    answers: Vec<Entry>,
}

impl Entry {
    /// The heading may be empty.
    pub fn new(heading: impl Into<String>) -> Self {
        Entry { heading: heading.into(), ..Entry::default() }
    }

    /// Adds a paragraph or, if there are tabs between its columns, a table with a row to a line.
    pub fn add_text(&mut self, text: impl Into<String>) {
        self.paragraphs.push(text.into());
    }

    /// Adds a figure.
    pub fn add_figure(&mut self, figure: Figure) {
        self.figures.push(figure);
    }
}

fn table(rows: &str) -> Vec<Band> {
    let rows: Vec<Vec<&str>> = rows.lines().map(|row| row.split('\t').collect()).collect();
    let width = |column: usize| {
        let letters = rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max();
        (letters.unwrap_or(0) + 2) as f64 * LETTER_WIDTH * TEXT_SIZE
    };
    let band = |row: &Vec<&str>| {
        let (mut right, mut items) = (PAGE_MARGIN + GAP, Vec::new());
        for (column, cell) in row.iter().enumerate() {
            right += width(column);
            let (x, anchor) =
                if column == 0 { (PAGE_MARGIN + GAP, Anchor::Start) } else { (right, Anchor::End) };
            items.extend(
                lines(cell, TEXT_SIZE, x, f64::MAX, anchor).into_iter().flat_map(|band| band.items),
            );
        }
        Band { height: height_of(1, TEXT_SIZE), items }
    };
    rows.iter().map(band).chain([Band::gap(TEXT_SIZE / 2.0)]).collect()
}

fn height(bands: &[Band]) -> f64 {
    bands.iter().map(|band| band.height).sum()
}

/// A figure with its caption below.
struct Slot<'a> {
    figure: &'a Figure,
    width: f64,
    height: f64,
    caption: Vec<String>,
}

/// The figures in rows no wider than `width`.
fn rows(figures: &[Figure], square: f64, width: f64) -> Vec<Vec<Slot<'_>>> {
    let (mut rows, mut used) = (Vec::<Vec<Slot>>::new(), 0.0);
    for figure in figures {
        let (down, across) = measure(figure);
        let least = figure.caption.width().min(12) as f64 * LETTER_WIDTH * CAPTION_SIZE + 1.0;
        let own = (across * square).max(least);
        let mut caption = wrap(&figure.caption, CAPTION_SIZE, own);
        caption.truncate(4);
        let height = down * square + height_of(caption.len(), CAPTION_SIZE) + GAP;
        let slot = Slot { figure, width: own, height, caption };
        match rows.last_mut() {
            Some(row) if used + own <= width => row.push(slot),
            _ => {
                rows.push(vec![slot]);
                used = 0.0;
            }
        }
        used += own + GAP;
    }
    rows
}

fn row_height(row: &[Slot]) -> f64 {
    row.iter().map(|slot| slot.height).fold(0.0, f64::max)
}

impl Booklet {
    /// An empty booklet, on A4.
    pub fn new(style: Style) -> Self {
        let (puzzles, answers) = Default::default();
        Booklet { style, title: String::new(), paper: Paper::A4, puzzles, answers }
    }

    /// Sets the title.
    #[must_use]
    pub fn title(self, title: impl Into<String>) -> Self {
        Booklet { title: title.into(), ..self }
    }

    /// Sets the size of the pages.
    #[must_use]
    pub fn paper(self, paper: Paper) -> Self {
        Booklet { paper, ..self }
    }

    /// Adds a puzzle after the others.
    pub fn add_puzzle(&mut self, entry: Entry) {
        self.puzzles.push(entry);
    }

    /// Adds an answer after the others.
    pub fn add_answer(&mut self, entry: Entry) {
        self.answers.push(entry);
    }

    /// The bytes of the PDF.
    ///
    /// # Errors
    /// If stopped, or if the renderer fails.
    pub fn render(&self, control: &Control) -> Result<Vec<u8>> {
        let mut pages = self.part(&self.title, &self.puzzles);
        if !self.answers.is_empty() {
            let title = if self.answers.len() == 1 { "Answer" } else { "Answers" };
            pages.extend(self.part(title, &self.answers));
        }
        let page = |items| Page { title: self.title.clone(), size: self.paper.points(), items };
        let foot = |page, count| self.paper.foot(page, count);
        Document::new().finish(&self.title, pages.into_iter().map(page), &foot, control)
    }

    /// What each page holds. An entry starts a new one rather than break, if that keeps it whole.
    fn part(&self, title: &str, entries: &[Entry]) -> Vec<Vec<Item>> {
        let (middle, bottom) = (self.paper.points().0 / 2.0, self.paper.points().1 - PAGE_MARGIN);
        let mut title =
            lines(title, TITLE_SIZE, middle, 2.0 * (middle - PAGE_MARGIN), Anchor::Middle);
        title.truncate(6);
        let room = bottom - PAGE_MARGIN - height(&title) - GAP;
        let (mut pages, mut y) = (vec![Vec::new()], PAGE_MARGIN);
        let runs = entries.iter().map(|entry| self.bands(entry, room, entries.len() > 1));
        for (place, bands) in [title].into_iter().chain(runs).enumerate() {
            let mut is_moved = place > 1 && y + height(&bands).min(room) > bottom;
            for band in bands {
                if std::mem::take(&mut is_moved) || y + band.height > bottom + GAP {
                    pages.push(Vec::new());
                    y = PAGE_MARGIN;
                }
                let last = pages.len() - 1;
                pages[last].extend(band.items.into_iter().map(|item| item.lowered(y)));
                y += band.height;
            }
            y += GAP;
        }
        pages
    }

    /// With the largest squares that let it fit on half a page if it `shares`, or else on one.
    fn bands(&self, entry: &Entry, room: f64, shares: bool) -> Vec<Band> {
        let width = self.paper.points().0 - 2.0 * PAGE_MARGIN;
        let mut bands = lines(&entry.heading, HEADING_SIZE, PAGE_MARGIN, width, Anchor::Start);
        for paragraph in &entry.paragraphs {
            bands.extend(match paragraph.contains('\t') {
                true => table(paragraph),
                false => {
                    lines(paragraph, TEXT_SIZE, PAGE_MARGIN, PROSE_STRETCH * width, Anchor::Start)
                }
            });
        }
        bands.push(Band::gap(GAP / 2.0));

        let words = height(&bands);
        let widest = entry.figures.iter().map(measure).map(|(rows, columns)| {
            (width / columns).min(((room - words).max(room / 2.0) - 70.0) / rows)
        });
        let largest = widest.fold(f64::MAX, f64::min);
        let fitting = |squares: &[f64], room: f64| {
            let needs = |square| {
                rows(&entry.figures, square, width).iter().map(|row| row_height(row)).sum::<f64>()
            };
            squares
                .iter()
                .map(|square| square.min(largest))
                .find(|&square| words + needs(square) <= room)
        };
        let square = fitting(&SQUARES[2..5], room / 2.0 - GAP / 2.0).filter(|_| shares);
        let square = square.or(fitting(&SQUARES, room)).unwrap_or(largest.min(SQUARES[6]));
        for row in rows(&entry.figures, square, width) {
            let used: f64 = row.iter().map(|slot| slot.width + GAP).sum();
            let (mut left, mut items) = (PAGE_MARGIN + (width - used + GAP) / 2.0, Vec::new());
            for Slot { figure, width, caption, .. } in &row {
                let ((down, across), middle) = (measure(figure), left + width / 2.0);
                let corner = (middle - across * square / 2.0, 0.0);
                items.push(placed(figure, self.style, corner, square));
                items.extend(centred(caption, (middle, down * square + 3.0), CAPTION_SIZE));
                left += width + GAP;
            }
            bands.push(Band { height: row_height(&row), items });
        }
        bands
    }
}
