//! A book of puzzles: each proved, graded and put in its place, with its answer at the back.

mod problem;
mod rules;

use serde::Serialize;

use super::audience::Audience;
use super::json::{Report, Status};
use super::query::Query;
use super::statement::{capitalised, spelled};
use crate::draw::{Book, Chapter, Part, Purpose};
use crate::error::{Error, Remedy, Result};
use crate::read::Source;
use crate::search::{Control, Stopped};
use crate::words::counted;
pub use problem::BookEntry;
use problem::Problem;

/// The puzzles of a book, and its pages.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Contents {
    /// In the order of the book.
    pub puzzles: Vec<BookEntry>,
    /// Whether every puzzle was searched.
    pub complete: bool,
    /// The pages, unless a puzzle is unfit or the search was stopped.
    #[serde(skip)]
    pub book: Option<Book>,
}

/// Sets puzzles of congruent pieces, each given with the name by which notices call it. The query
/// has the rules of those that state no number of pieces. There are no pages if a puzzle has no
/// answer, or has several and the query does not [allow that](Query::allows_several).
///
/// ```
/// use boardcut::draw::Paper;
/// use boardcut::read::{ReadOptions, Source};
/// use boardcut::report::{self, Query};
/// use boardcut::search::Control;
///
/// let text = "// boardcut: congruent, 4 pieces\n##\n##\n####\n####";
/// let puzzles = Source::read_all("mine", text.as_bytes(), &ReadOptions::new())?;
/// let contents = report::book(&puzzles, &Query::default(), &Control::new(), &mut ())?.data;
/// let pages = contents.book.unwrap().title("For Friday").paper(Paper::A5).svg();
/// assert!(pages[0].contains("For Friday"));
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// If there are no puzzles or too many, if one is too large or has no number of pieces, and as
/// [`split`](super::split()).
pub fn book(
    puzzles: &[(String, Source)],
    query: &Query,
    control: &Control,
    audience: &mut dyn Audience,
) -> Result<Report<Contents>> {
    let (all, most) = (puzzles.len(), Source::MAX_PUZZLES);
    if all == 0 {
        return Err(Error::invalid("a book needs at least one puzzle"));
    } else if all > most {
        return Err(Error::too_large(format!(
            "a book may have {most} puzzles, and here are {all}"
        )));
    }
    let problems = puzzles
        .iter()
        .map(|(name, source)| Problem::new(name, source, query).map_err(|error| error.about(name)));
    let mut problems = problems.collect::<Result<Vec<_>>>()?;
    for (problem, number) in problems.iter_mut().zip(1..) {
        control.begin(&format!("solving puzzle {number} of {all}"));
        let solved = problem.solve(control, audience);
        if solved.is_stopped() {
            audience.incomplete(&format!(" at {}, so there is no book", problem.entry.name))?;
            return Ok(Status::Stopped.with(Contents::default()));
        }
        solved.map_err(|error| error.about(&problem.entry.name))?;
    }
    problems.sort_by_key(|it| (it.entry.difficulty.is_none(), it.entry.difficulty));

    let unfit = Vec::from_iter(
        problems
            .iter()
            .map(|it| &it.entry)
            .filter(|it| it.solution.is_none() || (it.fault.is_some() && !query.allows_several)),
    );
    let book = if unfit.is_empty() {
        Some(compose(&problems, control)?)
    } else {
        let fault = format!("No book: {} of {} cannot be set", unfit.len(), counted(all, "puzzle"));
        if unfit.iter().any(|it| it.solution.is_some()) {
            let cure =
                Remedy::AllowSeveral.after(fault + ". Add a mark to rule out a second answer, or ");
            audience.advise(&cure.then("."))?;
        } else {
            audience.notice(&(fault + "."))?;
        }
        None
    };
    let puzzles = problems.into_iter().map(|it| it.entry).collect();
    Ok(Status::of(false, book.is_some()).with(Contents { puzzles, complete: true, book }))
}

fn compose(problems: &[Problem], control: &Control) -> Result<Book> {
    let (rules, cover) = rules::chapter(problems, control)?;
    let usual = rules::usual_turning(problems);
    let numbered = || problems.iter().zip(1..);
    let puzzles = numbered().map(|(it, number)| it.puzzle(number, usual)).collect();
    let answers = numbered().map(|(it, number)| it.answer(number)).collect();
    let chapter = |heading: &str, purpose, cards| Chapter {
        heading: heading.into(),
        parts: vec![Part::Cards(purpose, cards)],
    };
    let mut book = Book::new("Cut It Alike", &subtitle(problems));
    book.cover = Some(cover);
    book.chapters = vec![
        rules,
        chapter("", Purpose::Puzzle, puzzles),
        chapter("Answers", Purpose::Answer, answers),
    ];
    Ok(book)
}

/// "Twelve puzzles, from easy to hard".
fn subtitle(problems: &[Problem]) -> String {
    let grades = || problems.iter().filter_map(|it| it.entry.difficulty);
    let range = grades().min().zip(grades().max()).filter(|(least, most)| least != most);
    let range = range.map(|(least, most)| format!(", from {least} to {most}")).unwrap_or_default();
    let plural = if problems.len() == 1 { "" } else { "s" };
    capitalised(&format!("{} puzzle{plural}{range}", spelled(problems.len())))
}
