//! The chapters of a book, as bands for the paginator.

use super::cards::Setting;
use super::{Binding, Book, Card, Part, Purpose, puzzles};
use crate::draw::band::{Band, Measured, lines, name_line, paragraph};
use crate::draw::flow::{Flow, Frame, MARGIN};
use crate::draw::page::Anchor;
use crate::draw::{Paper, Style};

pub fn set(book: &Book) -> Flow {
    let (margin, size) = match book.paper {
        Paper::A5 => (36.0, 8.0),
        Paper::SixByNine => (36.0, 8.5),
        _ => (MARGIN, 10.0),
    };
    let frame @ Frame { width, height, .. } =
        Frame::new(book.paper.points(), margin).with_gutter(book.binding.gutter);
    let mut flow = Flow::new(&book.title, Style::Walls, frame);
    (flow.is_for_press, flow.author) = (true, book.author.clone());
    // However long they are, they leave room for a figure.
    let titles = |scale: f64| {
        let own = |words, scale: f64| lines(words, scale * size, width, Anchor::Middle).into_iter();
        own(&book.title, scale).take(5).chain(own(&book.subtitle, 1.2).take(5))
    };
    if let Some(figure) = book.cover.clone().map(Measured::from) {
        let square = (0.55 * width / figure.across).min(0.3 * height / figure.down);
        let figure = Band::figure(&figure, (width - figure.across * square) / 2.0, square);
        flow.foot = |page, _| (page > 1).then(|| page.to_string());
        let author = lines(&book.author, 1.6 * size, width, Anchor::Middle).into_iter().take(3);
        let [above, below] = [Band::stack(titles(2.8)), Band::stack(author)];
        // Long words narrow the gaps, so that the cover stays on one page.
        let spare = height - above.height - figure.height - below.height - 2.0 * size;
        let gap = (spare / 4.0).clamp(0.0, height / 12.0);
        flow.add([
            Band::gap(1.7 * gap),
            above,
            Band::gap(size + gap),
            figure,
            Band::gap(gap),
            below,
        ]);
        flow.turn();
    } else {
        flow.foot = |page, _| Some(page.to_string());
        flow.add([name_line(size)].into_iter().chain(titles(1.8)).chain([Band::gap(size)]));
    }
    for chapter in &book.chapters {
        flow.add(lines(&chapter.heading, 1.8 * size, width, Anchor::Start));
        chapter.parts.iter().for_each(|part| add(&mut flow, part, book.binding, size));
        flow.turn();
    }
    flow
}

fn add(flow: &mut Flow, part: &Part, binding: Binding, size: f64) {
    let frame = flow.frame;
    match part {
        Part::Heading(words) => {
            flow.add([Band::gap(size)]);
            flow.add(lines(words, 1.3 * size, frame.width, Anchor::Start));
        }
        Part::Text(words) => flow.add(paragraph(words, size, frame.width)),
        Part::Puzzles(cards) => puzzles::add(flow, cards, binding, size),
        Part::Cards(purpose, cards) => {
            let rows = Setting::new(*purpose, cards, frame, size).rows(cards);
            match purpose {
                Purpose::Variant => flow.add([Band::gap(size / 2.0)].into_iter().chain(rows)),
                _ => {
                    flow.add([Band::gap(size / 2.0)]);
                    flow.spread(rows, 3.0 * size);
                }
            }
        }
        Part::Blanks(figure, least) => {
            let card = [Card { figure: (**figure).clone(), ..Card::default() }];
            let setting = Setting::new(Purpose::Blank, &card, frame, size);
            let row = Band::stack(setting.rows(&vec![card[0].clone(); setting.columns]));
            flow.add([Band::gap(size)]);
            flow.add(vec![row.clone(); least.div_ceil(setting.columns)]);
            while flow.fits(&row) {
                flow.add([row.clone()]);
            }
        }
    }
}
