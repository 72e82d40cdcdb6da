//! Books and lessons, as PDF. With no book there is no file, and the notices say why.

use boardcut::draw::Book;
use boardcut::error::Result;
use boardcut::read::{self, ReadOptions};
use boardcut::report::{self, Audience, Report};
use boardcut::search::{Control, Stopped};
use pyo3::Bound;
use pyo3::types::PyDict;

use super::solving::query;
use super::{Answer, Work, source};
use crate::errors::{Raised, as_keywords};
use crate::keywords::{Keywords, required};

pub fn book(keywords: Keywords) -> Raised<Work> {
    let mut puzzles = Vec::new();
    let mut doubts = Vec::new();
    for given in keywords.get::<Vec<Bound<PyDict>>>("puzzles")?.unwrap_or_default() {
        let given = Keywords(&given);
        let name = required("name", given.get::<String>("name")?)?;
        if let Some(source) = source(given)? {
            puzzles.push((name, source));
            continue;
        }
        let text = required("text", given.get::<Vec<u8>>("text")?)?;
        for (name, source) in read::Source::read_all(&name, &text, &ReadOptions::new())? {
            let notes = source.notes.iter().skip(1);
            doubts.extend(notes.map(|note| format!("{name}: {}", note.worded(as_keywords))));
            puzzles.push((name, source));
        }
    }
    let query = query(keywords)?;
    printing(keywords, move |control, audience| {
        doubts.iter().try_for_each(|doubt| audience.notice(doubt))?;
        let mut report = report::book(&puzzles, &query, control, audience)?;
        Ok((report.data.book.take(), report))
    })
}

pub fn lesson(keywords: Keywords) -> Raised<Work> {
    let (source, query) = (required("board", source(keywords)?)?, query(keywords)?);
    printing(keywords, move |control, audience| {
        let mut report = report::lesson(&source, &query, control, audience)?;
        Ok((report.data.book.take(), report))
    })
}

fn printing<T>(
    keywords: Keywords,
    set: impl FnOnce(&Control, &mut dyn Audience) -> Result<(Option<Book>, Report<T>)> + Send + 'static,
) -> Raised<Work> {
    let (title, subtitle) = (keywords.get::<String>("title")?, keywords.get::<String>("subtitle")?);
    let paper = keywords.named("paper")?.unwrap_or_default();
    Ok(Box::new(move |control, audience| {
        let (book, report) = set(control, audience)?;
        let book = book.map(|book| title.into_iter().fold(book.paper(paper), Book::title));
        let book = book.map(|book| subtitle.into_iter().fold(book, Book::subtitle));
        let file = book.map(|book| book.pdf(control)).transpose()?.unwrap_or_default();
        Ok(Answer { is_stopped: report.is_stopped(), file, ..Answer::default() })
    }))
}
