//! Class sheets and books, as pages for the browser to print.

use boardcut::draw::{Book, Paper};
use boardcut::read::Source;
use boardcut::report::{
    self, BookReply, BookRequest, DesignReply, Event, LessonReply, LessonRequest, Listener,
};
use serde::Deserialize;

use crate::Result;
use crate::questions::{Asked, Commission};
use crate::screen::{News, Reply, Screen, control};

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Press {
    paper: Paper,
    title: Option<String>,
}

impl Press {
    /// Sends the pages, or else the notices that say why there are none.
    fn print(self, book: Option<Book>, screen: &mut Screen) {
        let Some(book) = book else { return screen.send_notices() };
        News::Pages(self.title.into_iter().fold(book, Book::title).paper(self.paper).svg()).send();
    }

    fn bind(self, puzzles: &[(String, Source)], request: &BookRequest) -> Result<Reply<BookReply>> {
        let screen = &mut Screen::after(None);
        let report = report::book(puzzles, request, &control(), screen)?;
        self.print(report.data.book(), screen);
        Ok(Reply(report))
    }
}

pub fn lesson((asked, press): (Asked<LessonRequest>, Press)) -> Result<Reply<LessonReply>> {
    let screen = &mut Screen::after(None);
    let report = report::lesson(&asked.source.read()?, &asked.request, &control(), screen)?;
    press.print(report.data.book(), screen);
    Ok(Reply(report))
}

/// A book of the puzzles that a text holds.
pub fn book((asked, press): (Asked<BookRequest>, Press)) -> Result<Reply<BookReply>> {
    press.bind(&asked.source.several()?, &asked.request)
}

/// A book of new puzzles.
pub fn series((commission, press): (Commission, Press)) -> Result<Reply<DesignReply>> {
    let (mut screen, mut puzzles) = (Screen::after(None), Vec::new());
    let wanted = commission.request.puzzles.unwrap_or(1);
    let reply = commission.run(&mut |event: Event| {
        let Event::Found(found) = event else { return screen.hear(event) };
        let name = format!("puzzle {}", puzzles.len() + 1);
        puzzles.extend(found.new_puzzle().map(|puzzle| (name, puzzle)));
        News::Share(puzzles.len() as f64 / wanted as f64).send();
        Ok(())
    })?;
    if puzzles.len() < wanted {
        screen.send_notices();
    }
    if !puzzles.is_empty() {
        press.bind(&puzzles, &BookRequest::default())?;
    }
    Ok(reply)
}
