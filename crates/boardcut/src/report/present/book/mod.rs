//! A book of puzzles, with the rules in front and the answers at the back.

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
        let (rules, cover) = rules::chapter(entries);
        let usual = rules::usual_turning(entries);
        let numbered = || entries.iter().zip(1..);
        let puzzles = numbered().map(|(it, number)| puzzle(it, number, usual)).collect();
        let answers = numbered().map(|(it, number)| answer(it, number)).collect();
        let chapter = |heading: &str, purpose, cards| Chapter {
            heading: heading.into(),
            parts: vec![Part::Cards(purpose, cards)],
        };
        let mut book = Book::new("Cut It Alike", &subtitle(entries));
        book.cover = Some(cover);
        book.chapters = vec![
            rules,
            chapter("", Purpose::Puzzle, puzzles),
            chapter("Answers", Purpose::Answer, answers),
        ];
        Some(book)
    }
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
    let BookEntry { title, pieces, difficulty, clue, fault, board, turning, .. } = entry;
    let sentences = [
        Some(statement::brief(board, *pieces)),
        (*turning != usual).then(|| statement::rule(*turning).into()),
        clue.clone(),
        fault.as_ref().map(|fault| capitalised(&fault.to_string()) + "; find one."),
    ];
    Card {
        name: title.as_ref().map_or(number.to_string(), |title| format!("{number}. {title}")),
        tag: difficulty.map(|it| capitalised(&it.to_string())).unwrap_or_default(),
        figure: board.clone().into(),
        text: Vec::from_iter(sentences.into_iter().flatten()).join(" "),
    }
}

fn answer(entry: &BookEntry, number: usize) -> Card {
    let figure = entry.solution.clone().map(Figure::from).unwrap_or_default();
    let tag = entry.fault.as_ref().map(|_| "one of several".into()).unwrap_or_default();
    Card { name: number.to_string(), tag, figure: figure.on_own(&entry.board), ..Card::default() }
}
