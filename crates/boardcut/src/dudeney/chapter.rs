//! Some puzzles of the chapter, shown with or without their answers.

use serde::Serialize;
use serde_json::Value;

use super::answer::{Answer, Solved};
use super::puzzles::Dudeney;
use super::{cuts, others, text};
use crate::draw::{Figure, Style};
use crate::error::Result;
use crate::grid::{Problem, Puzzle};
use crate::report::{Audience, Details, Exhibit, Report, Status, statement};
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
/// Only those of the audience.
pub fn pose(puzzles: &[Dudeney], audience: &mut dyn Audience) -> Result<Report<Chapter>> {
    present(puzzles, None, audience)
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
    audience: &mut dyn Audience,
) -> Result<Report<Chapter>> {
    present(puzzles, Some((limit, control)), audience)
}

fn present(
    puzzles: &[Dudeney],
    solving: Option<(usize, &Control)>,
    audience: &mut dyn Audience,
) -> Result<Report<Chapter>> {
    let only = puzzles.first().filter(|_| puzzles.len() == 1);
    let title = match only {
        // Text has a heading for each.
        _ if audience.text_style().is_some() => "",
        Some(posed) if !audience.is_worksheet() => posed.title,
        _ => "Dudeney's Chessboard Problems",
    };
    audience.open(title, only.filter(|_| solving.is_some()).map(Dudeney::rules))?;
    let mut entries = Vec::new();
    for posed in puzzles {
        let &Dudeney { number, title, statement, problem: kind, file, .. } = posed;
        let (puzzle, heading) = (posed.puzzle()?, format!("{number}. {title}"));
        audience.pose(&heading, statement, statement::figures(&puzzle));
        let solved = solving.map(|(limit, control)| {
            control.begin(&heading);
            solve(posed, &puzzle, limit, control)
        });
        let answer = match solved.transpose() {
            Err(error) if error.is_stopped() => {
                audience.incomplete(&format!(" at no. {number}"))?;
                break;
            }
            answer => answer?,
        };
        if let Some(style) = audience.text_style() {
            let paragraphs = answer.iter().flat_map(|it| &it.paragraphs).map(String::as_str);
            let prose = text::prose(&heading, [statement].into_iter().chain(paragraphs), style);
            audience.line(&format!("{}{prose}", if entries.is_empty() { "" } else { "\n" }))?;
        }
        match &answer {
            Some(answer) => show_answer(answer, number, &puzzle, audience)?,
            None if audience.is_worksheet() => {}
            None => show_puzzle(posed, &puzzle, audience)?,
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
        Problem::Packing => others::sentence(posed, puzzle, control),
    }?;
    if answer.solutions.len() > limit {
        answer.paragraphs.push(format!("Drawn here: {limit} of the {}.", answer.solutions.len()));
        answer.solutions.truncate(limit);
    }
    Ok(answer)
}

fn show_puzzle(posed: &Dudeney, puzzle: &Puzzle, audience: &mut dyn Audience) -> Result<()> {
    let mut parts = statement::parts(puzzle).into_iter();
    match audience.text_style() {
        Some(Style::Letters) => {
            audience.line(posed.file.split_once('\n').unwrap_or_default().1.trim_end())
        }
        Some(style) => audience.line(&text::side_by_side(
            parts.map(|(figure, caption)| figure.text(style, false) + &caption),
        )),
        None => parts.try_for_each(|(figure, caption)| {
            let caption =
                if caption.is_empty() { format!("no. {}", posed.number) } else { caption };
            audience.show(Exhibit::new(figure, None).caption(caption))
        }),
    }
}

fn show_answer(
    answer: &Answer,
    number: u32,
    puzzle: &Puzzle,
    audience: &mut dyn Audience,
) -> Result<()> {
    answer.paragraphs.iter().for_each(|paragraph| audience.remark(paragraph));
    let is_unheaded = !audience.is_worksheet() && audience.text_style().is_none();
    answer.solutions.iter().try_for_each(|solution| {
        let exhibit = match solution {
            Solved::Lights(lights) => Exhibit::lights(lights),
            Solved::Cut(cut) => Exhibit::pieces(Figure::from(cut.clone()).on(puzzle.board())?, cut),
        };
        let caption = is_unheaded.then(|| format!("no. {number}"));
        audience.show(exhibit.caption(caption).details(Details::Chapter { number }))
    })
}
