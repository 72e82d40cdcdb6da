//! Puzzles to print: text and figures that flow over pages, with the answers overleaf.

use super::band::{Band, Measured, lines, name_line, paragraph, width_of};
use super::flow::{Flow, Frame, MARGIN};
use super::page::Anchor;
use super::row::{Slot, first_to_fit, rows};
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
    figures: Vec<Measured>,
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
        self.figures.push(figure.into());
    }

    /// With the largest squares that let it fit on half a page if it `shares`, or else on one.
    fn bands(&self, width: f64, room: f64, shares: bool) -> Vec<Band> {
        let mut bands = lines(&self.heading, HEADING_SIZE, width, Anchor::Start);
        bands.extend(self.paragraphs.iter().flat_map(|text| match text.contains('\t') {
            true => table(text),
            false => paragraph(text, TEXT_SIZE, width),
        }));
        bands.push(Band::gap(GAP / 2.0));

        let words: f64 = bands.iter().map(|band| band.height).sum();
        let tallest = (room - words).max(room / 2.0) - 70.0;
        let largest = self.figures.iter().map(|it| (width / it.across).min(tallest / it.down));
        let largest = largest.fold(f64::MAX, f64::min);
        let half =
            SQUARES[2..5].iter().filter(|_| shares).map(|&it| (it, (room - 3.0 * GAP) / 2.0));
        let tries = half.chain(SQUARES.map(|it| (it, room)));
        let tries = tries.map(|(square, room)| (square.min(largest), room - words));
        bands.extend(first_to_fit(tries, |square| {
            let slots = self.figures.iter().map(|it| {
                let least = width_of(&it.figure.caption, 12, CAPTION_SIZE);
                Slot::captioned(it, square, least.max(it.across * square), CAPTION_SIZE)
            });
            rows(slots, width, GAP, Anchor::Middle)
        }));
        bands
    }
}

/// The first column is flush left, and the others flush right.
fn table(rows: &str) -> Vec<Band> {
    let rows: Vec<Vec<&str>> = rows.lines().map(|row| row.split('\t').collect()).collect();
    let width = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| width_of(cell, usize::MAX, TEXT_SIZE)).fold(0.0, f64::max) + GAP
    };
    let band = |row: &Vec<&str>| {
        let (mut right, mut band) = (GAP, Band::default());
        for (column, &cell) in row.iter().enumerate() {
            right += width(column);
            let (x, anchor) = if column == 0 { (GAP, Anchor::Start) } else { (right, Anchor::End) };
            band.place(Band::text(vec![cell.into()], TEXT_SIZE, x, anchor), (0.0, 0.0));
        }
        band
    };
    rows.iter().map(band).chain([Band::gap(TEXT_SIZE / 2.0)]).collect()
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
        let mut flow = Flow::new(&self.title, self.style, Frame::new(self.paper.points(), MARGIN));
        if !self.puzzles.is_empty() {
            flow.add([name_line(TEXT_SIZE)]);
        }
        add_part(&mut flow, &self.title, &self.puzzles);
        match self.answers.len() {
            0 => {}
            1 => add_part(&mut flow, "Answer", &self.answers),
            _ => add_part(&mut flow, "Answers", &self.answers),
        }
        flow.pdf(control)
    }
}

/// The first entry follows the title. Each other starts a new page rather than break.
fn add_part(flow: &mut Flow, title: &str, entries: &[Entry]) {
    let (width, height) = (flow.frame.width, flow.free());
    let title = lines(title, TITLE_SIZE, width, Anchor::Middle).into_iter().take(6);
    let title = Band::stack(title.chain([Band::gap(GAP)]));
    let room = height - title.height;
    let mut groups = entries.iter().map(|entry| entry.bands(width, room, entries.len() > 1));
    flow.add([title].into_iter().chain(groups.next().unwrap_or_default()));
    for bands in groups {
        flow.add([Band::gap(GAP)]);
        flow.keep_together(bands);
    }
    flow.turn();
}
