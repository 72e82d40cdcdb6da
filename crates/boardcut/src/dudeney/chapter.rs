//! Some puzzles of the chapter, shown with or without their answers.

use serde::Serialize;
use serde_json::Value;

use super::answer::{Answer, Solved};
use super::puzzles::Dudeney;
use super::{cuts, others};
use crate::error::Result;
use crate::grid::{Problem, Puzzle};
use crate::report::{ChapterPuzzle, Fact, Listener, Report, Setting, Stage, Status, Subject};
use crate::search::{Control, Stopped};

/// The puzzles that were shown.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Chapter {
    /// In their order.
    pub puzzles: Vec<ChapterEntry>,
    /// Whether they are all that were asked for.
    pub complete: bool,
}

/// One puzzle, with the fields of its [`Dudeney`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ChapterEntry {
    /// Its number in the book.
    pub number: u32,
    /// His title.
    pub title: &'static str,
    /// What it asks.
    pub statement: &'static str,
    /// The kind of puzzle.
    pub kind: Problem,
    /// Its text.
    pub file: &'static str,
    /// How to solve that file, which the front end fills in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// The figures of its answer, which differ from puzzle to puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub answer: Option<Value>,
    /// The paragraphs of its answer. One with tabs is a table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<Vec<String>>,
}

/// Shows the puzzles, unsolved.
///
/// # Errors
/// Only those of the listener.
pub fn pose(puzzles: &[Dudeney], listener: &mut dyn Listener) -> Result<Report<Chapter>> {
    present(puzzles, None, listener)
}

/// Solves the puzzles, checks the answers that he printed, and shows at most `limit` solutions of
/// each. Every figure is computed when asked for.
///
/// ```
/// use boardcut::dudeney::{self, Dudeney};
/// use boardcut::search::Control;
///
/// let chapter = dudeney::answer(&Dudeney::ALL[..1], 15, &Control::new(), &mut ())?.data;
/// assert_eq!(chapter.puzzles[0].answer.as_ref().unwrap()["distinct"], "255");
/// # Ok::<(), boardcut::Error>(())
/// ```
///
/// # Errors
/// If a search outgrows the memory allowed, or a self-check fails.
pub fn answer(
    puzzles: &[Dudeney],
    limit: usize,
    control: &Control,
    listener: &mut dyn Listener,
) -> Result<Report<Chapter>> {
    present(puzzles, Some((limit, control)), listener)
}

fn present(
    puzzles: &[Dudeney],
    solving: Option<(usize, &Control)>,
    listener: &mut dyn Listener,
) -> Result<Report<Chapter>> {
    let only = puzzles.first().filter(|_| puzzles.len() == 1);
    let rules = only.filter(|_| solving.is_some()).map(Dudeney::rules);
    listener.open(None, Subject::Chapter(only.map(|posed| posed.title)), rules)?;
    let mut entries = Vec::new();
    for posed in puzzles {
        let &Dudeney { number, title, statement, problem: kind, file, .. } = posed;
        let puzzle = &posed.puzzle()?;
        let solved = solving.map(|(limit, control)| {
            control.begin(&format!("{number}. {title}"));
            solve(posed, puzzle, limit, control)
        });
        let answer = match solved.transpose() {
            Err(error) if error.is_stopped() => {
                listener.tell(Fact::Stopped(Stage::Chapter(number)))?;
                break;
            }
            answer => answer?,
        };
        let paragraphs = answer.as_ref().map(|answer| &answer.paragraphs[..]);
        let words = ChapterPuzzle { number, title, statement, file, puzzle, answer: paragraphs };
        listener.tell(Fact::Chapter(&words))?;
        for solution in answer.iter().flat_map(|answer| &answer.solutions) {
            let setting = Setting::Chapter { board: puzzle.board(), number };
            match solution {
                Solved::Cut(cut) => listener.show(cut, setting)?,
                Solved::Lights(lights) => listener.show(lights, setting)?,
            }
        }
        let (answer, text) = answer.map(|answer| (answer.figures, answer.paragraphs)).unzip();
        entries.push(ChapterEntry {
            number,
            title,
            statement,
            kind,
            file,
            command: None,
            answer,
            text,
        });
    }
    let complete = entries.len() == puzzles.len();
    Ok(Status::of(!complete, true).with(Chapter { puzzles: entries, complete }))
}

fn solve(posed: &Dudeney, puzzle: &Puzzle, limit: usize, control: &Control) -> Result<Answer> {
    let mut answer = match posed.problem {
        Problem::Congruent => cuts::solve(posed, puzzle.board(), control),
        Problem::Parity => others::window(posed, puzzle.board(), control),
        Problem::Unlike => others::chinese_chessboard(posed, puzzle.board(), control),
        Problem::Packing | Problem::Rearrangement => others::sentence(posed, puzzle, control),
    }?;
    if answer.solutions.len() > limit {
        answer.paragraphs.push(format!("Drawn here: {limit} of the {}.", answer.solutions.len()));
        answer.solutions.truncate(limit);
    }
    Ok(answer)
}
