//! `boardcut dudeney`

use std::path::PathBuf;

use boardcut::{Header, Problem, Puzzle, ReadOptions, Style, Turning};
use clap::Args;
use serde_json::{Value, json};

use crate::args::Limits;
use crate::chapter::{self, Answer, Solved, text};
use crate::console::Console;
use crate::failure::{Failure, Result, Status};
use crate::gallery::{Exhibit, Gallery, GalleryArgs, OutputFile, WorksheetArgs, statement};
use crate::watch::Watch;

const EXAMPLES: &str = "\
Examples:
  boardcut dudeney                           the seven puzzles
  boardcut dudeney 289 --answer
  boardcut dudeney 294 --save sentence.txt   a puzzle file to edit
  boardcut dudeney --answer -o chapter.pdf   a booklet, with the answers at the back";

/// Pose Dudeney's chessboard puzzles, nos. 288 to 294 of Amusements in Mathematics, or solve them
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Dudeney {
    /// One puzzle [default: all seven]
    #[arg(value_parser = clap::value_parser!(u32).range(288..=294))]
    number: Option<u32>,
    /// Solve it, and check the answer that he printed
    #[arg(long, alias = "answers")]
    answer: bool,
    /// Write the puzzle to a file, to edit and solve
    #[arg(long, value_name = "FILE", requires = "number")]
    save: Option<PathBuf>,
    /// Draw at most this many solutions of each puzzle [default: 15]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    #[command(flatten)]
    gallery: GalleryArgs,
    #[command(flatten)]
    worksheet: WorksheetArgs,
    #[command(flatten)]
    limits: Limits,
}

/// The command that solves a puzzle's file.
fn command(posed: &boardcut::Dudeney, file: &str) -> String {
    let name = match posed.problem {
        Problem::Unlike => "unlike",
        Problem::Packing => "pack",
        Problem::Parity => "parity",
        _ => "split",
    };
    let pieces = posed.pieces.map(|pieces| format!(" --pieces {pieces}")).unwrap_or_default();
    format!(
        "boardcut {name} {file}{pieces}{}",
        if posed.turning == Turning::NoFlip { " --no-flip" } else { "" }
    )
}

impl Dudeney {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let is_chosen =
            |posed: &&boardcut::Dudeney| self.number.is_none_or(|number| number == posed.number);
        let chosen: Vec<_> = boardcut::Dudeney::ALL.iter().filter(is_chosen).collect();
        let is_solving = self.answer || self.worksheet.is_on();
        let is_booklet = self.worksheet.is_on() || self.gallery.is_pdf();
        let title = match &chosen[..] {
            _ if !self.gallery.has_file() => "",
            [posed] if !is_booklet => posed.title,
            _ => "Dudeney's Chessboard Problems",
        };
        let mut gallery = self.gallery.open_as(is_booklet, title, console)?;
        if let (Some(path), [posed]) = (&self.save, &chosen[..]) {
            OutputFile::create(path)?.write(posed.file.as_bytes())?;
            let command = command(posed, &path.display().to_string());
            console.notice(format!("Saved no. {}. To solve it: {command}", posed.number))?;
        }
        if let ([posed], true) = (&chosen[..], is_solving) {
            let mut header = Header::new(posed.problem);
            (header.turning, header.is_chequered) =
                (posed.turning, posed.problem == Problem::Unlike);
            header.needs_board = posed.problem == Problem::Packing;
            gallery.declare(header);
        }

        let (watch, limit) =
            (Watch::start(&self.limits, console), self.limit.map_or(15, |limit| limit as usize));
        let (mut entries, mut status) = (Vec::new(), Status::Answered);
        for (place, posed) in chosen.into_iter().enumerate() {
            let puzzle = boardcut::read_puzzle(posed.file.as_bytes(), &ReadOptions::new())?.puzzle;
            let heading = format!("{}. {}", posed.number, posed.title);
            gallery.pose(
                &heading,
                posed.statement,
                statement::parts(&puzzle).into_iter().map(|part| part.0),
            );
            let solving = is_solving.then(|| {
                watch.run(&heading, |control| chapter::solve(posed, &puzzle, limit, control))
            });
            let answer = match solving.transpose() {
                Err(Failure::Error(Status::Stopped, _)) => {
                    status = Status::Stopped;
                    console.notice(format!(
                        "Incomplete: {} at no. {}.",
                        watch.reason(),
                        posed.number
                    ))?;
                    break;
                }
                answer => answer?,
            };
            if let Some(style) = gallery.text_style() {
                let paragraphs = [posed.statement].into_iter().chain(
                    answer.iter().flat_map(|answer| answer.paragraphs.iter().map(|text| &**text)),
                );
                console.line(format_args!(
                    "{}{}",
                    if place > 0 { "\n" } else { "" },
                    text::prose(&heading, paragraphs, style)
                ))?;
            }
            match &answer {
                Some(answer) => {
                    show(answer, posed.number, is_booklet, &puzzle, &mut gallery, console)?
                }
                None if is_booklet => {}
                None => diagrams(posed, &puzzle, &mut gallery, console)?,
            }
            entries.push(entry(posed, answer));
        }
        let fields = json!({ "puzzles": entries, "complete": status == Status::Answered });
        if is_solving {
            gallery.close(fields, console)?
        } else {
            gallery.close_unanswered(fields, console)?
        }
        Ok(status)
    }
}

fn diagrams(
    posed: &boardcut::Dudeney,
    puzzle: &Puzzle,
    gallery: &mut Gallery,
    console: &mut Console,
) -> Result<()> {
    let parts = statement::parts(puzzle);
    match gallery.text_style() {
        Some(Style::Letters) => {
            console.line(posed.file.split_once('\n').unwrap_or_default().1.trim_end())
        }
        Some(style) => console.line(text::side_by_side(
            parts.iter().map(|(figure, caption)| figure.text(style, false) + caption),
        )),
        None => parts.into_iter().try_for_each(|(figure, caption)| {
            let caption =
                Some(if caption.is_empty() { format!("no. {}", posed.number) } else { caption });
            gallery.show(Exhibit { figure, dissection: None, caption, details: None }, console)
        }),
    }
}

fn show(
    answer: &Answer,
    number: u32,
    is_booklet: bool,
    puzzle: &Puzzle,
    gallery: &mut Gallery,
    console: &mut Console,
) -> Result<()> {
    answer.paragraphs.iter().for_each(|paragraph| gallery.remark(paragraph));
    for solution in &answer.solutions {
        let caption =
            (!is_booklet && gallery.text_style().is_none()).then(|| format!("no. {number}"));
        let details = Some(json!({ "number": number }));
        match solution {
            Solved::Lights(lights) => gallery.show_lights(lights, caption, details, console)?,
            Solved::Cut(dissection) => {
                let figure = boardcut::Figure::from(dissection.clone()).on(puzzle.board())?;
                gallery.show(
                    Exhibit { figure, dissection: Some(dissection), caption, details },
                    console,
                )?;
            }
        }
    }
    Ok(())
}

fn entry(posed: &boardcut::Dudeney, answer: Option<Answer>) -> Value {
    let mut entry = json!({
        "number": posed.number,
        "title": posed.title,
        "statement": posed.statement,
        "kind": posed.problem.to_string(),
        "file": posed.file,
        "command": command(posed, "FILE"),
    });
    if let Some(answer) = answer {
        (entry["answer"], entry["text"]) = (answer.figures, answer.paragraphs.into());
    }
    entry
}
