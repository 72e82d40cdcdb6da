//! The paginator. Sheets, booklets and books give it bands, and it fills pages with them.

use std::{mem, slice};

use super::band::{Band, Measured, depth};
#[cfg(feature = "pdf")]
use super::output::pdf::Document;
use super::page::{Anchor, Item, Page, PagePoint, Text};
use super::scene::Scene;
use super::sketch::sketch;
use super::{Paper, Style};
#[cfg(feature = "pdf")]
use crate::{error::Result, search::Control};

/// The usual margin, in points.
pub const MARGIN: f64 = 48.0;
const FOOT_SIZE: f64 = 8.0;

/// The part of a page that lies between its margins.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub page: PagePoint,
    pub corner: PagePoint,
    pub width: f64,
    pub height: f64,
    /// What the inner margin has more than the outer. It is on the left of the first page.
    gutter: f64,
}

/// The pages so far, and what they all share.
#[derive(Clone, Debug)]
pub struct Flow {
    title: String,
    style: Style,
    pub frame: Frame,
    pub author: String,
    /// Whether figures are drawn in grey, and within the limits of a printing press.
    pub is_for_press: bool,
    /// What stands at the top of every page.
    pub head: Band,
    /// The words at the foot of a page, given its number and how many there are.
    pub foot: fn(usize, usize) -> Option<String>,
    /// The first pages may be written already. Then come the full ones, and the one being filled.
    #[cfg(feature = "pdf")]
    written: Document,
    full: Vec<Band>,
    page: Band,
}

impl Paper {
    pub(super) fn points(self) -> PagePoint {
        match self {
            Paper::A4 => (595.0, 842.0),
            Paper::Letter => (612.0, 792.0),
            Paper::A5 => (420.0, 595.0),
            Paper::SixByNine => (432.0, 648.0),
        }
    }
}

impl Frame {
    pub fn new(page: PagePoint, margin: f64) -> Self {
        let (width, height) = (page.0 - 2.0 * margin, page.1 - 2.0 * margin);
        Frame { page, corner: (margin, margin), width, height, gutter: 0.0 }
    }

    pub fn with_gutter(self, gutter: f64) -> Self {
        Frame { width: self.width - gutter, gutter, ..self }
    }

    /// How far the gutter moves all that is on a page.
    fn shift(&self, place: usize) -> PagePoint {
        (if place.is_multiple_of(2) { self.gutter } else { 0.0 }, 0.0)
    }
}

impl Flow {
    pub fn new(title: &str, style: Style, frame: Frame) -> Self {
        Flow {
            title: title.into(),
            style,
            frame,
            author: String::new(),
            is_for_press: false,
            head: Band::default(),
            foot: |page, count| (count > 1).then(|| format!("page {page} of {count}")),
            #[cfg(feature = "pdf")]
            written: Document::new(),
            full: Vec::new(),
            page: Band::default(),
        }
    }

    /// The height that an empty page has free.
    pub fn room(&self) -> f64 {
        self.frame.height - self.head.height
    }

    /// The height that this page still has free.
    pub fn free(&self) -> f64 {
        self.room() - self.page.height
    }

    /// A gap always fits, since it may lie in the margin.
    pub fn fits(&self, band: &Band) -> bool {
        band.items.is_empty() || self.page.height + depth(slice::from_ref(band)) <= self.room()
    }

    /// Starts a new page, unless there is nothing on this one.
    pub fn turn(&mut self) {
        self.full.extend(Some(mem::take(&mut self.page)).filter(|page| !page.items.is_empty()));
    }

    /// Each band goes on this page if it fits, and otherwise on the next.
    pub fn add(&mut self, bands: impl IntoIterator<Item = Band>) {
        for band in bands {
            if !self.fits(&band) {
                self.turn();
            }
            if self.fits(&band) { self.page.push(band) } else { self.break_up(band) }
        }
    }

