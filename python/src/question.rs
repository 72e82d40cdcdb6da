//! Each question that Python may ask, and the call of the library that answers it.

use boardcut::count::CertificateFile;
use boardcut::error::Result;
use boardcut::oeis::OeisRequest;
use boardcut::read::{Answers, ReadOptions};
use boardcut::report::{self, Boards, Devices, Report, ReviewReply};
use boardcut::search::{Control, Stopped};
use serde::{Deserialize, Serialize};

use crate::errors::{as_keywords, required};
use crate::inputs::Inputs;
use crate::listener::{Answer, Listener};

const SMALL_CELLS: usize = 100;

/// Python gives it as `{"split": {"pieces": 2}}`.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Question {
    Count(report::CountRequest),
    Oeis(OeisRequest),
    Recurrence(report::RecurrenceRequest),
    Verify(report::Verification),
    List(report::ListRequest),
    Split(report::SplitRequest),
    Rearrange(report::RearrangeRequest),
    Pack(report::PackRequest),
    Parity(report::ParityRequest),
    Unlike(report::UnlikeRequest),
    Unique(report::ReviewRequest),
    Explain(report::ReviewRequest),
    NextStep(report::ReviewRequest),
    Hint(report::HintRequest),
    Design(report::DesignRequest),
    Book(report::BookRequest),
    Lesson(report::LessonRequest),
    Check(report::CheckRequest),
    Draw(report::DrawRequest),
    Devices(NoOptions),
    Render(NoOptions),
}

#[derive(Deserialize)]
pub struct NoOptions {}

impl Question {
    pub fn answer(&self, inputs: &Inputs, control: &Control, to: &mut Listener) -> Result<Answer> {
        let (source, drawings) = (inputs.board.as_deref(), inputs.drawings.as_ref());
        let (board, target) = (|| required(source), inputs.target.as_deref());
        Ok(match self {
            Self::Count(it) => report::count(it, control, to)?.into(),
            Self::Oeis(it) => it.run.count(&it.batch()?, control, to)?.into(),
            Self::Recurrence(it) => report::recurrence(it, control, to)?.into(),
            Self::Verify(it) => {
                let (name, text) = required(inputs.certificate.as_ref())?;
                let verify = |file| report::verify(&file, *it, control, to);
                CertificateFile::parse(text).and_then(verify).map_err(|it| it.about(name))?.into()
            }
            Self::List(it) => report::list(it, control, to)?.into(),
            Self::Split(it) => report::split(board()?, it, control, to)?.into(),
            Self::Rearrange(it) => {
                report::rearrange(board()?, required(target)?, it, control, to)?.into()
            }
            Self::Pack(it) => report::pack(board()?, it, control, to)?.into(),
            Self::Parity(it) => report::parity(board()?, it, control, to)?.into(),
            Self::Unlike(it) => report::unlike(board()?, it, control, to)?.into(),
            Self::Unique(it) => report::unique(board()?, it, control, to)?.into(),
            Self::Explain(it) => with_steps(report::explain(board()?, it, control, to)?, inputs)?,
            Self::NextStep(it) => {
                with_steps(report::next_step(board()?, it, &inputs.so_far, control, to)?, inputs)?
            }
            Self::Hint(it) => report::hint(board()?, it, control, to)?.into(),
            Self::Design(it) => report::design(source, drawings, it, control, to)?.into(),
            Self::Book(it) => {
                let report = report::book(&inputs.puzzles(to)?, it, control, to)?;
                Answer { file: inputs.cover.print(report.data.book(), control)?, ..report.into() }
            }
            Self::Lesson(it) => {
                let report = report::lesson(board()?, it, control, to)?;
                Answer { file: inputs.cover.print(report.data.book(), control)?, ..report.into() }
            }
            Self::Check(it) if target.is_some() => {
                report::check_between(required(drawings)?, [source, target], it, to)?.into()
            }
            Self::Draw(it) if target.is_some() => {
                report::draw_between(required(drawings)?, [source, target], it, to)?.into()
            }
            Self::Check(it) => report::check(required(drawings)?, source, it, to)?.into(),
            Self::Draw(it) => report::draw(drawings, source, it, to)?.into(),
            Self::Devices(_) => {
                Answer { data: serde_json::json!(Devices::find()), ..Answer::default() }
            }
            Self::Render(_) => Answer {
                file: required(inputs.sheet.as_ref())?.render(control)?,
                ..Answer::default()
            },
        })
    }

    /// What it says about how to read its board.
    pub fn reading(&self, drawings: Option<&Answers>) -> ReadOptions {
        match (self, drawings) {
            (Self::Split(it), _) => it.reading(ReadOptions::new()),
            (Self::Rearrange(it), _) => it.reading(ReadOptions::new()),
            (Self::Pack(it), _) => it.reading(ReadOptions::new()),
            (Self::Check(it), Some(drawings)) => it.reading(drawings, ReadOptions::new()),
            (Self::Draw(it), _) => it.reading(drawings, ReadOptions::new()),
            _ => ReadOptions::new(),
        }
    }

    /// Whether the work stops the moment that it is told to, and leaves nothing behind.
    pub fn is_small(&self, inputs: &Inputs) -> bool {
        let fits = |boards: &Boards| match boards {
            Boards::Sizes(it) => it.all().iter().all(|it| it.rows() * it.columns() <= SMALL_CELLS),
            _ => false,
        };
        match self {
            Self::Count(it) => !it.run.is_long() && it.sizes.iter().all(fits),
            Self::List(it) => fits(&it.size),
            Self::Split(_)
            | Self::Rearrange(_)
            | Self::Pack(_)
            | Self::Parity(_)
            | Self::Unlike(_)
            | Self::Unique(_)
            | Self::Check(_)
            | Self::Draw(_) => {
                let mut boards =
                    inputs.board.iter().chain(&inputs.target).map(|it| it.puzzle.board());
                !inputs.are_drawings_long && boards.all(|board| board.area() <= SMALL_CELLS)
            }
            _ => false,
        }
    }
}

impl<T: Serialize> From<Report<T>> for Answer {
    fn from(report: Report<T>) -> Self {
        Answer {
            is_stopped: report.is_stopped(),
            data: report.json(as_keywords),
            ..Answer::default()
        }
    }
}

/// The events let steps share a picture, so each one's own is added.
fn with_steps(report: Report<ReviewReply>, inputs: &Inputs) -> Result<Answer> {
    let board = required(inputs.board.as_ref())?.board()?;
    let figures = report.data.reasoning.iter().flatten().map(|step| step.figure(board)).collect();
    Ok(Answer { figures, ..report.into() })
}
