//! Flows the chapters of a book over its pages.

use super::cards::{self, Frame};
use super::{Book, Card, Part, Purpose};
use crate::draw::band::{Band, PROSE_STRETCH, lines};
use crate::draw::layout::centred;
use crate::draw::page::{Anchor, Item, Page};
use crate::draw::scene::{Scene, measure};
use crate::draw::sketch::sketch;
use crate::draw::{Figure, Paper, Style};

/// The pages so far, and the one that is being filled.
struct Flow {
    frame: Frame,
    full: Vec<Band>,
    page: Band,
}

pub fn set(book: &Book) -> Vec<Page> {
    let size @ (width, height) = book.paper.points();
    let (margin, text) = if book.paper == Paper::A5 { (36.0, 8.0) } else { (48.0, 10.0) };
    let frame = Frame {
        left: margin,
        width: width - 2.0 * margin,
        height: height - 2.0 * margin,
        size: text,
    };
    let mut flow = Flow { frame, full: Vec::new(), page: Band::gap(0.0) };
    match &book.cover {
        Some(figure) => flow.cover(book, figure),
        None => flow.titles(book, 1.8),
    }
    for chapter in &book.chapters {
        flow.heading(&chapter.heading, 1.8);
        chapter.parts.iter().for_each(|part| flow.part(part));
        flow.turn();
    }
    let page = |(place, band): (usize, Band)| {
        let mut items = Band::stack([Band::gap(margin), band]).items;
        if place > 0 || book.cover.is_none() {
            items.extend(centred(
                &[(place + 1).to_string()],
                (width / 2.0, height - margin + 6.0),
                8.0,
            ));
        }
        Page { title: book.title.clone(), size, items }
    };
    flow.full.into_iter().enumerate().map(page).collect()
}

impl Flow {
    fn turn(&mut self) {
        self.full.push(std::mem::replace(&mut self.page, Band::gap(0.0)));
    }

    fn fits(&self, band: &Band) -> bool {
        // The space under a band may lie in the margin.
        self.page.height + band.height <= self.frame.height + self.frame.size
    }

    fn add(&mut self, bands: impl IntoIterator<Item = Band>) {
        for band in bands {
            if !self.fits(&band) && !self.page.items.is_empty() {
                self.turn();
            }
            self.page.push(band);
        }
    }

    /// As `add`, with some of the room that a page has to spare between its bands.
    fn spread(&mut self, bands: Vec<Band>) {
        let mut bands = bands.into_iter().peekable();
        while let Some(first) = bands.next() {
            self.add([first]);
            let (mut spare, mut rest) = (self.frame.height - self.page.height, Vec::new());
            while let Some(band) = bands.next_if(|band| band.height <= spare + self.frame.size) {
                spare -= band.height;
                rest.push(band);
            }
            let gap = (spare / (rest.len() + 1) as f64).clamp(0.0, 6.0 * self.frame.size);
            rest.into_iter().for_each(|band| self.page.push(Band::stack([Band::gap(gap), band])));
        }
    }

    fn heading(&mut self, words: &str, scale: f64) {
        let Frame { left, width, size, .. } = self.frame;
        self.add(lines(words, scale * size, left, width, Anchor::Start));
    }

    /// However long they are, they leave room for a figure.
    fn titles(&mut self, book: &Book, scale: f64) {
        let Frame { left, width, size, .. } = self.frame;
        for (words, size) in [(&book.title, scale * size), (&book.subtitle, 1.2 * size)] {
            self.add(
                lines(words, size, left + width / 2.0, width, Anchor::Middle).into_iter().take(5),
            );
        }
        self.add([Band::gap(size)]);
    }

    fn cover(&mut self, book: &Book, figure: &Figure) {
        let (Frame { left, width, height, .. }, (down, across)) = (self.frame, measure(figure));
        self.add([Band::gap(height / 7.0)]);
        self.titles(book, 2.8);
        let square = (0.55 * width / across).min(0.3 * height / down);
        let corner = (left + (width - across * square) / 2.0, height / 12.0);
        let sketch = sketch(&Scene::new(figure, Style::Walls)).in_grey();
        self.add([Band { height: 0.0, items: vec![Item::Figure(corner, square, sketch)] }]);
        self.turn();
    }

    fn part(&mut self, part: &Part) {
        let frame @ Frame { left, width, size, .. } = self.frame;
        match part {
            Part::Heading(words) => {
                self.add([Band::gap(size)]);
                self.heading(words, 1.3);
            }
            Part::Text(words) => {
                self.add(lines(words, size, left, PROSE_STRETCH * width, Anchor::Start));
            }
            Part::Cards(Purpose::Puzzle, cards) => {
                self.spread(cards::rows(Purpose::Puzzle, cards, frame))
            }
            Part::Cards(purpose, cards) => {
                self.add([Band::gap(size / 2.0)]);
                self.add(cards::rows(*purpose, cards, frame));
            }
            Part::Blanks(figure, least) => {
                let card = [Card { figure: (**figure).clone(), ..Card::default() }];
                let cards = vec![card[0].clone(); cards::columns(Purpose::Blank, &card, frame)];
                let row = || Band::stack(cards::rows(Purpose::Blank, &cards, frame));
                self.add([Band::gap(size)]);
                self.add((0..least.div_ceil(cards.len())).map(|_| row()));
                while let Some(row) = Some(row()).filter(|row| self.fits(row)) {
                    self.page.push(row);
                }
            }
        }
    }
}
