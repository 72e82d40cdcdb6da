//! Figures side by side, in one picture or on pages.

#[cfg_attr(not(feature = "pdf"), allow(dead_code))]
mod columns;

use super::band::Measured;
#[cfg(feature = "pdf")]
use super::flow::Flow;
use super::{Figure, Format, Paper, Style, output, scene};
use crate::error::{Error, Result};
use crate::search::Control;

/// A PDF with more figures or squares than these sets its pages as they fill. Fewer can be drawn
/// in a moment, and are given the largest squares that suit them all.
#[cfg(feature = "pdf")]
const WAITING: (usize, usize) = (1_000, 100_000);

/// Figures laid out side by side, under a title.
///
/// ```
/// use boardcut::count::Family;
/// use boardcut::draw::{Figure, Format, Sheet, Style};
/// use boardcut::grid::{Convention, Size};
/// use boardcut::list::Listing;
/// use boardcut::search::Control;
///
/// let mut sheet = Sheet::new(Format::Svg, Style::Walls).title("Halves of 4x4");
/// for solution in Listing::new(Family::Halves, Size::square(4)?, Convention::Distinct)?.iter() {
///     sheet.add(Figure::from(&solution))?;
/// }
/// assert!(sheet.render(&Control::new())?.starts_with(b"<svg"));
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sheet {
    format: Format,
    style: Style,
    title: String,
    paper: Paper,
    /// The figures that are on no page yet, and the pages once there are any.
    waiting: Vec<Measured>,
    #[cfg(feature = "pdf")]
    flow: Option<Flow>,
    /// The figures and the squares so far, and the squares that wait.
    figures: usize,
    squares: usize,
    waiting_squares: usize,
}

impl Sheet {
    /// An empty sheet.
    pub fn new(format: Format, style: Style) -> Self {
        Sheet {
            format,
            style,
            title: String::new(),
            paper: Paper::A4,
            waiting: Vec::new(),
            #[cfg(feature = "pdf")]
            flow: None,
            figures: 0,
            squares: 0,
            waiting_squares: 0,
        }
    }

    /// Sets the title.
    #[must_use]
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.title = title.into();
        self
    }

    /// Sets the size of the pages, if it is a PDF.
    #[must_use]
    pub fn paper(mut self, paper: Paper) -> Self {
        self.paper = paper;
        self
    }

    /// The figures so far.
    pub fn figures(&self) -> usize {
        self.figures
    }

    /// About the most memory that it takes, from now until it is rendered.
    pub fn memory(&self) -> u64 {
        let waiting = 2_000 * self.waiting.len() + 60 * self.waiting_squares;
        #[cfg(feature = "pdf")]
        let waiting = waiting + 2 * self.flow.as_ref().map_or(0, Flow::written_bytes);
        waiting as u64
    }

    /// # Errors
    /// If the sheet is full. One picture holds 1,000 figures or a million squares, and a PDF
    /// 100,000 figures or ten million squares.
    pub fn add(&mut self, figure: Figure) -> Result<()> {
        let (what, figures, squares) = match self.format {
            #[cfg(feature = "pdf")]
            Format::Pdf => ("a PDF", 100_000, 10_000_000),
            _ => ("one picture", 1_000, 1_000_000),
        };
        let (rows, columns) = scene::extent(&figure);
        if self.figures() == figures || self.squares + rows * columns > squares {
            return Err(Error::too_large(format!(
                "{what} has room for only {} of these",
                self.figures()
            )));
        }
        self.squares += rows * columns;
        self.waiting_squares += rows * columns;
        self.figures += 1;
        self.waiting.push(figure.into());
        #[cfg(feature = "pdf")]
        if self.format == Format::Pdf
            && (self.waiting.len() > WAITING.0 || self.waiting_squares > WAITING.1)
        {
            self.set_full_rows();
        }
        Ok(())
    }

    #[cfg(feature = "pdf")]
    fn set_full_rows(&mut self) {
        let flow =
            self.flow.get_or_insert_with(|| columns::flow(&self.title, self.style, self.paper));
        let set = columns::add_full_rows(flow, &self.waiting);
        flow.write_full_pages();
        for (rows, columns) in self.waiting.drain(..set).map(|it| scene::extent(&it.figure)) {
            self.waiting_squares -= rows * columns;
        }
    }

    /// The bytes of the file. Text stays text in SVG and PDF.
    ///
    /// # Errors
    /// If stopped, or if the renderer fails.
    pub fn render(&self, control: &Control) -> Result<Vec<u8>> {
        control.check()?;
        self.draw(control, false)
    }

    /// As [`Sheet::render`], for when time is up. It cannot be stopped, but it takes only a moment,
    /// since a PNG has few pixels.
    ///
    /// # Errors
    /// If the renderer fails.
    pub fn render_hastily(&self, control: &Control) -> Result<Vec<u8>> {
        self.draw(&control.stop_when(&|| false), true)
    }

    #[cfg_attr(not(feature = "png"), expect(unused_variables))]
    fn draw(&self, control: &Control, is_hasty: bool) -> Result<Vec<u8>> {
        let picture = || columns::picture(&self.title, self.style, &self.waiting);
        match self.format {
            Format::Svg => Ok(output::svg::write(&picture()).into_bytes()),
            #[cfg(feature = "png")]
            Format::Png => output::png::write(&picture(), is_hasty, control),
            #[cfg(feature = "pdf")]
            Format::Pdf => {
                let new = || columns::flow(&self.title, self.style, self.paper);
                let mut flow = self.flow.clone().unwrap_or_else(new);
                columns::add_last_rows(&mut flow, &self.waiting, self.flow.is_none());
                flow.pdf(control)
            }
        }
    }
}
