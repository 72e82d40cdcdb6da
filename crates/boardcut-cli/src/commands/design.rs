//! `boardcut design`

use std::path::PathBuf;

use boardcut::{Attempt, Board, Designer, ErrorKind, Figure, Style};
use clap::Args;
use serde_json::{Value, json};

use crate::args::{Limits, TurningArgs, fresh_seed};
use crate::console::{Console, counted};
use crate::failure::{Failure, Result, Status};
use crate::gallery::{Exhibit, Gallery, GalleryArgs, WorksheetArgs, comment, statement};
use crate::input::{Answers, BoardArgs, NamedBoard};
use crate::watch::Watch;

const EXAMPLES: &str = "\
Examples:
  boardcut design 6x6 --pieces 4 --marks LC              a new Lions and Crowns
  boardcut design 8x8 --pieces 4 --seed 7 > puzzle.txt   as few marks as it can; split reads it
  boardcut design 6x6 --pieces 4 --answer mine.txt       make this dissection the answer
  boardcut design 6x6 --pieces 4 --marks LC --puzzles 4 --worksheet -o class.pdf";

/// Place marks on a board, so that there is just one way to split it
///
/// A complete search proves each puzzle before it is shown. It runs on one thread, so that a seed
/// always gives the same puzzle.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Design {
    /// A file, - for standard input, or a size such as 8x8
    board: PathBuf,
    /// The number of pieces
    #[arg(long, short = 'k', value_name = "K", value_parser = clap::value_parser!(u32).range(2..))]
    pieces: u32,
    /// A letter for each mark that a piece holds, such as LC or LLC [default: as few as it can]
    #[arg(long, value_name = "LETTERS")]
    marks: Option<String>,
    /// The same seed gives the same puzzles [default: a new one, which is reported]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many different puzzles to make
    #[arg(long, value_name = "N", default_value_t = 1, alias = "limit", value_parser = clap::value_parser!(u32).range(1..=500))]
    puzzles: u32,
    /// A drawing of the dissection that should be the answer
    #[arg(long, value_name = "DRAWING")]
    answer: Option<PathBuf>,
    #[command(flatten)]
    turning: TurningArgs,
    #[command(flatten)]
    reading: BoardArgs,
    #[command(flatten)]
    gallery: GalleryArgs,
    #[command(flatten)]
    worksheet: WorksheetArgs,
    #[command(flatten)]
    limits: Limits,
}

impl Design {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let answers = self.answer.as_deref().map(|path| Answers::read(path, Some(&self.board)));
        let answers = answers.transpose()?;
        let NamedBoard { board, title } = self.reading.read(&self.board, console)?;
        let seed = self.seed.unwrap_or_else(fresh_seed);
        let mut designer = self.designer(&board, answers)?.seed(seed);
        let title = title.unwrap_or_else(|| format!("{} pieces alike", self.pieces));
        let mut gallery = self.gallery.open_for(&self.worksheet, &title, console)?;
        let watch = Watch::start(&self.limits, console);

