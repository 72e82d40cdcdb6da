//! Figures side by side, in one picture or on pages.

#[cfg(feature = "pdf")]
use super::output::pdf::Document;
use super::{Figure, Format, Paper, Style, layout, output, scene};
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
    /// The figures that are on no page yet.
    waiting: layout::Batch,
    #[cfg(feature = "pdf")]
    pages: Document,
    /// The figures and the squares so far, and the squares that wait.
    figures: usize,
    squares: usize,
    waiting_squares: usize,
}

impl Sheet {
    /// An empty sheet.
    pub fn new(format: Format, style: Style) -> Self {
        let (title, figures) = Default::default();
        Sheet {
            format,
            waiting: layout::Batch { style, title, paper: Paper::A4, figures },
            #[cfg(feature = "pdf")]
            pages: Document::new(),
            figures: 0,
            squares: 0,
            waiting_squares: 0,
        }
    }

    /// Sets the title.
    #[must_use]
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.waiting.title = title.into();
        self
    }

    /// Sets the size of the pages, if it is a PDF.
    #[must_use]
    pub fn paper(mut self, paper: Paper) -> Self {
        self.waiting.paper = paper;
        self
    }

    /// The figures so far.
    pub fn figures(&self) -> usize {
        self.figures
    }

    /// About the most memory that it takes, from now until it is rendered.
    pub fn memory(&self) -> u64 {
        let waiting = 2_000 * self.waiting.figures.len() + 60 * self.waiting_squares;
        #[cfg(feature = "pdf")]
        let waiting = waiting + 2 * self.pages.bytes();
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
        self.waiting.figures.push(figure);
        #[cfg(feature = "pdf")]
        if self.format == Format::Pdf
            && (self.waiting.figures.len() > WAITING.0 || self.waiting_squares > WAITING.1)
        {
            self.set_full_pages();
        }
        Ok(())
    }

    #[cfg(feature = "pdf")]
    fn set_full_pages(&mut self) {
        let (pages, each) = layout::pages(&self.waiting, true);
        let full = self.waiting.figures.len() / each;
        pages.take(full).for_each(|page| self.pages.add(&page));
        for (rows, columns) in
            self.waiting.figures.drain(..full * each).map(|it| scene::extent(&it))
        {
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

    /// As [`Sheet::render`], for when time is up. It takes a moment, since a PNG has few pixels.
    ///
    /// # Errors
    /// If the renderer fails.
    pub fn render_hastily(&self) -> Result<Vec<u8>> {
        self.draw(&Control::new(), true)
    }

    #[cfg_attr(not(feature = "png"), expect(unused_variables))]
    fn draw(&self, control: &Control, is_hasty: bool) -> Result<Vec<u8>> {
        match self.format {
            Format::Svg => Ok(output::svg::write(&layout::picture(&self.waiting)).into_bytes()),
            #[cfg(feature = "png")]
            Format::Png => output::png::write(&layout::picture(&self.waiting), is_hasty, control),
            #[cfg(feature = "pdf")]
            Format::Pdf => {
                let has_pages = self.figures > self.waiting.figures.len();
                let pages = layout::pages(&self.waiting, has_pages).0;
                let pages = pages.take(if has_pages && self.waiting.figures.is_empty() {
                    0
                } else {
                    usize::MAX
                });
                let foot = |page, count| self.waiting.paper.foot(page, count);
                self.pages.clone().finish(&self.waiting.title, pages, &foot, control)
            }
        }
    }
}
