//! Class sheets and books, as pages for the browser to print.

use boardcut::draw::{Book, Paper};
use boardcut::grid::Header;
use boardcut::read::write_board;
use boardcut::report::{
    self, BookEntry, BookReply, BookRequest, Event, LessonReply, LessonRequest, Listener,
};
use boardcut::words::comment;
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
}

pub fn lesson((asked, press): (Asked<LessonRequest>, Press)) -> Result<Reply<LessonReply>> {
    let screen = &mut Screen::after(None);
    let report = report::lesson(&asked.source.read()?, &asked.request, &control(), screen)?;
    press.print(report.data.book(), screen);
    Ok(Reply(report))
}

/// A book of the puzzles that a text holds.
pub fn book((asked, press): (Asked<BookRequest>, Press)) -> Result<Reply<BookReply>> {
    let screen = &mut Screen::after(None);
    let report = report::book(&asked.source.several()?, &asked.request, &control(), screen)?;
    press.print(report.data.book(), screen);
    Ok(Reply(report))
}

/// The texts of the puzzles that a book designs for itself. They are set by a job of its own, so
/// that a new title does not design them again.
pub fn mixture(request: BookRequest) -> Result<Vec<String>> {
    let screen = &mut Screen::after(None);
    let entries = report::book(&[], &request, &control(), screen)?.data.puzzles;
    if entries.is_empty() {
        screen.send_notices();
    }
    let text = |it: &BookEntry| {
        comment(&Header::default().with_pieces(it.pieces).to_string()) + &write_board(&it.board)
    };
    Ok(entries.iter().map(text).collect())
}

/// The texts of new puzzles of one kind, for a book.
pub fn series(commission: Commission) -> Result<Vec<String>> {
    let (mut screen, mut puzzles) = (Screen::after(None), Vec::new());
    let wanted = commission.request.puzzles.unwrap_or(1);
    commission.run(&mut |event: Event| {
        let Event::Found(found) = event else { return screen.hear(event) };
        puzzles.extend(found.new_puzzle().map(|puzzle| puzzle.text()));
        News::Share(puzzles.len() as f64 / wanted as f64).send();
        Ok(())
    })?;
    if puzzles.len() < wanted {
        screen.send_notices();
    }
    Ok(puzzles)
}