        let mut fields =
            json!({ "distinct": null, "fixed": null, "complete": false, "board": null });
        let (mut made, mut status) = (0, Status::Answered);
        while made < self.puzzles && status == Status::Answered {
            let label = format!("designing puzzle {}", made + 1);
            let reason;
            (status, reason) = match watch.run(&label, |control| designer.attempt(control)) {
                Ok(Attempt::Found(design)) => {
                    made += 1;
                    self.show(&design, (made, &title, seed), &mut gallery, console)?;
                    if made == 1 {
                        fields = details(&design);
                    }
                    continue;
                }
                Ok(Attempt::NoDissection { reason }) => {
                    fields =
                        json!({ "distinct": "0", "fixed": "0", "complete": true, "board": null });
                    (
                        Status::No,
                        format!(
                            "the board has no dissection into {} pieces: {reason}",
                            self.pieces
                        ),
                    )
                }
                Ok(Attempt::NotUnique { suggestion }) => {
                    let cure = match &suggestion {
                        Some(marks) => format!("try another mark: --marks {marks}"),
                        None => "try another --seed, or fewer pieces".into(),
                    };
                    fields["suggestion"] = suggestion.into();
                    let which = if made > 0 { "no other" } else { "no" };
                    (
                        Status::No,
                        format!("{which} placement was found that leaves just one answer; {cure}"),
                    )
                }
                Ok(other) => (Status::No, format!("{other:?}")),
                Err(error) if error.kind() == ErrorKind::Stopped => {
                    (Status::Stopped, watch.reason().into())
                }
                Err(error) => return Err(error.into()),
            };
            let so_far = if made == 0 {
                "No puzzle".into()
            } else {
                format!("Only {made} of {} puzzles", self.puzzles)
            };
            console.notice(format!("{so_far}: {reason}."))?;
            fields["reason"] = reason.into();
        }
        if made > 0 {
            let which = if made == 1 { "It has" } else { "Each has" };
            console.notice(format!(
                "{which} one distinct answer, proved by a complete search. The seed is {seed}."
            ))?;
        }
        if status == Status::Stopped {
            (fields["complete"], fields["distinct"], fields["fixed"]) =
                (false.into(), Value::Null, Value::Null);
        }
        fields["found"] = made.to_string().into();
        (fields["pieces"], fields["seed"]) = (self.pieces.into(), seed.to_string().into());
        gallery.close(fields, console)?;
        Ok(status)
    }

    fn designer(&self, board: &Board, answers: Option<Answers>) -> Result<Designer> {
        let mut designer =
            Designer::new(board, self.pieces as usize)?.turning(self.turning.turning());
        if let Some(marks) = &self.marks {
            designer =
                designer.marks(marks).map_err(|error| Failure::from(error).about("--marks"))?;
        }
        let Some(answers) = answers else { return Ok(designer) };
        match &answers.drawings()?.all[..] {
            [drawing] => Ok(designer.answer(drawing.dissection.clone())),
            several => {
                let message =
                    format!("it holds {}; keep only the answer", counted(several.len(), "drawing"));
                Err(Failure::bad_request(message).about("--answer"))
            }
        }
    }

    fn show(
        &self,
        design: &boardcut::Design,
        (number, title, seed): (u32, &str, u64),
        gallery: &mut Gallery,
        console: &mut Console,
    ) -> Result<()> {
        let (board, answer) = (design.board(), design.answer());
        let name = if self.puzzles == 1 { "Puzzle".into() } else { format!("Puzzle {number}") };
        let heading = format!("{name} ({})", design.difficulty());
        let task = statement::split(board, Some(self.pieces as usize), self.turning.turning());
        let solved = Figure::from(answer.clone()).on(board)?;
        if !console.json {
            // This is a board for `split`, so all else is a comment.
            let (steps, corners) = (design.steps(), design.corners());
            let rating = format!(
                "{heading}, from seed {seed}: {steps} steps to solve, {corners} corners to a piece."
            );
            let gap = if number > 1 { "\n" } else { "" };
            console.line(format_args!(
                "{gap}{}{}{}{}",
                comment(title),
                comment(&task),
                comment(&rating),
                board.to_string().trim_end()
            ))?;
            if let Some(style) = gallery.text_style() {
                let drawing =
                    solved.text(if style == Style::Letters { style } else { Style::Walls }, false);
                let lines: String = drawing.lines().map(comment).collect();
                console.line(format_args!("\n{}{}", comment("The answer:"), lines.trim_end()))?;
                return console.flush();
            }
        }
        let mut caption = None;
        if self.worksheet.is_on() {
            gallery.pose(&heading, &task, [board.clone().into()]);
        } else {
            let figure = board.clone().into();
            gallery.show(
                Exhibit { figure, dissection: None, caption: Some(heading), details: None },
                console,
            )?;
            caption = Some("Its answer".into());
        }
        let details = Some(details(design));
        gallery
            .show(Exhibit { figure: solved, dissection: Some(answer), caption, details }, console)
    }
}

fn details(design: &boardcut::Design) -> Value {
    json!({
        "distinct": "1",
        "fixed": design.fixed().to_string(),
        "complete": true,
        "board": design.board().to_string(),
        "difficulty": design.difficulty().to_string(),
        "steps": design.steps(),
        "corners": design.corners(),
    })
}
