//! A book of puzzles, with the rules in front and the answers at the back.

mod example;
mod layouts;
mod rules;

use super::statement;
use crate::draw::{Book, Card, Chapter, Figure, Part, Purpose};
use crate::grid::Turning;
use crate::report::questions::{BookEntry, BookReply};
use crate::words::{capitalised, spelled};

impl BookReply {
    /// The pages, unless the search was stopped, a puzzle has no answer, or one has several and
    /// the request did not allow that.
    pub fn book(&self) -> Option<Book> {
        let entries = self.is_fit.then_some(&self.puzzles)?;
        let (rules, cover) = rules::chapters(entries);
        let usual = rules::usual_turning(entries);
        let numbered = Vec::from_iter(entries.iter().zip(1..));
        let answers = numbered.iter().map(|&(it, number)| answer(it, number)).collect();
        let mut book = Book::new("Cut It Alike", &subtitle(entries));
        (book.author, book.binding) = (self.author.clone(), self.binding);
        (book.cover, book.chapters) = (Some(cover), rules);
        book.chapters.extend(sections(&numbered, self.binding.per_page(), usual));
        let parts = vec![Part::Cards(Purpose::Answer, answers)];
        book.chapters.push(Chapter { heading: "Answers".into(), parts });
        Some(book)
    }
}

/// One for each grade, if each fills a page. Otherwise there is one, and each puzzle bears its grade.
fn sections(numbered: &[(&BookEntry, usize)], per_page: usize, usual: Turning) -> Vec<Chapter> {
    let grades = Vec::from_iter(numbered.chunk_by(|a, b| a.0.difficulty == b.0.difficulty));
    let chapter = |heading: String, own: &[(&BookEntry, usize)]| {
        let card = |&(entry, number): &(&BookEntry, usize)| {
            let tag = if heading.is_empty() { grade(entry) } else { None };
            Card { tag: tag.unwrap_or_default(), ..puzzle(entry, number, usual) }
        };
        Chapter { parts: vec![Part::Puzzles(own.iter().map(card).collect())], heading }
    };
    if grades.iter().any(|own| own.len() < per_page) {
        return vec![chapter(String::new(), numbered)];
    }
    let heading = |entry| grade(entry).unwrap_or_else(|| "Ungraded".into()) + " puzzles";
    grades.into_iter().map(|own| chapter(heading(own[0].0), own)).collect()
}

fn grade(entry: &BookEntry) -> Option<String> {
    entry.difficulty.map(|it| capitalised(&it.to_string()))
}

/// "Twelve puzzles, from easy to hard".
fn subtitle(entries: &[BookEntry]) -> String {
    let grades = || entries.iter().filter_map(|it| it.difficulty);
    let range = grades().min().zip(grades().max()).filter(|(least, most)| least != most);
    let range = range.map(|(least, most)| format!(", from {least} to {most}")).unwrap_or_default();
    let plural = if entries.len() == 1 { "" } else { "s" };
    capitalised(&format!("{} puzzle{plural}{range}", spelled(entries.len())))
}

/// Its turning goes without saying if it is the `usual` one.
fn puzzle(entry: &BookEntry, number: usize, usual: Turning) -> Card {
    let BookEntry { title, pieces, clue, fault, board, turning, .. } = entry;
    let sentences = [
        Some(statement::brief(board, *pieces)),
        (*turning != usual).then(|| statement::rule(*turning).into()),
        clue.clone(),
        fault.as_ref().map(|fault| capitalised(&fault.to_string()) + "; find one."),
    ];
    Card {
        name: title.as_ref().map_or(number.to_string(), |title| format!("{number}. {title}")),
        figure: board.clone().into(),
        text: Vec::from_iter(sentences.into_iter().flatten()).join("\n"),
        ..Card::default()
    }
}

fn answer(entry: &BookEntry, number: usize) -> Card {
    let figure = entry.solution.clone().map(Figure::from).unwrap_or_default();
    let tag = entry.fault.as_ref().map(|_| "one of several".into()).unwrap_or_default();
    Card { name: number.to_string(), tag, figure: figure.on_own(&entry.board), ..Card::default() }
}