    /// A band that is taller than a page, as with a very long caption, runs on to the next.
    fn break_up(&mut self, mut band: Band) {
        band.items.sort_by(|a, b| a.span().0.total_cmp(&b.span().0));
        let mut start = 0.0;
        for item in band.items {
            let (top, bottom) = item.span();
            if bottom - start > self.room() {
                self.turn();
                start = top;
            }
            self.page.items.push(item.moved((0.0, -start)));
        }
        self.page.height = band.height - start;
    }

    /// As `add`, but the bands start a new page unless they all fit on this one.
    pub fn keep_together(&mut self, bands: Vec<Band>) {
        if self.page.height + depth(&bands) > self.room() {
            self.turn();
        }
        self.add(bands);
    }

    /// As `add`, with some of the room that a page has to spare between its bands, up to the `most`.
    pub fn spread(&mut self, bands: Vec<Band>, most: f64) {
        let mut bands = bands.into_iter().peekable();
        while let Some(first) = bands.next() {
            self.add([first]);
            let (mut spare, mut rest) = (self.free(), Vec::new());
            while let Some(band) = bands.next_if(|band| depth(slice::from_ref(band)) <= spare) {
                spare -= band.height;
                rest.push(band);
            }
            let gap = (spare / (rest.len() + 1) as f64).clamp(0.0, most);
            self.add(rest.into_iter().flat_map(|band| [Band::gap(gap), band]));
        }
    }

    /// What is on each page that is not yet written. There is at least one.
    pub fn finish(&mut self) -> Vec<Band> {
        self.turn();
        self.full.resize_with(self.full.len().max(1), Band::default);
        mem::take(&mut self.full)
    }

    /// A page with its head and without its foot. Only now are its figures sketched.
    pub fn draw(&self, contents: Band) -> Page {
        let draw = |item: Item<Measured>| match item.moved(self.frame.corner) {
            Item::Text(line) => Item::Text(line),
            Item::Figure(at, square, it) => {
                let sketch = sketch(&Scene::new(&it.figure, self.style));
                Item::Figure(
                    at,
                    square,
                    if self.is_for_press { sketch.for_press(square) } else { sketch },
                )
            }
        };
        let items = Band::stack([self.head.clone(), contents]).items.into_iter().map(draw);
        Page { title: self.title.clone(), size: self.frame.page, items: items.collect() }
    }

    fn draw_foot(&self, place: usize, count: usize) -> Vec<Item> {
        let Frame { corner, width, height, .. } = self.frame;
        let at = (
            corner.0 + self.frame.shift(place).0 + width / 2.0,
            corner.1 + height + 2.0 * FOOT_SIZE,
        );
        let line = |words| Item::Text(Text { words, at, size: FOOT_SIZE, anchor: Anchor::Middle });
        Vec::from_iter((self.foot)(place + 1, count).map(line))
    }

    pub fn pages(mut self) -> impl ExactSizeIterator<Item = Page> {
        let pages = self.finish();
        let count = pages.len();
        pages.into_iter().enumerate().map(move |(place, contents)| {
            let mut page = self.draw(contents.moved(self.frame.shift(place)));
            page.items.extend(self.draw_foot(place, count));
            page
        })
    }
}

#[cfg(feature = "pdf")]
impl Flow {
    /// Compresses the full pages and lets go of their figures.
    pub fn write_full_pages(&mut self) {
        for contents in mem::take(&mut self.full) {
            let page = self.draw(contents);
            self.written.add(&page);
        }
    }

    pub fn written_bytes(&self) -> usize {
        self.written.bytes()
    }

    pub fn pdf(mut self, control: &Control) -> Result<Vec<u8>> {
        let written = mem::replace(&mut self.written, Document::new());
        let pages = self.finish().into_iter().enumerate();
        let pages = pages.map(|(place, it)| self.draw(it.moved(self.frame.shift(place))));
        written.finish(
            [&self.title, &self.author],
            pages,
            &|place, count| self.draw_foot(place, count),
            control,
        )
    }
}

#[cfg(test)]
mod tests;
